"""A test plan and assembly tests in the layout and macros of riscv-arch-test 4."""

import csv
import re
import shutil
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from isecheck.backends import sail
from isecheck.flows.export.common import extension_name, refuse_state
from isecheck.records.instruction import Instruction, InstructionSet
from isecheck.records.ise import Ise
from isecheck.runtime.templates import render
from isecheck.stages.archtest.case import DirectedTest, known
from isecheck.stages.archtest.plan import instruction_plan
from isecheck.stages.archtest.program import PLANS, commented, step_text
from isecheck.stages.archtest.program_job import DEFAULT_SECONDS

__all__ = ["export"]

# RVTEST_SIGUPD needs x2 for its signature pointer, and overwrites x4 and x5.
_SIGNATURE_POINTER, _FRAME = 2, {2, 4, 5}
# An instruction's files, so that any core runs the first: the extensions that each needs, and its -march.
_PARTS = ((["I"], "i"), (["I", "M"], "im"), (["I", "Zca"], "i_zca"))
_UPSTREAM_TYPES = {(("rs1", "rs2"), False): "R", (("rs1",), False): "I1", (("rs1",), True): "IS"}


@dataclass(frozen=True)
class _CaseText:
    label: str
    title: str
    setup: list[tuple[int, str]]
    steps: list[str]
    expected: list[tuple[int, str]]
    # Where the signature pointer waits while the case has x2.
    shelter: int | None
    # Results that must leave the frame's registers before they are checked, and where they go.
    moved: dict[int, int]


def _case_text(case: DirectedTest, label: str, table: InstructionSet) -> _CaseText:
    # These cases fill every register, so they give up watching the frame's.
    left_alone = _FRAME if case.coverpoint == "other-registers" else set()
    used = case.values.keys() - left_alone
    free = iter(sorted(set(range(32)) - used - _FRAME))
    setup, expected = (
        [(register, table.hex(known(value))) for register, value in values.items() if register in used]
        for values in (case.setup, case.expected)
    )
    return _CaseText(
        label,
        commented(f"{case.coverpoint}: {case.title}"),
        setup,
        [step_text(step, table) for step in case.steps],
        expected,
        next(free) if _SIGNATURE_POINTER in used else None,
        {register: next(free) for register, _ in expected if register in _FRAME},
    )


def _part(case: DirectedTest) -> int:
    if any(step.name in ("mul", "divu") for step in case.steps):
        return 1
    return 2 if case.coverpoint == "alignment" else 0


def _write_test(path: Path, part: int, cases: Sequence[DirectedTest], table: InstructionSet) -> Path:
    extensions, march = _PARTS[part]
    prefix = re.sub(r"\W", "_", path.stem)
    texts = [_case_text(case, f"{prefix}_case{number}", table) for number, case in enumerate(cases, 1)]
    values = {"name": path.name, "xlen": table.xlen, "extensions": extensions, "march": march}
    checks = sum(len(text.expected) for text in texts)
    path.write_text(render(PLANS / "act4_test.S.j2", cases=texts, checks=checks, **values), encoding="utf-8")
    return path


def _plan_row(instruction: Instruction, xlen: int) -> dict[str, str]:
    """The coverpoints of upstream's that the tests reach."""
    sources, has_immediate = instruction.sources, bool(instruction.immediate_mask)
    reached = {f"RV{width}": width == xlen for width in (32, 64)} | {"cp_asm_count": True, "cp_rd": True}
    reached |= {f"cp_{source}": source in sources for source in ("rs1", "rs2", "rs3")}
    reached["cp_uimm"] = has_immediate
    marks = {column: "x" if present else "" for column, present in reached.items()}
    kind = _UPSTREAM_TYPES.get((sources, has_immediate), "custom")
    return {"Instruction": instruction.mnemonic, "Type": kind, **marks}


def export(ise: Ise, folder: Path) -> list[Path]:
    refuse_state(ise, "riscv-arch-test", "the exported tests take each instruction alone")
    table, model = sail.table(ise), sail.model(ise)
    # A custom name keeps the files of a ratified extension apart from upstream's own.
    suite = extension_name(ise).capitalize()
    tests, plan = folder / "tests" / f"rv{ise.xlen}i" / suite, folder / "testplans" / f"{suite}.csv"
    for parent in (tests, plan.parent):
        parent.mkdir(parents=True, exist_ok=True)
    rows = [_plan_row(instruction, ise.xlen) for instruction in table.instructions]
    with plan.open("w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, list(rows[0]), lineterminator="\n")
        writer.writeheader()
        writer.writerows(rows)
    written = [plan, Path(shutil.copyfile(PLANS / "steps.h", tests / "isecheck_steps.h"))]
    for instruction in table.instructions:
        cases = instruction_plan(instruction, ise.xlen, model, (), DEFAULT_SECONDS).cases
        # Escaped, so that no two mnemonics share a file.
        stem = re.sub(r"[^A-Za-z0-9_.]", lambda found: f"-{ord(found[0]):02x}", instruction.mnemonic)
        for part in range(len(_PARTS)):
            chosen = [case for case in cases if _part(case) == part]
            written.append(_write_test(tests / f"{suite}-{stem}-{part:02}.S", part, chosen, table))
    return written
