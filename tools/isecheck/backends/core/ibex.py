"""Ibex: its sources, edited to host a unit; its formal harness; and a simulator for each register file."""

import functools
import shutil
import tomllib
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from isecheck.backends.core import rocket
from isecheck.backends.core.hosting import Configuration, refuse_unusual_registers
from isecheck.backends.unit.host_cxx import STRICT, UNIT_SOURCES, compile_cxx, included, runtime
from isecheck.errors import SetupError, ToolError
from isecheck.records.instruction import Instruction, InstructionSet
from isecheck.records.ise import Unit
from isecheck.records.words import merged
from isecheck.resources import ROOT, tools_folder
from isecheck.runtime import cache, process
from isecheck.runtime.templates import render
from isecheck.runtime.toolchain import installing, note_used, require

__all__ = [
    "DEFINES",
    "PACKAGE",
    "RELEASE",
    "choose_port",
    "edited",
    "formal_latency",
    "formal_sources",
    "release",
    "simulated_sources",
    "simulator",
    "sources",
]

SOURCES = ROOT / "rtl" / "ibex"
PACKAGE, RELEASE = "pythondata-cpu-ibex", "0.0.post2937"
DEFINES = ("SYNTHESIS", "RVFI")

_IN_PACKAGE = "pythondata_cpu_ibex/system_verilog"
_PRIMITIVES = "vendor/lowrisc_ip/ip/prim/rtl"
_HEADERS = (
    f"{_PRIMITIVES}/prim_assert.sv",
    f"{_PRIMITIVES}/prim_assert_dummy_macros.svh",
    f"{_PRIMITIVES}/prim_assert_sec_cm.svh",
    f"{_PRIMITIVES}/prim_flop_macros.sv",
    "vendor/lowrisc_ip/dv/sv/dv_utils/dv_fcov_macros.svh",
)
_MODULES = (
    "pkg", "alu", "compressed_decoder", "controller", "counter", "csr", "cs_registers", "decoder", "ex_block",
    "fetch_fifo", "id_stage", "if_stage", "load_store_unit", "multdiv_fast", "prefetch_buffer",
    "register_file_ff", "wb_stage", "core",
)  # fmt: skip
_OURS = ("ibex_pkg", "ibex_port", "ibex_rvfi", "renaming_registers", "ibex")

_SIM = SOURCES / "sim"
# The monitor, lock-step and the report.
_SHARED = rocket.SOURCES / "sim"
_RUNTIME_HEADER = UNIT_SOURCES / "runtime.h"
_INTERFACE = ("Vcore.h", "Vcore__Dpi.h")
_GLUE = ("isecheck_ibex_dpi_pkg.sv", "isecheck_ibex_unit.sv", "isecheck_core.sv")
_VERILATE = (
    "--cc", "--prefix", "Vcore", "--top-module", "isecheck_core", "--Mdir", ".",
    *(f"-D{name}" for name in DEFINES),
    "-O3", "--x-assign", "fast", "--x-initial", "fast", "--no-timing", "--no-assert", "--output-split", "0",
    "-Wno-fatal", "-Wno-lint", "-Wno-style",
)  # fmt: skip
_FAST = ("-O1", "-fno-stack-protector", "-fcf-protection=none", "-fno-pie")

# The fields of `uses_t`.
_USES: Mapping[str, Callable[[Instruction], bool]] = {
    "writes_rd": lambda instruction: instruction.writes_rd,
    "rs3_is_sp": lambda instruction: "rs3" in instruction.implicit,
    "reads_rs3": lambda instruction: "rs3" in instruction.sources,
    "reads_rs2": lambda instruction: "rs2" in instruction.registers,
    "reads_rs1": lambda instruction: "rs1" in instruction.registers,
}


def sources(unit: Unit | None = None, table: InstructionSet | None = None) -> dict[str, str]:
    """By file name and in reading order, all of `isecheck_ibex`. Read it with DEFINES, from one folder.

    With a unit and its table there is an `isecheck_ibex_unit` too, which needs the unit's own files.
    """
    texts = edited(_published(), tomllib.loads((SOURCES / "edits.toml").read_text())["edits"])
    texts |= {f"isecheck_{name}.sv": (SOURCES / f"isecheck_{name}.sv").read_text() for name in _OURS}
    if unit and table:
        uses = {
            name: merged(pattern for each in filter(applies, table.instructions) for pattern in each.patterns)
            for name, applies in _USES.items()
        }
        texts["isecheck_ibex_unit.sv"] = render(SOURCES / "isecheck_ibex_unit.sv.j2", unit=unit, uses=uses)
    return texts


