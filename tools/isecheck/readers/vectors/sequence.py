"""The further columns of a vector file whose ISE has state or memory."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from isecheck.readers.vectors.numbers import Bare, CsvCell, register_value, resolved
from isecheck.records.instruction import InstructionSet, StateRegister
from isecheck.records.sequence import MAX_ACCESSES, Access, Pins
from isecheck.records.vector import PIN_LETTERS, Vector

__all__ = ["Extras", "optional_columns", "parse", "refuse_cut_value"]

_Value = int | Bare

_TRUTH = {"1": True, "true": True, "yes": True, "0": False, "false": False, "no": False}
_ACCESS = re.compile(r"(load|store)\s+([^\s=;,]+)\s*=\s*([^\s=;,]+)[\s;,]*", re.IGNORECASE)
_PINS = re.compile(rf"(\.|[{PIN_LETTERS}]{{1,5}})((?::[0-9a-f]{{1,16}}){{5}})")
_NOTHING = ("", "-", "none")


class Extras(NamedTuple):
    """A row's further cells, whose bare numbers wait for the rest of the file to show their base."""

    reset: bool
    # Whether it is a store, the address and the value.
    accesses: list[tuple[bool, _Value, _Value]]
    # The lowest bit, the width and the value of each register or element that is given.
    state: list[tuple[int, int, _Value]]
    cycles: tuple[Pins, ...]

    @property
    def values(self) -> list[_Value]:
        return [*(v for access in self.accesses for v in access[1:]), *(part[2] for part in self.state)]

    def added_to(self, row: Vector, table: InstructionSet, base: int | None) -> Vector:
        aligned = -(table.xlen // 8)
        return row._replace(
            reset=self.reset,
            accesses=tuple(
                Access(write, resolved(address, base) & aligned, resolved(value, base))
                for write, address, value in self.accesses
            ),
            state=sum(resolved(value, base) << low for low, _, value in self.state),
            state_mask=sum((1 << width) - 1 << low for low, width, _ in self.state),
            cycles=self.cycles,
        )


def optional_columns(table: InstructionSet) -> list[str]:
    registers = [f"state_{register.name.lower()}" for register in table.state]
    return ["reset", "cycles", *registers] if table.stateful else []


def _accesses(cell: CsvCell, xlen: int) -> list[tuple[bool, _Value, _Value]]:
    accesses: list[tuple[bool, _Value, _Value]] = []
    rest = "" if cell.text.lower() in _NOTHING else cell.text
    while rest:
        if (found := _ACCESS.match(rest)) is None:
            raise cell.error('is no list of accesses; write them as "load 0x1000=0x2a store 0x1004=0x2b"')
        if len(accesses) == MAX_ACCESSES:
            raise cell.error(f"has more than the limit of {MAX_ACCESSES} accesses")
        address, value = (register_value(cell._replace(text=text), xlen) for text in found.groups()[1:])
        accesses.append((found[1].lower() == "store", address, value))
        rest = rest[found.end() :]
    return accesses


def _register(cell: CsvCell, register: StateRegister) -> list[tuple[int, int, _Value]]:
    if cell.text in ("", "-"):
        return []
    texts, width = cell.text.replace(",", " ").split(), register.element_width
    if register.elements is None:
        texts = [
            str(int(_TRUTH[cell.text.lower()])) if width == 1 and cell.text.lower() in _TRUTH else cell.text
        ]
    elif len(texts) != register.elements:
        raise cell.error(f"must hold the {register.elements} elements of {register.name}, from element 0 on")
    return [
        (register.low + index * width, width, register_value(cell._replace(text=text), width))
        for index, text in enumerate(texts)
    ]


def _pins(cell: CsvCell, xlen: int) -> Pins:
    if (found := _PINS.fullmatch(cell.text.lower())) is None:
        raise cell.error("is not a cycle, which is written as vr:insn:rs1:rs2:rs3:rdata")
    insn, rs1, rs2, rs3, data = (int(digits, 16) for digits in found[2].split(":")[1:])
    if insn >> 32 or (rs1 | rs2 | rs3 | data) >> xlen:
        raise cell.error("holds a value that does not fit its port")
    return Pins(insn, rs1, rs2, rs3, data, *(letter in found[1] for letter in PIN_LETTERS))


def parse(cells: Sequence[CsvCell], table: InstructionSet) -> Extras:
    """The cells are `memory`, if the ISE has it, and the optional columns."""
    reset, cycles, *registers = cells[table.has_memory :]
    if (resets := _TRUTH.get(reset.text.lower().removesuffix(".0") or "0")) is None:
        raise reset.error("must be 1 for a reset before the row, or else 0 or empty")
    return Extras(
        resets,
        _accesses(cells[0], table.xlen) if table.has_memory else [],
        [part for pair in zip(registers, table.state, strict=True) for part in _register(*pair)],
        tuple(_pins(cycles._replace(text=text), table.xlen) for text in cycles.text.split()),
    )


def refuse_cut_value(text: str, previous: Sequence[CsvCell], last: Sequence[CsvCell]) -> None:
    """A file that was cut within its last value still parses, and would blame the specification."""
    for above, cell in zip(previous, last, strict=True):
        both = cell.text if above == cell else f"{above.text} {cell.text}"
        widths = [len(value) for value in re.findall(r"0x\w*", both)]
        if cell.text and text.endswith(cell.text) and len(set(widths[:-1])) == 1 and widths[-1] < widths[0]:
            raise cell.error(
                "ends the file with a value narrower than the others; is it cut short? If not, end the line"
            )
