"""Instructions in sequence, and what each does to an ISE with state or memory."""

from typing import NamedTuple

from isecheck.records.instruction import Operands

__all__ = ["MAX_ACCESSES", "Access", "Effect", "Step"]

# Of one instruction.
MAX_ACCESSES = 4


class Step(NamedTuple):
    operands: Operands
    # What the instruction's loads return, in order. Any further load returns 0.
    loads: tuple[int, ...] = ()
    # Whether a reset comes before the instruction.
    reset: bool = False


class Access(NamedTuple):
    write: bool
    # A multiple of XLEN / 8.
    address: int
    # What is stored, or what the load returned.
    value: int


class Effect(NamedTuple):
    claimed: bool
    # None for an illegal word, and for an instruction without rd.
    rd: int | None
    # The whole state afterwards; see Table.state.
    state: int = 0
    accesses: tuple[Access, ...] = ()
