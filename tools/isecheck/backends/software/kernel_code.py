"""Compiles an implementation for a core, and links it with the driver or by itself."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from isecheck.backends.core import System
from isecheck.backends.riscv_cc import (
    BASE_EXTENSIONS,
    LIBRARY,
    CompileError,
    Program,
    compile_objects,
    link_program,
)
from isecheck.backends.software import c_sources, drop_in
from isecheck.backends.software.calls import HARNESS, driver_defines
from isecheck.backends.software.ise_header import header_text
from isecheck.records.algorithm import Implementation
from isecheck.records.bench_settings import COMPILERS, Build
from isecheck.resources import shown
from isecheck.runtime import cache
from isecheck.runtime.templates import render

__all__ = ["DRIVER", "Compiled", "compile_implementation", "library", "named"]

DRIVER = [HARNESS / name for name in ("core_main.c", "call.c", "trampoline.S")]


def named(implementation: Implementation) -> str:
    if implementation.dropped_in:
        return shown(implementation.manifest.parent)
    return f'{shown(implementation.manifest)}: "{implementation.name}" of {implementation.algorithm.name}'


def _generated(name: str, text: str) -> Path:
    def fill(folder: Path) -> None:
        (folder / name).write_text(text)

    return cache.build("harness", cache.digest(name, text), fill) / name


def _defines(implementation: Implementation) -> dict[str, str]:
    algorithm = implementation.algorithm
    functions = [kernel.function for kernel in algorithm.kernels]
    sizes = drop_in.size_defines(implementation) if implementation.dropped_in else {}
    return {**implementation.defines, **sizes, **driver_defines(algorithm, functions)}


def _platform_options(core: System) -> tuple[str, ...]:
    return core.runtime.options if core.runtime else ()


@dataclass(frozen=True)
class Compiled:
    implementation: Implementation
    core: System
    # One for each of its sources, and then the library's.
    objects: tuple[Path, ...]

    def _linked(self, first: Sequence[Path]) -> Program:
        # The driver is the same in every cell of the matrix, and uses no unit.
        options = ["-O2", *_platform_options(self.core)]
        own, xlen = self.implementation, self.core.xlen
        objects = compile_objects(first, xlen, (), [HARNESS], _defines(own), options)
        return link_program([*first, *own.sources], [*objects, *self.objects], xlen, self.core.runtime)

    def with_driver(self) -> Program:
        try:
            return self._linked(DRIVER)
        except CompileError as error:
            raise CompileError(f"{named(self.implementation)}: {error}") from error

    def code_bytes(self, function: str) -> int | None:
        root = _generated("reach.S", render(HARNESS / "reach.S.j2", function=function))
        try:
            footprint = self._linked([root]).footprint(self.implementation.sources)
        except CompileError:
            return None
        return footprint.code + footprint.data


def library(core: System, whole: bool) -> list[Path]:
    """What a compiler may call by itself; with `whole`, also what a hosted program does."""
    sources = [LIBRARY / "arithmetic.c", *[LIBRARY / "libc.c"] * whole]
    options = ["-O2", *_platform_options(core)]
    return compile_objects(sources, core.xlen, include_dirs=[LIBRARY / "include"], options=options)


def compile_implementation(
    implementation: Implementation,
    core: System,
    build: Build,
    extra: Mapping[Path, Sequence[str]] | None = None,
) -> Compiled:
    """`extra` are further options for some of its sources. Raises CompileError."""
    native = [slot for slot in core.slots if set(slot.specifications) <= set(core.extensions)]
    text = header_text([s.table for s in core.slots if s not in native], [s.table for s in native])
    folders = [_generated("isecheck_ise.h", text).parent, HARNESS]
    options = [f"-{build.level}", *_platform_options(core)]
    snapshot = c_sources.sources(implementation)
    if implementation.dropped_in:
        drop_in.check_api(implementation, snapshot)
        folders = [*drop_in.include_dirs(implementation), *folders]
        options += drop_in.TOLERANT
    extensions = [name for name in core.extensions if not (build.plain and name in BASE_EXTENSIONS)]
    defines = _defines(implementation)

    def compiled(source: Path) -> list[Path]:
        own = [*options, *(extra or {}).get(source, ())]
        try:
            return compile_objects(
                [source], core.xlen, extensions, folders, defines, own, build.compiler, snapshot
            )
        except CompileError:
            if implementation.dropped_in and drop_in.is_host_program(source):
                return compile_objects([_generated("left_out.S", "")], core.xlen)
            raise

    try:
        objects = [path for source in implementation.sources for path in compiled(source)]
    except CompileError as error:
        (other,) = set(COMPILERS) - {build.compiler}
        hint = f"\nIf it was written for {other}, give --compiler {other}; if nothing needs it, move it away."
        raise CompileError(f"{named(implementation)}: {error}{hint * implementation.dropped_in}") from error
    if implementation.dropped_in:
        drop_in.check_entry_points(implementation, objects)
    return Compiled(implementation, core, (*objects, *library(core, implementation.dropped_in)))
