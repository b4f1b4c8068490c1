"""Guesses what the data registers that no state port shows hold while a unit is idle."""

from isecheck.stages.prove.stateful.control import Control
from isecheck.stages.prove.stateful.design import BUSY, StatefulDesign
from isecheck.stages.prove.stateful.induction import Hidden, Idle
from isecheck.stages.prove.stateful.stimulus import RandomStimulus
from isecheck.stages.prove.stateful.traffic import LaneSimulation
from isecheck.stages.prove.wiring import union

__all__ = ["guess_hidden"]

_LANES, _CYCLES = 96, 48


def guess_hidden(design: StatefulDesign, control: Control) -> Hidden:
    """The bits that always equal a constant or another bit, as a cleared buffer or a copy does."""
    step, generator = design.step, RandomStimulus(design, design.table.instructions, unknowns=True)
    run = LaneSimulation(design, [generator.stimulus(_CYCLES) for _ in range(_LANES)], ())
    courses, idle = [0] * step.state_bits, 0
    for cycle, pins in enumerate(run.cycles(_CYCLES)):
        lanes = run.ones & ~pins["host_i"][BUSY] if cycle else 0
        idle = idle << _LANES | lanes
        courses = [course << _LANES | bit & lanes for course, bit in zip(courses, pins["state"], strict=True)]

    shown = union(step.circuit.reach({"state_i": [1 << bit for bit in range(step.state_bits)]})["view_o"])
    known, hidden = {0: Idle(None, False), idle: Idle(None, True)}, {}
    for bit in sorted(
        set(design.wiring.visible_bits) - set(control.bits), key=lambda b: (not shown >> b & 1, b)
    ):
        if courses[bit] not in known:
            known |= {courses[bit]: Idle(bit, False), courses[bit] ^ idle: Idle(bit, True)}
        elif not shown >> bit & 1:
            hidden[bit] = known[courses[bit]]
    return hidden
