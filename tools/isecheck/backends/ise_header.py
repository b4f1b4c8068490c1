"""isecheck_ise.h: assembler macros and C intrinsics, from the encoding tables."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from isecheck.backends.calls import HARNESS
from isecheck.records.instruction import ABI_NAMES, REGISTER_FIELDS, Instruction, Table, Variant
from isecheck.templates import render

__all__ = ["Entry", "entry", "header_text"]

_REGISTERS = {f"x{n}": n for n in range(32)} | {name: n for n, name in enumerate(ABI_NAMES)} | {"fp": 8}


class _Run(NamedTuple):
    """Assembler expressions: which immediates it covers, and their word."""

    condition: str
    word: str


@dataclass(frozen=True)
class Entry:
    macro: str
    intrinsic: str
    native: bool
    operands: list[str]
    registers: dict[str, int]
    runs: list[_Run]


def _continues(run: Sequence[Variant], variant: Variant) -> bool:
    *others, last = run[-1].immediates or (0,)
    steady = len(run) == 1 or variant.word - run[-1].word == run[1].word - run[0].word
    return variant.immediates == (*others, last + 1) and steady


def _runs(instruction: Instruction, names: Sequence[str]) -> list[_Run]:
    """Variants whose last immediate and whose word both count up share one condition."""
    groups: list[list[Variant]] = []
    for variant in sorted(instruction.variants, key=lambda variant: variant.immediates):
        if groups and _continues(groups[-1], variant):
            groups[-1].append(variant)
        else:
            groups.append([variant])
    runs = []
    for first, *rest in groups:
        tests = [f"((\\{name}) == {value})" for name, value in zip(names, first.immediates, strict=False)]
        word = f"{first.word:#010x}"
        if rest:
            last, low = f"(\\{names[-1]})", first.immediates[-1]
            tests[-1] = f"({last} >= {low}) && ({last} <= {low + len(rest)})"
            word += f" + ({last} - ({low})) * ({rest[0].word - first.word:#x})"
        runs.append(_Run(" && ".join(tests) or "1", word))
    return runs


def entry(instruction: Instruction, native: bool) -> Entry:
    # The Sail's names for immediates need not be distinct, nor valid here.
    operands = [name if name in REGISTER_FIELDS else f"imm{n}" for n, name in enumerate(instruction.operands)]
    return Entry(
        macro=re.sub(r"[^\w.]|^(?=\d)", "_", instruction.mnemonic),
        intrinsic="isecheck_" + re.sub(r"\W", "_", instruction.mnemonic),
        native=native,
        operands=operands,
        registers={name: low for name, low in REGISTER_FIELDS.items() if name in operands},
        runs=_runs(instruction, [name for name in operands if name not in REGISTER_FIELDS]),
    )


def header_text(custom: Sequence[Table], native: Sequence[Table] = ()) -> str:
    """The assembler knows the mnemonics of the `native` tables, so those get intrinsics only."""
    entries = [entry(i, False) for table in custom for i in table.instructions]
    entries += [entry(i, True) for table in native for i in table.instructions]
    return render(HARNESS / "isecheck_ise.h.j2", registers=_REGISTERS, instructions=entries)
