"""Finds a way from reset to a fault that the induction has found in some state."""

import contextlib
import random
from collections.abc import Sequence

from isecheck.backends.netlist.graph import Graph, constant, satisfy
from isecheck.backends.netlist.lanes import Circuit, in_lane
from isecheck.errors import ToolTimeout
from isecheck.records.instruction import Instruction
from isecheck.records.words import WordPattern
from isecheck.stages.prove.stateful.cases import MAX_LATENCY
from isecheck.stages.prove.stateful.design import HOST_BITS, StatefulDesign
from isecheck.stages.prove.stateful.traffic import RESET, CycleInputs, LaneSimulation, Stimulus, Violation
from isecheck.stages.prove.wiring import union

__all__ = ["steer"]

_SAMPLES = 12
_MAX_CALLS = 128
_MAX_GATES = 400_000
_REQUEST = ("insn_i", "rs1_i", "rs2_i", "rs3_i", "loads")


def _needed(design: StatefulDesign, start: Stimulus) -> int:
    """A mask of the bytes of the Sail's state that the fault depends on."""
    step, seeded = design.step, random.Random(0)
    shown = step.circuit.reach({"state_i": [1 << bit for bit in range(step.state_bits)]})["view_o"]
    pieces = [
        range(low, min(low + 8, r.low + r.width))
        for r in design.table.state
        for low in range(r.low, r.low + r.width, 8)
    ]
    stimuli = [
        start._replace(
            power_up=start.power_up ^ seeded.getrandbits(step.state_bits) & union(shown[b] for b in piece)
        )
        for piece in pieces
        for _ in range(_SAMPLES)
    ]
    violations = (
        LaneSimulation(design, stimuli, design.rules, from_reset=False).to_the_end(MAX_LATENCY)
        if stimuli
        else {}
    )
    needed = {pieces[lane // _SAMPLES] for lane in range(len(stimuli)) if lane not in violations}
    return sum(1 << bit for piece in needed for bit in piece)


def _transition(design: StatefulDesign, instruction: Instruction) -> Circuit:
    """From `state` and a request to the Sail's next state, and whether the word is legal."""
    graph, bits = Graph(), design.table.state_bits
    free = graph.port("insn_i", 32)
    word = [instruction.match >> b & 1 if instruction.mask >> b & 1 else free[b] for b in range(32)]
    ports: dict[str, Sequence[int]] = dict.fromkeys(
        ("consult", "rst_ni", "req_valid_i", "req_ready_o", "claim_o"), (1,)
    )
    ports |= {"insn_i": word, "host_i": [0] * HOST_BITS}
    ports["expected_i"] = graph.port("state", len(design.scoreboard.outputs["expected_o"]))
    outputs = graph.embed(design.scoreboard, ports)
    legal = outputs["is_instruction"][design.table.instructions.index(instruction)]
    return graph.circuit({"state": outputs["expected_o"][:bits], "legal": [legal]})


def _untouched(transition: Circuit) -> int:
    inputs = {2 * (n + 1): bit for n, (port, bit) in enumerate(transition.inputs) if port == "state"}
    return sum(
        1 << bit for bit, signal in enumerate(transition.outputs["state"]) if inputs.get(signal) == bit
    )


def _repeating(
    design: StatefulDesign, instruction: Instruction, transition: Circuit, state: int, goal: WordPattern
) -> tuple[list[CycleInputs], int] | None:
    """Calls of one instruction that lead from a state into the goal, and the state that they end in."""
    graph, xlen, width = Graph(), design.step.xlen, design.table.state_bits
    widths = dict(zip(_REQUEST, (32, xlen, xlen, xlen, 4 * xlen), strict=True))
    bits, legal, arrived = constant(state, width), 1, 0
    for calls in range(1, min(_MAX_CALLS, max(_MAX_GATES // (len(transition.gates) + 1), 1)) + 1):
        request = {port: graph.port(f"{port} {calls}", size) for port, size in widths.items()}
        outputs = graph.embed(transition, {**request, "state": bits})
        bits, legal, possible = outputs["state"], graph.both(legal, *outputs["legal"]), arrived
        arrived = graph.all_of(bits[b] ^ (~goal.match >> b & 1) for b in range(width) if goal.mask >> b & 1)
        # A counter rules out most lengths at no cost. Of the others, a few are tried.
        if possible and calls & calls - 1:
            continue
        if (values := satisfy(graph, graph.both(legal, arrived), design.proof.seconds_left)) is not None:
            items = [
                CycleInputs(*(values.get(f"{port} {n + 1}", 0) for port in _REQUEST)) for n in range(calls)
            ]
            items = [b._replace(insn_i=b.insn_i | instruction.match).as_call() for b in items]
            for item in items:
                ports = {port: constant(getattr(item, port), size) for port, size in widths.items()}
                state = in_lane(
                    transition.evaluate({**ports, "state": constant(state, width)}, 1)["state"], 0
                )
            return items, state
    return None


def _way_to(
    design: StatefulDesign, instructions: Sequence[Instruction], goal: WordPattern
) -> list[CycleInputs] | None:
    """Calls from reset: of one instruction if that can do it, or else of one for each part of the goal."""
    table = design.table
    transitions = sorted(
        ((i, _transition(design, i)) for i in instructions), key=lambda pair: len(pair[1].gates)
    )

    def extend(state: int, mask: int) -> tuple[list[CycleInputs], int] | None:
        wrong = (state ^ goal.match) & mask
        for instruction, transition in transitions if wrong else ():
            if wrong & _untouched(transition):
                continue
            if found := _repeating(design, instruction, transition, state, WordPattern(goal.match, mask)):
                return found
        return None if wrong else ([], state)

    if found := extend(table.reset_state, goal.mask):
        return found[0]
    items, state, mask = list[CycleInputs](), table.reset_state, 0
    for register in table.state:
        for low in range(register.low, register.low + register.width, register.element_width):
            mask |= goal.mask & (1 << register.element_width) - 1 << low
            if not (found := extend(state, mask)):
                return None
            items, state = items + found[0], found[1]
    return items


def steer(
    design: StatefulDesign, starts: Sequence[Stimulus], instructions: Sequence[Instruction]
) -> Violation | None:
    """Each of `starts` is an idle state with an item that may break a rule; `instructions` may lead there."""
    violations = (
        LaneSimulation(design, starts, design.rules, from_reset=False).to_the_end(MAX_LATENCY)
        if starts
        else {}
    )
    if not violations:
        return None
    start = starts[min(violations)]
    state = LaneSimulation(design, [start], (), from_reset=False).trace(1)[0]["view_o"]
    with contextlib.suppress(ToolTimeout):
        for mask in dict.fromkeys((_needed(design, start), (1 << design.table.state_bits) - 1)):
            if (way := _way_to(design, instructions, WordPattern(state & mask, mask))) is not None:
                stimulus = Stimulus((RESET, *way, *start.items))
                if violation := LaneSimulation(design, [stimulus], design.rules).first_violation(
                    MAX_LATENCY * (len(way) + 2)
                ):
                    return violation
    return None
