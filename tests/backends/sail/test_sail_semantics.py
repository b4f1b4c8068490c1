"""The netlist of a specification means what its C model means, or the specification is refused."""

import itertools
import random
import re
from pathlib import Path

import pytest
from folders import TEST_DATA
from hypothesis import given
from hypothesis import strategies as st
from test_prove import sail_of
from units import write_ise, xoodyak_unit

from isecheck.backends import sail
from isecheck.backends.netlist import aig, yosys
from isecheck.backends.sail.sources import SailFiles
from isecheck.backends.sail.translation.comparison import compare_translations
from isecheck.backends.sail.translation.instrument import instrumented
from isecheck.backends.sail.translation.netlist import spec_netlist
from isecheck.errors import InputError, ToolError
from isecheck.readers.manifest import load_ise
from isecheck.records.instruction import Operands
from isecheck.runtime.snapshot import Snapshot

RARE = "X(rs1) == 0x12345678"


def nightly(*values):
    return pytest.param(*values, marks=pytest.mark.nightly)


def ise_of(folder, expression, before=""):
    """`before` is on line 1, and the expression on line 8 of spec.sail."""
    return load_ise(str(write_ise(folder, xoodyak_unit(), sail=before + sail_of(expression))))


@pytest.mark.nightly
@pytest.mark.parametrize("folder", ["sail", "sail_statements"])
def test_each_primitive_agrees_with_the_c_model_at_its_corners(folder):
    ise, seeded = load_ise(str(TEST_DATA / folder)), random.Random(0)
    ones, top = 2**ise.xlen - 1, 2 ** (ise.xlen - 1)
    corners = [0, 1, 2, 3, 4, 16, 31, 63, 64, 65, 127, 128, 255, top - 1, top, top + 1, ones]
    corners += [2 ** (ise.xlen // 2), 15 << ise.xlen - 4]
    pairs = [*itertools.product(corners, repeat=2)]
    pairs += [(seeded.getrandbits(ise.xlen), seeded.getrandbits(ise.xlen)) for _ in range(64)]
    rows = [Operands(which << 25 | 0x0B, a, b) for which in range(128) for a, b in pairs]
    ports = [{"insn_i": row.insn, "rs1_i": row.rs1, "rs2_i": row.rs2, "rs3_i": 0} for row in rows]
    simulated = aig.simulate(spec_netlist(ise).gates, ports, 600)
    wrong = {
        divmod(row.insn >> 25, 32): [hex(value) for value in (row.rs1, row.rs2, expected, outputs["rd_o"])]
        for row, outputs, expected in zip(rows, simulated, sail.model(ise).evaluate(rows), strict=True)
        if outputs["rd_o"] != expected
    }
    assert wrong == {}


@pytest.mark.parametrize(("shifted", "status"), [("$signed(rs1_i) >>> 3", 0), ("rs1_i >> 3", 1)])
def test_an_arithmetic_shift_on_a_rare_path_is_signed(isecheck, tmp_path, shifted, status):
    body = f"wire [31:0] shifted = {shifted}; assign rd_o = rs2_i == 32'h12345678 ? shifted : rs1_i;"
    expression = "if X(rs2) == 0x12345678 then sail_arith_shiftright(X(rs1), 3) else X(rs1)"
    write_ise(tmp_path / "shift", xoodyak_unit(body), sail=sail_of(expression))
    run = isecheck("prove", "shift", "--json")
    assert (run.status, run.statuses["op"]) == (status, "fail" if status else "proved")


SHARED_NAMES = """let t_0 : bits(32) = 0x22222222
function mix(t : bits(32)) -> bits(32) = (t + 1) ^ t_0
$ifdef PRINT_EFFECTS
let mask : bits(32) = ones()
$else
let mask : bits(32) = zeros()
$endif
"""


@pytest.mark.parametrize(
    ("rare", "status"),
    [
        ("(kept + 1) ^ 32'h22222222", 0),
        ("(~rs1_i + 1) ^ 32'h22222222", 1),
        ("~(kept + 1) ^ 32'h22222222", 1),
    ],
)
def test_a_name_on_a_rare_path_means_what_it_does_in_c(isecheck, tmp_path, rare, status):
    body = (
        f"wire [31:0] kept = rs1_i[0] ? rs1_i : ~rs1_i;assign rd_o = rs2_i == 32'h12345678 ? {rare} : rs1_i;"
    )
    expression = """{
      let a = X(rs1);
      let t : bits(32) = match ~(a) { a if a[0] == 0b1 => a, _ => a };
      if X(rs2) == 0x12345678 then mix(t) ^ mask else a
    }"""
    write_ise(tmp_path / "names", xoodyak_unit(body), sail=SHARED_NAMES + sail_of(expression))
    run = isecheck("prove", "names", "--json")
    assert (run.status, run.statuses["op"]) == (status, "fail" if status else "proved")


def test_a_netlist_that_differs_from_the_c_model_is_an_error(monkeypatch):
    simulate, ise = aig.simulate, load_ise("xoodyak")
    monkeypatch.setattr(aig, "simulate", lambda *a: [row | {"rd_o": row["rd_o"] ^ 1} for row in simulate(*a)])
    with pytest.raises(ToolError, match="differs from its C model"):
        compare_translations(ise, sail.table(ise), 600)


def test_a_reachable_assertion_gives_status_2_with_its_line_and_operands(isecheck, tmp_path):
    expression = f'{{ assert(not({RARE}), "a, (b"); X(rs1) }}'
    write_ise(tmp_path / "rare", xoodyak_unit("assign rd_o = rs1_i;"), sail=sail_of(expression))
    run = isecheck("prove", "rare")
    assert run.status == 2
    assert "spec.sail:8: this assertion can fail" in run.stderr
    assert "rs1 = 0x12345678" in run.stderr


@pytest.mark.parametrize(
    ("before", "expression", "message"),
    [
        ("", f"if {RARE} then exit() else X(rs1)", "8: this exit"),
        ("", "match X(rs1) { v if v != 0x12345678 => v }", "8: a value can reach a match"),
        (
            "",
            f"{{ var s = X(rs2); $[unroll 2] foreach (i from 1 to (if {RARE} then 3 else 2)) s = ~(s); s }}",
            "8: this loop",
        ),
        (
            "",
            "to_bits_truncate(tdiv_int(7, unsigned(X(rs1) ^ 0x12345678)))",
            "7: this instruction can divide",
        ),
        nightly("union exception = {E : unit}", f"if {RARE} then throw E() else X(rs1)", "8: an exception"),
        nightly(
            "union exception = {E : unit, F : unit}",
            f"try (if {RARE} then throw E() else X(rs1)) catch {{ F() => zeros() }}",
            "7: an exception",
        ),
        ("mapping m : bool <-> bits(32) = { false <-> 0x00000001 }", f"m({RARE})", "1: a value can reach"),
        ("val f : bool -> bits(32) function f(false) = zeros()", f"f({RARE})", "1: a value can reach"),
        nightly(
            "val f : (bool, unit) -> bits(32) scattered function f function clause f(false, _) = zeros()",
            f"f({RARE}, ())",
            "1: a value can reach",
        ),
        nightly(
            "val m : bits(32) <-> bool scattered mapping m mapping clause m = 0x00000001 <-> false end m",
            f"m({RARE})",
            "1: a value can reach",
        ),
        nightly(
            "",
            f"{{ var s = X(rs2); $[unroll 1] $[other] "
            f"(foreach (i from 1 to (if {RARE} then 3 else 1)) s = ~(s)); s }}",
            "8: this loop",
        ),
        nightly(
            "",
            f"{{ let o : option(xlenbits) = if {RARE} then None() else Some(X(rs2)); let Some(v) = o; v }}",
            "8: a value can reach",
        ),
        nightly(
            "",
            f"{{ var n : int = if {RARE} then 3 else 2; $[unroll 2] while n > 0 do n = n - 1; X(rs1) }}",
            "8: this loop",
        ),
    ],
)
def test_a_place_where_the_c_model_stops_is_found(tmp_path, before, expression, message):
    ise = ise_of(tmp_path, expression, before)
    with pytest.raises(InputError, match=f"(?s)spec.sail:{message}.*rs1 = 0x12345678"):
        spec_netlist(ise)
    if "loop" not in message:
        with pytest.raises(ToolError, match="the Sail stops"):
            sail.model(ise).evaluate([Operands(0x4000702B, 0x12345678)])


@pytest.mark.parametrize(
    ("before", "expression", "message"),
    [
        ('val own = pure "set_slice_int" : forall \'w. (int(\'w), int, int, bits(\'w)) -> int',
         "to_bits_truncate(own(32, 0, 0, X(rs1)))", "1: this val binds a primitive"),
        ("val f : nat -> bits(32) function f(n) = if n <= 0 then zeros() else ~(f(n - 1))",
         "f(unsigned(X(rs1)[2..0]))", "1: .* calls itself"),
        nightly("", f'match (if {RARE} then "a" else "b") {{ "a" => X(rs1), _ => X(rs2) }}',
                "7: .* compares strings"),
        nightly("", "match [|X(rs1)|] { v :: _ => v, _ => X(rs2) }", "7: .* a list"),
        nightly("", "encdec(OP(rs2, rs1, rd))", "8: a specification cannot call encdec"),
        nightly("$include <mono_rewrites.sail>", "X(rs1)", "1: the primitives of <mono_rewrites.sail>"),
        nightly("", "to_bits_truncate(set_slice_int(32, 0, 0, X(rs1)))", "7: .* primitive set_slice_int"),
        nightly("", "to_bits_truncate(2 ^ unsigned(X(rs1)[10..0]))", "7: .* too wide"),
        nightly("", "slice(X(rs1), unsigned(X(rs2)[4..0]), 2) @ zeros(30)", "7: .* outside its bit vector"),
        nightly("", "sail_arith_shiftright(X(rs1), unsigned(X(rs2)[5..0]))", "7: .* by more than its width"),
    ],
)  # fmt: skip
def test_what_has_no_checked_meaning_is_refused(tmp_path, before, expression, message):
    with pytest.raises(InputError, match=f"spec.sail:{message}"):
        spec_netlist(ise_of(tmp_path, expression, before))


@pytest.mark.nightly
@pytest.mark.parametrize(
    "expression",
    [
        "get_slice_int(32, shl_int(signed(X(rs1)), 400 + unsigned(X(rs2)[2..0])), 410)",
        "(replicate_bits(X(rs1), 5) + replicate_bits(X(rs2), 5))[150..119]",
        "{ var s = X(rs1); $[unroll 4] foreach (i from unsigned(X(rs2)[1..0]) downto 0) s = s + i; s }",
        "zeros(xlen - 32) @ X(rs1)[31..0]",
        f"get_slice_int(32, {2**287 + 12345}, 270 + unsigned(X(rs1)[2..0]))",
        f"{{ let i = unsigned(X(rs1)[3..0]); let all = {3**323:#x}; all[32 * i + 31 .. 32 * i] }}",
    ],
)
def test_wide_values_and_run_time_loops_get_the_room_that_they_need(tmp_path, expression):
    ise = ise_of(tmp_path, expression)
    assert compare_translations(ise, sail.table(ise), 600)


COUNT = """
val count : forall 'n, 'n >= 0. bits('n) -> range(0, 'n)
function count(v) = {
  var found : range(0, 'n) = 0;
  foreach (i from 0 to ('n - 1)) {
    if v[i] == 0b1 then { let more = found + 1; assert(more <= 'n - SPARE); found = more; }
  };
  found
}
""".replace("\n", " ")


def test_a_loop_over_bits_means_the_same_without_its_branches(tmp_path):
    product = (
        "{ var p : xlenbits = zeros(); let a = X(rs1); let b = X(rs2); "
        "foreach (i from 0 to 31) { if a[i] == 0b1 then p = p ^ (b << i); }; "
        "p + count(a) + 64 * count(b[8..0]) }"
    )
    ise = ise_of(tmp_path, product, COUNT.replace("SPARE", "0"))
    assert compare_translations(ise, sail.table(ise), 600)
    assert {"isecheck_choose_bits", "isecheck_implies"} <= set(
        re.findall(r"isecheck_[a-z_]+", sail.verilog(ise).read_text())
    )


def test_an_assertion_in_such_a_loop_still_counts(tmp_path):
    with pytest.raises(InputError, match=r"spec.sail:1: this assertion can fail\n.*rs1 = 0xffffffff"):
        spec_netlist(ise_of(tmp_path, "X(rs2) + count(X(rs1))", COUNT.replace("SPARE", "1")))


@pytest.mark.parametrize(
    ("statement", "before", "loses_its_branch"),
    [
        ("if a[i] == 0b1 then p = p ^ ~(b)", "", True),
        ("if a[i] == 0b1 then p = p ^ X(rs2)", "", False),
        ("if a[i] == 0b1 then p = p ^ b else p = b", "", False),
        ("if a[i] == 0b1 then { p = b } else { p = a }", "", False),
        ("if a[i] == 0b1 then { p = b; return p }", "", False),
        ("if a[i] == 0b1 then state = b", "", False),
        ("if a[i] == 0b1 then p = p + n / i", "", False),
        ("if i < n then p = b", "", False),
        ("if a[i] == 0b1 then p = p ^ b", "overload operator ^ = {counted_xor}", False),
    ],
)
def test_only_statements_without_effects_lose_their_branch(statement, before, loses_its_branch):
    text = (
        f"{before}\nfunction f() = {{ var p : bits(8) = a; foreach (i from 0 to 7) {{ {statement} }}; p }}\n"
    )
    (copy,) = instrumented(SailFiles(Snapshot({}), [Path("a.sail")], [text], {}, [], {}), {}).copies
    assert ("isecheck_taken" in copy) == loses_its_branch


@pytest.mark.nightly
@pytest.mark.parametrize("last", ["X(rs2)[2..0]", "X(rs2)[3..0] & 0x9"])
def test_a_loop_gets_more_rounds_if_eight_are_too_few(tmp_path, last):
    ise = ise_of(tmp_path, f"{{ var s = X(rs1); foreach (i from 0 to unsigned({last})) s = s + i; s }}")
    assert compare_translations(ise, sail.table(ise), 600)


def test_an_execute_clause_whose_guard_can_fail_is_found(tmp_path):
    text = re.sub(r"execute (\w+\(.*?\)) =", rf"execute (\1 if not({RARE})) =", sail_of("X(rs1)"))
    with pytest.raises(InputError, match=r"(?s)spec.sail:7: a value can reach.*rs1 = 0x12345678"):
        spec_netlist(load_ise(str(write_ise(tmp_path, xoodyak_unit(), sail=text))))


# As Sail declares them, with room for 8 bits and for integers of 80.
SMALL_TYPES = """typedef enum logic {SAIL_UNIT} sail_unit;
localparam SAIL_BITS_WIDTH = 8, SAIL_INDEX_WIDTH = 5;
typedef struct packed { logic [4:0] sb_size; logic [7:0] sb_bits; } sail_bits;
typedef logic [79:0] sail_int;"""


@pytest.mark.parametrize(
    ("call", "fits", "too_wide"),
    [
        ("isecheck_add_int(N, N)", 2**78 - 1, 2**78),
        ("isecheck_sub_int(N, -N)", 2**78 - 1, 2**78),
        ("isecheck_mult_int(N, N)", 2**38 - 1, 2**40),
        ("isecheck_tdiv_int(-N, -1)", 2**78, 2**79),
        ("isecheck_zeros(N)", 8, 9),
        ("isecheck_append({5'(N), 8'd0}, {5'd4, 8'd0})", 4, 5),
    ],
)
def test_a_value_that_has_no_room_breaks_one_rule(tmp_path, call, fits, too_wide):
    primitives, script = (yosys.FORMAL / "sail" / "primitives.sv").read_text(), []
    for broken, value in enumerate((fits, too_wide)):
        (tmp_path / f"top{broken}.sv").write_text(
            f"module top(output logic [79:0] y);\n{SMALL_TYPES}\n{primitives}\n"
            f"wire [79:0] N = 80'd{value}; always_comb y = 80'({call});\nendmodule\n"
        )
        script += [
            f"design -reset; read_slang --threads 1 top{broken}.sv; chformal -lower",
            f"select -assert-count 1 t:$assert; sat -prove-asserts {'-falsify' if broken else '-verify'}",
        ]
    finished = yosys.run_script("\n".join(script), tmp_path, check=False)
    assert finished.status == 0, finished.text


COUNTER = "let start : bits(2) = zeros() register count : bits(3) = zero_extend(start) + 0"


def counting(last):
    step = f"count = if count == {last} then 0b000 else count + 1"
    return f"{{ assert(count != 0b101); {step}; X(rs1) ^ zero_extend(count) }}"


def test_an_assertion_need_hold_only_in_states_that_reset_leads_to(tmp_path):
    ise = ise_of(tmp_path, counting("0b100"), COUNTER)
    assert compare_translations(ise, sail.table(ise), 600)


def test_an_assertion_that_fails_after_some_steps_comes_with_them(tmp_path):
    with pytest.raises(InputError, match=r"(?s)spec.sail:8: this assertion can fail.*after reset") as refusal:
        spec_netlist(ise_of(tmp_path, counting("0b101"), COUNTER), allow_state=True)
    assert len(re.findall(r"^  op ", str(refusal.value), re.MULTILINE)) >= 5


def test_state_cannot_make_a_word_illegal(tmp_path):
    expression = "{ if count == 0b010 then return Illegal_Instruction(); count = count + 1; X(rs1) }"
    with pytest.raises(InputError, match=r"spec\.sail:8: whether this instruction is illegal depends on"):
        spec_netlist(ise_of(tmp_path, expression, COUNTER), allow_state=True)


STATEMENTS = [
    "assert(f(a, [b,\n c]),\n \"exit(\")", "exit(\n)", "throw E(a)", "/* assert( /* exit */ \n */ ()",
    "foreach (i from 0\n to n) ()", "while a do while b\n do ()", "repeat () until a", "let Some(\nv) = o",
    "match f(a,\n b) { A => { (); () },\n }", "match { a } { 0b1 if b => () }",
]  # fmt: skip


@given(st.lists(st.sampled_from(STATEMENTS), min_size=1))
def test_instrumenting_keeps_lines_and_brackets(statements):
    text = "function f() = {\n" + ";\n".join(statements) + "\n}\n"
    files = SailFiles(Snapshot({}), [Path("a.sail")], [text], {}, [], {})
    (copy,) = instrumented(files, {}).copies
    assert copy.count("\n") == text.count("\n")
    labels = re.findall(r'"\w+ 0 (\d+)"', copy)
    assert len(labels) == sum(s.count("while") or not s.startswith("/*") for s in statements)
    code = re.sub(r'".*?"|/\* assert\(', "", copy)
    assert (code.count("("), code.count("{")) == (code.count(")"), code.count("}"))
