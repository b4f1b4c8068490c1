"""Guesses the values that a unit's control registers can hold, beside what its host knows."""

import contextlib
from collections.abc import Sequence
from dataclasses import dataclass

from isecheck.backends.netlist.graph import Graph, reachable
from isecheck.backends.netlist.lanes import Circuit
from isecheck.errors import ToolTimeout
from isecheck.records.words import WordPattern
from isecheck.stages.prove.stateful.design import ACCESSING, HOST_BITS, StatefulDesign
from isecheck.stages.prove.unproved import NoInvariant
from isecheck.stages.prove.wiring import union

__all__ = ["Control", "any_control", "find_control"]

# A Sail register of more bits is taken for data, even if no operand reaches it: it may be a long counter.
_COUNTER_BITS = 8
_MAX_BITS = 128
_MAX_CUBES = 4000


@dataclass(frozen=True)
class Control:
    # Of the unit's state. In a value of the control they lie above the host's bits.
    bits: tuple[int, ...]
    cubes: tuple[WordPattern, ...]
    # One cycle, from `control_i` to `control_o`. The other registers are inputs.
    machine: Circuit

    @property
    def width(self) -> int:
        return HOST_BITS + len(self.bits)


def _machine(design: StatefulDesign, bits: Sequence[int]) -> Circuit:
    graph = Graph()
    control, state = (
        graph.port("control_i", HOST_BITS + len(bits)),
        graph.port("data", design.step.state_bits),
    )
    for bit, signal in zip(bits, control[HOST_BITS:], strict=True):
        state[bit] = signal
    done = [graph.both(control[ACCESSING], *graph.port("finish", 1))]
    pins = graph.embed(design.step.circuit, {"state_i": state, "mem_done_i": done})
    host = graph.embed(design.monitor, {**pins, "host_i": control, "mem_done_i": done})
    return graph.circuit(
        {
            "control_o": [*host["host_o"], *(pins["state_o"][bit] for bit in bits)],
            "taken": host["taken"],
            **{port: pins[port] for port in ("req_ready_o", "rsp_valid_o", "mem_valid_o")},
        }
    )


def _reached(machine: Circuit, width: int, seconds: float) -> list[WordPattern]:
    graph = Graph()
    *control, started = graph.port("present", width + 1)
    ports = {
        "control_i": graph.choose(started, control, graph.port("power_up", width)),
        "rst_ni": [graph.both(started, *graph.port("running", 1))],
    }
    whole = graph.circuit({"following": [*graph.embed(machine, ports)["control_o"], 1]})
    running = WordPattern(1 << width, 1 << width)
    return [
        cube.freed(running.mask)
        for cube in reachable(whole, "present", "following", seconds)
        if cube & running
    ]


def _choices(design: StatefulDesign) -> list[tuple[int, ...]]:
    """Sets of control bits, from the one that says the most to the one that is easiest to explore."""
    step, wiring = design.step, design.wiring
    shown = step.circuit.reach({"state_i": [1 << bit for bit in range(step.state_bits)]})["view_o"]
    wide = union(
        m for r in design.table.state if r.width > _COUNTER_BITS for m in shown[r.low : r.low + r.width]
    )
    handshake = sum(1 << bit for bit in wiring.handshake_bits)
    blind = wiring.blind_mask
    masks = (blind & (~wide | handshake), blind & handshake, blind & handshake & ~union(shown))
    choices = (tuple(bit for bit in wiring.visible_bits if mask >> bit & 1) for mask in masks)
    return [bits for bits in dict.fromkeys(choices) if len(bits) <= _MAX_BITS]


def find_control(design: StatefulDesign) -> Control:
    """Raises NoInvariant."""
    for bits in _choices(design):
        machine = _machine(design, bits)
        with contextlib.suppress(ToolTimeout):
            cubes = _reached(
                machine, HOST_BITS + len(bits), min(design.proof.share(0.03), design.proof.seconds_left)
            )
            if len(cubes) <= _MAX_CUBES:
                return Control(bits, tuple(cubes), machine)
    raise NoInvariant("the control has too many states to list")


def any_control(design: StatefulDesign) -> Control:
    """The invariant that says nothing."""
    return Control((), (WordPattern(0, 0),), _machine(design, ()))
