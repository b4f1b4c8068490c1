"""Splits the induction into cases in which the unit's timing is fixed, by sampling its control.

The harness checks that the cases are complete and their flushes long enough, so a bad split proves nothing.
"""

import dataclasses
import itertools
import random
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from isecheck.backends.netlist.lanes import slices
from isecheck.records.instruction import Instruction, InstructionSet
from isecheck.records.words import WordPattern
from isecheck.stages.prove.stateful.control import Control
from isecheck.stages.prove.stateful.design import ACCESSING, BUSY, HOST_BITS, ONLY_FOR_RULES
from isecheck.stages.prove.unproved import NoInvariant
from isecheck.stages.prove.wiring import union

__all__ = [
    "CONTROL_ONLY",
    "MAX_LATENCY",
    "CaseSplit",
    "InductionCase",
    "any_word",
    "families",
    "grouped",
    "plan_cases",
]

MAX_LATENCY = 256
_LANES = 256
_MAX_MODES = 300
_MAX_PARTS = 12
# The opcode, funct3 and funct7.
_NAMING = 0xFE00707F
_ANY = WordPattern(0, 0)
# The bits of a case's `stalls`.
_STALLS = ("rsp_ready_i", "mem_ready_i", "finish")
_CALM = WordPattern(7, 7)
_Signals = Mapping[str, Sequence[int]]


@dataclass(frozen=True)
class InductionCase:
    # Control, Reset, Wait or Take.
    kind: str
    mode: int = 0
    stalls: WordPattern = _ANY
    # In cycles, with the idle one that ends a flush.
    first_flush: int = 1
    second_flush: int = 0
    # Of a request that is taken: its instructions, as indices into the table, and the bits that they share.
    instructions: tuple[int, ...] = ()
    word: WordPattern = _ANY

    @property
    def is_group(self) -> bool:
        return len(self.instructions) > 1

    @property
    def cycles(self) -> int:
        return self.first_flush + 1 + self.second_flush


@dataclass(frozen=True)
class CaseSplit:
    # Patterns of the control. The first fixes nothing.
    modes: tuple[WordPattern, ...]
    cases: tuple[InductionCase, ...]
    # The bits of the word that tell apart the instructions within a case.
    split_bits: tuple[int, ...] = ()

    @property
    def schedule(self) -> list[InductionCase]:
        """A case that starts from the same state as the one before it has no need to flush that again."""
        pairs = zip((None, *self.cases), self.cases, strict=False)
        return [
            dataclasses.replace(case, first_flush=0) if last and last.mode == case.mode else case
            for last, case in pairs
        ]

    @property
    def cycles(self) -> int:
        return sum(case.cycles for case in self.schedule)


CONTROL_ONLY = CaseSplit((_ANY,), (InductionCase("Control"),))


def any_word(instruction: Instruction, seeded: random.Random) -> int:
    spare = ~(instruction.mask | instruction.immediate_mask)
    return seeded.choice(instruction.variants).word | seeded.getrandbits(32) & spare


