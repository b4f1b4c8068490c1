"""Reads the response files of NIST's CAVP for GCM."""

from isecheck.errors import InputError
from isecheck.readers.known_answers.fields import check_count, other_size
from isecheck.readers.known_answers.lines import Lines, has_name, split
from isecheck.records.algorithm import Algorithm, Kind
from isecheck.records.call import Call, Operation
from isecheck.records.known_answer import KnownAnswer, Unfit

__all__ = ["cavp_records", "is_cavp"]

# Each field, and the section line that gives its length in bits.
_LENGTHS = {"Key": "Keylen", "IV": "IVlen", "AAD": "AADlen", "CT": "PTlen", "Tag": "Taglen", "PT": "PTlen"}


def is_cavp(text: str) -> bool:
    return has_name(text, "IV") and has_name(text, "Tag") and not has_name(text, "Nonce")


def _field(lines: Lines, name: str) -> bytes:
    value, bits = lines.hex(name), lines.bits(_LENGTHS[name])
    if bits not in (None, 8 * len(value)):
        raise InputError(
            f"{lines.place(name)}: has {8 * len(value)} bits, but its section says "
            f"[{_LENGTHS[name]} = {bits}]; is it cut short?"
        )
    return value


def _record(lines: Lines, algorithm: Algorithm) -> KnownAnswer | Unfit:
    key, nonce, associated, ciphertext, tag = (_field(lines, name) for name in _LENGTHS if name != "PT")
    if lines.has("FAIL") and lines.has("PT"):
        raise InputError(f"{lines.place('FAIL')}: the record has a PT too; it must have only one of the two")
    message = None if lines.has("FAIL") else _field(lines, "PT")
    if message is not None and len(message) != len(ciphertext):
        raise InputError(
            f"{lines.place('PT')}: has {len(message)} bytes, but CT has {len(ciphertext)}; is one cut short?"
        )
    short = len(tag) < algorithm.tag_bytes
    if short and not lines.bits("Taglen"):
        raise InputError(
            f"{lines.place('Tag')}: has {len(tag)} bytes, but {algorithm.name} needs {algorithm.tag_bytes}; "
            f"is it cut short? If it is truncated on purpose, write [Taglen = {8 * len(tag)}] above it"
        )
    if reason := other_size(algorithm, 8 * len(key), 8 * len(nonce), 8 * max(len(tag), algorithm.tag_bytes)):
        return Unfit(lines.name, reason)
    if message is not None:
        call = Call(Operation.ENCRYPT, message, associated, key, nonce)
        return KnownAnswer(lines.name, call, ciphertext + tag, truncated=short)
    if short:
        return Unfit(lines.name, "a FAIL record's tag is truncated, and decryption takes only a whole one")
    return KnownAnswer(lines.name, Call(Operation.DECRYPT, ciphertext + tag, associated, key, nonce), None)


def cavp_records(text: str, algorithm: Algorithm, file: str) -> list[KnownAnswer | Unfit]:
    if algorithm.kind is not Kind.AEAD:
        raise InputError(f"{file}: is a CAVP file with IV and Tag, but {algorithm.name} is not an AEAD")
    records: list[KnownAnswer | Unfit] = []
    for lines in split(text, [*_LENGTHS, "FAIL"], file):
        records.append(_record(lines, algorithm))
        check_count(len(records), file)
    return records
