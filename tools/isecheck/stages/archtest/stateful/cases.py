"""Cases that only an instruction with state or memory needs."""

import functools
from collections.abc import Callable, Iterator, Sequence

from isecheck.records.instruction import Instruction
from isecheck.records.sequence import Access
from isecheck.stages.archtest import bins as common
from isecheck.stages.archtest.case import DirectedTest
from isecheck.stages.archtest.pipeline_cases import open_window
from isecheck.stages.archtest.stateful import bins
from isecheck.stages.archtest.stateful.search import Move
from isecheck.stages.archtest.stateful.subject import StatefulSubject

__all__ = ["idle", "interleavings", "memory_cases", "plain", "replays", "shadows"]


def _call(case: DirectedTest, move: Move, **fixed: int) -> Callable[[], int]:
    """Give the move registers of its own. What is returned adds it, and gives its rd."""
    instruction = move.instruction
    numbers = case.operands(instruction, move.variant, move.values, **fixed)
    if numbers["rd"] not in case.values:
        case.hold(numbers["rd"], 0)

    def add() -> int:
        case.execute(instruction, move.variant, numbers)
        case.check(numbers["rd"])
        return numbers["rd"]

    return add


def plain(subject: StatefulSubject, coverpoint: str, title: str, move: Move | None = None) -> DirectedTest:
    case = DirectedTest(coverpoint, title)
    _call(case, move or subject.move())()
    return case


def idle(subject: StatefulSubject) -> DirectedTest:
    case = DirectedTest("interleaving", bins.IDLE)
    case.step("TEST_WAIT", case.holding((1 << subject.xlen) - 1), case.holding(1))
    _call(case, subject.move())()
    return case


def shadows(subject: StatefulSubject) -> Iterator[DirectedTest]:
    """The squashed instructions never run, since a second visit could cover up what the first one did."""
    for transfer in common.SHADOWS:
        case = DirectedTest("shadow", f"behind a taken {transfer}")
        calls = [_call(case, subject.move()) for _ in common.SHADOW_SLOTS]
        case.step("TEST_JUMP_OVER", transfer, case.holding(0))
        with case.squashing():
            for call in calls:
                call()
        case.step("TEST_SKIPPED", case.holding(0), case.holding(0))
        yield case


def replays(subject: StatefulSubject) -> Iterator[DirectedTest]:
    """Rocket cancels what follows a miss, and fetches it again."""
    for access in ("load", "store"):
        for distance in common.DISTANCES:
            case = DirectedTest("replay", bins.replay_bin(access, distance))
            pointer = case.holding(0)
            case.step("TEST_DATA", pointer, "0")
            miss = functools.partial(case.step, f"TEST_{access.upper()}", 0, pointer)
            open_window(case, miss, _call(case, subject.move()), distance=distance)
            yield case


def _between(subject: StatefulSubject, other: Instruction) -> DirectedTest:
    """Each result feeds the next instruction, where that has a source to spare."""
    survey, case = subject.survey, DirectedTest("interleaving", bins.between_bin(other.mnemonic))
    before, after = (
        survey.placed(subject.hart, other, subject.rng.choice(other.variants), survey.noise(other.sources))
        for _ in range(2)
    )
    case.step("TEST_WINDOW")
    result = 0
    for move in (before, subject.move(), after):
        fed = move.instruction.sources[:1] if result and not move.instruction.has_memory else ()
        result = _call(case, move, **dict.fromkeys(set(fed) - move.instruction.implicit.keys(), result))()
    return case


def interleavings(subject: StatefulSubject, foreign: Sequence[int]) -> Iterator[DirectedTest]:
    """`foreign` are words of the core's other units, which write no register."""
    for other in subject.survey.instructions:
        if other.mnemonic != subject.instruction.mnemonic:
            yield _between(subject, other)
    case = DirectedTest("interleaving", bins.BURST)
    moves = [subject.move() for _ in range(2)]
    sources = [case.operands(subject.instruction, move.variant, move.values) for move in moves]
    case.step("TEST_WINDOW")
    for count in range(bins.BURST_LENGTH):
        instruction, variant = subject.instruction, moves[count % 2].variant
        numbers = sources[count % 2] | {"rd": case.free_register() if instruction.writes_rd else 0}
        used = case.values.keys() - sources[count % 2].values()
        numbers = instruction.nearest(variant, numbers, instruction.sources, used)
        case.execute(instruction, variant, numbers)
        case.check(numbers["rd"])
    yield case
    for word in foreign:
        case = DirectedTest("interleaving", bins.FOREIGN)
        other_unit = functools.partial(case.step, "TEST_WORD", f"{word:#010x}")
        open_window(case, other_unit, _call(case, subject.move()), distance=1)
        yield case


def _warmed(case: DirectedTest, accesses: Sequence[Access]) -> None:
    for address in dict.fromkeys(access.address for access in accesses):
        case.step("TEST_LOAD", 0, case.holding(address))
    case.step("TEST_SETTLE")


def _beside(subject: StatefulSubject, own: str, first: bool, distance: int) -> DirectedTest | None:
    """The core loads or stores the word that the instruction accesses last, just before it or just after."""
    move = subject.move()
    accesses = subject.hart.peek(move.operands).accesses
    if not accesses or (own == "load" and not accesses[-1].write):
        return None
    case = DirectedTest(
        "memory-order", common.hazard_bin(*((own, "unit") if first else ("unit", own)), distance)
    )
    _warmed(case, accesses)
    address = accesses[-1].address
    register, pointer = case.holding(subject.noise()), case.holding(address)
    access = functools.partial(case.load if own == "load" else case.store, register, pointer, address)
    parts = [access, _call(case, move)]
    open_window(case, *(parts if first else reversed(parts)), distance=distance)
    return case.check(register)


def memory_cases(subject: StatefulSubject) -> Iterator[Callable[[], DirectedTest | None]]:
    """Each is made only once the state is ready, since its address may come from there."""

    def hit() -> DirectedTest | None:
        move, case = subject.move(), DirectedTest("memory", bins.ACCESS_HIT)
        accesses = subject.hart.peek(move.operands).accesses
        _warmed(case, accesses)
        _call(case, move)()
        return case if accesses else None

    if subject.caches:
        yield hit
    for own in ("load", "store"):
        for first in (True, False):
            for distance in common.DISTANCES:
                yield functools.partial(_beside, subject, own, first, distance)
