"""The encoding table: the C model says which values of each clause's open fields are which instruction."""

import itertools
import re
from collections.abc import Iterator, Sequence

from isecheck.backends.sail.c_model import Model
from isecheck.backends.sail.clauses import Constructor, Layout
from isecheck.errors import InputError
from isecheck.records.instruction import REGISTER_FIELDS, Field, Instruction, Variant
from isecheck.records.words import WORD_MASK

__all__ = ["tabulate"]

_MAX_OPEN_BITS = 16
# Distinct, so that each can be told in the assembly text.
_PROBE = {"rd": 8, "rs1": 10, "rs2": 12, "rs3": 14}
_OPERAND = re.compile(r"-?\w+")
_NUMBER = re.compile(r"-?(0x[0-9a-fA-F]+|0b[01]+|[1-9][0-9]*|0)")
# The standard places of constants: name, lowest bit and width.
_SLOTS = (
    ("opcode", 0, 7), ("rd", 7, 5), ("funct3", 12, 3), ("rs1", 15, 5), ("rs2", 20, 5), ("funct7", 25, 7),
)  # fmt: skip


def _candidates(layout: Layout, where: str) -> list[int]:
    open_fields = [f for f in layout.fields if f.kind == "immediate"]
    if sum(f.width for f in open_fields) > _MAX_OPEN_BITS:
        raise InputError(f"{where} has more than the limit of {_MAX_OPEN_BITS} bits of immediates")
    choices = [[value << f.low for value in range(1 << f.width)] for f in open_fields]
    return [layout.match | sum(values) for values in itertools.product(*choices)]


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


def _instruction(
    mnemonic: str, constructor: Constructor, layout: Layout, texts: dict[int, str]
) -> Instruction:
    # An open field that holds one value only selects the mnemonic.
    variable = [
        f
        for f in layout.fields
        if f.kind == "register" or (f.kind == "immediate" and len({f.of(word) for word in texts}) > 1)
    ]
    mask = WORD_MASK - sum(f.mask for f in variable)
    registers = {f"x{number}": name for name, number in _PROBE.items()}
    variants = [
        Variant(word, tuple(int(token, 0) for token in _OPERAND.findall(text) if _NUMBER.fullmatch(token)))
        for word, text in sorted(texts.items())
    ]
    immediate_names = _immediate_names([f for f in variable if f.kind == "immediate"], variants)
    word, text = next(iter(texts.items()))
    operands = [
        registers.get(token) or next(immediate_names, "imm")
        for token in _OPERAND.findall(text)
        if token in registers or _NUMBER.fullmatch(token)
    ]
    fields = sorted(variable + _constant_fields(mask), key=lambda f: -f.low)
    place = constructor.file_index, constructor.line, constructor.text
    encoding = tuple(fields), word & mask, mask, tuple(variants)
    return Instruction(mnemonic, tuple(operands), *encoding, *place, has_memory=constructor.has_memory)


def tabulate(constructors: Sequence[Constructor], model: Model, where: str) -> list[tuple[str, Instruction]]:
    """The instructions, each with the name of its constructor."""
    candidates = [
        (constructor, layout, word)
        for constructor in constructors
        for layout in constructor.layouts
        for word in _candidates(layout, f"{where}: {constructor.name}")
    ]
    probes = [
        word | sum(_PROBE[f.name] << REGISTER_FIELDS[f.name] for f in layout.fields if f.kind == "register")
        for _, layout, word in candidates
    ]
    found: dict[str, tuple[Constructor, Layout, dict[int, str]]] = {}
    taken: dict[str, list[tuple[str, int]]] = {}
    for (constructor, layout, word), described in zip(candidates, model.describe(probes), strict=True):
        if described is None:
            continue
        if len(described.split()) < 2:
            raise InputError(f"{where}: {constructor.name} has no assembly clause for the word {word:#010x}")
        name, mnemonic, *operands = described.split(maxsplit=2)
        # An instruction may lie on another one's undefined immediates.
        if name != constructor.name:
            taken.setdefault(constructor.name, []).append((name, word))
            continue
        if not re.fullmatch(r"[!-~]{1,80}", mnemonic) or mnemonic == "decode":
            raise InputError(
                f'{where}: a mnemonic is 1 to 80 ASCII characters, and not "decode": {mnemonic!r}'
            )
        first = found.setdefault(mnemonic, (constructor, layout, {}))
        if first[1] != layout:
            raise InputError(f'{where}: "{mnemonic}" has two encdec clauses; give each its own mnemonic')
        first[2][word] = "".join(operands)
    for name, words in taken.items():
        if len(words) == sum(constructor.name == name for constructor, _, _ in candidates):
            other, word = words[0]
            raise InputError(
                f"{where}: {name} never decodes, since {other} has its words, such as {word:#010x}"
            )
    if not found:
        raise InputError(
            f"{where}: the specification decodes no word; check its guards and the manifest's xlen"
        )
    return [(parts[0].name, _instruction(mnemonic, *parts)) for mnemonic, parts in found.items()]
