"""Turns a simulator's trace into the outcome that the built-in core would give."""

import contextlib
from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import Literal

from isecheck.backends.core.external.lockstep import Lockstep, RunEnds, Unfinished
from isecheck.backends.core.external.trace import Trace, WriteBack
from isecheck.backends.core.results import Outcome, Region, Retired, RetirementLog, flags_of
from isecheck.backends.sail import Model
from isecheck.records.instruction import REGISTER_FIELDS, Instruction, InstructionSet

__all__ = ["follow"]

# The calls of isecheck.h.
_EXIT, _UNHANDLED_TRAP, _BEGIN, _END = range(0x700, 0x704)
_PUT_BYTES = {0x704: 1, 0x705: 4, 0x706: 8}
_CALL_MASK, _CALL_MATCH, _JUMP_TO_SELF, _FENCE = 0xFF80_7FFF, 0x7000_2013, 0x6F, 0x0F
_ILLEGAL_INSTRUCTION, _MEMORY_CAUSES = 2, range(4, 8)
# A unit is not to blame for a result that merely happens to be on its way.
_OVERDUE_CYCLES = 10_000
_SOURCES = [REGISTER_FIELDS[name] for name in ("rs1", "rs2", "rs3")]


@dataclass
class _OpenRegion:
    begin: Retired
    retired: int = 0
    emulated: int = 0
    pcs: list[int] = field(default_factory=list)
    addresses: list[int] = field(default_factory=list)

    def closed(self, end: Retired) -> Region:
        cycles, refills = end.cycle - self.begin.cycle - 1, end.refills - self.begin.refills
        hashes = hash(tuple(self.pcs)), hash(tuple(self.addresses))
        return Region(self.begin.rs1, cycles, self.retired, refills, *hashes, self.emulated)


class _Follower:
    def __init__(
        self, trace: Trace, lockstep: Lockstep, emulated: Collection[str], kept: bool | Literal["regions"]
    ) -> None:
        self._trace, self._lockstep, self._emulated, self._kept = trace, lockstep, emulated, kept
        self._registers = [0] * 32
        self._region: _OpenRegion | None = None
        self.last = self._last_trap = Retired(*[0] * 12)
        self.retired = 0
        self.words: Counter[int] = Counter()
        self.regions: list[Region] = []
        self.output, self.log = bytearray(), bytearray()

    def run(self) -> None:
        """Raises RunEnds, unless the trace stops first."""
        for line in self._trace:
            word = line.raw if line.raw & 3 == 3 else line.raw & 0xFFFF
            name, instruction = self._lockstep.decode(word) or (None, None)
            record = self._record(line, word, instruction)
            try:
                self._complete(line, record, name, instruction)
            except Unfinished:
                end = self._trace.end
                if end and end.cycles - line.cycle > _OVERDUE_CYCLES:
                    raise RunEnds("hang", "its result never came", record, name) from None
                return

    def _record(self, line: WriteBack, word: int, instruction: Instruction | None) -> Retired:
        rs1, rs2, rs3 = (self._registers[line.expanded >> low & 31] for low in _SOURCES)
        if instruction and "rs3" in instruction.sources:
            rs3 = self._registers[instruction.source_numbers(word)["rs3"]]
        trapped, rd = line.has("trapped"), line.expanded >> 7 & 31
        # fence.i may go to the data cache too, but has no address.
        own_access = line.has("access") and line.expanded & 0x7F != _FENCE
        access = line.cause in _MEMORY_CAUSES if trapped else own_access
        by_unit = not trapped and (instruction is not None or line.has("rocc"))
        return Retired(
            line.cycle, rs1, rs2, rs3, line.value if line.has("wrote") else self._registers[rd], line.pc,
            word, line.expanded, line.address & 0xFFFF_FFFF if access else 0, line.refills,
            flags_of(trapped=trapped, wrote=line.has("wrote"), access=access, by_unit=by_unit), line.cause,
        )  # fmt: skip

    def _complete(
        self, line: WriteBack, record: Retired, name: str | None, instruction: Instruction | None
    ) -> None:
        if line.has("late") and record.rd:
            if not self._trace.late[record.rd]:
                raise Unfinished
            record = record._replace(value=self._trace.late[record.rd].popleft())
        if record.wrote:
            self._registers[record.rd] = record.value
        refused = record.trapped and record.cause == _ILLEGAL_INSTRUCTION
        emulated = refused and name in self._emulated
        addresses = [record.address] if record.accesses_memory else []
        self.last = record
        try:
            if name and instruction and (refused or not record.trapped):
                if not emulated and (made := self._lockstep.check_unit(record, name, instruction)):
                    addresses = [each.access.address for each in made]
                    self.last = record = record._replace(
                        address=addresses[-1] & 0xFFFF_FFFF,
                        flags=record.flags | flags_of(access=True),
                        accesses=len(made),
                        longest_wait=min(max(each.wait or 0 for each in made), 255),
                    )
                self.words[record.insn] += 1
            elif record.by_unit:
                raise RunEnds("unclaimed", "no unit claims it, and RoCC cannot trap", record)
            elif addresses and not record.trapped:
                self._lockstep.check_own_access(record)
        finally:
            call = record.expanded >> 20 if record.expanded & _CALL_MASK == _CALL_MATCH else 0
            if self._kept is True or (self._kept and (self._region or call == _BEGIN)):
                self.log += RetirementLog.pack(record)
        self.retired += not record.trapped
        if record.trapped:
            self._last_trap = record
        elif call:
            return self._call(call, record)
        elif record.expanded == _JUMP_TO_SELF:
            raise RunEnds("hang", "it jumps to itself", record)
        if region := self._region:
            region.retired += not record.trapped
            region.emulated += emulated
            region.pcs.append(record.pc)
            region.addresses += addresses
        return None

    def _call(self, call: int, record: Retired) -> None:
        if size := _PUT_BYTES.get(call):
            self.output += record.rs1.to_bytes(8, "little")[:size]
        elif call == _UNHANDLED_TRAP:
            raise RunEnds("trap", "", self._last_trap)
        elif call == _BEGIN and not self._region:
            self._region = _OpenRegion(record)
        elif call == _END and self._region:
            self.regions.append(self._region.closed(record))
            self._region = None
        elif call == _EXIT and not self._region:
            if any(self._trace.late.values()):
                raise RunEnds("unit-fault", "it gave an answer that nothing awaited", record)
            self._lockstep.check_end(record)
            raise RunEnds("exit", "", record, exit_code=record.rs1)
        else:
            raise RunEnds("misuse", "its regions nest or are left open, or its call is unknown", record)


