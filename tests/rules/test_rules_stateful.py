"""Each assertion on a unit with state or memory has a fault that only it catches."""

import dataclasses

import pytest
from isolation import SECONDS, lawless, nightly
from planted import with_fault

from isecheck.backends.formal import ProofDir, Proved, Refuted, engines
from isecheck.backends.interfaces import NATIVE
from isecheck.backends.unit import elaborate
from isecheck.backends.unit.decode_findings import Review
from isecheck.readers.manifest import load_ise
from isecheck.records.instruction import Instruction
from isecheck.records.words import WordPattern
from isecheck.stages.prove.rules import CLAIM, PROGRESS, SCOREBOARD, TIMING
from isecheck.stages.prove.stateful.control import find_control
from isecheck.stages.prove.stateful.design import StatefulDesign, stateful_task
from isecheck.stages.prove.stateful.from_reset import FromReset
from isecheck.stages.prove.stateful.induction import Idle, Induction, planned
from isecheck.stages.prove.stateful.stimulus import RandomStimulus
from isecheck.stages.prove.stateful.traffic import LaneSimulation

# A reset, a request with five accesses, and its answer.
DEPTH = 13
ON_DATA = set(SCOREBOARD)
RULES = {*NATIVE.rules_for(stateful=True), *SCOREBOARD, *PROGRESS, CLAIM, TIMING}
# With two accesses in the Sail, the third is wrong before the fifth is too many.
ALSO_BROKEN = {"AccessesAreFew": ON_DATA}


def design_of(ise, folder):
    return StatefulDesign(ise, elaborate(ise), Review((), ()), ProofDir(folder / "proof", SECONDS))


def status(design, *values):
    task = stateful_task("traffic", *values)
    design.write(FromReset(design)._harness, [task], task)
    return type(design.proof.solve(task))


def assert_kept(design, rules):
    """Those that need no Sail are proved. The others are simulated, since a search of them is slow."""
    assert status(design, "handshake", engines.pdr().without_idle_registers(), rules - ON_DATA) is Proved
    generator = RandomStimulus(design, design.table.instructions, unknowns=True, seed=1)
    assert (
        LaneSimulation(design, [generator.stimulus(32) for _ in range(64)], rules & ON_DATA).to_the_end(32)
        == {}
    )


@pytest.mark.parametrize(
    ("rule", "fault"),
    [
        nightly("AnswerHasRequest", "answers_when_idle"),
        nightly("OneRequestAtATime", "takes_when_stalled"),
        nightly("AnswerWaitsForReady", "drops_answer"),
        nightly("AnswerFollowsAccesses", "answers_early"),
        nightly("AccessHasRequest", "repeats_access_when_idle"),
        nightly("OneAccessAtATime", "overlaps_accesses"),
        nightly("AccessWaitsForReady", "withdraws_access"),
        nightly("AccessesAreFew", "makes_five_accesses"),
        nightly("ClearIsAllowed", "clears_when_idle"),
        nightly("AccessMatchesSpec", "changes_access"),
        nightly("NoAccessIsMissing", "stores_one_word"),
        nightly("ResultMatchesSpec", "changes_answer"),
        nightly("StateMatchesSpec", "shows_wrong_state"),
        nightly("ClaimMatchesSpec", "misses_a_word"),
        nightly("TimingIgnoresOperands", "is_slow_on_zero"),
        nightly("RequestIsAnswered", "answers_only_when_pushed"),
        nightly("RequestIsTaken", "never_takes_xor"),
    ],
)
def test_a_fault_from_reset_breaks_one_rule(tmp_path, rule, fault):
    design = design_of(lawless(fault), tmp_path)
    assert (
        status(design, "search" if rule in ON_DATA else "handshake", engines.bmc(), [rule], DEPTH) is Refuted
    )
    assert_kept(design, RULES - {rule} - ALSO_BROKEN.get(rule, set()))


@pytest.mark.nightly
def test_the_unit_without_a_fault_breaks_none(tmp_path):
    assert_kept(design_of(lawless("none"), tmp_path), RULES)


