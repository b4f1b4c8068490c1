"""Turns a trace from reset into a failure that tells the engineer what happened."""

import dataclasses
import shlex
from collections.abc import Mapping, Sequence
from pathlib import Path

from isecheck.backends import sail
from isecheck.backends.formal import ProofDir, Refuted, Task, engines
from isecheck.backends.netlist.transition import TransitionFunction
from isecheck.errors import ToolError
from isecheck.records.check import Check, Status
from isecheck.records.instruction import InstructionSet, Operands
from isecheck.records.interface import UnitInterface
from isecheck.records.ise import Ise
from isecheck.records.vector import value_text
from isecheck.runtime import cache
from isecheck.runtime.jobs import Settings
from isecheck.stages.prove.clocked.design import ClockedDesign
from isecheck.stages.prove.combinational import DEFAULT_SECONDS
from isecheck.stages.prove.rules import rules_by_name

__all__ = ["failed", "with_cycles"]

_Signals = Mapping[str, int]

_SHOWN_CYCLES = 24


def _request(signals: _Signals, prefix: str = "") -> Operands:
    names = [f"{prefix}{name}_i" for name in ("rs1", "rs2", "rs3")]
    return Operands(signals["insn_i"], *(signals.get(name, 0) for name in names))


def _is_taken(signals: _Signals) -> bool:
    return all(signals[name] for name in ("rst_ni", "req_valid_i", "req_ready_o", "claim_o"))


def _is_delivered(signals: _Signals) -> bool:
    return all(signals[name] for name in ("rst_ni", "rsp_valid_o", "rsp_ready_i"))


def _unanswered(trace: Sequence[_Signals]) -> list[_Signals]:
    """The cycles that took the requests which are waiting in the last one, oldest first."""
    waiting: list[_Signals] = []
    for signals in trace:
        waiting = [*waiting, *([signals] if _is_taken(signals) else [])] if signals["rst_ni"] else []
        if _is_delivered(signals) and signals is not trace[-1]:
            waiting = waiting[1:]
    return waiting


def _operands_text(table: InstructionSet, request: Operands) -> str:
    return " ".join(table.hex(value) for value in request[1 : 4 if table.has_rs3 else 3])


def _row(table: InstructionSet, signals: _Signals) -> tuple[str, str]:
    if not signals["rst_ni"]:
        return "reset", ""
    request, answer = "-", "-" if signals["rsp_ready_i"] else "- (stalled)"
    if signals["req_valid_i"]:
        fate = "taken" if _is_taken(signals) else "waits" if signals["claim_o"] else "unclaimed"
        request = f"{fate} {table.disassemble(signals['insn_i'])}"
        request += f": {_operands_text(table, _request(signals))}" if _is_taken(signals) else ""
    if signals["rsp_valid_o"]:
        answer = f"{table.hex(signals['rd_o'])} {'delivered' if signals['rsp_ready_i'] else '(stalled)'}"
    return request, answer


def _cycle_table(table: InstructionSet, trace: Sequence[_Signals]) -> str:
    rows = [(str(number), *_row(table, signals)) for number, signals in enumerate(trace)]
    rows = [("", "request", "answer"), *rows[-_SHOWN_CYCLES:]]
    width = max(len(request) for _, request, _ in rows)
    return "\n".join(
        f"{number:>3}  {request:<{width}}  {answer}".rstrip() for number, request, answer in rows
    )


