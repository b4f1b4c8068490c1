"""Finds its way through the tokens of a Sail file, and edits them so that lines keep their numbers."""

import functools
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from isecheck.backends.sail.sources import SailFiles, without_comments

__all__ = ["Editor", "Place", "stop", "tokens"]

_TOKEN = re.compile(r"""
    "(?:\\.|[^"\\])*" | \$\[[^\]]*\] | \$\w[^\n]* | [\w?'#]+ | [-!%&*+./:<=>@^|]+(?:_\w+)? | \S
""", re.VERBOSE | re.DOTALL)  # fmt: skip
_OPENERS = {"(": ")", "[": "]", "{": "}"}
_DEFINITIONS = {
    "bitfield", "constraint", "default", "end", "enum", "function", "infix", "infixl", "infixr",
    "instantiation", "mapping", "newtype", "outcome", "overload", "private", "register", "scattered",
    "struct", "termination_measure", "type", "union", "val",
}  # fmt: skip
_BEFORE_EXPRESSION = {
    "=", "=>", "do", "else", "if", "in", "match", "repeat", "return", "then", "throw", "try", "until", "when",
    "while",
}  # fmt: skip


class Place(NamedTuple):
    file: int
    line: int


class Token(NamedTuple):
    text: str
    start: int
    line: int

    @property
    def end(self) -> int:
        return self.start + len(self.text)


def tokens(text: str) -> Iterator[Token]:
    line, position = 1, 0
    for found in _TOKEN.finditer(without_comments(text)):
        line, position = line + text.count("\n", position, found.start()), found.start()
        yield Token(found[0], position, line)


def stop(kind: str, place: Place) -> str:
    """An assertion that fails wherever it is reached."""
    # After a plain `false`, the type checker would take anything for true.
    return f'assert(eq_bits(0b0, 0b1), "{kind} {place.file} {place.line}")'


class Editor:
    """Positions are indices of tokens. A method raises IndexError if the file ends before what it seeks."""

    def __init__(self, sources: SailFiles, file: int, text: str) -> None:
        self.sources, self.file, self.text = sources, file, text
        self.tokens = [*tokens(text)]
        self.words = [token.text for token in self.tokens]
        # Where each starts and ends, its rank among those that start there, and its text.
        self._edits: list[tuple[int, int, int, str]] = []

    def edited(self) -> str:
        parts, position = [], 0
        for start, end, _, new in sorted(self._edits):
            if start >= position:
                parts += [self.text[position:start], new, "\n" * self.text.count("\n", start, end)]
                position = end
        return "".join(parts) + self.text[position:]

    def place(self, at: int) -> Place:
        return Place(self.file, self.tokens[at].line)

    def where(self, at: int) -> str:
        return self.sources.place(*self.place(at))

    def replace(self, first: int, last: int, text: str) -> None:
        self._edits.append((self.tokens[first].start, self.tokens[last].end, 0, text))

    def after(self, at: int, text: str) -> None:
        # What closes an inner construct, which is seen later, comes first.
        self._edits.append((self.tokens[at].end, self.tokens[at].end, -len(self._edits), f" {text} "))

    def skip(self, at: int) -> int:
        """What follows a token, or the brackets that it opens."""
        word = self.words[at]
        return self.find(at + 1, _OPENERS[word]) + 1 if word in _OPENERS else at + 1

    def outside_brackets(self, start: int, end: int) -> Iterator[int]:
        while start < end:
            yield start
            start = self.skip(start)

    def find(self, at: int, *ends: str, opener: Sequence[str] = ()) -> int:
        """The first of the ends from here on, outside brackets. Each opener owns one `ends[0]`."""
        unclosed = 0
        while self.words[at] not in ends or (unclosed and self.words[at] == ends[0]):
            unclosed += (self.words[at] in opener) - (self.words[at] == ends[0])
            at = self.skip(at)
        return at

    @functools.cached_property
    def definitions(self) -> list[int]:
        """Where each definition or directive at the top of the file starts."""
        starts, in_expression = [], False
        for at in self.outside_brackets(0, len(self.words)):
            word = self.words[at]
            if word.startswith("$["):
                continue
            # Some of these words also start an expression or a type, and then a bracket follows.
            is_keyword = word in _DEFINITIONS and self.words[at + 1] not in _OPENERS
            if is_keyword or word[0] == "$" or (word == "let" and not in_expression):
                starts.append(at)
            in_expression = word in _BEFORE_EXPRESSION or self.words[at - 1] == "foreach"
        return starts

    def last_of_definition(self, at: int) -> int:
        last = next((start for start in self.definitions if start > at), len(self.words)) - 1
        while self.words[last].startswith("$["):
            last -= 1
        return last
