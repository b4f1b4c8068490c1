"""Cases that put the instruction next to others in the pipeline.

The instructions that must meet follow TEST_WINDOW, in one cache line, so that no miss can part them.
"""

import itertools
from collections.abc import Callable, Iterator

from isecheck.stages.archtest import bins
from isecheck.stages.archtest.case import DirectedTest
from isecheck.stages.archtest.subject import Subject

__all__ = ["hazard_cases", "open_window", "shadow_cases"]


def open_window(case: DirectedTest, *parts: Callable[[], object], distance: int) -> None:
    case.step("TEST_WINDOW")
    for index, part in enumerate(parts):
        for _ in range(distance - 1 if index else 0):
            case.step("nop")
        part()


def _writer(
    subject: Subject, case: DirectedTest, kind: str, register: int, value: int
) -> Callable[[], object]:
    """Prepare a write to the register, and return what adds it. The unit writes a result of its own."""
    if kind == "unit":
        sample = subject.sample()
        numbers = case.operands(subject.instruction, sample.variant, sample.values, rd=register)
        return lambda: case.execute(subject.instruction, sample.variant, numbers)
    operands: tuple[int, ...]
    if kind.startswith("load"):
        name, operands = "TEST_LOAD", (case.holding(0),)
        case.step("TEST_CACHED_DATA" if kind == "load hit" else "TEST_DATA", *operands, f"{value:#x}")
    elif kind == "alu":
        name, operands = "mv", (case.holding(value),)
    else:
        name, operands = "mul" if kind == "multiply" else "divu", (case.holding(value), case.holding(1))

    def write() -> None:
        case.step(name, register, *operands)
        case.wrote(register, value)

    return write


def _into(subject: Subject, producer: str, source: str, distance: int) -> DirectedTest:
    sample = subject.sample()
    is_fed = producer == "unit"
    numbers = subject.feeding_itself(sample.variant, source) if is_fed else subject.numbers(sample.variant)
    # The unit's own result is no value of the sample's, so there the telling value is the stale one.
    before = sample.values[source] if is_fed else sample.stale[source]
    title = bins.hazard_bin(producer, source, distance)
    case = subject.begin(bins.PRODUCERS[producer], title, numbers, {**sample.values, source: before})
    register = numbers[subject.instruction.position(source)]
    write = _writer(subject, case, producer, register, sample.values[source])
    open_window(
        case, write, lambda: case.execute(subject.instruction, sample.variant, numbers), distance=distance
    )
    return case.check(register, numbers["rd"])


def _younger(subject: Subject, source: str) -> DirectedTest:
    sample = subject.sample()
    numbers = subject.numbers(sample.variant)
    case = subject.begin("forward-in", bins.younger_bin(source), numbers, {**sample.values, source: 0})
    register = numbers[subject.instruction.position(source)]
    writes = [_writer(subject, case, "alu", register, v[source]) for v in (sample.stale, sample.values)]
    open_window(case, *writes, lambda: case.execute(subject.instruction, sample.variant, numbers), distance=1)
    return case.check(numbers["rd"])


def _out_of(subject: Subject, consumer: str, distance: int, **fixed: int) -> DirectedTest:
    sample = subject.sample()
    numbers = subject.numbers(sample.variant, **fixed)
    rd = numbers["rd"]
    title = bins.hazard_bin("unit", consumer, distance) if rd else bins.X0_RESULT
    case = subject.begin("forward-out", title, numbers, sample.values)
    seen, other = case.holding(0), case.holding(0)
    if consumer == "store":
        case.step("TEST_CACHED_DATA", other, f"{subject.noise():#x}")

    def consume() -> None:
        operands = (rd, other) if consumer.endswith("rs1") else (other, rd)
        case.wrote(seen, case.values[rd])
        if consumer == "store":
            case.step("TEST_STORE", rd, other)
            case.step("TEST_LOAD", seen, other)
        elif consumer.startswith("alu"):
            case.step("add", seen, *operands)
        else:
            case.hold(other, case.values[rd])
            case.step("TEST_BRANCH_EQUAL", seen, *operands)
            case.wrote(seen, 1)

    open_window(
        case, lambda: case.execute(subject.instruction, sample.variant, numbers), consume, distance=distance
    )
    return case.check(rd, seen)


