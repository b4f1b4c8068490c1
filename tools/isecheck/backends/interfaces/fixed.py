"""A pipeline with no handshake: it takes a word in every cycle, and gives its result a fixed time later."""

from collections.abc import Mapping

from isecheck.records.instruction import InstructionSet
from isecheck.records.interface import Host, Option, Port, Role, UnitInterface, UnitRule
from isecheck.resources import ROOT

__all__ = ["PORTS", "describe", "obstacle"]

PORTS = (
    Port("clk_i", Role.CLOCK, optional=True),
    Port("rst_ni", Role.RESET, optional=True),
    Port("req_valid_i", Role.CONTROL, optional=True),
    Port("insn_i", Role.WORD, bits=32, optional=True),
    *(Port(f"rs{n}_i", Role.OPERAND, bits=None, optional=True) for n in (1, 2, 3)),
    Port("claim_o", Role.CLAIM, optional=True),
    Port("rsp_valid_o", Role.HANDSHAKE, optional=True),
    Port("rd_o", Role.DATA, bits=None),
    Port("rd2_o", Role.DATA, bits=None, optional=True),
)
_CLAUSE = "isecheck's manual, Interfaces, fixed"
_RULES = (
    UnitRule(
        "ValidFollowsRequest",
        "rsp_valid_o is not high exactly rtl.latency cycles after each request that is claimed",
        clause=_CLAUSE,
    ),
)


def obstacle(table: InstructionSet) -> str | None:
    return None


def describe(options: Mapping[str, Option], widths: Mapping[str, int]) -> UnitInterface:
    latency = int(options["latency"])
    edges = "1 rising edge" if latency == 1 else f"{latency} rising edges"
    assumptions = [f"the core reads rd_o {edges} after it gives the operands, and never stalls"]
    # Without a reset, only time clears the pipeline.
    reset_cycles = 1 if "rst_ni" in widths else max(latency, 1)
    if reset_cycles > 1:
        assumptions.append(f"the clock runs for {latency} cycles before the first request")
    if decodes := "claim_o" not in widths:
        assumptions.append("the core sends only words that the Sail decodes")
    host = Host(
        tuple(assumptions),
        covers=("BackToBackIsReached",),
        progress_clause=_CLAUSE,
        state_assumptions=() if "req_valid_i" in widths else ("insn_i is zero in a cycle with no request",),
        decodes=decodes,
        holds_request=False,
        can_stall=False,
        reset_cycles=reset_cycles,
        claim_cycles=reset_cycles,
        in_flight=latency + 1,
        values={"latency": latency},
    )
    return UnitInterface(PORTS, _RULES, ROOT / "formal" / "interfaces" / "fixed" / "host.svh.j2", host)
