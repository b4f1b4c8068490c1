"""Which instructions can go through RoCC."""

from isecheck.records.instruction import InstructionSet

__all__ = ["CUSTOM_OPCODES", "rocc_obstacle"]

CUSTOM_OPCODES = (0x0B, 0x2B, 0x5B, 0x7B)
# RoCC takes the bits of funct3 to say which registers an instruction uses.
_ROCC_FLAGS = {"rd": 14, "rs1": 13, "rs2": 12}


def rocc_obstacle(table: InstructionSet) -> str | None:
    """Why these instructions cannot go through RoCC, if they cannot."""
    for instruction in table.instructions:
        name = instruction.mnemonic
        if instruction.implicit:
            return f"{name} reads sp without naming it, and RoCC passes only rs1 and rs2"
        if instruction.use_of_rd:
            return f"{name} {instruction.use_of_rd}, which RoCC cannot do"
        if "rs3" in instruction.registers:
            return f"{name} has a third source, which RoCC lacks"
        for word in (variant.word for variant in instruction.variants):
            if word & 0x7F not in CUSTOM_OPCODES:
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
