"""Splits text of `Name = value` lines into records, for NIST's two layouts."""

import io
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field

from isecheck.errors import InputError, suggestion
from isecheck.readers.known_answers.fields import hex_bytes
from isecheck.readers.vectors.grid import quoted

__all__ = ["Lines", "has_name", "heading", "split"]

_LINE = re.compile(r"""["']?(\w{1,40})["']?(?:\s*+[=:;,]++|\t|\s++(?=[0-9a-fA-F]++$)|$)(.*)""")
_SECTION = re.compile(r"""["']?\[\s*+(\w{1,40})[\s=:;,"']++([0-9]{1,9})\s*+\]""")
_COMMENT = re.compile(r"#|//")
# A title may start with a field's name, as in "Key: 128 bits".
_PROSE = re.compile(r"\w\s++[a-fA-F]*+[g-zG-Z]")
# Names in NIST's other files that change what a record means. A reader that does not use one refuses it.
_MEANINGFUL = {
    "result",
    "seed",
    "salt",
    "n",
    "s",
    "customization",
    "tag",
    "iv",
    "aad",
    "adata",
    "payload",
    "mac",
}
_PADDING = " \t\xa0\"';,="


@dataclass
class Lines:
    """One record's lines: by name in lower case, the line number and the value."""

    file: str
    first: int = 0
    values: dict[str, tuple[int, str]] = field(default_factory=dict)
    others: dict[str, int] = field(default_factory=dict)
    # The numbers of the lines such as [Taglen = 128] above it.
    section: Mapping[str, int] = field(default_factory=dict)

    @property
    def name(self) -> str:
        count = self.values.get("count", (0, ""))[1]
        return f"Count {count[:20]}, line {self.first}" if count else f"line {self.first}"

    def has(self, name: str) -> bool:
        return name.lower() in self.values

    def place(self, name: str) -> str:
        return f"{self.file}: line {self.values[name.lower()][0]}, {name}"

    def hex(self, name: str) -> bytes:
        if not self.has(name):
            raise self._missing(name)
        return hex_bytes(self.values[name.lower()][1], self.place(name))

    def bits(self, name: str) -> int | None:
        """A length that the record or its section states."""
        if not self.has(name):
            return self.section.get(name.lower())
        text = self.values[name.lower()][1]
        if not re.fullmatch("[0-9]{1,9}", text):
            raise InputError(f"{self.place(name)}: {quoted(text)} is not a number of bits")
        return int(text)

    def _missing(self, name: str) -> InputError:
        for other, number in list(self.others.items())[:100]:
            if hint := suggestion(other, [name]) or (number > self.first and f'; did you mean "{name}"?'):
                return InputError(f'{self.file}: line {number}: unknown name "{other}"{hint}')
        return InputError(f'{self.file}: {self.name}: the record has no "{name}"; is it cut short?')


def has_name(text: str, name: str) -> bool:
    """Whether some line gives it a value."""
    return bool(
        re.search(rf"""^[ \t\xa0"']*+{name}["']?[\s=:;,"']++(?:0x)?[0-9a-f]{{2}}""", text, re.I | re.M)
    )


def heading(text: str) -> str:
    """The comments above the first record."""
    top = re.split(r"(?m)^[ \t]*+\w+[ \t]*+=", text[:10_000], maxsplit=1)[0]
    return "\n".join(line.strip(_PADDING + "#/\r") for line in top.split("\n") if _COMMENT.search(line))


def split(text: str, names: Iterable[str], file: str) -> Iterator[Lines]:
    """A name that comes again starts a record, so blank lines and the order of lines do not matter."""
    wanted = {"count", *(name.lower() for name in names)}
    record, started, section = Lines(file), False, dict[str, int]()
    for number, whole in enumerate(io.StringIO(text), 1):
        line = _COMMENT.split(whole, maxsplit=1)[0].strip()
        if stated := _SECTION.match(line):
            section = {**section, stated[1].lower(): int(stated[2])}
        if stated or not line.strip(_PADDING + "-*_") or line.startswith("["):
            continue
        found = _LINE.match(line)
        name = found[1].lower() if found else ""
        if not started and found and _PROSE.search(found[2]):
            continue
        if found and name in wanted:
            if name in record.values:
                yield record
                record = Lines(file)
            if not record.values:
                record.first, record.section, started = number, section, True
            record.values[name] = (number, found[2].strip(_PADDING))
        elif found and "=" in line:
            if name in _MEANINGFUL and found[2].strip(_PADDING):
                raise InputError(
                    f'{file}: line {number}: "{found[1]}" changes what a record means, and these records '
                    "have no such field; is the file for another algorithm?"
                )
            record.others.setdefault(found[1], number)
        elif started:
            raise InputError(
                f'{file}: line {number}: {quoted(line)} is not of the form "Name = value"; '
                "keep each value on one line, and start a comment with #"
            )
    if started:
        yield record
