"""The requests and replies of arch-tests/harness/driver.h: buffers between guard bytes."""

import struct
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from isecheck.errors import InputError
from isecheck.records.algorithm import Algorithm, Kind
from isecheck.records.call import Answer, Call, Operation
from isecheck.resources import ROOT

__all__ = ["HARNESS", "Reply", "Request", "driver_defines", "prepare", "replies"]

HARNESS = ROOT / "arch-tests" / "harness"

_REQUEST, _REPLY = struct.Struct("<16I"), struct.Struct("<i4I")
_ARENA_BYTES = 1 << 22
_GUARD_BYTES = 16
_MODES = (Operation.ENCRYPT, Operation.DECRYPT, Operation.HASH)
# Neighbours differ, and none is a byte that padding or wiping would write.
_FILL = bytes(byte for n in range(256) if (byte := n * 167 % 256) not in (0x00, 0x01, 0x80, 0xFF))


class Reply(NamedTuple):
    status: int
    measured_calls: int
    function: int
    clobbered: int
    clock: int
    arena: bytes


class _Buffer(NamedTuple):
    name: str
    start: int
    size: int

    @property
    def end(self) -> int:
        return self.start + self.size


@dataclass(frozen=True)
class Request:
    header: bytes
    arena: bytes
    buffers: tuple[_Buffer, ...]
    output: _Buffer
    # Where an AEAD reports how much it wrote.
    length: _Buffer
    # The bytes from the output's start on that the call may write.
    room: int

    def _nearest(self, at: int) -> _Buffer:
        return min(self.buffers, key=lambda b: at - b.end if at >= b.end else b.start - at)

    def _stray_write(self, at: int) -> str:
        for buffer in self.buffers:
            if buffer.start <= at < buffer.end:
                return f"changed byte {at - buffer.start} of the {buffer.name}, which is an input"
        nearest = self._nearest(at)
        if at < nearest.start:
            return f"overwrote guard byte {nearest.start - at} before the start of the {nearest.name}"
        return f"overwrote guard byte {at - nearest.end + 1} past the end of the {nearest.name}"

    def answer(self, reply: Reply) -> Answer:
        allowed = bytearray(self.arena)
        for buffer in (self.output._replace(size=self.room), self.length):
            allowed[buffer.start : buffer.end] = reply.arena[buffer.start : buffer.end]
        damage, overran = [], False
        if allowed != reply.arena:
            at = next(n for n, byte in enumerate(allowed) if byte != reply.arena[n])
            damage.append(self._stray_write(at))
            overran = at >= self.output.end and self._nearest(at) == self.output
        reported = int.from_bytes(reply.arena[self.length.start : self.length.end], "little")
        if self.length.size and reply.status == 0 and reported != self.output.size:
            damage.append(f"reported a length of {reported} bytes in place of {self.output.size}")
        span = slice(self.output.start, self.output.end)
        untouched = reply.arena[span] == self.arena[span]
        return Answer(reply.status, reply.arena[span], untouched, tuple(damage), overran=overran)


def _output_bytes(algorithm: Algorithm, call: Call) -> int:
    if call.operation is Operation.KERNEL:
        kernel = algorithm.kernel(call.kernel or "")
        if len(call.message) != kernel.input_bytes:
            raise ValueError(f"{kernel.function} takes {kernel.input_bytes} bytes")
        return kernel.output_bytes
    if call.operation not in algorithm.kind.operations:
        raise ValueError(f"{algorithm.name} cannot {call.operation}")
    if call.operation is Operation.HASH:
        fixed = call.output_bytes is None or algorithm.kind is Kind.HASH
        return algorithm.output_bytes if fixed else call.output_bytes or 0
    if (len(call.key), len(call.nonce)) != (algorithm.key_bytes, algorithm.nonce_bytes):
        raise ValueError(f"{algorithm.name} takes no key or nonce of that length")
    if call.operation is Operation.ENCRYPT:
        return len(call.message) + algorithm.tag_bytes
    return max(len(call.message) - algorithm.tag_bytes, 0)


def prepare(
    algorithm: Algorithm, call: Call, repeat: int = 1, cold: bool = False, *, roomy: bool = False
) -> Request:
    """With `roomy`, a decryption may write as many bytes as it reads."""
    output_bytes = _output_bytes(algorithm, call)
    writable = len(call.message) if roomy and call.operation is Operation.DECRYPT else output_bytes
    if call.size + output_bytes > _ARENA_BYTES - 16384:
        raise InputError(f"a call of {algorithm.name} has more than the limit of 4 MiB of input and output")
    used = 0

    def place(name: str, size: int, offset: int, room: int = 0) -> _Buffer:
        nonlocal used
        start = -(-(used + _GUARD_BYTES) // 16) * 16 + offset
        used = start + max(size, room)
        return _Buffer(name, start, size)

    def place_if(needed: bool, name: str, size: int, offset: int = 0) -> _Buffer:
        return place(name, size, offset) if needed else _Buffer(name, 0, 0)

    aead, offsets = call.operation in _MODES[:2], call.offsets
    message = place("message", len(call.message), offsets.message, output_bytes if call.in_place else 0)
    inputs = {
        message: call.message,
        place_if(
            aead or algorithm.kind is Kind.CXOF, "associated data", len(call.associated), offsets.associated
        ): call.associated,
        place_if(aead, "nonce", len(call.nonce), offsets.nonce): call.nonce,
        place_if(aead, "key", len(call.key), offsets.key): call.key,
    }
    length = place_if(aead, "length", 8)
    in_place = _Buffer("output", message.start, output_bytes)
    output = in_place if call.in_place else place("output", output_bytes, offsets.output, writable)
    size = place("", 0, 0).start + _GUARD_BYTES
    # The fill moves with the lengths, so that a stray byte which equals its guard shows in other calls.
    skip = 7 * call.size % len(_FILL)
    arena = bytearray((_FILL * (size // len(_FILL) + 2))[skip : skip + size])
    for buffer, contents in inputs.items():
        arena[buffer.start : buffer.end] = contents[: buffer.size]

    buffers = (output, *inputs, length)
    kernels = [kernel.name for kernel in algorithm.kernels]
    is_mode = call.operation in _MODES
    operation = _MODES.index(call.operation) if is_mode else len(_MODES) + kernels.index(call.kernel or "")
    places = [n for b in buffers for n in (0 if call.null_if_empty and not b.size else b.start, b.size)]
    header = _REQUEST.pack(operation, repeat, size, cold, *places)
    return Request(header, bytes(arena), tuple(b for b in buffers if b.start), output, length, writable)


def replies(requests: Sequence[Request], data: bytes) -> Iterator[Reply]:
    """As many replies as are whole."""
    at = 0
    for request in requests:
        end = at + _REPLY.size + len(request.arena)
        if end > len(data):
            return
        yield Reply._make((*_REPLY.unpack_from(data, at), data[at + _REPLY.size : end]))
        at = end


def driver_defines(algorithm: Algorithm, functions: Sequence[str]) -> dict[str, str]:
    """What call.c needs to know. `functions` has one for each kernel."""
    kernels = " ".join(f"KERNEL({function})" for function in functions)
    return {f"ISECHECK_KIND_{algorithm.kind.name}": "1", "ISECHECK_KERNELS": kernels}