def follow(
    output: bytes,
    tables: Mapping[str, InstructionSet],
    checked: Mapping[str, Model],
    emulated: Collection[str],
    kept: bool | Literal["regions"],
    max_cycles: int,
) -> Outcome | None:
    """None if the simulator stopped by itself before anything had gone wrong. Raises ToolError.

    Traps compute the words of the `emulated` units where the core lacks them. `kept` is as `trace` in `run`.
    """
    trace = Trace(output)
    end = trace.end
    is_cut = end is None or bool(end.stuck) or end.cycles >= max_cycles
    with contextlib.ExitStack() as stack:
        steppers = {name: stack.enter_context(model.stepper()) for name, model in checked.items()}
        lockstep = Lockstep(tables, steppers, trace.accesses, not is_cut)
        follower, at_limit = _Follower(trace, lockstep, emulated, kept), False
        try:
            follower.run()
            detail = "nothing retires any more" if end and end.stuck else "the cycle limit was reached"
            verdict, at_limit = RunEnds("hang", detail, follower.last), bool(end and not end.stuck)
            if end is None:
                return None
        except RunEnds as ended:
            verdict = ended
    if end is None and verdict.verdict == "exit":
        return None
    words = dict(sorted(follower.words.items()))
    return Outcome(
        verdict=verdict.verdict,
        detail=verdict.detail,
        at=verdict.at,
        units=(verdict.unit,) if verdict.unit else (),
        exit_code=verdict.exit_code,
        expected=verdict.expected,
        cycles=end.cycles if end and verdict.verdict == "hang" else follower.last.cycle,
        retired=follower.retired,
        unit_words=words,
        compared=sum(
            n for word, n in words.items() if (found := lockstep.decode(word)) and found[0] in checked
        ),
        regions=tuple(follower.regions),
        output=bytes(follower.output),
        trace=RetirementLog(bytes(follower.log)),
        difference=verdict.difference,
        history=tuple(lockstep.histories[verdict.unit or ""]),
        stuck=bool(end and end.stuck),
        at_cycle_limit=at_limit,
    )
