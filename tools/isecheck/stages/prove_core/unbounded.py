"""Proves a core for all time by k-induction, and looks for a counterexample where that fails."""

import dataclasses
import re
from collections.abc import Mapping

from isecheck.backends.formal import Bounded, Proved, Refuted
from isecheck.backends.unit import elaborate
from isecheck.errors import ToolTimeout
from isecheck.stages.prove_core.folder import CoreFolder
from isecheck.stages.prove_core.traces import failed_assertion

__all__ = ["prove_for_all_time"]

# The cycles that a broken helper is given to show in an instruction that retires.
_AFTERMATH = 8
_HELPER_BITS = re.compile(r"assign broken_helpers_o =([^;]*);")


def _closes(folder: CoreFolder) -> bool:
    # A clocked unit has state of its own, which no helper can describe. PDR finds its invariant.
    tasks = ["unit", "induction"] if elaborate(folder.ise).clocked else ["induction"]
    hurried = dataclasses.replace(folder, proof=folder.proof.within(0.6))
    try:
        return all(isinstance(hurried.solve(task), Proved) for task in tasks)
    except ToolTimeout:
        return False


def _broken(found: Refuted, sources: Mapping[str, str]) -> str:
    """The name of the helper that fails."""
    if any(label.endswith("UnitIsAsExpected") for label in found.failed):
        return "UnitIsAsExpected"
    listed = next(filter(None, map(_HELPER_BITS.search, sources.values())))
    names, bits = re.findall(r"!(\w+)", listed[1])[::-1], found.cycles()[-1]["broken_helpers"]
    return next((name for bit, name in enumerate(names) if bits >> bit & 1), "HelpersHold")


def prove_for_all_time(folder: CoreFolder, sources: Mapping[str, str]) -> Refuted | Bounded | None:
    """None is a proof. `Refuted` breaks an assertion from reset: a broken helper alone is `Bounded`."""
    if _closes(folder):
        return None
    # With the helpers asserted too, each cycle costs about as much as the one before.
    try:
        found = dataclasses.replace(folder, rerun="search").solve("search")
    except ToolTimeout:
        found = Bounded(config=folder.proof.folder / "core.sby")
    if not isinstance(found, Refuted):
        depth = max(found.depth - folder.reset_cycles, 0) if isinstance(found, Bounded) else 0
        reason = "the induction does not close, and no counterexample was found in time"
        return Bounded(config=found.config, depth=depth, reason=reason)
    assertion = failed_assertion(found)
    if assertion and assertion != "ResultMatchesSpec":
        return found
    steps = len(found.cycles())
    cycle = max(steps - folder.reset_cycles, 0)
    try:
        fault, _ = dataclasses.replace(folder, first_step=steps - 1, depth=cycle + _AFTERMATH).fault()
    except ToolTimeout:
        fault = None
    if fault:
        return fault
    what = "a result takes a wrong route" if assertion else f"the helper {_broken(found, sources)} fails"
    reason = f"{what} in cycle {cycle}, but no wrong behaviour was found to follow"
    folder.proof.keep("helper.vcd", found.waveform)
    return Bounded(config=found.config, depth=max(cycle - 1, 0), reason=reason, failed=found.failed)
