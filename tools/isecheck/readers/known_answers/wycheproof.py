"""Reads the AEAD and XDH test files of Project Wycheproof."""

from isecheck.errors import InputError
from isecheck.readers.known_answers.fields import other_size
from isecheck.readers.known_answers.json_objects import JsonObject, tests
from isecheck.readers.vectors.grid import quoted
from isecheck.records.algorithm import Algorithm, Kind
from isecheck.records.call import Call, Operation
from isecheck.records.known_answer import KnownAnswer, Unfit

__all__ = ["wycheproof_records"]


def _aead(name: str, group: JsonObject, test: JsonObject, algorithm: Algorithm) -> KnownAnswer | Unfit:
    if (kind := group.get("type", "AeadTest")).lower() != "aeadtest":
        raise InputError(
            f"{group.where}: is of type {quoted(kind)}; only Wycheproof's AeadTest fits {algorithm.name}"
        )
    key, nonce, associated, message, ciphertext, tag = map(test.hex, ("key", "iv", "aad", "msg", "ct", "tag"))
    result = test.choice("result", ["valid", "invalid", "acceptable"])
    sizes = {"key": key, "iv": nonce, "tag": tag}
    for field, value in sizes.items():
        # An invalid case may be invalid by just this.
        if result == "valid" and (bits := group.get(f"{field}Size", 8 * len(value))) != 8 * len(value):
            raise InputError(f'{test.where}: "{field}" has {8 * len(value)} bits, but its group says {bits}')
    if reason := other_size(algorithm, 8 * len(key), 8 * len(nonce), group.get("tagSize", 8 * len(tag))):
        return Unfit(name, reason)
    if result == "acceptable":
        return Unfit(name, "the file allows either outcome")
    if result == "invalid":
        return KnownAnswer(name, Call(Operation.DECRYPT, ciphertext + tag, associated, key, nonce), None)
    if len(ciphertext) != len(message):
        raise InputError(f'{test.where}: "ct" has {len(ciphertext)} bytes, but "msg" has {len(message)}')
    return KnownAnswer(name, Call(Operation.ENCRYPT, message, associated, key, nonce), ciphertext + tag)


def _xdh(name: str, group: JsonObject, test: JsonObject, algorithm: Algorithm) -> KnownAnswer | Unfit:
    if (kind := group.get("type", "XdhComp")).lower() != "xdhcomp":
        raise InputError(
            f"{group.where}: is of type {quoted(kind)}; only Wycheproof's XdhComp fits {algorithm.name}"
        )
    scalar, point, shared = map(test.hex, ("private", "public", "shared"))
    # A kernel cannot refuse, so of an acceptable case's two outcomes only the shared secret is left.
    if test.choice("result", ["valid", "invalid", "acceptable"]) == "invalid":
        return Unfit(name, "the case must be refused, which a kernel cannot do")
    if not len(scalar) == len(point) == len(shared):
        raise InputError(
            f'{test.where}: "private", "public" and "shared" differ in length; is one cut short?'
        )
    # Field operations have the same sizes, but say what they compute.
    sizes = 2 * len(shared), len(shared)
    fitting = [
        k.name for k in algorithm.kernels if (k.input_bytes, k.output_bytes) == sizes and not k.computes
    ]
    if len(fitting) != 1:
        raise InputError(
            f"{test.where}: needs one kernel that multiplies a point of {len(shared)} bytes by a scalar, "
            f"but {algorithm.name} has {' and '.join(fitting) or 'none'}; is the file for another algorithm?"
        )
    return KnownAnswer(name, Call(Operation.KERNEL, scalar + point, kernel=fitting[0]), shared)


def wycheproof_records(document: JsonObject, algorithm: Algorithm) -> list[KnownAnswer | Unfit]:
    if algorithm.kind is Kind.KERNELS:
        return [_xdh(*test, algorithm) for test in tests(document)]
    if algorithm.kind is not Kind.AEAD:
        raise InputError(f"{document.where}: is a Wycheproof file, but {algorithm.name} is not an AEAD")
    return [_aead(*test, algorithm) for test in tests(document)]
