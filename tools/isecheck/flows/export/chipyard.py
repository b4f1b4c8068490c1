"""A Chipyard generator: the unit as a RoCC accelerator, configurations, headers and a test program."""

from pathlib import Path

from isecheck.backends import core, sail
from isecheck.backends.core import htif
from isecheck.backends.software.ise_header import entry
from isecheck.backends.unit.bundle import bundle
from isecheck.backends.unit.verilator import ROCC_ADAPTER
from isecheck.errors import InputError
from isecheck.flows.export import headers
from isecheck.flows.export.common import Example, examples, identifier, refuse_memory, write_files
from isecheck.records.instruction import REGISTER_FIELDS, InstructionSet
from isecheck.records.ise import Ise
from isecheck.resources import ROOT
from isecheck.runtime.templates import render
from isecheck.stages.prove.rocc import DEPTH

__all__ = ["export"]

_TEMPLATES = ROOT / "rtl" / "chipyard"


def _call(example: Example, table: InstructionSet) -> str:
    immediates = iter(example.variant.immediates)
    arguments = [
        table.hex(getattr(example.operands, name)) if name in REGISTER_FIELDS else str(next(immediates))
        for name in example.instruction.operands
        if name != "rd"
    ]
    return f"{entry(example.instruction, native=False).intrinsic}({', '.join(arguments)})"


def export(ise: Ise, folder: Path) -> list[Path]:
    table, stem = sail.table(ise), f"isecheck_{identifier(ise)}"
    if obstacle := core.rocc_obstacle(table):
        raise InputError(
            f"{ise.name} cannot go into Chipyard: its Rocket takes a unit only through RoCC, and {obstacle}"
        )
    refuse_memory(ise, "Chipyard", "the generator has no port to the data cache")
    camel, generator = stem.title().replace("_", ""), f"generators/{stem}"
    values = {
        "stem": stem,
        "camel": camel,
        "xlen": ise.xlen,
        "depth": DEPTH,
        "assumptions": ise.assumptions,
        # The four custom opcodes differ in bits 6..5.
        "opcodes": sorted({pattern.match >> 5 & 3 for pattern in table.patterns}),
        "bundle": bundle(ise, f"{stem}_wrapper"),
        "adapter": ROCC_ADAPTER.read_text().replace(ROCC_ADAPTER.stem, f"{stem}_rocc_adapter"),
        "cases": [
            (_call(one, table), one.expected is not None and table.hex(one.expected)) for one in examples(ise)
        ],
    }
    templates = {
        f"{generator}/README.md": "README.md",
        f"{generator}/src/main/scala/{camel}.scala": "Accelerator.scala",
        f"{generator}/src/main/resources/vsrc/{stem}_rocc.sv": "top.sv",
        f"generators/chipyard/src/main/scala/config/{camel}Configs.scala": "Configs.scala",
        f"{generator}/software/Makefile": "Makefile",
        f"{generator}/software/test.c": "test.c",
    }
    texts = {name: render(_TEMPLATES / f"{template}.j2", **values) for name, template in templates.items()}
    texts |= {f"{generator}/software/{file.name}": file.read_text() for file in htif.BARE_RUNTIME}
    return write_files(folder, texts) + headers.export(ise, folder / generator / "software")
