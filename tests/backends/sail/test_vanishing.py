"""Each clause of the Sail is decoded and proved, or named in an error."""

import re

import pytest
from sail_clauses import OPERANDS, bits, r_type
from units import write_ise, xoodyak_unit

from isecheck.backends import sail
from isecheck.errors import InputError
from isecheck.readers.manifest import load_ise
from isecheck.records.instruction import Operands

TYPES = "enum op = {PLUS, MINUS, TIMES}\n"
FIELDS = "encdec_reg(rs2) @ encdec_reg(rs1) @ 0b111 @ encdec_reg(rd) @ 0b0001011"


def family(minus, times, narrow):
    """One constructor whose operation is an enum, and one whose operation is a bit."""
    return f"""
union clause instruction = ALU : (regidx, regidx, regidx, op)
mapping clause encdec = ALU(rs2, rs1, rd, PLUS) <-> {bits(32)}
mapping clause encdec = ALU(rs2, rs1, rd, MINUS) <-> {bits(minus)} // shadowed
{f"mapping clause encdec = ALU(rs2, rs1, rd, TIMES) <-> {bits(34)}" if times else ""}
function op_name(o : op) -> string = match o {{ PLUS => "x.plus", MINUS => "x.minus", TIMES => "x.times" }}
mapping clause assembly = forwards ALU(rs2, rs1, rd, o) => op_name(o) ^ {OPERANDS}
function clause execute ALU(rs2, rs1, rd, o) = {{ X(rd) = X(rs1); RETIRE_SUCCESS }} // operation
union clause instruction = CUT : (bits(1), regidx, regidx, regidx)
mapping clause encdec = CUT(w, rs2, rs1, rd) <-> 0b011000 @ w @ {FIELDS} when w == 0b0 | {narrow}
mapping size : bits(1) <-> string = {{ 0b0 <-> "wide", 0b0 <-> "w",
  0b1 <-> "narrow" }} // mnemonic
mapping clause assembly = CUT(w, rs2, rs1, rd) <-> "x." ^ size(w) ^ {OPERANDS}
function clause execute CUT(0b0, rs2, rs1, rd) = {{ X(rd) = X(rs1); RETIRE_SUCCESS }}
function clause execute CUT(0b1, rs2, rs1, rd) = {{ X(rd) = X(rs2); RETIRE_SUCCESS }} // unmatched
"""


OTHER_XLEN = r_type("long", 1, when="xlen == 64")
BROKEN = (
    r_type("add", 0)
    + OTHER_XLEN
    + "function clause execute ADD(_, _, rd) = { X(rd) = zeros(); RETIRE_SUCCESS } // second\n"
    + "enum clause extension = Ext_Xoff\n"
    + r_type("off", 2, when="currentlyEnabled(Ext_Xoff)")
    + r_type("bare", 3, without="encdec")
    + r_type("mute", 4, without="assembly")
    + r_type("fine", 5)
    + family(minus=32, times=False, narrow="false")
)
HALF_WRITTEN = f"""
enum clause extension = Ext_Xoff
union clause instruction = SET : (regidx, regidx, regidx, bits(2))
mapping clause encdec = SET(rs2, rs1, rd, 0b00) <-> {bits(0)}
mapping clause encdec = forwards SET(rs2, rs1, rd, 0b01) => {bits(1)}
mapping clause assembly = forwards SET(rs2, rs1, rd, _) => "x.set" ^ {OPERANDS}
function clause execute (SET(_, _, rd, _) if currentlyEnabled(Ext_Xoff)) = RETIRE_SUCCESS
function clause execute (SET(_, _, rd, _) if xlen == 64) = {{ X(rd) = ones(); RETIRE_SUCCESS }}
function clause execute (SET(rs2, _, rd, _) if X(rs2) == ones()) = {{ X(rd) = ones(); RETIRE_SUCCESS }}
function clause execute (SET(_, _, rd, k) if xlen == 32) = {{ X(rd) = zero_extend(k); RETIRE_SUCCESS }}
"""
ONE_WAY = r_type("back", 2, "X(rd) = X(rs1) - X(rs2)", without="encdec") + (
    f"mapping clause encdec = backwards {bits(2)} => BACK(rs2, rs1, rd)\n"
)


