"""Instructions in sequence, and what each does to an ISE with state or memory."""

import itertools
from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar

from isecheck.records.instruction import InstructionSet, Operands

__all__ = [
    "MAX_ACCESSES",
    "Access",
    "Effect",
    "Pins",
    "Step",
    "access_text",
    "differences",
    "sequence_text",
    "shortened",
    "state_parts",
]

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
    # As InstructionSet.result_bits says. None for an illegal word, and for an instruction without rd.
    rd: int | None
    # The whole state afterwards; see InstructionSet.state.
    state: int = 0
    accesses: tuple[Access, ...] = ()


class Pins(NamedTuple):
    """A clocked unit's inputs in one cycle."""

    insn: int = 0
    rs1: int = 0
    rs2: int = 0
    rs3: int = 0
    mem_rdata: int = 0
    reset: bool = False
    req_valid: bool = False
    rsp_ready: bool = False
    mem_ready: bool = False
    mem_done: bool = False


def sequence_text(table: InstructionSet, steps: Sequence[Step], most: int = 12) -> str:
    """The last steps, one a line, with the values that each reads."""
    lines = [f"({len(steps) - most} earlier instructions)"] if len(steps) > most else []
    for step in steps[-most:]:
        instruction = table.find(step.operands.insn)
        sources = instruction.sources if instruction else ()
        names = {
            s: "sp" if s in instruction.implicit else instruction.position(s) for s in sources if instruction
        }
        read = [f"{name} = {table.hex(getattr(step.operands, s))}" for s, name in names.items()]
        lines += ["reset"] * step.reset
        lines.append(f"{table.disassemble(step.operands.insn):<28}  {', '.join(read)}".rstrip())
    return "\n".join(lines)


def state_parts(table: InstructionSet, state: int) -> dict[str, str]:
    """Each register, or each element of a vector, with its value as text."""
    return {name: text for r in table.state for name, text in r.parts(r.of(state)).items()}


def access_text(table: InstructionSet, access: Access | None) -> str:
    if access is None:
        return "none"
    value, address = table.hex(access.value), table.hex(access.address)
    return f"store {value} at {address}" if access.write else f"load {value} from {address}"


def differences(table: InstructionSet, expected: Effect, actual: Effect) -> list[tuple[str, str, str]]:
    """Each thing that differs, with its expected and its actual value as text."""

    def result(effect: Effect) -> str:
        return "illegal" if not effect.claimed else "none" if effect.rd is None else table.hex(effect.rd)

    compared = [("rd", result(expected), result(actual))]
    if expected.rd is not None and actual.rd is not None:
        parts = table.result_parts(actual.rd)
        compared = [
            (k, table.hex(v), table.hex(parts[k])) for k, v in table.result_parts(expected.rd).items()
        ]
    for number, (one, other) in enumerate(itertools.zip_longest(expected.accesses, actual.accesses), 1):
        compared.append((f"access {number}", access_text(table, one), access_text(table, other)))
    after = state_parts(table, actual.state)
    compared += [(name, text, after[name]) for name, text in state_parts(table, expected.state).items()]
    return [entry for entry in compared if entry[1] != entry[2]]


_Item = TypeVar("_Item")


def shortened(
    items: tuple[_Item, ...], attempt: Callable[[tuple[_Item, ...]], tuple[_Item, ...] | None]
) -> tuple[_Item, ...]:
    """The last item stays. `attempt` gives the part of a sequence that fails, or None if it passes."""
    size = len(items) // 2
    while size:
        start = 0
        while start < len(items) - 1:
            end = min(start + size, len(items) - 1)
            if shorter := attempt(items[:start] + items[end:]):
                items = shorter
            else:
                start = end
        size = min(size, len(items)) // 2
    return items
