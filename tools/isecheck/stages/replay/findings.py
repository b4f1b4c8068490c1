"""What is wrong with a row, in words."""

from collections.abc import Sequence

from isecheck.backends import sail
from isecheck.records.instruction import InstructionSet
from isecheck.records.ise import Ise
from isecheck.records.sequence import sequence_text
from isecheck.records.vector import AnyRow, SequenceRow, Vector, value_text
from isecheck.records.words import differing_bits, number_ranges
from isecheck.stages.replay.results import ReplayResults
from isecheck.stages.replay.sequence import against_file

__all__ = ["disagreement", "explain", "explain_sequence", "listed"]

_MOST_LISTED = 20


def listed(rows: Sequence[int]) -> str:
    more = f" and {len(rows) - _MOST_LISTED} more" if len(rows) > _MOST_LISTED else ""
    return f"row{'s' * (len(rows) > 1)} {number_ranges(rows[:_MOST_LISTED])}{more}"


def disagreement(table: InstructionSet, row: AnyRow) -> str | None:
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


def _difference(row: Vector, actual: int | None) -> tuple[str, str]:
    """The cause, and the note beside the actual value."""
    if actual is None:
        return "the word is not claimed", ""
    if row.rd is None:
        return "an illegal word is claimed", ""
    return "result differs from the file", differing_bits(row.rd, actual)


def explain(
    ise: Ise, on: str, row: Vector, unsound: str | None, results: ReplayResults
) -> tuple[str, dict[str, str], dict[str, str]]:
    """The cause, the lines to show and the counterexample of a wrong row."""
    table, word = sail.table(ise), row.operands.insn
    (specified,) = sail.model(ise).evaluate([row.operands])
    actual = specified if unsound else results.values.get(row.row)
    cause, note = _difference(row, actual)
    names = ("rs1", "rs2", "rs3") if table.has_rs3 else ("rs1", "rs2")
    sources = {name: table.hex(getattr(row.operands, name)) for name in names}
    values = {"expected": value_text(table, row.rd), "actual": value_text(table, actual)}
    if stopped := results.stopped.get(row.row):
        cause, note, values["actual"] = stopped, "", "none"

    details = {"instruction": f"{table.disassemble(word)}  ({word:#010x})"}
    if row.row in results.renumbered:
        details["ran as"] = table.disassemble(results.renumbered[row.row])
    details["rs1"] = "      ".join([sources["rs1"], *(f"{name}  {sources[name]}" for name in names[1:])])
    details["expected"] = f"{values['expected']:<10}      from the file"
    details["actual"] = f"{values['actual']:<10}      {note}".rstrip()
    place = f"  {sail.location(ise, instruction)}" if (instruction := table.find(word)) else ""
    if on == "sail" or unsound:
        details |= {"Sail": place.strip()} if place else {}
    elif specified == row.rd:
        details["Sail"] = f"agrees with the file, so the hardware is wrong{place}"
    else:
        details["Sail"] = f"gives {value_text(table, specified)}, so it too disagrees with the file{place}"
    return unsound or cause, details, {"insn": f"{word:#010x}", **sources, **values}


def explain_sequence(
    ise: Ise,
    on: str,
    rows: Sequence[SequenceRow],
    row: SequenceRow,
    unsound: str | None,
    results: ReplayResults,
) -> tuple[str, dict[str, str], dict[str, str]]:
    """As explain(), for a row that depends on those before it."""
    table, word = sail.table(ise), row.operands.insn
    before = [one for one in rows if one.row <= row.row]
    before = before[max((n for n, one in enumerate(before) if one.reset), default=0) :]
    steps = [one.step for one in before]
    disputed = against_file(table, row, sail.model(ise).run(steps)[-1])
    names = ("rs1", "rs2", "rs3") if table.has_rs3 else ("rs1", "rs2")
    counterexample = {"insn": f"{word:#010x}", **{n: table.hex(getattr(row.operands, n)) for n in names}}
    details = {"instruction": f"{table.disassemble(word)}  ({word:#010x})"}
    if row.row in results.renumbered:
        details["ran as"] = table.disassemble(results.renumbered[row.row])
    details["sequence"] = sequence_text(table, steps)
    cause = results.stopped.get(row.row, "")
    if found := results.differences.get(row.row):
        (what, expected, actual), *others = found
        source = "the Sail" if on == "core" and not disputed else "the file"
        cause = cause or f"{'result' if what == 'rd' else what} differs from {source}"
        counterexample |= {"what": what, "expected": expected, "actual": actual}
        details |= {"expected": f"{expected:<10}      from {source}", "actual": actual}
        details |= {"also differs": ", ".join(other[0] for other in others)} if others else {}
    details |= {"timing": results.timing} if results.timing else {}
    place = f"  {sail.location(ise, instruction)}" if (instruction := table.find(word)) else ""
    if on == "sail" or unsound:
        details |= {"Sail": place.strip()} if place else {}
    elif disputed:
        details["Sail"] = (
            f"gives {disputed[0][2]} for {disputed[0][0]}, so it too disagrees with the file{place}"
        )
    else:
        details["Sail"] = f"agrees with the file, so the hardware is wrong{place}"
    if earlier := [one.row for one in before[:-1] if results.wrong(one)]:
        details["note"] = f"this may follow from row {earlier[0]}, which is wrong already"
    return unsound or cause, details, counterexample
