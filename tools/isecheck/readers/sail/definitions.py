"""The definitions at the top of a Sail file, and which of them need which."""

import functools
import itertools
import re
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass

from isecheck.readers.sail.tokens import Tokens, without_comments

__all__ = ["Definition", "definitions", "excerpt", "needed"]

# Sail makes these functions of a mapping.
_DIRECTION = re.compile(r"_(forwards|backwards)(_matches)?$")
_NAME = re.compile(r"[A-Za-z_?][\w?'#]*")


@dataclass(frozen=True, eq=False)
class Definition:
    # Its keyword, as in "function" or "function clause", or "$" for a directive.
    kind: str
    name: str
    # The members of an enum, or the constructors of a union.
    members: tuple[str, ...]
    # From the keyword on.
    words: Sequence[str]
    line: int
    # In the text, with its attributes.
    start: int
    end: int

    @property
    def names(self) -> tuple[str, ...]:
        return self.name, *self.members

    @property
    def is_operator(self) -> bool:
        return not _NAME.fullmatch(self.name)

    @functools.cached_property
    def mentions(self) -> frozenset[str]:
        return frozenset(_DIRECTION.sub("", word) for word in self.words)


def _members(text: Tokens, kind: str, at: int, end: int) -> Iterator[str]:
    if kind in ("enum clause", "union clause", "newtype"):
        yield next(word for word in text.words[text.find(at, "=") + 1 :] if not word.startswith("$["))
    elif kind in ("enum", "union"):
        brace = next((n for n in text.outside_brackets(at, end) if text.words[n] == "{"), None)
        inside = text.outside_brackets(at if brace is None else brace + 1, end - (brace is not None))
        before = ("=", "|") if brace is None else ("{", ",")
        yield from (text.words[n] for n in inside if text.words[n - 1] in before)


def _definition(text: Tokens, first: int, at: int, last: int) -> Definition:
    words = text.words[at : last + 1]
    kind, rest = ("$", words) if words[0][0] == "$" else (words[0], words[1:])
    if rest[0] == "clause":
        kind += " clause"
    # What may stand before the name: a precedence, or the kind of what is scattered.
    name = next(
        word for word in rest[kind.startswith(("infix", "scattered")) or " " in kind :] if word != "operator"
    )
    members = tuple(_members(text, kind, at, last + 1))
    span = text.tokens[first].start, text.tokens[last].end
    return Definition(kind, _DIRECTION.sub("", name.strip('"')), members, words, text.tokens[at].line, *span)


@functools.lru_cache(maxsize=512)
def definitions(source: str) -> Sequence[Definition]:
    """There are none in a text that cannot be split. Sail then has the word on what is wrong with it."""
    text, found, first = Tokens(source), [], 0
    try:
        for at, following in itertools.pairwise([*text.definitions, len(text.words)]):
            last = following - 1
            while text.words[last].startswith("$["):
                last -= 1
            if text.words[at] not in ("private", "scattered") or last > at:
                # Of "scattered function f", the second word has been taken for a start.
                keyword = at - (at > 0 and text.words[at - 1] == "scattered")
                found.append(_definition(text, first, keyword, last))
                first = last + 1
    except (IndexError, StopIteration):
        return ()
    return found


def needed(
    roots: Iterable[Definition],
    providers: Callable[[str], Iterable[Definition]],
    uses: Callable[[Definition], Iterable[str]] = lambda one: one.mentions,
) -> set[Definition]:
    """The roots, and all that they lead to. `providers` gives the definitions of a name."""
    found = set(roots)
    waiting, asked = list(found), set[str]()
    while waiting:
        for name in set(uses(waiting.pop())) - asked:
            asked.add(name)
            more = set(providers(name)) - found
            found |= more
            waiting += more
    return found


def excerpt(source: str, kept: Collection[Definition]) -> str:
    """The text with only these of its definitions, each on its own line, and without comments."""
    code, parts, position = without_comments(source), [], 0
    for one in (one for one in definitions(source) if one not in kept):
        parts += [code[position : one.start], "\n" * code.count("\n", one.start, one.end)]
        position = one.end
    return "".join(parts) + code[position:]
