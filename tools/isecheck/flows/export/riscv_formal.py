"""Instruction models and an ISA list in the layout of riscv-formal, with PicoRV32 as an example core."""

import re
import shutil
from collections.abc import Mapping
from pathlib import Path

from isecheck.backends import sail
from isecheck.backends.core import picorv32
from isecheck.backends.core.hosting import Configuration
from isecheck.backends.netlist import yosys
from isecheck.backends.sail.translation.comparison import compare_translations
from isecheck.backends.sail.translation.netlist import spec_netlist
from isecheck.backends.unit import elaborate
from isecheck.errors import InputError
from isecheck.flows.export.common import extension_name, identifier, refuse_state, refuse_twins, write_files
from isecheck.records.instruction import Instruction, InstructionSet
from isecheck.records.ise import Ise
from isecheck.runtime import cache
from isecheck.runtime.templates import render
from isecheck.stages.prove.combinational import DEFAULT_SECONDS

__all__ = ["export"]

_TEMPLATES = yosys.FORMAL / "riscv-formal"


def _models(ise: Ise, table: InstructionSet) -> dict[str, Instruction]:
    """Each name starts with the ISE's, so that no model takes the place of one of upstream's."""
    prefix = f"{identifier(ise)}_"
    named = [
        (prefix + re.sub("[^a-z0-9]", "_", instruction.mnemonic.lower()).removeprefix(prefix), instruction)
        for instruction in table.instructions
    ]
    refuse_twins(ise, ((instruction.mnemonic, name) for name, instruction in named))
    return dict(named)


def _results(ise: Ise, models: Mapping[str, Instruction]) -> dict[str, str]:
    """For each model, the plain Verilog of the module that computes its result."""
    with cache.scratch() as work:
        shutil.copyfile(spec_netlist(ise).netlist, work / "spec.il")
        (work / "results.v").write_text(render(_TEMPLATES / "results.v.j2", models=models, xlen=ise.xlen))
        yosys.run_script(render(_TEMPLATES / "results.ys.j2", models=models), work)
        texts = {name: (work / f"result_{name}.v").read_text() for name in models}
    # Yosys's banner names the machine that built it.
    return {name: text[text.index("module ") :].rstrip() for name, text in texts.items()}


def _example_core(ise: Ise, isa: str) -> dict[str, str]:
    unit, sources = elaborate(ise), picorv32.formal_sources(Configuration(ise.xlen))
    return {
        "checks.cfg": render(_TEMPLATES / "checks.cfg.j2", isa=isa, clocked=unit.clocked),
        "wrapper.sv": render(_TEMPLATES / "wrapper.sv.j2", clocked=unit.clocked),
        "unit.il": unit.netlist.read_text(encoding="utf-8"),
        **{name: sources[name] for name in ("isecheck_pcpi_adapter.sv", "picorv32.v")},
    }


def export(ise: Ise, folder: Path) -> list[Path]:
    refuse_state(ise, "riscv-formal", "a model there is a function of one retired instruction's registers")
    table = sail.table(ise)
    if unusual := next((i for i in table.instructions if i.use_of_rd), None):
        raise InputError(
            f"{ise.name} cannot go to riscv-formal: {unusual.mnemonic} {unusual.use_of_rd}, "
            "which RVFI does not show"
        )
    if third := next((i for i in table.instructions if "rs3" in i.sources), None):
        raise InputError(
            f"{ise.name} cannot go to riscv-formal: {third.mnemonic} has a third source, and RVFI has no rs3"
        )
    compare_translations(ise, table, DEFAULT_SECONDS)
    models = _models(ise, table)
    mnemonics = {name: " ".join(instruction.mnemonic.split()) for name, instruction in models.items()}
    isa = f"rv{ise.xlen}iX{extension_name(ise).removeprefix('x')}"
    texts = {f"insns/isa_{isa}.txt": "".join(f"{name}\n" for name in models)}
    for name, result in _results(ise, models).items():
        values = {"name": name, "mnemonic": mnemonics[name], "instruction": models[name], "result": result}
        texts[f"insns/insn_{name}.v"] = render(_TEMPLATES / "insn.v.j2", xlen=ise.xlen, **values)
    example = f"cores/picorv32_{identifier(ise)}" if ise.xlen == 32 and ise.rtl.sources else None
    if example:
        texts |= {f"{example}/{name}": text for name, text in _example_core(ise, isa).items()}

    texts["README.md"] = render(
        _TEMPLATES / "README.md.j2", isa=isa, xlen=ise.xlen, mnemonics=mnemonics, example=example
    )
    return write_files(folder, texts)
