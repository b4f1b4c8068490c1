"""Tries the mutants of a unit with state or memory: all together in simulation, and the rest by proof."""

import contextlib
import random
from collections.abc import Iterator, Sequence

from isecheck.backends.formal import ProofDir
from isecheck.backends.netlist.lanes import in_lane, slices
from isecheck.backends.netlist.mutation import Mutation, family_unit, select_bits
from isecheck.backends.unit.decode_findings import review
from isecheck.errors import ToolError, ToolTimeout
from isecheck.flows.mutate.trial import Fate, MutantTarget, Verdict
from isecheck.records.instruction import Operands
from isecheck.runtime import cache
from isecheck.stages.prove.rules import CLAIM, TIMING, rules_by_name
from isecheck.stages.prove.stateful.cases import any_word
from isecheck.stages.prove.stateful.design import BUSY, StatefulDesign
from isecheck.stages.prove.stateful.stimulus import RandomStimulus
from isecheck.stages.prove.stateful.traffic import RESET, CycleInputs, LaneSimulation, Signals, Stimulus
from isecheck.stages.prove.wiring import union

__all__ = ["try_in_traffic"]

# The stimuli and cycles of each round. Most mutants show at once, and the later rounds are for the others.
_ROUNDS = ((16, 32), (96, 64), (96, 256))
_NEAR_MISSES = 64
# The mutants killed in simulation that go through the whole proof as well.
_AUDITED = 3
_HANDSHAKE = ("req_ready_o", "rsp_valid_o", "mem_valid_o", "claim_o")


def _rounds(design: StatefulDesign) -> Iterator[tuple[list[Stimulus], int]]:
    seeded, instructions = random.Random(0), design.table.instructions
    near = [
        CycleInputs(any_word(i, seeded) ^ 1 << bit)
        for i in instructions
        for bit in range(32)
        for _ in range(4)
    ]
    rounds = (RandomStimulus(design, instructions, unknowns=True, seed=n) for n in range(len(_ROUNDS)))
    for number, (generator, (stimuli, cycles)) in enumerate(zip(rounds, _ROUNDS, strict=True)):
        yield [generator.stimulus(cycles) for _ in range(stimuli)], cycles
        if not number:
            starts = range(0, len(near), _NEAR_MISSES)
            yield [Stimulus((RESET, *near[n : n + _NEAR_MISSES])) for n in starts], _NEAR_MISSES + 1


class _Comparison:
    """Tells mutants from the original, which has the lowest lanes, without the Sail or the scoreboard."""

    def __init__(self, design: StatefulDesign, stimuli: int, members: int) -> None:
        self._own, self._copies = (1 << stimuli) - 1, sum(1 << stimuli * n for n in range(members))
        self._has_rd = [instruction.writes_rd for instruction in design.table.instructions]
        self._address_bits = slice((design.table.xlen // 8 - 1).bit_length(), None)
        # A mutant may take longer than the original, and can then no longer be compared cycle by cycle.
        self._apart = self._rd_is_due = 0

    def _unlike(self, bits: Sequence[int]) -> int:
        return union(bit ^ (bit & self._own) * self._copies for bit in bits)

    def differing(self, pins: Signals) -> int:
        (running,), (taken,), busy = pins["rst_ni"], pins["taken"], pins["host_i"][BUSY]
        has_rd = union(lanes for lanes, has in zip(pins["is_instruction"], self._has_rd, strict=True) if has)
        found = self._unlike(pins["claim_o"]) & ~self._apart
        self._apart |= running & self._unlike([pins[port][0] for port in _HANDSHAKE])
        result = (
            pins["rsp_valid_o"][0] & (busy & self._rd_is_due | ~busy & has_rd) & self._unlike(pins["rd_o"])
        )
        access = self._unlike(pins["mem_write_o"] + pins["mem_addr_o"][self._address_bits])
        access |= pins["mem_write_o"][0] & self._unlike(pins["mem_wdata_o"])
        self._rd_is_due = taken & has_rd | ~taken & self._rd_is_due
        return running & (found | (result | pins["mem_valid_o"][0] & access) & ~self._apart)


def _simulate(
    design: StatefulDesign, faults: Sequence[Mutation]
) -> tuple[dict[Mutation, Verdict], dict[Mutation, Operands]]:
    """The mutants that break a rule, and those that are seen to differ from the original."""
    killed, different = dict[Mutation, Verdict](), dict[Mutation, Operands]()
    for stimuli, cycles in _rounds(design):
        hidden, size = [fault for fault in faults if fault not in killed], len(stimuli)
        if not hidden or design.proof.seconds_left <= 0:
            break
        numbers = [number for number in (0, *(fault.number for fault in hidden)) for _ in stimuli]
        select = {"mutant": slices(numbers, select_bits(faults))}
        run = LaneSimulation(
            design, stimuli * (len(hidden) + 1), [*design.rules, CLAIM, TIMING], further=select
        )
        comparison, alive = _Comparison(design, size, len(hidden) + 1), run.ones
        for pins in run.cycles(cycles):
            differing, alive = comparison.differing(pins) & alive, run.alive
            for index, fault in enumerate(hidden, 1):
                if fault not in different and (own := differing >> index * size & (1 << size) - 1):
                    lane = index * size + own.bit_length() - 1
                    different[fault] = Operands(*(in_lane(pins[f"{n}_i"], lane) for n in Operands._fields))
        for lane, violation in run.violations.items():
            if lane < size:
                raise ToolError("the run of the mutants does not confirm that the original passes")
            summary = rules_by_name(design.step.interface)[violation.rule].summary
            reason = f"{violation.rule}, {violation.cycle} cycles after reset: {summary}"
            verdict = Verdict(Fate.KILLED, reason=reason, only_simulated=True)
            killed.setdefault(hidden[lane // size - 1], verdict)
    return killed, different


def try_in_traffic(target: MutantTarget, faults: Sequence[Mutation]) -> dict[Mutation, Verdict]:
    """Mutants for which the time runs out are left out."""
    with cache.scratch() as folder:
        family = family_unit(target.unit, faults, folder, target.seconds)
        design = StatefulDesign(
            target.ise, family, review(target.ise, target.unit), ProofDir(folder, target.seconds)
        )
        verdicts, different = _simulate(design, faults)

    def prove(fault: Mutation) -> Fate | None:
        verdicts.pop(fault, None)
        with contextlib.suppress(ToolTimeout), cache.scratch() as folder:
            verdict = target.prove_alone(target.mutant(fault, folder), different.get(fault))
            # It is proved to follow the same Sail as the original.
            same = verdict.fate is Fate.SURVIVED and fault not in different and fault not in killed
            verdicts[fault] = Verdict(Fate.EQUIVALENT) if same else verdict
        return verdicts[fault].fate if fault in verdicts else None

    # A kill in simulation says nothing of the induction. If that passes a sample, it is asked about all.
    killed = sorted(verdicts, key=lambda fault: (fault.part == "decoder", fault.number))
    trusted = Fate.SURVIVED not in [prove(fault) for fault in killed[:_AUDITED]]
    for fault in faults:
        if fault not in killed or not (trusted or fault in killed[:_AUDITED]):
            prove(fault)
    return verdicts
