"""Numbers in a vector file, whose base is never guessed."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from isecheck.errors import InputError
from isecheck.readers.vectors.grid import quoted

__all__ = ["SPREADSHEET_NUMBER", "Bare", "CsvCell", "base_of", "immediates", "register_value", "resolved"]

_LONGEST = 100
_MARKED = re.compile(r"(?:0x|\d*'h)(?P<hex>[0-9a-f]+)|(?:\d*'d)(?P<dec>\d+)|\d*'b(?P<bin>[01]+)", re.ASCII)
_BARE = re.compile(r"[0-9a-f]+")
_NEGATIVE = re.compile(r"-[0-9]+")
_IMMEDIATE = re.compile(r"([+-]?)(?:0x([0-9a-f]+)|([0-9]+)(?:\.0+)?)")
SPREADSHEET_NUMBER = re.compile(r"[+-]?[0-9]+(?:[.,][0-9]+e[+-]?|e[+-])[0-9]+", re.IGNORECASE)


class CsvCell(NamedTuple):
    file: str
    row: int
    column: str
    text: str

    def error(self, cause: str) -> InputError:
        value = quoted(self.text) if self.text else "the cell"
        return InputError(f"{self.file}: row {self.row}, column {self.column}: {value} {cause}")

    def not_a_number(self, wanted: str) -> InputError:
        if SPREADSHEET_NUMBER.fullmatch(self.text):
            return self.error(
                "has been rounded by a spreadsheet; format the column as text and enter the values again"
            )
        return self.error(f"is {'not a number' if self.text else 'empty'}; write {wanted}")


class Bare(NamedTuple):
    """Digits with nothing that says their base."""

    cell: CsvCell
    digits: str
    bits: int

    @property
    def base(self) -> int | None:
        """The base, if these digits alone show it."""
        padded = self.digits.startswith("0") and len(self.digits) == self.bits // 4
        if padded or not self.digits.isdecimal():
            return 16
        return 10 if int(self.digits, 16) >> self.bits else None


def _fitted(cell: CsvCell, value: int, bits: int) -> int:
    if not -(1 << bits - 1) <= value < 1 << bits:
        raise cell.error(f"does not fit in {bits} bits")
    return value % (1 << bits)


def register_value(cell: CsvCell, bits: int) -> int | Bare:
    text = cell.text.lower().replace("_", "")
    if len(text) > max(_LONGEST, bits // 3):
        raise cell.error(f"does not fit in {bits} bits")
    if marked := _MARKED.fullmatch(text):
        base = {"hex": 16, "dec": 10, "bin": 2}[str(marked.lastgroup)]
        return _fitted(cell, int(marked[str(marked.lastgroup)], base), bits)
    if _NEGATIVE.fullmatch(text):
        return _fitted(cell, int(text), bits)
    if _BARE.fullmatch(text):
        return Bare(cell, text, bits)
    raise cell.not_a_number("it in hexadecimal, such as 0x0000002a")


def base_of(values: Iterable[Bare]) -> int | None:
    """The one base in which all these values can be read, if any of them shows it."""
    witnesses: dict[int, CsvCell] = {}
    for value in values:
        if base := value.base:
            witnesses.setdefault(base, value.cell)
    if len(witnesses) > 1:
        other = witnesses[16]
        raise witnesses[10].error(
            f"can only be decimal, but {quoted(other.text)} in row {other.row} is hexadecimal; "
            "write 0x before hexadecimal values"
        )
    return next(iter(witnesses), None)


def resolved(value: int | Bare, base: int | None) -> int:
    if isinstance(value, int):
        return value
    if base is None and int(value.digits) > 9:
        raise value.cell.error(
            f"could be hexadecimal or decimal; write 0x{value.digits}, or {int(value.digits):#x} for decimal"
        )
    return _fitted(value.cell, int(value.digits, base or 10), value.bits)


def immediates(cell: CsvCell) -> tuple[int, ...]:
    """Decimal unless marked. A misreading cannot pass, as the word holds the same immediates."""
    found = [_IMMEDIATE.fullmatch(word) for word in cell.text.lower().split()]
    if len(cell.text) > _LONGEST or not all(found):
        raise cell.not_a_number("the immediate in decimal, or 0 if there is none")
    return tuple(int(m[1] + (m[2] or m[3]), 16 if m[2] else 10) for m in found if m)
