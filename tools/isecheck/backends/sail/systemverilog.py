"""An ISE's Sail as SystemVerilog, through Sail's own back end."""

import re
from pathlib import Path

from isecheck import cache, toolchain
from isecheck.backends.sail.compiler import Workspace
from isecheck.backends.sail.specification import step_function
from isecheck.backends.sail.step import StepFunction, cells
from isecheck.errors import InputError, ToolError
from isecheck.records.instruction import Table
from isecheck.records.ise import Ise
from isecheck.resources import ROOT
from isecheck.templates import render

__all__ = ["verilog"]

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
    step, chosen = step_function(ise)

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
