"""An ISE's table, C model and SystemVerilog, each built once for its inputs."""

import dataclasses
import json
import re
from pathlib import Path
from typing import NamedTuple

from isecheck import cache, toolchain
from isecheck.backends.sail.c_model import Model, build_model
from isecheck.backends.sail.clauses import Clauses, read_clauses
from isecheck.backends.sail.compiler import Workspace
from isecheck.backends.sail.encodings import tabulate
from isecheck.backends.sail.state import reading_sp, state_registers
from isecheck.backends.sail.step import StepFunction, cells
from isecheck.errors import InputError, ToolError, suggestion
from isecheck.records.instruction import Field, Instruction, StateRegister, Table, Variant
from isecheck.records.ise import Ise
from isecheck.resources import ROOT, shown
from isecheck.templates import render

__all__ = ["location", "model", "source_files", "table", "verilog"]

_SPEC_TEMPLATE = ROOT / "formal" / "isecheck_spec.sv.j2"
_SV_OPTIONS = (
    "--sv", "--sv-comb", "--sv-no-strings", "--sv-nomem", "--sv-no-unions", "--sv-no-assertions",
    # Otherwise bits above the width survive in a width-polymorphic function.
    "--sv-specialize", "2",
)  # fmt: skip
# Sail cuts a bit vector of polymorphic width off here, unless it is told otherwise.
_SV_BITS = 128
# What only a simulation of Sail's top level wants.
_SIMULATION_ONLY = re.compile(
    r"^.*(`include|sail_memory_writes|sail_flush_writes|\$finish).*\n", re.MULTILINE
)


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


def _step(ise: Ise) -> tuple[StepFunction, Table]:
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
    step, chosen = _step(ise)
    return build_model(ise, step, chosen.stateful)


def _translate(ise: Ise, step: StepFunction, chosen: Table) -> str:
    top = "isecheck_step_with_state" if step.clauses.stateful else "isecheck_step"
    widest = max([_SV_BITS, *(register.element_width for register in chosen.state)])
    options = [*_SV_OPTIONS, "--sv-toplevel", top, "--sv-bits-size", str(widest), "-o", "spec"]
    with cache.scratch() as folder:
        try:
            Workspace(ise, folder).run(options, step.in_sv(chosen))
        except InputError as error:
            # The specification has passed the type checker, so this is the back end's limit.
            cause = str(error).partition("\n")[2]
            raise ToolError(f"Sail cannot translate the specification to SystemVerilog\n{cause}") from error
        except ToolError as error:
            if type(error) is not ToolError or not chosen.state or "sv_analysis" not in str(error):
                raise
            raise ToolError(
                "Sail's SystemVerilog back end stops where a register has the name of a "
                "function's parameter, such as x or a in the prelude; give the registers longer names"
            ) from error
        generated = _SIMULATION_ONLY.sub("", (folder / "spec.sv").read_text())
    return generated.replace("typedef enum [", "typedef enum logic [")


def verilog(ise: Ise) -> Path:
    """The file of the module `isecheck_spec`, which holds Sail's own SystemVerilog."""
    step, chosen = _step(ise)

    def fill(entry: Path) -> None:
        text = render(
            _SPEC_TEMPLATE,
            xlen=ise.xlen,
            generated=_translate(ise, step, chosen),
            stateful=step.clauses.stateful,
            state_bits=chosen.state_bits,
            has_memory=chosen.has_memory,
            cells=cells(chosen.state),
        )
        (entry / "isecheck_spec.sv").write_text(text)

    key = cache.digest(step.digest, _SPEC_TEMPLATE, toolchain.require("sail"))
    return cache.build("sail-verilog", key, fill) / "isecheck_spec.sv"


def source_files(ise: Ise) -> tuple[Path, ...]:
    """The ISE's Sail files, included ones too."""
    return read_clauses(ise).files


def location(ise: Ise, instruction: Instruction) -> str:
    """Where the instruction's execute clause stands."""
    file = shown((*ise.sail.types, *ise.sail.sources)[instruction.file_index])
    return f"{file}:{instruction.line}" if instruction.line else file
