"""--rocc on the built-in Rocket, and --simulator with Spike in the place of a Chipyard simulator."""

import shlex
import shutil

import pytest
from exports import edit, exported, script, succeed, tool

from isecheck.backends.core import spike
from isecheck.errors import SetupError
from isecheck.resources import ROOT
from isecheck.runtime import toolchain

KERNEL = ("tinyjambu-128-v2", "--ise", "tinyjambu", "--json")
AES = ("aes-128-gcm", "--ise", "zkne", "--json")


@pytest.fixture
def simulator(tmp_path):
    """Makes a program that runs an ELF file on Spike with these extensions."""
    try:
        program = spike.locate()
    except SetupError:
        pytest.skip("Spike is not installed: pip install spike")
    start = shlex.join(["env", f"PATH={toolchain.require('dtc').env['PATH']}", str(program)])
    return lambda extensions, xlen=32: script(
        tmp_path / f"sim {extensions}{xlen}",
        f'echo "a banner"; exec {start} --isa=rv{xlen}imc_zicsr{extensions} "$1"',
    )


def test_bench_shows_what_rocc_costs(isecheck):
    (near,), (far,) = (
        isecheck("bench", *KERNEL, "--work", "kernel", *how).checks for how in ([], ["--rocc"])
    )
    assert far["status"] == "pass"
    assert far["base_cycles"] == near["base_cycles"]
    assert far["ise_cycles"] > near["ise_cycles"]
    assert far["assumptions"] == ["the unit is attached through RoCC"]


@pytest.mark.nightly
def test_kat_and_fuzz_pass_through_rocc(isecheck):
    assert isecheck("kat", *KERNEL, "--on", "core", "--sample", "4", "--rocc").status == 0
    run = isecheck("fuzz", *KERNEL, "--cases", "4", "--rocc")
    assert set(run.statuses.values()) == {"pass"}


def test_an_ise_that_rocc_cannot_carry_is_skipped(isecheck):
    run = isecheck("fuzz", *AES, "--rocc")
    assert (run.status, set(run.statuses.values())) == (3, {"skipped"})
    assert "outside the four custom opcodes" in run.checks[0]["summary"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("archtest", "zkne", "--simulator", "absent"), "absent: no such file"),
        (("bench", "--simulator", "."), "is not an executable file"),
        (("kat", "esch256", "--rocc"), "add --on core"),
        (("fuzz", "--rocc", "--simulator", "x"), "not allowed with"),
        (("archtest", "zkne", "--simulator", "/bin/true", "--top", "x"), "do not apply"),
    ],
)
def test_bad_options_are_refused(isecheck, arguments, message):
    run = isecheck(*arguments)
    assert run.status == 2
    assert message in run.stderr


def test_a_program_that_runs_nothing_gives_no_verdict(isecheck):
    run = isecheck("kat", *KERNEL, "--on", "core", "--sample", "2", "--simulator", shutil.which("true"))
    assert (run.status, run.checks[0]["status"]) == (3, "error")
    assert "before the program had reported its end" in run.checks[0]["summary"]


@pytest.mark.nightly
def test_archtest_on_a_simulator_passes_only_with_the_instructions(isecheck, simulator):
    run = isecheck("archtest", "zbkx", "--json", "--simulator", simulator("_zbkx"))
    assert run.statuses == {"xperm4": "pass", "xperm8": "pass", "undefined-encodings": "skipped"}
    assert "coverage" not in run.check("xperm4")
    # What is under test is never computed by a trap.
    run = isecheck("archtest", "zbkx", "--json", "--simulator", simulator("_zbb"))
    assert run.check("xperm4")["status"] == "fail"
    assert "illegal instruction" in run.check("xperm4")["summary"]


@pytest.mark.nightly
def test_archtest_on_a_simulator_names_a_wrong_result(isecheck, simulator, tmp_path):
    shutil.copytree(ROOT / "specs/zbkc", tmp_path / "odd")
    (tmp_path / "odd/ise.toml").write_text(
        (ROOT / "specs/zbkc/ise.toml").read_text().replace("../..", str(ROOT))
    )
    edit(tmp_path / "odd/zbkc.sail", "X(rd) = ", "X(rd) = X(rs1) ^ ")
    run = isecheck("archtest", "odd", "--json", "--simulator", simulator("_zbkc"))
    assert run.status == 1
    assert "TEST_CASE" in run.check("clmul")["details"]["coverpoint"]


@pytest.mark.nightly
def test_archtest_runs_on_an_rv64_simulator(isecheck, simulator):
    assert isecheck("archtest", "zbkx-rv64", "--simulator", simulator("_zbkx", 64)).status == 0
    assert isecheck("archtest", "zbkx", "--simulator", simulator("_zbkx", 64)).status == 3


def test_fuzz_passes_on_a_core_with_only_zbb_and_skips_constant_time(isecheck, simulator):
    run = isecheck("fuzz", *AES, "--cases", "6", "--simulator", simulator("_zbb_zkne_zbkc"))
    assert run.status == 0
    assert {name for name, status in run.statuses.items() if status != "pass"} == {"constant-time"}
    assert "no lock-step" in run.checks[0]["assumptions"][0]


@pytest.mark.nightly
def test_kat_on_a_simulator_blames_nobody(isecheck, simulator):
    command = ("kat", *AES, "--on", "core", "--sample", "8", "--simulator")
    assert isecheck(*command, simulator("_zbb_zkne_zbkc")).status == 0
    (check,) = isecheck(*command, simulator("_zbb")).checks
    assert check["status"] == "fail"
    assert check["details"]["blame"].startswith("unknown")
    assert "--simulator" in check["details"]["rerun"]


@pytest.mark.nightly
def test_bench_on_a_simulator_counts_the_call_and_refuses_emulated_rows(isecheck, simulator):
    command = ("bench", "ascon-128-v12", "--ise", "base", "--work", "encrypt-16", "--json")
    (rocket,) = isecheck(*command).checks
    (whole,) = isecheck(*command, "--simulator", simulator("_zbkb_zbkx")).checks
    assert whole["base_instructions"] == rocket["base_instructions"]
    assert "base_cache_refills" not in whole
    (lacking,) = isecheck(*command, "--simulator", simulator("_zbb")).checks
    assert lacking["status"] == "skipped"
    assert "base_cycles" not in lacking


def test_the_exported_test_builds_with_gcc_and_reports_through_htif(isecheck, simulator, tmp_path):
    if not shutil.which("riscv64-unknown-elf-gcc") or not shutil.which("make"):
        pytest.skip("riscv64-unknown-elf-gcc or make is not on the PATH")
    software = exported(isecheck, tmp_path, "chipyard", "sparkle") / "generators/isecheck_sparkle/software"
    assert "warning" not in succeed("make", cwd=software)
    finished = tool(simulator(""), software / "test.riscv")
    assert finished.returncode == 2
    assert "FAIL: trap with mcause 0x00000002" in finished.stdout
    succeed("make", "-B", "RISCV_CC=riscv64-unknown-elf-gcc -DISECHECK_PORTABLE", cwd=software)
    assert "PASS: 38 results" in succeed(simulator(""), software / "test.riscv")
