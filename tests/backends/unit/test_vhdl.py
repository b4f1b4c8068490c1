"""VHDL is proved as a simulator runs it, or refused where GHDL's synthesis gives another circuit."""

import re
import shutil

import pytest
from units import RTL

from isecheck.backends.unit import elaborate
from isecheck.backends.unit.bundle import bundle
from isecheck.errors import InputError
from isecheck.readers.manifest import load_ise

pytestmark = pytest.mark.from_debian("ghdl")

LINES = ["", *(RTL / "vhdl" / "unit.vhd").read_text().splitlines()]
LINE, DECLARATIONS = LINES.index("  rd_o <= right;"), LINES.index("  -- declarations")


def project(tmp_path, body="rd_o <= right;", declarations=""):
    """`body` drives rd_o, and may use the right result as `right`."""
    folder = shutil.copytree(RTL / "vhdl", tmp_path / "mine", dirs_exist_ok=True)
    text = (folder / "unit.vhd").read_text()
    text = text.replace("rd_o <= right;", body).replace("-- declarations", declarations)
    (folder / "unit.vhd").write_text(text, encoding="utf-8-sig", newline="\r\n")
    return folder


def unless(condition):
    return f"rd_o <= right when {condition} else not right;"


A, B = "signed(a(3 downto 0))", "signed(b(3 downto 0))"
ROTATED = "rotate_left(unsigned(a({0} downto 0)), to_integer(unsigned(b(3 downto 0))))"
TABLE = "type table_t is array (20 downto 17) of word_t; signal copies : table_t;"
# Each with its declarations, and its twin. GHDL's own Verilog gives the other verdict for one of the two.
TWINS = {
    "mod": (
        "",
        unless(f"{A} /= -7 or {B} /= 3 or {A} mod {B} = 2"),
        unless(f"{A} /= -7 or {B} /= 3 or {A} mod {B} = 0"),
    ),
    "rem": (
        "",
        unless(f"{A} /= -7 or {B} /= 3 or {A} rem {B} = -1"),
        unless(f"{A} /= -7 or {B} /= 3 or {A} rem {B} = 0"),
    ),
    "rotation past the width": (
        "",
        unless(
            f'a(7 downto 0) /= x"01" or {B} /= -7 or ({ROTATED.format(7)} = 2 and {ROTATED.format(5)} = 8)'
        ),
        unless(f'a(7 downto 0) /= x"01" or {B} /= -6 or {ROTATED.format(5)} = 0'),
    ),
    "a variable that is read first": (
        "",
        "process (all) variable v : word_t; begin v := right; rd_o <= v; end process;",
        "process (all) variable v : word_t; begin rd_o <= v; v := right; end process;",
    ),
    "an index beyond its range": (
        TABLE,
        "copies <= (17 => right, others => a); rd_o <= copies(17 + 0 * to_integer(unsigned(a(0 downto 0))));",
        "copies <= (17 => right, others => a); rd_o <= copies(17 + 4 * to_integer(unsigned(a(0 downto 0))));",
    ),
    "an integer beyond its subtype": (
        "signal n : natural range 0 to 3;",
        "n <= to_integer(unsigned(a(1 downto 0))); " + unless("n = unsigned(a(1 downto 0))"),
        "n <= to_integer(unsigned(a(2 downto 0))); " + unless("n = unsigned(a(1 downto 0))"),
    ),
}


@pytest.mark.parametrize(
    "name", [name if "variable" in name else pytest.param(name, marks=pytest.mark.nightly) for name in TWINS]
)
def test_the_verdict_is_that_of_the_language(isecheck, tmp_path, name):
    declarations, right, wrong = TWINS[name]
    for body, status in ((right, "proved"), (wrong, "fail")):
        run = isecheck("prove", project(tmp_path, body, declarations), "--json")
        assert run.statuses == {"xoodyak.xorrol": status, "decode": "proved"}


CLOCKED = "process ({0}) {1} begin {2} if rising_edge({0}) then {3} end if; {4} end process;"
REFUSED = {
    "sensitivity": ("", "process (a) begin rd_o <= a xor b; end process;", '"b" is read here but is not in'),
    "part of a signal": ("", "process (right(3)) begin rd_o <= right; end process;", '"right" is read here'),
    "after": ("", "rd_o <= right, a after 1 ns;", "take out the after clause"),
    "weak value": ("", "rd_o <= right when a(0) = 'H' else right;", "tells 'L' and 'H'"),
    "weak string": ("", 'rd_o <= right when a(1 downto 0) = "L1" else right;', "tells 'L' and 'H'"),
    "two drivers": (
        "signal y : std_logic_vector(31 downto 0);",
        "process (all) begin for i in 0 to 30 loop y(i) <= right(i); end loop; end process; "
        "y(31) <= right(31); rd_o <= y;",
        'drives every element of "y"',
    ),
    "late variable": (
        "",
        CLOCKED.format("a(0)", "variable v : word_t;", "rd_o <= v;", "v := right;", ""),
        '"v" is read before the test',
    ),
    "late clock": (
        "signal clock : std_ulogic;",
        "clock <= insn_i(0); " + CLOCKED.format("clock", "", "", "rd_o <= right;", ""),
        'the clock "clock" is delayed here',
    ),
    "file": ("", "process (all) file f : std.textio.text; begin rd_o <= right; end process;", "no cache key"),
    "black box": (
        "component box port (y : out word_t); end component;",
        "u : box port map (rd_o);",
        "not bound",
    ),
    "unknown bounds": (
        "function at(x : std_ulogic_vector; n : natural) return std_ulogic is begin return x(n); end;",
        "rd_o <= (others => at(a, to_integer(unsigned(b(7 downto 0)))));",
        "lower bound is no plain number",
    ),
    "syntax": ("", "rd_o <= ;", "expression"),
    "translate_off": (
        "",
        "rd_o <= right -- cadence translate_off\n xor a -- cadence translate_on\n;",
        "a translate_off changes the circuit",
    ),
}


@pytest.mark.parametrize(("declarations", "body", "message"), REFUSED.values(), ids=REFUSED)
def test_what_a_simulator_runs_otherwise_is_refused_with_its_line(tmp_path, declarations, body, message):
    with pytest.raises(InputError, match=rf"unit.vhd:({LINE}|{DECLARATIONS})\b.*{re.escape(message)}"):
        elaborate(load_ise(str(project(tmp_path, body, declarations))))


def test_a_function_that_reads_a_signal_needs_a_process_that_hears_it(tmp_path):
    function = "impure function mixed(x : word_t) return word_t is begin return x xor b; end;"
    elaborate(
        load_ise(str(project(tmp_path, "process (a, b) begin rd_o <= mixed(a); end process;", function)))
    )
    with pytest.raises(InputError, match='"b" is read here but is not in the sensitivity list'):
        elaborate(load_ise(str(project(tmp_path, "rd_o <= mixed(a);", function))))


def test_a_signal_that_nothing_drives_is_named(tmp_path):
    unit = elaborate(load_ise(str(project(tmp_path, "rd_o <= right xor mask;", "signal mask : word_t;"))))
    (choice,) = unit.choices
    assert re.search(r'unit.vhd:\d+, when "mask" is read, which nothing drives', choice)


@pytest.mark.nightly
def test_an_export_gets_the_verilog_that_was_proved(tmp_path):
    assert "module Xoodyak" in bundle(load_ise(str(project(tmp_path))), "mine_wrapper").rtl
