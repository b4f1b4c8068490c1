"""An ISE's table, C model and SystemVerilog, each built once for its inputs."""

import dataclasses
import json
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from isecheck.backends.sail.c_model import Model, RegisterUse, build_model
from isecheck.backends.sail.clauses import Clauses, read_clauses
from isecheck.backends.sail.completeness import Definition, definitions, is_left_out
from isecheck.backends.sail.decoding import Decoder
from isecheck.backends.sail.encodings import Encodings
from isecheck.backends.sail.sources import snapshot, sources
from isecheck.backends.sail.state import register_uses, state_registers
from isecheck.backends.sail.step import StepFunction
from isecheck.errors import InputError, suggestion
from isecheck.records.instruction import Field, Instruction, InstructionSet, Overlap, StateRegister, Variant
from isecheck.records.ise import Ise
from isecheck.records.words import WordPattern
from isecheck.resources import shown
from isecheck.runtime import cache

__all__ = ["location", "model", "source_files", "step_function", "table"]

_MAX_NAMED = 10


def _decode(ise: Ise, clauses: Clauses) -> tuple[Model, Decoder, Encodings]:
    whole = build_model(ise, StepFunction(clauses), clauses.stateful)
    decoder = Decoder(clauses, whole, sources(ise))
    return whole, decoder, Encodings(clauses, decoder.forms, ise.sail.subset)


def _at_the_other_xlen(ise: Ise) -> list[Definition]:
    other = dataclasses.replace(ise, xlen=64 if ise.xlen == 32 else 32)
    try:
        *_, encodings = _decode(other, read_clauses(other))
    except InputError:
        return []
    return [one for one in definitions(encodings) if one.decodes]


def _refuse_what_vanishes(ise: Ise, encodings: Encodings) -> None:
    subset = ise.sail.subset
    # The model's constructors also have the operations of other extensions.
    lost = [] if ise.sail.model else [one for one in definitions(encodings) if not one.decodes]
    lost = [one for one in lost if subset is None or not is_left_out(one, encodings, subset)]
    exempt = {(one.title, one.place) for one in (_at_the_other_xlen(ise) if lost else ())}
    causes: dict[tuple[int, int], str] = {}
    for one in (one for one in lost if (one.title, one.place) not in exempt):
        causes.setdefault(one.place, f"{sources(ise).place(*one.place)}: {one.title} {one.cause}")
    if causes:
        hint = 'to prove the other instructions alone, list them under "spec.instructions"'
        raise InputError("\n".join([*list(causes.values())[:_MAX_NAMED], *([] if subset else [hint])]))
    known = [form.mnemonic for form in encodings.forms if form.mnemonic]
    if not known:
        raise InputError(
            f"{shown(ise.sail.sources[-1])}: the specification decodes no word; "
            "check its guards and the manifest's xlen"
        )
    for name in (name for name in subset or () if name not in known):
        raise InputError(
            f'{shown(ise.manifest)}: "spec.instructions" names "{name}", which the Sail lacks'
            + suggestion(name, known)
        )


def _any(seen: Iterable[RegisterUse], use: RegisterUse) -> bool:
    return any(use in one for one in seen)


def _using(ise: Ise, plain: Instruction, seen: Mapping[RegisterUse, int], *, stateful: bool) -> Instruction:
    """The instruction with what it was seen to do with rd. Raises InputError if no port can carry that."""
    reads_rd, pair = _any(seen, RegisterUse.READ_RD), _any(seen, RegisterUse.WROTE_RD2)
    thirds = {"rs3": "rs3" in plain.registers, "sp": plain.reads_sp, "rd": reads_rd}
    read = [name for name, is_read in thirds.items() if is_read]
    both = RegisterUse.WROTE_RD | RegisterUse.WROTE_RD2
    if read[1:]:
        cause = f"reads both {read[0]} and {read[1]}, which share a port"
    elif pair and stateful:
        cause = "writes rd + 1, which no instruction of an ISE with state or memory may do"
    elif pair and (single := [word for use, word in seen.items() if both not in use]):
        cause = (
            f"writes rd + 1, but on the word {single[0]:#010x} it does not write both rd and rd + 1; "
            "write both always, or exclude such words in encdec"
        )
    else:
        return dataclasses.replace(plain, reads_rd=reads_rd, writes_pair=pair)
    raise InputError(f"{location(ise, plain)}: {plain.mnemonic} {cause}")


