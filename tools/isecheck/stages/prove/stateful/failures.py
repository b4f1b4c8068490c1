"""Turns a script that breaks a rule into a failure that tells the engineer what happened."""

import shlex
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from isecheck.backends import sail
from isecheck.errors import ToolError
from isecheck.records.check import Check, Status
from isecheck.records.instruction import Instruction, InstructionSet, Operands
from isecheck.records.sequence import (
    MAX_ACCESSES,
    Access,
    Effect,
    Pins,
    Step,
    access_text,
    differences,
    sequence_text,
)
from isecheck.records.vector import vector_csv
from isecheck.records.words import differing_bits
from isecheck.stages.prove.refutation import folder_name
from isecheck.stages.prove.rules import CLAIM, PROGRESS, SCOREBOARD, STATE, TIMING, rules_by_name
from isecheck.stages.prove.stateful.design import BUSY, LOADING, StatefulDesign
from isecheck.stages.prove.stateful.from_reset import FromReset
from isecheck.stages.prove.stateful.stimulus import shrink
from isecheck.stages.prove.stateful.traffic import LaneSimulation, Violation

__all__ = ["Failure", "explain"]

_Cycle = Mapping[str, int]
_SHOWN_CYCLES = 24
_OF_THE_ANSWER = ("AnswerWaitsForReady", "AnswerFollowsAccesses", "NoAccessIsMissing", "ResultMatchesSpec")


@dataclass(frozen=True)
class Failure:
    rule: str
    summary: str
    # The instruction of the request at fault, if there is one.
    culprit: Instruction | None
    # Whether whole calls alone bring it about, with no stall, reset or foreign word.
    plain: bool
    counterexample: Mapping[str, object]
    details: Mapping[str, str]
    case: str
    waveform: bytes

    def verdict(self, check: Check, design: StatefulDesign, out: Path) -> Check:
        """Fail the check that is to blame, and leave its evidence beside the proofs."""
        folder, ise = design.proof.folder / folder_name(check), design.ise
        folder.mkdir(exist_ok=True)
        (folder / "trace.vcd").write_bytes(self.waveform)
        (folder / "case.csv").write_text(self.case)
        files = {
            "proof": design.proof.folder / "traffic.sby",
            "waveform": folder / "trace.vcd",
            "case": folder / "case.csv",
        }
        rerun = ["isecheck", "replay", ise.argument, str(files["case"]), "--on", "rtl", *ise.rtl.options]
        return check.verdict(
            Status.FAIL,
            self.summary,
            details={**self.details, "rerun": shlex.join(rerun)},
            files={label: str(file.relative_to(out)) for label, file in files.items()},
            data={**check.data, "property": self.rule, "counterexample": self.counterexample},
        )


def _operands(table: InstructionSet, pins: _Cycle, twist: int = 0) -> Operands:
    values = [
        pins[f"rs{n + 1}_i"] ^ twist >> n * table.xlen & (1 << table.xlen) - 1
        for n in range(2 + table.has_rs3)
    ]
    return Operands(pins["insn_i"], *values)


def _steps(table: InstructionSet, trace: Sequence[_Cycle], rule: str, *, twin: bool = False) -> list[Step]:
    """The requests that count and the foreign words, up to the one at fault."""
    steps, reset, loaded = list[Step](), False, 0
    for number, pins in enumerate(trace[1:], 2):
        busy, last = pins["host_i"] >> BUSY & 1, number == len(trace)
        if twin and pins["mem_done_i"] and pins["host_i"] >> LOADING & 1:
            loads = list(steps[-1].loads)
            loads[loaded] ^= pins["twist"] >> 3 * table.xlen
            steps[-1], loaded = steps[-1]._replace(loads=tuple(loads)), loaded + 1
        if not pins["rst_ni"]:
            if busy:
                reset |= steps.pop().reset
            reset |= bool(steps)
        elif last and busy and rule in _OF_THE_ANSWER:
            break
        elif (
            pins["taken"]
            or (pins["offer"] and not pins["is_instruction"] and not busy)
            or (last and rule in (CLAIM, "RequestIsTaken"))
        ):
            data = tuple(pins["loads"] >> k * table.xlen & (1 << table.xlen) - 1 for k in range(MAX_ACCESSES))
            steps.append(Step(_operands(table, pins, pins["twist"] * twin), data, reset))
            reset, loaded = False, 0
    return [*steps, Step(Operands(0), reset=reset)] if reset or not steps else steps


