"""Vector files as people save them, and broken ones."""

import csv
import functools
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from isecheck.backends import sail
from isecheck.errors import InputError
from isecheck.readers import vectors
from isecheck.readers.manifest import load_ise
from isecheck.readers.vectors import grid
from isecheck.records.instruction import Operands
from isecheck.records.sequence import Effect, Step
from isecheck.records.vector import vector_csv

HEADER = "mnemonic,imm,insn,rs1,rs2,rd"
LOW = "ascon.sigma.lo,2,0x04f776ab,0x00000040,0x12345678,0xdeadbeef"
HIGH = "ascon.sigma.hi,4,0x48f776ab,0xffffffff,0x00000000,0x00000010"
CLEAN = f"{HEADER}\n{LOW}\n{HIGH}\n"
ROWS = [
    ("ascon.sigma.lo", (2,), Operands(0x04F776AB, 0x40, 0x12345678), 0xDEADBEEF),
    ("ascon.sigma.hi", (4,), Operands(0x48F776AB, 0xFFFFFFFF, 0), 0x10),
]


@functools.cache
def table():
    return sail.table(load_ise("ascon"))


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("vectors") / "mes données.csv"

    def read(content):
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return vectors.read_vectors(path, table(), "ascon")

    return read


def values(rows):
    return [tuple(row[1:5]) for row in rows]


def each_line(change):
    return "".join(change(line) + "\n" for line in CLEAN.splitlines())


def in_decimal(line):
    return ",".join(str(int(cell, 16)) if cell.startswith("0x") else cell for cell in line.split(","))


SAVED = {
    "clean": CLEAN,
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "UTF-16": CLEAN.replace(",", "\t").encode("utf-16"),
    "Latin-1 title": ("Vecteurs générés\n" + CLEAN).encode("latin-1"),
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "no last line end": CLEAN.rstrip(),
    "semicolons": CLEAN.replace(",", ";"),
    "tabs": CLEAN.replace(",", "\t"),
    "aligned with spaces": CLEAN.replace(",", "   "),
    "sep line": "sep=;\n" + CLEAN.replace(",", ";"),
    "upper case": CLEAN.upper(),
    "reordered": each_line(lambda line: ",".join(reversed(line.split(",")))),
    "extra columns": each_line(lambda line: f'note,{line},"a, b"'),
    "note of two lines": f'{HEADER},note\n{LOW},"one\ntwo"\n{HIGH},\n',
    "trailing commas": each_line(lambda line: line + ",,"),
    "quotes": each_line(lambda line: '"' + line.replace(",", '", "') + '"'),
    "kept as text": each_line(lambda line: '="' + line.replace(",", '",="') + '"'),
    "spaces": each_line(lambda line: " " + line.replace(",", " ,\xa0") + " "),
    "blank lines": "\n\n" + CLEAN.replace("\n", "\n\n,,,,,\n  \n"),
    "title": "Ascon vectors; rs1, rs2 and rd are values\n\n" + CLEAN,
    "title that lists the columns": "Columns: mnemonic imm insn rs1 rs2 rd\n" + CLEAN,
    "comments": f'# mnemonic, imm, insn, rs1, rs2, rd\n{HEADER}\n{LOW}\n# the 5" case\n{HIGH}\n',
    "Markdown fence": f"```csv\n{CLEAN}```\n",
    "header as a comment": "# " + CLEAN,
    "two files joined": f"{HEADER}\n{LOW}\n\ufeff{HEADER}\n{HIGH}\n",
    "no 0x": CLEAN.replace("0x", ""),
    "Verilog literals": CLEAN.replace("0x", "32'h").replace("dead", "dead_"),
    "decimal": each_line(in_decimal),
    "signed decimal": each_line(in_decimal).replace("4294967295", "-1"),
}


@pytest.mark.parametrize("kind", SAVED)
def test_a_file_as_saved_gives_the_clean_rows(read, kind):
    assert values(read(SAVED[kind])) == ROWS


def test_rows_are_numbered_as_an_editor_shows_them(read):
    assert [row.row for row in read(f"Title\n\n{HEADER}\n{LOW}\n\n# note\n{HIGH}\n{LOW}\n")] == [4, 7, 8]


