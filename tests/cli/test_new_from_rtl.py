"""`isecheck new --rtl` guesses a manifest from the ports, and never the Sail's meaning."""

import shutil
import tomllib

import pytest
from units import RTL, XORROL_RESULT

from isecheck.flows.new import write_for_rtl
from isecheck.readers.manifest import load_ise

OTHER_NAMES = f"""
module narrow (input [6:0] opcode, funct7, input [2:0] funct3, input [31:0] operand_a_i, operand_b_i,
               output illegal_o, output [31:0] mixed);
  wire [31:0] rs1_i = operand_a_i, rs2_i = operand_b_i;
  assign illegal_o = {{funct7, funct3, opcode}} != {{7'h20, 3'd7, 7'h2b}};
  assign mixed = {XORROL_RESULT};
endmodule
"""


def guessed(tmp_path, text):
    (tmp_path / "unit.sv").write_text(text)
    write_for_rtl(tmp_path / "mine", [tmp_path / "unit.sv"], None)
    return load_ise(str(tmp_path / "mine"))


@pytest.mark.parametrize(
    ("file", "interface"), [("cfu", "cfu"), ("pcpi", "pcpi"), ("rocc", "rocc"), ("xif_1_0", "cv-x-if")]
)
def test_the_interface_is_recognised(tmp_path, file, interface):
    ise = guessed(tmp_path, (RTL / "interfaces" / f"{file}.sv").read_text())
    assert (ise.rtl.interface, ise.rtl.ports, ise.xlen) == (interface, {}, 32)
    assert "to do" not in ise.manifest.read_text()


def test_a_pipeline_keeps_its_reset_and_leaves_what_is_unknown_to_the_user(tmp_path):
    ise = guessed(
        tmp_path, "module m (input clk, rst, mode, input [63:0] a, output [63:0] result); endmodule"
    )
    assert (ise.rtl.interface, ise.xlen) == ("fixed", 64)
    assert ise.rtl.ports == {"clk": "clk_i", "rst": "!rst_ni", "a": "rs1_i", "result": "rd_o"}
    assert "# mode = 0  # to do" in ise.manifest.read_text()


def test_type_parameters_with_the_usual_names_get_their_packets(tmp_path):
    text = "module m #(type cvxif_req_t = logic, type cvxif_resp_t = logic) "
    ise = guessed(
        tmp_path, text + "(input clk_i, rst_ni, cvxif_req_t q_i, output cvxif_resp_t a_o); endmodule"
    )
    assert (ise.rtl.interface, list(ise.rtl.parameters)) == ("cv-x-if", ["cvxif_req_t", "cvxif_resp_t"])


def test_the_skeleton_proves_nothing_and_the_guessed_map_serves_a_real_specification(isecheck, tmp_path):
    (tmp_path / "my 'unit'.sv").write_text(OTHER_NAMES)
    assert "interface: native (guessed)" in isecheck("new", "mine", "--rtl", "my 'unit'.sv").stdout
    manifest = tmp_path / "mine" / "ise.toml"
    entries = manifest.read_text().partition("[rtl.ports]\n")[2].splitlines()
    assert len(entries) == 7 and all(line.endswith("# guessed") for line in entries)
    unwritten = isecheck("prove", "mine")
    assert unwritten.status == 2 and "mine.sail:20: this assertion can fail" in unwritten.stderr

    manifest.write_text(manifest.read_text().replace('sources = ["mine.sail"]', 'builtin = "xoodyak"'))
    assert isecheck("prove", "mine", "--json").statuses == {"xoodyak.xorrol": "proved", "decode": "proved"}


def test_the_folder_may_hold_the_rtl_but_nothing_is_overwritten(isecheck, tmp_path):
    (tmp_path / "mine").mkdir()
    shutil.copy(RTL / "interfaces" / "cfu.sv", tmp_path / "mine")
    assert isecheck("new", "mine", "--rtl", "mine/cfu.sv").status == 0
    assert tomllib.loads((tmp_path / "mine" / "ise.toml").read_text())["rtl"]["sources"] == ["cfu.sv"]
    (tmp_path / "mine" / "ise.toml").unlink()
    (tmp_path / "mine" / "mine.sail").write_text("my work")
    again = isecheck("new", "mine", "--rtl", "mine/cfu.sv")
    assert again.status == 2 and "mine.sail is already there" in again.stderr
    assert (tmp_path / "mine" / "mine.sail").read_text() == "my work"
    assert not (tmp_path / "mine" / "ise.toml").exists()


def test_rtl_that_cannot_be_read_leaves_no_folder(isecheck, tmp_path):
    (tmp_path / "unit.sv").write_text("module m (input a;")
    run = isecheck("new", "mine", "--rtl", "unit.sv")
    assert run.status == 2 and "unit.sv:1:" in run.stderr
    assert not (tmp_path / "mine").exists()
