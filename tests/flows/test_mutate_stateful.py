"""Mutation of units with state or memory."""

import json
import time

import pytest

from isecheck.backends.netlist.mutation import choose_faults
from isecheck.backends.unit import elaborate
from isecheck.flows.mutate import MutateJob, stateful
from isecheck.flows.mutate.stateful import try_in_traffic
from isecheck.flows.mutate.trial import Fate, MutantTarget
from isecheck.readers.manifest import load_ise
from isecheck.runtime.jobs import Settings


@pytest.mark.nightly
def test_an_example_has_no_survivor(isecheck, tmp_path):
    run = isecheck("mutate", "xpair", "--mutants", 40, "--json")
    (check,) = run.checks
    assert (run.status, check["killed"] + check["equivalent"]) == (0, 40)
    assert not {"killed_by_archtest", "killed_by_kat"} & check.keys()
    mutants = json.loads((tmp_path / "out" / check["files"]["mutants"]).read_text())["mutants"]
    assert any("AccessMatchesSpec" in mutant.get("reason", "") for mutant in mutants)


def test_only_mutants_that_the_proof_refuted_count_as_killed_by_proof(tmp_path, monkeypatch):
    refuted, prove_alone = [], MutantTarget.prove_alone

    def counted(*arguments):
        verdict = prove_alone(*arguments)
        refuted.append(verdict.fate is Fate.KILLED)
        return verdict

    monkeypatch.setattr(MutantTarget, "prove_alone", counted)
    monkeypatch.setattr(stateful, "_AUDITED", 1)
    (check,) = MutateJob(load_ise("xacc"), 5).run(Settings(tmp_path))
    proof, simulation = check.data["killed_by_proof"], check.data["killed_by_simulation"]
    assert (check.status, proof, proof + simulation) == ("pass", sum(refuted), check.data["killed"])
    assert f"{proof} killed by proof, {simulation} killed by simulation only" in check.summary
    mutants = json.loads((tmp_path / check.files["mutants"]).read_text())["mutants"]
    assert sum(mutant.get("killed_by") == "simulation" for mutant in mutants) == simulation > 0


def test_a_proof_that_passes_everything_leaves_survivors(monkeypatch):
    ise = load_ise("xacc")
    unit = elaborate(ise)
    monkeypatch.setattr(MutantTarget, "obstacle", lambda *arguments: None)
    verdicts = try_in_traffic(
        MutantTarget(ise, unit, False, time.monotonic() + 900), choose_faults(unit, 8, 1, 600)
    )
    survivors = [verdict for verdict in verdicts.values() if verdict.fate is Fate.SURVIVED]
    assert len(survivors) >= 6
    assert any(verdict.witness for verdict in survivors)
    assert Fate.KILLED not in {verdict.fate for verdict in verdicts.values()}
