"""Edits the tokens of a Sail file so that lines keep their numbers."""

from typing import NamedTuple

from isecheck.backends.sail.sources import SailFiles
from isecheck.readers.sail.tokens import Tokens

__all__ = ["Editor", "Place", "stop"]


class Place(NamedTuple):
    file: int
    line: int


def stop(kind: str, place: Place) -> str:
    """An assertion that fails wherever it is reached."""
    # After a plain `false`, the type checker would take anything for true.
    return f'assert(eq_bits(0b0, 0b1), "{kind} {place.file} {place.line}")'


class Editor(Tokens):
    def __init__(self, sources: SailFiles, file: int, text: str) -> None:
        super().__init__(text)
        self.sources, self.file = sources, file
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

    def message(self, kind: str, at: int) -> str:
        """For an assertion of this kind."""
        return f'"{kind} {self.file} {self.tokens[at].line}"'

    def replace(self, first: int, last: int, text: str) -> None:
        self._edits.append((self.tokens[first].start, self.tokens[last].end, 0, text))

    def after(self, at: int, text: str) -> None:
        # What closes an inner construct, which is seen later, comes first.
        self._edits.append((self.tokens[at].end, self.tokens[at].end, -len(self._edits), f" {text} "))
