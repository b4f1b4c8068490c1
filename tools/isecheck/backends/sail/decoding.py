"""Asks the C model which words each encdec clause accepts, and as which instruction.

Every value of the immediates is tried, with every number of the watched registers as far as a budget
allows. Beyond it the answer is a guess, and `prove` proves that it misses no word.
"""

import itertools
import random
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from isecheck.backends.sail.c_model import Model
from isecheck.backends.sail.clauses import Clauses, Encdec
from isecheck.backends.sail.sources import SailFiles
from isecheck.errors import InputError
from isecheck.records.instruction import REGISTER_FIELDS
from isecheck.records.words import WORD_MASK, WordPattern, intersect, merged

__all__ = ["Decoder", "Disassembly", "Form"]

_MAX_OPEN_BITS = 16
_WORDS_PER_CLAUSE = 1 << 16
# Distinct, so that each can be told in the assembly text.
_PROBE = {"rd": 8, "rs1": 10, "rs2": 12, "rs3": 14}
# As step_in_c.sail.j2 writes it.
_SEPARATOR = " ;; "
# By the number of isecheck_stray in hart.sail.
_STRAYS = {
    "1": "reads a register that its word does not name as a source",
    "2": "reads a register after it has written rd, which may be the same register",
    "3": "writes another register than the rd of its word, or the one after it",
}


class Disassembly(NamedTuple):
    # Empty for a constructor that has no assembly clause.
    mnemonic: str
    # The operands of the assembly text, with the field's name for each register.
    tokens: tuple[str, ...]
    # The numbers of the probes that match.
    probes: frozenset[int]


@dataclass(eq=False)
class Form:
    """The words that one clause accepts as one mnemonic, whether or not an earlier clause takes them."""

    encdec: Encdec
    mnemonic: str
    # By the word with all register numbers zero.
    readings: dict[int, Disassembly] = field(default_factory=dict)
    # Such words, each list with the register numbers that it is legal with.
    parts: list[tuple[list[int], list[WordPattern]]] = field(default_factory=list)

    @cached_property
    def mask(self) -> int:
        """All but the register fields."""
        return WORD_MASK - sum(f.mask for f in self.encdec.layout.fields if f.kind == "register")

    @cached_property
    def patterns(self) -> list[WordPattern]:
        return merged(
            pattern
            for words, numbers in self.parts
            for pattern in intersect(merged(WordPattern(word, self.mask) for word in words), numbers)
        )


def _bits(numbers: Mapping[str, int]) -> int:
    return sum(number << REGISTER_FIELDS[name] for name, number in numbers.items())


def _named(text: str, numbers: Mapping[str, int]) -> tuple[str, ...]:
    """Where a guard makes two fields equal, the text names them in the usual order."""
    unused, tokens = [name for name in REGISTER_FIELDS if name in numbers], []
    for token in re.findall(r"-?\w+", text):
        names = [name for name in (*unused, *numbers) if token == f"x{numbers[name]}"]
        unused = [name for name in unused if name not in names[:1]]
        tokens += names[:1] or ([] if token in REGISTER_FIELDS else [token])
    return tuple(tokens)


