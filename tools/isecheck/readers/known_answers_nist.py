"""Reads NIST's lightweight-cryptography layout: records of `Name = hex` lines."""

import io
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from isecheck.errors import InputError, suggestion
from isecheck.readers.known_answers_fields import check_count, hex_bytes, other_size
from isecheck.readers.vectors_grid import quoted
from isecheck.records.algorithm import Algorithm, Kind
from isecheck.records.call import Call, Operation
from isecheck.records.known_answer import NIST_FIELDS, Record, Unfit

__all__ = ["nist_records"]

_LINE = re.compile(r"""["']?(\w{1,40})["']?(?:\s*+[=:;,]++|\t|\s++(?=[0-9a-fA-F]++$)|$)(.*)""")
_COMMENT = re.compile(r"#|//")
# A title may start with a field's name, as in "Key: 128 bits".
_PROSE = re.compile(r"\w\s++[a-fA-F]*+[g-zG-Z]")
_PADDING = " \t\xa0\"';,="
_ALL_NAMES = {name.lower() for inputs, output in NIST_FIELDS.values() for name in (*inputs, output)}


@dataclass
class _Lines:
    """One record's lines: by name in lower case, the line number and the value."""

    first: int
    values: dict[str, tuple[int, str]] = field(default_factory=dict)
    others: dict[str, int] = field(default_factory=dict)

    @property
    def name(self) -> str:
        count = self.values.get("count", (0, ""))[1]
        return f"Count {count[:20]}, line {self.first}" if count else f"line {self.first}"


def _split(text: str, names: list[str], file: str) -> Iterator[_Lines]:
    """A name that comes again starts a record, so blank lines and the order of lines do not matter."""
    wanted = {"count", *(name.lower() for name in names)}
    record, started = _Lines(0), False
    for number, whole in enumerate(io.StringIO(text), 1):
        line = _COMMENT.split(whole, maxsplit=1)[0].strip()
        if not line.strip(_PADDING + "-*_") or line.startswith("["):
            continue
        found = _LINE.match(line)
        name = found[1].lower() if found else ""
        if not started and found and _PROSE.search(found[2]):
            continue
        if found and name in wanted:
            if name in record.values:
                yield record
                record = _Lines(0)
            record.first, started = record.first or number, True
            record.values[name] = (number, found[2].strip(_PADDING))
        elif found and "=" in line:
            record.others.setdefault(found[1], number)
        elif started:
            raise InputError(
                f'{file}: line {number}: {quoted(line)} is not of the form "Name = value"; '
                "keep each value on one line, and start a comment with #"
            )
    if started:
        yield record


def _missing(lines: _Lines, name: str, file: str) -> InputError:
    for other, number in list(lines.others.items())[:100]:
        if hint := suggestion(other, [name]) or (number > lines.first and f'; did you mean "{name}"?'):
            return InputError(f'{file}: line {number}: unknown name "{other}"{hint}')
    return InputError(f'{file}: {lines.name}: the record has no "{name}"; is it cut short?')


def _record(lines: _Lines, algorithm: Algorithm, file: str) -> Record | Unfit:
    inputs, last = NIST_FIELDS[algorithm.kind]
    for other, number in lines.others.items():
        if other.lower() in _ALL_NAMES:
            raise InputError(
                f'{file}: line {number}: {algorithm.name} has no "{other}"; '
                "is the file for another algorithm?"
            )
    values, places = {}, {}
    for name in (*inputs, last):
        if name.lower() not in lines.values:
            raise _missing(lines, name, file)
        number, text = lines.values[name.lower()]
        places[name] = f"{file}: line {number}, {name}"
        values[name] = hex_bytes(text, places[name])

    def wrong_size(name: str, size: int) -> InputError:
        return InputError(
            f"{places[name]}: has {len(values[name])} bytes, but {algorithm.name} needs {size} here; "
            "is it cut short, or the file for another algorithm?"
        )

    arguments: dict[str, Any] = {attribute: values[name] for name, attribute in inputs.items()}
    output, size = values[last], algorithm.output_bytes
    if algorithm.kind is Kind.AEAD:
        # No cipher has a key or nonce of a ragged size, so such a one is damage and is not skipped.
        for name, own in (("Key", algorithm.key_bytes), ("Nonce", algorithm.nonce_bytes)):
            if len(values[name]) != own and (not values[name] or len(values[name]) % 4):
                raise wrong_size(name, own)
        bits = (8 * len(values["Key"]), 8 * len(values["Nonce"]), 8 * algorithm.tag_bytes)
        if reason := other_size(algorithm, *bits):
            return Unfit(lines.name, reason)
        size = len(values["PT"]) + algorithm.tag_bytes
    elif algorithm.kind is not Kind.HASH and output:
        size = arguments["output_bytes"] = len(output)
    if len(output) != size:
        raise wrong_size(last, size)
    operation = Operation.ENCRYPT if algorithm.kind is Kind.AEAD else Operation.HASH
    return Record(lines.name, Call(operation, **arguments), output)


def nist_records(text: str, algorithm: Algorithm, file: str) -> list[Record | Unfit]:
    inputs, last = NIST_FIELDS[algorithm.kind]
    records: list[Record | Unfit] = []
    for lines in _split(text, [*inputs, last], file):
        records.append(_record(lines, algorithm, file))
        check_count(len(records), file)
    # An XOF's output that was cut off is a right answer of its own, so it would pass.
    sizes = [record.call.output_bytes or 0 for record in records[-3:] if isinstance(record, Record)]
    if len(sizes) > 1 and not text.endswith("\n") and sizes[0] == sizes[-2] > sizes[-1]:
        raise InputError(
            f"{file}: {records[-1].name}: the file ends within {last}, which is shorter than the others; "
            "is it cut short? If not, end the line"
        )
    return records
