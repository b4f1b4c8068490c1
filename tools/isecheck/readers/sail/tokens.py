"""Finds its way through the tokens of a Sail file."""

import functools
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

__all__ = ["Token", "Tokens", "tokens", "without_comments"]

_COMMENT_OR_STRING = re.compile(r'"(?:\\.|[^"\\])*"|//[^\n]*|/\*', re.DOTALL)
_COMMENT_MARK = re.compile(r"/\*|\*/")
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


def without_comments(text: str) -> str:
    """The text with blanks for its comments, so that all else keeps its place."""
    parts, position = [], 0
    while found := _COMMENT_OR_STRING.search(text, position):
        end, depth = found.end(), int(found[0] == "/*")
        while depth and (mark := _COMMENT_MARK.search(text, end)):
            end, depth = mark.end(), depth + (1 if mark[0] == "/*" else -1)
        piece = text[found.start() : end]
        parts += [text[position : found.start()], piece if piece[0] == '"' else re.sub(r".", " ", piece)]
        position = end
    return "".join(parts) + text[position:]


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


class Tokens:
    """Positions are indices of tokens. A method raises IndexError if the file ends before what it seeks."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.tokens = [*tokens(text)]
        self.words = [token.text for token in self.tokens]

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
