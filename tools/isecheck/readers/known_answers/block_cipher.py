"""Tests of a block cipher in a mode, as in NIST's AESVS. Each block is a known answer of the bare cipher."""

import re
from collections.abc import Iterator

from isecheck.errors import InputError
from isecheck.readers.known_answers.fields import MONTE_CARLO_CALLS, check_count
from isecheck.readers.known_answers.lines import has_name, heading, split
from isecheck.records.algorithm import Algorithm, Direction
from isecheck.records.call import Call, Operation
from isecheck.records.known_answer import KnownAnswer, Unfit

__all__ = ["MODES", "aesvs_records", "block_records", "is_aesvs", "is_block_cipher"]

MODES = ("ECB", "CBC", "CFB128", "OFB", "CTR")
_MODE = re.compile(r"\b(ECB|CBC|CFB\d*|OFB|CTR|Counter|XTS|KWP?)(?:\b|Gen)", re.IGNORECASE)


def is_block_cipher(algorithm: Algorithm) -> bool:
    return any(kernel.block_cipher for kernel in algorithm.kernels)


def is_aesvs(text: str) -> bool:
    return has_name(text, "Plaintext") and has_name(text, "Ciphertext")


def _xor(one: bytes, other: bytes) -> bytes:
    return bytes(a ^ b for a, b in zip(one, other, strict=True))


def _blocks(mode: str, iv: bytes, plain: bytes, sealed: bytes, size: int) -> Iterator[tuple[bytes, bytes]]:
    """The cipher's input and output for each block, as SP 800-38A defines the mode."""
    for start in range(0, len(plain), size):
        p, c = plain[start : start + size], sealed[start : start + size]
        if mode in ("ECB", "CBC"):
            yield _xor(p, iv) if mode == "CBC" else p, c
        else:
            yield iv, _xor(p, c)
        if mode == "CTR":
            iv = ((int.from_bytes(iv) + 1) % 256**size).to_bytes(size)
        else:
            iv = _xor(p, c) if mode == "OFB" else c


def block_records(
    algorithm: Algorithm,
    name: str,
    where: str,
    mode: str,
    fields: tuple[bytes, bytes, bytes, bytes],
    *,
    monte_carlo: bool = False,
) -> Iterator[KnownAnswer | Unfit]:
    """`fields` are the key, the IV, the plaintext and the ciphertext. Each direction's kernel gets them."""
    key, iv, plain, sealed = fields
    if len(plain) != len(sealed) or not plain:
        raise InputError(f"{where}: the plaintext has {len(plain)} bytes and the ciphertext {len(sealed)}")
    kernels = [k for k in algorithm.kernels if k.block_cipher and k.input_bytes - k.output_bytes == len(key)]
    if not kernels and len(key) % 4:
        raise InputError(f"{where}: the key has {len(key)} bytes; is it cut short?")
    if not kernels:
        yield Unfit(name, f"{algorithm.name} takes no key of {8 * len(key)} bits")
    for kernel in kernels:
        size, is_ragged = kernel.output_bytes, len(plain) % kernel.output_bytes
        if len(iv) != (0 if mode == "ECB" else size):
            raise InputError(f"{where}: an IV of {len(iv)} bytes does not suit {mode} with blocks of {size}")
        if is_ragged and mode in ("ECB", "CBC"):
            raise InputError(f"{where}: {len(plain)} bytes are not whole blocks of {size}; is it cut short?")
        if is_ragged:
            yield Unfit(name, "the last block is partial")
        elif monte_carlo and mode != "ECB":
            yield Unfit(name, "Monte Carlo tests are run only for ECB")
        else:
            for number, pair in enumerate(_blocks(mode, iv, plain, sealed, size), 1):
                given, wanted = pair if kernel.block_cipher is Direction.ENCRYPT else pair[::-1]
                yield KnownAnswer(
                    f"{name}, block {number}" if len(plain) > size else name,
                    Call(Operation.KERNEL, given + key, kernel=kernel.name),
                    wanted,
                    calls=MONTE_CARLO_CALLS if monte_carlo else 1,
                )


def aesvs_records(text: str, algorithm: Algorithm, file: str) -> list[KnownAnswer | Unfit]:
    """Only the comments above the first record, or the file's name, tell the mode and the kind of test."""
    title, stem = heading(text), file.rpartition("/")[2]
    named = _MODE.search(title) or re.match(r"(ECB|CBC|CFB(?:128|8|1)|OFB|CTR)", stem, re.IGNORECASE)
    mode = named[1].upper().replace("COUNTER", "CTR") if named else None if has_name(text, "IV") else "ECB"
    if mode not in MODES:
        raise InputError(
            f"{file}: {f'is for {mode}' if mode else 'has IVs but names no mode'}; a comment such as "
            f'"# test data for CBC" above the first record must name one of {", ".join(MODES)}'
        )
    monte_carlo = bool(re.search(r"\bMCT\b|\bMonte\b", title) or re.search(r"MCT\d", stem))
    records: list[KnownAnswer | Unfit] = []
    for lines in split(text, ["Key", "IV", "Plaintext", "Ciphertext"], file):
        iv = lines.hex("IV") if lines.has("IV") or mode != "ECB" else b""
        fields = lines.hex("Key"), iv, lines.hex("Plaintext"), lines.hex("Ciphertext")
        where = f"{file}: {lines.name}"
        records += block_records(algorithm, lines.name, where, mode, fields, monte_carlo=monte_carlo)
        check_count(len(records), file)
    return records
