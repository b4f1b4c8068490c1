"""Guesses an invariant, by simulating the cases of the induction until they add nothing new.

A wrong guess can only make the induction fail.
"""

import time
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from isecheck.backends.netlist.lanes import slices
from isecheck.backends.netlist.transition import TransitionFunction
from isecheck.errors import ToolTimeout
from isecheck.stages.prove.clocked.samples import Cycle, Request, Sampler, WordClass
from isecheck.stages.prove.clocked.survey import LatencySurvey
from isecheck.stages.prove.unproved import NoInvariant

__all__ = [
    "AbstractState",
    "Invariant",
    "MiningBudget",
    "OutOfEffort",
    "TooManyStates",
    "guess",
]

_MAX_ABSTRACT_STATES = 1500
_LANES = 512
_TRAFFIC_CYCLES = 48
_DEPTH_MARGIN = 256
_COUNT_BITS = 8

# For each bit of the state, its value in every lane, or None where nothing is known.
_Values = list[int | None]
# The tracker's `inside` and `ahead`, and the control bits.
_Key = tuple[bool, int, tuple[int | None, ...]]


class TooManyStates(NoInvariant):
    pass


class OutOfEffort(NoInvariant):
    pass


@dataclass
class MiningBudget:
    deadline: float
    gates: float

    def spend(self, gates: int) -> None:
        self.gates -= gates
        if self.gates < 0:
            raise OutOfEffort
        if time.monotonic() > self.deadline:
            raise ToolTimeout("no invariant was found in time")


@dataclass(frozen=True)
class AbstractState:
    word_class: int
    # From a bit of the state to the bit of induction.sv's `known` that it equals. None is a reset.
    facts: dict[int, int] | None


@dataclass(frozen=True)
class Invariant:
    classes: tuple[WordClass, ...]
    abstract_states: tuple[AbstractState, ...]


