"""Reads a known-answer file, whose format is told by its content."""

import re
from pathlib import Path

from isecheck.errors import InputError
from isecheck.readers.inputs import input_text
from isecheck.readers.known_answers.acvp import acvp_records, other_half
from isecheck.readers.known_answers.block_cipher import aesvs_records, is_aesvs, is_block_cipher
from isecheck.readers.known_answers.cavp import cavp_records, is_cavp, is_monte_carlo, monte_carlo_records
from isecheck.readers.known_answers.json_objects import JsonObject, json_start, load, tests
from isecheck.readers.known_answers.lines import heading
from isecheck.readers.known_answers.nist import nist_records
from isecheck.readers.known_answers.wycheproof import wycheproof_records
from isecheck.readers.text import MEBIBYTE
from isecheck.readers.vectors.grid import visible
from isecheck.records.algorithm import Algorithm, Kind
from isecheck.records.known_answer import NIST_FIELDS, AnswerFile, KnownAnswer, Unfit
from isecheck.resources import shown

__all__ = ["MAX_BYTES", "read_known_answers"]

MAX_BYTES = 64 * MEBIBYTE


def _text(path: Path) -> str:
    return visible(input_text(path, MAX_BYTES))


def _no_file_fits(algorithm: Algorithm, file: str) -> InputError:
    return InputError(
        f"{file}: {algorithm.name} has only kernels, and none is marked as a block_cipher, "
        "so no known-answer file fits it but Wycheproof's XdhComp"
    )


def _json_records(path: Path, document: JsonObject, algorithm: Algorithm) -> list[KnownAnswer | Unfit]:
    signs = (test.has("result") or group.has("type") for _, group, test in tests(document))
    if not document.has("vsId") and any(signs):
        return wycheproof_records(document, algorithm)
    if algorithm.kind is Kind.KERNELS and not is_block_cipher(algorithm):
        raise _no_file_fits(algorithm, document.where)
    half = other_half(path, document)
    return acvp_records(document, load(_text(half), shown(half)) if half else None, algorithm)


def _text_records(text: str, algorithm: Algorithm, file: str) -> list[KnownAnswer | Unfit]:
    if algorithm.kind is Kind.KERNELS:
        if not is_block_cipher(algorithm):
            raise _no_file_fits(algorithm, file)
        return aesvs_records(text, algorithm, file)
    if is_aesvs(text) and not is_cavp(text):
        raise InputError(f"{file}: tests a bare block cipher, such as aes-128, which {algorithm.name} is not")
    if is_monte_carlo(text):
        return monte_carlo_records(text, algorithm, file)
    return (cavp_records if is_cavp(text) else nist_records)(text, algorithm, file)


def read_known_answers(path: Path, algorithm: Algorithm) -> AnswerFile:
    text, file = _text(path), shown(path)
    if json_start(text) is None:
        found = _text_records(text, algorithm, file)
        named = re.search(r'(.*)" information for|^(AESVS .*)', heading(text), re.MULTILINE)
        claims = (named[1] or named[2])[:80] if named else None
        inputs, output = NIST_FIELDS.get(algorithm.kind, (["KEY", "PLAINTEXT"], "CIPHERTEXT"))
        wanted = f'"Name = hex" lines for {", ".join(inputs)} and {output}, or CAVP, Wycheproof or ACVP tests'
    else:
        document = load(text, file)
        found = _json_records(path, document, algorithm)
        claims = " ".join(filter(None, [document.get("algorithm", ""), document.get("mode", "")]))[:80]
        wanted = 'tests under "testGroups"'
    if not found:
        raise InputError(f"{file}: holds no cases; {algorithm.name} needs {wanted}")
    return AnswerFile(
        tuple(record for record in found if isinstance(record, KnownAnswer)),
        tuple(record for record in found if isinstance(record, Unfit)),
        claims or None,
    )