def _due(rule: str, pins: _Cycle, effect: Effect) -> tuple[int, Access | None]:
    """The number of the access that this cycle is about, and that access if the Sail makes it."""
    number = 0 if pins["taken"] and rule != "NoAccessIsMissing" else pins["accesses_so_far"]
    return number, effect.accesses[number] if number < len(effect.accesses) else None


def _said(table: InstructionSet, rule: str, pins: _Cycle, effect: Effect) -> tuple[str, str, str]:
    """What differs, what the C model expects there, and what the unit gives."""
    number, due = _due(rule, pins, effect)
    result = "none" if effect.rd is None else table.hex(effect.rd)
    if rule == CLAIM:
        return "claim_o", f"{effect.claimed:#x}", f"{pins['claim_o']:#x}"
    if rule == STATE:
        return next(
            iter(differences(table, effect, effect._replace(state=pins["view_o"]))), ("state", "", "")
        )
    if rule == "NoAccessIsMissing":
        return f"access {number + 1}", access_text(table, due), access_text(table, None)
    if rule in ("AccessMatchesSpec", "AccessesAreFew"):
        value = pins["mem_wdata_o"] if pins["mem_write_o"] else due.value if due else 0
        offered = Access(bool(pins["mem_write_o"]), pins["mem_addr_o"] & -(table.xlen // 8), value)
        return f"access {number + 1}", access_text(table, due), access_text(table, offered)
    return "rd", result, table.hex(pins["rd_o"]) if pins["rsp_valid_o"] else "no answer"


def _row(table: InstructionSet, pins: _Cycle) -> tuple[str, str, str]:
    if not pins["rst_ni"]:
        return "reset", "", ""
    request = answer = "-"
    if pins["offer"]:
        fate = "taken" if pins["taken"] else "waits" if pins["claim_o"] else "unclaimed"
        request = f"{fate} {table.disassemble(pins['insn_i'])}"
    if pins["rsp_valid_o"]:
        answer = table.hex(pins["rd_o"]) + ("" if pins["rsp_ready_i"] else " (stalled)")
    events = ["done"] * pins["mem_done_i"] + ["clears rd"] * pins["rd_clear_o"]
    if pins["mem_valid_o"]:
        kind = f"store {table.hex(pins['mem_wdata_o'])} at" if pins["mem_write_o"] else "load from"
        events.append(f"{kind} {table.hex(pins['mem_addr_o'])}{'' if pins['mem_ready_i'] else ' (stalled)'}")
    return request, answer, ", ".join(events)


def _cycle_table(table: InstructionSet, trace: Sequence[_Cycle]) -> str:
    rows = [(str(number), *_row(table, pins)) for number, pins in enumerate(trace)]
    rows = [("", "request", "answer", "memory" * table.has_memory), *rows[-_SHOWN_CYCLES:]]
    wide, narrow = (max(len(row[column]) for row in rows) for column in (1, 2))
    return "\n".join(f"{n:>3}  {a:<{wide}}  {b:<{narrow}}  {c}".rstrip() for n, a, b, c in rows)


def _pins(table: InstructionSet, pins: _Cycle) -> Pins:
    flags = (
        not pins["rst_ni"],
        *(pins[name] for name in ("offer", "rsp_ready_i", "mem_ready_i", "mem_done_i")),
    )
    return Pins(*_operands(table, pins), pins["mem_rdata_i"], *map(bool, flags))


def _step_json(table: InstructionSet, step: Step, effect: Effect) -> dict[str, object]:
    entry: dict[str, object] = {
        "insn": f"{step.operands.insn:#010x}",
        "text": table.disassemble(step.operands.insn),
    }
    entry |= {
        name: table.hex(getattr(step.operands, name)) for name in Operands._fields[1 : 3 + table.has_rs3]
    }
    loads = [table.hex(access.value) for access in effect.accesses if not access.write]
    return entry | {key: value for key, value in (("loads", loads), ("reset", step.reset)) if value}


def _summary(design: StatefulDesign, rule: str, trace: Sequence[_Cycle], effect: Effect) -> str:
    before = trace[-2]
    if rule == CLAIM:
        illegal = "claims a word that the specification leaves illegal"
        return "does not claim a word that the specification decodes" if effect.claimed else illegal
    if rule == STATE and not before["rst_ni"]:
        return "state after a reset differs from the specification"
    if rule == STATE and not (before["taken"] or before["host_i"] >> BUSY & 1):
        return (
            "state changes with no request"
            if not before["offer"]
            else "a word that is not taken changes the state"
        )
    if (
        rule == "ResultMatchesSpec"
        and before["rst_ni"]
        and before["rsp_valid_o"]
        and not before["rsp_ready_i"]
    ):
        return "rd_o changes under a stall"
    if rule == "AccessMatchesSpec" and _due(rule, trace[-1], effect)[1] is None:
        rule = "AccessesAreFew"
    return rules_by_name(design.step.interface)[rule].summary


def explain(design: StatefulDesign, from_reset: FromReset, fall: Violation) -> Failure:
    """Shrinks the script. Raises ToolError unless both Yosys and Sail's C model confirm it."""
    table, model, rule = design.table, sail.model(design.ise), fall.rule
    if rule not in PROGRESS:
        fall = shrink(design, fall)
    trace = LaneSimulation(design, [fall.script], ()).trace(fall.cycle + 1)
    steps = _steps(table, trace, rule)
    effects = model.run(steps)
    what, expected, actual = _said(table, rule, trace[-1], effects[-1])
    if expected == actual and rule in (CLAIM, *SCOREBOARD):
        raise ToolError(
            "Sail's C model does not confirm the counterexample, so Sail has mistranslated something\n"
            + sequence_text(table, steps)
        )

    sequence = [_step_json(table, *pair) for pair in zip(steps, effects, strict=True)]
    counterexample = {key: value for key, value in sequence[-1].items() if key in Operands._fields}
    counterexample |= {"what": what, "expected": expected, "actual": actual, "sequence": sequence}
    details = {"sequence": sequence_text(table, steps)}
    culprit = table.find(steps[-1].operands.insn)
    if rule == TIMING:
        others = _steps(table, trace, rule, twin=True)
        details["other operands"] = sequence_text(table, others)
        steps = [*steps, others[0]._replace(reset=True), *others[1:]]
    elif rule not in PROGRESS and expected != actual != "no answer":
        place = sail.location(design.ise, culprit) if culprit else ""
        numbers = expected.startswith("0x") and actual.startswith("0x")
        details["differs"] = what + (f", as {_port_of(table, what)} shows it" if rule == STATE else "")
        details["expected"] = f"{expected}      {place}".rstrip()
        details["actual"] = (
            f"{actual}      {differing_bits(int(expected, 16), int(actual, 16))}" if numbers else actual
        )
    plain = bool(culprit) and all(beat.whole and table.find(beat.insn_i) for beat in fall.script.beats[1:])
    if not plain or rule not in SCOREBOARD:
        details["cycles"] = _cycle_table(table, trace)
    if rule in PROGRESS:
        details["cycles"] += "\n     and so on: the unit is back in an earlier state"
    if fall.script.power_up or any(pins["free"] for pins in trace):
        details["note"] = (
            "this needs an x or a register without a reset to have some value, which a replay draws at random"
        )
    cycles = [] if plain else [_pins(table, pins) for pins in trace[1:]]
    return Failure(
        rule,
        _summary(design, rule, trace, effects[-1]),
        culprit,
        plain,
        counterexample,
        details,
        vector_csv(table, steps, model.run(steps), cycles),
        from_reset.waveform(trace, fall),
    )


def _port_of(table: InstructionSet, part: str) -> str:
    return next(register.port for register in table.state if register.name == part.partition("[")[0])
