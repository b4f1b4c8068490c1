"""isecheck mutate: the scores, and that a weak proof cannot get a good one."""

import json
import re
import uuid

import pytest
from folders import TEST_DATA

from isecheck.backends import sail
from isecheck.backends.netlist.mutation import MutantFamily, choose_faults
from isecheck.backends.unit import elaborate
from isecheck.errors import ToolTimeout
from isecheck.flows.mutate import MutateJob
from isecheck.readers.manifest import load_ise
from isecheck.records.check import Status, outcome
from isecheck.records.instruction import Operands
from isecheck.runtime.jobs import Settings, run_jobs
from isecheck.stages import archtest
from isecheck.stages.prove import combinational

UNIT = TEST_DATA / "mutate" / "spare_unit.sv"
WAIVER = '[[waivers]]\nfinding = "funct3 is ignored"\nreason = "the core decodes it"\n'


def source_line(text):
    (number,) = (n for n, line in enumerate(UNIT.read_text().splitlines(), 1) if text in line)
    return f"spare_unit.sv:{number}"


SPARE = source_line("assign spare")


def spare_ise(tmp_path, define="STRICT", extra=""):
    folder = tmp_path / "spare"
    folder.mkdir()
    (folder / "ise.toml").write_text(
        f"version = 1\n[spec]\nsources = [{json.dumps(str(TEST_DATA / 'core/blend/blend.sail'))}]\n"
        f"[rtl]\nsources = [{json.dumps(str(UNIT))}]\ndefines = {{ {define} = 1 }}\n{extra}"
    )
    return folder


def listing(tmp_path, check):
    return json.loads((tmp_path / "out" / check["files"]["mutants"]).read_text())["mutants"]


def run_tampered(tmp_path, mutants):
    """Runs in this process, on a unit whose cached verdicts no other run can meet."""
    ise = load_ise(str(spare_ise(tmp_path, f"ONCE_{uuid.uuid4().hex}")))
    (check,) = run_jobs([MutateJob(ise, mutants)], Settings(tmp_path / "out"))
    return check


def test_a_built_in_ise_has_no_survivor(isecheck, tmp_path):
    run = isecheck("mutate", "xoodyak", "--json")
    (check,) = run.checks
    assert (run.status, check["stage"], check["ise"], check["status"]) == (0, "mutate", "xoodyak", "pass")
    assert check["killed"] + check["equivalent"] == check["mutants"] >= 100
    assert "survivors" not in check and "cases" not in check
    # Kernels run no illegal word, so they miss every decoder that claims too much.
    assert (check["killed_by_proof"], check["killed_by_simulation"]) == (check["killed"], 0)
    assert 0 < check["killed_by_kat"] < check["killed_by_archtest"] <= check["killed"]

    mutants = listing(tmp_path, check)
    assert len({(m["cell"], m["fault"]) for m in mutants}) == check["mutants"]
    assert {m["part"] for m in mutants} == {"decoder", "datapath"}
    assert sum(m["fate"] == "killed" and "differs_on" in m for m in mutants) == check["killed"]
    assert sum("kat" in m.get("also_killed_by", ()) for m in mutants) == check["killed_by_kat"]


def test_faults_that_only_unclaimed_words_reach_are_equivalent(isecheck, tmp_path):
    run = isecheck("mutate", spare_ise(tmp_path), "--mutants", 30, "--json")
    (check,) = run.checks
    assert (run.status, check["mutants"]) == (0, 30)
    assert "killed_by_archtest" in check and "killed_by_kat" not in check
    mutants = listing(tmp_path, check)
    assert {m["fate"] for m in mutants if m["source"].endswith(SPARE)} == {"equivalent"}
    assert {m["fate"] for m in mutants if m["source"].endswith(source_line("rs1_i - rs2_i"))} == {"killed"}


