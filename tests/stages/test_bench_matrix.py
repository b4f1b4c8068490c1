"""The matrix of `bench`, and the fastest baseline."""

import argparse
import collections
import csv
from xml.etree import ElementTree

import pytest
from users_kernels import own_algorithm, replace_once

from isecheck.backends import core
from isecheck.backends.software import firmware, reference
from isecheck.backends.software.scoreboard import Scoreboard
from isecheck.cli.commands.checks.bench import add_arguments, matrix_of
from isecheck.errors import InputError
from isecheck.flows.bench import BenchMatrix, bench_jobs
from isecheck.readers.algorithm import all_implementations, select
from isecheck.records.algorithm import Target
from isecheck.records.bench_settings import Build
from isecheck.runtime.jobs import Settings, run_jobs
from isecheck.stages.bench.works import case_for

CELL = ("compiler", "level", "isa", "cache", "icache_kib")
SIGMA = ("bench", "sigma", "--ise", "mine", "--work", "kernel")


def add_base(folder, name, extra="", source="sigma_kernel.c"):
    with (folder / "kernels.toml").open("a") as manifest:
        manifest.write(f'[[implementation]]\nalgorithm = "sigma"\nname = "{name}"\nsources = ["{source}"]\n')
        manifest.write(f"defines.WITHOUT_ISE = 1\n{extra}\n")


def add_variant(folder, name, statement, extra=""):
    """A base implementation that starts with this statement."""
    source = (folder / "sigma_kernel.c").read_text()
    (folder / f"{name}.c").write_text(
        source.replace("  const uint32_t lo", f"  {statement};\n  const uint32_t lo")
    )
    add_base(folder, name, extra, f"{name}.c")


def test_the_whole_matrix_has_48_cells_for_each_row():
    parser = argparse.ArgumentParser()
    add_arguments(parser)

    def expected_checks(*options):
        jobs = bench_jobs(["esch256"], "sparkle", ["hash-128"], matrix=matrix_of(parser.parse_args(options)))
        return [check for job in jobs for check in job.expected_checks()]

    checks = expected_checks("--matrix")
    assert set(collections.Counter(check.ise for check in checks).values()) == {48}
    assert {"sparkle", "base", "base-c"} <= {check.ise for check in checks}
    assert len({check.identity for check in checks}) == len(checks)
    assert {
        tuple(check.data[key] for key in CELL[2:]) for check in expected_checks("--matrix", "--icache", "4")
    } == {(isa, cache, 4) for isa in ("zbk", "plain") for cache in ("warm", "cold")}


@pytest.mark.from_debian("riscv-gcc")
def test_cells_stay_apart_in_every_format_and_across_shards(isecheck, tmp_path):
    folder = own_algorithm(tmp_path / "mine")
    add_variant(folder, "base", "for (volatile int n = 0; n < 9; n++)")
    add_base(folder, "quick")
    axes = ("--compiler", "clang", "--compiler", "gcc", "--cache", "warm", "--cache", "cold", "--baselines")
    for index in (1, 2):
        shard = ("--shard", f"{index}/2", "--out", f"out/{index}", "--junit", f"{index}.xml")
        assert isecheck(*SIGMA, *axes, *shard).status == 0
    checks = isecheck("report", "out", "--json").checks
    cells = {(c["implementation"], c["compiler"], c["cache"]): c for c in checks}
    assert len(cells) == len(checks) == 12
    rows = [row for n in "12" for row in csv.DictReader((tmp_path / "out" / n / "bench.csv").open())]
    assert {(row["implementation"], row["compiler"], row["cache"]) for row in rows} == set(cells)
    cases = [case for n in "12" for case in ElementTree.parse(tmp_path / f"{n}.xml").iter("testcase")]
    assert len({(case.get("classname"), case.get("name")) for case in cases}) == 12

    for (name, compiler, cache), check in cells.items():
        side = "ise" if name == "ascon" else "base"
        assert (check[f"{side}_cache_refills"] > 0) == (cache == "cold")
        assert check[f"{side}_instructions"] == cells[name, compiler, "warm"][f"{side}_instructions"]
        if name == "ascon":
            quickest = min(cells["quick", one, cache]["base_cycles"] for one in ("clang", "gcc"))
            assert (check["fastest_base"], check["fastest_base_cycles"]) == ("quick", quickest)
            assert check["base_cycles"] == cells["base", compiler, cache]["base_cycles"] > quickest


