"""Gives each match, function, mapping and let that may lack a case a last one, which fails an assertion.

Sail's rewrite `guarded_pats` would add such cases too, but it lets one case's variables capture another's.
"""

import itertools
import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from isecheck.backends.sail.translation.editing import Editor, Place, stop
from isecheck.errors import InputError
from isecheck.readers.sail.tokens import without_comments

__all__ = ["Declared", "LastCases", "last_clauses", "no_case"]

_NAME = r"[\w?'#]+"
_ONLY_IN_CASES = ("true", "false", "bitzero", "bitone", "::", "|", "if", "when")


def no_case(place: Place) -> str:
    return f"{{ {stop('match', place)}; exit() }}"


def _no_mapping(direction: str, place: Place) -> str:
    """The guard is false, so the mapping matches what it did. modules.py keeps the assertion for calls."""
    return f"{direction} _ if ({{ {stop('mapping', place)}; eq_bits(0b0, 0b1) }}) => exit()"


def last_clauses(name: str, kind: str, place: Place) -> str:
    """For a scattered function or mapping."""
    if kind == "function":
        return f"function clause {name} _ = {no_case(place)} "
    return "".join(f"mapping clause {name} = {_no_mapping(way, place)} " for way in ("forwards", "backwards"))


@dataclass(frozen=True)
class Declared:
    """What the patterns in any file may name."""

    # The members of each enum that is not scattered.
    enums: Collection[frozenset[str]]
    members: Collection[str]
    # Those that are alone in their union.
    sole_constructors: Collection[str]
    with_val: Collection[str]

    @classmethod
    def of(cls, code: str) -> "Declared":
        """`code` is the tokens of all files, with a space between them."""
        bodies = re.findall(rf"\benum (?!clause ){_NAME} (?:= ({_NAME}(?: \| {_NAME})*)|[^{{]*?\{{([^}}]*))",
                            code.replace("scattered enum", ""))  # fmt: skip
        enums = [frozenset(re.findall(_NAME, "".join(body))) for body in bodies]
        scattered = re.findall(rf"\benum clause {_NAME} = ({_NAME})", code)
        sole = re.findall(rf"\bnewtype [^=]*= ({_NAME})|\bunion {_NAME} = \{{ ({_NAME}) :[^:}}]*\}}", code)
        return cls(
            enums,
            {*itertools.chain(scattered, *enums)},
            {*itertools.chain(*sole), *(f"Mk_{name}" for name in re.findall(rf"\bbitfield ({_NAME})", code))},
            set(re.findall(r"\bval ((?:operator )?\S+)", code)),
        )


class LastCases:
    """Each public method takes the position of its keyword."""

    def __init__(self, editor: Editor, declared: Declared) -> None:
        self._editor, self._words, self._declared = editor, editor.words, declared

    def _can_fail(self, at: int, end: int) -> bool:
        while at < end:
            word = self._words[at]
            if word in (":", "as"):
                at = self._editor.find(at, ",", ")", "]", "}", "=", "@", "if", "when", "->")
                continue
            is_applied = self._words[at + 1] == "(" and re.fullmatch(_NAME, word)
            if is_applied and word not in self._declared.sole_constructors:
                return True
            if word[0] in '"0123456789' or word in _ONLY_IN_CASES or word in self._declared.members:
                return True
            at += 1
        return False

    def _covers_all(self, patterns: Sequence[Sequence[str]]) -> bool:
        """Whether it is plain that no case is missing. Without an assertion, a large table stays small."""
        alone = frozenset(pattern[0] for pattern in patterns if len(pattern) == 1)
        digits = {word.replace("_", "").lower() for word in alone if re.fullmatch(r"0[xb]\w+", word)}
        tables = {base: {one[2:] for one in digits if one[1] == mark} for base, mark in ((2, "b"), (16, "x"))}
        return (
            "_" in alone
            or alone == {"true", "false"}
            or alone in self._declared.enums
            or any(table and len(table) == base ** len(min(table)) for base, table in tables.items())
        )

    def _cases(self, brace: int) -> Iterator[list[int]]:
        """For each, its positions outside brackets."""
        inside = self._editor.outside_brackets(brace + 1, self._editor.skip(brace) - 1)
        for is_comma, case in itertools.groupby(inside, lambda at: self._words[at] == ","):
            if not is_comma:
                yield list(case)

    def _split(self, case: Sequence[int], arrow: str) -> tuple[list[str], list[str]] | None:
        words = [self._words[at] for at in case]
        return (words[: words.index(arrow)], words[words.index(arrow) + 1 :]) if arrow in words else None

    def _append(self, brace: int, case: str) -> None:
        last = self._editor.skip(brace) - 2
        self._editor.after(last, case if self._words[last] == "," else f", {case}")

    def match(self, at: int) -> None:
        brace, unclosed = at, 0
        # What is matched may have blocks, and matches of its own.
        while True:
            unclosed += self._words[brace] in ("match", "catch")
            cases = list(self._cases(brace)) if self._words[brace] == "{" else []
            patterns = [parts[0] for case in cases if (parts := self._split(case, "=>"))]
            unclosed -= bool(patterns)
            if not unclosed:
                break
            brace = self._editor.skip(brace)
        if not self._covers_all(patterns):
            self._append(brace, f"_ => {no_case(self._editor.place(at))}")

    def mapping(self, at: int) -> None:
        if self._words[at + 1] == "clause" or self._words[at - 1] == "scattered":
            return
        brace = self._editor.find(at, "=") + 1
        sides = [parts for case in self._cases(brace) if (parts := self._split(case, "<->"))]
        # A guard on either side holds for both directions.
        sides = [parts for parts in sides if not {"if", "when"} & {*parts[0], *parts[1]}]
        lacking = [
            _no_mapping(direction, self._editor.place(at))
            for side, direction in enumerate(("forwards", "backwards"))
            if not self._covers_all([parts[side] for parts in sides])
        ]
        if lacking:
            self._append(brace, ", ".join(lacking))

    def function(self, at: int) -> None:
        editor, words = self._editor, self._words
        if words[at + 1] in ("clause", "{") or words[at - 1] == "scattered":
            return
        last = editor.last_of_definition(at)
        head = max(one for one in editor.outside_brackets(at, last) if one == at or words[one] == "and")
        pattern = head + 2 + (words[head + 1] == "operator")
        name = " ".join(words[head + 1 : pattern])
        if words[pattern] == "forall":
            pattern = editor.find(pattern, ".") + 1
        if not self._can_fail(pattern, editor.find(pattern, "=", "->")):
            return
        if name not in self._declared.with_val:
            raise InputError(
                f"{editor.where(at)}: the arguments of {name} may fail to match, which isecheck can rule out "
                "only for a function that has a val; declare its type with one"
            )
        editor.after(last, f"and {name} _ = {no_case(editor.place(at))}")

    def let(self, at: int) -> None:
        editor = self._editor
        equals = editor.find(at + 1, "=")
        # One at the top of a file is evaluated once, as the C model starts.
        if self._can_fail(at + 1, equals) and at not in editor.definitions:
            pattern = without_comments(editor.text[editor.tokens[at].end : editor.tokens[equals].start])
            arms = f"{' '.join(pattern.split())} => (), _ => {stop('match', editor.place(at))}"
            editor.after(equals, "{ let isecheck_bound =")
            end = editor.find(equals + 1, "in", ";", "}", opener=["let", "var"])
            editor.after(end - 1, f"; match isecheck_bound {{ {arms} }}; isecheck_bound }}")
