"""A case on which two specifications differ, as their C models show it."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from isecheck.backends import sail
from isecheck.backends.counterexample import Counterexample
from isecheck.errors import ToolError
from isecheck.records.check import Check, Status
from isecheck.records.instruction import Operands, StateRegister
from isecheck.records.sequence import MAX_ACCESSES, Effect, Step, differences, state_parts
from isecheck.records.words import differing_bits
from isecheck.stages.compare.pairing import Pairing, Side, third_source

__all__ = ["refuted", "state_verdict"]

_MODEL_SECONDS = 60.0


class _Difference(NamedTuple):
    what: str
    first: str
    second: str


def _case(side: Side, signals: Mapping[str, int]) -> Counterexample:
    table, word = side.table, signals["insn"]
    third = third_source(table.find(word))
    operands = Operands(word, *(signals.get(name, 0) for name in ("rs1", "rs2", third)))
    ones = (1 << table.xlen) - 1
    step = Step(
        operands, tuple(signals.get("loads", 0) >> k * table.xlen & ones for k in range(MAX_ACCESSES))
    )
    state = signals.get(f"{side.role}_state", table.reset_state)
    if state != table.reset_state and any(sail.model(side.ise).stops([(state, step)], _MODEL_SECONDS)):
        raise ToolError(
            f"the two differ in a state in which the Sail of {side.label} stops, "
            "as at a failed assertion; give it a result in every state"
        )
    return Counterexample(side.ise, [step], start=state if table.state else None)


def _register(name: str, shape: StateRegister, one: int, other: int) -> Iterator[_Difference]:
    parts = zip(shape.parts(one).items(), shape.parts(other).values(), strict=True)
    for (part, ours), theirs in parts:
        if ours != theirs:
            yield _Difference(name + part.removeprefix(shape.name), ours, theirs)


def _differences(pairing: Pairing, cases: list[Counterexample]) -> Iterator[_Difference]:
    ours, theirs = effects = [case.effects[-1] for case in cases]
    pairs = [bool(case.instruction and case.instruction.writes_pair) for case in cases]
    if ours.claimed == theirs.claimed and pairs[0] != pairs[1]:
        yield _Difference("rd2", *("written" if pair else "not written" for pair in pairs))
    outside = (effect._replace(state=0) for effect in effects)
    yield from map(_Difference._make, differences(pairing.sides[0].table, *outside))
    for one, other in pairing.registers:
        yield from _register(one.name, one, one.of(ours.state), other.of(theirs.state))
    for side, case, effect in zip(pairing.sides, cases, effects, strict=True):
        for register in side.unpaired:
            before, after = register.of(case.start or 0), register.of(effect.state)
            for what, _, value in _register(register.name, register, before, after):
                yield _Difference(what, *(value if side is one else "absent" for one in pairing.sides))


def _given(pairing: Pairing, cases: list[Counterexample], signals: Mapping[str, int]) -> dict[str, str]:
    """The sources that either side reads, and the data that either loads."""
    given, table = {name: signals.get(name, 0) for name in ("rs1", "rs2")}, pairing.sides[0].table
    for instruction in filter(None, (case.instruction for case in cases)):
        if "rs3" in instruction.sources:
            name = third_source(instruction)
            given[name] = signals.get(name, 0)
    for effect in (case.effects[-1] for case in cases):
        loads = (access.value for access in effect.accesses if not access.write)
        given |= {f"load {number}": value for number, value in enumerate(loads, 1)}
    return {name: table.hex(value) for name, value in given.items()}


def _start(pairing: Pairing, cases: list[Counterexample]) -> dict[str, str]:
    """The registers that do not have their values after reset."""
    moved: dict[str, str] = {}
    for side, case in zip(pairing.sides, cases, strict=True):
        reset = state_parts(side.table, side.table.reset_state)
        for name, value in state_parts(side.table, case.start or 0).items():
            if value != reset[name]:
                moved.setdefault(name, value)
    return moved


def _claim(effect: Effect) -> str:
    return f"{effect.claimed:#x}"


def refuted(check: Check, pairing: Pairing, signals: Mapping[str, int]) -> Check:
    """`signals` are the harness's. An operand that is left out is zero, and a state as after reset."""
    first, second = pairing.sides
    cases = [_case(side, signals) for side in pairing.sides]
    found = next(_differences(pairing, cases), None)
    cases[0].confirm(holds=found is not None)
    assert found is not None
    ours, theirs = (case.effects[-1] for case in cases)
    given, start = _given(pairing, cases, signals), _start(pairing, cases)
    texts = [
        side.table.disassemble(signals["insn"])
        for side, c in zip(pairing.sides, cases, strict=True)
        if c.instruction
    ]
    details = {"word": f"{signals['insn']:#010x}", "instruction": " or ".join(dict.fromkeys(texts)), **given}
    if start:
        details["state"] = "\n".join(f"{name} = {value}" for name, value in start.items())
        details["note"] = "all other registers are as after reset; reset need not lead to this state"
    for side, case, value in zip(pairing.sides, cases, found[1:], strict=True):
        details[side.role] = f"{value:<10}      {case.location or side.label}"

    if ours.claimed != theirs.claimed:
        summary = f"only {(first if ours.claimed else second).label} decodes this word"
        compared = cases[0].comparing(_claim(ours), _claim(theirs))
    elif found.what == "rd" and ours.rd is not None and theirs.rd is not None:
        ones = (1 << first.table.xlen) - 1
        summary = f"the result {differing_bits(ours.rd & ones, theirs.rd & ones)}"
        compared = cases[0].comparing(ours.rd, theirs.rd)
    else:
        summary = f"{found.what} differs"
        compared = cases[0].comparing(found.first, found.second, found.what)
    counterexample = compared.to_json(with_steps=False, **given, **({"state": start} if start else {}))
    return check.verdict(
        Status.FAIL, summary, details=details, data={**check.data, "counterexample": counterexample}
    )


def state_verdict(check: Check, pairing: Pairing) -> Check:
    """Both must have the same registers, with the same values after reset."""
    first, second = pairing.sides
    faults = [
        f"only {side.label} has {register.name} : {register.sail_type}"
        for side in pairing.sides
        for register in side.unpaired
    ]
    faults += [
        f"after reset, {what} is {ours} in {first.label} and {theirs} in {second.label}"
        for one, other in pairing.registers
        for what, ours, theirs in _register(one.name, one, one.reset, other.reset)
    ]
    if faults:
        return check.verdict(
            Status.FAIL, faults[0], details={"also": "\n".join(faults[1:])} if faults[1:] else {}
        )
    return check.verdict(Status.PROVED)
