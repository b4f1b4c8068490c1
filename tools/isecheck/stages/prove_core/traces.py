"""Reads the traces of a core, and turns a counterexample into a failure."""

from collections.abc import Mapping

from isecheck.backends import sail
from isecheck.backends.counterexample import Counterexample
from isecheck.backends.formal import Refuted
from isecheck.errors import ToolError
from isecheck.records.check import Check, Status
from isecheck.records.instruction import ABI_NAMES, REGISTER_FIELDS, InstructionSet, Operands
from isecheck.records.ise import Ise
from isecheck.records.sequence import Step

__all__ = ["failed_assertion", "refuted", "retirements"]

# Causes come before what they lead to.
_ASSERTIONS = (
    "DecodedWordDoesNotTrap",
    "UndefinedWordTraps",
    "SourcesAreLastWritten",
    "WritesItsDestination",
    "RegisterFileHoldsRetiredWrites",
    "ResultMatchesSpec",
)
_PROGRESS = {
    "NoInstructionIsLost": "an instruction is dropped: it neither retires, traps nor is fetched again",
    "CoreMakesProgress": "no instruction retires or traps, though memory is fair",
}
_SOURCES = ("rs1", "rs2", "rs3")

# A summary, then what was expected and what happened.
_Finding = tuple[str, str | int, str | int]


def failed_assertion(result: Refuted) -> str | None:
    """None if only a helper fails."""
    failed = {label.rpartition(".")[2] for label in result.failed}
    return next((name for name in (*_ASSERTIONS, *_PROGRESS) if name in failed), None)


def retirements(result: Refuted, reset_cycles: int) -> list[dict[str, int]]:
    """The harness's signals in each cycle in which an instruction retires or traps."""
    steps = result.cycles()[reset_cycles:]
    return [step | {"cycle": cycle} for cycle, step in enumerate(steps, 1) if step["rvfi_valid"]]


def _register(word: int, field: str) -> str:
    return ABI_NAMES[word >> REGISTER_FIELDS[field] & 31]


def _misread(step: Mapping[str, int]) -> _Finding:
    source = next(name for bit, name in enumerate(_SOURCES) if step["misread"] >> bit & 1)
    named, read = _register(step["rvfi_insn"], source), ABI_NAMES[step[f"rvfi_{source}_addr"]]
    if named != read:
        return f"{source} is read from the wrong register", named, read
    summary = f"{source} is not the value last written to {named}"
    return (
        summary,
        "a result still to come" if step["awaited"] else step["value_before"],
        step[f"rvfi_{source}_rdata"],
    )


def _finding(assertion: str, step: Mapping[str, int], result: int | None) -> _Finding:
    rd, written = _register(step["rvfi_insn"], "rd"), ABI_NAMES[step["rvfi_rd_addr"]]
    match assertion:
        case "DecodedWordDoesNotTrap":
            return "traps on a word that the specification decodes", "no trap", "a trap"
        case "UndefinedWordTraps" if step["rvfi_trap"]:
            return "writes a register as it traps", "no write", written
        case "UndefinedWordTraps":
            return "does not trap on a word that the specification leaves illegal", "a trap", "no trap"
        case "SourcesAreLastWritten":
            return _misread(step)
        case "WritesItsDestination":
            return "writes the wrong register", rd, written if step["rvfi_rd_addr"] else "none"
        case "RegisterFileHoldsRetiredWrites":
            summary = f"the register file does not hold what was last written to {ABI_NAMES[step['watched']]}"
            return summary, step["value_after"], step["watched_value"]
    return (
        "result differs from the specification",
        result if result and rd != "zero" else 0,
        step["rvfi_rd_wdata"],
    )


def _line(table: InstructionSet, step: Mapping[str, int]) -> str:
    word = step["rvfi_insn"]
    text = table.disassemble(word) if word & 3 == 3 else f".half {word & 0xFFFF:#06x}"
    effect = ""
    if step["rvfi_trap"]:
        effect = "traps"
    elif step["rvfi_rd_addr"]:
        value = "a late result" if step["rvfi_rd_late"] else table.hex(step["rvfi_rd_wdata"])
        effect = f"{ABI_NAMES[step['rvfi_rd_addr']]} = {value}"
    return f"cycle {step['cycle']:<3} {text:<36} {effect}".rstrip()


def _without_progress(check: Check, ise: Ise, result: Refuted, reset_cycles: int, *options: str) -> Check:
    assertion, table = str(failed_assertion(result)), sail.table(ise)
    details = {
        "retired": "\n".join(_line(table, one) for one in retirements(result, reset_cycles)) or "nothing",
        "rerun": Counterexample(ise).rerun("prove", *options),
    }
    data = {**check.data, "assertion": assertion, "cycle": len(result.cycles()) - reset_cycles}
    return check.verdict(Status.FAIL, _PROGRESS[assertion], details=details, data=data)


def refuted(check: Check, ise: Ise, result: Refuted, reset_cycles: int, *options: str) -> Check:
    """`options` are those with which `prove` finds the fault again."""
    table, assertion = sail.table(ise), failed_assertion(result)
    if assertion in _PROGRESS:
        return _without_progress(check, ise, result, reset_cycles, *options)
    retired = retirements(result, reset_cycles)
    if assertion is None or not retired:
        raise ToolError("SymbiYosys gave a counterexample in which no assertion fails")
    step = retired[-1]
    word = step["rvfi_insn"]
    operands = Operands(word, *(step[f"rvfi_{source}_rdata"] for source in _SOURCES))
    instruction = table.find(word)
    found = Counterexample(ise, [Step(operands)], instruction.sources if instruction else ())
    found.confirm(
        claimed=bool(step["spec_claim"]), rd=step["spec_rd"] if assertion == "ResultMatchesSpec" else None
    )
    summary, expected, actual = _finding(assertion, step, found.effects[-1].rd)
    found = found.comparing(expected, actual)
    details = {
        "retired": "\n".join(_line(table, one) for one in retired),
        **found.operands(),
        **found.value_lines(origin=""),
        "rerun": found.rerun("prove", *options),
    }
    data = {**check.data, "assertion": assertion, "cycle": step["cycle"], "counterexample": found.to_json()}
    return check.verdict(Status.FAIL, summary, details=details, data=data)