class Decoder:
    def __init__(self, clauses: Clauses, model: Model, files: SailFiles) -> None:
        self._model, self._files = model, files
        self._contested = {encdec.number for encdec in clauses.contested}
        self._unprinted = {one.name for one in clauses.constructors if not one.has_assembly}
        # By mnemonic, a word on which it does what no unit could, and what that is.
        self.strays: dict[str, tuple[int, str]] = {}
        self.forms = [form for encdec in clauses.encdecs for form in self._forms(encdec)]

    def _where(self, encdec: Encdec) -> str:
        return f"{self._files.place(*encdec.place)}: {encdec.constructor}"

    def _read(self, encdec: Encdec, words: Sequence[int]) -> Iterator[list[str] | None]:
        """For each word that the clause accepts: the probes that match, the mnemonic and the operands."""
        key = str(encdec.number) if encdec.number in self._contested else "first"
        for word, line in zip(words, self._model.describe(words), strict=True):
            if line is None:
                yield None
                continue
            stray, *texts = line.split(_SEPARATOR)
            entries = {
                parts[0]: [*parts[1:], "", ""] for text in texts if (parts := text.split(maxsplit=3))[1:]
            }
            entry = entries.get(key)
            if not line or (entry and not entry[1] and encdec.constructor not in self._unprinted):
                raise InputError(f"{self._where(encdec)} has no assembly clause for the word {word:#010x}")
            if stray in _STRAYS:
                self.strays.setdefault(entries["first"][1], (word, _STRAYS[stray]))
            yield entry

    def _immediates(self, encdec: Encdec) -> list[int]:
        fields = [f for f in encdec.layout.fields if f.kind == "immediate"]
        if sum(f.width for f in fields) > _MAX_OPEN_BITS:
            raise InputError(
                f"{self._where(encdec)} has more than the limit of {_MAX_OPEN_BITS} bits of immediates"
            )
        choices = [[value << f.low for value in range(1 << f.width)] for f in fields]
        return [encdec.layout.match | sum(values) for values in itertools.product(*choices)]

    def _sample(self, encdec: Encdec, words: list[int], choices: Sequence[int]) -> list[int]:
        """The immediates that meet every choice of registers: the extremes, and some that are legal."""
        count = max(_WORDS_PER_CLAUSE // len(choices), 2)
        if len(words) <= count:
            return words
        seeded = random.Random(0)
        tried = [(word, bits) for word in words for bits in (choices[0], seeded.choice(choices))]
        entries = self._read(encdec, [word | bits for word, bits in tried])
        legal = sorted({word for (word, _), entry in zip(tried, entries, strict=True) if entry})
        return sorted({words[0], words[-1], *legal[:1], *seeded.sample(legal, min(count, len(legal)))})

    def _classes(
        self, encdec: Encdec, words: list[int]
    ) -> Iterator[tuple[dict[str, int], list[WordPattern]]]:
        """The register numbers that decode alike: the plainest of each class, and all of it."""
        usual = {name: _PROBE[name] for name in encdec.ports if name}
        if not encdec.watched:
            yield usual, [WordPattern(0, 0)]
            return
        choices = [
            usual | dict(zip(encdec.watched, numbers, strict=True))
            for numbers in itertools.product(range(32), repeat=len(encdec.watched))
        ]
        choices.sort(key=lambda choice: (-len({0, *choice.values()}), choice != usual))
        bits = list(map(_bits, choices))
        sample = self._sample(encdec, words, bits)
        entries = self._read(encdec, [word | one for one in bits for word in sample])
        classes: dict[tuple[str | None, ...], list[dict[str, int]]] = {}
        for choice in choices:
            mnemonics = tuple(entry[1] if entry else None for entry in itertools.islice(entries, len(sample)))
            classes.setdefault(mnemonics, []).append(choice)
        mask = _bits(dict.fromkeys(encdec.watched, 31))
        for members in classes.values():
            yield members[0], merged(WordPattern(_bits(member) & mask, mask) for member in members)

    def _forms(self, encdec: Encdec) -> list[Form]:
        words, forms = self._immediates(encdec), dict[str, Form]()
        for numbers, patterns in self._classes(encdec, words):
            legal, bits = dict[str, list[int]](), _bits(numbers)
            for word, entry in zip(words, self._read(encdec, [word | bits for word in words]), strict=True):
                if entry:
                    probes, mnemonic, operands = entry[:3]
                    matched = frozenset(map(int, re.findall(r"\d+", probes)))
                    form = forms.setdefault(mnemonic, Form(encdec, mnemonic))
                    form.readings.setdefault(word, Disassembly(mnemonic, _named(operands, numbers), matched))
                    legal.setdefault(mnemonic, []).append(word)
            for mnemonic, found in legal.items():
                forms[mnemonic].parts.append((found, patterns))
        for form in forms.values():
            self._look_for_strays(form)
        return list(forms.values())

    def _look_for_strays(self, form: Form) -> None:
        """With every number in every field. The proof finds those on rarer paths."""
        names, words = [name for name in form.encdec.ports if name], list(form.readings)
        rows = [
            words[n % len(words)] | _bits({name: (n + _PROBE[name]) % 32 for name in names})
            for n in range(32)
        ]
        list(self._read(form.encdec, rows))
