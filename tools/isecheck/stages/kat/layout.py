"""NIST's known-answer file for an algorithm: its inputs, and its text once the outputs are known."""

import hashlib
from collections.abc import Sequence
from typing import Any

from isecheck.records.algorithm import Algorithm, Kind
from isecheck.records.call import Call, Operation
from isecheck.records.known_answer import NIST_FIELDS, AnswerFile, KnownAnswer, Unfit

__all__ = ["file_text", "inputs", "listed", "sha256"]

_LONGEST_OF_TWO, _LONGEST_ALONE = 32, 1024


def inputs(algorithm: Algorithm) -> list[Call]:
    fields, _ = NIST_FIELDS[algorithm.kind]
    first_bytes = algorithm.known_answers.first_bytes if algorithm.known_answers else {}
    operation = Operation.ENCRYPT if algorithm.kind is Kind.AEAD else Operation.HASH

    def call(message: int, associated: int) -> Call:
        sizes = {"key": algorithm.key_bytes, "nonce": algorithm.nonce_bytes}
        sizes |= {"message": message, "associated": associated}
        values: dict[str, Any] = {
            attribute: bytes((first_bytes.get(name, 0) + n) % 256 for n in range(sizes[attribute]))
            for name, attribute in fields.items()
        }
        return Call(operation, **values)

    if "associated" in fields.values():
        lengths = range(_LONGEST_OF_TWO + 1)
        return [call(message, associated) for message in lengths for associated in lengths]
    return [call(message, 0) for message in range(_LONGEST_ALONE + 1)]


def listed(algorithm: Algorithm, on_core: bool) -> AnswerFile | None:
    """The known answers that the manifest gives for its kernels, if it gives any."""
    records, unfit = [], []
    for kernel in algorithm.kernels:
        for name, data, output in kernel.vectors:
            if on_core and kernel.on_request:
                unfit.append(Unfit(name, f"{kernel.name} is too slow to run on the core unasked"))
            else:
                records.append(KnownAnswer(name, Call(Operation.KERNEL, data, kernel=kernel.name), output))
    return AnswerFile(tuple(records), tuple(unfit)) if records or unfit else None


def file_text(algorithm: Algorithm, calls: Sequence[Call], outputs: Sequence[bytes]) -> str:
    fields, last = NIST_FIELDS[algorithm.kind]
    lines = []
    for count, (call, output) in enumerate(zip(calls, outputs, strict=True), 1):
        values = {name: getattr(call, attribute) for name, attribute in fields.items()} | {last: output}
        lines += [
            f"Count = {count}",
            *(f"{name} = {value.hex().upper()}" for name, value in values.items()),
            "",
        ]
    return "".join(f"{line}\n" for line in lines)


def sha256(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()
