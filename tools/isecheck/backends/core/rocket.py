"""Rocket: its ports, its formal harness, and its simulator, which is built once for each configuration."""

import os
import re
import shutil
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from xml.etree import ElementTree

from isecheck.backends.core.hosting import CannotAttach, Configuration
from isecheck.backends.core.rocc import rocc_obstacle
from isecheck.backends.riscv_cc import compile_program
from isecheck.backends.unit.executor import steady_latency
from isecheck.backends.unit.host_cxx import STRICT, UNIT_SOURCES, compile_cxx, included, runtime
from isecheck.errors import SetupError, ToolError
from isecheck.records.instruction import InstructionSet
from isecheck.records.ise import Unit
from isecheck.resources import ROOT, tools_folder
from isecheck.runtime import cache, process
from isecheck.runtime.toolchain import installing, maven, note_used, require

__all__ = ["SOURCES", "choose_port", "formal_latency", "formal_sources", "jars", "simulator"]

SOURCES = ROOT / "rtl" / "rocket"
_GENERATOR, _GLUE, _SIM = (SOURCES / name for name in ("generator", "glue", "sim"))
_TRAINING, _RUNTIME_HEADER = _SIM / "training.c", UNIT_SOURCES / "runtime.h"
_PIPELINE_LATENCIES = (1, 2)
_HARNESS = ("rocket_models.sv", "rocket_progress.sv", "rocket_helpers.sv", "rocket_rvfi.sv")

# Each run is short, so the optimising compiler and parallel collection cost more than they save.
_JVM = ("-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-Xss8m", "-Xms512m", "-Xmx2g")
_VERILATE = (
    "--cc", "--prefix", "Vcore", "--top-module", "isecheck_core", "--Mdir", ".", "-DSYNTHESIS",
    "-O3", "--x-assign", "fast", "--x-initial", "fast", "--no-timing", "--output-split", "0",
    "-Wno-fatal", "-Wno-lint", "-Wno-style",
)  # fmt: skip
_FAST = ("-O2", "-fno-tree-vectorize", "-fno-stack-protector", "-fcf-protection=none", "-fno-pie")


def choose_port(unit: Unit, table: InstructionSet, *, rocc: bool) -> tuple[str, int]:
    """The fastest port that holds the unit, or RoCC on request; and the latency of a pipelined one."""
    why = ""
    if table.stateful:
        # Only RoCC waits until an instruction can no longer be squashed or replayed.
        why = "it has state or accesses memory, so it needs RoCC, but "
    elif not rocc and not unit.clocked:
        return "execute", 0
    elif not rocc:
        latency = steady_latency(unit, table)
        if latency is not None and latency in _PIPELINE_LATENCIES:
            return "pipelined", latency
        why = "its unit has no steady latency of 1 or 2 cycles, so it needs RoCC, but "
    if obstacle := rocc_obstacle(table):
        raise CannotAttach(f"{unit.name} cannot run on the core: {why}{obstacle}")
    return "rocc", 0


def formal_latency(unit: Unit, table: InstructionSet) -> int:
    if pair := next((i for i in table.instructions if i.writes_pair), None):
        raise CannotAttach(f"{pair.mnemonic} writes two registers, and RVFI reports only one")
    port, latency = choose_port(unit, table, rocc=False)
    if port == "rocc":
        raise CannotAttach(
            "the unit has no steady latency of 1 or 2 cycles, so it needs RoCC, "
            "and only Rocket's pipeline is checked"
        )
    return latency


def formal_sources(configuration: Configuration) -> dict[str, str]:
    """The Verilog and glue that are simulated, less the divider and the DPI imports."""
    xlen = configuration.xlen
    generated = _verilog(xlen, configuration.icache_kib).read_text()
    glue = {
        name: (_GLUE / name).read_text()
        for name in (
            f"isecheck_{part}.sv" for part in ("dpi_pkg", "pipeline", "third_operand", "second_result")
        )
    }
    glue["isecheck_dpi_pkg.sv"] = re.sub(r'import "DPI-C"[^;]*;', "", glue["isecheck_dpi_pkg.sv"])
    defines = {"XLEN": xlen, f"RV{xlen}": 1}
    return {
        "defines.svh": "".join(f"`define {name} {value}\n" for name, value in defines.items()),
        **glue,
        "rocket.v": re.sub(r"(?ms)^module MulDiv\(.*?^endmodule", "", generated),
        **{name: (SOURCES / "formal" / name).read_text() for name in _HARNESS},
    }


def _verilog(xlen: int, icache_kib: int) -> Path:
    """Rocket's Verilog. The modules of rtl/rocket/glue complete it."""
    key = cache.digest(xlen, icache_kib, _GENERATOR)
    folder = cache.build(
        "rocket-verilog", key, lambda into: _generate(xlen, icache_kib, into), tools_folder()
    )
    return folder / "rocket.v"


