"""Edits the copy of a user's Sail that the SystemVerilog back end reads, so that it drops no path.

That back end leaves out a path on which the C model stops, and says nothing. Each such place gets an
assertion here, whose message is its kind, its file's index and its line. Lines keep their numbers.
"""

import itertools
import re
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from isecheck.backends.sail.sources import SailFiles, without_comments
from isecheck.errors import InputError

__all__ = ["UNAUDITED", "Instrumented", "Place", "instrumented"]

# Takes the place of a primitive that the user binds, followed by the file's index and the line.
UNAUDITED = "isecheck_unaudited"
_ROUNDS = 64
_TOKEN = re.compile(r"""
    "(?:\\.|[^"\\])*" | \$\[[^\]]*\] | \$\w[^\n]* | [\w?'#]+ | [-!%&*+./:<=>@^|]+(?:_\w+)? | \S
""", re.VERBOSE | re.DOTALL)  # fmt: skip
_OPENERS = {"(": ")", "[": "]", "{": "}"}
_AUDITED_LIBRARIES = {
    "arith", "dec_bits", "exception", "exception_basic", "exception_result", "flow", "generic_equality",
    "hex_bits", "hex_bits_signed", "mapping", "option", "prelude", "result", "reverse_endianness", "smt",
    "string", "vector", "vector_dec",
}  # fmt: skip
# For a primitive of the C library, the function of Sail's library that binds it, and its arguments.
_LIBRARY_NAMES = {
    "add_int": ("add_atom", 2), "sub_int": ("sub_atom", 2), "mult_int": ("mult_atom", 2),
    "neg_int": ("negate_atom", 1), "abs_int": ("abs_int_atom", 1), "not": ("not_bool", 1),
    "lt": ("lt_int", 2), "lteq": ("lteq_int", 2), "gt": ("gt_int", 2), "gteq": ("gteq_int", 2),
    "and_bits": ("and_vec", 2), "or_bits": ("or_vec", 2), "xor_bits": ("xor_vec", 2),
    "not_bits": ("not_vec", 1), "append": ("bitvector_concat", 2), "zeros": ("sail_zeros", 1),
    "shiftl": ("sail_shiftleft", 2), "shiftr": ("sail_shiftright", 2),
    "arith_shiftr": ("sail_arith_shiftright", 2), "sail_truncate": ("truncate", 2),
    "zero_extend": ("sail_zero_extend", 2), "sign_extend": ("sail_sign_extend", 2),
    "sail_unsigned": ("unsigned", 1), "sail_signed": ("signed", 1), "pow2": ("pow2", 1),
    "count_leading_zeros": ("count_leading_zeros", 1), "count_trailing_zeros": ("count_trailing_zeros", 1),
    "get_slice_int": ("get_slice_int", 3), "slice": ("slice", 3),
    **{name: (name, 2) for name in (
        "add_bits", "add_bits_int", "sub_bits", "eq_bits", "neq_bits", "eq_int", "eq_bool", "ediv_int",
        "emod_int", "tdiv_int", "tmod_int", "max_int", "min_int", "shl_int", "shr_int", "replicate_bits",
    )},
}  # fmt: skip


class Place(NamedTuple):
    file: int
    line: int


class Instrumented(NamedTuple):
    copies: list[str]
    # Definitions that must follow the copies.
    definitions: str


class _Token(NamedTuple):
    text: str
    start: int
    line: int

    @property
    def end(self) -> int:
        return self.start + len(self.text)


def _tokens(text: str) -> Iterator[_Token]:
    line, position = 1, 0
    for found in _TOKEN.finditer(without_comments(text)):
        line, position = line + text.count("\n", position, found.start()), found.start()
        yield _Token(found[0], position, line)


class _Program(NamedTuple):
    """What an edit must know of all the files."""

    catches: bool
    functions: Collection[str]
    enum_members: Collection[str]
    run_time_loops: Collection[Place]


