"""What is wrong with a row, in words."""

from collections.abc import Sequence

from isecheck.backends import sail
from isecheck.backends.counterexample import Counterexample
from isecheck.records.instruction import InstructionSet
from isecheck.records.ise import Ise
from isecheck.records.vector import ILLEGAL, Vector
from isecheck.records.words import number_ranges
from isecheck.stages.replay.results import ReplayResults, against_file

__all__ = ["disagreement", "explain", "listed"]

_MOST_LISTED = 20


def listed(rows: Sequence[int]) -> str:
    more = f" and {len(rows) - _MOST_LISTED} more" if len(rows) > _MOST_LISTED else ""
    return f"row{'s' * (len(rows) > 1)} {number_ranges(rows[:_MOST_LISTED])}{more}"


def disagreement(table: InstructionSet, row: Vector) -> str | None:
    """How the row's mnemonic or immediate differs from what the Sail makes of its word."""
    instruction = table.find(row.operands.insn)
    variant = instruction.variant_of(row.operands.insn) if instruction else None
    if instruction is None or variant is None:
        return None if row.rd is None else "the Sail does not decode the word"
    if row.rd is None:
        return f"the file says illegal, but the Sail decodes {instruction.mnemonic}"
    if instruction.mnemonic != row.mnemonic:
        return f"the word is {instruction.mnemonic}, not {row.mnemonic}"
    spellings = [variant.immediates or (0,)]
    if len(variant.immediates) == 1 and variant.immediates[0] < 0:
        spellings.append((variant.immediates[0] + (1 << instruction.immediate_mask.bit_count()),))
    if (row.immediates or (0,)) not in spellings:
        encoded, stated = (" ".join(map(str, each)) for each in (variant.immediates, row.immediates))
        return f"the word has {f'imm {encoded}' if encoded else 'no immediate'}, but the row says {stated}"
    return None


def _result(row: Vector, actual: int | None) -> str:
    if actual is None:
        return "the word is not claimed"
    return "an illegal word is claimed" if row.rd is None else "result differs from the file"


def explain(
    ise: Ise, on: str, rows: Sequence[Vector], row: Vector, unsound: str | None, results: ReplayResults
) -> tuple[str, dict[str, str], Counterexample]:
    """The cause, the lines to show and the counterexample of a wrong row."""
    table, word = sail.table(ise), row.operands.insn
    before = [one for one in rows if one.row <= row.row] if table.stateful else [row]
    before = before[max((n for n, one in enumerate(before) if one.reset), default=0) :]
    found = Counterexample(ise, [one.step for one in before])
    specified, cause = found.effects[-1], results.stopped.get(row.row, "")
    disputed = against_file(table, row, specified)

    details = {"instruction": f"{table.disassemble(word)}  ({word:#010x})"}
    if row.row in results.renumbered:
        details["ran as"] = table.disassemble(results.renumbered[row.row])
    if not table.stateful:
        actual = results.effects.get(row.row, specified).rd
        expected, given = (ILLEGAL if value is None else value for value in (row.rd, actual))
        found, cause = found.comparing(expected, "none" if cause else given), cause or _result(row, actual)
        details |= {"rs1": found.instruction_lines(packed=True)["rs1"], **found.value_lines("from the file")}
    else:
        details["sequence"] = found.sequence_text()
        if differing := results.differences.get(row.row):
            (what, expected, given), *others = differing
            source = "the Sail" if on == "core" and not disputed else "the file"
            found = found.comparing(expected, given, what)
            cause = cause or f"{'result' if what == 'rd' else what} differs from {source}"
            details |= found.value_lines(f"from {source}")
            details |= {"also differs": ", ".join(other[0] for other in others)} if others else {}
    details |= {"timing": results.timing} if results.timing else {}
    if on == "sail" or unsound:
        details |= {"Sail": found.location} if found.location else {}
    else:
        said = "agrees with the file, so the hardware is wrong"
        if disputed:
            said = f"gives {disputed[0][2]} for {disputed[0][0]}, so it too disagrees with the file"
        details["Sail"] = f"{said}  {found.location}".rstrip()
    if earlier := [one.row for one in before[:-1] if results.wrong(one)]:
        details["note"] = f"this may follow from row {earlier[0]}, which is wrong already"
    return unsound or cause, details, found
