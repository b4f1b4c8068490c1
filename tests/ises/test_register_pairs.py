"""rd as a source, and register pairs, from the Sail to the core."""

import shutil

import pytest
from exports import exported
from folders import REPOSITORY, TEST_DATA
from planted import with_fault
from units import planted

from isecheck.backends import core, riscv_cc
from isecheck.readers.manifest import load_ise

EXAMPLE, FILES = REPOSITORY / "specs/examples/xbutterfly", TEST_DATA / "pairs"
NAMES = ["xbutterfly.acc", "xbutterfly.addsub", "xbutterfly.step"]
RARE_SECOND = {"left - right;": "left - right ^ 32'(is_step && rs3_i == 32'h1badcafe);"}
SWAPPED_SECOND = {"left - right;": "right - left;"}
# The second and third rows write x10 and x11; the last writes x31 and x0.
ROWS = """mnemonic,imm,insn,rs1,rs2,rs3,rd,rd2
xbutterfly.acc,0,0x20d6750b,0x35,0x0f,0x100,0x13a,
xbutterfly.addsub,0,0x22d6750b,0x35,0x0f,0,0x44,0x26
xbutterfly.step,0,0x24d6750b,0x35,0x0f,0x100,0x13a,0xc6
xbutterfly.addsub,0,0x22d67f8b,0x01,0x02,0,0x03,0xffffffff
"""


def clocked(folder, top, lines="", **parameters):
    shutil.copy(REPOSITORY / "rtl/examples/butterfly_unit.sv", folder)
    shutil.copy(FILES / "staged.sv", folder)
    shutil.copy(EXAMPLE / "xbutterfly.sail", folder)
    (folder / "ise.toml").write_text(
        'version = 1\n[spec]\nsources = ["xbutterfly.sail"]\n'
        f'[rtl]\nsources = ["butterfly_unit.sv", "staged.sv"]\ntop = "{top}"\n{lines}\n[rtl.parameters]\n'
        + "".join(f"{name} = {value}\n" for name, value in parameters.items())
    )
    return folder


def test_the_example_is_proved(isecheck):
    assert isecheck("prove", EXAMPLE, "--json").statuses == dict.fromkeys([*NAMES, "decode"], "proved")


def test_a_rare_fault_in_the_second_result_is_refuted_and_replays(isecheck, tmp_path):
    wrong = planted(tmp_path, str(EXAMPLE), RARE_SECOND)
    run = isecheck("prove", EXAMPLE, *wrong, "--json")
    assert [name for name, status in run.statuses.items() if status != "proved"] == ["xbutterfly.step"]
    found = run.check("xbutterfly.step")["counterexample"]
    assert (found["what"], found["rs3"]) == ("rd2", "0x1badcafe")
    (case,) = tmp_path.rglob("case.csv")
    assert isecheck("replay", EXAMPLE, case, "--on", "sail").status == 0
    assert isecheck("replay", EXAMPLE, case, "--on", "rtl", *wrong).status == 1


def test_a_unit_that_ignores_the_old_rd_is_refuted(isecheck, tmp_path):
    run = isecheck("prove", EXAMPLE, *planted(tmp_path, str(EXAMPLE), {": rs3_i;": ": '0;"}), "--json")
    assert [run.statuses[name] for name in NAMES] == ["fail", "proved", "fail"]


@pytest.mark.parametrize("target", ["sail", "rtl", "core"])
def test_both_results_are_replayed(isecheck, tmp_path, target):
    for rows, status in ((ROWS, 0), (ROWS.replace("0xc6", "0xc7"), 1)):
        (tmp_path / "rows.csv").write_text(rows)
        assert isecheck("replay", EXAMPLE, "rows.csv", "--on", target).status == status


def test_archtest_passes_and_blames_a_wrong_second_result(isecheck, tmp_path):
    assert isecheck("archtest", EXAMPLE).status == 0
    run = isecheck("archtest", EXAMPLE, *planted(tmp_path, str(EXAMPLE), SWAPPED_SECOND), "--json")
    assert [run.statuses[name] for name in NAMES] == ["pass", "fail", "fail"]


def test_lock_step_compares_the_second_result(tmp_path):
    (tmp_path / "main.S").write_text(
        ".globl main\nmain: li a2, 5; li a3, 3; .word 0x22d6750b; li a0, 0; ret\n"
    )
    program, ise = riscv_cc.compile_program([tmp_path / "main.S"]), load_ise(str(EXAMPLE))
    assert core.run(core.build([ise]), program, lockstep=True).ok
    outcome = core.run(
        core.build([with_fault(ise, tmp_path, "left - right", "right - left")]), program, lockstep=True
    )
    assert outcome.detail == "the second result differs from the specification"


def test_the_intrinsics_take_rd_and_give_both_results(isecheck, tmp_path):
    out = exported(isecheck, tmp_path, "headers", EXAMPLE)
    program = riscv_cc.compile_program([shutil.copy(FILES / "use.c", out / "use.c")], extensions=())
    outcome = core.run(core.build([load_ise(str(EXAMPLE))]), program, lockstep=True)
    assert outcome.ok, outcome.summary


@pytest.mark.parametrize("format_name", ["chipyard", "riscv-formal"])
def test_an_export_that_cannot_carry_them_is_refused(isecheck, format_name):
    run = isecheck("export", format_name, EXAMPLE)
    assert run.status == 2
    assert ("addsub writes rd + 1" if format_name == "chipyard" else "acc reads rd") in run.stderr


@pytest.mark.nightly
@pytest.mark.parametrize(
    ("top", "lines", "parameters"),
    [
        ("staged", "", {"STAGES": 1}),
        ("staged", "", {"STAGES": 2}),
        ("plain", 'interface = "fixed"\nlatency = 2', {}),
    ],
)
def test_a_clocked_unit_goes_through_the_chain(isecheck, tmp_path, top, lines, parameters):
    right = isecheck("verify", clocked(tmp_path, top, lines, **parameters))
    assert right.status == 0, right.stdout + right.stderr
    for fault in (1, 2):
        run = isecheck("prove", clocked(tmp_path, top, lines, FAULT=fault, **parameters), "--json")
        assert run.status == 1
        assert run.statuses["xbutterfly.step"] == "fail"


@pytest.mark.nightly
def test_no_mutant_of_the_example_survives(isecheck):
    assert isecheck("mutate", EXAMPLE, "--mutants", 20).status == 0
