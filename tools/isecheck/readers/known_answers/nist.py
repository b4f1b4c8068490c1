"""Reads NIST's lightweight-cryptography layout, and CAVP's for a hash or an XOF, which adds lengths."""

from typing import Any

from isecheck.errors import InputError
from isecheck.readers.known_answers.fields import RAGGED, check_count, other_size
from isecheck.readers.known_answers.lines import Lines, has_name, split
from isecheck.records.algorithm import Algorithm, Kind
from isecheck.records.call import Call, Operation
from isecheck.records.known_answer import NIST_FIELDS, KnownAnswer, Unfit

__all__ = ["nist_records"]

_ALL_NAMES = {name.lower() for inputs, output in NIST_FIELDS.values() for name in (*inputs, output)}


def _record(lines: Lines, algorithm: Algorithm, last: str) -> KnownAnswer | Unfit:
    inputs, _ = NIST_FIELDS[algorithm.kind]
    for other, number in lines.others.items():
        if other.lower() in _ALL_NAMES:
            raise InputError(
                f'{lines.file}: line {number}: {algorithm.name} has no "{other}"; '
                "is the file for another algorithm?"
            )
    values = {name: lines.hex(name) for name in (*inputs, last)}
    for name, length in (("Msg", "Len"), (last, "Outputlen")) if "Msg" in values else ():
        bits = lines.bits(length)
        # Other files count bytes under these names.
        if bits == len(values[name]) != 1:
            continue
        # CAVP writes an empty message as one zero byte.
        if bits == 0 and values[name] == b"\0":
            values[name] = b""
        elif bits is not None and (bits + 7) // 8 != len(values[name]):
            raise InputError(
                f"{lines.place(name)}: has {len(values[name])} bytes, but {length} is {bits} bits"
            )
        elif bits and bits % 8:
            return Unfit(lines.name, RAGGED)

    def wrong_size(name: str, size: int) -> InputError:
        return InputError(
            f"{lines.place(name)}: has {len(values[name])} bytes, but {algorithm.name} needs {size} here; "
            "is it cut short, or the file for another algorithm?"
        )

    arguments: dict[str, Any] = {attribute: values[name] for name, attribute in inputs.items()}
    output, size = values[last], algorithm.output_bytes
    if algorithm.kind is Kind.AEAD:
        # No cipher has a key or nonce of a ragged size, so such a one is damage and is not skipped.
        for name, own in (("Key", algorithm.key_bytes), ("Nonce", algorithm.nonce_bytes)):
            if len(values[name]) != own and (not values[name] or len(values[name]) % 4):
                raise wrong_size(name, own)
        sizes = (8 * len(values["Key"]), 8 * len(values["Nonce"]), 8 * algorithm.tag_bytes)
        if reason := other_size(algorithm, *sizes):
            return Unfit(lines.name, reason)
        size = len(values["PT"]) + algorithm.tag_bytes
    elif algorithm.kind is not Kind.HASH and output:
        size = arguments["output_bytes"] = len(output)
    if len(output) != size:
        raise wrong_size(last, size)
    operation = Operation.ENCRYPT if algorithm.kind is Kind.AEAD else Operation.HASH
    return KnownAnswer(lines.name, Call(operation, **arguments), output)


def nist_records(text: str, algorithm: Algorithm, file: str) -> list[KnownAnswer | Unfit]:
    inputs, last = NIST_FIELDS[algorithm.kind]
    records: list[KnownAnswer | Unfit] = []
    if algorithm.kind is Kind.XOF and has_name(text, "Output") and not has_name(text, last):
        last = "Output"
    for lines in split(text, [*inputs, last, *(("Len", "Outputlen") if "Msg" in inputs else ())], file):
        records.append(_record(lines, algorithm, last))
        check_count(len(records), file)
    # An XOF's output that was cut off is a right answer of its own, so it would pass.
    sizes = [record.call.output_bytes or 0 for record in records[-3:] if isinstance(record, KnownAnswer)]
    if len(sizes) > 1 and not text.endswith("\n") and sizes[0] == sizes[-2] > sizes[-1]:
        raise InputError(
            f"{file}: {records[-1].name}: the file ends within {last}, which is shorter than the others; "
            "is it cut short? If not, end the line"
        )
    return records
