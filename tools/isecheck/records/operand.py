"""The numbers that a kernel's input is made of, so that fuzzing can aim at carries."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

__all__ = ["Arithmetic", "Operand", "Relation", "fitted"]


class Relation(StrEnum):
    """What a kernel makes of its operands, modulo the modulus or not."""

    SUM = "sum"
    DIFFERENCE = "difference"
    PRODUCT = "product"
    SQUARE = "square"
    # Of a constant factor.
    MULTIPLE = "multiple"
    REMAINDER = "remainder"

    @property
    def arity(self) -> int:
        return 2 if self in (Relation.SUM, Relation.DIFFERENCE, Relation.PRODUCT) else 1


@dataclass(frozen=True)
class Arithmetic:
    modulus: int
    # The bits in a limb, in each representation that an implementation might have.
    radices: tuple[int, ...]
    # Whether products are divided by 2^(radix * limbs).
    montgomery: bool = False


@dataclass(frozen=True)
class Operand:
    """`count` little-endian numbers of `size` bytes, none above `largest`."""

    size: int
    largest: int
    count: int = 1
    # If the numbers are the limbs of one value, the bits by which each outweighs the one before.
    radix: int | None = None

    def encode(self, numbers: Sequence[int]) -> bytes:
        return b"".join(number.to_bytes(self.size, "little") for number in numbers)


def fitted(operands: Sequence[Operand], data: bytes) -> bytes:
    """Any bytes, made into an input that the operands allow. All ones become the largest one."""
    parts, at = [], 0
    for operand in operands:
        for _ in range(operand.count):
            number, ones = int.from_bytes(data[at : at + operand.size], "little"), 256**operand.size - 1
            parts.append(
                operand.encode([operand.largest if number == ones else number % (operand.largest + 1)])
            )
            at += operand.size
    return b"".join(parts) + data[at:]
