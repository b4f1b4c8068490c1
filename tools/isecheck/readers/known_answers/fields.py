"""What all known-answer formats share: hexadecimal fields, and the sizes that an algorithm can run."""

import re

from isecheck.errors import InputError
from isecheck.readers.text import MEBIBYTE
from isecheck.readers.vectors.grid import quoted
from isecheck.readers.vectors.numbers import SPREADSHEET_NUMBER
from isecheck.records.algorithm import Algorithm

__all__ = [
    "MAX_FIELD_BYTES",
    "MAX_RECORDS",
    "MONTE_CARLO_CALLS",
    "RAGGED",
    "check_count",
    "hex_bytes",
    "other_size",
]

MAX_RECORDS = 200_000
MAX_FIELD_BYTES = MEBIBYTE
# Between two checkpoints, in NIST's validation of both ciphers and hashes.
MONTE_CARLO_CALLS = 1000
RAGGED = "a length is not a whole number of bytes"


def hex_bytes(text: str, where: str) -> bytes:
    digits = "".join(text.split())
    digits = digits[2:] if digits.startswith(("0x", "0X")) else digits
    if len(digits) > 2 * MAX_FIELD_BYTES:
        raise InputError(f"{where}: longer than the limit of {MAX_FIELD_BYTES // MEBIBYTE} MiB")
    try:
        return bytes.fromhex(digits)
    except ValueError:
        stray = re.search(r"[^0-9a-fA-F]", digits)
    if SPREADSHEET_NUMBER.fullmatch(digits):
        cause = "has been rounded by a spreadsheet; take the value from the original file"
    elif stray:
        cause = f"is not hexadecimal: character {stray.start() + 1} is {quoted(stray[0])}"
    else:
        cause = "has an odd number of digits; is it cut short?"
    raise InputError(f"{where}: {quoted(text)} {cause}")


def check_count(count: int, file: str) -> None:
    if count > MAX_RECORDS:
        raise InputError(f"{file}: more than the limit of {MAX_RECORDS} records; split the file")


def other_size(algorithm: Algorithm, key_bits: int, nonce_bits: int, tag_bits: int) -> str | None:
    """Why the algorithm cannot run a record of these sizes, if it cannot."""
    for name, bits, size in [
        ("key", key_bits, algorithm.key_bytes),
        ("nonce", nonce_bits, algorithm.nonce_bytes),
        ("tag", tag_bits, algorithm.tag_bytes),
    ]:
        if bits != 8 * size:
            return f"the {name} is not of {8 * size} bits"
    return None
