"""The chain from the reference C to the core, with the evidence for each link."""

import collections
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from isecheck.records.call import Blame
from isecheck.records.check import ADAPTER, COSIMULATION, Check, Status
from isecheck.writers.report.designs import ReportedDesign, severity
from isecheck.writers.report.matrix import is_constant_time

__all__ = ["Link", "Mark", "chain_of"]

_ON_THE_CORE, _ON_THE_UNIT = ("archtest", "fuzz"), ("prove", "archtest", "replay")


class Mark(StrEnum):
    """The weakest come first."""

    FAILED = "failed"
    ABSENT = "absent"
    TESTED = "tested"
    BOUNDED = "bounded"
    PROVED = "proved"


_RANK = list(Mark).index


@dataclass(frozen=True)
class Link:
    start: str
    end: str
    claim: str
    mark: Mark
    note: str

    @property
    def tone(self) -> str:
        return {Mark.FAILED: "fail", Mark.ABSENT: "absent", Mark.PROVED: "pass"}.get(self.mark, "partial")


def _mark(check: Check) -> Mark:
    if check.status is Status.BOUNDED:
        return Mark.BOUNDED if check.data.get("depth") or check.passed else Mark.ABSENT
    if check.status is Status.PASS:
        # A proof passes where it leaves words out.
        return Mark.BOUNDED if check.stage == "prove" else Mark.TESTED
    return {Status.PROVED: Mark.PROVED, Status.FAIL: Mark.FAILED}.get(check.status, Mark.ABSENT)


def _best(checks: Sequence[Check]) -> Mark:
    """Of checks that all bear on one claim. A failure outweighs any pass."""
    marks = [_mark(check) for check in checks]
    return Mark.FAILED if Mark.FAILED in marks else max(marks, key=_RANK, default=Mark.ABSENT)


def _weakest(marks: Sequence[Mark], parts: str) -> tuple[Mark, str]:
    """A link is as strong as the weakest of its parts."""
    counts = collections.Counter(marks)
    tally = ", ".join(f"{counts[mark]} {mark}" for mark in reversed(Mark) if counts[mark])
    return min(marks, key=_RANK, default=Mark.ABSENT), f"{parts}: {tally}" if marks else "no check ran"


def _runs_on_the_core(check: Check) -> bool:
    return (check.stage in _ON_THE_CORE and check.name != COSIMULATION) or check.data.get("on") == "core"


def _by_routine(checks: Sequence[Check]) -> list[list[Check]]:
    """`equiv` names its checks as `fuzz` does. Known answers and saved cases bear on a whole algorithm."""
    routines = collections.defaultdict(list)
    for check in checks:
        if check.stage == "equiv" or (check.stage == "fuzz" and not check.name.startswith("saved/")):
            routines[check.algorithm, check.name].append(check)
    covered = {algorithm for algorithm, _ in routines}
    for check in checks:
        if check.algorithm not in covered or check.status is Status.FAIL:
            routines[check.algorithm, check.name].append(check)
    return list(routines.values())


def _software(checks: Sequence[Check]) -> list[Link]:
    own = [c for c in checks if c.algorithm and (c.stage == "equiv" or _runs_on_the_core(c))]
    own = [c for c in own if not is_constant_time(c) and c.status is not Status.SKIPPED]
    # A call on which the hardware was at fault says nothing of the code.
    own = [c.verdict(Status.ERROR) if c.data.get("blame") == Blame.HARDWARE else c for c in own]
    marks = [_best(group) for group in _by_routine(own)]
    # Both the proof and the lock-step take each instruction from the Sail, but only while the code is right.
    as_specified = [Mark.ABSENT if mark is Mark.FAILED else mark for mark in marks]
    return [
        Link(
            "reference C", "kernel", "The code gives the reference's results.", *_weakest(marks, "routines")
        ),
        Link(
            "kernel",
            "Sail",
            "Its instructions run as the Sail has them.",
            *_weakest(as_specified, "routines"),
        ),
    ]


def _unit(design: ReportedDesign, checks: Sequence[Check]) -> tuple[Mark, str]:
    def on_the_unit(name: str) -> list[Check]:
        named = [entry.check for entry in design.named(name) if entry.check.stage in _ON_THE_UNIT]
        named = [check for check in named if check.data.get("on") != "sail"]
        # A test on the core may fail for the core's fault, which the next link shows.
        return [c for c in named if c.status is not Status.FAIL or not _runs_on_the_core(c)]

    mnemonics = [instruction["mnemonic"] for instruction in design.instructions]
    proofs = [c.name for c in checks if c.stage == "prove" and not c.core and c.name != "decode"]
    marks = [_best(on_the_unit(name)) for name in mnemonics or proofs]
    decode = [c for c in on_the_unit("decode") if c.stage == "prove"]
    if _best(on_the_unit(COSIMULATION)) is Mark.FAILED:
        return Mark.FAILED, "a simulator runs the source otherwise than the netlist that the proofs read"
    if not any(on_the_unit(name) for name in (*(mnemonics or proofs), "decode")):
        return Mark.ABSENT, "no check ran"
    mark, note = _weakest(marks, "instructions")
    if decode and all(check.status is Status.SKIPPED for check in decode):
        return mark, f"{note}; the decoder is assumed"
    decoder = _best(decode)
    if decoder is Mark.ABSENT:
        # The tests of the instructions show that their own words are claimed.
        return min(mark, Mark.TESTED, key=_RANK), f"{note}; the decoder has no proof"
    left_out = "; waived or filtered words are left out" * any(c.status is Status.PASS for c in decode)
    return min(mark, decoder, key=_RANK), f"{note}; decoder: {decoder}{left_out}"


def _core(checks: Sequence[Check]) -> tuple[Mark, str]:
    formal = [check for check in checks if check.core]
    tests = [c for c in checks if _runs_on_the_core(c) and not is_constant_time(c)]
    tests = [c for c in tests if c.data.get("blame") != Blame.KERNEL]
    adapters = [check for check in checks if check.name == ADAPTER and not check.passed]
    notes = [
        f"{c.core}: {c.status}" + (f" to depth {c.data['depth']}" if c.passed and "depth" in c.data else "")
        for c in formal
    ]
    verdicts = collections.Counter(severity(check) for check in tests)
    counted = [
        f"{verdicts[n]} {word}" for n, word in enumerate(("failed", "undecided", "passed")) if verdicts[n]
    ]
    notes += [f"checks in simulation: {', '.join(counted)}"] if counted else []
    notes += [f"{check.name}: {check.status}" for check in adapters]
    return _best([*formal, *tests, *adapters]), "; ".join(notes) or "no check ran"


def chain_of(design: ReportedDesign) -> list[Link]:
    """Empty where there is no unit under test."""
    if design.has_no_unit or design.is_reference:
        return []
    checks = [entry.check for entry in design.entries]
    return [
        *_software(checks),
        Link("Sail", "unit", "The RTL equals the Sail.", *_unit(design, checks)),
        Link("unit", "core", "The core feeds the unit and retires its results.", *_core(checks)),
    ]
