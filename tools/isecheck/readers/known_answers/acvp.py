"""Reads NIST's ACVP vector sets for AES, AES-GCM, hashes and the algorithms of SP 800-232."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from isecheck.errors import InputError
from isecheck.readers.known_answers.block_cipher import MODES, block_records
from isecheck.readers.known_answers.fields import RAGGED, other_size
from isecheck.readers.known_answers.json_objects import JsonObject, tests
from isecheck.readers.vectors.grid import quoted
from isecheck.records.algorithm import Algorithm, Kind
from isecheck.records.call import Call, Operation
from isecheck.records.known_answer import KnownAnswer, Unfit
from isecheck.resources import shown

__all__ = ["acvp_records", "other_half"]

# The names in NIST's first vector sets for SP 800-232, and today's.
_RENAMED = {
    "payloadBitLength": "payloadLen",
    "adBitLength": "adLen",
    "tagLength": "tagLen",
    "message": "msg",
    "messageBitLength": "len",
    "digest": "md",
    "digestBitLength": "outLen",
    "customizationString": "cs",
    "customizationStringBitLength": "csLen",
    # Those of the first sets for AES.
    "ptLen": "payloadLen",
    "plainText": "pt",
    "cipherText": "ct",
}
# Other algorithms have these, and their outputs depend on them.
_FOREIGN = ("salt", "functionName", "customization", "customizationHex", "tuple", "mac", "tweakValue")
_LENGTHS = {"", "key", "iv", "nonce", "aad", "ad", "payload", "tag", "out", "cs", "minout", "maxout"}
_LENGTH = re.compile(r"(.*?)_?(?:bit_?)?(?:len|length|bits)")


def _current(entry: JsonObject) -> JsonObject:
    values = dict(entry.values)
    for old, new in _RENAMED.items():
        if entry.has(old):
            if entry.has(new) and values[new.lower()] != values[old.lower()]:
                raise InputError(f'{entry.where}: "{old}" and "{new}" are one field, but differ')
            values[new.lower()] = values.pop(old.lower())
    return JsonObject(values, entry.where)


def _tests(document: JsonObject) -> Iterator[tuple[str, JsonObject, JsonObject]]:
    return ((name, _current(group), _current(test)) for name, group, test in tests(document))


def other_half(path: Path, document: JsonObject) -> Path | None:
    """The expected results beside a prompt, or the reverse. None for a file that has both."""
    objects = [test for _, _, test in _tests(document)]
    asks = any(test.has("key") or test.has("msg") for test in objects)
    answers = any(
        t.has("md") or t.has("resultsArray") or t.has("testPassed") or (t.has("pt") and t.has("ct"))
        for t in objects
    )
    if (asks and answers) or not objects:
        return None
    own, other = ("prompt", "expectedResults") if asks else ("expectedResults", "prompt")
    renamed = re.sub(own, other, path.name, flags=re.IGNORECASE)
    name = renamed if renamed != path.name else f"{other}.json"
    for neighbour in sorted(path.parent.iterdir()):
        if neighbour.name.lower() == name.lower():
            return neighbour
    raise InputError(
        f"{shown(path)}: holds only ACVP's {own}; put {name} beside it, or name internalProjection.json"
    )


def _joined(prompt: JsonObject, results: JsonObject) -> Iterator[tuple[str, JsonObject, JsonObject]]:
    if not any(test.has("key") or test.has("msg") for _, _, test in _tests(prompt)):
        prompt, results = results, prompt
    if prompt.has("vsId") and results.has("vsId") and prompt.values["vsid"] != results.values["vsid"]:
        raise InputError(f"{results.where}: its vsId is not that of {prompt.where}; they are not one pair")
    answers = {(g.get("tgId", 0), t.need("tcId", int)): t for _, g, t in _tests(results)}
    for name, group, test in _tests(prompt):
        answer = answers.pop((group.get("tgId", 0), test.need("tcId", int)), None)
        if answer is None:
            raise InputError(f"{results.where}: has no result for {name} of {prompt.where}")
        given = {key: value for key, value in answer.values.items() if value is not None}
        yield name, group, JsonObject(test.values | given, f"{prompt.where} with {answer.where}")
    for answer in answers.values():
        raise InputError(f"{answer.where}: is a result of no test in {prompt.where}")


def _sized(test: JsonObject, key: str, length_key: str) -> tuple[bytes, int]:
    """A field, and its length in bits."""
    value = test.hex(key)
    bits = test.get(length_key, 8 * len(value))
    # Older vector sets write an empty string as one zero byte.
    if bits == 0 and value == b"\0":
        return b"", 0
    if bits < 0 or (bits + 7) // 8 != len(value):
        raise InputError(f'{test.where}: "{key}" has {len(value)} bytes, but "{length_key}" is {bits} bits')
    return value, bits


def _aead(name: str, test: JsonObject, algorithm: Algorithm) -> KnownAnswer | Unfit:
    nonce_key, associated_key = ("nonce", "ad") if test.has("nonce") or test.has("ad") else ("iv", "aad")
    key, key_bits = _sized(test, "key", "keyLen")
    nonce, nonce_bits = _sized(test, nonce_key, f"{nonce_key}Len")
    associated, associated_bits = _sized(test, associated_key, f"{associated_key}Len")
    ciphertext, message_bits = _sized(test, "ct", "payloadLen")
    tag, tag_bits = _sized(test, "tag", "tagLen")
    if associated_bits % 8 or message_bits % 8:
        return Unfit(name, RAGGED)
    if reason := other_size(algorithm, key_bits, nonce_bits, tag_bits):
        return Unfit(name, reason)
    # Nonce masking, in section 4.2.2 of SP 800-232.
    if test.get("supportsNonceMasking", True) and test.get("secondKey", ""):
        if len(mask := test.hex("secondKey")) != len(nonce):
            raise InputError(f'{test.where}: "secondKey" has {len(mask)} bytes, but the nonce {len(nonce)}')
        nonce = bytes(a ^ b for a, b in zip(nonce, mask, strict=True))
    decrypts = not test.has("direction") or test.choice("direction", ["encrypt", "decrypt"]) == "decrypt"
    if decrypts and not test.get("testPassed", True):
        return KnownAnswer(name, Call(Operation.DECRYPT, ciphertext + tag, associated, key, nonce), None)
    message, _ = _sized(test, "pt", "payloadLen")
    return KnownAnswer(name, Call(Operation.ENCRYPT, message, associated, key, nonce), ciphertext + tag)


def _hash(name: str, test: JsonObject, algorithm: Algorithm) -> KnownAnswer | Unfit:
    if test.has("cs") and test.get("csLen", 1) and algorithm.kind is not Kind.CXOF:
        raise InputError(f'{test.where}: {algorithm.name} has no "cs"; is the file for another algorithm?')
    message, message_bits = _sized(test, "msg", "len")
    custom, custom_bits = _sized(test, "cs", "csLen") if algorithm.kind is Kind.CXOF else (b"", 0)
    digest, digest_bits = test.hex("md"), test.get("outLen", 0)
    if digest_bits or not digest:
        digest, digest_bits = _sized(test, "md", "outLen")
    if message_bits % 8 or custom_bits % 8 or digest_bits % 8:
        return Unfit(name, RAGGED)
    if algorithm.kind is not Kind.HASH and digest:
        return KnownAnswer(name, Call(Operation.HASH, message, custom, output_bytes=len(digest)), digest)
    if len(digest) != algorithm.output_bytes:
        raise InputError(
            f'{test.where}: "md" has {len(digest)} bytes, but {algorithm.name} gives '
            f"{algorithm.output_bytes}; is it cut short, or the file for another algorithm?"
        )
    return KnownAnswer(name, Call(Operation.HASH, message), digest)


def _unread(test: JsonObject) -> str | None:
    """A field that may change what the test means, though no reader uses it."""
    sizes = {0, *(4 * len(value) for value in test.values.values() if isinstance(value, str))}
    for key, value in test.values.items():
        is_length = _LENGTH.fullmatch(key) and not (key.endswith("len") and key[:-3] in _LENGTHS)
        # A length that is just that of some field cuts nothing short.
        if is_length and type(value) is int and value not in sizes:
            return key
    return next((key for key in _FOREIGN if test.values.get(key.lower())), None)


def _mode(document: JsonObject) -> str:
    named = document.get("algorithm", "ECB").upper().rpartition("AES-")[2]
    if named not in MODES:
        raise InputError(f"{document.where}: is for {quoted(named)}; the modes are {', '.join(MODES)}")
    return named


def _blocks(name: str, test: JsonObject, mode: str, algorithm: Algorithm) -> Iterable[KnownAnswer | Unfit]:
    (plain, bits), (sealed, _) = (_sized(test, key, "payloadLen") for key in ("pt", "ct"))
    if bits % 8:
        return [Unfit(name, RAGGED)]
    iv = b"" if mode == "ECB" and not test.get("iv", "") else test.hex("iv")
    return block_records(
        algorithm, name, test.where, mode, (_sized(test, "key", "keyLen")[0], iv, plain, sealed)
    )


def acvp_records(
    document: JsonObject, other: JsonObject | None, algorithm: Algorithm
) -> list[KnownAnswer | Unfit]:
    records: list[KnownAnswer | Unfit] = []
    for name, group, own in _joined(document, other) if other else _tests(document):
        # AES-GCM states its lengths for a group, and Ascon for a test.
        test = JsonObject(group.values | own.values, own.where)
        if test.get("testType", "AFT").upper() in ("MCT", "LDT", "CTR"):
            records.append(Unfit(name, "Monte Carlo, large-data and counter tests are not run"))
        elif unread := _unread(test):
            records.append(Unfit(name, f"the field {quoted(unread)} is not understood"))
        elif algorithm.kind is Kind.KERNELS:
            records += _blocks(name, test, _mode(document), algorithm)
        elif test.has("key") != (algorithm.kind is Kind.AEAD) and test.has("key") != test.has("msg"):
            raise InputError(f"{test.where}: is not a test of {algorithm.name}'s kind, {algorithm.kind}")
        else:
            records.append((_aead if algorithm.kind is Kind.AEAD else _hash)(name, test, algorithm))
    return records