def written(folder, text, subset=None, unit=""):
    listed = f"instructions = {subset}" if subset else ""
    write_ise(folder, unit or xoodyak_unit(), spec=f'types = ["t.sail"]\nsources = ["s.sail"]\n{listed}')
    (folder / "t.sail").write_text(TYPES)
    (folder / "s.sail").write_text('$include "in.sail"\n')
    (folder / "in.sail").write_text(text)
    return str(folder)


def table(folder, text, subset=None):
    return sail.table(load_ise(written(folder, text, subset)))


def line_of(text, piece):
    return text[: text.index(piece)].count("\n") + 1


def test_all_that_never_decodes_is_named_with_its_line(isecheck, tmp_path):
    run = isecheck("prove", written(tmp_path, BROKEN))
    assert run.status == 2
    named = {int(line): cause for line, cause in re.findall(r"in\.sail:(\d+): (.*)", run.stderr)}
    expected = {
        "// second": "earlier execute clauses take every word",
        "encdec = OFF": "makes currentlyEnabled(Ext_Xoff) true",
        "execute OFF": "no word decodes to it",
        "execute BARE": "no encdec clause decodes it",
        "encdec = MUTE": "MUTE has no assembly clause",
        "// shadowed": 'ALU has its words, such as 0x4000700b, which is "x.plus"',
        "// operation": "the operation MINUS of ALU never decodes",
        "// mnemonic": 'the mnemonic "narrow" never decodes',
        "// unmatched": "the execute clause of CUT never runs",
    }
    assert named.keys() == {line_of(BROKEN, piece) for piece in expected}
    for piece, cause in expected.items():
        assert cause in named[line_of(BROKEN, piece)]


def test_a_clause_that_only_encodes_and_an_execute_clause_that_is_never_enabled_are_named(tmp_path):
    with pytest.raises(InputError) as refusal:
        table(tmp_path, HALF_WRITTEN)
    named = set(map(int, re.findall(r"in\.sail:(\d+)", str(refusal.value))))
    assert named == {line_of(HALF_WRITTEN, piece) for piece in ("encdec = forwards", "if currentlyEnabled")}


def test_a_subset_exempts_only_what_it_leaves_out(tmp_path):
    whole = ["x.fine", "x.plus", "x.wide"]
    assert [one.mnemonic for one in table(tmp_path, BROKEN, whole).instructions] == whole
    for listed, cause in [
        (["x.fine", "x.off"], "Ext_Xoff"),
        (["x.add"], "earlier execute clauses"),
        (["x.plus", "x.minus"], "has its words"),
        (["x.fine", "x.long"], "which the Sail lacks"),
    ]:
        with pytest.raises(InputError, match=cause):
            table(tmp_path, BROKEN, listed)


def test_the_right_twin_has_every_instruction(tmp_path):
    text = ONE_WAY + family(minus=33, times=True, narrow="true")
    ise = load_ise(written(tmp_path, text))
    found = {one.mnemonic: one for one in sail.table(ise).instructions}
    assert list(found) == ["x.back", "x.plus", "x.minus", "x.times", "x.wide", "x.narrow"]
    assert sail.location(ise, found["x.narrow"]).endswith(f"in.sail:{line_of(text, '// unmatched')}")
    assert sail.model(ise).evaluate([Operands(found["x.back"].match, 5, 3)]) == [2]


ALIASED = r_type("alias", 0, "X(rd) = ~(X(rs1))", when="rs2 == zreg") + r_type("add", 0) + ONE_WAY
CLAIM = "(insn_i & 32'hfe00707f) == 32'h700b"


