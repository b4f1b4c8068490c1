"""File lists as projects keep them, libraries that only fill gaps, and nets that nothing drives."""

import pytest
from units import xoodyak_unit

from isecheck.backends.unit import elaborate
from isecheck.errors import InputError
from isecheck.readers.filelist import gather
from isecheck.readers.manifest import load_ise, with_rtl

ROTATE = "module rol #(parameter N = 0) (input [31:0] a, output [31:0] y); assign y = {}; endmodule : rol\n"
RIGHT, WRONG = ROTATE.format("a << N | a >> 32 - N"), ROTATE.format("a << N")
MIXER = "module mix (input [31:0] a, b, output [31:0] y); assign y = a ^ b; endmodule\n"
UNUSED = "module ram; vendor_macro m (); endmodule\n"
UNIT = xoodyak_unit(
    "wire [31:0] u, v; rol #(FIRST) r1 (rs1_i, u); rol #(14) r2 (rs2_i, v); mix m (u, v, rd_o);"
).replace("my_unit (", 'my_unit #(FIRST = 5, NAME = "") (')


@pytest.fixture
def project(tmp_path):
    files = {"unit.sv": UNIT, "right.sv": RIGHT, "wrong.sv": WRONG, "mix.sv": MIXER}
    files |= {"right_cells.v": UNUSED + RIGHT + MIXER, "wrong_cells.v": WRONG + MIXER}
    files |= {"waive.vlt": "`verilator_config\nlint_off -rule UNUSED // not `this\n"}
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    return tmp_path


LISTS = {
    "a library fills a gap": ("unit.sv right.sv -v wrong_cells.v", "proved"),
    "a library replaces no source": ("-v right_cells.v unit.sv wrong.sv", "fail"),
    "the first library counts": ("unit.sv -v wrong.sv -v right_cells.v", "fail"),
    "a parameter is set": ("unit.sv -v right_cells.v -GFIRST=6", "fail"),
}


@pytest.mark.parametrize(("text", "status"), LISTS.values(), ids=LISTS)
def test_a_list_of_any_name_says_what_is_proved(isecheck, project, text, status):
    (project / "Flist.mine").write_text(f"// the unit; and its cells\n{text}\n")
    assert isecheck("prove", "xoodyak", "--rtl", "Flist.mine", "--json").statuses["xoodyak.xorrol"] == status


def test_a_module_in_two_sources_is_refused(project):
    files = [project / name for name in ("unit.sv", "right.sv", "wrong_cells.v")]
    with pytest.raises(InputError, match="duplicate definition of 'rol'"):
        elaborate(with_rtl(load_ise("xoodyak"), files, None))


def test_a_simulator_is_not_given_the_shadowed_module(project):
    (project / "list").write_text("unit.sv right.sv -v wrong_cells.v")
    unit = elaborate(with_rtl(load_ise("xoodyak"), [project / "list"], None))
    assert sum(source.read_text().count("module rol ") for source in unit.sources) == 1


@pytest.mark.parametrize(
    "flags",
    [
        "--Mdir .\n--cc\n-CFLAGS -Iinc\n--trace-fst -Wall\nwaive.vlt\n--exe tb.cpp\n"
        '-GNAME=\\"a\\" -GFIRST=5\n-DA=1',
        '+define+A=1\n+parameter+my_unit.NAME="a"\n+parameter+my_unit.FIRST=5',
        '+define+A+B -UB\n-pvalue+my_unit.NAME="a"\n-pvalue+my_unit.FIRST=5',
    ],
    ids=["verilator", "icarus", "vcs"],
)
def test_the_flags_that_fusesoc_writes(project, flags):
    (project / "core.scr").write_text(f"{flags}\nunit.sv\n--top-module my_unit\n")
    listed = gather((project / "core.scr",))
    assert (listed.sources, listed.top, listed.defines) == ([project / "unit.sv"], "my_unit", {"A": "1"})
    assert list(listed.parameters.values()) == ['"a"', "5"]


def test_verilog_under_another_name_is_no_list(project):
    (project / "cells.txt").write_text(RIGHT)
    assert gather((project / "cells.txt",)).sources == [project / "cells.txt"]


@pytest.mark.parametrize(
    ("text", "message"),
    [("-GFIRST=1),.X(2", "list.f:1: .* one Verilog expression"), ("more.vlt", "more than Verilator's")],
)
def test_what_could_change_the_design_unseen_is_refused(project, text, message):
    (project / "more.vlt").write_text("`verilator_config\n`verilog\n`define FAST\n")
    (project / "list.f").write_text(text)
    with pytest.raises(InputError, match=message):
        gather((project / "list.f",))


@pytest.mark.parametrize(
    ("body", "named"),
    [
        ("mix m (right, 32'b0, rd_o);", None),
        ("mix m (right, typo, rd_o);", '"typo" is read, which nothing drives, and which is not declared'),
        ("mix m (.a(right), .y(rd_o));", 'the open input "b" is read'),
        (
            "wire [31:0] w; assign w[30:0] = 0; mix m (right, w, rd_o);",
            'a part of "w" is read, which nothing drives',
        ),
    ],
)
def test_an_undriven_net_is_named(project, body, named):
    (project / "unit.sv").write_text(xoodyak_unit(body))
    unit = elaborate(with_rtl(load_ise("xoodyak"), [project / "unit.sv", project / "mix.sv"], None))
    assert [choice.rpartition("unit.sv:")[2] for choice in unit.choices] == (
        [f"9, when {named}"] if named else []
    )
