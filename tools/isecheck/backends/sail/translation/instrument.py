"""Edits the copy of a user's Sail that the SystemVerilog back end reads, so that it drops no path.

That back end leaves out a path on which the C model stops, and says nothing. Each such place gets an
assertion here, whose message is its kind, its file's index and its line. Lines keep their numbers.
"""

import itertools
import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from isecheck.backends.sail.sources import SailFiles
from isecheck.backends.sail.translation.editing import Editor, Place, stop
from isecheck.backends.sail.translation.loops import UNROLL, Loops, Rounds
from isecheck.backends.sail.translation.matches import Declared, LastCases, last_clauses
from isecheck.backends.sail.translation.predication import overloads_operators
from isecheck.errors import InputError
from isecheck.readers.sail.tokens import tokens

__all__ = ["UNAUDITED", "Instrumented", "instrumented", "renamed"]

# Takes the place of a primitive that the user binds, followed by the file's index and the line.
UNAUDITED = "isecheck_unaudited"
# The prelude ends these, so they get no last case.
_PRELUDES_MAPPING = re.compile(r"(encdec|assembly)(_forwards|_backwards)?")
# Sail numbers the values of a parameter x as x_0, x_1 and so on. The others are signals around its modules.
_CLASHING = re.compile(r"\w+_(\d+|i|o)|arg\d+|result")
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


class Instrumented(NamedTuple):
    copies: list[str]
    # Definitions that must follow the copies.
    definitions: str


class _Program(NamedTuple):
    """What an edit must know of all the files."""

    catches: bool
    overloads: bool
    functions: Collection[str]
    declared: Declared
    # By name, whether each is a function or a mapping, and where it is declared.
    scattered: Mapping[str, tuple[str, Place]]
    rounds: Mapping[int, Rounds]


class _Instrumenter(Editor):
    def __init__(self, sources: SailFiles, file: int, text: str, program: _Program) -> None:
        super().__init__(sources, file, text)
        self.program, self.cases = program, LastCases(self, program.declared)
        self.loops = Loops(self, program.rounds, predicates=not program.overloads)
        self.added: list[str] = []
        self._dropped_to = -1

    def instrumented(self) -> str:
        rules = {
            "assert": self._assert, "exit": self._exit, "throw": self._throw, "foreach": self.loops.foreach,
            "while": self.loops.while_loop, "repeat": self.loops.repeat, "val": self._val, "end": self._end,
            "function": self.cases.function, "let": self.cases.let, "match": self.cases.match,
            "mapping": self.cases.mapping, "register": self._register,
        }  # fmt: skip
        for at, word in enumerate(self.words):
            if at <= self._dropped_to:
                continue
            try:
                if word in rules:
                    rules[word](at)
                elif word.startswith("$include"):
                    self._include(at)
                elif _PRELUDES_MAPPING.fullmatch(word) and self.words[at + 1 : at + 2] == ["("]:
                    raise InputError(
                        f"{self.where(at)}: a specification cannot call {word}, which may lack a case for "
                        "its argument; use the constructor's fields"
                    )
                elif UNROLL.fullmatch(word):
                    # Its loop gets one that goes with a check.
                    self.replace(at, at, "")
            except IndexError:
                # Sail has parsed these files, so this is text that a macro or a newer grammar shapes.
                raise InputError(f'{self.where(at)}: isecheck cannot find the end of this "{word}"') from None
        return self.edited()

    def _register(self, at: int) -> None:
        """The state is an input here, and Sail would run an initialiser without our primitives."""
        if at in self.definitions:
            last = self.last_of_definition(at)
            for equals in (n for n in self.outside_brackets(at, last) if self.words[n] == "="):
                self.replace(equals, last, "")
                self._dropped_to = last
                break

    def _end(self, at: int) -> None:
        if (name := self.words[at + 1]) in self.program.scattered:
            self.replace(at, at, f"{last_clauses(name, *self.program.scattered[name])}end")

    def _assert(self, at: int) -> None:
        comma, close = self.find(at + 2, ",", ")"), self.find(at + 2, ")")
        self.replace(comma, close, f", {self.message('assert', at)})")

    def _exit(self, at: int) -> None:
        self.after(
            at + 1, f"let () = {stop('exit', self.place(at))} in {'()' if self.words[at + 2] == ')' else ''}"
        )

    def _throw(self, at: int) -> None:
        # Where it may be caught, what counts is that no exception leaves the instruction.
        if not self.program.catches:
            self.after(at, f"let () = {stop('throw', self.place(at))} in")

    def _val(self, at: int) -> None:
        """A primitive that the user binds is called through Sail's library, or else is refused if used."""
        colon = self.find(at + 1, ":")
        head = self.words[at + 1 : colon]
        name = " ".join(itertools.takewhile(lambda word: word != "=", head)).strip('"')
        bindings = {key: value for key, mark, value in zip(head, head[1:], head[2:]) if mark == ":"}  # noqa: B905
        anywhere = bindings.get("_", None if bindings else next((w for w in head if w[0] == '"'), None))
        in_c = bindings.get("c", anywhere)
        if not in_c and not bindings.get("systemverilog", anywhere):
            return
        known, count = _LIBRARY_NAMES.get((in_c or "").strip('"'), ("", 0))
        if known == name:
            # This repeats the library's declaration, which primitives.sail may bind again.
            self.replace(at + 1, colon - 1, f"{name} = pure {in_c}")
        elif known and name not in self.program.functions:
            arguments = ", ".join(f"isecheck_{n}" for n in range(count))
            self.replace(at + 1, colon - 1, name)
            self.added.append(f"function {name} ({arguments}) = {known}({arguments})\n")
        else:
            self.replace(at + 1, colon - 1, f'{name} = pure "{UNAUDITED}_{self.file}_{self.tokens[at].line}"')

    def _include(self, at: int) -> None:
        library = re.match(r"\$include\s*<(.*)\.sail>", self.words[at])
        if library and library[1] not in _AUDITED_LIBRARIES:
            raise InputError(
                f"{self.where(at)}: the primitives of <{library[1]}.sail> have no checked translation to "
                "SystemVerilog; write what you need of it on bit vectors and integers"
            )


