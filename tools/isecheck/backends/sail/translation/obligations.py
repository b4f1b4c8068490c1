"""Proves that no word, operand or reachable state takes a specification to where its C model stops."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from isecheck.backends import sail
from isecheck.backends.formal import sby
from isecheck.backends.netlist import aig, yosys
from isecheck.backends.sail.c_model import SPECIFICATION_FAULT, STATEFUL_FAULT
from isecheck.backends.sail.sources import sources
from isecheck.backends.sail.translation.editing import Place
from isecheck.errors import InputError, ToolError, ToolTimeout
from isecheck.readers.sail.tokens import without_comments
from isecheck.records.ise import Ise
from isecheck.runtime.templates import render

__all__ = ["TooFewRounds", "TooNarrow", "prove_obligations"]

_FILES = yosys.FORMAL / "sail"
_LEGALITY = "WordDecidesLegality"
_FAULT = "ClauseKeepsToItsOperands"
_CELL = re.compile(
    r'attribute \\src "spec\.sv:(\d+)\..*\n(?:\s*attribute .*\n)*\s*cell \$assert \\(obligation_\d+)'
)
_TRIVIAL = re.compile(r"cell \$assert \\(obligation_\d+)\n *connect \\A 1'1\n")
_COMMENT = re.compile(r"/\* ([a-z]+)(?: (\d+) (\d+))? \*/ assert")
_DEFINE = "give it a result there, since a unit must have one"
# For each kind of obligation, what happens and what to write.
_CAUSES = {
    "assert": ("this assertion can fail", _DEFINE),
    "exit": ("this exit can be reached", _DEFINE),
    "throw": ("an exception can be thrown that nothing catches", _DEFINE),
    "match": ("a value can reach a match that has no case for it", "add a case"),
    "division": ("this instruction can divide by zero", "test the divisor first"),
    "exponent": ("this instruction can raise 2 to a negative power", "test the exponent first"),
    "slice": (
        "this instruction can take or set a slice that lies outside its bit vector",
        "test its place first",
    ),
    "shift": (
        "this instruction can shift a negative value by more than its width, at which Sail's C model crashes",
        "write shift_bits_right_arith",
    ),
    "loop": (
        "this loop can take more rounds than are unrolled",
        "bound it, or write $[unroll N] before it, where N is the most rounds that it takes",
    ),
    "width": (
        "this instruction can make an integer or a bit vector too wide to translate",
        "bound its shift amounts, exponents and lengths",
    ),
    "fault": ("this instruction can do what no unit could", SPECIFICATION_FAULT),
    "stateful fault": ("this instruction can do what no unit could", STATEFUL_FAULT),
    "legality": (
        "whether this instruction is illegal depends on more than its word",
        "the word alone must decide that, so give a result instead of Illegal_Instruction()",
    ),
}


class TooNarrow(InputError):
    """A value has no room in the types that the translation was given."""


class TooFewRounds(Exception):
    """A loop can take more than the few rounds that are tried first."""


class _Obligation(NamedTuple):
    kind: str
    place: Place | None = None


def _obligations(folder: Path) -> dict[str, _Obligation]:
    """By label, those that Yosys has not found to hold by their form."""
    lines, netlist = (folder / "spec.sv").read_text().split("\n"), (folder / "obligations.il").read_text()
    comments = {label: _COMMENT.search(lines[int(line) - 1]) for line, label in _CELL.findall(netlist)}
    found = {
        label: _Obligation(comment[1], Place(int(comment[2]), int(comment[3])) if comment[2] else None)
        for label, comment in comments.items()
        if comment
    }
    if len(found) != netlist.count("cell $assert "):
        raise ToolError("an assertion in the netlist of the Sail cannot be traced to its source")
    trivial = set(_TRIVIAL.findall(netlist))
    return {label: obligation for label, obligation in found.items() if label not in trivial}


def _reading_more_than_the_word(gates: Path) -> set[str]:
    """Of the outputs that are flags."""
    circuit = aig.read(gates)
    marks = {port: [1] * (top + 1) for port, top in sorted(circuit.inputs) if port != "insn_i"}
    reached = circuit.reach(marks)
    return {port for port in ("claim_o", "fault_o") if reached[port][0]}


def _where(ise: Ise, obligation: _Obligation, word: int) -> str:
    """An obligation of the prelude or of a primitive is charged to the instruction's execute clause."""
    files, instruction = sources(ise), sail.table(ise).find(word)
    if (obligation.place and obligation.place.file != files.library) or not instruction:
        return files.place(*obligation.place or (len(ise.sail.types), 0))
    if obligation.kind == "legality" and instruction.line:
        lines = without_comments(files.copies[instruction.file_index]).split("\n")
        for number, text in enumerate(lines[instruction.line - 1 :], instruction.line):
            if number > instruction.line and re.match(r"function|mapping|union|val", text):
                break
            if "Illegal_Instruction" in text:
                return files.place(instruction.file_index, number)
    return sail.location(ise, instruction)


