"""Makes each loop one of literal bounds, with an assertion that it takes no more rounds than that.

Sail's time for a function grows with the fourth power of its branches, and it unrolls a loop in place.
So a round gets no branch that it can do without.
"""

import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from isecheck.backends.sail.translation.editing import Editor
from isecheck.backends.sail.translation.predication import predicate
from isecheck.errors import InputError

__all__ = ["UNROLL", "Loops", "Rounds", "guessed_rounds"]

UNROLL = re.compile(r"\$\[\s*unroll\b\s*(.*?)\s*\]", re.DOTALL)
# For a loop whose rounds are known only at run time, and for any.
_ROUNDS, _MOST_ROUNDS = 64, 1024
# Most such loops go over the bits of a byte, and 64 rounds take minutes to translate.
_FEW_ROUNDS = 8
# More than a file has tokens, so that each loop has a number of its own.
_PER_FILE = 1 << 32
_CALL = re.compile(r"isecheck_loop_ends\(([^()]*)\)")
_NO_PLAIN_VALUE = {
    "=", "do", "else", "foreach", "if", "in", "let", "match", "repeat", "return", "then", "try", "until",
    "var", "while",
}  # fmt: skip


class Rounds(NamedTuple):
    most: int
    # Whether it takes as many wherever it runs.
    exact: bool = False
    # Whether it gets more if these are too few.
    tentative: bool = False


def _constant(text: str) -> int | None:
    found = re.fullmatch(r"(\d+)'([bh])(\w+)", text.strip())
    if not found:
        return None
    width, value = int(found[1]), int(found[3], 2 if found[2] == "b" else 16)
    return value - (value >> width - 1 << width)


