"""Looks for a fault by simulation: directed, then random, then aimed at nets that have never moved."""

import contextlib
from collections.abc import Sequence

from isecheck.backends.arithmetic import smt
from isecheck.backends.arithmetic.bit_vectors import BitVectorScript
from isecheck.backends.arithmetic.miter import Case, Miter, Witness
from isecheck.backends.arithmetic.simulation import Simulation
from isecheck.backends.arithmetic.word_graph import GATES
from isecheck.errors import ToolTimeout

__all__ = ["simulate_first", "simulate_longer"]

_DIRECTED_ROWS = 2048
_ROUNDS = 48
# Bits that one round may hold, over all its nodes.
_ROUND_BITS = 1 << 29
_RARE_NETS = 24
_SECONDS_OF_A_NET = 3.0


def _tried(case: Case, simulation: Simulation) -> Witness | None:
    case.miter.deadline.seconds_left()
    if not (witness := case.witness(simulation)):
        case.miter.findings.simulated += simulation[case.applies()].bit_count()
    return witness


def simulate_first(miter: Miter) -> Witness | None:
    for case in miter.cases():
        if case.goal and (witness := _tried(case, case.simulation(case.rows(_DIRECTED_ROWS)))):
            return witness
    return None


def _random_lanes(case: Case, cone: Sequence[int]) -> Simulation:
    # A quotient is computed lane by lane.
    divides = any(case.graph.nodes[number].kind in ("div", "mod") for number in cone)
    lanes = min(_ROUND_BITS // len(case.graph.nodes), 1 << (13 if divides else 17))
    return Simulation(case.graph, lanes, lambda _: case.seeded.getrandbits(lanes))


def _rare_literals(case: Case, simulations: Sequence[Simulation]) -> list[int]:
    """Those that were never true, though what they read has varied. A rare fault hides behind one."""
    graph, still = case.graph, dict[int, int]()
    for number in graph.cone(case.ports["unit_rd"]):
        for literal in (2 * number, 2 * number + 1):
            if number not in graph.results and not any(simulation[literal] for simulation in simulations):
                still[number] = literal
    # Of a chain of such gates, the last is the whole condition.
    inner = {
        read >> 1
        for number in still
        if graph.nodes[number].kind in GATES
        for read in graph.nodes[number].reads
    }
    found = [literal for number, literal in still.items() if number not in inner]
    # Far more often than a comparison, a gate that never moves is a carry that cannot happen.
    return sorted(found, key=lambda literal: (graph.nodes[literal >> 1].kind in GATES, -literal))[:_RARE_NETS]


def _around(case: Case, literal: int) -> Witness | None:
    """Make the literal true, and vary the inputs that it does not read."""
    script = BitVectorScript(case.graph, [literal])
    answer = smt.ask("bitwuzla", script.text, list(script.inputs), _SECONDS_OF_A_NET, case.miter.deadline)
    if answer.model is None:
        return None
    fixed, rows = script.row(answer.model), case.rows(256)
    masks = script.row(dict.fromkeys(script.inputs, 1))
    for index, row in enumerate(rows):
        for port, value in fixed.items():
            # One bit more may change, in case the first model hides the fault.
            flip = (
                1 << case.seeded.randrange(masks[port].bit_length())
                if index and case.seeded.getrandbits(1)
                else 0
            )
            row[port] = row.get(port, 0) & ~masks[port] | value ^ flip
    return case.witness(case.simulation(rows))


def simulate_longer(miter: Miter) -> Witness | None:
    with contextlib.suppress(ToolTimeout):
        cases = [case for case in miter.cases() if case.goal]
        for turn in range(max(_ROUNDS // max(len(cases), 1), 1)):
            for case in cases:
                simulations = [_random_lanes(case, case.graph.cone([case.goal]))]
                if turn % 4 == 0:
                    simulations.append(case.simulation(case.rows(2 * _DIRECTED_ROWS)))
                for simulation in simulations:
                    if witness := _tried(case, simulation):
                        return witness
                for literal in _rare_literals(case, simulations) if turn == 0 else ():
                    if witness := _around(case, literal):
                        return witness
    return None
