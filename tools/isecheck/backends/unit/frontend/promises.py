"""What the RTL promises a synthesis tool: unique, unique0, priority, full_case and parallel_case."""

import re
from collections import defaultdict
from collections.abc import Iterator
from enum import Flag, auto

from pyslang import parsing, syntax

from isecheck.backends.unit.frontend.parsing import Node, Parsed, nodes, tokens
from isecheck.backends.unit.frontend.readings import VENDORS

__all__ = ["Promise", "find_promises"]

_Syntax, _Token = syntax.SyntaxKind, parsing.TokenKind


class Promise(Flag):
    # Some branch is always taken.
    FULL = auto()
    # No two branches could be.
    PARALLEL = auto()


_KEYWORDS = {
    _Token.UniqueKeyword: Promise.FULL | Promise.PARALLEL,
    _Token.Unique0Keyword: Promise.PARALLEL,
    _Token.PriorityKeyword: Promise.FULL,
}
_WORDS = {
    Promise.FULL: r"full_case|case\s*=.*\bfull",
    Promise.PARALLEL: r"parallel_case|case\s*=.*\bparallel",
}
# These make one vendor's tool build something other than the text.
_UNSUPPORTED = r"one_hot|one_cold|map_to_module|map_to_operator|read_comments_as_hdl\s+on"
_ANY_WORD = "|".join([*_WORDS.values(), _UNSUPPORTED])
_PRAGMA = re.compile(
    rf"[/*\s]*(?:(?:{VENDORS})[\s,]+)*(?:\w+_\w+[\s,]+)*(?:{_ANY_WORD})\b", re.IGNORECASE | re.DOTALL
)
_HAS_VENDOR = re.compile(rf"[/*\s]*(?:{VENDORS})(?:\s|full_|parallel_)", re.IGNORECASE)


def _named_in(text: str) -> Promise:
    found = Promise(0)
    for promise, words in _WORDS.items():
        found |= promise if re.search(rf"(?:{words})\b", text, re.IGNORECASE) else Promise(0)
    return found


def _pragmas(token: parsing.Token) -> Iterator[str]:
    """The comments before a token that speak to a tool, also those that stand before a directive there."""
    for trivia in token.trivia:
        if trivia.kind == parsing.TriviaKind.Directive:
            yield from _pragmas(trivia.syntax().getFirstToken())
        elif _HAS_VENDOR.match(text := trivia.getRawText()):
            yield text


def _header(case: Node) -> list[parsing.Token]:
    """The tokens that a pragma of this case statement may stand before."""
    first = case.items[0].getFirstToken() if len(case.items) else case.endcase
    return [case.getFirstToken(), case.caseKeyword, case.openParen, case.closeParen, first, case.endcase]


def _commented(parsed: Parsed, statements: list[Node]) -> Iterator[tuple[Node, Promise]]:
    files = parsed.sources.snapshot.files.values()
    if not any(re.search(_ANY_WORD.encode(), text, re.IGNORECASE) for text in files):
        return
    owners = {token.location: case for case in statements for token in _header(case)}
    for token in tokens(parsed.tree.root):
        for pragma in _pragmas(token):
            # In its place, a tool finds the word among any others. Elsewhere, that is prose.
            if not _PRAGMA.match(pragma) and token.location not in owners:
                continue
            if word := re.search(_UNSUPPORTED, pragma, re.IGNORECASE):
                raise parsed.refusal(
                    token, f"the pragma {word[0]} makes a tool build what is not written; remove it"
                )
            if token.location not in owners:
                cause = f'tools differ on what "{pragma.strip()}" is for; put it right after case (...)'
                raise parsed.refusal(token, cause)
            yield owners[token.location], _named_in(pragma)


def find_promises(parsed: Parsed) -> dict[Node, Promise]:
    """By the syntax of the case or if statement."""
    found: dict[Node, Promise] = defaultdict(lambda: Promise(0))
    statements = nodes(parsed.tree.root, _Syntax.CaseStatement, _Syntax.ConditionalStatement)
    for statement in statements:
        found[statement] |= _KEYWORDS.get(statement.uniqueOrPriority.kind, Promise(0))
        for attribute in statement.attributes:
            found[statement] |= _named_in(" ".join(token.valueText for token in tokens(attribute)))
    for case, promise in _commented(parsed, [s for s in statements if s.kind == _Syntax.CaseStatement]):
        found[case] |= promise
    return {statement: promise for statement, promise in found.items() if promise}