class _Samples:
    """States of the control that lie in some cubes, one a lane."""

    def __init__(self, control: Control, cubes: Sequence[WordPattern]) -> None:
        self.machine, self.random = control.machine, random.Random(0)
        self.lanes = max(_LANES, 4 * len(cubes))
        self.ones = (1 << self.lanes) - 1
        drawn = itertools.islice(itertools.cycle(cubes), self.lanes)
        values = [cube.match | self.random.getrandbits(control.width) & ~cube.mask for cube in drawn]
        self.start = slices(values, control.width)
        self._widths = {port: bit + 1 for port, bit in sorted(control.machine.inputs)}

    def cycle(self, control: Sequence[int], ports: _Signals) -> _Signals:
        """Other inputs are random."""
        given = {"control_i": control, "rst_ni": [self.ones], **ports}
        for port in self._widths.keys() - given.keys():
            given[port] = [self.random.getrandbits(self.lanes) for _ in range(self._widths[port])]
        return self.machine.evaluate(given, self.ones)

    def offer(self, instructions: Sequence[Instruction]) -> _Signals:
        words = [any_word(self.random.choice(instructions), self.random) for _ in range(self.lanes)]
        return {"req_valid_i": [self.ones], "insn_i": slices(words, 32)}

    def stalls(self, pattern: WordPattern) -> _Signals:
        fixed = (bit for bit in range(len(_STALLS)) if pattern.mask >> bit & 1)
        return {_STALLS[bit]: [self.ones * (pattern.match >> bit & 1)] for bit in fixed}

    def flush(self, control: Sequence[int], lanes: int) -> list[_Signals]:
        """The cycles until these lanes are idle."""
        calm = {**self.stalls(_CALM), "req_valid_i": [0], "insn_i": [0] * 32}
        cycles: list[_Signals] = []
        while control[BUSY] & lanes:
            if len(cycles) == MAX_LATENCY:
                raise NoInvariant(f"a request takes more than the limit of {MAX_LATENCY} cycles")
            cycles.append(self.cycle(control, calm))
            control = cycles[-1]["control_o"]
        return cycles


def _timings(signals: Sequence[int], lanes: int) -> int:
    """How many different courses the signals take in these lanes."""
    groups = [lanes] if lanes else []
    for signal in signals:
        groups = [part for group in groups for part in (group & signal, group & ~signal) if part]
    return len(groups)


def _common(cubes: Sequence[WordPattern], width: int) -> WordPattern:
    mask = (1 << width) - 1 & ~union(~cube.mask | cube.match ^ cubes[0].match for cube in cubes)
    return WordPattern(cubes[0].match & mask, mask)


def _telling_bit(control: Control, cubes: Sequence[WordPattern], taking: Instruction | None) -> int | None:
    """The bit to split on, or None if the timing is the same throughout, with or without a new request."""
    fixed = _common(cubes, control.width).mask
    open_bits = [bit for bit in range(control.width) if not fixed >> bit & 1]
    if own := [bit for bit in open_bits if bit < HOST_BITS and bit not in ONLY_FOR_RULES]:
        return own[0]
    samples = _Samples(control, cubes)
    # With one word in all lanes, only the control can make a difference.
    word = [samples.ones * (taking.variants[0].word >> bit & 1) for bit in range(32)] if taking else [0] * 32
    request = {"insn_i": word, "req_valid_i": [samples.ones if taking else 0]}
    first = samples.cycle(samples.start, {**request, **samples.stalls(_CALM)})
    cycles = [first, *samples.flush(first["control_o"], samples.ones)]
    course = [cycle[port][0] for cycle in cycles for port in ("rsp_valid_o", "mem_valid_o", "taken")]
    scores = {}
    for bit in open_bits if _timings(course, samples.ones) > 1 else ():
        high = samples.start[bit]
        halves = [_timings(course, lanes) for lanes in (high, samples.ones & ~high)]
        scores[bit] = sum(halves), min(halves)
    return min(scores, key=scores.__getitem__, default=None)


def _split(
    control: Control, whole: Sequence[WordPattern], limit: int, taking: Instruction | None = None
) -> list[Sequence[WordPattern]]:
    done, waiting = list[Sequence[WordPattern]](), [whole]
    while waiting:
        cubes = waiting.pop(0)
        if len(done) + len(waiting) >= limit or (bit := _telling_bit(control, cubes, taking)) is None:
            done.append(cubes)
            continue
        for half in (WordPattern(0, 1 << bit), WordPattern(1 << bit, 1 << bit)):
            if inside := [both for cube in cubes if (both := cube & half)]:
                waiting.append(inside)
    return done


