"""Plays stimuli from reset into a unit and its scoreboard, many at once, as traffic.sv would."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

from isecheck.backends.netlist.lanes import in_lane, slices
from isecheck.records.instruction import Operands
from isecheck.records.interface import Role
from isecheck.stages.prove.rules import CLAIM, TIMING
from isecheck.stages.prove.stateful.design import ACCESSING, BUSY, HOST_BITS, LOADING, StatefulDesign

__all__ = ["RESET", "CycleInputs", "LaneSimulation", "Signals", "Stimulus", "Violation", "input_widths"]

Signals = dict[str, list[int]]


class CycleInputs(NamedTuple):
    """The inputs of traffic.sv in one cycle. By default nothing happens and nothing stalls."""

    insn_i: int = 0
    rs1_i: int = 0
    rs2_i: int = 0
    rs3_i: int = 0
    loads: int = 0
    offer: int = 0
    reset: int = 0
    rsp_ready_i: int = 1
    mem_ready_i: int = 1
    finish: int = 1
    noise: int = 0
    twist: int = 0
    free: int = 0
    mark: int = 0
    # A whole call: the offer holds until it is taken, and the item lasts until the unit has been idle.
    whole: int = 0

    @property
    def operands(self) -> Operands:
        return Operands(*self[:4])

    def as_call(self) -> "CycleInputs":
        return CycleInputs(*self[:5], offer=1, twist=self.twist, free=self.free, whole=1)


RESET = CycleInputs(reset=1)


class Stimulus(NamedTuple):
    # The first is played under reset.
    items: tuple[CycleInputs, ...]
    power_up: int = 0


class Violation(NamedTuple):
    rule: str
    cycle: int
    # The stimulus, without the items that were not reached.
    stimulus: Stimulus


def _lanes(mask: int) -> Iterator[int]:
    return (lane for lane, bit in enumerate(reversed(f"{mask:b}")) if bit == "1")


def input_widths(design: StatefulDesign) -> dict[str, int]:
    xlen = design.step.xlen
    widths = dict.fromkeys(CycleInputs._fields[:-1], 1) | dict.fromkeys(
        ("rs1_i", "rs2_i", "rs3_i", "noise"), xlen
    )
    return widths | {"insn_i": 32, "loads": 4 * xlen, "twist": 4 * xlen, "free": design.step.free_bits}


class LaneSimulation:
    """One stimulus a lane. A lane ends when the unit is idle after it, or when a watched rule breaks."""

    def __init__(
        self,
        design: StatefulDesign,
        stimuli: Sequence[Stimulus],
        watched: Collection[str],
        *,
        from_reset: bool = True,
        further: Mapping[str, Sequence[int]] | None = None,
    ) -> None:
        """Without `from_reset`, `power_up` is an idle state whose ports are believed.

        `further` has the values of any inputs that a unit does not usually have.
        """
        self._design, self._stimuli, self._watched = design, stimuli, watched
        self._circuit, self._further = design.step.circuit, further or {}
        self._from_reset, self._widths = from_reset, input_widths(design)
        self.ones = self.alive = (1 << len(stimuli)) - 1
        self.violations: dict[int, Violation] = {}

    def _inputs(self, items: Sequence[CycleInputs]) -> Signals:
        columns = dict(zip(CycleInputs._fields, zip(*items, strict=True), strict=True))
        return {name: slices(columns[name], width) for name, width in (self._widths | {"whole": 1}).items()}

    def _among(self, word: Sequence[int], name: str) -> int:
        found = 0
        for pattern in getattr(self._design, name):
            lanes = self.ones
            for place in _lanes(pattern.mask):
                lanes &= word[place] if pattern.match >> place & 1 else ~word[place]
            found |= lanes
        return found

    def _unit(self, pins: Signals, state: Sequence[int]) -> Signals:
        return self._circuit.evaluate(
            {**pins, **self._further, "state_i": state, "free_i": pins["free"]}, self.ones
        )

    def _self_composition(self, pins: Signals, state: Sequence[int]) -> tuple[list[int], int]:
        """The next state of a copy with other operands, and the lanes in which its timing differs."""
        twist, twisted = iter(pins["twist"]), dict(pins)
        for port in self._design.step.ports(Role.OPERAND):
            twisted[port.name] = [bit ^ next(twist) for bit in pins[port.name]]
        other, differs = self._unit(twisted, state), 0
        for port in self._design.step.ports(Role.HANDSHAKE):
            matters = pins["offered"][0] if port.needs_offer else self.ones
            differs |= matters & (other[port.name][0] ^ pins[port.name][0])
        return other["state_o"], differs

    def cycles(self, limit: int) -> Iterator[Signals]:
        """All the signals of each cycle, up to a limit."""
        scoreboard, xlen, ones = self._design.scoreboard, self._design.step.xlen, self.ones
        other = state = slices(
            [stimulus.power_up for stimulus in self._stimuli], self._design.step.state_bits
        )
        host, queue, expected = [0] * HOST_BITS, [0] * 4 * xlen, [0] * len(scoreboard.outputs["expected_o"])
        places, called = [0] * len(self._stimuli), 0
        # Past its end, a stimulus waits for the unit to be idle.
        padded = [(*stimulus.items, CycleInputs(whole=1), CycleInputs()) for stimulus in self._stimuli]
        for cycle in range(limit):
            pins = self._inputs([items[place] for items, place in zip(padded, places, strict=True)])
            (whole,), done = pins["whole"], host[ACCESSING] & pins["finish"][0]
            loaded, offer = done & host[LOADING], pins["offer"][0] & ~called
            pins |= {
                "offer": [offer],
                "rst_ni": [0 if self._from_reset and not cycle else ones & ~pins["reset"][0]],
                "req_valid_i": [offer & ~self._among(pins["insn_i"], "strays")],
                "mem_done_i": [done],
                "mem_rdata_i": [a & loaded | b & ~loaded for a, b in zip(queue, pins["noise"], strict=False)],
                "state": state,
            }
            pins |= self._unit(pins, state)
            if not (self._from_reset or cycle):
                expected[: len(pins["view_o"])] = pins["view_o"]
            pins |= {"host_i": host, "expected_i": expected, "queue_i": queue, "consult": [ones]}
            pins |= scoreboard.evaluate(pins, ones)
            (taken,), (claimed,), (running,) = pins["taken"], pins["claim_o"], pins["rst_ni"]

            broken = {rule: pins[f"{rule}_fails"][0] for rule in self._design.rules}
            # The C model will say what is wrong with the Sail.
            broken["ResultMatchesSpec"] |= taken & pins["spec_fault"][0]
            legal = sum(pins["is_instruction"])
            broken[CLAIM] = (claimed ^ legal) & ~self._among(pins["insn_i"], "waived")
            if TIMING in self._watched:
                other, broken[TIMING] = self._self_composition(pins, other)
            for rule, lanes in broken.items():
                for lane in _lanes(lanes & running & self.alive if rule in self._watched else 0):
                    stimulus = self._stimuli[lane]
                    self.violations[lane] = Violation(
                        rule, cycle, stimulus._replace(items=stimulus.items[: places[lane] + 1])
                    )
                    self.alive ^= 1 << lane
            yield pins

            waiting = host[BUSY] | pins["req_valid_i"][0] & claimed | offer
            called = whole & waiting & (called | taken | ~(pins["req_valid_i"][0] & claimed))
            for lane in _lanes(self.alive & ~(whole & waiting)):
                places[lane] += 1
                self.alive ^= (places[lane] == len(padded[lane]) - 1) << lane
            if not self.alive:
                return
            state, host, expected, queue = (
                pins[f"{name}_o"] for name in ("state", "host", "expected", "queue")
            )

    def to_the_end(self, limit: int) -> dict[int, Violation]:
        for _ in self.cycles(limit):
            pass
        return self.violations

    def first_violation(self, limit: int) -> Violation | None:
        next((None for _ in self.cycles(limit) if self.violations), None)
        return min(
            self.violations.values(), key=lambda violation: len(violation.stimulus.items), default=None
        )

    def trace(self, limit: int) -> list[dict[str, int]]:
        """The values in the first lane."""
        return [{name: in_lane(bits, 0) for name, bits in pins.items()} for pins in self.cycles(limit)]
