"""Forged tags for the empty message, which find a comparison that lets some other tag through.

They depend on the algorithm alone. The message is empty because that is the cheapest to decrypt.
"""

import itertools
import random
from collections.abc import Iterator
from typing import Literal

from isecheck.backends.software.reference import Reference
from isecheck.readers.algorithm import is_builtin
from isecheck.records.algorithm import Implementation
from isecheck.records.call import Call, Operation
from isecheck.records.ise import Ise

__all__ = ["LEFT_OUT", "borrows", "forged_tags", "genuine_message", "is_swept"]

LEFT_OUT = "left out, since this built-in code only borrows the unit; `kat` and `fuzz` themselves run it"

_WORD_BYTES = (1, 2, 4, 8)
_ORDERS: tuple[Literal["little", "big"], ...] = ("little", "big")
# One tag in 256 starts with a zero byte.
_BATCHES, _BATCH_CALLS = 16, 256


def borrows(implementation: Implementation, ise: Ise) -> bool:
    """Whether it uses the ISE's unit without being the ISE's own, as every base one does Zbkb's."""
    return implementation.ise is None or bool({ise.name, *ise.builtin_names} & set(implementation.also_needs))


def is_swept(implementation: Implementation, ise: Ise) -> bool:
    """Whether to sweep it when it runs for the ISE's sake. The base ones are many, and slow."""
    return not (is_builtin(implementation) and borrows(implementation, ise))


def genuine_message(reference: Reference, seconds: float) -> tuple[Call, bytes]:
    """An encryption of nothing, and its tag; that is empty if the reference C fails.

    Where one is found, the tag starts with a zero byte, at which a comparison of strings stops.
    """
    algorithm = reference.algorithm
    draw = random.Random(f"{algorithm.name}/tag sweep").randbytes
    for _ in range(_BATCHES):
        calls = [
            Call(Operation.ENCRYPT, key=draw(algorithm.key_bytes), nonce=draw(algorithm.nonce_bytes))
            for _ in range(_BATCH_CALLS)
        ]
        tags = [answer.output for answer in reference.run(calls, seconds).answers]
        for call, tag in zip(calls, tags, strict=False):
            if tag[:1] == b"\0":
                return call, tag
        if len(set(tags)) < 2:
            break
    return calls[0], tags[0] if tags else b""


def _with_words(tag: bytes, width: int, order: Literal["little", "big"], words: dict[int, int]) -> bytes:
    changed = bytearray(tag)
    for at, value in words.items():
        changed[at : at + width] = (value % (1 << 8 * width)).to_bytes(width, order)
    return bytes(changed)


def _flipped(tag: bytes, width: int, bits: int, *places: int) -> bytes:
    words = {at: int.from_bytes(tag[at : at + width], "little") ^ bits for at in places}
    return _with_words(tag, width, "little", words)


def _places(tag: bytes, width: int) -> range:
    return range(0, len(tag) - width + 1, width)


def _named(width: int, one: int, other: int) -> str:
    return f"bytes {one} and {other}" if width == 1 else f"the {8 * width}-bit words at {one} and {other}"


def _cancelling(tag: bytes) -> Iterator[tuple[str, bytes]]:
    """For a sum that is wider than its signed terms, in which two top bits do not cancel."""
    for width, order in itertools.product(_WORD_BYTES, _ORDERS):
        for at in _places(tag, width)[1:]:
            first, other = (int.from_bytes(tag[n : n + width], order) for n in (0, at))
            where = _named(width, 0, at) + (f", {order}-endian," if width > 1 else "")
            step = 1 if other else -1
            yield (
                f"{where} one up and one down",
                _with_words(tag, width, order, {0: first + step, at: other - step}),
            )
            yield f"{where} XORed with 1 and -1", _with_words(tag, width, order, {0: first ^ 1, at: ~other})


def _changes(tag: bytes) -> Iterator[tuple[str, bytes]]:
    for at, bit in itertools.product(range(len(tag)), range(8)):
        yield f"bit {bit} of byte {at} flipped", _flipped(tag, 1, 1 << bit, at)
    # These cancel under XOR, and also in a sum or difference of words of any size and byte order.
    for pair in itertools.combinations(range(len(tag)), 2):
        yield f"the top bits of {_named(1, *pair)} flipped", _flipped(tag, 1, 0x80, *pair)
    # These cancel even if a word is rotated or swapped first.
    for width in _WORD_BYTES[1:]:
        for pair in itertools.combinations(_places(tag, width), 2):
            yield f"{_named(width, *pair)} inverted", _flipped(tag, width, -1, *pair)
    yield from _cancelling(tag)
    yield "every bit flipped", bytes(byte ^ 0xFF for byte in tag)
    yield "every byte zero", bytes(len(tag))


def forged_tags(tag: bytes) -> dict[bytes, str]:
    """Other tags than this one, each with how it differs."""
    forged: dict[bytes, str] = {}
    for change, other in _changes(tag):
        if other != tag:
            forged.setdefault(other, change)
    return forged
