"""A row of a vector file, and the text of a file that holds one case."""

import csv
import io
from typing import NamedTuple

from isecheck.records.instruction import Operands, Table

__all__ = ["ILLEGAL", "Vector", "case_csv", "inert", "value_text"]

# Stands for the mnemonic and for the result of a word that nothing may claim.
ILLEGAL = "illegal"


class Vector(NamedTuple):
    # The line of the file, which is the row number that a spreadsheet shows.
    row: int
    mnemonic: str
    immediates: tuple[int, ...]
    operands: Operands
    # None for a word that must be illegal.
    rd: int | None


def value_text(table: Table, value: int | None) -> str:
    return ILLEGAL if value is None else table.hex(value)


def inert(text: str) -> str:
    """A spreadsheet would run text that starts like a formula."""
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text


def case_csv(table: Table, operands: Operands, expected: int | None) -> str:
    """A one-row vector file. `expected` is the Sail's result, or None if the word is illegal."""
    instruction = None if expected is None else table.find(operands.insn)
    variant = instruction.variant_of(operands.insn) if instruction else None
    cells = {
        "mnemonic": inert(instruction.mnemonic) if instruction else ILLEGAL,
        "imm": " ".join(map(str, variant.immediates if variant else ())) or "0",
        "insn": f"{operands.insn:#010x}",
        "rs1": table.hex(operands.rs1),
        "rs2": table.hex(operands.rs2),
        **({"rs3": table.hex(operands.rs3)} if table.has_rs3 else {}),
        "rd": value_text(table, expected),
    }
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows([cells, cells.values()])
    return text.getvalue()
