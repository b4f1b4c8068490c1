"""`isecheck prove --core`: whole cores over RVFI, and faults planted in them."""

import dataclasses
import re

import pytest
from folders import REPOSITORY, TEST_DATA
from units import xoodyak_unit, xorrol

from isecheck.backends.core import ibex
from isecheck.backends.core.hosting import Configuration, module_of
from isecheck.readers.cores import CORES
from isecheck.readers.manifest import load_ise, with_rtl
from isecheck.records.check import Status
from isecheck.runtime.jobs import Settings, run_jobs
from isecheck.stages.prove_core.job import CoreJob

BLEND = TEST_DATA / "core" / "blend"
ADAPTER = "isecheck_pcpi_adapter.sv"
nightly = pytest.mark.nightly


def planted_job(core, file, net, expression, ise=None):
    """The check of a right unit in a core where `net` is assigned otherwise; \\2 is its old value."""
    ise = ise or load_ise("xoodyak")
    right = module_of(CORES[core]).formal_sources(Configuration(ise.xlen))[file]
    text, count = re.subn(rf"(assign {net} +=) ([^;]*);", rf"\1 {expression};", right)
    assert count == 1
    return CoreJob(ise, core, abstract=True, replaced={file: text})


def planted(tmp_path, *fault):
    return failure(tmp_path, planted_job(*fault))


def failure(tmp_path, job):
    """Of the bounded check."""
    depth = CORES[job.core].formal.depths[0]
    (check,) = run_jobs([dataclasses.replace(job, depth=depth)], Settings(out=tmp_path))
    assert check.status is Status.FAIL, (check.summary, check.details)
    assert b"rvfi_valid" in (tmp_path / check.files["waveform"]).read_bytes()
    return check


def assert_dependent_pair(check, out):
    first, second = (int(one["insn"], 16) for one in check["cover"])
    assert first >> 7 & 31 in {second >> low & 31 for low in (15, 20, 27)} - {0}
    assert check["cover"][0]["cycle"] < check["cover"][1]["cycle"] <= check.get("depth", 80)
    for label in ("dependent pair", "trap"):
        assert b"rvfi_insn" in (out / check["files"][label]).read_bytes()


@pytest.mark.parametrize(("core", "depth"), [("rocket", 7), ("picorv32", 13), ("ibex", 7)])
def test_a_right_unit_is_bounded_with_a_cover(isecheck, tmp_path, core, depth):
    run = isecheck("prove", "xoodyak", "--core", core, "--depth", depth, "--json", "-j1")
    assert run.statuses == {"xoodyak.xorrol": "proved", "decode": "proved", core: "bounded"}
    assert run.status == 0
    check = run.check(core, core=core, depth=depth)
    assert any("arbitrary function" in assumption for assumption in check["assumptions"])
    assert_dependent_pair(check, tmp_path / "out")


def test_a_depth_without_a_dependent_pair_is_vacuous(isecheck):
    run = isecheck("prove", "xoodyak", "--core", "picorv32", "--depth", 10, "--json", "-j1")
    assert run.status == 3
    assert "no two dependent instructions" in run.check("picorv32", status="vacuous")["summary"]


def test_a_forwarding_bug_in_rocket_is_refuted(tmp_path):
    # rs2 of the unit's instructions misses the bypass from the instruction just ahead.
    check = planted(tmp_path, "rocket", "rocket.v", "id_bypass_src_1_1", r"\2 & ~hooks_id_execute_o")
    assert check.summary.startswith("rs2 is not the value last written to")
    found = check.data["counterexample"]
    assert found["rs2"] == found["actual"] != found["expected"]
    *_, writer, reader = check.details["retired"].splitlines()
    assert writer.endswith(f"{check.summary.split()[-1]} = {found['expected']}")
    assert "xoodyak.xorrol" in reader


