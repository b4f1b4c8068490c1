"""`isecheck bench`: its rows, its figures, and that wrong output gets none."""

import csv
import io
import json
import re
import statistics

import pytest
from users_kernels import ALGORITHM, ascon_copy, own_algorithm, wrong_round_constant

from isecheck.flows.bench import bench_jobs
from isecheck.readers.manifest import builtin_names
from isecheck.records.check import Check
from isecheck.writers.bench import bench_csv


def test_the_default_rows_hold_the_published_ones(shared):
    checks = [check.to_json() for job in bench_jobs([], None) for check in job.expected_checks()]
    checks = [check for check in checks if "published_ise_cycles" in check]
    keys = ("algorithm", "ise", "work", "published_base_cycles", "published_ise_cycles")
    ours = [tuple(str(check.get(key, "")) for key in keys) for check in checks]
    with (shared / "paper-cycles.csv").open() as file:
        published = [tuple(row.values()) for row in csv.DictReader(file)]
    algorithms = {row[0] for row in ours}
    assert sorted(ours) == sorted(row for row in published if row[0] in algorithms or "mp-" not in row[1])


@pytest.mark.parametrize("names", [[], ["xoodyak-aead"], ["gift-cofb"]])
def test_each_algorithm_ise_and_work_has_one_row(names):
    checks = [check for job in bench_jobs(names, None) for check in job.expected_checks()]
    rows = [(check.algorithm, check.ise, check.data["work"]) for check in checks]
    assert len(set(rows)) == len(rows)
    assert {check.ise for check in checks} <= set(builtin_names())
    algorithm = names[0] if names else "gift-cofb"
    assert [row[2] for row in rows if row[:2] == (algorithm, "crisax-atomic")] == ["kernel", "encrypt-128"]


def test_a_row_has_both_sides_beside_the_published_figures(isecheck, tmp_path):
    works = ("--work", "kernel", "--work", "decrypt-16")
    run = isecheck("bench", ALGORITHM, "--ise", "ascon", *works, "--no-cache", "--json")
    assert (run.status, run.statuses) == (0, {"kernel": "pass", "decrypt-16": "pass"})
    kernel, whole = run.checks
    assert (kernel["algorithm"], kernel["ise"], kernel["work"]) == (ALGORITHM, "ascon", "kernel")
    assert "cases" not in kernel
    # Rocket retires at most one instruction a cycle, and six rounds have 60 of the ISE's alone.
    assert 60 < kernel["ise_instructions"] <= kernel["ise_cycles"] < kernel["base_cycles"]
    assert kernel["ise_cache_refills"] == 0
    assert 4 * 60 < kernel["ise_bytes"] < whole["ise_bytes"]
    rows = list(csv.DictReader((tmp_path / "out" / "bench.csv").read_text().splitlines()))
    assert (rows[0]["ise_cycles"], rows[0]["published_ise_cycles"]) == (str(kernel["ise_cycles"]), "280")


def test_a_users_kernel_is_measured_with_its_units_area(isecheck, tmp_path):
    own_algorithm(tmp_path / "mine")
    table = isecheck("bench", "sigma", "--ise", "mine").stdout
    (check,) = json.loads((tmp_path / "out" / "results.json").read_text())["checks"]
    assert re.search(rf"^sigma +mine +kernel +- +{check['ise_cycles']} ", table, re.MULTILINE)
    assert re.search(rf"^mine +{check['luts']} +0 +{check['logic_depth']}$", table, re.MULTILINE)
    # The call, two loads, two of the ISE's instructions, two stores and the return.
    assert check["ise_instructions"] == 8
    assert check["ise_bytes"] in range(18, 29)
    assert "base_cycles" not in check
    assert check["luts"] >= 32
    assert check["logic_depth"] >= 2


def test_wrong_output_gets_no_figure(isecheck, tmp_path):
    wrong_round_constant(ascon_copy(tmp_path / "mine"))
    run = isecheck("bench", ALGORITHM, "--ise", "mine", "--work", "encrypt-16", "--json")
    (check,) = run.checks
    assert (run.status, check["status"], check["blame"]) == (1, "fail", "kernel")
    assert "ise_cycles" not in check


def test_a_kernel_that_never_uses_its_ise_gets_no_figure(isecheck, tmp_path):
    own_algorithm(tmp_path / "mine", WITHOUT_ISE=1)
    run = isecheck("bench", "sigma", "--ise", "mine", "--work", "kernel", "--json")
    assert (run.status, run.statuses) == (3, {"kernel": "vacuous"})
    assert "ise_cycles" not in run.checks[0]


def test_a_misspelt_work_is_refused(isecheck):
    run = isecheck("bench", ALGORITHM, "--work", "kernal")
    assert run.status == 2
    assert 'did you mean "kernel"?' in run.stderr


def test_the_csv_holds_no_formula():
    text = bench_csv([Check("bench", "kernel", "=1+1", "@sum", data={"work": "-x", "ise_cycles": 5})])
    (row,) = csv.DictReader(io.StringIO(text))
    assert (row["ise"], row["algorithm"], row["work"], row["ise_cycles"]) == ("'=1+1", "'@sum", "'-x", "5")


@pytest.mark.nightly
def test_no_ise_row_is_slower_than_published(isecheck):
    run = isecheck("bench", "--json")
    assert run.status == 0
    published = [check for check in run.checks if "published_ise_cycles" in check]
    assert [c for c in published if c["ise_cycles"] > c["published_ise_cycles"]] == []
    gains = [c["published_ise_cycles"] / c["ise_cycles"] for c in published if c["work"] == "encrypt-128"]
    assert len(gains) == 13
    assert statistics.geometric_mean(gains) >= 1.4
