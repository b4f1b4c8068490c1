"""Faults for the comparisons of calls, and for those by which one tool's answer is held to another's."""

import shutil
import time
from pathlib import Path

import pytest
import test_archtest_upstream
from isolation import FILES, SECONDS
from planted import with_fault
from test_kat import toy_check, toy_ise
from test_rules_stateful import design_of
from users_kernels import own_algorithm

from isecheck.backends import core
from isecheck.backends.formal import ProofDir, Refuted
from isecheck.backends.netlist.mutation import choose_faults
from isecheck.backends.software import firmware, reference, scoreboard
from isecheck.backends.unit import elaborate
from isecheck.errors import ToolError
from isecheck.flows.mutate.stateful import try_in_traffic
from isecheck.flows.mutate.trial import MutantTarget
from isecheck.readers.algorithm import select
from isecheck.readers.manifest import load_ise
from isecheck.records.call import Call, Operation
from isecheck.records.case import Forgery, FuzzCase
from isecheck.records.check import Check
from isecheck.runtime.jobs import Settings, run_jobs
from isecheck.stages.archtest import CoreChoice, OfficialJob
from isecheck.stages.fuzz import constant_time
from isecheck.stages.prove import refutation
from isecheck.stages.prove.stateful import failures
from isecheck.stages.prove.stateful.from_reset import FromReset
from isecheck.stages.prove.stateful.traffic import RESET, CycleInputs, LaneSimulation, Stimulus, Violation
from isecheck.stages.prove_core import traces

with_spike = test_archtest_upstream.with_spike
XORROL, SWAP = 0x4000702B, 0x8200602B
GENUINE = FuzzCase(Call(Operation.DECRYPT, bytes(17), bytes(5), bytes(4), bytes(4)))


def judge_of(algorithm, folder):
    (target,) = select([algorithm], str(folder))
    return scoreboard.Scoreboard(firmware.build(target), reference.build(target.algorithm), SECONDS)


def test_a_kernel_that_rejects_a_genuine_message_is_at_fault(tmp_path):
    fault = judge_of("toy", toy_ise(tmp_path, core="REJECTS_ALL")).run([GENUINE]).fault
    assert (fault.kind, fault.summary) == ("refused", "crypto_aead_decrypt rejected a genuine ciphertext")


@pytest.mark.parametrize(
    ("fault", "forgery", "complaint"),
    [
        ("OVERRUNS", None, "overwrote guard byte 1"),
        ("REJECTS_ALL", None, "does not decrypt its own ciphertext"),
        ("ACCEPTS_ALL", Forgery("tag", 0, b"\x01"), "accepts a forgery"),
    ],
)
def test_a_wrong_reference_is_no_standard(tmp_path, monkeypatch, fault, forgery, complaint):
    # The toy's tag is short.
    monkeypatch.setattr(scoreboard, "_SAFE_TAG_BYTES", 4)
    with pytest.raises(ToolError, match=f"the reference C {complaint}"):
        judge_of("toy", toy_ise(tmp_path, reference=fault)).expectations([FuzzCase(GENUINE.call, forgery)])


def test_a_reference_that_crashes_has_no_hash_to_compare(tmp_path):
    check = toy_check(toy_ise(tmp_path, reference="CRASHES"), "ref")
    assert (check.status, "sha256" in check.data) == ("fail", False)


@pytest.mark.nightly
def test_an_official_test_that_traps_fails(with_spike, tmp_path, monkeypatch):
    # A core that has lost its units, Zbkx among them.
    monkeypatch.setattr(core, "_slot_options", lambda *arguments: [])
    job = OfficialJob(CoreChoice((load_ise("ascon"),)), test_archtest_upstream.HERE / "official")
    checks = {check.name: check for check in run_jobs([job], Settings(tmp_path, use_cache=False))}
    trapped = checks["official/K/xperm8-01"]
    assert (checks["official/I/sub-01"].status, trapped.status) == ("pass", "fail")
    assert "illegal instruction" in trapped.summary


def test_a_cache_that_a_secret_has_warmed_shows_in_the_cycle_count(tmp_path):
    shutil.copy(FILES / "warming_kernel.c", own_algorithm(tmp_path / "mine") / "sigma_kernel.c")
    fault = constant_time.vary_secrets(judge_of("sigma", tmp_path / "mine"), 1, 3).fault
    assert fault.summary.startswith("the cycle count depends on a secret")


def test_a_false_counterexample_to_a_unit_is_an_error(tmp_path):
    signals = {
        "insn": XORROL,
        "rs1": 0,
        "rs2": 0,
        "spec_claim": 1,
        "spec_rd": 1,
        "unit_claim": 1,
        "unit_rd": 0,
    }
    with pytest.raises(ToolError, match="C model does not confirm"):
        refutation.refuted(Check("prove", "x"), load_ise("xoodyak"), signals, b"", ProofDir(tmp_path, 1))


def test_a_false_counterexample_to_a_core_is_an_error(monkeypatch):
    step = {f"rvfi_rs{n}_rdata": 0 for n in (1, 2, 3)} | {"rvfi_insn": XORROL, "spec_claim": 1, "spec_rd": 1}
    monkeypatch.setattr(traces, "retirements", lambda *arguments: [step])
    result = Refuted(config=Path("core.sby"), failed=frozenset({"u_checks.ResultMatchesSpec"}))
    with pytest.raises(ToolError, match="C model does not confirm"):
        traces.refuted(Check("prove", "x"), load_ise("xoodyak"), result, 1)


@pytest.mark.nightly
def test_a_false_counterexample_to_a_unit_with_state_is_an_error(tmp_path, monkeypatch):
    bench = design_of(load_ise("xacc"), tmp_path)
    violation = Violation(
        "ResultMatchesSpec", 2, Stimulus((RESET, CycleInputs(SWAP, offer=1), CycleInputs()))
    )
    with pytest.raises(ToolError, match="Yosys does not confirm"):
        FromReset(bench).waveform(LaneSimulation(bench, [violation.stimulus], ()).trace(3), violation)
    monkeypatch.setattr(failures, "shrink", lambda _, violation: violation)
    with pytest.raises(ToolError, match="C model does not confirm"):
        failures.explain(bench, FromReset(bench), violation)


@pytest.mark.nightly
def test_mutants_of_a_wrong_original_with_state_are_not_counted_as_killed(tmp_path):
    ise = with_fault(load_ise("xacc"), tmp_path, "<= 32'd1;", "<= 32'd3;")
    bench = MutantTarget(ise, elaborate(ise), False, time.monotonic() + SECONDS)
    with pytest.raises(ToolError, match="does not confirm that the original passes"):
        try_in_traffic(bench, choose_faults(bench.unit, 2, 1, SECONDS))
