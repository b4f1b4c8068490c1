"""The Chipyard generator, and the proof of the RoCC adapter."""

import re
import shutil

import pytest
from exports import DATA, MIXER, copy_of_mixer, edit, exported, succeed

from isecheck.backends import core, riscv_cc
from isecheck.backends.netlist import yosys
from isecheck.backends.unit.bundle import Bundle
from isecheck.backends.unit.verilator import ROCC_ADAPTER
from isecheck.flows.export.chipyard import names
from isecheck.flows.export.common import examples
from isecheck.readers.manifest import load_ise
from isecheck.records.check import Status
from isecheck.runtime import toolchain
from isecheck.runtime.jobs import Settings
from isecheck.stages.prove.rocc import MEMORY_ADAPTER, AdapterJob


@pytest.mark.parametrize(
    ("name", "reason"), [("zkne", "outside the four custom opcodes"), ("mp-full", "has a third source")]
)
def test_what_rocc_cannot_carry_is_refused(isecheck, name, reason):
    run = isecheck("export", "chipyard", name)
    assert run.status == 2
    assert reason in run.stderr


def test_funct3_that_rocc_would_misread_is_refused(isecheck, tmp_path):
    ise = copy_of_mixer(tmp_path)
    edit(ise / "mixer.sail", "@ 0b111 @", "@ 0b100 @")
    run = isecheck("export", "chipyard", ise)
    assert run.status == 2
    assert "funct3 100, which RoCC reads as having no rs1 or rs2" in run.stderr


@pytest.mark.parametrize(("name", "latency"), [(str(MIXER), 0), ("sparkle-pipelined", 3)])
def test_the_black_box_stands_alone_and_answers_as_the_sail(isecheck, tmp_path, name, latency):
    out = exported(isecheck, tmp_path, "chipyard", name)
    (file,), (scala,) = (
        out.glob("generators/*/src/main/resources/vsrc/*"),
        out.glob("*/isecheck*/src/*/scala/*"),
    )
    shutil.copy(file, tmp_path / "box.sv")
    verilator = toolchain.require("verilator")
    succeed(
        verilator.path, "--lint-only", "--top-module", file.stem, "box.sv", cwd=tmp_path, env=verilator.env
    )

    example = examples(load_ise(name))[-1]
    insn, rs1, rs2, _ = example.operands
    inputs = {"cmd_insn_i": insn, "cmd_rs1_i": rs1, "cmd_rs2_i": rs2}
    sat = f"sat -seq {2 + latency} -set resp_ready_i 1 -set rst_ni 1 -set-at 1 rst_ni 0 -set cmd_valid_i 0"
    sat += " -set-at 2 cmd_valid_i 1" + "".join(
        f" -set-at 2 {port} 32'd{value}" for port, value in inputs.items()
    )
    sat += f" -prove-skip {1 + latency} -prove resp_valid_o 1 -prove resp_rd_o 10 -prove resp_data_o 32'd"
    read = f"read_slang --threads 1 --no-implicit-memories --top {file.stem} box.sv\nasync2sync\nopt_clean"
    checks = f"{sat}{example.expected} -verify\n{sat}{example.expected ^ 1} -falsify"
    yosys.run_script(f"{read}\n{checks}\ntee -o ports.txt portlist", tmp_path)
    ports = re.findall(r"(in|out)put \[(\d+):0\] (\w+)", (tmp_path / "ports.txt").read_text())
    declared = re.findall(r"val (\w+) += (In|Out)put\(\w+\((?:(\d+)\.W)?\)\)", scala.read_text())
    assert len(ports) == 13
    assert {(n, way, int(top) + 1) for way, top, n in ports} == {
        (n, w.lower(), int(b or 1)) for n, w, b in declared
    }


def test_the_test_program_passes_through_rocc_and_fails_on_a_wrong_unit(isecheck, tmp_path):
    software = exported(isecheck, tmp_path, "chipyard", MIXER) / "generators/isecheck_mixer/software"
    sources = [software / "test.c", DATA / "htif_on_the_core.c"]
    program = riscv_cc.compile_program(sources, extensions=(), include_dirs=[software])
    right = core.run(core.build([load_ise(str(MIXER))], rocc=["mixer"]), program)
    assert (right.exit_code, right.output) == (0, b"PASS: 24 results equal the Sail's\n")

    ise = copy_of_mixer(tmp_path, "mixer")
    edit(ise / "ise.toml", "Step = 8", "Step = 4")
    wrong = core.run(core.build([load_ise(str(ise))], rocc=["mixer"]), program)
    assert wrong.exit_code == 1
    assert wrong.output.startswith(b"FAIL: isecheck_mixer_roll(")


def test_prove_rocc_adds_the_adapter(isecheck):
    run = isecheck("prove", MIXER, "--rocc", "--json")
    assert (run.status, run.check("rocc-adapter")["status"]) == (0, "proved")


def test_the_adapter_is_skipped_where_rocc_cannot_be_used(tmp_path):
    (check,) = AdapterJob(load_ise("zkne")).run(Settings(tmp_path))
    assert check.status is Status.SKIPPED


