"""isecheck's own ports: a request and its answer, each with valid and ready, and likewise for memory."""

from isecheck.records.interface import Port, PortGroup, Role, UnitInterface, UnitRule
from isecheck.resources import ROOT

__all__ = ["NATIVE", "PORTS"]

PORTS = (
    Port("insn_i", Role.WORD, PortGroup.DATAPATH, 32),
    Port("rs1_i", Role.OPERAND, PortGroup.DATAPATH, None),
    Port("rs2_i", Role.OPERAND, PortGroup.DATAPATH, None),
    Port("rs3_i", Role.OPERAND, PortGroup.DATAPATH, None),
    Port("claim_o", Role.CLAIM, PortGroup.DATAPATH),
    Port("rd_o", Role.DATA, PortGroup.DATAPATH, None),
    Port("mem_valid_o", Role.HANDSHAKE, PortGroup.MEMORY),
    Port("mem_ready_i", Role.CONTROL, PortGroup.MEMORY),
    Port("mem_write_o", Role.DATA, PortGroup.MEMORY),
    Port("mem_addr_o", Role.DATA, PortGroup.MEMORY, None),
    Port("mem_wdata_o", Role.DATA, PortGroup.MEMORY, None),
    Port("mem_done_i", Role.CONTROL, PortGroup.MEMORY),
    Port("mem_rdata_i", Role.OPERAND, PortGroup.MEMORY, None),
    Port("rd_clear_o", Role.HANDSHAKE, PortGroup.STATEFUL),
    Port("clk_i", Role.CLOCK, PortGroup.CLOCKED),
    Port("rst_ni", Role.RESET, PortGroup.CLOCKED),
    Port("req_valid_i", Role.CONTROL, PortGroup.CLOCKED),
    Port("req_ready_o", Role.HANDSHAKE, PortGroup.CLOCKED, needs_offer=True),
    Port("rsp_valid_o", Role.HANDSHAKE, PortGroup.CLOCKED),
    Port("rsp_ready_i", Role.CONTROL, PortGroup.CLOCKED),
)
_RULES = (
    UnitRule("AnswerHasRequest", "gives an answer that no request is waiting for"),
    UnitRule("OneRequestAtATime", "takes a request while another is unanswered", stateful=True),
    UnitRule(
        "AnswerWaitsForReady", "drops an answer under a stall: rsp_valid_o falls before rsp_ready_i rises"
    ),
    UnitRule("AnswerFollowsAccesses", "answers before its last memory access is done", stateful=True),
    UnitRule("AccessHasRequest", "offers a memory access with no request in hand", stateful=True),
    UnitRule("OneAccessAtATime", "offers a memory access before the last one is done", stateful=True),
    UnitRule(
        "AccessWaitsForReady",
        "withdraws a memory access: mem_valid_o falls before mem_ready_i rises",
        stateful=True,
    ),
    UnitRule("AccessesAreFew", "makes a memory access too many", stateful=True),
    UnitRule("ClearIsAllowed", "raises rd_clear_o with no request in hand that has an rd", stateful=True),
    UnitRule(
        "CountIsInRange",
        "the unit holds more than the limit of 254 unanswered requests",
        stateful=False,
        is_limit=True,
    ),
)

NATIVE = UnitInterface(PORTS, _RULES, ROOT / "formal" / "interfaces" / "native" / "monitor.sv")
