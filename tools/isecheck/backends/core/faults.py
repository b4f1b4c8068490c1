"""Says whose fault it is when a run on the core ends early."""

from collections.abc import Sequence

from isecheck.backends import sail
from isecheck.backends.core import Outcome, System
from isecheck.backends.counterexample import Counterexample
from isecheck.backends.riscv_cc import Program
from isecheck.backends.unit import sequence_faults
from isecheck.errors import ToolError
from isecheck.records.call import Blame, CallFault
from isecheck.records.instruction import Operands
from isecheck.records.ise import Ise
from isecheck.records.sequence import Step
from isecheck.records.vector import value_text

__all__ = ["diagnose"]


def _unit_fault(outcome: Outcome, ise: Ise, place: str) -> CallFault:
    at, table = outcome.at, sail.table(ise)
    instruction = table.find(at.insn)
    sources = instruction.sources if instruction else ("rs1", "rs2")
    step = Step(Operands(at.insn, **{name: getattr(at, name) for name in sources}))
    found = Counterexample(ise, [step], sources)
    actual = value_text(table, None if at.trapped else at.value) if outcome.verdict == "mismatch" else None
    found = found.comparing(value_text(table, found.effects[0].rd), actual)
    if difference := outcome.difference:
        found = found.comparing(difference.expected, difference.actual, difference.aspect)
    details = {
        "instruction": table.disassemble(at.insn),
        "at": place,
        **found.operands(),
        **found.value_lines(),
    }
    return CallFault(
        Blame.HARDWARE,
        outcome.verdict,
        f"{instruction.mnemonic if instruction else 'an undefined word'} in {ise.name}: {outcome.detail}",
        details,
        counterexample=found.to_json(),
        ise=ise,
        steps=(step,),
    )


def _stateful_fault(outcome: Outcome, ise: Ise, place: str) -> CallFault:
    table = sail.table(ise)
    instruction = table.find(outcome.at.insn)
    details, counterexample = sequence_faults.describe(outcome, ise)
    return CallFault(
        Blame.HARDWARE,
        outcome.verdict,
        f"{instruction.mnemonic + ' in ' if instruction else ''}{ise.name}: {outcome.detail}",
        {"instruction": details["instruction"], "at": place, **details},
        counterexample=counterexample,
        ise=ise,
        steps=sequence_faults.history(outcome, table),
    )


def diagnose(outcome: Outcome, core: System, ises: Sequence[Ise], program: Program) -> CallFault:
    """`ises` has the ISE of each unit in the core."""
    place = f"{program.locate(outcome.at.pc)} (pc {outcome.at.pc:#010x})"
    if outcome.verdict == "model-fault":
        raise ToolError(f"{outcome.summary}, in {place}")
    blamed = next((ise for ise in ises if ise.name in outcome.units[:1]), None)
    if blamed and sail.table(blamed).stateful:
        return _stateful_fault(outcome, blamed, place)
    if outcome.verdict == "unit-fault":
        return CallFault(
            Blame.HARDWARE, outcome.verdict, f"a unit failed: {outcome.detail}", {"after": place}
        )
    if blamed:
        return _unit_fault(outcome, blamed, place)
    if outcome.verdict == "mismatch":
        # It names no unit, so the registers or the memory have lost a value.
        return CallFault(Blame.HARDWARE, outcome.verdict, outcome.summary, {"at": place})
    if outcome.stuck and (core.external or not core.traps_custom_words):
        # No program can stop Rocket for good, but a RoCC unit that is never ready does.
        return CallFault(Blame.HARDWARE, "hang", f"the core stalled: {outcome.detail}", {"after": place})
    details = {"at": place}
    if outcome.verdict == "hang":
        if outcome.at_cycle_limit:
            details["hint"] = 'if it is only slow, raise "max_cycles" in its kernels.toml'
        return CallFault(Blame.KERNEL, "hang", f"the call does not return: {outcome.detail}", details)
    is_misaligned = outcome.verdict == "trap" and outcome.at.is_misaligned
    return CallFault(Blame.KERNEL, outcome.verdict, outcome.summary, details, is_misaligned=is_misaligned)