@pytest.mark.nightly
def test_an_instruction_that_is_never_answered_misses_its_cover(tmp_path):
    design = design_of(lawless("never_takes_xor"), tmp_path)
    reached = design.proof.solve(FromReset(design).cover).failed
    assert reached == {"IsNeverAnswered_0", "IsNeverAnswered_1"}


def induction_of(ise, folder):
    design = design_of(ise, folder)
    control = find_control(design)
    return Induction(design, control, planned(design, control))


def broken(induction):
    """The assertions that do not hold, and the covers that are missed."""
    outcome = induction.prove()
    covers = {f"IsMissed_{number}" for number in range(len(induction.design.table.instructions))}
    return outcome.failed ^ covers


SWAP = "      if (taken && is_swap) begin"


@pytest.mark.parametrize(
    ("rule", "right", "wrong"),
    [
        nightly(
            "ClaimMatchesSpec", "is_swap || is_overflow;", "is_swap || is_overflow && insn_i[11:7] != 7;"
        ),
        nightly("ResetGivesResetState", "<= 32'd1;", "<= 32'd3;"),
        ("WaitingChangesNothing", SWAP, f"if (insn_i == 32'h1234500b) overflowed_q <= 1'b1;\n{SWAP}"),
        nightly("ResultMatchesSpec_1", "is_swap ? sum_q :", "is_swap ? ~sum_q :"),
        nightly("StateMatchesSpec_0", "overflowed_q || carry", "carry"),
    ],
)
def test_a_wrong_unit_breaks_one_step_of_the_induction(tmp_path, rule, right, wrong):
    assert broken(induction_of(with_fault(load_ise("xacc"), tmp_path, right, wrong), tmp_path)) == {rule}


def without_busy_patterns(induction):
    idle = tuple(cube for cube in induction.control.cubes if cube & WordPattern(0, 1))
    return dataclasses.replace(induction, control=dataclasses.replace(induction.control, cubes=idle))


def with_cases(induction, cases):
    return dataclasses.replace(induction, plan=dataclasses.replace(induction.plan, cases=tuple(cases)))


def without_waiting(induction):
    return with_cases(induction, (case for case in induction.plan.cases if case.kind != "Wait"))


def with_short_flushes(induction):
    cases = induction.plan.cases
    return with_cases(induction, (dataclasses.replace(c, second_flush=min(c.second_flush, 1)) for c in cases))


def with_a_constant_sum(induction):
    bit = next(bit for bit in induction.design.wiring.visible_bits if bit not in induction.control.bits)
    return dataclasses.replace(induction, hidden={bit: Idle(None, False)})


@pytest.mark.nightly
@pytest.mark.parametrize(
    ("rule", "spoil"),
    [
        ("ControlIsAsListed", without_busy_patterns),
        ("CasesAreComplete", without_waiting),
        ("FlushesEnd", with_short_flushes),
        ("HiddenDataIsAsGuessed", with_a_constant_sum),
    ],
)
def test_a_wrong_guess_breaks_one_step_of_the_induction(tmp_path, rule, spoil):
    assert broken(spoil(induction_of(load_ise("xacc"), tmp_path))) == {rule}


@pytest.mark.nightly
def test_a_table_that_forgets_rd_breaks_one_step_of_the_induction(tmp_path, monkeypatch):
    monkeypatch.setattr(Instruction, "writes_rd", False)
    assert broken(induction_of(load_ise("xacc"), tmp_path)) == {"TableMatchesSpec"}


@pytest.mark.nightly
def test_an_instruction_that_is_never_taken_is_missed_by_the_induction(tmp_path):
    right = induction_of(load_ise("xacc"), tmp_path)
    assert broken(right) == set()
    ise = with_fault(load_ise("xacc"), tmp_path, "|| rsp_ready_i;", "&& !is_swap;")
    ise = with_fault(ise, tmp_path, "if (req_ready_o)", "if (!rsp_valid_o || rsp_ready_i)")
    assert broken(induction_of(ise, tmp_path)) == {"IsMissed_1"}
