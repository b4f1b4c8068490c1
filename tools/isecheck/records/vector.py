"""A row of a vector file, and the text of a file that holds one case or one sequence."""

import csv
import io
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from isecheck.records.instruction import InstructionSet, Operands
from isecheck.records.sequence import Access, Effect, Pins, Step

__all__ = [
    "ILLEGAL",
    "NO_RD",
    "PIN_LETTERS",
    "Vector",
    "inert",
    "value_text",
    "vector_csv",
]

# Stands for the mnemonic and for the result of a word that nothing may claim.
ILLEGAL = "illegal"
# The result of an instruction that has no rd.
NO_RD = "none"
# In the column `cycles`, these stand for the one-bit members of Pins that are set.
PIN_LETTERS = "xvrmd"


class Vector(NamedTuple):
    # The line of the file, which is the row number that a spreadsheet shows.
    row: int
    mnemonic: str
    immediates: tuple[int, ...]
    operands: Operands
    # None for a word that must be illegal, and 0 for an instruction without rd.
    rd: int | None
    # The rest is for an ISE with state or memory.
    has_rd: bool = True
    reset: bool = False
    accesses: tuple[Access, ...] = ()
    # The state after the row, and the bits of it that the file gives.
    state: int = 0
    state_mask: int = 0
    cycles: tuple[Pins, ...] = ()

    @property
    def step(self) -> Step:
        return Step(self.operands, tuple(a.value for a in self.accesses if not a.write), self.reset)

    @property
    def effect(self) -> Effect:
        return Effect(self.rd is not None, self.rd if self.has_rd else None, self.state, self.accesses)


def value_text(table: InstructionSet, value: int | None) -> str:
    """Of a pair, only rd."""
    return ILLEGAL if value is None else table.hex(table.result_parts(value)["rd"])


def inert(text: str) -> str:
    """A spreadsheet would run text that starts like a formula."""
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text


def _cells(table: InstructionSet, operands: Operands, claimed: bool) -> dict[str, str]:
    instruction = table.find(operands.insn) if claimed else None
    variant = instruction.variant_of(operands.insn) if instruction else None
    return {
        "mnemonic": inert(instruction.mnemonic) if instruction else ILLEGAL,
        "imm": " ".join(map(str, variant.immediates if variant else ())) or "0",
        "insn": f"{operands.insn:#010x}",
        "rs1": table.hex(operands.rs1),
        "rs2": table.hex(operands.rs2),
        **({"rs3": table.hex(operands.rs3)} if table.has_rs3 else {}),
    }


def _csv(rows: Sequence[Mapping[str, str]]) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows([rows[0], *(row.values() for row in rows)])
    return text.getvalue()


def _pins_text(pins: Pins) -> str:
    letters = "".join(letter for letter, high in zip(PIN_LETTERS, pins[5:], strict=True) if high)
    return ":".join([letters or ".", *(f"{value:x}" for value in pins[:5])])


def vector_csv(
    table: InstructionSet, steps: Sequence[Step], effects: Sequence[Effect], cycles: Sequence[Pins] = ()
) -> str:
    """The vector file of at least one step from reset, with the Sail's effects.

    `cycles` are a unit's inputs from the first cycle after reset on, where the timing matters.
    """
    rows, share = [], -(-len(cycles) // len(steps))
    for index, (step, effect) in enumerate(zip(steps, effects, strict=True)):
        cells = _cells(table, step.operands, effect.claimed)
        cells["rd"] = NO_RD if effect.claimed and effect.rd is None else value_text(table, effect.rd)
        if table.has_pair:
            found = table.find(step.operands.insn)
            second = table.result_parts(effect.rd or 0)["rd2"]
            cells["rd2"] = table.hex(second) if effect.claimed and found and found.writes_pair else ""
        if table.stateful:
            cells["reset"] = str(int(step.reset))
        if table.has_memory:
            cells["memory"] = " ".join(
                f"{'store' if write else 'load'} {table.hex(address)}={table.hex(value)}"
                for write, address, value in effect.accesses
            )
        for register in table.state:
            cells[f"state_{register.name}"] = " ".join(register.parts(register.of(effect.state)).values())
        if cycles:
            cells["cycles"] = " ".join(map(_pins_text, cycles[index * share : (index + 1) * share]))
        rows.append(cells)
    return _csv(rows)
