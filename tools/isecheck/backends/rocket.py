"""Builds the Rocket simulator, once for each XLEN. Units are loaded into it at run time."""

import os
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from isecheck import cache, process
from isecheck.backends.host_cxx import STRICT, UNIT_SOURCES, compile_cxx, included, runtime
from isecheck.backends.riscv_cc import compile_program
from isecheck.errors import SetupError, ToolError
from isecheck.resources import ROOT, tools_folder
from isecheck.toolchain import installing, maven, require

__all__ = ["SOURCES", "simulator", "verilog"]

SOURCES = ROOT / "rtl" / "rocket"
_GENERATOR, _GLUE, _SIM = (SOURCES / name for name in ("generator", "glue", "sim"))

# Each run is short, so the optimising compiler and parallel collection cost more than they save.
_JVM = ("-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-Xss8m", "-Xms512m", "-Xmx2g")
_VERILATE = (
    "--cc", "--prefix", "Vcore", "--top-module", "isecheck_core", "--Mdir", ".", "-DSYNTHESIS",
    "-O3", "--x-assign", "fast", "--x-initial", "fast", "--no-timing", "--output-split", "0",
    "-Wno-fatal", "-Wno-lint", "-Wno-style",
)  # fmt: skip
_FAST = ("-O2", "-fno-tree-vectorize", "-fno-stack-protector", "-fcf-protection=none", "-fno-pie")


def verilog(xlen: int) -> Path:
    """Rocket's Verilog. The modules of rtl/rocket/glue complete it."""
    key = cache.digest(xlen, _GENERATOR)
    return cache.build("rocket-verilog", key, lambda into: _generate(xlen, into), tools_folder()) / "rocket.v"


def simulator(xlen: int) -> Path:
    """The simulator's program. Raises SetupError."""
    key = cache.digest(xlen, SOURCES, _VERILATE, _FAST, require("verilator"))
    try:
        return cache.build("rocket", key, lambda into: _compile(xlen, into), tools_folder()) / "rocket"
    except (ToolError, OSError) as error:
        raise SetupError(f"cannot build Rocket in {tools_folder()}: {error}") from error


def _generate(xlen: int, into: Path) -> None:
    java = require("java")
    jars = maven.jars(_GENERATOR / "pom.xml", "Rocket and Scala")
    with cache.scratch() as classes, installing(f"generating Rocket for RV{xlen}"):
        class_path = os.pathsep.join(map(str, [".", *jars]))
        run: list[str | Path] = [java.path, *_JVM, "-cp", class_path]
        # Java cannot name a file whose path the locale cannot spell.
        names = [Path(shutil.copy(path, classes)).name for path in cache.files_under(_GENERATOR)]
        scala = [name for name in names if name.endswith(".scala")]
        # Chisel 3.2 needs the older rule for the types of anonymous bundles.
        process.run([*run, "scala.tools.nsc.Main", "-usejavacp", "-Xsource:2.11", *scala], cwd=classes)
        process.run([*run, "isecheck.Generate", str(xlen), "hooks.fir", "rocket.v"], cwd=classes)
        shutil.move(classes / "rocket.v", into)


def _compile(xlen: int, into: Path) -> None:
    verilator = require("verilator")
    with ThreadPoolExecutor(1) as aside:
        wanted = aside.submit(runtime)
        generated = verilog(xlen)
    shared = wanted.result()
    training = compile_program([_SIM / "training.c"], xlen=xlen, extensions=())
    with cache.scratch() as work, installing(f"compiling Rocket for RV{xlen}"):
        # The package comes first. Verilator would expand a $ in the path of a file.
        sources = [*sorted(_GLUE.glob("*.sv"), key=lambda path: "_pkg" not in path.name), generated]
        names = [Path(shutil.copy(path, work)).name for path in sources]
        process.run([verilator.path, *_VERILATE, *names], cwd=work, env=verilator.env)
        once = sorted(work.glob("Vcore*__Slow.cpp"))
        each_cycle = sorted(set(work.glob("Vcore*.cpp")) - set(once))

        def compile_part(name: str, files: list[Path], *flags: str | Path) -> None:
            headers = included([UNIT_SOURCES / "runtime.h", *files[1:]])
            compile_cxx([*_FAST, *flags, *headers, files[0], "-c", "-o", name], work)

        def link(program: Path, *flags: str) -> None:
            parts: list[str | Path] = ["model.o", "main.o", "start.o", shared / "runtime.o"]
            compile_cxx([*flags, "-no-pie", "-s", "-o", program, *parts, "-ldl"], work)

        # The model is too big for the host's instruction cache. A profile lets the compiler move
        # the idle logic out of the way.
        with ThreadPoolExecutor(1) as aside:
            profiled = aside.submit(compile_part, "model.o", each_cycle, "-w", "-fprofile-generate")
            compile_part(
                "main.o", [_SIM / "main.cpp"], *STRICT, f"-DISECHECK_XLEN={xlen}", "-I", UNIT_SOURCES
            )
            compile_part("start.o", once, "-w", "-O0")
        profiled.result()
        link(work / "profiled", "-fprofile-generate")
        process.run([work / "profiled", "--program", training.elf, "--report", "report"], cwd=work)
        compile_part("model.o", each_cycle, "-w", "-fprofile-use", "-fno-tracer")
        link(into / "rocket")
