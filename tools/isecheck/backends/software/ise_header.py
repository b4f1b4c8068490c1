"""isecheck_ise.h: assembler macros and C intrinsics, from the encoding tables."""

import dataclasses
import functools
import math
import operator
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from isecheck.backends.software.calls import HARNESS
from isecheck.records.instruction import ABI_NAMES, REGISTER_FIELDS, Instruction, InstructionSet, Variant
from isecheck.resources import ROOT
from isecheck.runtime.templates import render

__all__ = ["HeaderEntry", "entry", "header_text"]

_REGISTERS = {f"x{n}": n for n in range(32)} | {name: n for n, name in enumerate(ABI_NAMES)} | {"fp": 8}
# The assembler goes through every run at every use of a macro.
_FEW_RUNS = 8
# Where the intrinsic of an instruction with a guard on its registers would like them, and where it must not.
_PINS = {"rd": 12, "rs1": 13, "rs2": 14, "rs3": 15}
_RESERVED = [_REGISTERS[name] for name in ("sp", "gp", "tp", "fp")]


class _Run(NamedTuple):
    """Assembler expressions: which immediates it covers, and their word."""

    condition: str
    word: str


@dataclass(frozen=True)
class HeaderEntry:
    macro: str
    intrinsic: str
    native: bool
    operands: list[str]
    registers: dict[str, int]
    runs: list[_Run]
    # Whether the compiler must keep it and its order, and whether it touches memory or reads sp.
    volatile: bool
    clobbers_memory: bool
    reads_rd: bool
    writes_pair: bool

    @property
    def arguments(self) -> str:
        """Of the intrinsic. It returns the new rd, and stores the value for rd + 1 through a pointer."""
        given = [name for name in self.operands if name != "rd" or self.reads_rd]
        return ", ".join([*given, "rd2"] if self.writes_pair else given)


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


def _scattered(instruction: Instruction, names: Sequence[str]) -> _Run | None:
    """One condition for all, if each immediate fills a range and each of its bits has one place."""
    words = {variant.immediates: variant.word for variant in instruction.variants}
    if {len(values) for values in words} != {len(names)}:
        return None
    lows, highs = (tuple(map(limit, zip(*words, strict=True))) for limit in (min, max))
    if math.prod(high - low + 1 for low, high in zip(lows, highs, strict=True)) != len(words):
        return None
    # For each bit of each immediate's distance from its least value, the bits of the word that it flips.
    flips = [
        (n, bit, words[*lows[:n], low + (1 << bit), *lows[n + 1 :]] ^ words[lows])
        for n, (low, high) in enumerate(zip(lows, highs, strict=True))
        for bit in range((high - low).bit_length())
    ]
    for values, word in words.items():
        terms = (flip for n, bit, flip in flips if values[n] - lows[n] >> bit & 1)
        if functools.reduce(operator.xor, terms, words[lows]) != word:
            return None
    ranges = zip(names, lows, highs, strict=True)
    tests = [f"((\\{name}) >= {low}) && ((\\{name}) <= {high})" for name, low, high in ranges]
    moves = [f"(((((\\{names[n]}) - ({lows[n]})) >> {bit}) & 1) * {flip:#x})" for n, bit, flip in flips]
    return _Run(" && ".join(tests), " ^ ".join([f"{words[lows]:#010x}", *moves]))


def _guarded(run: _Run, instruction: Instruction) -> _Run:
    """The run, without the register numbers that the instruction cannot have."""
    named = (name for name in instruction.guarded if name in instruction.operands)
    word = " | ".join([f"({run.word})", *(f"(.Lisecheck_\\{n} << {REGISTER_FIELDS[n]})" for n in named)])
    tests = (f"((({word}) & {pattern.mask:#x}) != {pattern.match:#x})" for pattern in instruction.excluded)
    return run._replace(condition=" && ".join([run.condition, *tests]))


def entry(instruction: Instruction, native: bool, stateful: bool = False) -> HeaderEntry:
    # The Sail's names for immediates need not be distinct, nor valid here.
    operands = [name if name in REGISTER_FIELDS else f"imm{n}" for n, name in enumerate(instruction.operands)]
    immediates = [name for name in operands if name not in REGISTER_FIELDS]
    runs = _runs(instruction, immediates)
    if len(runs) > _FEW_RUNS and (single := _scattered(instruction, immediates)):
        runs = [single]
    return HeaderEntry(
        macro=re.sub(r"[^\w.]|^(?=\d)", "_", instruction.mnemonic),
        intrinsic="isecheck_" + re.sub(r"\W", "_", instruction.mnemonic),
        native=native,
        operands=operands,
        registers={name: low for name, low in REGISTER_FIELDS.items() if name in operands},
        runs=runs,
        volatile=stateful,
        clobbers_memory=instruction.has_memory or instruction.reads_sp,
        reads_rd=instruction.reads_rd,
        writes_pair=instruction.writes_pair,
    )


def _pins(instruction: Instruction) -> dict[str, int]:
    if not instruction.writes_pair:
        return instruction.nearest(instruction.variants[0], _PINS, used=_RESERVED)
    unfit = [*_RESERVED, *(number - 1 for number in _RESERVED), 31]
    numbers = instruction.nearest(instruction.variants[0], {**_PINS, "rs1": 16}, used=unfit)
    return {**numbers, "rd2": instruction.destinations(numbers["rd"])[1]}


def header_text(custom: Sequence[InstructionSet], native: Sequence[InstructionSet] = ()) -> str:
    """The assembler knows the mnemonics of the `native` tables, so those get intrinsics only."""
    entries, pinned = [], []
    for position, table in enumerate((*custom, *native)):
        for instruction in table.instructions:
            one = entry(instruction, position >= len(custom), table.stateful)
            entries.append(dataclasses.replace(one, runs=[_guarded(run, instruction) for run in one.runs]))
            if instruction.guarded or instruction.writes_pair:
                pinned.append((one, _pins(instruction)))
    text = render(HARNESS / "isecheck_ise.h.j2", registers=_REGISTERS, instructions=entries)
    return text + (render(ROOT / "arch-tests/headers/guarded.h.j2", pinned=pinned) if pinned else "")
