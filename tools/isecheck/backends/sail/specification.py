"""An ISE's table, C model and SystemVerilog, each built once for its inputs."""

import dataclasses
import json
from pathlib import Path
from typing import NamedTuple

from isecheck import cache
from isecheck.backends.sail.c_model import Model, build_model
from isecheck.backends.sail.clauses import Clauses, read_clauses
from isecheck.backends.sail.encodings import tabulate
from isecheck.backends.sail.sources import snapshot
from isecheck.backends.sail.state import reading_sp, state_registers
from isecheck.backends.sail.step import StepFunction
from isecheck.errors import InputError, suggestion
from isecheck.records.instruction import Field, Instruction, StateRegister, Table, Variant
from isecheck.records.ise import Ise
from isecheck.resources import shown

__all__ = ["location", "model", "source_files", "step_function", "table"]


class _Whole(NamedTuple):
    """All that the Sail has, whatever subset the manifest names."""

    instructions: list[Instruction]
    state: tuple[StateRegister, ...]
    sp_readers: tuple[str, ...]


def _derive(ise: Ise, clauses: Clauses) -> _Whole:
    whole, where = build_model(ise, StepFunction(clauses), clauses.stateful), shown(ise.sail.sources[-1])
    state = state_registers(clauses.registers, whole) if clauses.registers else []
    named, readers = tabulate(clauses.constructors, whole, where), set()
    for name, instruction in named if clauses.stateful else ():
        if reading_sp(instruction, whole, ise.xlen, sum(register.width for register in state)):
            if "rs3" in instruction.registers:
                raise InputError(f"{where}: {name} reads both rs3 and sp, which share a port")
            readers.add(name)
    instructions = [dataclasses.replace(i, reads_sp=name in readers) for name, i in named]
    return _Whole(instructions, tuple(state), tuple(sorted(readers)))


def _whole(ise: Ise, clauses: Clauses) -> _Whole:
    def fill(entry: Path) -> None:
        (entry / "table.json").write_text(json.dumps(_derive(ise, clauses), default=dataclasses.asdict))

    entry = cache.build("sail-table", clauses.digest, fill)
    instructions, state, sp_readers = json.loads((entry / "table.json").read_bytes())
    for i in instructions:
        i["operands"] = tuple(i["operands"])
        i["fields"] = tuple(Field(**f) for f in i["fields"])
        i["variants"] = tuple(Variant(v["word"], tuple(v["immediates"])) for v in i["variants"])
    registers = tuple(StateRegister(**register) for register in state)
    return _Whole([Instruction(**i) for i in instructions], registers, tuple(sp_readers))


def _chosen(ise: Ise, whole: _Whole) -> Table:
    """The table of the manifest's subset."""
    instructions = whole.instructions
    known = [instruction.mnemonic for instruction in instructions]
    wanted = known if ise.sail.subset is None else ise.sail.subset
    for name in wanted:
        if name not in known:
            raise InputError(
                f'{shown(ise.manifest)}: "spec.instructions" names "{name}", which the Sail lacks'
                + suggestion(name, known)
            )
    return Table(ise.xlen, tuple(i for i in instructions if i.mnemonic in wanted), whole.state)


def step_function(ise: Ise) -> tuple[StepFunction, Table]:
    """The step function, and the table as far as that depends on it."""
    clauses = read_clauses(ise)
    if ise.sail.subset is None and not clauses.stateful:
        return StepFunction(clauses), Table(ise.xlen, ())
    whole = _whole(ise, clauses)
    chosen = _chosen(ise, whole)
    kept = {instruction.mnemonic for instruction in chosen.instructions}
    left_out = tuple(p for i in whole.instructions if i.mnemonic not in kept for p in i.patterns)
    return StepFunction(clauses, left_out, whole.sp_readers), chosen


def table(ise: Ise) -> Table:
    chosen = _chosen(ise, _whole(ise, read_clauses(ise)))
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
    file = shown((*ise.sail.types, *ise.sail.sources)[instruction.file_index])
    return f"{file}:{instruction.line}" if instruction.line else file