BROKEN = {
    "": "holds no cases",
    HEADER: "holds no cases",
    f"{HEADER}\n# nothing yet\n,,,\n": "holds no cases",
    f"{LOW}\n{HIGH}\n": "has no header",
    CLEAN.replace(
        "0x12345678", "1.2E+09"
    ): r'row 2, column rs2: "1.2E\+09" has been rounded by a spreadsheet',
    CLEAN.replace(",", ";").replace("0x00000010", "1,2E+09"): "row 3, column rd: .* spreadsheet",
    CLEAN.replace("0x00000040", "4E+01"): "row 2, column rs1: .* spreadsheet",
    CLEAN.replace("0x00000040", "40"): 'row 2, column rs1: "40" could be hexadecimal or decimal',
    CLEAN.replace("0x12345678", "12345678"): "column rs2: .* could be hexadecimal or decimal",
    CLEAN.replace("0xdead", "dead").replace(
        "0xffffffff", "4294967295"
    ): "row 3, column rs1: .* only be decimal",
    CLEAN.replace("0xdeadbeef", "0x1deadbeef"): "row 2, column rd: .* does not fit in 32 bits",
    CLEAN.replace("0xdeadbeef", "0xdeadbeeg"): "row 2, column rd: .* is not a number",
    CLEAN.replace("0xdeadbeef", "9" * 5000): "row 2, column rd: .* does not fit",
    CLEAN.replace("0x12345678", ""): "row 2, column rs2: the cell is empty",
    CLEAN.replace(",2,", ",,"): "row 2, column imm: the cell is empty",
    CLEAN.replace(",2,", ",two,"): 'row 2, column imm: "two" is not a number',
    CLEAN.replace("sigma.hi", "sigam.hi"): 'row 3, column mnemonic: .* did you mean "ascon.sigma.hi"',
    CLEAN.replace("ascon.sigma.hi", "#NAME?"): "row 3, column mnemonic",
    CLEAN.replace("ascon.sigma.hi", "illegal"): 'row 3, column rd: .* must be "illegal"',
    CLEAN.replace("insn", "inns"): 'row 1: the header has no column "insn"; there is "inns"',
    each_line(lambda line: line.rpartition(",")[0]): 'row 1: the header has no column "rd"',
    CLEAN.replace("rd", "rd,RD"): 'two columns are named "rd"',
    CLEAN[:-3]: "row 3, column rd: .* is it cut short",
    CLEAN[:-15]: 'row 3: ends before the column "rd"',
    CLEAN.replace("0x00000040", "1,000"): "row 2: has 7 cells",
    f'{HEADER},note\n{LOW},"open\n{HIGH},\n': "row 2: a quote is not closed",
    "PK\3\4\0\0": "is not a text file",
}


@pytest.mark.parametrize("text", BROKEN, ids=BROKEN.values())
def test_a_broken_file_is_refused_with_place_and_cause(read, text):
    with pytest.raises(InputError, match=f"mes données.csv: .*{BROKEN[text]}"):
        read(text)


def test_limits(read, monkeypatch, tmp_path):
    with (tmp_path / "huge.csv").open("wb") as file:
        file.truncate(vectors.MAX_BYTES + 1)
    with pytest.raises(InputError, match="limit of 128 MiB"):
        vectors.read_vectors(tmp_path / "huge.csv", table(), "ascon")
    monkeypatch.setattr(grid, "MAX_ROWS", 2)
    assert values(read(CLEAN)) == ROWS
    with pytest.raises(InputError, match="limit of 2 rows"):
        read(CLEAN + LOW)


REGISTER_VALUES = st.integers(0, 2**32 - 1)


@given(
    rows=st.lists(st.tuples(REGISTER_VALUES, REGISTER_VALUES, REGISTER_VALUES), min_size=1, max_size=4),
    order=st.permutations(range(7)),
    delimiter=st.sampled_from(",;\t"),
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    spelling=st.sampled_from(["{:#x}", "{:#010X}", "{:08x}", "{:x}", "{:d}"]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
)
def test_values_are_read_exactly_or_refused_as_ambiguous(
    read, rows, order, delimiter, quoting, spelling, encoding
):
    lines = [[*HEADER.split(","), "note"]]
    lines += [["ascon.sigma.lo", "2", "0x04f776ab", *map(spelling.format, row), "a;b, c"] for row in rows]
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter, quoting=quoting).writerows(
        [line[n] for n in order] for line in lines
    )
    try:
        found = read(text.getvalue().encode(encoding))
    except InputError as error:
        assert "#" not in spelling and "could be hexadecimal or decimal" in str(error)
    else:
        assert [(row.operands.rs1, row.operands.rs2, row.rd) for row in found] == rows


@given(at=st.integers(0, len(CLEAN)), cut=st.integers(0, 8), junk=st.text('0x1fE+-.,;"#\n \t_²é', max_size=6))
def test_damage_is_an_input_error_or_rows_in_range(read, at, cut, junk):
    try:
        rows = read(CLEAN[:at] + junk + CLEAN[at + cut :])
    except InputError as error:
        assert "mes données.csv" in str(error)
    else:
        assert rows and all(0 <= value < 2**32 for row in rows for value in (*row.operands, row.rd))


@given(
    word=st.sampled_from([0x04F776AB, 0x4800702B]) | REGISTER_VALUES, rs1=REGISTER_VALUES, rd=REGISTER_VALUES
)
def test_a_saved_case_reads_back(read, word, rs1, rd):
    operands, expected = Operands(word, rs1, 7), rd if table().find(word) else None
    (row,) = read(vector_csv(table(), [Step(operands)], [Effect(expected is not None, expected)]))
    assert (row.operands, row.rd, row.mnemonic == "illegal") == (operands, expected, expected is None)