class _Editor:
    def __init__(self, sources: SailFiles, file: int, program: _Program) -> None:
        self.sources, self.file, self.program = sources, file, program
        self.tokens = [*_tokens(sources.copies[file])]
        self.words = [token.text for token in self.tokens]
        # Where each starts and ends, its rank among those that start there, and its text.
        self.edits: list[tuple[int, int, int, str]] = []
        self.definitions: list[str] = []

    def edited(self) -> str:
        rules = {
            "assert": self._assert, "exit": self._exit, "throw": self._throw, "foreach": self._foreach,
            "while": self._while, "repeat": self._repeat, "let": self._let, "val": self._val,
        }  # fmt: skip
        for at, word in enumerate(self.words):
            try:
                if word in rules:
                    rules[word](at)
                elif word.startswith("$include"):
                    self._include(at)
            except IndexError:
                # Sail has parsed these files, so this is text that a macro or a newer grammar shapes.
                raise InputError(
                    f'{self._where(at)}: isecheck cannot find the end of this "{word}"'
                ) from None
        text, parts, position = self.sources.copies[self.file], [], 0
        for start, end, _, new in sorted(self.edits):
            if start >= position:
                parts += [text[position:start], new, "\n" * text.count("\n", start, end)]
                position = end
        return "".join(parts) + text[position:]

    def _where(self, at: int) -> str:
        return self.sources.place(self.file, self.tokens[at].line)

    def _replace(self, first: int, last: int, text: str) -> None:
        self.edits.append((self.tokens[first].start, self.tokens[last].end, 0, text))

    def _after(self, at: int, text: str) -> None:
        # What closes an inner construct, which is seen later, comes first.
        self.edits.append((self.tokens[at].end, self.tokens[at].end, -len(self.edits), f" {text} "))

    def _find(self, at: int, *ends: str, opener: Sequence[str] = ()) -> int:
        """The first of the ends from here on, outside brackets. Each opener owns one `ends[0]`."""
        unclosed = 0
        while self.words[at] not in ends or (unclosed and self.words[at] == ends[0]):
            word = self.words[at]
            unclosed += (word in opener) - (word == ends[0])
            at = self._find(at + 1, _OPENERS[word]) + 1 if word in _OPENERS else at + 1
        return at

    def _message(self, kind: str, at: int) -> str:
        return f'"{kind} {self.file} {self.tokens[at].line}"'

    def _stop(self, kind: str, at: int) -> str:
        # After a plain `false`, the type checker would take anything for true.
        return f"assert(eq_bits(0b0, 0b1), {self._message(kind, at)})"

    def _assert(self, at: int) -> None:
        comma, close = self._find(at + 2, ",", ")"), self._find(at + 2, ")")
        self._replace(comma, close, f", {self._message('assert', at)})")

    def _exit(self, at: int) -> None:
        self._after(
            at + 1, f"let () = {self._stop('exit', at)} in {'()' if self.words[at + 2] == ')' else ''}"
        )

    def _throw(self, at: int) -> None:
        # Where it may be caught, what counts is that no exception leaves the instruction.
        if not self.program.catches:
            self._after(at, f"let () = {self._stop('throw', at)} in")

    def _limit(self, at: int) -> tuple[int, int]:
        """The first token of a loop, and the rounds that it may take."""
        asked = re.fullmatch(r"\$\[\s*unroll\s+(\d+)\s*\]", self.words[at - 1])
        return (at - 1, int(asked[1])) if asked else (at, _ROUNDS)

    def _foreach(self, at: int) -> None:
        first, limit = self._limit(at)
        if first == at and Place(self.file, self.tokens[at].line) not in self.program.run_time_loops:
            # Sail refuses an attribute without a number only where the bounds are not literals.
            self._replace(first, at, "$[unroll] foreach")
            return
        count = f"isecheck_round_{at}"
        self._replace(first, at, f"var {count} : int = 0 in $[unroll {limit}] foreach")
        check = f"assert(lt_int({count}, {limit}), {self._message('loop', at)})"
        step = f"{count} = isecheck_add_rounds({count}, 1)"
        self._after(self._find(at + 2, ")"), f"let () = {{ {check}; {step} }} in")

    def _bounded(self, at: int, then: str) -> str:
        """Make a foreach of a loop that Sail cannot translate, and give the check that opens its body."""
        first, limit = self._limit(at)
        loop = f"var isecheck_done_{at} : bool = false in foreach (isecheck_round_{at} from 0 to {limit})"
        self._replace(first, at, f"{loop} if isecheck_done_{at} then () else {then}")
        return f"assert(lt_int(isecheck_round_{at}, {limit}), {self._message('loop', at)})"

    def _while(self, at: int) -> None:
        check, do = self._bounded(at, "if not_bool("), self._find(at + 1, "do", opener=["while"])
        self._replace(do, do, f") then isecheck_done_{at} = true else let () = {check} in")

    def _repeat(self, at: int) -> None:
        self._after(at, f"{self._bounded(at, 'let () = {')};")
        until = self._find(at + 1, "until", opener=["repeat"])
        self._replace(until, until, f"}} in isecheck_done_{at} =")

    def _let(self, at: int) -> None:
        """Sail's own assertion for a failed match covers all but the pattern of a let."""
        equals, position, can_fail = self._find(at + 1, "="), at + 1, False
        while position < equals:
            word = self.words[position]
            if word in (":", "as"):
                position = self._find(position, ",", ")", "]", "}", "=", "@")
                continue
            is_literal = word[0] in '"0123456789' or word in ("true", "false", "bitzero", "bitone", "::", "|")
            is_constructor = word.isidentifier() and self.words[position + 1] == "("
            can_fail |= is_literal or is_constructor or word in self.program.enum_members
            position += 1
        depth = sum((word in _OPENERS) - (word in _OPENERS.values()) for word in self.words[:at] if can_fail)
        # One at the top of a file is evaluated once, as the C model starts.
        if can_fail and (depth or self.words[at - 1] in ("=", "in", "then", "else")):
            pattern = self.sources.copies[self.file][self.tokens[at].end : self.tokens[equals].start]
            arms = f"{' '.join(without_comments(pattern).split())} => (), _ => {self._stop('match', at)}"
            self._after(equals, "{ let isecheck_bound =")
            end = self._find(equals + 1, "in", ";", "}", opener=["let", "var"])
            self._after(end - 1, f"; match isecheck_bound {{ {arms} }}; isecheck_bound }}")

    def _val(self, at: int) -> None:
        """A primitive that the user binds is called through Sail's library, or else is refused if used."""
        colon = self._find(at + 1, ":")
        head = self.words[at + 1 : colon]
        name = " ".join(itertools.takewhile(lambda word: word != "=", head)).strip('"')
        bindings = {key: value for key, mark, value in zip(head, head[1:], head[2:]) if mark == ":"}  # noqa: B905
        anywhere = bindings.get("_", None if bindings else next((w for w in head if w[0] == '"'), None))
        in_c = bindings.get("c", anywhere)
        if not in_c and not bindings.get("systemverilog", anywhere):
            return
        known, count = _LIBRARY_NAMES.get((in_c or "").strip('"'), ("", 0))
        if known == name:
            # This repeats the library's declaration, which primitives.sail binds again.
            return
        if known and name not in self.program.functions:
            arguments = ", ".join(f"isecheck_{n}" for n in range(count))
            self._replace(at + 1, colon - 1, name)
            self.definitions.append(f"function {name} ({arguments}) = {known}({arguments})\n")
        else:
            self._replace(
                at + 1, colon - 1, f'{name} = pure "{UNAUDITED}_{self.file}_{self.tokens[at].line}"'
            )

    def _include(self, at: int) -> None:
        library = re.match(r"\$include\s*<(.*)\.sail>", self.words[at])
        if library and library[1] not in _AUDITED_LIBRARIES:
            raise InputError(
                f"{self._where(at)}: the primitives of <{library[1]}.sail> have no checked translation to "
                "SystemVerilog; write what you need of it on bit vectors and integers"
            )


def instrumented(sources: SailFiles, run_time_loops: Collection[Place]) -> Instrumented:
    """A foreach that is not among `run_time_loops` must have literal bounds, or Sail names its line."""
    code = " ".join(
        token.text for copy in sources.copies for token in _tokens(copy) if token.text[0] not in '"$'
    )
    enums = re.findall(
        r"\benum (?:clause \w+ = (\w+)|\w+ [^={]*(?:= )?(?:\{([^}]*)\}|(\w+(?: \| \w+)*)))", code
    )
    program = _Program(
        catches=bool(re.search(r"\btry\b", code)),
        functions=set(re.findall(r"\bfunction (?:clause )?((?:operator )?\S+)", code)),
        enum_members=set(re.findall(r"\w+", " ".join(itertools.chain(*enums)))),
        run_time_loops=run_time_loops,
    )
    editors = [_Editor(sources, file, program) for file in range(len(sources.copies))]
    copies = [editor.edited() for editor in editors]
    return Instrumented(copies, "".join(dict.fromkeys(text for e in editors for text in e.definitions)))
