"""Each rule of an interface has a fault that only it catches. The right twins are proved elsewhere."""

import dataclasses

import pytest
from attached_units import FAULTS, attached_ise
from isolation import SECONDS, edited, nightly

from isecheck.backends.formal import ProofDir, Proved, Refuted, Task
from isecheck.backends.interfaces.attachment import ADAPTER
from isecheck.backends.netlist.yosys import FORMAL
from isecheck.backends.unit import elaborate
from isecheck.readers.manifest import load_ise
from isecheck.stages.prove.protocol import answers, rules, state
from isecheck.stages.prove.protocol.verdicts import ProtocolProof


def proof_of(folder, unit, edits=None):
    ise = load_ise(str(attached_ise(folder, unit, edits)))
    return ProtocolProof.of(ise, elaborate(ise), ProofDir(folder / "proof", SECONDS))


@pytest.mark.parametrize(
    ("unit", "rule"),
    [
        ("fixed", "ValidFollowsRequest"),
        nightly("fixed", "ClaimDependsOnlyOnWord"),
        ("cfu", "ResponseHasCommand"),
        nightly("cfu", "ResponseWaitsForReady"),
        nightly("cfu", "CountIsInRange"),
        nightly("cfu", "TimingIgnoresOperands"),
        ("cfu", "RequestIsAnswered"),
        nightly("pcpi", "ReadyHasRequest"),
        nightly("pcpi", "AnswerComesBeforeTimeout"),
        ("pcpi", "WaitHoldsUntilReady"),
        nightly("pcpi", "WriteMatchesSpec"),
        nightly("rocc", "ResponseHasCommand"),
        ("rocc", "ResponseNamesItsRegister"),
        nightly("rocc", "BusyWhileUnanswered"),
        nightly("rocc", "NoSideEffect"),
        nightly("rocc", "CountIsInRange"),
        nightly("xif_1_0", "AcceptWaitsForOperands"),
        nightly("xif_1_0", "RegisterIsReadyWithIssue"),
        nightly("xif_1_0", "ReadNamesItsSources"),
        nightly("xif_1_0", "WritebackMatchesSpec"),
        nightly("xif_1_0", "ResultWaitsForReady"),
        nightly("xif_1_0", "ResultNamesItsRegister"),
        nightly("xif_1_0", "NoSideEffect"),
        nightly("xif_0_2", "RejectionAsksForNothing"),
        nightly("xif_0_2", "KilledHasNoResult"),
        nightly("xif_0_2", "ResultHasInstruction"),
        nightly("xif_0_2", "ResultWaitsForCommit"),
    ],
)
def test_a_fault_breaks_one_rule_of_its_interface(tmp_path, unit, rule):
    proof = proof_of(tmp_path, unit, FAULTS[unit][rule])
    *broken, others = rules.prove_rules(proof.design, proof.survey)
    assert [outcome.failed for outcome in broken] == [{rule}]
    assert isinstance(others, Proved)


@pytest.mark.nightly
@pytest.mark.parametrize(
    ("unit", "fault", "rule"),
    [
        ("xif_0_2", "WaitsForReady", "RequestIsAnswered"),
        ("xif_0_2", "WaitsForLaterOperands", "RequestIsAnswered"),
        ("xif_1_0", "KillsOnlyTheNamed", "KilledHasNoResult"),
        ("xif_1_0", "ObeysAnothersKill", "RequestIsAnswered"),
        ("xif_1_0", "WritesOtherThanItSaid", "ResultNamesItsRegister"),
    ],
)
def test_a_fault_that_a_kinder_core_would_hide_is_refuted(tmp_path, unit, fault, rule):
    proof = proof_of(tmp_path, unit, FAULTS[unit][fault])
    assert any(rule in outcome.failed for outcome in rules.prove_rules(proof.design, proof.survey))


def test_a_host_that_never_stalls_misses_its_traffic(tmp_path):
    """The assertion is TrafficIsMissed."""
    ise = load_ise(str(attached_ise(tmp_path, "cfu")))
    unit = elaborate(ise)
    (host := tmp_path / "host.sv").write_text(
        edited(unit.attachment.host.read_text(), {"{2{rsp_ready_i}}": "2'b11"})
    )
    polite = dataclasses.replace(unit, attachment=dataclasses.replace(unit.attachment, host=host))
    for one, reaches in ((unit, True), (polite, False)):
        proof = ProtocolProof.of(ise, one, ProofDir(tmp_path / "proof", 60))
        assert rules.reaches_traffic(proof.design, proof.survey) == reaches


@pytest.mark.nightly
def test_answers_that_overtake_are_not_left_to_the_induction(tmp_path):
    """The assertion is AnswersComeInOrder."""
    for edits, in_order in (({}, False), ({"= !(&full_q);": "= full_q == 0;"}, True)):
        proof = proof_of(tmp_path, "rocc", edits)
        assert answers.comes_in_order(proof.design, proof.host) == in_order


@pytest.mark.parametrize(("rule", "cycles"), [("AnswerIsAsAlone", 2), nightly("SingleRequestIsAnswered", 1)])
def test_a_fault_in_traffic_breaks_the_abstraction(tmp_path, rule, cycles):
    proof = proof_of(tmp_path, "rocc", FAULTS["rocc"].get(rule))
    design = dataclasses.replace(proof.design, cycles=cycles)
    assert answers.by_abstraction(design, proof.survey, 1).failed == {rule}


@pytest.mark.nightly
@pytest.mark.parametrize(
    "rule", ["StateFollowsSpec", "AnswerFollowsSpec", "IdleStateIsFlushed", "TableMatchesSpec"]
)
def test_a_fault_breaks_one_step_of_the_flushing(tmp_path, rule):
    proof = proof_of(tmp_path, "rocc_accumulator", FAULTS["rocc_accumulator"].get(rule))
    values = {**proof.design.values, "state_latency": 0}
    if rule == "TableMatchesSpec":
        values["patterns"] = values["patterns"][1:]
    design = dataclasses.replace(proof.design, values=values)
    assert state.by_flushing(design, proof.survey, 3, 1).failed == {rule}


def adapter_outcome(folder, depth, settle, edits):
    proof = ProofDir(folder, SECONDS)
    proof.keep("adapter.sv", edited(ADAPTER.read_text(), edits).encode())
    proof.copy(FORMAL / "protocol" / "adapter_proof.sv")
    proof.render("adapter.sby", FORMAL / "protocol" / "adapter.sby.j2", depth=depth, settle=settle)
    return proof.solve(Task("adapter", "prove"))


@pytest.mark.parametrize(("depth", "settle"), [(1, 0), nightly(1, 4), (4, 0), nightly(7, 0)])
def test_the_adapter_is_proved(tmp_path, depth, settle):
    assert isinstance(adapter_outcome(tmp_path, depth, settle, {}), Proved)


@pytest.mark.parametrize(
    ("rule", "edits"),
    [
        nightly("EachRequestReachesTheHost", {"host_req_ready_i && has_room": "has_room"}),
        nightly("AnswerIsShownOnceSettled", {" || host_rsp_valid_i) && settled": ") && settled"}),
        ("AnswersKeepTheirOrder", {"kept_q != 0 ? answers_q": "!host_rsp_valid_i ? answers_q"}),
        nightly("RequestIsPassedOn", {"inside_q != CountBits'(Depth)": "inside_q == 0"}),
    ],
)
def test_a_fault_in_the_adapter_breaks_one_rule(tmp_path, rule, edits):
    outcome = adapter_outcome(tmp_path, 2, 0, edits)
    assert isinstance(outcome, Refuted) and outcome.failed == {rule}
