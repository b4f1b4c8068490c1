"""Turns a fault in a call into a failed check that says whose fault it is."""

import shlex
from dataclasses import replace

from isecheck.backends.counterexample import CASE_FILE, Counterexample
from isecheck.backends.software.firmware import Firmware
from isecheck.backends.unit import elaborate, sequence_faults
from isecheck.records.algorithm import Rule, Target
from isecheck.records.call import Blame, Call, CallFault, Operation
from isecheck.records.case import Forgery, SavedCase
from isecheck.records.check import Check, Status
from isecheck.resources import shown
from isecheck.runtime.jobs import Settings

__all__ = ["failure", "leftover_hint", "waiver_hint", "with_saved_case"]


def waiver_hint(
    target: Target, call: Call, *, released: bool, overran: bool, forgery: Forgery | None = None
) -> dict[str, str]:
    """For a folder that is dropped in, and may fail only on a rule that many such folders break."""
    own = target.implementation
    is_cut = forgery is not None and forgery.part == "length" and forgery.position < own.algorithm.tag_bytes
    suspects = {
        Rule.WITHHOLDING: released,
        Rule.TRUNCATION: is_cut,
        Rule.OVERRUN: overran and call.operation is Operation.DECRYPT,
        Rule.IN_PLACE: call.in_place,
    }
    rule = next((rule for rule, suspected in suspects.items() if suspected and rule not in own.waived), None)
    if not own.dropped_in or rule is None:
        return {}
    return {"waiver": f"--waive {rule} checks the rest, assuming that {rule.if_waived}"}


def leftover_hint(firmware: Firmware) -> dict[str, str]:
    """For a call that is wrong only after others."""
    names = " or ".join(slot.name for slot in firmware.core.slots if slot.table.state)
    return (
        {"state": f"nothing resets {names} between calls: it may rely on what an earlier one left"}
        if names
        else {}
    )


def with_saved_case(check: Check, saved: SavedCase, target: Target, settings: Settings, folder: str) -> Check:
    """Writes the case, and adds the command that reruns it."""
    path = settings.out / folder / "case.json"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(saved.text())
    rerun = shlex.join(["isecheck", "fuzz", *target.arguments, "--case", str(path)])
    return replace(check, details={**check.details, "rerun": rerun}, files={"case": f"{folder}/case.json"})


def failure(check: Check, fault: CallFault, target: Target, settings: Settings, folder: str) -> Check:
    """The check's own details follow the fault's. `folder` is under the output folder."""
    details = {**fault.details, **check.details}
    if fault.blame is Blame.REFERENCE:
        return check.verdict(Status.ERROR, fault.summary, details=details)
    files = dict(check.files)
    if not target.platform.is_traced:
        why = "unknown: that simulator has no lock-step; a run without --simulator tells kernel from hardware"
        return check.verdict(Status.FAIL, fault.summary, details={"blame": why, **details})
    if fault.blame is Blame.KERNEL:
        own = target.implementation
        manifest = shown(own.manifest.parent if own.dropped_in else own.manifest)
        why = f"kernel ({manifest}): no unit instruction differed from the Sail"
    else:
        why = "hardware: the unit, or its place in the core"
    if fault.ise and fault.steps:
        found = Counterexample(fault.ise, fault.steps)
        # The unit in a user's simulator need not be the manifest's, which may name none.
        if found.table.stateful and not target.platform.simulator:
            found, lines = sequence_faults.reproduce(fault.ise, elaborate(fault.ise), fault.steps)
            details = {**fault.details, **lines, **check.details}
        files["vector"] = f"{folder}/{CASE_FILE}"
        details["replay"] = found.write_case(settings.out / folder)
    data = {**check.data, "blame": fault.blame.value, "counterexample": dict(fault.counterexample) or None}
    return check.verdict(
        Status.FAIL, fault.summary, details={"blame": why, **details}, files=files, data=data
    )