def _culprit(ise: Ise, label: str, trace: Sequence[_Signals]) -> tuple[dict[str, str], dict[str, str]]:
    """The counterexample and the details of the request that is at fault, if one is."""
    table, last, waiting = sail.table(ise), trace[-1], _unanswered(trace)
    about_the_offer = label in ("ClaimDependsOnlyOnWord", "RequestIsTaken")
    if not (waiting or about_the_offer):
        return {}, {}
    cycle = trace[-2] if label == "RequestIsTaken" else last if about_the_offer else waiting[0]
    request = _request(cycle)
    (expected,) = sail.model(ise).evaluate([request if table.has_rs3 else request._replace(rs3=0)])
    if label == "ClaimDependsOnlyOnWord":
        said = "illegal" if expected is None else "claimed", "claimed" if last["claim_o"] else "not claimed"
    else:
        said = value_text(table, expected), table.hex(last["rd_o"]) if last["rsp_valid_o"] else "no answer"
    if label == "AnswerIsAsAlone" and last["rd_o"] == expected:
        # Of the two answers, the wrong one is the lone one.
        said = said[0], table.hex(last["lone_rd"])
    names = ("rs1", "rs2", "rs3")[: 3 if table.has_rs3 else 2]
    counterexample = {"insn": f"{request.insn:#010x}"} | {n: table.hex(getattr(request, n)) for n in names}
    counterexample |= {"expected": said[0], "actual": said[1]}
    details = {"instruction": table.disassemble(request.insn), "operands": _operands_text(table, request)}
    if label == "TimingIgnoresOperands":
        port = "rsp_valid_o" if last["other_rsp_valid_o"] != last["rsp_valid_o"] else "req_ready_o"
        others = _operands_text(table, _request(cycle, "other_"))
        details["other operands"] = f"{others}, with which {port} is {1 - last[port]} in the last cycle"
    elif label != "RequestIsTaken":
        details |= {"expected": said[0], "actual": said[1]}
    if label == "AnswerIsAsAlone":
        details["alone"] = table.hex(last["lone_rd"])
    return counterexample, details


def failed(
    checks: Sequence[Check],
    ise: Ise,
    interface: UnitInterface,
    result: Refuted,
    settings: Settings,
    blamed: str | None = None,
) -> list[Check]:
    """Fail all the checks, since what goes wrong between requests can strike any of them."""
    waveform = result.waveform
    broken = [rule for rule in rules_by_name(interface).values() if rule.name in result.failed]
    rule = min(broken, key=lambda rule: rule.is_limit, default=None)
    if rule is None or rule.is_limit:
        raise ToolError(
            rule.summary if rule else "SymbiYosys found a counterexample, but could not replay it"
        )
    trace, table, label, summary = result.cycles(), sail.table(ise), rule.name, rule.summary
    before = trace[-2]
    if (
        label == "AnswerIsAsAlone"
        and before["rst_ni"]
        and before["rsp_valid_o"]
        and not before["rsp_ready_i"]
    ):
        summary = "rd_o changes under a stall"
    counterexample, details = _culprit(ise, label, trace)
    details["cycles"] = _cycle_table(table, trace)
    if label in ("RequestIsAnswered", "RequestIsTaken"):
        details["cycles"] += "\n     and so on: the unit is back in an earlier state"
    details["rerun"] = shlex.join(["isecheck", "prove", ise.argument, *ise.rtl.options])

    path = result.config.with_suffix(".vcd")
    path.write_bytes(waveform)
    files = {"proof": result.config, "waveform": path}
    shown = {name: str(Path(file).relative_to(settings.out)) for name, file in files.items()}
    instruction = table.find(int(counterexample["insn"], 16)) if counterexample else None
    blamed = blamed or (instruction.mnemonic if instruction else checks[0].name)

    def verdict(check: Check) -> Check:
        own = check.name == blamed
        data = {**check.data, "property": label, "counterexample": (own and counterexample) or None}
        return check.verdict(
            Status.FAIL, summary, details=details if own else {"see": blamed}, files=shown, data=data
        )

    return [verdict(check) for check in checks]


def with_cycles(
    check: Check, table: InstructionSet, step: TransitionFunction, cycles: int, settings: Settings
) -> Check:
    """Give a wrong answer to a lone request a waveform with a clock, in place of the unrolled one."""
    found = check.data["counterexample"]
    request = Operands(*(int(found.get(name, "0"), 16) for name in Operands._fields))
    task = Task("witness", "witness", engines.bmc(), ("NotYetAnswered",), cycles + 1)
    with cache.scratch() as folder:
        design = ClockedDesign(step, cycles, ProofDir(folder, DEFAULT_SECONDS))
        design.write([task], request=request)
        result = design.proof.solve(task)
    if not isinstance(result, Refuted):
        raise ToolError(rules_by_name(step.interface)["LoneRunIsAnswered"].summary)
    (settings.out / check.files["waveform"]).write_bytes(result.waveform)
    details = {label: text for label, text in check.details.items() if label != "rerun"}
    details |= {"cycles": _cycle_table(table, result.cycles()), "rerun": check.details["rerun"]}
    return dataclasses.replace(check, details=details)