def test_a_one_way_clause_is_proved_and_an_overlap_is_shown(isecheck, tmp_path):
    unit = xoodyak_unit("assign rd_o = insn_i[24:20] == 0 ? ~rs1_i : rs1_i + rs2_i;", CLAIM)
    folder = written(tmp_path, ALIASED, unit=unit)
    run = isecheck("prove", folder, "--json")
    assert run.statuses == {"x.alias": "proved", "x.add": "proved", "x.back": "vacuous", "decode": "fail"}
    note = "x.alias comes first and takes 1,024 words of x.add, such as 0x0000700b"
    assert sail.table(load_ise(folder)).overlap_note("x.add") == note
    assert note in isecheck("show", folder).stdout
    assert note in isecheck("list", "--collisions", folder).stdout


@pytest.mark.parametrize(("on_x0", "status"), [("rs1_i + rs2_i", "proved"), ("~rs1_i", "fail")])
def test_a_left_out_alias_gives_its_words_back(isecheck, tmp_path, on_x0, status):
    unit = xoodyak_unit(f"assign rd_o = insn_i[24:20] == 0 ? {on_x0} : rs1_i + rs2_i;", CLAIM)
    run = isecheck("prove", written(tmp_path, ALIASED, ["x.add"], unit), "--json")
    assert run.statuses == {"x.add": status, "decode": "proved"}


NEIGHBOUR = "{{{0} with number = {0}.number | 0b00001}}".format
STRAYS = {
    "even": ("X(rd) = X({rs1 with number = rs1.number & 0b11110})", "does not name as a source"),
    "fixed": ("X(rd) = X(encdec_reg(0b00101))", "does not name as a source"),
    "next": ("X(rd) = X(rd + 1) + X(rs1)", "does not name as a source"),
    "late": ("X(rd) = X(rs1); X(rd) = X(rs2)", "after it has written rd"),
    "pair": ("let a = X(rs1); X(rd) = a; X(rd + 2) = a", "writes another register"),
    "half": ("X(rd + 1) = X(rs1)", "does not write both"),
    "source": ("let a = X(rs1); X(rd) = a; X(rs1) = a", "writes another register"),
}
ACCESSES = "".join(r_type(name, n + 2, body) for n, (name, (body, _)) in enumerate(STRAYS.items())) + (
    r_type("rare", 1, f"X(rd) = if X(rs2) == 0x12345678 then X({NEIGHBOUR('rs1')}) else X(rs1)")
    + r_type("wide", 18, "X(rd) = to_bits_truncate(2 ^ unsigned(X(rs1)[11..0]) * 3)")
    + r_type("listing", 19, "X(rd) = match [|X(rs1)|] { v :: _ => v, _ => X(rs2) }")
    + r_type("right", 0, "let a = X(rs1) + X(zreg); X(rd) = zeros(); X(rd) = a")
)


@pytest.mark.parametrize("name", STRAYS)
def test_an_access_that_the_word_does_not_name_is_refused(tmp_path, name):
    line = line_of(ACCESSES, f"execute {name.upper()}")
    with pytest.raises(InputError, match=rf"in\.sail:{line}: .*{STRAYS[name][1]}"):
        table(tmp_path, ACCESSES, [f"x.{name}"])


def test_such_an_access_on_a_rare_path_is_refused_with_its_operands(isecheck, tmp_path):
    unit = xoodyak_unit("assign rd_o = rs1_i;", "(insn_i & 32'hfc00707f) == 32'h700b")
    run = isecheck("prove", written(tmp_path, ACCESSES, ["x.right", "x.rare"], unit))
    assert run.status == 2
    assert f"in.sail:{line_of(ACCESSES, 'execute RARE')}: this instruction can do what no unit" in run.stderr
    assert "rs2 = 0x12345678" in run.stderr


def test_x0_and_two_writes_are_proved_whatever_the_instructions_that_are_left_out_do(isecheck, tmp_path):
    unit = xoodyak_unit("assign rd_o = rs1_i;", CLAIM)
    run = isecheck("prove", written(tmp_path, ACCESSES, ["x.right"], unit), "--json")
    assert run.statuses == {"x.right": "proved", "decode": "proved"}
