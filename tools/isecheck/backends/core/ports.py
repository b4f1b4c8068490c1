"""Chooses how a unit is attached to Rocket."""

from typing import Literal

from isecheck.backends.unit import verilator
from isecheck.errors import InputError
from isecheck.records.instruction import InstructionSet
from isecheck.records.ise import Unit

__all__ = ["CannotAttach", "Port", "choose_port", "rocc_obstacle"]

Port = Literal["execute", "pipelined", "rocc", "ibex", "external"]

_CUSTOM_OPCODES = (0x0B, 0x2B, 0x5B, 0x7B)
# RoCC takes the bits of funct3 to say which registers an instruction uses.
_ROCC_FLAGS = {"rd": 14, "rs1": 13, "rs2": 12}
_PIPELINE_LATENCIES = (1, 2)


class CannotAttach(InputError):
    """Rocket has no port that fits the unit. Its message can be the reason for a skipped check."""


def rocc_obstacle(table: InstructionSet) -> str | None:
    """Why these instructions cannot go through RoCC, if they cannot."""
    for instruction in table.instructions:
        name = instruction.mnemonic
        if instruction.implicit:
            return f"{name} reads sp without naming it, and RoCC passes only rs1 and rs2"
        if "rs3" in instruction.registers:
            return f"{name} has a third source, which RoCC lacks"
        for word in (variant.word for variant in instruction.variants):
            if word & 0x7F not in _CUSTOM_OPCODES:
                return f"{name} is outside the four custom opcodes, which are all that RoCC sees"
            flags = {register for register, bit in _ROCC_FLAGS.items() if word >> bit & 1}
            reading = f"{name} has funct3 {word >> 12 & 7:03b}, which RoCC reads as"
            if missing := [register for register in instruction.registers if register not in flags]:
                return f"{reading} having no {' or '.join(missing)}"
            if "rd" in flags and "rd" not in instruction.registers:
                return f"{reading} writing rd"
            if "rs2" in flags and "rs1" not in flags:
                return f"{reading} having rs2 without rs1, and Rocket refuses that"
    return None


def choose_port(unit: Unit, table: InstructionSet, *, rocc: bool) -> tuple[Port, int]:
    """The fastest port that holds the unit, or RoCC on request; and the latency of a pipelined one."""
    why = ""
    if table.stateful:
        # Only RoCC waits until an instruction can no longer be squashed or replayed.
        why = "it has state or accesses memory, so it needs RoCC, but "
    elif not rocc and not unit.clocked:
        return "execute", 0
    elif not rocc:
        latency = verilator.steady_latency(
            unit, [each.encode(each.variants[0]) for each in table.instructions]
        )
        if latency is not None and latency in _PIPELINE_LATENCIES:
            return "pipelined", latency
        why = "its unit has no steady latency of 1 or 2 cycles, so it needs RoCC, but "
    if obstacle := rocc_obstacle(table):
        raise CannotAttach(f"{unit.name} cannot run on the core: {why}{obstacle}")
    return "rocc", 0
