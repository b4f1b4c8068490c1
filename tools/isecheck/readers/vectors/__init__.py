"""Reads a vector file: one instruction a row, with its operands and its result."""

import collections
from collections.abc import Container, Mapping
from pathlib import Path
from typing import NamedTuple

from isecheck.errors import InputError, suggestion
from isecheck.readers.inputs import input_text
from isecheck.readers.text import MEBIBYTE
from isecheck.readers.vectors import grid, sequence
from isecheck.readers.vectors.numbers import Bare, CsvCell, base_of, immediates, register_value, resolved
from isecheck.records.instruction import Instruction, InstructionSet, Operands
from isecheck.records.vector import ILLEGAL, NO_RD, Vector, inert
from isecheck.resources import shown

__all__ = ["MAX_BYTES", "read_vectors"]

MAX_BYTES = 128 * MEBIBYTE


class _Row(NamedTuple):
    """A row whose bare numbers wait for the rest of the file to show their base."""

    row: int
    mnemonic: str
    immediates: tuple[int, ...]
    insn: int | Bare
    sources: list[int | Bare]
    rd: int | Bare | None
    has_rd: bool
    rd2: int | Bare = 0


def _instruction(cell: CsvCell, known: Mapping[str, Instruction], ise: str) -> Instruction | None:
    name = cell.text.lower()
    if name in known or name == ILLEGAL:
        return known.get(name)
    mnemonics = [instruction.mnemonic for instruction in known.values()]
    hint = suggestion(name[:100], mnemonics) or f"; it has {', '.join(mnemonics)}"
    raise cell.error(f"is not an instruction of {ise}{hint}" if name else "is empty")


def _parse(cells: list[CsvCell], known: Mapping[str, Instruction], ise: str, xlen: int) -> _Row:
    mnemonic, imm, insn, *sources, rd = cells
    instruction = _instruction(mnemonic, known, ise)
    illegal = rd.text.lower() == ILLEGAL
    if instruction is None and not illegal:
        raise rd.error(f'must be "{ILLEGAL}", as the mnemonic is')
    read = () if instruction is None else instruction.sources
    stated = immediates(imm)
    if not stated and instruction and instruction.immediate_mask:
        raise imm.error(f"is empty, but {instruction.mnemonic} has an immediate")
    has_rd = instruction is None or instruction.writes_rd
    if not has_rd and not illegal and rd.text.lower() not in ("", "-", NO_RD):
        raise rd.error(f'must be empty or "{NO_RD}", since {mnemonic.text} has no rd')
    return _Row(
        mnemonic.row,
        instruction.mnemonic if instruction else ILLEGAL,
        stated,
        register_value(insn, 32),
        [register_value(cell, xlen) if cell.text or cell.column in read else 0 for cell in sources],
        None if illegal else register_value(rd, xlen) if has_rd else 0,
        has_rd,
    )


def _with_second(row: _Row, cell: CsvCell, instruction: Instruction | None, xlen: int) -> _Row:
    if instruction and instruction.writes_pair and row.rd is not None:
        return row._replace(rd2=register_value(cell, xlen))
    if cell.text.lower() not in ("", "-", NO_RD, ILLEGAL):
        raise cell.error(f'must be empty or "{NO_RD}", since this row writes no rd + 1')
    return row


def _refuse_missing_column(
    mnemonic: CsvCell, instruction: Instruction | None, columns: Container[str]
) -> None:
    for column in (*instruction.sources, *["memory"] * instruction.has_memory) if instruction else ():
        if column not in columns:
            raise mnemonic.error(f'needs the column "{column}", which the header lacks')


def _refuse_cut_value(text: str, previous: list[CsvCell], last: list[CsvCell], xlen: int) -> None:
    """A file that was cut within its last value still parses, and would blame the specification."""
    padded = {len(cell.text) for cell in previous[3:]} == {xlen // 4 + 2}
    short = [cell for cell in last[3:] if len(cell.text) != xlen // 4 + 2]
    if padded and len(short) == 1 and short[0].text.startswith("0x") and text.endswith(short[0].text):
        raise short[0].error(
            "ends the file and is not of the others' width; is it cut short? If not, end the line"
        )


def read_vectors(path: Path, table: InstructionSet, ise: str) -> list[Vector]:
    """The file's rows, repeats included. Whether a row agrees with its word is for replay to check."""
    file = shown(path)
    columns = ["mnemonic", "imm", "insn", "rs1", "rs2", *(["rs3"] if table.has_rs3 else []), "rd"]
    known = {name.lower(): i for i in table.instructions for name in (i.mnemonic, inert(i.mnemonic))}
    plain, optional = len(columns), sequence.optional_columns(table)
    columns += ["memory"] if table.has_memory else []
    columns += ["rd2"] if table.has_pair else []
    names = [*columns, *optional]
    # A sequence may leave out what none of its instructions has.
    unsure = [column for column in columns if table.stateful and column in ("rs3", "memory")]
    needed = [column for column in columns if column not in unsure]
    text, rows, ending = input_text(path, MAX_BYTES), [], collections.deque[list[CsvCell]](maxlen=2)
    extras = []
    for number, texts in grid.rows(text, needed, file, [*unsure, *optional]):
        cells = [CsvCell(file, number, name, texts.get(name, "")) for name in names]
        if unsure:
            _refuse_missing_column(cells[0], _instruction(cells[0], known, ise), texts)
        ending.append(cells)
        rows.append(_parse(cells[:plain], known, ise, table.xlen))
        if table.has_pair:
            rows[-1] = _with_second(rows[-1], cells[plain], known.get(cells[0].text.lower()), table.xlen)
        if table.stateful:
            extras.append(sequence.parse(cells[plain:], table))
    if not rows:
        raise InputError(f"{file}: holds no cases; there is no row under the header")
    plain += table.has_pair
    _refuse_cut_value(text, ending[0][:plain], ending[-1][:plain], table.xlen)
    sequence.refuse_cut_value(text, ending[0][plain:], ending[-1][plain:])
    values = [v for row in rows for v in (*row.sources, row.rd, row.rd2) if isinstance(v, Bare)]
    value_base = base_of([*values, *(v for more in extras for v in more.values if isinstance(v, Bare))])
    # A word that is read in the wrong base no longer agrees with its mnemonic, so this is safe.
    word_base = base_of(row.insn for row in rows if isinstance(row.insn, Bare))
    if word_base is None and all(row.rd is not None for row in rows):
        word_base = value_base
    vectors = [
        Vector(
            row.row,
            row.mnemonic,
            row.immediates,
            Operands(resolved(row.insn, word_base), *(resolved(v, value_base) for v in row.sources)),
            None
            if row.rd is None
            else resolved(row.rd, value_base) | resolved(row.rd2, value_base) << table.xlen,
            row.has_rd,
        )
        for row in rows
    ]
    if table.stateful:
        return [more.added_to(row, table, value_base) for row, more in zip(vectors, extras, strict=True)]
    return vectors
