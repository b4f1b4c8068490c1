"""The C++ compiler that goes with Verilator, and Verilator's run-time library."""

import functools
import os
import shutil
from collections.abc import Iterable, Sequence
from pathlib import Path

from isecheck.errors import SetupError, ToolError
from isecheck.resources import ROOT, tools_folder
from isecheck.runtime import cache, process
from isecheck.runtime.toolchain import Tool, installing, require

__all__ = ["LIBRARY", "STRICT", "UNIT_SOURCES", "compile_cxx", "included", "runtime", "unit_driver"]

UNIT_SOURCES = ROOT / "rtl" / "rocket" / "unit"

# For isecheck's own C++.
STRICT = ("-Wall", "-Wextra", "-Werror")
# For units. The precompiled header serves only with these.
LIBRARY = ("-O1", "-fPIC", "-fvisibility=hidden", "-ffunction-sections", "-w")


@functools.cache
def _includes(verilator: Tool) -> Path:
    said = process.run([verilator.path, "--getenv", "VERILATOR_ROOT"], env=verilator.env).stdout
    return Path(os.fsdecode(said).strip()) / "include"


def compile_cxx(arguments: Sequence[str | Path], folder: Path) -> None:
    """Compile or link in `folder`. Make is not used, since it cannot take every path."""
    verilator = require("verilator")
    common: list[str | Path] = [verilator.sibling("g++"), "-std=c++17", "-pipe", "-pthread", "-I."]
    common += ["-isystem", _includes(verilator), "-isystem", _includes(verilator) / "vltstd"]
    process.run([*common, *arguments], cwd=folder, env=verilator.env)


def included(files: Iterable[str | Path]) -> list[str | Path]:
    """Options that compile these files as one, so that Verilator's headers are read once."""
    return [word for file in files for word in ("-include", file)]


def runtime() -> Path:
    """A folder with runtime.o and its precompiled header runtime.h."""
    verilator = require("verilator")

    def fill(into: Path) -> None:
        with installing("compiling Verilator's run-time"):
            shutil.copy(UNIT_SOURCES / "runtime.h", into)
            compile_cxx([*LIBRARY, "-x", "c++-header", "runtime.h"], into)
            library = [
                *included(["runtime.h", "verilated_threads.cpp"]),
                _includes(verilator) / "verilated.cpp",
            ]
            compile_cxx([*LIBRARY, *library, "-c", "-o", "runtime.o"], into)

    key = cache.digest(UNIT_SOURCES / "runtime.h", LIBRARY, verilator)
    try:
        return cache.build("verilator-runtime", key, fill, tools_folder())
    except (ToolError, OSError) as error:
        raise SetupError(f"cannot compile Verilator's run-time in {tools_folder()}: {error}") from error


def unit_driver(name: str) -> Path:
    """A program that drives a unit's library with no core."""

    def fill(into: Path) -> None:
        compile_cxx([*STRICT, "-O1", UNIT_SOURCES / f"{name}.cpp", "-o", name, "-ldl"], into)

    key = cache.digest(UNIT_SOURCES, require("verilator"))
    try:
        return cache.build(f"unit-{name}", key, fill, tools_folder()) / name
    except (ToolError, OSError) as error:
        raise SetupError(f"cannot compile the driver of units in {tools_folder()}: {error}") from error
