"""Cases that vary the immediates, registers and values, with no hazard near the instruction."""

import itertools
from collections.abc import Iterator, Mapping

from isecheck.records.instruction import Variant
from isecheck.stages.archtest import bins
from isecheck.stages.archtest.case import DirectedTest
from isecheck.stages.archtest.subject import USUAL, Subject
from isecheck.stages.archtest.values import RANDOM_ROWS, Sample, corners, walking

__all__ = ["operand_cases"]

# Each immediate gets this many rows, or its share of the second figure, but always one.
_ROWS_PER_IMMEDIATE, _ROWS_FOR_IMMEDIATES = 6, 256


def _alone(
    subject: Subject,
    coverpoint: str,
    title: str,
    variant: Variant,
    values: Mapping[str, int],
    numbers: dict[str, int] | None = None,
) -> DirectedTest:
    numbers = (subject.instruction.nearest(variant, USUAL) if numbers is None else numbers) | subject.fixed
    case = subject.begin(coverpoint, title, numbers, subject.placed(variant, values))
    case.execute(subject.instruction, variant, numbers)
    return case.check(numbers["rd"])


def _immediates(subject: Subject) -> Iterator[DirectedTest]:
    variants = subject.instruction.variants
    for variant in variants:
        for row in range(min(_ROWS_PER_IMMEDIATE, max(1, _ROWS_FOR_IMMEDIATES // len(variants)))):
            values = {s: subject.noise() for s in subject.sources} if row % 2 else subject.sample().values
            yield _alone(subject, "immediates", bins.immediate_bin(variant), variant, values)


def _values(subject: Subject) -> Iterator[DirectedTest]:
    sources = [source for source in subject.sources if source not in subject.addresses]
    if not sources:
        return
    for crossed in itertools.product(corners(subject.xlen), repeat=len(sources)):
        values = dict(zip(sources, crossed, strict=True))
        yield _alone(subject, "corners", bins.corner_bin(crossed), subject.variant(), values)
    for source in sources:
        for value, name in walking(subject.xlen).items():
            values = {**subject.sample().values, source: value}
            yield _alone(subject, "walking-bits", f"{source} {name}", subject.variant(), values)
    for row in range(RANDOM_ROWS):
        values = {source: subject.noise() for source in sources}
        yield _alone(subject, "random", f"row {row + 1}", subject.variant(), values)


def _with_registers(
    subject: Subject, coverpoint: str, title: str, sample: Sample, numbers: dict[str, int]
) -> DirectedTest:
    return _alone(subject, coverpoint, title, sample.variant, sample.values, numbers).check(*numbers.values())


def _registers(subject: Subject) -> Iterator[DirectedTest]:
    positions = subject.instruction.registers
    for position, number in itertools.product(positions, range(32)):
        # The other positions keep their usual registers, unless this one has taken it.
        numbers = {p: USUAL[p] + 4 * (USUAL[p] == number) for p in positions} | {position: number}
        sample = subject.sample()
        numbers = subject.instruction.nearest(sample.variant, numbers, [position])
        yield _with_registers(subject, "registers", f"{position} = x{number}", sample, numbers)
    for groups in bins.equal_groups(subject.instruction):
        sample = subject.sample()
        numbers = subject.sharing(sample.variant, groups)
        yield _with_registers(subject, "equal-registers", bins.equal_bin(groups), sample, numbers)


def _other_registers(subject: Subject) -> Iterator[DirectedTest]:
    # The checks need one register to themselves, so no single case can watch all.
    written: list[int] = []
    for rd, spare in ((6, 31), (7, 30)):
        sample = subject.sample()
        wanted = USUAL | {"rd": rd + (rd in written)}
        numbers = subject.instruction.nearest(sample.variant, wanted, used=[spare, *written]) | subject.fixed
        written += subject.instruction.destinations(numbers["rd"]) or [0]
        case = subject.begin("other-registers", f"all but x{spare}", numbers, sample.values)
        for register in set(range(32)) - case.values.keys() - {spare}:
            case.hold(register, subject.noise())
        case.execute(subject.instruction, sample.variant, numbers)
        yield case.check(*sorted(case.values))


def operand_cases(subject: Subject) -> Iterator[DirectedTest]:
    for cases in (_immediates, _values, _registers, _other_registers):
        yield from cases(subject)