def test_the_same_faults_survive_behind_a_waiver(isecheck, tmp_path):
    run = isecheck("mutate", spare_ise(tmp_path, "LOOSE", WAIVER), "--mutants", 8)
    (check,) = json.loads((tmp_path / "out/results.json").read_text())["checks"]
    assert (run.status, check["status"]) == (1, "fail")
    assert len(check["survivors"]) == check["mutants"] - check["killed"] - check["equivalent"]
    (survivor,) = (m for m in check["survivors"] if m["source"].endswith(SPARE))
    assert int(survivor["differs_on"]["insn"], 16) >> 12 & 7 != 0b111
    for text in (survivor["fault"], survivor["net"], SPARE, survivor["differs_on"]["insn"], "--seed 1"):
        assert text in run.stdout


def test_a_weakened_property_leaves_survivors(tmp_path, monkeypatch):
    render = combinational.render

    def weakened(template, **values):
        return re.sub(r"wire right = .*;", "wire right = 1'b1;", render(template, **values))

    monkeypatch.setattr(combinational, "render", weakened)
    check = run_tampered(tmp_path, 4)
    assert check.status is Status.FAIL
    assert {m["part"] for m in check.data["survivors"]} == {"datapath"}
    assert check.data["killed"] < check.data["killed_by_archtest"]


def test_a_mutant_without_a_verdict_is_neither_killed_nor_a_survivor(tmp_path, monkeypatch):
    def give_up(*arguments):
        raise ToolTimeout("no answer")

    monkeypatch.setattr(MutantFamily, "difference", give_up)
    check = run_tampered(tmp_path, 6)
    assert (check.status, outcome([check]).exit_status) == (Status.TIMEOUT, 3)
    assert (check.data["equivalent"], check.data["survivors"]) == (0, None)
    assert check.data["undecided"] == 6 - check.data["killed"] > 0


def test_a_wrong_unit_gets_no_score(isecheck, tmp_path):
    run = isecheck("mutate", spare_ise(tmp_path, "WRONG"), "--json")
    (check,) = run.checks
    assert (run.status, check["status"]) == (1, "fail")
    assert check["summary"].startswith("no score") and "result differs" in check["details"]["proof"]
    assert not {"mutants", "killed", "equivalent"} & set(check)


def test_the_seed_alone_chooses_the_faults(tmp_path):
    unit = elaborate(load_ise(str(spare_ise(tmp_path))))
    first, again, other = (choose_faults(unit, 100, seed, 600) for seed in (7, 7, 8))
    assert first == again != other
    assert sum(fault.part == "decoder" for fault in first) == 25
    # More than the unit has.
    everything = choose_faults(unit, 2000, 7, 600)
    assert len({(f.cell, f.effect) for f in everything}) == len(everything) > 500
    assert not [f for f in everything if f.net == f"the constant {f.mode[-1]}" and "const" in f.mode]


def test_the_proof_of_equivalence_agrees_with_simulation(tmp_path):
    ise = load_ise(str(spare_ise(tmp_path)))
    unit, splits = elaborate(ise), combinational.split_bits(sail.table(ise))
    faults = choose_faults(unit, 24, 3, 600)
    family = MutantFamily(unit, faults, tmp_path / "family", 600)
    simulated = family.first_differences(faults, archtest.stimulus(ise), 600)
    solved = {fault: row for fault in faults if (row := family.difference(fault, splits, 600))}
    assert set() < set(simulated) <= set(solved) < set(faults)
    for fault, row in solved.items():
        # Several tries, for a fault that lets an x through.
        assert family.first_differences([fault], [row] * 8, 600) == {fault: row}
    assert not family.first_differences(set(faults) - set(solved), [*solved.values(), Operands(0)], 600)


@pytest.mark.parametrize("option", [("--mutants", 0), ("--mutants", 2001), ("--seed", -1), ("--seed", 2**31)])
def test_options_past_their_limits_are_refused(isecheck, option):
    run = isecheck("mutate", "xoodyak", *option)
    assert run.status == 2 and option[0] in run.stderr


@pytest.mark.nightly
def test_a_unit_with_a_clock(isecheck):
    run = isecheck("mutate", "sparkle-pipelined", "--mutants", 5, "--json")
    (check,) = run.checks
    assert (run.status, check["killed"] + check["equivalent"]) == (0, 5)
