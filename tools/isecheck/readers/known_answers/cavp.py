"""Reads the response files of NIST's CAVP for GCM, and its Monte Carlo tests of hashes."""

import re

from isecheck.errors import InputError
from isecheck.readers.known_answers.fields import MONTE_CARLO_CALLS, check_count, other_size
from isecheck.readers.known_answers.lines import Lines, has_name, heading, split
from isecheck.records.algorithm import Algorithm, Kind
from isecheck.records.call import Call, Operation
from isecheck.records.known_answer import KnownAnswer, Unfit

__all__ = ["cavp_records", "is_cavp", "is_monte_carlo", "monte_carlo_records"]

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


def _must_fail(lines: Lines) -> bool:
    """Other files of CAVP's say so as "Result = F"."""
    result = lines.values.get("result", (0, "P"))[1]
    if not re.match(r"(P|F|Pass|Fail)\b", result, re.IGNORECASE):
        raise InputError(f"{lines.place('Result')}: must be P or F")
    return lines.has("FAIL") or result[0] in "fF"


def _record(lines: Lines, algorithm: Algorithm) -> KnownAnswer | Unfit:
    key, nonce, associated, ciphertext, tag = (_field(lines, name) for name in _LENGTHS if name != "PT")
    if lines.has("FAIL") and lines.has("PT"):
        raise InputError(f"{lines.place('FAIL')}: the record has a PT too; it must have only one of the two")
    message = None if _must_fail(lines) else _field(lines, "PT")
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
    for lines in split(text, [*_LENGTHS, "FAIL", "Result"], file):
        records.append(_record(lines, algorithm))
        check_count(len(records), file)
    return records


def is_monte_carlo(text: str) -> bool:
    """That of an XOF starts from a message."""
    return (has_name(text, "Seed") and not has_name(text, "Msg")) or 'Monte" information' in heading(text)


def monte_carlo_records(text: str, algorithm: Algorithm, file: str) -> list[KnownAnswer | Unfit]:
    """Each checkpoint starts from the one before. SHA-3 hashes the last digest, and SHA-2 the last three."""
    if algorithm.kind is not Kind.HASH:
        raise InputError(f"{file}: holds a Monte Carlo test, which is run only for a hash of one length")
    copies = 1 if re.search(r"SHA-?3[-_]", f"{heading(text)} {file.rpartition('/')[2]}") else 3
    records: list[KnownAnswer | Unfit] = []
    seed, following = None, 0
    for lines in split(text, ["Seed", "MD"], file):
        if lines.has("Seed") and seed is not None:
            raise InputError(f"{lines.place('Seed')}: is a second seed; put each test in a file of its own")
        seed, digest = seed or lines.hex("Seed"), lines.hex("MD")
        if not len(seed) == len(digest) == algorithm.output_bytes:
            raise InputError(
                f"{lines.place('MD')}: it and the seed need {algorithm.output_bytes} bytes; "
                "is one cut short, or the file for another algorithm?"
            )
        if lines.bits("Count") not in (None, following):
            raise InputError(f"{lines.place('Count')}: must be {following}, since each goes on from the last")
        records.append(
            KnownAnswer(lines.name, Call(Operation.HASH, seed * copies), digest, calls=MONTE_CARLO_CALLS)
        )
        seed, following = digest, following + 1
        check_count(len(records), file)
    return records
