"""What the formats share: names that any tool takes, files, and examples from the Sail."""

import os
import random
import re
import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

from isecheck.backends import sail
from isecheck.backends.sail.sources import sources
from isecheck.errors import InputError
from isecheck.records.instruction import Instruction, Operands, Variant
from isecheck.records.ise import Ise
from isecheck.records.sequence import Step

__all__ = [
    "Example",
    "examples",
    "extension_name",
    "identifier",
    "refuse_memory",
    "refuse_state",
    "refuse_twins",
    "sail_texts",
    "write_files",
]

_REGISTERS = {"rd": 10, "rs1": 11, "rs2": 12, "rs3": 13}
_SOURCES, _SP = ("rs1", "rs2", "rs3"), 2
_MAX_VARIANTS, _MIN_RANDOM_ROWS = 64, 6


def identifier(ise: Ise) -> str:
    """The ISE's name in lower-case ASCII letters, digits and underscores, starting with a letter."""
    plain = unicodedata.normalize("NFKD", ise.name).encode("ascii", "ignore").decode().lower()
    name = "_".join(re.findall("[a-z0-9]+", plain))
    return name if name[:1].isalpha() else f"ise{name}"


def extension_name(ise: Ise) -> str:
    """As in an ISA string, where an underscore would separate two extensions."""
    return "x" + identifier(ise).replace("_", "").removeprefix("x")


def refuse_twins(ise: Ise, names: Iterable[tuple[str, str]]) -> None:
    """`names` pairs each mnemonic with what a format has to call it."""
    seen: dict[str, str] = {}
    for mnemonic, name in names:
        if name in seen:
            raise InputError(f'{ise.name}: "{seen[name]}" and "{mnemonic}" would both be {name}; rename one')
        seen[name] = mnemonic


def refuse_state(ise: Ise, target: str, why: str) -> None:
    if sail.table(ise).stateful:
        raise InputError(f"{ise.name} cannot go to {target}: it has state or accesses memory, and {why}")


def refuse_memory(ise: Ise, target: str, why: str) -> None:
    for instruction in sail.table(ise).instructions:
        if instruction.has_memory:
            raise InputError(
                f"{ise.name} cannot go to {target}: {instruction.mnemonic} accesses memory, and {why}"
            )


def write_files(folder: Path, texts: Mapping[str, str]) -> list[Path]:
    for name, text in texts.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8", errors="surrogateescape")
    return [folder / name for name in texts]


@dataclass(frozen=True)
class Example:
    instruction: Instruction
    variant: Variant
    # Of rd and all three sources: x10 to x13, unless a guard needs others.
    numbers: Mapping[str, int]
    operands: Operands
    # With any value for rd + 1 above that for rd. None for an instruction without rd.
    expected: int | None


def examples(ise: Ise) -> list[Example]:
    """For each instruction: zeros, ones, and seeded random values on each of up to 64 immediates.

    Those of a stateful ISE are one sequence from reset.
    """
    seeded, ones = random.Random(0), (1 << ise.xlen) - 1
    drawn = []
    for instruction in sail.table(ise).instructions:
        variants = seeded.sample(instruction.variants, min(len(instruction.variants), _MAX_VARIANTS))
        rows = [[0] * 3, [ones] * 3]
        rows += [
            [seeded.getrandbits(ise.xlen) for _ in range(3)]
            for _ in range(max(len(variants), _MIN_RANDOM_ROWS))
        ]
        for index, row in enumerate(rows):
            variant = variants[index % len(variants)]
            numbers = instruction.nearest(variant, _REGISTERS, used=[_SP])
            numbers["rs3"] = numbers[instruction.position("rs3")]
            held = {numbers[name]: value for name, value in zip(_SOURCES, row, strict=True)} | {0: 0}
            operands = Operands(instruction.word(variant, numbers), *(held[numbers[s]] for s in _SOURCES))
            drawn.append((instruction, variant, numbers, operands))
    if sail.table(ise).stateful:
        # Mixed, so that each instruction meets the state that the others leave.
        seeded.shuffle(drawn)
        effects = sail.model(ise).run([Step(operands) for *_, operands in drawn])
        return [Example(*one, e.rd) for one, e in zip(drawn, effects, strict=True) if e.claimed]
    results = sail.model(ise).evaluate([operands for *_, operands in drawn])
    return [Example(*one, result) for one, result in zip(drawn, results, strict=True) if result is not None]


def sail_texts(ise: Ise, prefix: str) -> tuple[dict[Path, str], dict[str, str]]:
    """For the ISE's Sail files: each one's new name, under `prefix`, and the text for each name.

    They keep their places relative to each other, so that an $include still finds its file.
    """
    if ise.sail.model:
        raise InputError(
            f"{ise.name} takes its Sail from sail-riscv, so it has no files of its own to export"
        )
    files = sail.source_files(ise)
    root = os.path.commonpath([file.parent for file in files])
    names = {file: f"{prefix}/{file.relative_to(root).as_posix()}" for file in files}
    return names, {name: sources(ise).text(file) for file, name in names.items()}
