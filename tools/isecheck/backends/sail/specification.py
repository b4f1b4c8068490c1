"""An ISE's table, C model and SystemVerilog, each built once for its inputs."""

import dataclasses
import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from isecheck.backends.sail.c_model import Model, build_model
from isecheck.backends.sail.clauses import Clauses, read_clauses
from isecheck.backends.sail.completeness import Definition, definitions, is_left_out
from isecheck.backends.sail.decoding import Decoder
from isecheck.backends.sail.encodings import Encodings
from isecheck.backends.sail.sources import snapshot, sources
from isecheck.backends.sail.state import reading_sp, state_registers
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


def _derive(ise: Ise, clauses: Clauses) -> dict[str, Any]:
    whole, decoder, encodings = _decode(ise, clauses)
    state = state_registers(clauses.registers, whole) if clauses.registers else []
    named = list(encodings.instructions(sources(ise)))
    for _, instruction in named:
        if instruction.mnemonic in decoder.strays:
            word, stray = decoder.strays[instruction.mnemonic]
            raise InputError(
                f"{location(ise, instruction)}: on the word {word:#010x}, {instruction.mnemonic} {stray}; "
                "a unit is given the sources that the word names, and gives back rd"
            )
    _refuse_what_vanishes(ise, encodings)
    left_out, inherited, readers = encodings.left_out(), list(encodings.inherited()), set()
    for name, instruction in named if clauses.stateful else ():
        if reading_sp(instruction, whole, ise.xlen, sum(register.width for register in state)):
            if "rs3" in instruction.registers:
                where = location(ise, instruction)
                raise InputError(f"{where}: {name} reads both rs3 and sp, which share a port")
            readers.add(name)
    used = {form.encdec.constructor for form in encodings.kept}
    return {
        "instructions": [dataclasses.replace(i, reads_sp=name in readers) for name, i in named],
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
    step = StepFunction(
        clauses,
        _patterns(stored["left_out"]),
        tuple(stored["sp_readers"]),
        inherited,
        tuple(stored["unused"]),
        tuple(stored["wordless"]),
    )
    return step, InstructionSet(
        ise.xlen,
        tuple(Instruction(**i) for i in stored["instructions"]),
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
    clauses = read_clauses(ise)
    if ise.sail.subset is None and not clauses.stateful:
        return build_model(ise, StepFunction(clauses), stateful=False)
    step, chosen = _tabulated(ise, clauses)
    return build_model(ise, step, chosen.stateful)


def source_files(ise: Ise) -> tuple[Path, ...]:
    """The ISE's Sail files, included ones too."""
    return tuple(snapshot(ise).files)


def location(ise: Ise, instruction: Instruction) -> str:
    """Where the instruction's execute clause stands."""
    return sources(ise).place(*(instruction.included or (instruction.file_index, instruction.line)))