def test_a_forwarding_bug_in_ibex_is_refuted(tmp_path):
    # As in a register file that is written a cycle late: rs2 needs a bypass, and custom opcodes miss it.
    stale = """
      logic [4:0]  written_q;
      logic [31:0] fresh, overwritten_q;
      always_ff @(posedge clk_i) written_q <= rst_ni && rf_we ? rf_waddr : '0;
      always_ff @(posedge clk_i) overwritten_q <= registers.rf_reg[rf_waddr];
      wire missed = insn[3:0] == 4'hb && written_q != 0 && written_q == rf_raddr[1];
      assign rf_rdata[1] = missed ? overwritten_q : fresh;
    """
    file = "isecheck_ibex.sv"
    changes = {"logic unused_error;": f"logic unused_error;{stale}", "       (rf_rdata[1])": "(fresh)"}
    edits = [{"file": file, "anchor": anchor, "becomes": text} for anchor, text in changes.items()]
    faulty = {file: ibex.edited(ibex.sources(), edits)[file]}
    check = failure(tmp_path, CoreJob(load_ise("ascon"), "ibex", abstract=True, replaced=faulty))
    assert check.summary.startswith("rs2 is not the value last written to")
    found = check.data["counterexample"]
    assert found["rs2"] == found["actual"] != found["expected"]
    *_, writer, reader = check.details["retired"].splitlines()
    assert writer.endswith(f"{check.summary.split()[-1]} = {found['expected']}")
    assert "ascon.sigma" in reader


def test_a_write_to_the_wrong_register_is_refuted_though_rvfi_hides_it(tmp_path):
    port = r"\w+_addr(?= = ~rf_waddr)"
    check = planted(tmp_path, "rocket", "rocket.v", port, r"\2 ^ {4'h0, wb_ctrl_scie & wb_wen}")
    assert check.data["assertion"] == "RegisterFileHoldsRetiredWrites"
    assert "xoodyak.xorrol" in check.details["retired"].splitlines()[-1]


def test_a_wrong_unit_is_refuted_in_picorv32(isecheck, tmp_path):
    (tmp_path / "wrong.sv").write_text(xoodyak_unit("assign rd_o = right ^ (rs1_i == 32'hc0ffee);"))
    run = isecheck("prove", "xoodyak", "--core", "picorv32", "--rtl", "wrong.sv", "--json", "-j1")
    assert run.status == 1
    check = run.check("picorv32", status="fail", assertion="ResultMatchesSpec")
    found = {name: int(value, 16) for name, value in check["counterexample"].items()}
    assert found["rs1"] == 0xC0FFEE
    assert found["expected"] == xorrol(found["rs1"], found["rs2"]) == found["actual"] ^ 1
    assert not any("arbitrary function" in assumption for assumption in check["assumptions"])
    assert "--core picorv32" in check["details"]["rerun"] and "wrong.sv" in check["details"]["rerun"]
    assert (tmp_path / "out" / check["files"]["waveform"]).is_file()


def test_an_adapter_that_mixes_up_its_operands_is_refuted_with_real_values(tmp_path):
    check = planted(tmp_path, "picorv32", ADAPTER, "unit_rs2_o", "pcpi_rs1_i")
    found = {name: int(value, 16) for name, value in check.data["counterexample"].items()}
    assert found["expected"] == xorrol(found["rs1"], found["rs2"])
    assert found["actual"] == xorrol(found["rs1"], found["rs1"]) != found["expected"]


@pytest.mark.parametrize(
    ("ise", "core", "reason"),
    [
        (BLEND, "picorv32", "third source"),
        ("zbkx-rv64", "picorv32", "32-bit core"),
        ("zbkx-rv64", "ibex", "32-bit core"),
        ("xacc", "ibex", "state or memory"),
        ("specs/examples/xclmul", "rocket", "needs RoCC"),
    ],
)
def test_an_ise_that_the_core_cannot_host_is_refused(isecheck, ise, core, reason):
    argument = REPOSITORY / ise if "/" in str(ise) else ise
    run = isecheck("prove", argument, "--core", core, "--json")
    assert (run.status, run.statuses) == (3, {core: "skipped"})
    assert reason in run.check(core)["summary"]