def _write_after_write(subject: Subject, kinds: tuple[str, str], distance: int) -> DirectedTest:
    case = DirectedTest("write-after-write", bins.hazard_bin(*kinds, distance))
    rd = case.hold(subject.numbers(subject.instruction.variants[0])["rd"], subject.noise())
    case.reserve(subject.instruction, rd, 0)
    open_window(case, *[_writer(subject, case, k, rd, subject.noise()) for k in kinds], distance=distance)
    return case.check(rd)


def _around_second(subject: Subject, title: str, other: str, distance: int) -> DirectedTest:
    """`other` is a reader of rd + 1 that follows, or else a writer of it that goes before."""
    sample, instruction = subject.sample(), subject.instruction
    rd = subject.rng.choice([n for n in instruction.defined_numbers("rd") if n < 31] or [31])
    numbers, second = subject.numbers(sample.variant, rd=rd), instruction.destinations(rd)[1]
    case = subject.begin(bins.SECOND_RESULT, title, numbers, sample.values)
    case.excluded |= not second
    seen, zero = case.holding(0), case.holding(0)

    def execute() -> None:
        case.execute(instruction, sample.variant, numbers)

    def read() -> None:
        case.step("add", seen, *((second, zero) if other.endswith("rs1") else (zero, second)))
        case.wrote(seen, case.values[second])

    if other in bins.SECOND_READERS:
        open_window(case, execute, read, distance=distance)
    else:
        open_window(case, _writer(subject, case, other, second, subject.noise()), execute, distance=distance)
    return case.check(rd, seen)


def _shadow(subject: Subject, transfer: str) -> DirectedTest:
    """Jump over the instructions, keep what their registers then hold, and come back to run them.

    The second visit shows that they would have had an effect, and puts them in the trace.
    """
    case = DirectedTest("shadow", f"behind a taken {transfer}")
    writable, values = subject.instruction.defined_numbers("rd"), [subject.noise() for _ in bins.SHADOW_SLOTS]
    if subject.instruction.writes_pair:
        # So that the pairs do not overlap.
        writable = [number for number in writable if number % 2 == writable[-1] % 2]
    before = {case.hold(case.free_register(writable), value): value for value in values}
    for rd in (firsts := list(before)):
        for second in filter(None, subject.instruction.destinations(rd)[1:]):
            before[second] = subject.noise()
            case.hold(second, before[second])
    writes = [_writer(subject, case, "unit", rd, 0) for rd in firsts]
    copies = {rd: case.holding(0) for rd in before}
    case.step("TEST_JUMP_OVER", transfer, case.holding(0))
    for write in writes:
        write()
    case.step("TEST_JUMPED")
    for rd, copy in copies.items():
        case.step("mv", copy, rd)
        case.wrote(copy, before[rd])
    case.step("TEST_JUMP_BACK")
    return case.check(*copies.values(), *before)


def _misaligned(subject: Subject, title: str, offset: int) -> DirectedTest:
    sample = subject.sample()
    numbers = subject.numbers(sample.variant)
    case = subject.begin("alignment", title, numbers, sample.values)
    case.step("TEST_HALFWORDS_TO", str(offset))
    case.execute(subject.instruction, sample.variant, numbers)
    case.step("TEST_HALFWORD")
    return case.check(numbers["rd"])


def hazard_cases(subject: Subject) -> Iterator[DirectedTest]:
    producers = bins.producers(subject.instruction, caches=subject.caches)
    for producer, source, distance in itertools.product(producers, subject.sources, bins.DISTANCES):
        if producer != "unit" or source not in subject.addresses:
            yield _into(subject, producer, source, distance)
    for source in subject.sources:
        yield _younger(subject, source)
    if subject.instruction.writes_rd:
        for consumer, distance in itertools.product(bins.CONSUMERS, bins.DISTANCES):
            yield _out_of(subject, consumer, distance)
        yield _out_of(subject, "alu rs1", 1, rd=0)
        for kinds, distance in itertools.product(bins.writer_pairs(producers), bins.DISTANCES):
            yield _write_after_write(subject, kinds, distance)
    if subject.instruction.writes_pair:
        for title, (other, distance) in bins.second_result_bins(caches=subject.caches).items():
            yield _around_second(subject, title, other, distance)
    for title, offset in zip(bins.ALIGNMENTS[: 1 + subject.caches], (2, 62), strict=False):
        yield _misaligned(subject, title, offset)


def shadow_cases(subject: Subject) -> Iterator[DirectedTest]:
    # No conditional branch has been taken so far, so the predictor is sure to fetch the shadow.
    for transfer in bins.SHADOWS:
        yield _shadow(subject, transfer)
