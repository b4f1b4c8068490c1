"""The bus between VexRiscv and a custom function unit, as CFU Playground has it."""

from collections.abc import Mapping

from isecheck.records.instruction import InstructionSet
from isecheck.records.interface import Host, Option, Port, Role, UnitInterface, UnitRule
from isecheck.resources import ROOT

__all__ = ["PORTS", "describe", "obstacle"]

PORTS = (
    Port("clk", Role.CLOCK, optional=True),
    Port("reset", Role.RESET, optional=True, active_high=True, aliases=("rst",)),
    Port("cmd_valid", Role.CONTROL),
    Port("cmd_ready", Role.HANDSHAKE),
    Port("cmd_payload_function_id", Role.WORD, bits=10, optional=True),
    Port("cmd_payload_inputs_0", Role.OPERAND, bits=None, optional=True, valid="cmd_valid"),
    Port("cmd_payload_inputs_1", Role.OPERAND, bits=None, optional=True, valid="cmd_valid"),
    Port("rsp_valid", Role.HANDSHAKE),
    Port("rsp_ready", Role.CONTROL, optional=True),
    Port("rsp_payload_outputs_0", Role.DATA, bits=None, valid="rsp_valid"),
)
_LATENCY = "CFU Playground, Details of the CPU <-> CFU interface, cases 1 and 2"
_RULES = (
    UnitRule("ResponseHasCommand", "gives a response that no command is waiting for", clause=_LATENCY),
    UnitRule(
        "ResponseWaitsForReady",
        "drops a response under a stall: rsp_valid falls before rsp_ready rises",
        clause="SpinalHDL, Stream, Semantics; VexRiscv's CfuBus is two such streams",
    ),
    UnitRule("CountIsInRange", "the unit holds more than the limit of 62 commands", is_limit=True),
)
_HOST = Host(
    (
        "the core sends only words that the Sail decodes, as the function_id {funct7, funct3}",
        "the core keeps a command unchanged until cmd_ready, and sends none during a reset",
        "the core raises rsp_ready in the end, without waiting for rsp_valid",
    ),
    covers=("StallIsReached", "SecondResponseIsReached"),
    progress_clause=_LATENCY,
    decodes=True,
    in_flight=4,
)


def obstacle(table: InstructionSet) -> str | None:
    return "a command has only two operands" if table.has_rs3 else None


def describe(options: Mapping[str, Option], widths: Mapping[str, int]) -> UnitInterface:
    return UnitInterface(PORTS, _RULES, ROOT / "formal" / "interfaces" / "cfu" / "host.svh.j2", _HOST)
