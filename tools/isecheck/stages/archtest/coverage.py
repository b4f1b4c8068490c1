"""Coverage, measured from what the core retired. The cases that were planned play no part."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from isecheck.backends.core import Retired
from isecheck.records.instruction import Instruction
from isecheck.stages.archtest import bins
from isecheck.stages.archtest.hazards import Pipeline, source_number
from isecheck.stages.archtest.values import corners, walking

__all__ = ["ILLEGAL_INSTRUCTION", "Coverage", "instruction_hits", "measure", "trap_hits"]

ILLEGAL_INSTRUCTION = 2

# A coverpoint and one of its bins.
Hit = tuple[str, str]


@dataclass(frozen=True)
class Coverage:
    # Both by coverpoint.
    bins: Mapping[str, int]
    holes: Mapping[str, Sequence[str]]

    @property
    def total(self) -> int:
        return sum(self.bins.values())

    @property
    def hit(self) -> int:
        return self.total - sum(map(len, self.holes.values()))

    def to_json(self) -> dict[str, object]:
        coverpoints = {
            name: {"hit": count - len(self.holes.get(name, ())), "bins": count}
            for name, count in self.bins.items()
        }
        return {"hit": self.hit, "bins": self.total, "coverpoints": coverpoints}


def measure(required: Mapping[str, Sequence[str]], hits: Iterable[Hit]) -> Coverage:
    seen = set(hits)
    holes = {
        point: [name for name in names if (point, name) not in seen] for point, names in required.items()
    }
    return Coverage(
        {point: len(names) for point, names in required.items()},
        {point: names for point, names in holes.items() if names},
    )


def trap_hits(records: Sequence[Retired]) -> Iterator[Hit]:
    for record in records:
        if record.trapped and record.cause == ILLEGAL_INSTRUCTION:
            for coverpoint in ("undefined-immediates", "flipped-bits"):
                yield coverpoint, bins.trap_bin(record.insn)


def _register_hits(record: Retired, instruction: Instruction) -> Iterator[Hit]:
    positions: dict[int, list[str]] = {}
    for position in instruction.registers:
        number = source_number(record, position)
        positions.setdefault(number, []).append(position)
        yield "registers", f"{position} = x{number}"
    if 0 not in positions:
        yield "equal-registers", bins.equal_bin(positions.values())


def instruction_hits(
    records: Sequence[Retired], instruction: Instruction, xlen: int, *, stalls: bool
) -> Iterator[Hit]:
    """`stalls` says that the unit is on a port where it may hold up the pipeline."""
    pipeline = Pipeline(records, stalls)
    walking_names = walking(xlen)
    special = {*corners(xlen), *walking_names}
    random_rows: set[tuple[int, ...]] = set()
    addresses: set[int] = set()
    for index, record in enumerate(records):
        if pipeline.kinds[index] != "unit" or not (variant := instruction.variant_of(record.insn)):
            continue
        addresses.add(record.pc)
        yield from _register_hits(record, instruction)
        yield from pipeline.hazards(index, instruction)
        yield from pipeline.alignment(index)
        yield from pipeline.watched_registers(index)
        # A result that went to x0 was never compared.
        if not record.rd:
            continue
        values = tuple(getattr(record, source) for source in instruction.sources)
        yield "immediates", bins.immediate_bin(variant)
        yield "corners", bins.corner_bin(values)
        for source, value in zip(instruction.sources, values, strict=True):
            if value in walking_names:
                yield "walking-bits", f"{source} {walking_names[value]}"
        if special.isdisjoint(values):
            random_rows.add(values)
            yield "random", f"row {len(random_rows)}"
    yield from pipeline.shadows(addresses)