@pytest.mark.nightly
def test_the_adapter_is_proved_for_a_unit_with_a_clock(tmp_path):
    (check,) = AdapterJob(load_ise("xclmul")).run(Settings(tmp_path))
    assert check.status is Status.PROVED


def nightly(*values):
    return pytest.param(*values, marks=pytest.mark.nightly)


@pytest.mark.parametrize(
    ("old", "new", "broken"),
    [
        ("resp_rd_o    = oldest.rd", "resp_rd_o    = incoming.rd", "ResponseNamesItsRegister"),
        ("unit_rs2_o       = cmd_rs2_i", "unit_rs2_o       = cmd_rs1_i", "UnitSeesTheCommand"),
        nightly("busy_o       = !empty", "busy_o       = 1'b0", "BusyUntilAllAreAnswered"),
        nightly("refusing ? '0 : unit_rd_i", "unit_rd_i", "UnclaimedWordGivesZeroInTurn"),
        nightly(
            "refusing) && oldest.wanted", "refusing)", "AnswerIsOneResponse|UnclaimedWordGivesZeroInTurn"
        ),
        nightly("unit_rsp_ready_o = resp_ready_i", "unit_rsp_ready_o = 1'b1", "AnswerIsOneResponse"),
        nightly("req_ready && !full :", "req_ready :", "EachCommandIsOneRequest"),
        nightly(
            "empty && resp_ready_i;", "1'b0;", "CommandIsPassedOn|ResponseHasAnAnswer|UnclaimedWordIsFlagged"
        ),
        nightly("      tail <= '0;\n", "", "BusyUntilAllAreAnswered"),
    ],
)
def test_a_planted_adapter_bug_is_refuted(tmp_path, old, new, broken):
    adapter = shutil.copy(ROCC_ADAPTER, tmp_path / "adapter.sv")
    edit(adapter, old, new)
    (check,) = AdapterJob(load_ise("xclmul"), adapter).run(Settings(tmp_path))
    assert check.status is Status.FAIL
    assert re.search(broken, check.summary)
    assert (tmp_path / check.files["waveform"]).stat().st_size


def test_two_units_with_the_same_names_share_a_design(isecheck, tmp_path):
    other = copy_of_mixer(tmp_path, "other")
    assert "cannot share a design" in isecheck("export", "chipyard", MIXER, other).stderr
    assert isecheck("export", "chipyard", "sparkle", "xoodyak", "xpair", "--out", "cy").status == 0
    boxes = sorted((tmp_path / "cy").glob("generators/*/src/main/resources/vsrc/*"))
    assert sum("__ise_pkg;" in box.read_text() for box in boxes) == 2
    verilator = toolchain.require("verilator")
    succeed(verilator.path, "--lint-only", "-Wno-MULTITOP", *boxes, env=verilator.env)


def test_only_names_of_modules_and_packages_change():
    rtl = "package p; endpackage module ab; import p::*; wire [7:0] abc = 8'h ab; // ab \"p\nendmodule : ab"
    renamed = names.prefixed(Bundle(None, rtl, "\\ab u();"), "x")
    assert renamed.rtl == (
        "package x__p; endpackage module x__ab; import x__p::*; wire [7:0] abc = 8'h ab; // ab \"p\n"
        "endmodule : x__ab"
    )
    assert renamed.wrapper == "\\x__ab u();"
    assert names.file_scope(renamed) is None
    assert names.file_scope(Bundle(None, f"{rtl}\ntypedef logic t;", "")) == "typedef logic t;"


def test_the_adapter_is_proved_with_its_memory_port(tmp_path, monkeypatch):
    monkeypatch.setattr("isecheck.stages.prove.rocc.DEPTH", 2)
    (check,) = AdapterJob(load_ise("xpair")).run(Settings(tmp_path))
    assert (check.status, check.files["proof"].endswith("memory.sby")) == (Status.PROVED, True)


@pytest.mark.parametrize(
    ("old", "new", "broken"),
    [
        ("held_q ? access_q : offered", "offered", "RequestIsTheAccess"),
        nightly("unit_ready_o = !held_q", "unit_ready_o = 1'b0", "OfferIsTaken"),
        nightly("(held_q || unit_valid_i)", "unit_valid_i", "EachAccessIsOneRequest"),
        nightly("done_i && sent_q;", "done_i;", "DoneIsTheCachesAnswer"),
        nightly("= rdata_i;", "= ~rdata_i;", "LoadCarriesTheCachesData"),
    ],
)
def test_a_planted_bug_in_the_memory_port_is_refuted(tmp_path, monkeypatch, old, new, broken):
    monkeypatch.setattr("isecheck.stages.prove.rocc.DEPTH", 2)
    edit(memory := shutil.copy(MEMORY_ADAPTER, tmp_path / "wrong.sv"), old, new)
    (check,) = AdapterJob(load_ise("xpair"), memory=memory).run(Settings(tmp_path))
    assert (check.status, broken in check.summary) == (Status.FAIL, True)