def test_a_plain_cell_skips_what_needs_zbkb_and_refuses_what_hides_it(isecheck, tmp_path):
    folder = own_algorithm(tmp_path / "mine")
    add_base(folder, "declared", 'needs = ["zbkb"]')
    add_variant(folder, "undeclared", '__asm__ volatile("andn zero, zero, zero")')
    add_variant(folder, "hidden", '__asm__ volatile(".4byte 0x40007033")')
    run = isecheck(*SIGMA, "--isa", "plain", "--baselines", "--json")
    checks = {check["implementation"]: check for check in run.checks}
    statuses = {name: check["status"] for name, check in checks.items()}
    assert statuses == {"ascon": "pass", "declared": "skipped", "undeclared": "skipped", "hidden": "fail"}
    assert "retired andn" in checks["hidden"]["summary"]
    assert not any("base_cycles" in check or "fastest_base" in check for check in run.checks)


def test_a_wrong_baseline_without_a_row_of_its_own_fails_the_ises(isecheck, tmp_path):
    add_variant(own_algorithm(tmp_path / "mine"), "wrong", "x[0] ^= 1")
    (check,) = isecheck(*SIGMA, "--json").checks
    assert (check["status"], check["details"]["measuring"]) == ("fail", "wrong [clang -O2 zbk]")
    assert "ise_cycles" not in check


def test_only_the_cell_that_is_wrong_loses_its_figure(isecheck, tmp_path):
    folder = own_algorithm(tmp_path / "mine")
    wrong = "#ifdef __OPTIMIZE_SIZE__\n  x[0] ^= 1;\n#endif\n  const uint32_t lo"
    replace_once(folder / "sigma_kernel.c", "  const uint32_t lo", wrong)
    run = isecheck(*SIGMA, "--opt", "O2", "--opt", "Os", "--json")
    assert run.statuses == {"kernel": "pass", "kernel [clang -Os zbk warm 16KiB]": "fail"}
    assert ["ise_cycles" in check for check in run.checks] == [True, False]


def test_the_same_machine_code_is_simulated_once(tmp_path, monkeypatch):
    folder = own_algorithm(tmp_path / "mine")
    add_base(folder, "base")
    runs, run = [], core.run
    monkeypatch.setattr(core, "run", lambda *given, **named: runs.append(given) or run(*given, **named))
    matrix = BenchMatrix((Build(level="O2"), Build(level="O3")), ("warm", "cold"), baselines=True)
    jobs = bench_jobs(["sigma"], str(folder), ["kernel"], matrix=matrix)
    checks = run_jobs(jobs, Settings(tmp_path / "out", workers=2, use_cache=False))
    assert [check.passed for check in checks] == [True] * 8
    assert len(runs) == 2


def test_an_ise_meets_baselines_on_its_own_core_and_with_its_own_protection():
    for job in bench_jobs([], None):
        assert {rival.host for rival in job.rivals} | {side.host for side in job.sides.values()} == {
            job.target.host
        }
        protections = {rival.implementation.protection for rival in job.rivals}
        assert protections == ({"masked"} if job.target.host == "ibex" else {""} if job.rivals else set())


def test_needs_takes_only_the_base_extensions(tmp_path):
    add_base(own_algorithm(tmp_path / "mine"), "base", 'needs = ["zbb"]')
    with pytest.raises(InputError, match='needs" names "zbb"'):
        select([], str(tmp_path / "mine"))


@pytest.mark.nightly
def test_an_implementations_area_covers_all_its_units(isecheck):
    check = isecheck("bench", "aes-128-gcm", "--ise", "zkne", "--work", "kernel", "--area", "--json").checks[
        0
    ]
    assert check["area_units"] == ["zkne", "zbkc"]
    assert check["total_luts"] > check["luts"] + 100


@pytest.mark.nightly
def test_a_small_instruction_cache_slows_long_code_only(isecheck):
    sizes = ("--icache", "16", "--icache", "4")
    run = isecheck("bench", "schwaemm256-128", "--ise", "sparkle", "--work", "kernel", *sizes, "--json")
    large, small = run.checks
    assert large["ise_bytes"] < 2048 < 4096 < large["base_bytes"]
    assert small["base_cache_refills"] > 20 > large["base_cache_refills"]
    assert small["ise_cycles"] < 1.1 * large["ise_cycles"]
    assert small["fastest_base_cycles"] > large["fastest_base_cycles"]


@pytest.mark.nightly
@pytest.mark.parametrize("one", all_implementations(), ids=lambda one: f"{one.algorithm.name}/{one.name}")
@pytest.mark.from_debian("riscv-gcc")
def test_each_built_in_implementation_works_under_gcc(one):
    program, algorithm = firmware.build(Target(one, build=Build("gcc"))), one.algorithm
    works = [kernel.name for kernel in program.kernels if not kernel.cycles]
    works += [f"{operation}-21" for operation in algorithm.kind.operations]
    trial = Scoreboard(program, reference.build(algorithm), 1000).run([case_for(algorithm, w) for w in works])
    assert (trial.fault, len(trial.answers)) == (None, len(works))
