"""The encoding table: which words are which instruction, once the clauses' order and the subset count."""

import itertools
import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cached_property

from isecheck.backends.sail.clauses import Clauses, Execute
from isecheck.backends.sail.decoding import Disassembly, Form
from isecheck.backends.sail.patterns import Pattern
from isecheck.backends.sail.sources import SailFiles
from isecheck.errors import InputError
from isecheck.records.instruction import REGISTER_FIELDS, Field, Instruction, Overlap, Variant
from isecheck.records.words import WORD_MASK, WordPattern, intersect, merged, subtract

__all__ = ["Encodings"]

_NUMBER = re.compile(r"-?(0x[0-9a-fA-F]+|0b[01]+|[1-9][0-9]*|0)")
# The standard places of constants: name, lowest bit and width.
_SLOTS = (
    ("opcode", 0, 7), ("rd", 7, 5), ("funct3", 12, 3), ("rs1", 15, 5), ("rs2", 20, 5), ("funct7", 25, 7),
)  # fmt: skip


def _constant_fields(mask: int) -> list[Field]:
    fields = []
    for name, start, size in _SLOTS:
        for is_constant, run in itertools.groupby(range(start, start + size), lambda bit: mask >> bit & 1):
            bits = list(run)
            if is_constant:
                part = f"bits {bits[-1]}..{bits[0]}" if len(bits) > 1 else f"bit {bits[0]}"
                fields.append(Field("constant", name if len(bits) == size else part, bits[0], len(bits)))
    return fields


def _immediate_names(fields: Sequence[Field], variants: Sequence[Variant]) -> Iterator[str]:
    """Each printed immediate is named after the fields that change it."""
    for position in range(len(variants[0].immediates)):
        names = []
        for field in fields:
            values = {(v.word & ~field.mask, v.immediates[position : position + 1]) for v in variants}
            if len(values) > len({rest for rest, _ in values}):
                names.append(field.name)
        yield names[0] if len(set(names)) == 1 else "imm"


