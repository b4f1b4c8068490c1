"""What only the C model can tell: an ISE's registers, and the operands that its words do not show."""

import dataclasses
import random
from collections.abc import Sequence

from isecheck.backends.sail.c_model import Model, RegisterUse
from isecheck.backends.sail.clauses import Declaration
from isecheck.errors import InputError
from isecheck.records.instruction import Instruction, Operands, StateRegister
from isecheck.records.sequence import MAX_ACCESSES, Step

__all__ = ["MAX_STATE_BITS", "register_uses", "state_registers"]

MAX_STATE_BITS = 8192
_MAX_CELLS = 256
# For an instruction without state, and for one with.
_PROBES = 48, 256


def state_registers(declarations: Sequence[Declaration], model: Model) -> list[StateRegister]:
    registers, low, cell_count = [], 0, 0
    for (name, where), (kind, *numbers) in zip(declarations, model.shapes(), strict=True):
        if kind == "other":
            raise InputError(f'{where}: the register "{name}" must be bits(n), bool or vector(n, bits(m))')
        elements = int(numbers[0]) if kind == "vector" else None
        width = (elements or 1) * int(numbers[-1] if numbers else 1)
        registers.append(StateRegister(name, width, 0, low, elements, kind == "bool"))
        low, cell_count = low + width, cell_count + (elements or 1)
        if low > MAX_STATE_BITS or cell_count > _MAX_CELLS:
            raise InputError(
                f'{where}: with "{name}", the state is past the limit of {MAX_STATE_BITS} bits '
                f"in {_MAX_CELLS} registers and vector elements"
            )
    reset = model.reset_state()
    return [dataclasses.replace(register, reset=register.of(reset)) for register in registers]


def register_uses(
    instructions: Sequence[Instruction], model: Model, state_bits: int
) -> list[dict[RegisterUse, int]]:
    """For each instruction, the ways in which it was seen to use registers, each with a word.

    They are found by trial. Another use, on a path that no trial takes, is a fault, which the proof finds.
    """
    xlen, count = model.xlen, _PROBES[model.stateful]
    seeded = random.Random(0)

    def value(bits: int) -> int:
        return seeded.choice((0, (1 << bits) - 1, seeded.getrandbits(bits), seeded.getrandbits(bits)))

    def trial(word: int) -> tuple[int, Step]:
        operands = Operands(word, value(xlen), value(xlen), value(xlen))
        return value(state_bits), Step(operands, tuple(value(xlen) for _ in range(MAX_ACCESSES)))

    def word(instruction: Instruction) -> int:
        numbers = {name: value(5) for name in instruction.registers}
        return instruction.encode(seeded.choice(instruction.variants), **numbers)

    words = [word(instruction) for instruction in instructions for _ in range(count)]
    seen = list(zip(model.register_use([trial(one) for one in words]), words, strict=True))
    return [
        {use: one for use, one in seen[start : start + count] if use is not None}
        for start in range(0, len(seen), count)
    ]