def guessed_rounds(modules: Iterable[str], *, few: bool) -> dict[int, Rounds]:
    """By its number, what a translation shows of each foreach. The loop's assertion checks the guess."""
    unknown = _FEW_ROUNDS if few else _ROUNDS
    counts: dict[int, set[int | None]] = {}
    for call in (call for text in modules for call in _CALL.findall(text)):
        number, _, low, high, step = map(_constant, call.split(","))
        count = max((high - low) // step + 1, 0) if low is not None and high is not None and step else None
        if number:
            counts.setdefault(number, set()).add(count)
    guesses = {}
    for number, seen in counts.items():
        most = min(max(1, *(unknown if count is None else count for count in seen)), _MOST_ROUNDS)
        guesses[number] = Rounds(most, seen == {most}, few and None in seen)
    return guesses


class Loops:
    """Each public method takes the position of its keyword. A foreach that `rounds` lacks gets one round."""

    def __init__(self, editor: Editor, rounds: Mapping[int, Rounds], *, predicates: bool) -> None:
        self._predicates = predicates
        self._editor, self._words, self._rounds = editor, editor.words, rounds

    def _within_limit(self, at: int, rounds: int) -> int:
        if rounds > _MOST_ROUNDS:
            raise InputError(
                f"{self._editor.where(at)}: this loop is past the limit of {_MOST_ROUNDS} rounds"
            )
        return rounds

    def _asked(self, at: int) -> int | None:
        """The rounds that an attribute allows the loop."""
        for word in reversed(self._words[:at]):
            if (asked := UNROLL.fullmatch(word)) and asked[1].isdecimal():
                return self._within_limit(at, int(asked[1]))
            if word != "(" and not word.startswith("$["):
                break
        return None

    def foreach(self, at: int) -> None:
        editor, words = self._editor, self._words
        to = editor.find(at + 4, "to", "downto")
        by, close = editor.find(to + 1, "by", ")"), editor.find(to + 1, ")")
        end = close - 2 if words[close - 2 : close] in (["in", "inc"], ["in", "dec"]) else close
        bounds = [words[a + 1 : b] for a, b in ((at + 3, to), (to, min(by, end)), (by, end)) if a < b]
        if all(len(bound) == 1 and bound[0].isdecimal() for bound in bounds):
            self._without_branches(at, close + 1)
            span, stride = abs(int(bounds[1][0]) - int(bounds[0][0])), int(bounds[2][0]) if by < close else 1
            self._within_limit(at, span // stride + 1 if stride else _MOST_ROUNDS + 1)
            # Sail refuses an attribute without a number if it does not take the bounds for literals.
            editor.replace(at, at, "$[unroll] foreach")
            return
        asked, number = self._asked(at), editor.file * _PER_FILE + at
        most, exact, tentative = Rounds(asked) if asked else self._rounds.get(number, Rounds(1))
        first, last, step, index, k = (f"isecheck_{n}_{at}" for n in ("from", "to", "by", "index", "round"))
        down = words[to] == "downto" or words[end:close] == ["in", "dec"]
        span_text = f"{last}, {first}" if down else f"{first}, {last}"
        editor.replace(at, at + 3, f"let {first} = (")
        editor.replace(to, to, f") in let {last} = (")
        if by < close:
            editor.replace(by, by, f") in let {step} = (")
        test = "isecheck_loop_is" if exact else "isecheck_loop_ends"
        ends = f"{test}({0 if asked else number}, {most}, {span_text}, {step})"
        value = f"isecheck_index_{'down' if down else 'up'}({first}, {k}, {step})"
        outside = "" if exact else f"isecheck_is_outside({index}, {span_text})"
        is_guarded = self._without_branches(at, close + 1, outside)
        head = [
            ")" if by < close else f") in let {step} = 1",
            f"let () = assert({ends}, {editor.message('rounds' if tentative else 'loop', at)})",
            f"foreach ({k} from 0 to {most - 1}) let {index} = {value}",
            ("" if exact or is_guarded else f"if {outside} then () else ")
            + f"let {words[at + 2]} = isecheck_as_index({index}, {span_text}) in",
        ]
        editor.replace(end, close, " in ".join(head))

    def _without_branches(self, loop: int, body: int, outside: str = "") -> bool:
        """Turn each statement `if c then x = e` of a loop into `x = if c then e else x`, at least.

        True if the body now does nothing where `outside` holds.
        """
        editor, words = self._editor, self._words
        start = max(at for at in editor.definitions if at < loop)
        variables = {words[at + 1] for at in range(start, loop) if words[at] == "var"}
        statements = [body]
        if words[body] == "{":
            inside = editor.outside_brackets(body + 1, editor.skip(body) - 1)
            statements = [at for at in inside if words[at - 1] == ";" or at == body + 1]
        is_one_test = len(statements) == 1 and words[statements[0]] == "if"
        if self._predicates and outside and is_one_test and predicate(editor, statements[0], outside):
            return True
        for at in (at for at in statements if words[at] == "if"):
            if self._predicates and predicate(editor, at):
                continue
            then = editor.find(at + 1, "then", opener=["if"])
            braced = words[then + 1] == "{"
            name = then + 1 + braced
            if words[name] not in variables or words[name + 1] != "=":
                continue
            end = editor.find(name + 2, ";", "}", ")", ",")
            after = editor.skip(then + 1) if braced else end
            is_alone = not braced or (words[end:after] in (["}"], [";", "}"]) and words[after] in (";", "}"))
            plain = _NO_PLAIN_VALUE.isdisjoint(words[n] for n in editor.outside_brackets(name + 2, end))
            if is_alone and plain and end <= editor.last_of_definition(loop):
                editor.replace(at, at, f"{words[name]} = if")
                editor.replace(then + 1, name + 1, "(")
                editor.after(end - 1, f") else {words[name]}")
                if braced:
                    editor.replace(end, after - 1, "")
        return False

    def _bounded(self, at: int, test: str) -> str:
        """Make a foreach of a loop that Sail cannot translate, and give the check that opens its body."""
        limit = self._asked(at) or _ROUNDS
        loop = f"var isecheck_done_{at} : bool = false in foreach (isecheck_round_{at} from 0 to {limit})"
        self._editor.replace(at, at, f"{loop} if {test}")
        return f"assert(lt_int(isecheck_round_{at}, {limit}), {self._editor.message('loop', at)})"

    def while_loop(self, at: int) -> None:
        done, do = f"isecheck_done_{at}", self._editor.find(at + 1, "do", opener=["while"])
        check = self._bounded(at, f"({{ {done} = isecheck_opaque(or_bool({done}, not_bool(")
        self._editor.replace(do, do, f"))); {done} }}) then () else let () = {check} in")

    def repeat(self, at: int) -> None:
        check = self._bounded(at, f"isecheck_opaque(isecheck_done_{at}) then () else let () = {{")
        self._editor.after(at, f"{check};")
        until = self._editor.find(at + 1, "until", opener=["repeat"])
        self._editor.replace(until, until, f"}} in isecheck_done_{at} =")
