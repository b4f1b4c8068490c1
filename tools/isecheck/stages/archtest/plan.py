"""What is tested: for each check, its cases and the bins that they must hit."""

import dataclasses
import random
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from isecheck.backends.sail import Model, Stepper
from isecheck.records.instruction import Instruction, InstructionSet
from isecheck.records.sequence import Step
from isecheck.records.words import WordPattern, subtract
from isecheck.stages.archtest import bins
from isecheck.stages.archtest.case import DirectedTest, resolve
from isecheck.stages.archtest.operand_cases import operand_cases
from isecheck.stages.archtest.pipeline_cases import hazard_cases, shadow_cases
from isecheck.stages.archtest.stateful.bins import EFFECT, TELLING
from isecheck.stages.archtest.stateful.coverage import Meter
from isecheck.stages.archtest.stateful.hart import ARENA
from isecheck.stages.archtest.stateful.plan import Planner, around_traps, sampled
from isecheck.stages.archtest.stateful.sequence import READ_BACK
from isecheck.stages.archtest.stateful.survey import StateSurvey
from isecheck.stages.archtest.subject import Subject
from isecheck.stages.archtest.undefined import trap_case, undefined_words
from isecheck.stages.archtest.values import telling_samples

__all__ = ["VerificationPlan", "instruction_plan", "stateful_plan", "steps_of", "undefined_plan"]


@dataclass(frozen=True)
class VerificationPlan:
    cases: Sequence[DirectedTest]
    # By coverpoint.
    bins: Mapping[str, Sequence[str]]
    # Whether a waiver took anything out.
    waived: bool = False
    # Finds the bins that one run hit, where that needs the Sail model.
    meter: Meter | None = None
    # The bins left out because no state was found in which their cases work, as "coverpoint: bin".
    unreached: Sequence[str] = ()
    # The parts of the state that the instruction changes, and that nothing was found to read.
    unread: Sequence[str] = ()

    @property
    def tests(self) -> int:
        return sum(not case.helper for case in self.cases)

    @property
    def reads_no_effect(self) -> bool:
        """Whether the instruction has no rd, and nothing reads the state that it changes."""
        return list(self.bins.get(READ_BACK, ())) == [EFFECT]

    @property
    def runs(self) -> int:
        """Each starts from reset."""
        return 1 + sum(case.reset for case in self.cases[1:])


def _is_waived(word: int, waived: Sequence[WordPattern]) -> bool:
    return any(word in pattern for pattern in waived)


def _unwaived(instruction: Instruction, waived: Sequence[WordPattern]) -> Instruction:
    fixed, absent = instruction.mask | instruction.immediate_mask, (*waived, *instruction.excluded)
    variants = tuple(v for v in instruction.variants if subtract([WordPattern(v.word, fixed)], absent))
    return dataclasses.replace(instruction, variants=variants)


def _without(required: Mapping[str, Sequence[str]], lost: set[tuple[str, str]]) -> dict[str, list[str]]:
    return {point: [name for name in names if (point, name) not in lost] for point, names in required.items()}


def instruction_plan(
    instruction: Instruction,
    xlen: int,
    model: Model,
    waived: Sequence[WordPattern],
    timeout: float,
    *,
    caches: bool = True,
) -> VerificationPlan:
    """The same instruction always gets the same cases. `caches` says whether the core has any."""
    kept = _unwaived(instruction, waived)
    if not kept.variants:
        return VerificationPlan([], {}, waived=True)
    rng = random.Random(instruction.mnemonic)
    samples = telling_samples(kept, xlen, lambda rows: model.evaluate(rows, timeout), rng)
    subject = Subject(kept, xlen, samples, rng, caches=caches)
    planned = [*operand_cases(subject), *hazard_cases(subject), *shadow_cases(subject)]
    legal = [case for case in planned if not case.excluded]
    cases = [case for case in legal if not any(_is_waived(e.word, waived) for e in case.executions)]
    resolve(cases, model, xlen, timeout)
    # A case is named after the bin that it aims at.
    lost = {(c.coverpoint, c.title) for c in planned} - {(c.coverpoint, c.title) for c in cases}
    required = _without(bins.required_bins(kept, xlen, caches=caches), lost)
    return VerificationPlan(cases, required, kept != instruction or len(cases) < len(legal))


def _survey(
    table: InstructionSet, stepper: Stepper, waived: Sequence[WordPattern], arena: int
) -> StateSurvey:
    kept = (_unwaived(instruction, waived) if waived else instruction for instruction in table.instructions)
    return StateSurvey(table, [instruction for instruction in kept if instruction.variants], stepper, arena)


def stateful_plan(
    instruction: Instruction,
    table: InstructionSet,
    stepper: Stepper,
    waived: Sequence[WordPattern],
    others: Sequence[InstructionSet] = (),
    *,
    caches: bool = True,
    arena: int = ARENA,
) -> VerificationPlan:
    """For an ISE with state or memory; `others` are the core's other ISEs. Raises NoValidAddress."""
    kept = _unwaived(instruction, waived)
    if not kept.variants:
        return VerificationPlan([], {}, waived=True)

    def allowed(case: DirectedTest) -> bool:
        return not any(_is_waived(execution.word, waived) for execution in (*case.executions, *case.squashed))

    survey = _survey(table, stepper, waived, arena)
    planner = Planner(sampled(kept), survey, allowed, caches=caches)
    harmless = ([each for each in other.instructions if not each.has_memory] for other in others)
    planner.plan([found[-1].variants[0].word for found in harmless if found])
    lost = planner.dropped - planner.made
    # To lose most of a coverpoint on operands is to have tested too little, so those bins stay as holes.
    for coverpoint in TELLING & planner.bins.keys():
        missing = {(coverpoint, name) for name in planner.bins[coverpoint]} & lost - planner.waived
        lost -= missing if 2 * len(missing) > len(planner.bins[coverpoint]) else set()
    return VerificationPlan(
        planner.sequence.cases,
        _without(planner.bins, lost),
        kept != instruction or bool(planner.waived),
        Meter(planner.subject, planner.read),
        [
            f"{point}: {name}"
            for point, name in sorted(lost - planner.waived)
            if name in planner.bins.get(point, ())
        ],
        [cell.name for cell in survey.cells if cell in planner.changed - planner.read],
    )


def undefined_plan(
    table: InstructionSet,
    others: Sequence[WordPattern],
    waived: Sequence[WordPattern],
    stepper: Stepper | None = None,
    arena: int = ARENA,
) -> VerificationPlan:
    """`others` are the words of the core's other units. With a `stepper`, the state is checked too."""
    found = undefined_words(table, others)
    words = [undefined for undefined in found if not _is_waived(undefined.word, waived)]
    required: dict[str, list[str]] = {}
    for undefined in words:
        required.setdefault(undefined.coverpoint, []).append(bins.trap_bin(undefined.word))
    cases = [trap_case(undefined, table.xlen) for undefined in words]
    if stepper and cases:
        cases = around_traps(_survey(table, stepper, waived, arena), cases)
    return VerificationPlan(cases, required, len(words) < len(found))


def steps_of(cases: Iterable[DirectedTest]) -> list[Step]:
    """What the cases give the unit, in order."""
    steps, reset = [], False
    for case in cases:
        reset |= case.reset
        for execution in case.executions:
            accesses = execution.effect.accesses if execution.effect else ()
            steps.append(Step(execution.operands, tuple(a.value for a in accesses if not a.write), reset))
            reset = False
    return steps
