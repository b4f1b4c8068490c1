"""A Chipyard generator: units in the pipeline or behind RoCC, configurations, headers and a test program."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations
from pathlib import Path

from isecheck.backends import core, sail
from isecheck.backends.core import rocket
from isecheck.backends.core.external import htif
from isecheck.backends.software.ise_header import entry
from isecheck.backends.unit import elaborate
from isecheck.backends.unit.bundle import Bundle, bundle
from isecheck.backends.unit.verilator import ROCC_ADAPTER
from isecheck.errors import InputError
from isecheck.flows.export import headers
from isecheck.flows.export.chipyard.names import file_scope, prefixed
from isecheck.flows.export.common import Example, examples, identifier, write_files
from isecheck.records.instruction import REGISTER_FIELDS, Instruction, InstructionSet
from isecheck.records.ise import Ise
from isecheck.records.words import WordPattern, intersect
from isecheck.resources import ROOT
from isecheck.runtime.templates import render
from isecheck.stages.prove.rocc import DEPTH, MEMORY_ADAPTER

__all__ = ["HOOK", "write"]

HOOK = "generators/rocket-chip/src/main/scala/rocket/IsecheckPipeline.scala"
_TEMPLATES = ROOT / "rtl" / "chipyard"
_CHIPYARD = "generators/chipyard/src/main/scala"


@dataclass(frozen=True)
class _PlacedUnit:
    ise: Ise
    table: InstructionSet
    port: str
    latency: int
    # Of the names in its file.
    prefix: str
    bundle: Bundle

    @property
    def module(self) -> str:
        return f"{self.prefix}_{'rocc' if self.port == 'rocc' else 'pipeline'}"


def _call(example: Example, table: InstructionSet) -> str:
    immediates = iter(example.variant.immediates)
    arguments = [
        table.hex(getattr(example.operands, name)) if name in REGISTER_FIELDS else str(next(immediates))
        for name in example.instruction.operands
        if name != "rd"
    ]
    return f"{entry(example.instruction, native=False).intrinsic}({', '.join(arguments)})"


def _bit_pattern(pattern: WordPattern) -> str:
    bits = (str(pattern.match >> n & 1) if pattern.mask >> n & 1 else "?" for n in reversed(range(32)))
    return f'BitPat("b{"".join(bits)}")'


def _third_source(instruction: Instruction) -> str:
    if "rs3" not in instruction.sources:
        return "None"
    if instruction.implicit:
        return f"Some(_ => {instruction.implicit['rs3']}.U(5.W))"
    low = REGISTER_FIELDS[instruction.position("rs3")]
    return f"Some(word => word({low + 4}, {low}))"


def _place(ise: Ise, prefix: str, pipeline: bool) -> _PlacedUnit:
    table = sail.table(ise)
    if paired := next((one for one in table.instructions if one.writes_pair), None):
        raise InputError(
            f"{ise.name} cannot go into Chipyard: {paired.mnemonic} writes rd + 1, and Rocket has one result"
        )
    if not pipeline and (obstacle := core.rocc_obstacle(table)):
        hint = "" if table.stateful else "; --pipeline puts it beside the ALU, in your checkout"
        raise InputError(f"{ise.name} cannot go into Chipyard through RoCC: {obstacle}{hint}")
    port, latency = rocket.choose_port(elaborate(ise), table, rocc=not pipeline)
    return _PlacedUnit(ise, table, port, latency, prefix, prefixed(bundle(ise, f"{prefix}_wrapper"), prefix))


def _refuse_clashes(ises: Sequence[Ise]) -> None:
    for one, other in combinations(ises, 2):
        first, second = sail.table(one), sail.table(other)
        lead = f"{one.name} and {other.name} cannot share a design"
        if one.xlen != other.xlen:
            raise InputError(f"{lead}: they are for RV{one.xlen} and RV{other.xlen}")
        if identifier(one) == identifier(other):
            raise InputError(f"{lead}: both would be called {identifier(one)}; rename a folder")
        for word in (pattern.match for pattern in intersect(first.patterns, second.patterns)):
            raise InputError(
                f"{lead}: {word:#010x} is both {first.disassemble(word)} and {second.disassemble(word)}"
            )


def _refuse_shared_scope(units: Sequence[_PlacedUnit]) -> None:
    found = [(unit.ise.name, text) for unit in units if (text := file_scope(unit.bundle))]
    if found[1:]:
        raise InputError(
            f"{found[0][0]} and {found[1][0]} cannot share a design: both declare something outside any "
            f'module or package, such as "{found[1][1]}", and a simulator would mix the two. Move it into one'
        )


def _box(unit: _PlacedUnit, has_memory: bool) -> str:
    adapters = [ROCC_ADAPTER, MEMORY_ADAPTER] if unit.table.has_memory else [ROCC_ADAPTER]
    return render(
        _TEMPLATES / f"{'rocc' if unit.port == 'rocc' else 'pipeline'}_box.sv.j2",
        module=unit.module,
        prefix=unit.prefix,
        bundle=unit.bundle,
        xlen=unit.ise.xlen,
        depth=DEPTH,
        has_memory=has_memory,
        adapters="\n".join(
            file.read_text().replace("isecheck_rocc", f"{unit.prefix}_rocc") for file in adapters
        ),
    )


def _cases(unit: _PlacedUnit) -> list[tuple[str, str | None]]:
    """An example's addresses are random, so an ISE with memory is left to archtest."""
    return [
        (_call(one, unit.table), None if one.expected is None else unit.table.hex(one.expected))
        for one in ([] if unit.table.has_memory else examples(unit.ise))
    ]