def _code(texts: Iterable[str]) -> str:
    return " ".join(token.text for text in texts for token in tokens(text) if token.text[0] not in '"$')


def renamed(sources: SailFiles, texts: Iterable[str]) -> Iterator[str]:
    """Constants and enum members are global in SystemVerilog, where a module's own signal would hide one."""
    names = set(Declared.of(_code(sources.copies)).members)
    for editor in (Editor(sources, file, text) for file, text in enumerate(sources.copies)):
        for at in (at for at in editor.definitions if editor.words[at] == "let"):
            names.update(editor.words[at + 1 : editor.find(at, "=", ":")])
    for editor in (Editor(sources, 0, text) for text in texts):
        for at, word in enumerate(editor.words):
            if word in names and _CLASHING.fullmatch(word):
                editor.replace(at, at, f"{word}_isecheck")
        yield editor.edited()


def _scattered(texts: Sequence[str]) -> Iterator[tuple[str, tuple[str, Place]]]:
    for file, text in enumerate(texts):
        found = list(tokens(text))
        for first, kind, name in zip(found, found[1:], found[2:], strict=False):
            if first.text == "scattered" and kind.text in ("function", "mapping"):
                yield name.text, (kind.text, Place(file, first.line))


def instrumented(sources: SailFiles, rounds: Mapping[int, Rounds]) -> Instrumented:
    texts = list(renamed(sources, sources.copies))
    code = _code(texts)
    program = _Program(
        catches=bool(re.search(r"\btry\b", code)),
        overloads=overloads_operators(code),
        functions=set(re.findall(r"\bfunction (?:clause )?((?:operator )?\S+)", code)),
        declared=Declared.of(code),
        scattered=dict(_scattered(texts)),
        rounds=rounds,
    )
    editors = [_Instrumenter(sources, file, text, program) for file, text in enumerate(texts)]
    copies = [editor.instrumented() for editor in editors]
    added = [text for editor in editors for text in editor.added]
    ended = re.findall(r"\bend (\S+)", code)
    added += [last_clauses(name, *how) for name, how in program.scattered.items() if name not in ended]
    return Instrumented(copies, "".join(dict.fromkeys(added)) + "\n")
