"""The lengths and layouts at which an implementation is proved."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from isecheck.backends.equiv.task import SymbolicCall
from isecheck.records.algorithm import Algorithm, Implementation, Kernel, Kind, Rule
from isecheck.records.call import Call, Offsets, Operation
from isecheck.records.case import CONSTANT_TIME, FORGERY

__all__ = ["calls_for", "message_lengths"]

# Longer "blocks" are thresholds, such as those of a length's encoding, and do not repeat.
_LONGEST_REPEATING_BLOCK = 64
# One call passes the point at which code often turns to a loop for bulk data.
_LONG = 67
# Constant time alone costs little, so it also passes the point at which a count outgrows a byte.
_LONG_FOR_TIMING = 259
_UNALIGNED = (Offsets(1, 1, 3, 2, 1), Offsets(3, 2, 1, 1, 2), Offsets(2, 3, 2, 3, 3))


def message_lengths(algorithm: Algorithm, more: Sequence[int] = ()) -> list[int]:
    repeating = max((b for b in algorithm.block_bytes if b <= _LONGEST_REPEATING_BLOCK), default=16)
    edges = [*algorithm.block_bytes, repeating, 2 * repeating]
    beyond = [edge + 1 for edge in edges if edge <= 2 * repeating]
    return sorted({0, 1, _LONG, *more, *edges, *(edge - 1 for edge in edges), *beyond})


def _shape(implementation: Implementation, message: int, associated: int, output: int) -> Call:
    algorithm = implementation.algorithm
    varies = algorithm.kind in (Kind.XOF, Kind.CXOF) and not implementation.fixed_output
    return Call(
        algorithm.kind.operations[0],
        message=bytes(message),
        associated=bytes(associated if algorithm.kind in (Kind.AEAD, Kind.CXOF) else 0),
        key=bytes(algorithm.key_bytes),
        nonce=bytes(algorithm.nonce_bytes),
        output_bytes=output if varies else None,
    )


def _shapes(implementation: Implementation, more: Sequence[int]) -> list[Call]:
    """Each length is that of a message, of associated data and of an output, though not in every pairing."""
    algorithm = implementation.algorithm
    lengths = message_lengths(algorithm, more)
    triples = [
        (0, 0, algorithm.output_bytes),
        *zip(lengths, lengths[::-1], lengths[1:] + lengths[:1], strict=True),
    ]
    return list(dict.fromkeys(_shape(implementation, *triple) for triple in triples))


def _with_each_operation(call: Call, equality: bool, timing: str) -> Iterator[SymbolicCall]:
    yield SymbolicCall(call, call.operation.value if equality else "", timing=timing)
    if call.operation is Operation.ENCRYPT:
        checks = (Operation.DECRYPT.value, FORGERY) if equality else ("", "")
        yield SymbolicCall(replace(call, operation=Operation.DECRYPT), *checks, timing)


def _mode_calls(implementation: Implementation, more: Sequence[int], timing: str) -> Iterator[SymbolicCall]:
    algorithm = implementation.algorithm
    for number, call in enumerate(_shapes(implementation, more)):
        awkward = replace(call, offsets=_UNALIGNED[number % len(_UNALIGNED)], null_if_empty=True)
        # Every length is aligned and unaligned, and one of the two is in place.
        for turn, layout in enumerate((call, awkward), number):
            in_place = algorithm.kind is Kind.AEAD and turn % 2 == 1
            yield from _with_each_operation(replace(layout, in_place=in_place), True, timing)
    if algorithm.kind is Kind.AEAD and Rule.TRUNCATION not in implementation.waived:
        for length in sorted({0, algorithm.tag_bytes - 1}):
            short = replace(_shape(implementation, length, 1, 0), operation=Operation.DECRYPT)
            yield SymbolicCall(short, forgery=FORGERY, timing=timing, truncated=True)
    yield from _with_each_operation(_shape(implementation, *[_LONG_FOR_TIMING] * 3), False, timing)


def calls_for(
    implementation: Implementation, kernels: Sequence[Kernel], checks: Sequence[str], more: Sequence[int] = ()
) -> list[SymbolicCall]:
    """Those that count for one of the checks. `more` are further lengths."""
    calls = [
        SymbolicCall(
            Call(Operation.KERNEL, bytes(kernel.input_bytes), kernel=kernel.name),
            kernel.name,
            timing="" if kernel.variable_time or kernel.on_request else CONSTANT_TIME,
        )
        for kernel in kernels
    ]
    if implementation.algorithm.kind.operations:
        calls += _mode_calls(implementation, more, CONSTANT_TIME)

    def narrowed(one: SymbolicCall) -> SymbolicCall:
        equality, forgery, timing = (
            n if n in checks else "" for n in (one.equality, one.forgery, one.timing)
        )
        return SymbolicCall(one.call, equality, forgery, timing, one.truncated)

    return [one for one in map(narrowed, calls) if one.checks]
