"""Mutants of a unit that multiplies and reduces."""

import time

import pytest

from isecheck.backends import sail
from isecheck.backends.formal import ProofDir
from isecheck.backends.netlist.mutation import MutantFamily, choose_faults
from isecheck.backends.unit import elaborate
from isecheck.errors import ToolError
from isecheck.flows.mutate import arithmetic
from isecheck.flows.mutate.trial import MutantTarget
from isecheck.readers.manifest import load_ise
from isecheck.stages.prove.combinational import write_proof

pytestmark = pytest.mark.nightly


def test_pqc_has_no_survivor(isecheck):
    run = isecheck("mutate", "pqc", "--json")
    (check,) = run.checks
    assert (run.status, check["killed_by_proof"] + check["equivalent"]) == (0, check["mutants"])
    assert check["killed_by_proof"] > check["killed_by_archtest"]


def test_a_difference_at_word_level_is_one_in_the_gates_and_only_it_kills(tmp_path):
    ise = load_ise("pqc")
    target = MutantTarget(ise, elaborate(ise), True, time.monotonic() + 3000)
    faults = [fault for fault in choose_faults(target.unit, 6, 1, 600) if fault.part == "datapath"]
    family = MutantFamily(target.unit, faults, tmp_path / "family", 600)
    found = {fault: row for fault in faults if (row := arithmetic.difference(target, fault, 600))}
    assert len(found) >= 3
    for fault, row in found.items():
        assert family.first_differences([fault], [row], 600) == {fault: row}

    write_proof(ise, target.unit, (), tmp_path / "proof")
    proof, table = ProofDir(tmp_path / "proof", 600), sail.table(ise)
    assert arithmetic.replay_each(proof, table, found) == set(found)
    unclaimed = {fault: row._replace(insn=0x13) for fault, row in found.items()}
    assert arithmetic.replay_each(proof, table, unclaimed) == set()

    harness = tmp_path / "proof" / "proof.sv"
    harness.write_text(harness.read_text().replace("unit_rd == spec_rd", "unit_rd != spec_rd"))
    with pytest.raises(ToolError, match="does not confirm that the original passes"):
        arithmetic.replay_each(proof, table, found)