def _step_text(ise: Ise, signals: Mapping[str, int]) -> str:
    table = sail.table(ise)
    names = ["rs1", "rs2", *(["rs3"] if table.has_rs3 or table.stateful else [])]
    values = ", ".join(f"{name} = {table.hex(signals[name])}" for name in names)
    loads = f", loaded words {signals['loads']:#x}" if table.has_memory else ""
    word = signals["insn"]
    text = table.disassemble(word) if table.find(word) else "an illegal word"
    return f"{text} ({word:#010x}) with {values}{loads}"


def _refusal(
    ise: Ise, obligations: Mapping[str, _Obligation], result: sby.TaskResult, from_reset: bool
) -> Exception:
    failed = [label for label in obligations if any(name.endswith(label) for name in result.failed)]
    if not failed or not result.traces:
        raise ToolError("SymbiYosys refutes an assertion of the Sail, but does not tell which")
    failed.sort(key=lambda label: obligations[label].place is None)
    obligation, steps = obligations[failed[0]], sby.trace_values(next(iter(result.traces.values())))
    if obligation.kind == "rounds":
        return TooFewRounds()
    cause, advice = _CAUSES[obligation.kind]
    lines = [f"{_where(ise, obligation, steps[-1]['insn'])}: {cause}", f"on {_step_text(ise, steps[-1])}"]
    if from_reset:
        lines += [
            "after reset" + " and then" * (len(steps) > 1),
            *(f"  {_step_text(ise, s)}" for s in steps[:-1]),
        ]
    elif "state" in steps[-1]:
        lines.append(f"from the state {steps[-1]['state']:#x}")
    return (TooNarrow if obligation.kind == "width" else InputError)("\n".join([*lines, advice]))


def _prove(
    ise: Ise, obligations: Mapping[str, _Obligation], folder: Path, resets: bool, seconds: float
) -> None:
    labels: Sequence[str] = list(obligations)
    config = folder / "obligations.sby"
    config.write_text(render(_FILES / "obligations.sby.j2", labels=labels))
    result = sby.run(config, ["any_state"], seconds)["any_state"]
    refusal = _refusal(ise, obligations, result, from_reset=False) if result.status == "FAIL" else None
    if refusal and resets:
        result = sby.run(config, ["from_reset"], seconds, engines=2)["from_reset"]
        if result.status == "FAIL":
            raise _refusal(ise, obligations, result, from_reset=True)
        if result.status != "PASS":
            raise ToolTimeout(f"no solver could tell whether reset leads to this state\n{refusal}")
    elif refusal:
        raise refusal
    elif result.status == "TIMEOUT":
        raise ToolTimeout(f"the assertions and matches of the Sail were not proved within {seconds:g} s")
    if result.concluded(seconds).status != "PASS":
        raise ToolError(f"the proof of the Sail's assertions ended with {result.status}")


def prove_obligations(ise: Ise, folder: Path, seconds: float) -> None:
    """The folder has spec.sv, its netlist and gates, and obligations.il, which still has the assertions."""
    table, obligations = sail.table(ise), _obligations(folder)
    flags = _reading_more_than_the_word(folder / "spec.aig")
    if table.stateful and "claim_o" in flags:
        obligations[_LEGALITY] = _Obligation("legality")
    # The decoder has looked for the faults that the word alone decides, and each unit's proof does.
    if "fault_o" in flags:
        obligations[_FAULT] = _Obligation("stateful fault" if table.stateful else "fault")
    harness = render(
        _FILES / "obligations.sv.j2",
        xlen=table.xlen,
        state_bits=table.state_bits,
        reset=table.reset_state,
        has_memory=table.has_memory,
    )
    (folder / "obligations.sv").write_text(harness)
    # A loop or a value that is cut off could make any other obligation fail, so those come first. They are
    # proved from any state, since an induction over a unit starts from any.
    for kind in ("rounds", "width"):
        if first := {label: one for label, one in obligations.items() if one.kind == kind}:
            _prove(ise, first, folder, resets=False, seconds=seconds)
            obligations = {label: one for label, one in obligations.items() if label not in first}
    if obligations:
        _prove(ise, obligations, folder, resets=bool(table.state_bits), seconds=seconds)