def _cases_of(samples: _Samples, form: InductionCase, request: _Signals) -> Iterator[InductionCase]:
    """One for each value of the stalls that matter. `form` has all else but the second flush."""
    pins = samples.cycle(samples.start, {**request, **samples.stalls(_CALM)})
    shown = (pins["rsp_valid_o"][0], pins["mem_valid_o"][0], samples.start[ACCESSING])
    matters = sum(1 << bit for bit, lanes in enumerate(shown) if lanes)
    for match in (match for match in range(8) if not match & ~matters):
        stalls = WordPattern(match, matters)
        pins = samples.cycle(samples.start, {**request, **samples.stalls(stalls)})
        if lanes := pins["taken"][0] if form.kind == "Take" else samples.ones:
            flush = len(samples.flush(pins["control_o"], lanes)) + 1
            yield dataclasses.replace(form, stalls=stalls, second_flush=flush)


def plan_cases(control: Control, table: InstructionSet, *, generous: bool = False) -> CaseSplit:
    """A `generous` plan is slower, but allows for timing that the samples missed. Raises NoInvariant."""
    modes, cases = {_ANY: 0}, [InductionCase("Control"), InductionCase("Reset", second_flush=1)]

    def number(cubes: Sequence[WordPattern]) -> int:
        return modes.setdefault(_common(cubes, control.width), len(modes))

    for cubes in _split(control, control.cubes, _MAX_MODES):
        samples = _Samples(control, cubes)
        wait = InductionCase(
            "Wait", number(cubes), first_flush=len(samples.flush(samples.start, samples.ones)) + 1
        )
        cases += _cases_of(samples, wait, {"req_valid_i": [0]})
        probe = {**samples.offer(table.instructions), **samples.stalls(_CALM)}
        can_take = samples.cycle(samples.start, probe)["taken"][0]
        for index, instruction in enumerate(table.instructions):
            word = WordPattern(instruction.match, instruction.mask)
            take = dataclasses.replace(wait, kind="Take", instructions=(index,), word=word)
            if generous:
                cases.append(take)
            for part in _split(control, cubes, _MAX_PARTS, instruction) if can_take and not generous else ():
                own = samples if part is cubes else _Samples(control, part)
                cases += _cases_of(
                    own, dataclasses.replace(take, mode=number(part)), own.offer([instruction])
                )
    if generous:
        longest = 2 * max(case.first_flush for case in cases) + 2
        cases[2:] = (dataclasses.replace(c, first_flush=longest, second_flush=longest) for c in cases[2:])
    return CaseSplit(tuple(modes), tuple(cases))


def grouped(plan: CaseSplit, table: InstructionSet) -> CaseSplit:
    """The same in fewer cycles: instructions share a case, which the engine then splits by their words."""
    names = [i.match & _NAMING if i.mask & _NAMING == _NAMING else None for i in table.instructions]
    cases, groups = list[InductionCase](), dict[InductionCase, list[InductionCase]]()
    for case in plan.cases:
        if case.instructions and names[case.instructions[0]] is not None:
            groups.setdefault(dataclasses.replace(case, instructions=(), word=_ANY), []).append(case)
        else:
            cases.append(case)
    for form, group in groups.items():
        numbers = tuple(case.instructions[0] for case in group)
        cases.append(
            dataclasses.replace(form, instructions=numbers, word=_common([c.word for c in group], 32))
        )
    known = [name for name in names if name is not None]
    differing = union(name ^ known[0] for name in known)
    cases.sort(key=lambda case: case.mode)
    return CaseSplit(plan.modes, tuple(cases), tuple(bit for bit in range(32) if differing >> bit & 1))


@dataclass(frozen=True)
class InstructionGroup:
    """The instructions that agree in opcode, funct3 and funct7."""

    name: WordPattern
    fixed: WordPattern
    patterns: tuple[WordPattern, ...]


def families(table: InstructionSet) -> list[InstructionGroup]:
    """Those whose name no other instruction's word can have."""
    named: dict[WordPattern, list[Instruction]] = {}
    for instruction in table.instructions:
        name = WordPattern(instruction.match & _NAMING, instruction.mask & _NAMING)
        named.setdefault(name, []).append(instruction)
    return [
        InstructionGroup(
            name,
            _common([WordPattern(i.match, i.mask) for i in members], 32),
            tuple(pattern for i in members for pattern in i.patterns),
        )
        for name, members in named.items()
        if not any(other != name and other & name for other in named)
    ]
