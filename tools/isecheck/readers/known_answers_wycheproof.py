"""Reads the AEAD test files of Project Wycheproof."""

from isecheck.errors import InputError
from isecheck.readers.known_answers_fields import other_size
from isecheck.readers.known_answers_json import Entry, tests
from isecheck.readers.vectors_grid import quoted
from isecheck.records.algorithm import Algorithm, Kind
from isecheck.records.call import Call, Operation
from isecheck.records.known_answer import Record, Unfit

__all__ = ["wycheproof_records"]


def _record(name: str, group: Entry, test: Entry, algorithm: Algorithm) -> Record | Unfit:
    if (kind := group.get("type", "AeadTest")).lower() != "aeadtest":
        raise InputError(f"{group.where}: is of type {quoted(kind)}; only Wycheproof's AeadTest is read")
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
        return Record(name, Call(Operation.DECRYPT, ciphertext + tag, associated, key, nonce), None)
    if len(ciphertext) != len(message):
        raise InputError(f'{test.where}: "ct" has {len(ciphertext)} bytes, but "msg" has {len(message)}')
    return Record(name, Call(Operation.ENCRYPT, message, associated, key, nonce), ciphertext + tag)


def wycheproof_records(document: Entry, algorithm: Algorithm) -> list[Record | Unfit]:
    if algorithm.kind is not Kind.AEAD:
        raise InputError(f"{document.where}: is a Wycheproof file, but {algorithm.name} is not an AEAD")
    return [_record(*test, algorithm) for test in tests(document)]
