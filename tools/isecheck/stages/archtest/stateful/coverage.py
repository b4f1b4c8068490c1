"""Coverage of state and memory. The Sail model follows the trace, which gives the state at each call."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from isecheck.backends.core import Retired
from isecheck.records.instruction import Operands, Variant
from isecheck.records.sequence import Effect, Step
from isecheck.stages.archtest import bins as common
from isecheck.stages.archtest.coverage import Hit, InstructionMeter
from isecheck.stages.archtest.hazards import Pipeline
from isecheck.stages.archtest.stateful import bins
from isecheck.stages.archtest.stateful.hart import StateWord
from isecheck.stages.archtest.stateful.search import shows
from isecheck.stages.archtest.stateful.sequence import READ_BACK
from isecheck.stages.archtest.stateful.subject import StatefulSubject

__all__ = ["Meter"]

# A hit takes 2 cycles, and a few more if the cache is busy. A miss takes over 20.
_MISS_CYCLES = 12
# The calls within which an error in the state must show.
_HORIZON = 512


@dataclass(frozen=True)
class _Call:
    # In the trace.
    index: int
    before: int
    step: Step
    effect: Effect


class Meter:
    """`readable` are the cells that the plan found a way to read after the instruction."""

    def __init__(self, subject: StatefulSubject, readable: set[StateWord]) -> None:
        self._subject, self._survey = subject, subject.survey
        self._unread = set(readable)
        self._states: set[int] = set()
        self._common = InstructionMeter(subject.instruction, subject.xlen, subject.addresses)
        self._first_run = True

    def hits(self, records: Sequence[Retired]) -> Iterator[Hit]:
        """Those of one run from reset. Give it the runs in their order."""
        subject, survey = self._subject, self._survey
        pipeline = Pipeline(records, stalls=True, caches=subject.caches)
        calls = list(self._calls(records, pipeline))
        own: dict[int, tuple[int, Variant]] = {}
        for place, call in enumerate(calls):
            if variant := subject.instruction.variant_of(call.step.operands.insn):
                own[call.index] = call.before, variant
                yield from self._state(calls, place, records)
                yield from self._neighbours(calls, place, pipeline)
                yield from self._memory(call, pipeline)

        def tells(index: int) -> bool:
            hart, (state, variant) = survey.after(), own[index]
            hart.state = state
            return subject.tells(hart, variant)

        yield from self._common.hits(pipeline, tells)
        for cell in survey.cells if self._first_run else ():
            if self._is_read(cell, survey.table.reset_state, calls, records):
                yield "reset", bins.reset_bin(cell)
        self._first_run = False

    def _calls(self, records: Sequence[Retired], pipeline: Pipeline) -> Iterator[_Call]:
        hart, table = self._survey.after(), self._survey.table
        instructions = {word: table.find(word) for word in {r.insn for r in records if r.by_unit}}
        for index, record in enumerate(records):
            kind = pipeline.kinds[index]
            if kind == "store" and hart.in_arena(record.address):
                hart.stored[record.address] = record.rs2
            elif kind == "unit" and (instruction := instructions[record.insn]):
                operands = Operands(record.insn, **{s: getattr(record, s) for s in instruction.sources})
                before = hart.state
                if effect := hart.step(operands):
                    loads = tuple(access.value for access in effect.accesses if not access.write)
                    yield _Call(index, before, Step(operands, loads), effect)

    def _is_read(
        self, cell: StateWord, state: int, calls: Sequence[_Call], records: Sequence[Retired]
    ) -> bool:
        """Whether an error in the cell would have changed what one of these calls gave the program."""
        for wrong in (state ^ probe for probe in cell.probes):
            for call in calls[:_HORIZON]:
                effect = self._subject.hart.stepper(wrong, call.step)
                moved = [a.address for a in effect.accesses] != [a.address for a in call.effect.accesses]
                if moved or shows(call.effect, effect, rd=records[call.index].rd != 0):
                    return True
                if (wrong := effect.state) == call.effect.state:
                    break
        return False

    def _state(self, calls: Sequence[_Call], place: int, records: Sequence[Retired]) -> Iterator[Hit]:
        call = calls[place]
        self._states.add(call.before)
        yield "random", f"state {len(self._states)}"
        if place == 0:
            yield "reset", bins.FIRST
        for cell in self._survey.control:
            yield "state", bins.state_bin(cell, cell.of(call.before))
        for cell in (
            self._survey.changed(call.before, call.effect.state) & self._unread if self._unread else ()
        ):
            if self._is_read(cell, call.effect.state, calls[place + 1 : place + 1 + _HORIZON], records):
                self._unread.remove(cell)
                yield READ_BACK, cell.name
                yield READ_BACK, bins.EFFECT

    def _neighbours(self, calls: Sequence[_Call], place: int, pipeline: Pipeline) -> Iterator[Hit]:
        index, records, table = calls[place].index, pipeline.records, self._survey.table
        if place and records[index].cycle - records[calls[place - 1].index].cycle >= bins.IDLE_CYCLES:
            yield "interleaving", bins.IDLE
        for distance in common.DISTANCES:
            if index - distance in pipeline.misses and pipeline.meet(index - distance, index):
                yield "replay", bins.replay_bin(pipeline.kinds[index - distance].split()[0], distance)
        if pipeline.kinds[index - 1] != "unit" or not pipeline.meet(index - 1, index):
            return
        if (before := table.find(records[index - 1].insn)) is None:
            yield "interleaving", bins.FOREIGN
        elif pipeline.meet(index, index + 1) and before.variant_of(records[index + 1].insn):
            yield "interleaving", bins.between_bin(before.mnemonic)
        row = range(index + 1 - bins.BURST_LENGTH, index)
        if pipeline.meet(row[0], index) and all(
            self._subject.instruction.variant_of(records[n].insn) for n in row
        ):
            yield "interleaving", bins.BURST

    def _memory(self, call: _Call, pipeline: Pipeline) -> Iterator[Hit]:
        index, records = call.index, pipeline.records
        if not (record := records[index]).accesses:
            return
        yield "memory", bins.ACCESS_MISS if record.longest_wait >= _MISS_CYCLES else bins.ACCESS_HIT
        for source in self._subject.addresses:
            yield "memory", bins.low_bits_bin(source, getattr(record, source) % (self._subject.xlen // 8))
        for distance in common.DISTANCES:
            for first, second in ((index - distance, index), (index, index + distance)):
                if pipeline.meet(first, second) and records[first].address == records[second].address:
                    kinds = (pipeline.kinds[n].split()[0] for n in (first, second))
                    yield "memory-order", common.hazard_bin(next(kinds), next(kinds), distance)
        stored = {access.address for access in call.effect.accesses if access.write}
        if any(later.wrote and later.address in stored for later in records[index + 1 : index + 64]):
            yield READ_BACK, bins.EFFECT