def simulator(configuration: Configuration) -> Path:
    xlen, icache_kib = configuration.xlen, configuration.icache_kib
    pom = ElementTree.parse(_GENERATOR / "pom.xml")
    release = pom.findtext(".//{*}dependency[{*}artifactId='rocketchip_2.12']/{*}version", "unknown")
    note_used("rocket", release)
    # The model is most of the work, and the C++ around it can change without it.
    model_key = cache.digest(
        xlen,
        icache_kib,
        _GENERATOR,
        _GLUE,
        _TRAINING,
        _RUNTIME_HEADER,
        _VERILATE,
        _FAST,
        require("verilator"),
    )

    def fill(into: Path) -> None:
        def compile_model(folder: Path) -> None:
            _compile_model(xlen, icache_kib, folder)
            # It was compiled for the training run.
            shutil.move(folder / "main.o", into)

        model = cache.build("rocket-model", model_key, compile_model, tools_folder())
        with installing(f"linking Rocket for RV{xlen}"):
            if not (into / "main.o").exists():
                _compile_main(xlen, model, into)
            _link(model, into, "rocket")
        (into / "main.o").unlink()

    key = cache.digest(model_key, _SIM, sorted(UNIT_SOURCES.glob("*.h")))
    try:
        return cache.build("rocket", key, fill, tools_folder()) / "rocket"
    except (ToolError, OSError) as error:
        raise SetupError(f"cannot build Rocket in {tools_folder()}: {error}") from error


def jars() -> list[Path]:
    return maven.jars(_GENERATOR / "pom.xml", "Rocket and Scala")


def _java(arguments: Sequence[str], folder: Path) -> None:
    class_path = os.pathsep.join(map(str, [".", *jars()]))
    process.run([require("java").path, *_JVM, "-cp", class_path, *arguments], cwd=folder)


def _compile_generator(into: Path) -> None:
    # Java cannot name a file whose path the locale cannot spell.
    with cache.scratch() as work:
        names = [Path(shutil.copy(path, work)).name for path in cache.files_under(_GENERATOR)]
        scala = [name for name in names if name.endswith(".scala")]
        # Chisel 3.2 needs the older rule for the types of anonymous bundles.
        _java(["scala.tools.nsc.Main", "-usejavacp", "-Xsource:2.11", *scala], work)
        shutil.copytree(work, into, dirs_exist_ok=True)


def _generate(xlen: int, icache_kib: int, into: Path) -> None:
    require("java")
    jars()
    with cache.scratch() as work, installing(f"generating Rocket for RV{xlen}"):
        classes = cache.build(
            "rocket-generator", cache.digest(_GENERATOR), _compile_generator, tools_folder()
        )
        shutil.copytree(classes, work, dirs_exist_ok=True)
        _java(["isecheck.Generate", str(xlen), str(icache_kib), "hooks.fir", "rocket.v"], work)
        shutil.move(work / "rocket.v", into)


def _compile_part(name: str, files: Sequence[Path], work: Path, *flags: str | Path) -> None:
    headers = included([_RUNTIME_HEADER, *files[1:]])
    compile_cxx([*_FAST, *flags, *headers, files[0], "-c", "-o", name], work)


def _compile_main(xlen: int, model: Path, work: Path) -> None:
    flags: list[str | Path] = [*STRICT, f"-DISECHECK_XLEN={xlen}", "-I", UNIT_SOURCES, "-I", model]
    _compile_part("main.o", [_SIM / "main.cpp"], work, *flags)


def _link(model: Path, work: Path, name: str, *flags: str) -> None:
    parts: list[str | Path] = [model / "model.o", "main.o", model / "start.o", runtime() / "runtime.o"]
    compile_cxx([*flags, "-no-pie", "-s", "-o", name, *parts, "-ldl"], work)


def _compile_model(xlen: int, icache_kib: int, into: Path) -> None:
    verilator = require("verilator")
    with ThreadPoolExecutor(1) as aside:
        wanted = aside.submit(runtime)
        generated = _verilog(xlen, icache_kib)
    wanted.result()
    training = compile_program([_TRAINING], xlen=xlen, extensions=())
    with cache.scratch() as work, installing(f"compiling Rocket for RV{xlen}"):
        # The package comes first. Verilator would expand a $ in the path of a file.
        sources = [*sorted(_GLUE.glob("*.sv"), key=lambda path: "_pkg" not in path.name), generated]
        names = [Path(shutil.copy(path, work)).name for path in sources]
        process.run([verilator.path, *_VERILATE, *names], cwd=work, env=verilator.env)
        once = sorted(work.glob("Vcore*__Slow.cpp"))
        each_cycle = sorted(set(work.glob("Vcore*.cpp")) - set(once))
        # The model is too big for the host's instruction cache. A profile lets the compiler move
        # the idle logic out of the way.
        with ThreadPoolExecutor(1) as aside:
            profiled = aside.submit(_compile_part, "model.o", each_cycle, work, "-w", "-fprofile-generate")
            _compile_main(xlen, work, work)
            _compile_part("start.o", once, work, "-w", "-O0")
        profiled.result()
        _link(work, work, "profiled", "-fprofile-generate")
        process.run([work / "profiled", "--program", training.elf, "--report", "report"], cwd=work)
        _compile_part("model.o", each_cycle, work, "-w", "-fprofile-use", "-fno-tracer")
        for file in [*work.glob("*.o"), *work.glob("Vcore*.h")]:
            shutil.move(file, into)
