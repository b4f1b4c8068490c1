"""Turns traces beneath a host into failures that show the unit's own pins, cycle by cycle."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from isecheck.backends.counterexample import Counterexample
from isecheck.backends.formal import ProofDir, Refuted
from isecheck.errors import ToolError
from isecheck.records.check import Check, Status
from isecheck.records.instruction import Operands
from isecheck.records.interface import UnitRule
from isecheck.records.ise import Attachment, Ise
from isecheck.records.sequence import Effect, Step, differences
from isecheck.stages.prove.protocol.rules import PROGRESS_RULE
from isecheck.stages.prove.rules import STATE, rules_by_name

__all__ = ["Failure", "failed", "failures"]

_Signals = Mapping[str, int]


@dataclass(frozen=True)
class Failure:
    rule: UnitRule
    trace: Refuted
    found: Counterexample
    details: Mapping[str, str]


def _step(
    signals: _Signals, has_rs3: bool, names: Sequence[str] = ("insn_i", "rs1_i", "rs2_i", "rs3_i")
) -> Step:
    insn, rs1, rs2, rs3 = (signals.get(name, 0) for name in names)
    return Step(Operands(insn, rs1, rs2, rs3 if has_rs3 else 0))


def _since_reset(cycles: Sequence[_Signals]) -> Sequence[_Signals]:
    return cycles[max(number for number, signals in enumerate(cycles) if not signals["rst_ni"]) :]


def _wrong_in_sequence(
    ise: Ise, rule: str, cycles: Sequence[_Signals]
) -> tuple[Counterexample, dict[str, str]]:
    last, table = cycles[-1], Counterexample(ise).table
    counted = [signals for signals in _since_reset(cycles) if signals["counts"]]
    if rule != STATE:
        counted = counted[: next(n for n, signals in enumerate(counted, 1) if signals["tracked"])]
    found = Counterexample(ise, [_step(signals, table.has_rs3) for signals in counted])
    if rule == STATE:
        found.confirm(
            holds=(found.effects[-1].state if counted else table.reset_state) == last["expected_state"]
        )
        effects = (Effect(True, None, last[name]) for name in ("expected_state", "view_o"))
        what, expected, actual = differences(table, *effects)[0]
        found = found.comparing(expected, actual, what)
    else:
        found.confirm(rd=last["expected_rd"])
        found = found.comparing(last["expected_rd"], last["rd_o"], "rd")
    details = {"sequence": found.sequence_text()} if counted else {}
    details |= {"differs": str(found.what), **found.value_lines()}
    if rule == STATE:
        details["hint"] = "the state is compared once the unit has been idle for rtl.state_latency cycles"
    return found, details


def _culprit(ise: Ise, rule: str, cycles: Sequence[_Signals]) -> tuple[Counterexample, dict[str, str]]:
    last, has_rs3 = cycles[-1], Counterexample(ise).table.has_rs3
    if rule in (STATE, "ResultMatchesSpec"):
        return _wrong_in_sequence(ise, rule, cycles)
    if rule == "AnswerIsAsAlone":
        found = Counterexample(ise, [_step(last, has_rs3, [f"tracked_{name}" for name in Operands._fields])])
        expected = found.effects[0].rd
        # Of the two answers, the wrong one may be the one that it gets alone.
        found = found.comparing(expected, last["single_rd" if last["rd_o"] == expected else "rd_o"])
        alone = found.table.hex(last["single_rd"])
        return found, {**found.instruction_lines(packed=True), **found.value_lines(), "alone": alone}
    started = [signals for signals in _since_reset(cycles) if signals["starts_o"]]
    return Counterexample(ise, [_step(signals, has_rs3) for signals in started[-1:]]), {}


def failures(ise: Ise, attachment: Attachment, traces: Sequence[Refuted]) -> list[Failure]:
    """One for each rule that is broken, in the order of blame. Raises ToolError if only a limit is passed."""
    assert attachment.view.host
    progress = UnitRule(
        PROGRESS_RULE,
        "keeps the core waiting for ever, though the core holds nothing up",
        clause=attachment.view.host.progress_clause,
    )
    rules = rules_by_name(attachment.view) | {progress.name: progress}
    broken = [(rule, trace) for rule in rules.values() for trace in traces if rule.name in trace.failed]
    if not broken:
        raise ToolError("SymbiYosys found a counterexample, but could not replay it")
    if all(rule.is_limit for rule, _ in broken):
        raise ToolError(broken[0][0].summary)
    found = []
    for rule, trace in ((rule, trace) for rule, trace in broken if not rule.is_limit):
        case, details = _culprit(ise, rule.name, cycles := trace.cycles())
        table = case.pin_table(attachment.interface, cycles, loops=rule is progress)
        named = f"{rule.name} ({rule.clause})" if rule.clause else rule.name
        found.append(Failure(rule, trace, case, {"rule": named, **details, "cycles": table}))
    return found


def failed(checks: Sequence[Check], found: Sequence[Failure], proof: ProofDir) -> list[Check]:
    """Fail all the checks, since what goes wrong between requests can strike any of them."""
    first, names = found[0], [check.name for check in checks]
    culprit = first.found.instruction
    blamed = culprit.mnemonic if culprit and culprit.mnemonic in names else names[0]
    details, files = dict(first.details), dict[str, Path]()
    for number, failure in enumerate(found, 1):
        suffix, config = f" {number}" if number > 1 else "", failure.trace.config
        files |= {f"proof{suffix}": config}
        files |= {f"waveform{suffix}": proof.keep(f"{config.stem}.vcd", failure.trace.waveform)}
        if suffix:
            details[f"rule{suffix}"] = f"{failure.details['rule']}:\n{failure.rule.summary}"
            details[f"cycles{suffix}"] = failure.details["cycles"]
    details["rerun"] = first.found.rerun("prove")
    facts = {"property": first.rule.name, "properties": [failure.rule.name for failure in found]}
    facts |= {"clause": first.rule.clause} if first.rule.clause else {}

    def verdict(check: Check) -> Check:
        own = check.name == blamed
        for label, file in files.items():
            check = proof.attach(check, label, file) if own else check
        example = first.found.to_json(with_steps=len(first.found.steps) > 1) if own else None
        data = {**check.data, **facts, "counterexample": example or None}
        return check.verdict(
            Status.FAIL, first.rule.summary, details=details if own else {"see": blamed}, data=data
        )

    return [verdict(check) for check in checks]
