"""Writers of other projects' formats. Each is a module with export(ise, folder) -> list[Path]."""

import importlib
from pathlib import Path

from isecheck.flows.export.delivery import deliver
from isecheck.records.ise import Ise
from isecheck.runtime import cache

__all__ = ["FORMATS", "export"]

FORMATS = {
    "chipyard": "a generator with units behind RoCC or in the pipeline, and configurations",
    "riscv-formal": "instruction models and an ISA list",
    "sail-riscv": "an extension folder and a project file for the official model",
    "arch-test": "a test plan and assembly tests for riscv-arch-test",
    "opcodes": "an extension file for riscv-opcodes",
    "udb": "an extension and its instructions for riscv-unified-db",
    "spike": "an extension that Spike loads, with the Sail's C model",
    "headers": "assembler macros, C intrinsics and a portable C fallback",
    "fusesoc": "a core file with lint and formal targets",
}


def export(format_name: str, ise: Ise, folder: Path) -> list[Path]:
    """A format writes into a scratch folder, so a refusal or a crash leaves the user's untouched."""
    module = importlib.import_module(f"{__name__}.{format_name.replace('-', '_')}")
    with cache.scratch() as staging:
        written = [path.relative_to(staging) for path in module.export(ise, staging)]
        return deliver(f"{format_name} {ise.name}", staging, list(dict.fromkeys(written)), folder)