def _derive(ise: Ise, clauses: Clauses) -> dict[str, Any]:
    whole, decoder, encodings = _decode(ise, clauses)
    state = state_registers(clauses.registers, whole) if clauses.registers else []
    named = list(encodings.instructions(sources(ise)))
    for _, instruction in named:
        if instruction.mnemonic in decoder.strays:
            word, stray = decoder.strays[instruction.mnemonic]
            raise InputError(
                f"{location(ise, instruction)}: on the word {word:#010x}, {instruction.mnemonic} {stray}; "
                "a unit is given the sources that the word names, and gives back rd and rd + 1"
            )
    _refuse_what_vanishes(ise, encodings)
    left_out, inherited = encodings.left_out(), list(encodings.inherited())
    uses = register_uses([one for _, one in named], whole, sum(register.width for register in state))
    readers = {name for (name, _), seen in zip(named, uses, strict=True) if _any(seen, RegisterUse.READ_SP)}
    instructions = [
        _using(ise, dataclasses.replace(one, reads_sp=name in readers), seen, stateful=clauses.stateful)
        for (name, one), seen in zip(named, uses, strict=True)
    ]
    used = {form.encdec.constructor for form in encodings.kept}
    return {
        "instructions": instructions,
        "state": state,
        "overlaps": list(encodings.overlaps()),
        "left_out": left_out,
        "inherited": inherited,
        "sp_readers": sorted(readers),
        "unused": [one.name for one in clauses.constructors if ise.sail.subset and one.name not in used],
        "wordless": sorted({one.name for one in clauses.constructors} - {name for name, _ in named}),
    }


def _patterns(stored: Iterable[dict[str, int]]) -> tuple[WordPattern, ...]:
    return tuple(WordPattern(**pattern) for pattern in stored)


def _tabulated(ise: Ise, clauses: Clauses) -> tuple[StepFunction, InstructionSet]:
    """Both for the manifest's subset."""

    def fill(entry: Path) -> None:
        (entry / "table.json").write_text(json.dumps(_derive(ise, clauses), default=dataclasses.asdict))

    entry = cache.build("sail-table", cache.digest(clauses.digest, ise.sail.subset), fill)
    stored = json.loads((entry / "table.json").read_bytes())
    for i in stored["instructions"]:
        i["operands"] = tuple(i["operands"])
        i["fields"] = tuple(Field(**f) for f in i["fields"])
        i["variants"] = tuple(Variant(v["word"], tuple(v["immediates"])) for v in i["variants"])
        i["included"] = i["included"] and tuple(i["included"])
        i["excluded"] = _patterns(i["excluded"])
    inherited = tuple((number, _patterns(words)) for number, words in stored["inherited"])
    instructions = tuple(Instruction(**i) for i in stored["instructions"])
    step = StepFunction(
        clauses,
        _patterns(stored["left_out"]),
        tuple(stored["sp_readers"]),
        inherited,
        tuple(stored["unused"]),
        tuple(stored["wordless"]),
        tuple(pattern for one in instructions if one.reads_rd for pattern in one.patterns),
        tuple(pattern for one in instructions if one.writes_pair for pattern in one.patterns),
    )
    return step, InstructionSet(
        ise.xlen,
        instructions,
        tuple(StateRegister(**register) for register in stored["state"]),
        tuple(Overlap(**overlap) for overlap in stored["overlaps"]),
    )


def step_function(ise: Ise) -> tuple[StepFunction, InstructionSet]:
    return _tabulated(ise, read_clauses(ise))


def table(ise: Ise) -> InstructionSet:
    _, chosen = _tabulated(ise, read_clauses(ise))
    for instruction in () if chosen.stateful else chosen.instructions:
        if instruction.implicit or not instruction.writes_rd:
            raise InputError(
                f"{location(ise, instruction)}: {instruction.mnemonic} lacks rd or reads sp, "
                "which it may only beside instructions with state or memory"
            )
    return chosen


def model(ise: Ise) -> Model:
    step, chosen = step_function(ise)
    return build_model(ise, step, chosen.stateful)


def source_files(ise: Ise) -> tuple[Path, ...]:
    """The ISE's Sail files, included ones too."""
    return tuple(snapshot(ise).files)


def location(ise: Ise, instruction: Instruction) -> str:
    """Where the instruction's execute clause stands."""
    return sources(ise).place(*(instruction.included or (instruction.file_index, instruction.line)))
