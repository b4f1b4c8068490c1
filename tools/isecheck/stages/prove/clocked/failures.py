"""Turns a trace from reset into a failure that tells the engineer what happened."""

import dataclasses
from collections.abc import Mapping, Sequence

from isecheck.backends import sail
from isecheck.backends.counterexample import Counterexample
from isecheck.backends.formal import ProofDir, Refuted, Task, engines
from isecheck.backends.netlist.transition import TransitionFunction
from isecheck.errors import ToolError
from isecheck.records.check import Check, Status
from isecheck.records.instruction import Operands
from isecheck.records.ise import Ise
from isecheck.records.sequence import Step
from isecheck.records.vector import ILLEGAL
from isecheck.runtime import cache
from isecheck.runtime.jobs import Settings
from isecheck.stages.prove.clocked.design import ClockedDesign
from isecheck.stages.prove.combinational import DEFAULT_SECONDS
from isecheck.stages.prove.rules import PROGRESS, TIMING, rules_by_name

__all__ = ["failed", "with_cycles"]

_Signals = Mapping[str, int]


def _request(ise: Ise, signals: _Signals, prefix: str = "") -> Counterexample:
    rs1, rs2, rs3 = (signals.get(f"{prefix}rs{number}_i", 0) for number in (1, 2, 3))
    operands = Operands(signals["insn_i"], rs1, rs2, rs3 if sail.table(ise).has_rs3 else 0)
    return Counterexample(ise, [Step(operands)])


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


def _culprit(ise: Ise, label: str, trace: Sequence[_Signals]) -> tuple[Counterexample, dict[str, str]]:
    """The request that is at fault, if one is, and its details."""
    last, waiting = trace[-1], _unanswered(trace)
    about_the_offer = label in ("ClaimDependsOnlyOnWord", "RequestIsTaken")
    if not (waiting or about_the_offer):
        return Counterexample(ise), {}
    cycle = trace[-2] if label == "RequestIsTaken" else last if about_the_offer else waiting[0]
    found = _request(ise, cycle)
    table, (effect,) = found.table, found.effects
    if label == "ClaimDependsOnlyOnWord":
        actual = "claimed" if last["claim_o"] else "not claimed"
        found = found.comparing("claimed" if effect.claimed else "illegal", actual)
    elif label == "AnswerIsAsAlone" and last["rd_o"] == effect.rd:
        # Of the two answers, the wrong one is the one that it gets alone.
        found = found.comparing(effect.rd, last["single_rd"])
    else:
        answer = last["rd_o"] if last["rsp_valid_o"] else "no answer"
        found = found.comparing(ILLEGAL if effect.rd is None else effect.rd, answer)
    details = {
        "instruction": table.disassemble(cycle["insn_i"]),
        "operands": " ".join(found.operands().values()),
    }
    if label == TIMING:
        port = "rsp_valid_o" if last["other_rsp_valid_o"] != last["rsp_valid_o"] else "req_ready_o"
        others = " ".join(_request(ise, cycle, "other_").operands().values())
        details["other operands"] = f"{others}, with which {port} is {1 - last[port]} in the last cycle"
    elif label != "RequestIsTaken":
        details |= found.values()
    if label == "AnswerIsAsAlone":
        details["alone"] = table.hex(last["single_rd"])
    return found, details


def failed(
    checks: Sequence[Check], ise: Ise, design: ClockedDesign, result: Refuted, blamed: str | None = None
) -> list[Check]:
    """Fail all the checks, since what goes wrong between requests can strike any of them."""
    proof, trace = design.proof, result.cycles()
    broken = [rule for rule in rules_by_name(design.step.interface).values() if rule.name in result.failed]
    if not broken:
        raise ToolError("SymbiYosys found a counterexample, but could not replay it")
    rule = min(broken, key=lambda rule: rule.is_limit)
    if rule.is_limit:
        raise ToolError(rule.summary)
    summary, before = rule.summary, trace[-2]
    stalled = before["rst_ni"] and before["rsp_valid_o"] and not before["rsp_ready_i"]
    if rule.name == "AnswerIsAsAlone" and stalled:
        summary = "rd_o changes under a stall"
    found, details = _culprit(ise, rule.name, trace)
    details |= {
        "cycles": found.cycle_table(trace, loops=rule.name in PROGRESS),
        "rerun": found.rerun("prove"),
    }
    waveform = proof.keep(f"{result.config.stem}.vcd", result.waveform)
    blamed = blamed or (found.instruction.mnemonic if found.instruction else checks[0].name)

    def verdict(check: Check) -> Check:
        own = check.name == blamed
        data = {**check.data, "property": rule.name, "counterexample": (own and found.to_json()) or None}
        check = proof.attach(proof.attach(check, "proof", result.config), "waveform", waveform)
        return check.verdict(Status.FAIL, summary, details=details if own else {"see": blamed}, data=data)

    return [verdict(check) for check in checks]


def with_cycles(check: Check, ise: Ise, step: TransitionFunction, cycles: int, settings: Settings) -> Check:
    """Give a wrong answer to a single request a waveform with a clock, in place of the unrolled one."""
    found = check.data["counterexample"]
    request = Operands(*(int(found.get(name, "0"), 16) for name in Operands._fields))
    task = Task("witness", "witness", engines.bmc(), ("NotYetAnswered",), cycles + 1)
    with cache.scratch() as folder:
        design = ClockedDesign(step, cycles, ProofDir(folder, DEFAULT_SECONDS))
        design.write([task], request=request)
        result = design.proof.solve(task)
    if not isinstance(result, Refuted):
        raise ToolError(rules_by_name(step.interface)["SingleRequestIsAnswered"].summary)
    (settings.out / check.files["waveform"]).write_bytes(result.waveform)
    details = {label: text for label, text in check.details.items() if label != "rerun"}
    details |= {"cycles": Counterexample(ise).cycle_table(result.cycles()), "rerun": check.details["rerun"]}
    return dataclasses.replace(check, details=details)
