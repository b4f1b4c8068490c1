"""Assembler macros and C intrinsics for an unpatched compiler, and the same intrinsics in portable C."""

from pathlib import Path

from isecheck.backends import sail
from isecheck.backends.sail.translation.comparison import compare_translations
from isecheck.backends.sail.translation.portable_c import function_bodies
from isecheck.backends.software.ise_header import entry, header_text
from isecheck.flows.export.common import identifier, refuse_twins, write_files
from isecheck.records.ise import Ise
from isecheck.resources import ROOT
from isecheck.runtime.templates import render
from isecheck.stages.prove.combinational import DEFAULT_SECONDS

__all__ = ["export"]

_TEMPLATES = ROOT / "arch-tests" / "headers"


def export(ise: Ise, folder: Path) -> list[Path]:
    table, stem = sail.table(ise), f"isecheck_{identifier(ise)}"
    entries = [entry(instruction, native=False) for instruction in table.instructions]
    # Assemblers ignore the case of a macro's name.
    refuse_twins(
        ise, ((i.mnemonic, e.intrinsic.lower()) for i, e in zip(table.instructions, entries, strict=True))
    )
    values = {"stem": stem, "xlen": ise.xlen, "entries": entries, "stateful": table.stateful}
    values["portable"] = portable = not table.stateful and not table.has_pair
    texts = {
        f"{stem}.h": render(_TEMPLATES / "select.h.j2", **values),
        f"{stem}_riscv.h": header_text([table]).replace("ISECHECK_ISE_H", f"{stem.upper()}_RISCV_H"),
    }
    if portable:
        # The fallback comes from Sail's SystemVerilog, which can be mistranslated.
        compare_translations(ise, table, DEFAULT_SECONDS)
        texts[f"{stem}_portable.h"] = render(
            _TEMPLATES / "portable.h.j2", bodies=function_bodies(ise), **values
        )
    return write_files(folder, texts)
