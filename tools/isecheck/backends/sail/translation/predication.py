"""Turns a loop's `if x[i] == 0b1 then ...` into statements that always run, and choose their results.

Sail needs minutes for 64 rounds with a branch, and under a second for 64 without. This is done only to
statements that can have no other effect when the bit is clear: sums, shifts and logic on names.
"""

import re
from collections.abc import Iterator, Sequence

from isecheck.backends.sail.translation.editing import Editor

__all__ = ["overloads_operators", "predicate"]

_OPERATORS = {"+", "-", "^", "|", "&", "@", "<<", ">>", "==", "!=", "<", "<=", ">", ">="}
_CALLS = {"~", "zero_extend", "sign_extend", "zeros"}
_KEYWORDS = {
    "assert", "exit", "foreach", "if", "let", "match", "repeat", "return", "throw", "try", "var", "while",
}  # fmt: skip
# Such a test tells the type checker nothing that the statements could need.
_BIT_TEST = re.compile(r"\w+ \[ [^\[\]]+ \] [=!]= (0b[01]|bitone|bitzero)")
_NAME = re.compile(r"[\w']+")
_END = ";", "}", ")", ","


def overloads_operators(code: str) -> bool:
    """Whether one of those that may run in vain could have an effect."""
    overloaded = re.findall(r"\b(?:overload|function) (?:operator )?(\S+)", code)
    return not (_OPERATORS | _CALLS).isdisjoint(overloaded)


def _is_harmless(words: Sequence[str]) -> bool:
    return bool(words) and all(
        word in _CALLS
        or word in _OPERATORS
        or word in "(),"
        or (bool(_NAME.fullmatch(word)) and word not in _KEYWORDS and following != "(")
        for word, following in zip(words, [*words[1:], ""], strict=True)
    )


def _choice(editor: Editor, name: str, statement: int) -> tuple[str, str] | None:
    """The text around a choice of this variable's values, which keeps the type that it was declared with."""
    words, start = editor.words, max(at for at in editor.definitions if at < statement)
    declared = [at for at in range(start, statement) if words[at : at + 2] == ["var", name]]
    if len(declared) != 1 or words[declared[0] + 2] != ":":
        return None
    kind = declared[0] + 3
    if words[kind] in ("bits", "xlenbits"):
        return "isecheck_choose_bits(", ")"
    if words[kind] != "range":
        return None
    comma, close = editor.find(kind + 2, ","), editor.find(kind + 2, ")")
    low, high = " ".join(words[kind + 2 : comma]), " ".join(words[comma + 1 : close])
    return "isecheck_as_index(isecheck_choose_int(", f"), sizeof({low}), sizeof({high}))"


def _statements(editor: Editor, first: int) -> Iterator[tuple[int, int]]:
    """Where each one of a block, or the only one, starts and ends."""
    if editor.words[first] != "{":
        yield first, editor.find(first, *_END)
        return
    at = first + 1
    while editor.words[at] != "}":
        end = editor.find(at, ";", "}")
        yield at, end
        at = end + (editor.words[end] == ";")


def _texts(editor: Editor, at: int, end: int, taken: str, asserted: bool) -> tuple[str, str] | None:
    """What comes after the statement's second word and after its last. None if it must keep its branch."""
    words = editor.words[at:end]
    if words[0] == "let":
        return ("", "") if words[2:3] == ["="] and _is_harmless(words[3:]) and not asserted else None
    if words[0] == "assert":
        alone = editor.find(at + 2, ",", ")") == end - 1
        return (f"isecheck_implies({taken},", ")") if alone and _is_harmless(words[2:-1]) else None
    # After an assertion, an expression could need it to have a type.
    if words[1:2] != ["="] or not _is_harmless(words[2:]) or (asserted and len(words) > 3):
        return None
    choice = _choice(editor, words[0], at)
    return choice and (f"{choice[0]}{taken},", f", {words[0]}{choice[1]}")


def predicate(editor: Editor, at: int, unless: str = "false") -> bool:
    """Rewrite the `if` statement that starts here, if it is of that kind. With `unless`, it does nothing."""
    words, taken = editor.words, f"isecheck_taken_{at}"
    then = editor.find(at + 1, "then", opener=["if"])
    if not _BIT_TEST.fullmatch(" ".join(words[at + 1 : then])) or not _is_harmless(words[at + 3 : then - 3]):
        return False
    statements = list(_statements(editor, then + 1))
    after = editor.skip(then + 1) if words[then + 1] == "{" else statements[0][1]
    if words[after] not in (";", "}") or after > editor.last_of_definition(at) or "else" in words[then:after]:
        return False
    edits, asserted = [], False
    for start, end in statements:
        if not (texts := _texts(editor, start, end, taken, asserted)):
            return False
        is_assertion = words[start] == "assert"
        edits += [(start + 1, texts[0]), (end - 1 - is_assertion, texts[1])]
        asserted |= is_assertion
    editor.replace(at, at, f"(let {taken} = isecheck_unless({unless},")
    editor.replace(then, then, ") in")
    editor.after(after - 1, ")")
    for place, text in edits:
        editor.after(place, text)
    return True
