"""PicoRV32's co-processor interface."""

from collections.abc import Mapping

from isecheck.records.instruction import InstructionSet
from isecheck.records.interface import Host, Option, Port, Role, UnitInterface, UnitRule
from isecheck.resources import ROOT

__all__ = ["PORTS", "describe", "obstacle"]

PORTS = (
    Port("clk", Role.CLOCK, optional=True),
    Port("resetn", Role.RESET, optional=True),
    Port("pcpi_valid", Role.CONTROL),
    Port("pcpi_insn", Role.WORD, bits=32),
    Port("pcpi_rs1", Role.OPERAND, bits=None, optional=True, valid="pcpi_valid"),
    Port("pcpi_rs2", Role.OPERAND, bits=None, optional=True, valid="pcpi_valid"),
    Port("pcpi_wait", Role.HANDSHAKE, optional=True),
    Port("pcpi_ready", Role.HANDSHAKE),
    Port("pcpi_wr", Role.DATA, valid="pcpi_ready"),
    Port("pcpi_rd", Role.DATA, bits=None, valid="pcpi_ready"),
)
_EXECUTION, _TIMEOUT = (f"PicoRV32's README, PCPI, paragraph {number}" for number in (3, 4))
_RULES = (
    UnitRule("ReadyHasRequest", "raises pcpi_ready while pcpi_valid is low", clause=_EXECUTION),
    UnitRule(
        "AnswerComesBeforeTimeout",
        "raises neither pcpi_ready nor pcpi_wait for 16 cycles, so the core traps",
        clause=_TIMEOUT,
    ),
    UnitRule("WaitHoldsUntilReady", "lets pcpi_wait fall before pcpi_ready rises", clause=_TIMEOUT),
    UnitRule("WriteMatchesSpec", "pcpi_wr does not say whether the instruction has an rd", clause=_EXECUTION),
)
# PicoRV32's own multiplier clears its decoder, and only then its pcpi_wait, through a reset.
_RESET_CYCLES = 3
_HOST = Host(
    (
        "the core keeps a request unchanged until pcpi_ready, and then pauses for two cycles or more",
        f"a reset lasts {_RESET_CYCLES} cycles or more, with pcpi_valid low",
    ),
    covers=("SecondAnswerIsReached", "IllegalWordIsReached"),
    progress_clause=_EXECUTION,
    can_stall=False,
    reset_cycles=_RESET_CYCLES,
    claim_cycles=_RESET_CYCLES + 17,
)


def obstacle(table: InstructionSet) -> str | None:
    if table.xlen != 32:
        return "PicoRV32 is a 32-bit core"
    return "a request has only two operands" if table.has_rs3 else None


def describe(options: Mapping[str, Option], widths: Mapping[str, int]) -> UnitInterface:
    return UnitInterface(PORTS, _RULES, ROOT / "formal" / "interfaces" / "pcpi" / "host.svh.j2", _HOST)
