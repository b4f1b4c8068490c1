"""An ISE's table, C model and SystemVerilog, each built once for its inputs."""

import dataclasses
import json
import re
from collections.abc import Sequence
from pathlib import Path

from isecheck import cache, toolchain
from isecheck.backends.sail.c_model import Model, build_model
from isecheck.backends.sail.clauses import Clauses, read_clauses
from isecheck.backends.sail.compiler import PRELUDE, Workspace
from isecheck.backends.sail.encodings import tabulate
from isecheck.errors import InputError, ToolError, suggestion
from isecheck.records.instruction import Field, Instruction, Table, Variant
from isecheck.records.ise import Ise
from isecheck.records.words import WordPattern
from isecheck.resources import ROOT, shown
from isecheck.templates import render

__all__ = ["location", "model", "source_files", "table", "verilog"]

_SPEC_TEMPLATE = ROOT / "formal" / "isecheck_spec.sv.j2"
_SV_OPTIONS = (
    "--sv", "--sv-comb", "--sv-no-strings", "--sv-nomem", "--sv-no-unions", "--sv-no-assertions",
    # Otherwise bits above the width survive in a width-polymorphic function.
    "--sv-specialize", "2",
    "--sv-toplevel", "isecheck_step",
)  # fmt: skip
# What only a simulation of Sail's top level wants.
_SIMULATION_ONLY = re.compile(
    r"^.*(`include|sail_memory_writes|sail_flush_writes|\$finish).*\n", re.MULTILINE
)


def _step(clauses: Clauses, left_out: Sequence[WordPattern] = ()) -> str:
    return render(PRELUDE / "step.sail.j2", constructors=clauses.constructors, left_out=left_out)


def _all_instructions(ise: Ise, clauses: Clauses) -> list[Instruction]:
    def fill(entry: Path) -> None:
        whole = build_model(ise, _step(clauses), clauses.digest)
        instructions = tabulate(clauses.constructors, whole, shown(ise.sail.sources[-1]))
        (entry / "table.json").write_text(json.dumps([dataclasses.asdict(i) for i in instructions]))

    stored = json.loads((cache.build("sail-table", clauses.digest, fill) / "table.json").read_bytes())
    for i in stored:
        i["operands"] = tuple(i["operands"])
        i["fields"] = tuple(Field(**f) for f in i["fields"])
        i["variants"] = tuple(Variant(v["word"], tuple(v["immediates"])) for v in i["variants"])
    return [Instruction(**i) for i in stored]


def _split(ise: Ise, clauses: Clauses) -> tuple[list[Instruction], list[Instruction]]:
    """The instructions within the manifest's subset, and those outside it."""
    instructions = _all_instructions(ise, clauses)
    known = [instruction.mnemonic for instruction in instructions]
    wanted = known if ise.sail.subset is None else ise.sail.subset
    for name in wanted:
        if name not in known:
            raise InputError(
                f'{shown(ise.manifest)}: "spec.instructions" names "{name}", which the Sail lacks'
                + suggestion(name, known)
            )
    return [i for i in instructions if i.mnemonic in wanted], [
        i for i in instructions if i.mnemonic not in wanted
    ]


def _left_out(ise: Ise, clauses: Clauses) -> list[WordPattern]:
    return [] if ise.sail.subset is None else [p for i in _split(ise, clauses)[1] for p in i.patterns]


def table(ise: Ise) -> Table:
    return Table(ise.xlen, tuple(_split(ise, read_clauses(ise))[0]))


def model(ise: Ise) -> Model:
    clauses = read_clauses(ise)
    return build_model(ise, _step(clauses, _left_out(ise, clauses)), clauses.digest)


def verilog(ise: Ise) -> Path:
    """The file of the module `isecheck_spec`, which holds Sail's own SystemVerilog."""
    clauses = read_clauses(ise)
    left_out = _left_out(ise, clauses)

    def fill(entry: Path) -> None:
        with cache.scratch() as folder:
            try:
                Workspace(ise, folder).run([*_SV_OPTIONS, "-o", "spec"], _step(clauses, left_out))
            except InputError as error:
                # The specification has passed the type checker, so this is the back end's limit.
                cause = str(error).partition("\n")[2]
                raise ToolError(
                    f"Sail cannot translate the specification to SystemVerilog\n{cause}"
                ) from error
            generated = _SIMULATION_ONLY.sub("", (folder / "spec.sv").read_text())
        generated = generated.replace("typedef enum [", "typedef enum logic [")
        (entry / "isecheck_spec.sv").write_text(render(_SPEC_TEMPLATE, xlen=ise.xlen, generated=generated))

    key = cache.digest(clauses.digest, left_out, _SPEC_TEMPLATE, toolchain.require("sail"))
    return cache.build("sail-verilog", key, fill) / "isecheck_spec.sv"


def source_files(ise: Ise) -> tuple[Path, ...]:
    """The ISE's Sail files, included ones too."""
    return read_clauses(ise).files


def location(ise: Ise, instruction: Instruction) -> str:
    """Where the instruction's execute clause stands."""
    file = shown((*ise.sail.types, *ise.sail.sources)[instruction.file_index])
    return f"{file}:{instruction.line}" if instruction.line else file