class Encodings:
    """An instruction that the subset leaves out is not there, so a later clause may have its words."""

    def __init__(self, clauses: Clauses, forms: Sequence[Form], subset: Collection[str] | None) -> None:
        self.clauses, self.forms = clauses, forms
        self.kept = [form for form in forms if subset is None or form.mnemonic in subset]
        self._contested = {encdec.number for encdec in clauses.contested}
        # For each kept form, the earlier ones that take words from it.
        self.takers: dict[Form, list[tuple[Form, list[WordPattern]]]] = {}
        for form in self.kept:
            shared = (
                (one, intersect(self.words(one), form.patterns)) for one in self._before(form, self.kept)
            )
            self.takers[form] = [(one, words) for one, words in shared if words]

    def _before(self, form: Form, forms: Sequence[Form]) -> list[Form]:
        number = form.encdec.number
        rivals = forms if number in self._contested else ()
        return [one for one in rivals if one.encdec.number < number and one.encdec.number in self._contested]

    def words(self, form: Form) -> list[WordPattern]:
        return subtract(form.patterns, (pattern for _, words in self.takers[form] for pattern in words))

    @cached_property
    def readings(self) -> Mapping[Form, Mapping[int, Disassembly]]:
        """Of each kept form, those that have words left."""

        def remaining(form: Form) -> dict[int, Disassembly]:
            forms = {pattern.freed(~form.mask) for pattern in self.words(form)}
            return {word: one for word, one in form.readings.items() if any(word in p for p in forms)}

        return {form: remaining(form) if self.takers[form] else form.readings for form in self.kept}

    def matches(self, pattern: Pattern, form: Form, probes: Collection[int]) -> bool:
        is_own = pattern.constructor in (form.encdec.constructor, "")
        return is_own and (not pattern.text or self.clauses.probes[pattern.text] in probes)

    def executes(self, form: Form, probes: Collection[int]) -> Iterator[Execute]:
        """The clauses that may run, up to the first that is sure to."""
        for execute in self.clauses.executes:
            if self.matches(execute.pattern, form, probes):
                yield execute
                if execute.pattern.exact:
                    return

    def overlaps(self) -> Iterator[Overlap]:
        for form, takers in self.takers.items():
            for taker, words in takers:
                if taker.mnemonic != form.mnemonic:
                    count = sum(1 << 32 - pattern.mask.bit_count() for pattern in words)
                    yield Overlap(taker.mnemonic, form.mnemonic, count, min(words).match)

    def left_out(self) -> list[WordPattern]:
        words = [pattern for form in self.forms if form not in self.takers for pattern in form.patterns]
        return subtract(words, (p for form in self.kept for p in form.patterns)) if words else []

    def inherited(self) -> Iterator[tuple[int, list[WordPattern]]]:
        """The words that encdec gives to a left-out instruction, by the clause that has them instead."""
        absent = [form for form in self.forms if form not in self.takers]
        for form in self.kept:
            earlier = [pattern for one in self._before(form, absent) for pattern in one.patterns]
            if earlier and (words := intersect(self.words(form), earlier)):
                yield form.encdec.number, merged(words)

    def instructions(self, files: SailFiles) -> Iterator[tuple[str, Instruction]]:
        """Each with the name of its constructor."""
        by_mnemonic: dict[str, list[Form]] = {}
        for form in (form for form in self.kept if form.mnemonic and self.readings[form]):
            where, mnemonic = files.place(*form.encdec.place), form.mnemonic
            if not re.fullmatch(r"[!-~]{1,80}", mnemonic) or mnemonic == "decode":
                raise InputError(
                    f'{where}: a mnemonic is 1 to 80 ASCII characters, and not "decode": {mnemonic!r}'
                )
            by_mnemonic.setdefault(mnemonic, []).append(form)
            if by_mnemonic[mnemonic][0].encdec.layout != form.encdec.layout:
                raise InputError(f'{where}: "{mnemonic}" has two encdec clauses; give each its own mnemonic')
        for forms in by_mnemonic.values():
            yield forms[0].encdec.constructor, self._instruction(forms, files)

    def _excluded(self, forms: Sequence[Form], words: Collection[int]) -> list[WordPattern]:
        if not any(form.encdec.watched or self.takers[form] for form in forms):
            return []
        whole = merged(WordPattern(word, forms[0].mask) for word in words)
        return merged(subtract(whole, (pattern for form in forms for pattern in self.words(form))))

    def _instruction(self, forms: Sequence[Form], files: SailFiles) -> Instruction:
        form, readings = forms[0], {w: one for f in reversed(forms) for w, one in self.readings[f].items()}
        # An open field that holds one value only selects the mnemonic.
        variable = [
            f
            for f in form.encdec.layout.fields
            if f.kind == "register" or (f.kind == "immediate" and len({f.of(word) for word in readings}) > 1)
        ]
        mask = WORD_MASK - sum(f.mask for f in variable)
        variants = [
            Variant(word, tuple(int(token, 0) for token in readings[word].tokens if _NUMBER.fullmatch(token)))
            for word in sorted(readings)
        ]
        immediate_names = _immediate_names([f for f in variable if f.kind == "immediate"], variants)
        word, reading = next(iter(self.readings[form].items()))
        operands = [
            token if token in REGISTER_FIELDS else next(immediate_names, "imm")
            for token in reading.tokens
            if token in REGISTER_FIELDS or _NUMBER.fullmatch(token)
        ]
        name = form.encdec.constructor
        own = [one for one in self.clauses.executes if one.pattern.constructor in (name, "")]
        execute = next(self.executes(form, reading.probes), own[0])
        return Instruction(
            form.mnemonic,
            tuple(operands),
            tuple(sorted(variable + _constant_fields(mask), key=lambda f: -f.low)),
            word & mask,
            mask,
            tuple(variants),
            *files.roots.get(execute.place.file, execute.place),
            execute.text,
            has_memory=any(one.has_memory for one in own),
            included=execute.place if execute.place.file in files.roots else None,
            excluded=tuple(self._excluded(forms, readings)),
        )
