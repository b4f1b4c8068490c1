"""Writes cases as a self-checking assembly program."""

import shutil
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from isecheck.records.instruction import ABI_NAMES, InstructionSet
from isecheck.resources import ROOT
from isecheck.runtime.templates import render
from isecheck.stages.archtest.case import AssemblyStep, DirectedTest, known

__all__ = ["PLANS", "case_number", "commented", "step_text", "write_program"]

PLANS = ROOT / "arch-tests" / "plans"
# `lui x0, NUMBER`, as TEST_CASE of harness.h has it.
_MARK, _MARK_MASK = 0x037, 0xFFF


def case_number(word: int) -> int | None:
    """The case that this word begins, counting from 1."""
    return word >> 12 if word & _MARK_MASK == _MARK else None


def step_text(step: AssemblyStep, table: InstructionSet) -> str:
    text = f"{step.name} {', '.join(step.arguments)}".strip()
    if step.word is None or table.find(step.word) is None:
        return text
    return f"{text}  /* {commented(table.disassemble(step.word))} */"


def commented(text: str) -> str:
    """A mnemonic may hold any character, and must not end its comment."""
    return text.replace("*/", "* /").replace("/*", "/ *")


@dataclass(frozen=True)
class _CaseText:
    title: str
    setup: list[tuple[str, str]]
    steps: list[str]
    expected: list[tuple[str, str]]
    spare: str
    # The number of the run that begins with it, unless that is the first.
    run: int


def _texts(cases: Sequence[DirectedTest], table: InstructionSet) -> Iterator[_CaseText]:
    runs = 0
    for index, case in enumerate(cases):
        runs += (begins := case.reset and index > 0)
        setup, expected = (
            [(ABI_NAMES[register], table.hex(known(value))) for register, value in values.items()]
            for values in (case.setup, case.expected)
        )
        steps = [step_text(step, table) for step in case.steps]
        title = commented(f"{case.coverpoint}: {case.title}")
        yield _CaseText(title, setup, steps, expected, ABI_NAMES[case.free_register()], runs * begins)


def write_program(
    cases: Sequence[DirectedTest], table: InstructionSet, about: str, folder: Path, *, traps: bool
) -> Path:
    """Write test.S, with the macros that it includes."""
    folder.mkdir(parents=True, exist_ok=True)
    for header in ("harness.h", "steps.h"):
        shutil.copyfile(PLANS / header, folder / header)
    text = render(
        PLANS / "program.S.j2", about=commented(about), traps=traps, cases=list(_texts(cases, table))
    )
    (folder / "test.S").write_text(text, encoding="utf-8")
    return folder / "test.S"