def write(ises: Sequence[Ise], folder: Path, *, pipeline: bool) -> list[Path]:
    """With `pipeline`, each unit takes the port that it has on the built-in Rocket; else RoCC."""
    _refuse_clashes(ises)
    stem = "_".join(["isecheck", *map(identifier, ises)])
    units = [_place(ise, f"{stem}_{identifier(ise)}" if ises[1:] else stem, pipeline) for ise in ises]
    _refuse_shared_scope(units)
    behind_rocc = [unit for unit in units if unit.port == "rocc"]
    has_memory = any(unit.table.has_memory for unit in units)
    camel, generator = stem.title().replace("_", ""), f"generators/{stem}"
    values = {
        "stem": stem,
        "camel": camel,
        "xlen": ises[0].xlen,
        "pipeline": pipeline,
        "units": units,
        "behind_rocc": behind_rocc,
        "in_pipeline": [unit for unit in units if unit.port != "rocc"],
        "has_memory": has_memory,
        "accessing": [
            p for u in units for one in u.table.instructions if one.has_memory for p in one.patterns
        ],
        # The four custom opcodes differ in bits 6..5.
        "opcodes": sorted(
            {pattern.match >> 5 & 3 for unit in behind_rocc for pattern in unit.table.patterns}
        ),
        "headers": [f"isecheck_{identifier(ise)}.h" for ise in ises],
        "cases": [case for unit in units for case in _cases(unit)],
        "printer": (_TEMPLATES / "isecheck_trace.sv").read_text(),
        "bit_pattern": _bit_pattern,
        "third_source": _third_source,
    }
    templates = {
        f"{generator}/README.md": "README.md",
        f"{generator}/src/main/scala/{camel}.scala": "Accelerator.scala",
        f"{_CHIPYARD}/config/{camel}Configs.scala": "Configs.scala",
        f"{_CHIPYARD}/isecheck/Trace.scala": "Trace.scala",
    }
    texts = {HOOK: (_TEMPLATES / "IsecheckPipeline.scala").read_text()} if pipeline else {}
    texts |= {f"{generator}/src/main/resources/vsrc/{u.module}.sv": _box(u, has_memory) for u in units}
    if values["cases"]:
        templates |= {f"{generator}/software/{name}": name for name in ("Makefile", "test.c")}
        texts |= {f"{generator}/software/{file.name}": file.read_text() for file in htif.BARE_RUNTIME}
    texts |= {name: render(_TEMPLATES / f"{template}.j2", **values) for name, template in templates.items()}
    written = write_files(folder, texts)
    return written + [path for ise in ises for path in headers.export(ise, folder / generator / "software")]
