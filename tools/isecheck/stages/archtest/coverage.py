"""Coverage, measured from what the core retired. The cases that were planned play no part."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from isecheck.backends.core import Retired
from isecheck.records.instruction import Instruction
from isecheck.stages.archtest import bins
from isecheck.stages.archtest.hazards import Pipeline, source_number
from isecheck.stages.archtest.values import RANDOM_ROWS, corners, walking

__all__ = ["ILLEGAL_INSTRUCTION", "Coverage", "Hit", "InstructionMeter", "measure", "trap_hits"]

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
            for coverpoint in ("undefined-immediates", "undefined-registers", "flipped-bits"):
                yield coverpoint, bins.trap_bin(record.insn)


def _register_hits(record: Retired, instruction: Instruction) -> Iterator[Hit]:
    positions: dict[int, list[str]] = {}
    for position in instruction.registers:
        number = source_number(record, position)
        positions.setdefault(number, []).append(position)
        yield "registers", f"{position} = x{number}"
    if 0 not in positions:
        yield "equal-registers", bins.equal_bin(positions.values())


class InstructionMeter:
    """Gathers the bins that one instruction hits, over any number of runs."""

    def __init__(self, instruction: Instruction, xlen: int, addresses: Sequence[str] = ()) -> None:
        self._instruction, self._walking = instruction, walking(xlen)
        self._free = [source for source in instruction.sources if source not in addresses]
        self._corners = set(corners(xlen))
        self._random_rows: set[tuple[int, ...]] = set()
        self._hits: set[Hit] = set()

    def hits(self, pipeline: Pipeline, tells: Callable[[int], bool] = lambda index: True) -> set[Hit]:
        """`tells` says whether a wrong operand would have shown at a place in the trace."""
        instruction, hits, places = self._instruction, self._hits, set()
        for index, (record, kind) in enumerate(zip(pipeline.records, pipeline.kinds, strict=True)):
            # TEST_SKIPPED loads the words that never retire.
            if kind.startswith("load") and instruction.variant_of(record.value & 0xFFFFFFFF):
                places.add(record.address)
            if kind != "unit" or not (variant := instruction.variant_of(record.insn)):
                continue
            places.add(record.pc)
            hits.update(_register_hits(record, instruction), pipeline.alignment(index))
            destinations = instruction.destinations(record.rd)
            hits.update(pipeline.watched_registers(index, destinations))
            for second in destinations[1:]:
                hits.update(pipeline.hazards_of_second(index, second))
            hits.update(pipeline.hazards_out(index) if instruction.writes_rd else ())
            by_operands = set(pipeline.hazards_in(index, instruction))
            values = tuple(getattr(record, source) for source in self._free)
            # A result that went to x0 was never compared.
            if record.rd or not instruction.writes_rd:
                hits.add(("immediates", bins.immediate_bin(variant)))
                by_operands.update(self._value_hits(values))
            if not by_operands <= hits and tells(index):
                hits |= by_operands
                if any(coverpoint == "random" for coverpoint, _ in by_operands):
                    self._random_rows.add(values)
        hits.update(pipeline.shadows(places))
        return hits

    def _value_hits(self, values: tuple[int, ...]) -> Iterator[Hit]:
        if self._corners.issuperset(values):
            yield "corners", bins.corner_bin(values)
        for source, value in zip(self._free, values, strict=True):
            if value in self._walking:
                yield "walking-bits", f"{source} {self._walking[value]}"
        special = any(value in self._corners or value in self._walking for value in values)
        if not special and values not in self._random_rows and len(self._random_rows) < RANDOM_ROWS:
            yield "random", f"row {len(self._random_rows) + 1}"
