"""Builds the Ibex simulator, once for each register file. Units are loaded into it at run time."""

import shutil
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path

from isecheck.backends.core import ibex, rocket
from isecheck.backends.unit.host_cxx import STRICT, UNIT_SOURCES, compile_cxx, included, runtime
from isecheck.errors import SetupError, ToolError
from isecheck.resources import tools_folder
from isecheck.runtime import cache, process
from isecheck.runtime.toolchain import installing, require

__all__ = ["simulated_sources", "simulator"]

_SIM = ibex.SOURCES / "sim"
# The monitor, lock-step and the report.
_SHARED = rocket.SOURCES / "sim"
_RUNTIME_HEADER = UNIT_SOURCES / "runtime.h"
_INTERFACE = ("Vcore.h", "Vcore__Dpi.h")
_GLUE = ("isecheck_ibex_dpi_pkg.sv", "isecheck_ibex_unit.sv", "isecheck_core.sv")
_VERILATE = (
    "--cc", "--prefix", "Vcore", "--top-module", "isecheck_core", "--Mdir", ".",
    *(f"-D{name}" for name in ibex.DEFINES),
    "-O3", "--x-assign", "fast", "--x-initial", "fast", "--no-timing", "--no-assert", "--output-split", "0",
    "-Wno-fatal", "-Wno-lint", "-Wno-style",
)  # fmt: skip
_FAST = ("-O1", "-fno-stack-protector", "-fcf-protection=none", "-fno-pie")


def simulated_sources() -> dict[str, str]:
    """By file name and in reading order, all of `isecheck_core`."""
    return ibex.sources() | {name: (_SIM / name).read_text() for name in _GLUE}


def simulator(register_file: str, sources: Mapping[str, str] | None = None) -> Path:
    """The simulator's program. Tests give `sources` with a fault in them. Raises SetupError."""
    options = (*_VERILATE, f"-GRenaming={int(register_file == 'renaming')}")
    try:
        model = _model(sources or simulated_sources(), options)
        parts = [model / "model.o", _main(model) / "main.o", runtime() / "runtime.o"]
        link: list[str | Path] = [*parts, "-ldl", "-no-pie", "-s", "-o", "ibex"]
        return _built("ibex", [part.parent.name for part in parts], partial(compile_cxx, link)) / "ibex"
    except (ToolError, OSError) as error:
        raise SetupError(f"cannot build Ibex in {tools_folder()}: {error}") from error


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
    return _built("ibex-main", [_SIM / "main.cpp", headers], partial(compile_cxx, command))
