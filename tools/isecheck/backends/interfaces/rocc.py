"""Rocket's co-processor port, under the names that firtool gives it."""

from collections.abc import Mapping

from isecheck.records.instruction import InstructionSet
from isecheck.records.interface import Host, Option, Port, Role, UnitInterface, UnitRule
from isecheck.resources import ROOT

__all__ = ["FREE_INPUTS", "PORTS", "describe", "obstacle"]

_FIELDS = {"funct": 7, "rs2": 5, "rs1": 5, "xd": 1, "xs1": 1, "xs2": 1, "rd": 5, "opcode": 7}
PORTS = (
    Port("clock", Role.CLOCK, optional=True, aliases=("clk",)),
    Port("reset", Role.RESET, optional=True, active_high=True),
    Port("io_cmd_valid", Role.CONTROL),
    Port("io_cmd_ready", Role.HANDSHAKE),
    *(Port(f"io_cmd_bits_inst_{name}", Role.WORD, bits=n, optional=True) for name, n in _FIELDS.items()),
    Port("io_cmd_bits_rs1", Role.OPERAND, bits=None, optional=True, valid="io_cmd_valid"),
    Port("io_cmd_bits_rs2", Role.OPERAND, bits=None, optional=True, valid="io_cmd_valid"),
    Port("io_resp_valid", Role.HANDSHAKE),
    Port("io_resp_ready", Role.CONTROL, optional=True),
    Port("io_resp_bits_rd", Role.DATA, bits=5, valid="io_resp_valid"),
    Port("io_resp_bits_data", Role.DATA, bits=None, valid="io_resp_valid"),
    Port("io_busy", Role.HANDSHAKE),
    Port("io_interrupt", Role.HANDSHAKE, optional=True),
    Port("io_mem_req_valid", Role.HANDSHAKE, optional=True),
    Port("io_mem_req_ready", Role.CONTROL, optional=True, tied=1),
    Port("io_mem_resp_valid", Role.CONTROL, optional=True, tied=0),
    Port("io_exception", Role.CONTROL, optional=True, tied=0),
)
# The rest of RoCCIO, all of which a top module keeps.
FREE_INPUTS = ("io_cmd_bits_status_", "io_mem_", "io_ptw_", "io_fpu_", "io_csrs_")
_SCOREBOARD = (
    "rocket-chip, RocketCore.scala: a response writes the register in its rd, and clears its scoreboard bit"
)
_RULES = (
    UnitRule(
        "ResponseHasCommand",
        "gives a response that no command is waiting for",
        clause="rocket-chip, RocketCore.scala: only a command with xd waits for a response",
    ),
    UnitRule(
        "ResponseNamesItsRegister",
        "gives a response whose rd is that of no command that is waiting",
        clause=_SCOREBOARD,
    ),
    UnitRule(
        "BusyWhileUnanswered",
        "io_busy is low while a command is waiting for its response",
        clause="rocket-chip, RocketCore.scala: a fence waits only while busy is high",
    ),
    UnitRule(
        "NoSideEffect",
        "raises an interrupt or asks for memory, which the Sail does not",
        clause="rocket-chip, LazyRoCC.scala, RoCCCoreIO",
    ),
    UnitRule("CountIsInRange", "the unit holds more than the limit of 30 commands for x0", is_limit=True),
)
_HOST = Host(
    (
        "the core sends only words that the Sail decodes",
        "the core keeps a command unchanged until io_cmd_ready, and sends none during a reset",
        "the core sends no command with xd for a register other than x0 that is still waiting for a response",
        "the core raises io_resp_ready in the end, without waiting for io_resp_valid",
        "io_exception and io_mem_resp_valid are low, and io_mem_req_ready is high",
    ),
    covers=("StallIsReached", "SecondCommandIsReached"),
    progress_clause=f"{_SCOREBOARD}; a fence waits for busy to fall",
    decodes=True,
    tag_bits=5,
)


def obstacle(table: InstructionSet) -> str | None:
    # The package of the cores imports that of the units, which imports this.
    from isecheck.backends.core.rocc import rocc_obstacle

    return rocc_obstacle(table)


def describe(options: Mapping[str, Option], widths: Mapping[str, int]) -> UnitInterface:
    return UnitInterface(PORTS, _RULES, ROOT / "formal" / "interfaces" / "rocc" / "host.svh.j2", _HOST)
