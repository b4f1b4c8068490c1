"""Each assertion on a unit with a clock and no state has a fault that only it catches."""

import dataclasses

import pytest
from isolation import FILES, SECONDS, edited, nightly
from planted import with_fault
from test_prove_clocked import without_last_abstract_state

from isecheck.backends import sail
from isecheck.backends.formal import Bounded, ProofDir, Proved, Refuted, Task, engines
from isecheck.backends.interfaces import NATIVE
from isecheck.backends.netlist import transition
from isecheck.backends.unit import elaborate
from isecheck.errors import ToolError
from isecheck.readers.manifest import load_ise
from isecheck.records.ise import Rtl
from isecheck.records.words import WordPattern
from isecheck.stages.prove.clocked import answers, mining
from isecheck.stages.prove.clocked.design import ClockedDesign
from isecheck.stages.prove.clocked.layout import template_values
from isecheck.stages.prove.clocked.survey import survey
from isecheck.stages.prove.rules import PROGRESS, TIMING

HANDSHAKE = {"ClaimDependsOnlyOnWord", *NATIVE.rules_for(stateful=False), TIMING, *PROGRESS}
READY, VALID = "held_q < 2", "held_q != 0"
# An answer with no request is either dropped, as here, or delivered, which takes the count below zero.
ALSO_BROKEN = {"AnswerHasRequest": {"AnswerWaitsForReady"}}


def design_of(ise, folder):
    step, table = transition.step_of(elaborate(ise)), sail.table(ise)
    surveyed = survey(step, table)
    return ClockedDesign(step, surveyed.cycles or 1, ProofDir(folder / "proof", SECONDS)), surveyed, table


def statuses(design, tasks, **values):
    design.write(tasks := [dataclasses.replace(task, waveform=False) for task in tasks], **values)
    return [type(design.proof.solve(task)) for task in tasks]


def on_the_handshake(folder, edits, *tasks):
    (unit := folder / "unit.sv").write_text(edited((FILES / "counting_unit.sv").read_text(), edits))
    design, surveyed, _ = design_of(
        dataclasses.replace(load_ise("xoodyak"), rtl=Rtl((unit,), "counting_unit")), folder
    )
    return statuses(design, tasks, wiring=surveyed, assertions=sorted(HANDSHAKE))


def proof_of(assertions):
    return Task("handshake", "others", engines.pdr().after("scorr;"), sorted(assertions))


def test_the_unit_without_a_fault_keeps_the_handshake(tmp_path):
    assert on_the_handshake(tmp_path, {}, proof_of(HANDSHAKE)) == [Proved]


@pytest.mark.parametrize(
    ("rule", "edits"),
    [
        nightly("ClaimDependsOnlyOnWord", {"= decoded;": "= decoded && held_q == 0;"}),
        nightly("AnswerHasRequest", {VALID: "held_q != 0 || !rsp_ready_i"}),
        ("AnswerWaitsForReady", {VALID: "held_q != 0 && !stalled_q"}),
        nightly("CountIsInRange", {READY: "held_q < 255"}),
        nightly("TimingIgnoresOperands", {READY: "held_q < 2 && (rs1_i != 0 || waited_q)"}),
        nightly("RequestIsAnswered", {VALID: "held_q != 0 && (offered || stalled_q)"}),
        nightly("RequestIsTaken", {READY: "held_q < 2 && insn_i[11:7] != 7"}),
    ],
)
def test_a_fault_in_the_handshake_breaks_one_rule(tmp_path, rule, edits):
    others = proof_of(HANDSHAKE - {rule} - ALSO_BROKEN.get(rule, set()))
    alone = Task("handshake", "alone", engines.pdr(), [rule])
    assert on_the_handshake(tmp_path, edits, alone, others) == [Refuted, Proved]


def staged(folder, *edit):
    ise = dataclasses.replace(load_ise("xoodyak"), rtl=Rtl((FILES / "staged_unit.sv",), "staged_unit"))
    return with_fault(ise, folder, *edit) if edit else ise


# Random operands never show these, so the invariant that is guessed is that of the right unit.
LIVE_OPERAND = ("= result_q;", "= result_q ^ 32'(rs2_i == 32'h600d_f00d);")
REFUSAL = ("!rsp_valid_o || rsp_ready_i", "(!rsp_valid_o || rsp_ready_i) && rs1_i != 32'h600d_f00d")
ONLY_SECOND = ("!rsp_valid_o || rsp_ready_i", "rsp_valid_o ? rsp_ready_i : rs1_i != 32'h600d_f00d")


@pytest.mark.nightly
@pytest.mark.parametrize(
    ("rule", "edit"), [("AnswerIsAsAlone", LIVE_OPERAND), ("SingleRequestIsAnswered", ONLY_SECOND)]
)
def test_a_fault_from_reset_breaks_one_rule(tmp_path, rule, edit):
    design, _, table = design_of(staged(tmp_path, *edit), tmp_path)
    others = sorted(set(answers.FROM_RESET) - {rule})
    tasks = [
        Task("results", "alone", engines.bmc(), [rule], 10),
        Task("results", "others", engines.bmc(), others, 10),
    ]
    assert statuses(design, tasks, patterns=table.patterns) == [Refuted, Bounded]


def with_one_word(invariant):
    classes = [
        dataclasses.replace(c, patterns=(WordPattern(c.words[0], 2**32 - 1),)) for c in invariant.classes
    ]
    return dataclasses.replace(invariant, classes=tuple(classes))


@pytest.mark.nightly
@pytest.mark.parametrize(
    ("rule", "edit", "spoil"),
    [
        ("ClassesCoverSpec", (), with_one_word),
        ("InvariantIsKept", (), without_last_abstract_state),
        ("AnswerIsAsAlone", LIVE_OPERAND, dataclasses.replace),
        ("SingleRequestIsAnswered", REFUSAL, dataclasses.replace),
    ],
)
def test_a_fault_breaks_one_step_of_the_induction(tmp_path, rule, edit, spoil):
    design, surveyed, table = design_of(staged(tmp_path, *edit), tmp_path)
    invariant = spoil(
        mining.guess(
            design.step, surveyed, design.cycles, mining.MiningBudget(design.proof.deadline, 1e9), []
        )
    )
    whole, *_ = answers._induction_tasks(design.step, invariant)
    others = sorted(set(whole.assertions) - {rule})
    tasks = [
        dataclasses.replace(whole, name=n, assertions=a) for n, a in (("alone", [rule]), ("others", others))
    ]
    values = template_values(invariant, design.step.state_bits)
    assert statuses(design, tasks, patterns=table.patterns, **values) == [Refuted, Proved]


@pytest.mark.nightly
def test_an_induction_that_is_not_unrolled_to_its_last_case_proves_nothing(tmp_path, monkeypatch):
    assert isinstance(answers.by_induction(*design_of(staged(tmp_path), tmp_path)), Proved)
    monkeypatch.setattr(answers, "_CASES_OF_AN_ABSTRACT_STATE", 5)
    # Every other assertion has passed, and LastCaseIsMissed has not failed.
    with pytest.raises(ToolError, match="passed without reaching its last case"):
        answers.by_induction(*design_of(staged(tmp_path), tmp_path))