@pytest.mark.parametrize(
    "options", [("--depth", 5), ("--core", "boom"), *(("--core", "rocket", "--depth", n) for n in (0, 10**6))]
)
def test_bad_options_are_refused(isecheck, options):
    run = isecheck("prove", "xoodyak", *options)
    assert run.status == 2
    assert options[-2] in run.stderr


@nightly
@pytest.mark.parametrize(
    ("core", "file", "net", "expression", "summary"),
    [
        ("rocket", "rocket.v", "wb_waddr", r"\2 ^ {4'h0, wb_ctrl_scie}", "writes the wrong register"),
        ("rocket", "rocket.v", "id_bypass_src_0_0", "1'h0", "rs1 is not the value last written to zero"),
        ("rocket", "rocket.v", "id_sboard_hazard", "1'h0", "last written to"),
        ("picorv32", ADAPTER, "claimed", "pcpi_valid_i", "does not trap on a word"),
        ("picorv32", ADAPTER, "claimed", r"\2 && pcpi_rs1_i != 7", "traps on a word"),
        ("picorv32", ADAPTER, "pcpi_wr_o", "1'b0", "writes the wrong register"),
        ("ibex", "isecheck_ibex_port.sv", "rf_wdata_o", "rd_i | 32'd1", "result differs"),
        ("ibex", "isecheck_ibex_port.sv", "rf_we_o", "1'b0", "writes the wrong register"),
        ("ibex", "ibex_id_stage.sv", "unit_offer_o", r"\2 & instr_rdata_i[11:7] != 9", "traps on a word"),
        ("ibex", "ibex_id_stage.sv", "illegal_insn_o", r"\2 & instr_rdata_i[11:7] != 9", "does not trap"),
        ("ibex", "ibex_register_file_ff.sv", r"rf_reg\[i\]", r"\2 & ~32'(i == 9)", "last written to s1"),
    ],
)
def test_each_rule_can_fail(tmp_path, core, file, net, expression, summary):
    assert summary in planted(tmp_path, core, file, net, expression).summary


@nightly
def test_a_missing_interlock_on_the_third_source_is_refuted(tmp_path):
    glue = "isecheck_third_operand.sv"
    check = planted(tmp_path, "rocket", glue, "id_load_use_o", "1'b0", load_ise(str(BLEND)))
    assert check.summary.startswith("rs3 is not the value last written to")


@nightly
def test_a_clocked_units_answer_taken_from_the_wrong_stage_is_refuted(tmp_path):
    files = [BLEND / "blend_unit.sv", BLEND / "blend_staged_unit.sv"]
    ise = with_rtl(load_ise(str(BLEND)), files, "blend_staged_unit")
    check = planted(tmp_path, "rocket", "isecheck_pipeline.sv", "mem_result_o", "wb_result[XLEN-1:0]", ise)
    assert check.summary == "result differs from the specification"


@nightly
@pytest.mark.parametrize(
    ("ise", "core"),
    [
        ("elephant", "picorv32"),
        ("zbkb", "picorv32"),
        ("specs/examples/sparkle-pipelined", "picorv32"),
    ],
)
def test_other_kinds_of_unit_are_bounded_at_the_default_depth(isecheck, tmp_path, ise, core):
    run = isecheck("prove", REPOSITORY / ise if "/" in ise else ise, "--core", core, "--json")
    assert run.status == 0
    assert_dependent_pair(run.check(core, status="bounded"), tmp_path / "out")


@nightly
def test_ibex_is_checked_with_the_register_file_that_the_manifest_names(tmp_path):
    ise = dataclasses.replace(load_ise("xoodyak"), core="ibex", register_file="renaming")
    (check,) = run_jobs([CoreJob(ise, "ibex", 7, abstract=True)], Settings(out=tmp_path))
    assert check.status is Status.BOUNDED
    check = planted(tmp_path, "ibex", "isecheck_renaming_registers.sv", "replaced", "home[raddr_a_i]", ise)
    assert "last written to" in check.summary
