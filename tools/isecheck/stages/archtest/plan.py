"""What is tested: for each check, its cases and the bins that they must hit."""

import dataclasses
import random
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from isecheck.backends.sail import Model
from isecheck.records.instruction import Instruction, Table
from isecheck.records.words import WordPattern, subtract
from isecheck.stages.archtest import bins
from isecheck.stages.archtest.case import Case, resolve
from isecheck.stages.archtest.operand_cases import operand_cases
from isecheck.stages.archtest.pipeline_cases import pipeline_cases
from isecheck.stages.archtest.subject import Subject
from isecheck.stages.archtest.undefined import trap_case, undefined_words
from isecheck.stages.archtest.values import telling_samples

__all__ = ["Plan", "instruction_plan", "undefined_plan"]


@dataclass(frozen=True)
class Plan:
    cases: Sequence[Case]
    # By coverpoint.
    bins: Mapping[str, Sequence[str]]
    # Whether a waiver took anything out.
    waived: bool = False


def _is_waived(word: int, waived: Sequence[WordPattern]) -> bool:
    return any(word in pattern for pattern in waived)


def instruction_plan(
    instruction: Instruction, xlen: int, model: Model, waived: Sequence[WordPattern], timeout: float
) -> Plan:
    """The same instruction always gets the same cases."""
    fixed = instruction.mask | instruction.immediate_mask
    variants = tuple(v for v in instruction.variants if subtract([WordPattern(v.word, fixed)], waived))
    if not variants:
        return Plan([], {}, waived=True)
    kept = dataclasses.replace(instruction, variants=variants)
    rng = random.Random(instruction.mnemonic)
    subject = Subject(kept, xlen, telling_samples(kept, xlen, model, rng, timeout), rng)
    planned = [*operand_cases(subject), *pipeline_cases(subject)]
    cases = [case for case in planned if not any(_is_waived(e.word, waived) for e in case.executions)]
    resolve(cases, model, timeout)
    # A case is named after the bin that it aims at.
    lost = {(c.coverpoint, c.title) for c in planned} - {(c.coverpoint, c.title) for c in cases}
    required = {
        coverpoint: [name for name in names if (coverpoint, name) not in lost]
        for coverpoint, names in bins.required_bins(kept, xlen).items()
    }
    return Plan(cases, required, kept != instruction or len(cases) < len(planned))


def undefined_plan(table: Table, others: Sequence[WordPattern], waived: Sequence[WordPattern]) -> Plan:
    """`others` are the words of the core's other units."""
    found = undefined_words(table, others)
    words = [undefined for undefined in found if not _is_waived(undefined.word, waived)]
    required: dict[str, list[str]] = {}
    for undefined in words:
        required.setdefault(undefined.coverpoint, []).append(bins.trap_bin(undefined.word))
    return Plan([trap_case(undefined, table.xlen) for undefined in words], required, len(words) < len(found))
