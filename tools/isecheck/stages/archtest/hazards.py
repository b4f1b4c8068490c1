"""Finds in a retire trace the hazards that an instruction really met."""

from collections.abc import Iterator, Sequence

from isecheck.backends.core import Retired
from isecheck.records.instruction import REGISTER_FIELDS, Instruction
from isecheck.stages.archtest import bins

__all__ = ["Pipeline", "source_number"]

_LINE_BYTES = 64
# Rocket resolves a branch in its memory stage, so a wrong guess costs three cycles.
_MISPREDICTED_CYCLES = 4
_KINDS = {
    0x03: "load", 0x23: "store", 0x63: "branch", 0x67: "jalr", 0x6F: "jal",
    0x13: "alu", 0x17: "alu", 0x1B: "alu", 0x33: "alu", 0x37: "alu", 0x3B: "alu",
}  # fmt: skip
_REGISTER_OPERATION = 0x33


def source_number(record: Retired, source: str) -> int:
    return record.expanded >> REGISTER_FIELDS[source] & 31


def _kind(record: Retired) -> str:
    word = record.expanded
    if record.trapped or record.by_unit:
        return "trap" if record.trapped else "unit"
    if word & 0x7F == _REGISTER_OPERATION and word >> 25 == 1:
        return "divide" if word >> 14 & 1 else "multiply"
    return _KINDS.get(word & 0x7F, "other")


class Pipeline:
    """`stalls` says that the unit may hold up the pipeline, so that its timing cannot be predicted.

    A core without `caches` has no branch predictor either.
    """

    def __init__(self, records: Sequence[Retired], *, stalls: bool, caches: bool) -> None:
        self.records, self.stalls, self.caches = records, stalls, caches
        # The core's own loads and stores that missed.
        self.misses: set[int] = set()
        self.kinds = [_kind(record) for record in records]
        touched: set[int] = set()
        for index in (index for index, record in enumerate(records) if record.accesses_memory):
            line = records[index].address // _LINE_BYTES
            refilled = records[index].refills > records[index - 1].refills
            if self.kinds[index] != "unit" and line not in touched and refilled:
                self.misses.add(index)
            if self.kinds[index] == "load":
                if line in touched and not refilled:
                    self.kinds[index] = "load hit"
                elif index in self.misses:
                    self.kinds[index] = "load miss"
            touched.add(line)

    def _cycles(self, first: int, second: int) -> int:
        return self.records[second].cycle - self.records[first].cycle

    def _share_a_line(self, first: int, second: int) -> bool:
        return self.records[first].pc // _LINE_BYTES == self.records[second].pc // _LINE_BYTES

    def _follow(self, first: int, second: int) -> bool:
        """Whether the two ran straight through one cache line."""
        if first < 0 or second >= len(self.records) or not self._share_a_line(first, second):
            return False
        return self.records[second].pc - self.records[first].pc == 4 * (second - first)

    def meet(self, first: int, second: int) -> bool:
        """Whether nothing but the hazard between them kept the two apart."""
        distance = second - first
        if not self._follow(first, second):
            return False
        soonest = {"alu": distance, "unit": distance, "load hit": max(distance, 2)}.get(self.kinds[first])
        return self.stalls or soonest is None or self._cycles(first, second) <= soonest

    def _last_writer(self, index: int, register: int) -> int | None:
        """The instruction that wrote the register last, if it met this one."""
        for writer in (index - distance for distance in bins.DISTANCES):
            if self.records[writer].wrote and self.records[writer].rd == register:
                return writer if self.meet(writer, index) else None
        return None

    def _readers(self, index: int, register: int) -> Iterator[str]:
        kind, record = self.kinds[index], self.records[index]
        for source in (s for s in ("rs1", "rs2") if source_number(record, s) == register):
            if kind == "branch" or (kind == "alu" and record.expanded & 0x7F == _REGISTER_OPERATION):
                yield f"{kind} {source}"
            elif kind == "store" and source == "rs2":
                yield kind

    def hazards_in(self, index: int, instruction: Instruction) -> Iterator[tuple[str, str]]:
        """The coverpoints and bins that the sources of the instruction at this index hit."""
        record = self.records[index]
        for source, register in instruction.source_numbers(record.expanded).items():
            if (writer := self._last_writer(index, register)) is None:
                continue
            if coverpoint := bins.PRODUCERS.get(self.kinds[writer]):
                yield coverpoint, bins.hazard_bin(self.kinds[writer], source, index - writer)
            if writer == index - 1 and self._last_writer(writer, register) == index - 2:
                yield "forward-in", bins.younger_bin(source)

    def hazards_out(self, index: int) -> Iterator[tuple[str, str]]:
        """Those that its result hit."""
        record = self.records[index]
        if (writer := self._last_writer(index, record.rd)) is not None:
            yield "write-after-write", bins.hazard_bin(self.kinds[writer], "unit", index - writer)
        for later in (index + d for d in bins.DISTANCES if self.meet(index, index + d)):
            for reader in self._readers(later, record.rd):
                name = bins.hazard_bin("unit", reader, later - index)
                if record.rd or later == index + 1:
                    yield "forward-out", name if record.rd else bins.X0_RESULT
            if self.records[later].wrote and self.records[later].rd == record.rd:
                yield "write-after-write", bins.hazard_bin("unit", self.kinds[later], later - index)
                break

    def hazards_of_second(self, index: int, register: int) -> Iterator[tuple[str, str]]:
        """Those that its rd + 1 hit. The pipeline waits there, so their timing is not held to anything."""
        for distance in bins.DISTANCES if register else ():
            if self._follow(index, index + distance):
                for reader in self._readers(index + distance, register):
                    yield bins.SECOND_RESULT, bins.hazard_bin("rd + 1", reader, distance)
            earlier = self.records[index - distance]
            if self._follow(index - distance, index) and earlier.wrote and earlier.rd == register:
                yield bins.SECOND_RESULT, bins.hazard_bin(self.kinds[index - distance], "rd + 1", distance)

    def shadows(self, addresses: set[int]) -> Iterator[tuple[str, str]]:
        """The bins for transfers that went past an instruction at one of these addresses."""
        for index, kind in enumerate(self.kinds[:-1]):
            if kind not in bins.SHADOWS or not self._share_a_line(index, index + 1):
                continue
            # The front end follows a jal by itself. The others must have been guessed wrongly.
            if self.caches and kind != "jal" and self._cycles(index, index + 1) < _MISPREDICTED_CYCLES:
                continue
            for slot in bins.SHADOW_SLOTS:
                skipped = self.records[index].pc + 4 * slot
                if skipped in addresses and self.records[index + 1].pc > skipped:
                    yield "shadow", bins.shadow_bin(kind, slot)

    def alignment(self, index: int) -> Iterator[tuple[str, str]]:
        offset = self.records[index].pc % _LINE_BYTES
        if offset % 4:
            yield "alignment", bins.ALIGNMENTS[offset == _LINE_BYTES - 2]

    def watched_registers(self, index: int, destinations: Sequence[int]) -> Iterator[tuple[str, str]]:
        """The registers that a branch compared, untouched since the instruction, before the next jump."""
        written = set(destinations)
        for later in range(index + 1, len(self.records)):
            record, kind = self.records[later], self.kinds[later]
            if kind in ("jal", "jalr", "unit"):
                return
            if kind == "branch" and (register := source_number(record, "rs1")) not in written:
                yield "other-registers", f"x{register}"
            if record.wrote:
                written.add(record.rd)
