"""What a row of the benchmark measures: a kernel, or an operation on so many bytes."""

import random
import re
from collections.abc import Sequence

from isecheck.records.algorithm import Algorithm, Kernel, Kind
from isecheck.records.call import Call, Operation
from isecheck.records.case import FuzzCase
from isecheck.records.operand import fitted

__all__ = ["case_for", "headline_works", "sized", "usual_works"]

_USUAL_LENGTHS = (16, 128, 1024)
_SIZED = re.compile(r"([a-z]+)-(0|[1-9][0-9]{0,4})")
# The limit of SP 800-232 on a customisation string is below the longer lengths.
_CUSTOMISATION_BYTES = 16


def usual_works(algorithm: Algorithm, kernels: Sequence[Kernel]) -> list[str]:
    whole = [f"{operation}-{size}" for size in _USUAL_LENGTHS for operation in algorithm.kind.operations]
    return [*(kernel.name for kernel in kernels), *whole]


def headline_works(algorithm: Algorithm) -> list[str]:
    """The kernel, and 128 bytes through the mode. An algorithm with no mode has all its kernels."""
    kernels = [k.name for k in algorithm.kernels if k.name == "kernel" or algorithm.kind is Kind.KERNELS]
    return [*kernels, *(f"{operation}-128" for operation in algorithm.kind.operations[:1])]


def sized(algorithm: Algorithm, work: str) -> tuple[Operation, int] | None:
    """The operation and the length in a work such as "encrypt-128", if the algorithm has it."""
    found = _SIZED.fullmatch(work)
    return (Operation(found[1]), int(found[2])) if found and found[1] in algorithm.kind.operations else None


def case_for(algorithm: Algorithm, work: str) -> FuzzCase:
    data = random.Random(f"{algorithm.name}/{work}").randbytes
    if (whole := sized(algorithm, work)) is None:
        kernel = algorithm.kernel(work)
        return FuzzCase(
            Call(Operation.KERNEL, fitted(kernel.operands, data(kernel.input_bytes)), kernel=work)
        )
    operation, size = whole
    associated = {Kind.AEAD: size, Kind.CXOF: _CUSTOMISATION_BYTES}.get(algorithm.kind, 0)
    return FuzzCase(
        Call(operation, data(size), data(associated), data(algorithm.key_bytes), data(algorithm.nonce_bytes))
    )