class _Miner:
    def __init__(
        self,
        step: TransitionFunction,
        survey: LatencySurvey,
        cycles: int,
        budget: MiningBudget,
        refutations: Sequence[int],
    ) -> None:
        self.survey, self.cycles, self.budget, self.refutations = survey, cycles, budget, refutations
        self.sampler = Sampler(step, _LANES + len(refutations))
        # Each refutation is a value of induction.sv's `choice`, and gets a lane.
        self.position = 0
        self.tracked_words, self.tracked_operands = self._take_request()
        self.other_words, self.other_operands = self._take_request()
        self.any_state = self._take(step.state_bits)
        self.free = self._take(step.free_bits)

    def _field(self, width: int) -> list[int]:
        self.position += width
        return [choice >> self.position - width & (1 << width) - 1 for choice in self.refutations]

    def _take(self, width: int) -> list[int]:
        return slices(self._field(width) + self.sampler.values(width)[:_LANES], width)

    def _take_request(self) -> tuple[list[int], Request]:
        words = self._field(32)
        return words, {port: self._take(self.sampler.step.xlen) for port in ("rs1_i", "rs2_i", "rs3_i")}

    def _request(self, chosen: Sequence[int], operands: Request, of: WordClass | None) -> Request:
        """Words of a class, or else unclaimed ones, with the refutations' words where they fit."""
        words = self.sampler.words(of.words if of else self.survey.unclaimed_words)
        claimed = self.sampler.claims(chosen) if chosen else 0
        for lane, word in enumerate(chosen):
            if (word in of and claimed >> lane & 1) if of else not claimed >> lane & 1:
                words[lane] = word
        return {"insn_i": slices(words, 32), **operands}

    def control_bits(self, others: Sequence[Request]) -> list[int] | None:
        """The bits that follow from the traffic alone, or None if the handshake itself does not."""
        sampler, ones = self.sampler, self.sampler.ones
        state, control = sampler.after_reset(), list(self.survey.visible_bits)
        for _ in range(_TRAFFIC_CYCLES + 4 * self.cycles):
            offered, ready = (ones if sampler.random.random() < 0.7 else 0 for _ in range(2))
            cycle = sampler.cycle(state, sampler.random.choice(others), offered, ready)
            if not (
                sampler.is_uniform(cycle.valid) and sampler.is_uniform(offered & cycle.claim & cycle.ready)
            ):
                return None
            state = cycle.state
            control = [bit for bit in control if sampler.is_uniform(state[bit])]
        return control

    def other_requests(self, classes: Sequence[WordClass]) -> list[Request]:
        kinds = [*classes, *([None] if self.survey.unclaimed_words else [])]
        strays = self.survey.strays
        if strays.words or self.refutations:
            kinds.append(WordClass(strays.patterns, strays.words or classes[0].words))
        return [self._request(self.other_words, self.other_operands, kind) for kind in kinds]

    def _known(self, tracked: Request) -> tuple[dict[int, int], list[int]]:
        """The first bit of `known` that has each value, and the answer to a single request."""
        known, answer = self.sampler.known(tracked, self.cycles)
        return {value: index for index, value in reversed(list(enumerate(known)))}, answer

    def _steps(
        self, key: _Key, values: _Values, tracked: Request, others: Sequence[Request], answer: list[int]
    ) -> Iterator[tuple[bool, int, Cycle]]:
        sampler, (inside, ahead, _) = self.sampler, key
        state = [free if value is None else value for value, free in zip(values, self.any_state, strict=True)]
        offers = [(other, valid) for other in others for valid in (0, sampler.ones)]
        for request, offered in offers + ([] if inside else [(tracked, sampler.ones)]):
            for ready in (0, sampler.ones):
                self.budget.spend(len(sampler.step.circuit.gates))
                cycle = sampler.cycle(state, request, offered, ready, self.free)
                taken = offered & cycle.claim & cycle.ready
                if not (sampler.is_uniform(taken) and sampler.is_uniform(cycle.valid)):
                    raise NoInvariant("the handshake depends on registers that look like data")
                if request is tracked and not taken:
                    continue
                delivered = cycle.valid & ready if sampler.step.can_stall else cycle.valid
                now_inside = inside or request is tracked
                if now_inside and not ahead and cycle.valid:
                    if cycle.rd != answer:
                        raise NoInvariant("the answer cannot be traced back to its request")
                    if delivered:
                        continue
                count = ahead + (bool(taken) and not now_inside) - bool(delivered)
                yield now_inside, count % (1 << _COUNT_BITS), cycle

    def abstract_states(
        self, of: WordClass, others: Sequence[Request], control: Sequence[int], limit: int
    ) -> list[dict[int, int]]:
        sampler, visible = self.sampler, set(self.survey.visible_bits)
        tracked = self._request(self.tracked_words, self.tracked_operands, of)
        known, answer = self._known(tracked)
        found: dict[_Key, _Values] = {}
        waiting: deque[_Key] = deque()
        depths: dict[_Key, int] = {}

        def arrive(inside: bool, ahead: int, state: Sequence[int], depth: int = 0) -> None:
            key = inside, ahead, tuple(state[b] if sampler.is_uniform(state[b]) else None for b in control)
            values = [v if v in known and bit in visible else None for bit, v in enumerate(state)]
            if key in found:
                values = [old if old == new else None for old, new in zip(found[key], values, strict=True)]
            if found.get(key) != values:
                found[key] = values
                if key not in waiting:
                    waiting.append(key)
            if depths.setdefault(key, depth) > _DEPTH_MARGIN + 16 * self.cycles:
                raise TooManyStates("the unit's control keeps reaching new states, as a counter does")
            if len(found) > limit:
                raise TooManyStates(f"the invariant needs more than {_MAX_ABSTRACT_STATES} situations")

        for request in others:
            for valid in (0, sampler.ones):
                for ready in (0, sampler.ones):
                    arrive(False, 0, sampler.cycle(self.any_state, request, valid, ready, self.free, 0).state)
        while waiting:
            key = waiting.popleft()
            for inside, ahead, cycle in self._steps(key, found[key], tracked, others, answer):
                arrive(inside, ahead, cycle.state, depths[key] + 1)

        def facts(key: _Key, values: _Values) -> dict[int, int]:
            tracker = key[0] << _COUNT_BITS | key[1]
            own = {bit: known[value] for bit, value in enumerate(values) if value is not None}
            return own | {len(values) + bit: tracker >> bit & 1 for bit in range(_COUNT_BITS + 1)}

        return [facts(key, values) for key, values in found.items()]


def _attempts(miner: _Miner) -> Iterator[tuple[tuple[WordClass, ...], list[Request], list[int]]]:
    """The classes of the tracked word, the other requests and the control bits, from the cheapest on."""
    control, others = None, []
    for classes in miner.survey.partitions:
        if control is None:
            others = miner.other_requests(classes)
            control = miner.control_bits(others)
        if control is not None:
            yield classes, others, control
    # A register that takes every word while the unit is idle is control only under claimed words.
    if miner.survey.partitions:
        classes = miner.survey.partitions[-1]
        others = miner.other_requests(classes)
        if (wider := miner.control_bits(others[: len(classes)])) is not None and wider != control:
            yield classes, others, wider


def guess(
    step: TransitionFunction,
    survey: LatencySurvey,
    cycles: int,
    budget: MiningBudget,
    refutations: Sequence[int],
) -> Invariant:
    """Use the coarsest classes of words that will do. Raises NoInvariant."""
    miner = _Miner(step, survey, cycles, budget, refutations)
    failure = NoInvariant("the handshake depends on more than the instruction")
    traced_too_coarsely = False
    for classes, others, control in _attempts(miner):
        abstract_states: list[AbstractState] = []
        try:
            for index, word_class in enumerate(classes):
                found = miner.abstract_states(
                    word_class, others, control, _MAX_ABSTRACT_STATES - len(abstract_states)
                )
                abstract_states += [AbstractState(index, facts) for facts in (None, *found)]
        except OutOfEffort:
            raise
        except TooManyStates:
            if not traced_too_coarsely:
                raise
            break
        except NoInvariant as error:
            failure, traced_too_coarsely = error, True
        else:
            return Invariant(classes, tuple(abstract_states))
    raise failure