def edited(texts: Mapping[str, str], edits: list[dict[str, str]]) -> dict[str, str]:
    """The files with each edit's anchor replaced. Raises SetupError unless it is there exactly once."""
    result = dict(texts)
    for edit in edits:
        name, anchor = edit["file"], edit["anchor"]
        if (count := result[name].count(anchor)) != 1:
            raise SetupError(
                f"Ibex's {name} has {anchor!r} {count} times, not once; isecheck needs {PACKAGE} {RELEASE}"
            )
        result[name] = result[name].replace(anchor, edit["becomes"])
    return result


def choose_port(unit: Unit, table: InstructionSet, *, rocc: bool) -> tuple[str, int]:
    refuse_unusual_registers(table, "Ibex's port")
    return "ibex", 0


def formal_latency(unit: Unit, table: InstructionSet) -> int:
    return choose_port(unit, table, rocc=False)[1]


def formal_sources(configuration: Configuration) -> dict[str, str]:
    defines = dict.fromkeys(DEFINES, 1) | {"RENAMING": int(configuration.register_file == "renaming")}
    harness = (SOURCES / "formal" / f"ibex_{part}.sv" for part in ("progress", "helpers", "rvfi"))
    files = ROOT / "formal/leakage/bus.sv", *harness
    return {
        "defines.svh": "".join(f"`define {name} {value}\n" for name, value in defines.items()),
        **sources(),
        **{file.name: file.read_text() for file in files},
    }


def simulated_sources() -> dict[str, str]:
    """By file name and in reading order, all of `isecheck_core`."""
    return sources() | {name: (_SIM / name).read_text() for name in _GLUE}


def simulator(configuration: Configuration, texts: Mapping[str, str] | None = None) -> Path:
    """Tests give `texts` with a fault in them. Raises SetupError."""
    options = (*_VERILATE, f"-GRenaming={int(configuration.register_file == 'renaming')}")
    try:
        model = _model(texts or simulated_sources(), options)
        parts = [model / "model.o", _main(model) / "main.o", runtime() / "runtime.o"]
        link: list[str | Path] = [*parts, "-ldl", "-no-pie", "-s", "-o", "ibex"]
        return (
            _built("ibex", [part.parent.name for part in parts], functools.partial(compile_cxx, link))
            / "ibex"
        )
    except (ToolError, OSError) as error:
        raise SetupError(f"cannot build Ibex in {tools_folder()}: {error}") from error


def release() -> str:
    """The version of the installed package. Raises SetupError."""
    return _installed()[1]


@functools.cache
def _installed() -> tuple[Path, str]:
    # Imported here because it is slow, and most runs need no Ibex.
    import importlib.metadata

    try:
        package = importlib.metadata.distribution(PACKAGE)
    except importlib.metadata.PackageNotFoundError as error:
        raise SetupError(f"the Python package {PACKAGE}, which holds Ibex, is missing") from error
    return Path(str(package.locate_file(_IN_PACKAGE))), package.version


def _published() -> dict[str, str]:
    root, version = _installed()
    note_used("ibex", version)
    paths = [root / name for name in (*_HEADERS, *(f"rtl/ibex_{module}.sv" for module in _MODULES))]
    try:
        return {path.name: path.read_text(encoding="utf-8") for path in paths}
    except OSError as error:
        raise SetupError(f"cannot read Ibex; isecheck needs {PACKAGE} {RELEASE}: {error}") from error


def _built(kind: str, inputs: object, fill: Callable[[Path], None]) -> Path:
    key = cache.digest(inputs, _FAST, _RUNTIME_HEADER, require("verilator"))
    return cache.build(kind, key, fill, tools_folder())


def _model(texts: Mapping[str, str], options: Sequence[str]) -> Path:
    def fill(into: Path) -> None:
        verilator = require("verilator")
        with cache.scratch() as work, installing("compiling Ibex"):
            for name, text in texts.items():
                (work / name).write_text(text, encoding="utf-8")
            process.run([verilator.path, *options, *texts], cwd=work, env=verilator.env)
            first, *others = sorted(work.glob("Vcore*.cpp"))
            headers = included([_RUNTIME_HEADER, *others])
            compile_cxx([*_FAST, "-w", *headers, first, "-c", "-o", into / "model.o"], work)
            for name in _INTERFACE:
                shutil.copy(work / name, into)

    return _built("ibex-model", [texts, options], fill)


def _main(model: Path) -> Path:
    """Models with the same interface share it."""
    folders = (_SIM, _SHARED, UNIT_SOURCES)
    headers = [*(model / name for name in _INTERFACE), *(h for f in folders for h in sorted(f.glob("*.h")))]
    flags = [*_FAST, *STRICT, "-DISECHECK_XLEN=32", *(f"-I{folder}" for folder in (model, *folders))]
    command = [*flags, *included([_RUNTIME_HEADER]), _SIM / "main.cpp", "-c", "-o", "main.o"]
    return _built("ibex-main", [_SIM / "main.cpp", headers], functools.partial(compile_cxx, command))
