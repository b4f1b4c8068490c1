"""Turns the fates of an ISE's mutants into its check."""

import collections
import json
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Any

from isecheck.backends.netlist.mutation import Mutation
from isecheck.flows.mutate.trial import Fate, Verdict
from isecheck.records.check import Check, Status
from isecheck.records.instruction import InstructionSet, Operands
from isecheck.resources import shown

__all__ = ["scored", "write_listing"]

_SHOWN = 5
_Caught = Mapping[str, Collection[Mutation]]


def _values(table: InstructionSet, row: Operands) -> dict[str, str]:
    return {name: table.hex(getattr(row, name)) for name in ("rs1", "rs2", "rs3")[: 2 + table.has_rs3]}


def _entry(table: InstructionSet, fault: Mutation, verdict: Verdict, caught: _Caught) -> dict[str, Any]:
    row = verdict.witness
    entry = {
        "number": fault.number,
        "fate": verdict.fate,
        "killed_by": verdict.killed_by,
        "part": fault.part,
        "cell": fault.cell,
        "type": fault.cell_type,
        "fault": fault.effect,
        "net": fault.net,
        "source": fault.place and shown(Path(fault.place)),
        "differs_on": row and {"insn": f"{row.insn:#010x}", **_values(table, row)},
        "also_killed_by": [stage for stage, faults in caught.items() if fault in faults],
        "reason": verdict.reason,
    }
    return {key: value for key, value in entry.items() if value}


def _description(table: InstructionSet, fault: Mutation, verdict: Verdict) -> str:
    net = f", on {fault.net}" if fault.net else ""
    lines = [f"{fault.effect}{net}", f"{fault.cell_type} cell {fault.cell} of the {fault.part}"]
    if fault.place:
        lines[1] += f"      {shown(Path(fault.place))}"
    if row := verdict.witness:
        values = ", ".join(f"{name} {value}" for name, value in _values(table, row).items())
        lines.append(f"differs on {table.disassemble(row.insn)} with {values}")
    return "\n".join(filter(None, [*lines, verdict.reason]))


def write_listing(
    path: Path, table: InstructionSet, verdicts: Mapping[Mutation, Verdict], caught: _Caught
) -> None:
    entries = [_entry(table, fault, verdict, caught) for fault, verdict in verdicts.items()]
    path.write_text(json.dumps({"version": 1, "mutants": entries}, indent=1) + "\n")


def scored(
    check: Check, table: InstructionSet, verdicts: Mapping[Mutation, Verdict], caught: _Caught
) -> Check:
    """`caught` has the mutants that each other stage would catch alone."""
    counts = collections.Counter(verdict.fate for verdict in verdicts.values())
    survivors, undecided = (
        {fault: verdict for fault, verdict in verdicts.items() if verdict.fate is fate}
        for fate in (Fate.SURVIVED, Fate.UNDECIDED)
    )
    kills = collections.Counter(verdict.killed_by for verdict in verdicts.values())
    summary = f"{len(verdicts)} mutants: {kills['proof']} killed by proof"
    if kills["simulation"]:
        summary += f", {kills['simulation']} killed by simulation only"
    summary += f", {counts[Fate.EQUIVALENT]} equivalent"
    summary += "".join(f", {counts[fate]} {fate}" for fate in (Fate.SURVIVED, Fate.UNDECIDED) if counts[fate])
    details = {}
    if caught:
        details["alone"] = ", ".join(f"{stage} would kill {len(faults)}" for stage, faults in caught.items())
    for fault, verdict in list((survivors or undecided).items())[:_SHOWN]:
        details[f"{'survivor' if survivors else 'mutant'} {fault.number}"] = _description(
            table, fault, verdict
        )
    data = {
        **check.data,
        "mutants": len(verdicts),
        "killed": counts[Fate.KILLED],
        "killed_by_proof": kills["proof"],
        "killed_by_simulation": kills["simulation"],
        "equivalent": counts[Fate.EQUIVALENT],
        "undecided": len(undecided) or None,
        **{f"killed_by_{stage}": len(faults) for stage, faults in caught.items()},
        "survivors": [_entry(table, fault, verdict, caught) for fault, verdict in survivors.items()] or None,
    }
    if survivors or undecided:
        status = Status.FAIL if survivors else Status.TIMEOUT
        return check.verdict(status, summary, details={**details, **check.details}, data=data)
    # With no kill by proof, nothing has shown that the proof can fail.
    status = Status.PASS if kills["proof"] else Status.VACUOUS
    return check.verdict(status, summary, details=details, data=data)
