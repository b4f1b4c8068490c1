"""Turns a stimulus that breaks a rule into a failure that tells the engineer what happened."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from isecheck.backends.counterexample import Counterexample
from isecheck.backends.formal import ProofDir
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
)
from isecheck.records.words import differing_bits
from isecheck.stages.prove.refutation import with_case
from isecheck.stages.prove.rules import CLAIM, PROGRESS, SCOREBOARD, STATE, TIMING, rules_by_name
from isecheck.stages.prove.stateful.design import BUSY, LOADING, StatefulDesign
from isecheck.stages.prove.stateful.from_reset import FromReset
from isecheck.stages.prove.stateful.stimulus import shrink
from isecheck.stages.prove.stateful.traffic import LaneSimulation, Violation

__all__ = ["Failure", "explain"]

_Cycle = Mapping[str, int]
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
    # What a replay needs: the steps, and the unit's inputs in each cycle unless the failure is plain.
    case: Counterexample
    cycles: Sequence[Pins]
    waveform: bytes

    def verdict(self, check: Check, proof: ProofDir) -> Check:
        """Fail the check that is to blame, and leave its evidence beside the proofs."""
        data = {**check.data, "property": self.rule, "counterexample": self.counterexample}
        check = check.verdict(Status.FAIL, self.summary, details=self.details, data=data)
        check = proof.attach(check, "proof", proof.folder / "traffic.sby")
        return with_case(check, proof, self.case, self.waveform, self.cycles)


def _operands(table: InstructionSet, pins: _Cycle, twist: int = 0) -> Operands:
    values = [
        pins[f"rs{n + 1}_i"] ^ twist >> n * table.xlen & (1 << table.xlen) - 1
        for n in range(2 + table.has_rs3)
    ]
    return Operands(pins["insn_i"], *values)


def _steps(table: InstructionSet, trace: Sequence[_Cycle], rule: str, *, twisted: bool = False) -> list[Step]:
    """The requests that count and the foreign words, up to the one at fault."""
    steps, reset, loaded = list[Step](), False, 0
    for number, pins in enumerate(trace[1:], 2):
        busy, last = pins["host_i"] >> BUSY & 1, number == len(trace)
        if twisted and pins["mem_done_i"] and pins["host_i"] >> LOADING & 1:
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
            steps.append(Step(_operands(table, pins, pins["twist"] * twisted), data, reset))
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


def _pins(table: InstructionSet, pins: _Cycle) -> Pins:
    flags = (
        not pins["rst_ni"],
        *(pins[name] for name in ("offer", "rsp_ready_i", "mem_ready_i", "mem_done_i")),
    )
    return Pins(*_operands(table, pins), pins["mem_rdata_i"], *map(bool, flags))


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


def explain(design: StatefulDesign, from_reset: FromReset, violation: Violation) -> Failure:
    """Shrinks the stimulus. Raises ToolError unless both Yosys and Sail's C model confirm it."""
    table, rule = design.table, violation.rule
    if rule not in PROGRESS:
        violation = shrink(design, violation)
    trace = LaneSimulation(design, [violation.stimulus], ()).trace(violation.cycle + 1)
    steps = _steps(table, trace, rule)
    case = Counterexample(design.ise, steps)
    effect, culprit = case.effects[-1], case.instruction
    what, expected, actual = _said(table, rule, trace[-1], effect)
    case.confirm(holds=expected != actual or rule not in (CLAIM, *SCOREBOARD))
    found = case.comparing(expected, actual, what)

    details = {"sequence": found.sequence_text()}
    if rule == TIMING:
        others = _steps(table, trace, rule, twisted=True)
        details["other operands"] = Counterexample(design.ise, others).sequence_text()
        case = Counterexample(design.ise, [*steps, others[0]._replace(reset=True), *others[1:]])
    elif rule not in PROGRESS and expected != actual and (what != "rd" or trace[-1]["rsp_valid_o"]):
        details["differs"] = what + (f", as {_port_of(table, what)} shows it" if rule == STATE else "")
        details |= found.value_lines()
        if expected.startswith("0x") and actual.startswith("0x"):
            details["actual"] += f"      {differing_bits(int(expected, 16), int(actual, 16))}"
    plain = bool(culprit) and all(
        item.whole and table.find(item.insn_i) for item in violation.stimulus.items[1:]
    )
    if not plain or rule not in SCOREBOARD:
        details["cycles"] = found.cycle_table(trace, loops=rule in PROGRESS)
    if violation.stimulus.power_up or any(pins["free"] for pins in trace):
        details["note"] = (
            "this needs an x or a register without a reset to have some value, which a replay draws at random"
        )
    cycles = [] if plain else [_pins(table, pins) for pins in trace[1:]]
    return Failure(
        rule,
        _summary(design, rule, trace, effect),
        culprit,
        plain,
        found.to_json(with_steps=True),
        details,
        case,
        cycles,
        from_reset.waveform(trace, violation),
    )


def _port_of(table: InstructionSet, part: str) -> str:
    return next(register.port for register in table.state if register.name == part.partition("[")[0])
