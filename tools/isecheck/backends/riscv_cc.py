"""Compiles and links programs for the core, with clang or gcc, and lld."""

import functools
import hashlib
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from isecheck.backends.software.c_snapshot import Copy, CSources
from isecheck.errors import InputError
from isecheck.resources import ROOT, cache_folder
from isecheck.runtime import cache, process
from isecheck.runtime.disk.view import View
from isecheck.runtime.toolchain import Tool, require

__all__ = [
    "BASE_EXTENSIONS",
    "LIBRARY",
    "RUNTIME",
    "CompileError",
    "Footprint",
    "Program",
    "Runtime",
    "Symbol",
    "compile_objects",
    "compile_program",
    "link_program",
]

RUNTIME = ROOT / "arch-tests" / "runtime"
LIBRARY = ROOT / "arch-tests" / "library"
BASE_EXTENSIONS = ("zbkb", "zbkx")

_FLAGS = ("-ffreestanding", "-ffunction-sections", "-fdata-sections", "-mstrict-align")
_CLANG_FLAGS = (
    "--no-default-config", "-nostdlibinc", "-fno-color-diagnostics", "-Wall", "-Wextra", "-Werror",
    "-Wno-unused-command-line-argument",
)  # fmt: skip
# The language and the code model are Clang's defaults. Those of gcc depend on its release and packager.
# So do its warnings, which are therefore left to Clang.
_GCC_FLAGS = ("-std=gnu17", "-mcmodel=medlow", "-fdiagnostics-plain-output", "-w")
_TOOLS = {"clang": "clang", "gcc": "riscv-gcc"}
_MAP_LINE = re.compile(r"^ *\w+ +\w+ +(\w+) +\d+ +(\d+)-.*\.o:\((\S+)\)$", re.MULTILINE)


class CompileError(InputError):
    """A program does not compile or link."""


@dataclass(frozen=True)
class Symbol:
    name: str
    address: int
    size: int
    is_function: bool
    is_defined: bool = True


@dataclass(frozen=True)
class Footprint:
    """The bytes that a source file adds to a program, less what the linker found unused."""

    code: int
    # Constants and initialised variables.
    data: int


@dataclass(frozen=True)
class Runtime:
    """Start-up code for another machine than the built-in core."""

    sources: tuple[Path, ...]
    script: Path
    # For these sources and the program's own.
    options: tuple[str, ...]


@dataclass(frozen=True)
class Program:
    elf: Path
    sources: tuple[Path, ...] = field(default=(), compare=False)

    @functools.cached_property
    def symbols(self) -> tuple[Symbol, ...]:
        from elftools.elf.elffile import ELFFile
        from elftools.elf.sections import SymbolTableSection

        with self.elf.open("rb") as file:
            table = ELFFile(file).get_section_by_name(".symtab")
            assert isinstance(table, SymbolTableSection)
            return tuple(
                Symbol(
                    s.name,
                    s["st_value"],
                    s["st_size"],
                    s["st_info"]["type"] == "STT_FUNC",
                    s["st_shndx"] != "SHN_UNDEF",
                )
                for s in table.iter_symbols()
                if s.name and s["st_info"]["type"] != "STT_FILE" and not s.name.startswith(("$", ".L"))
            )

    @functools.cached_property
    def image(self) -> str:
        """A hash of what is loaded. Programs with the same one run alike, whatever built them."""
        from elftools.elf.elffile import ELFFile

        with self.elf.open("rb") as file:
            loaded = [(s["p_vaddr"], s["p_memsz"], s.data()) for s in ELFFile(file).iter_segments("PT_LOAD")]
        return hashlib.sha256(repr(loaded).encode()).hexdigest()

    def address(self, name: str) -> int:
        return {symbol.name: symbol.address for symbol in self.symbols}[name]

    def locate(self, pc: int) -> str:
        """An address as `symbol+0x1c`."""
        before = [symbol for symbol in self.symbols if symbol.address <= pc]
        nearest = max(before, key=lambda symbol: (symbol.address, symbol.is_function), default=None)
        return f"{nearest.name}+{pc - nearest.address:#x}" if nearest else f"{pc:#010x}"

    def footprint(self, sources: Iterable[Path]) -> Footprint:
        wanted = {self.sources.index(source) for source in sources}
        listing = self.elf.with_suffix(".map").read_text(errors="replace")
        kept = [
            (name, int(size, 16)) for size, index, name in _MAP_LINE.findall(listing) if int(index) in wanted
        ]
        return Footprint(
            sum(size for name, size in kept if name.startswith(".text")),
            sum(size for name, size in kept if name.startswith((".rodata", ".srodata", ".data", ".sdata"))),
        )


def compile_program(
    sources: Sequence[Path],
    *,
    xlen: int = 32,
    extensions: Sequence[str] = BASE_EXTENSIONS,
    include_dirs: Sequence[Path] = (),
    defines: Mapping[str, object] | None = None,
    options: Sequence[str] = ("-O2",),
    runtime: Runtime | None = None,
) -> Program:
    """Link .c and .S files, one of which defines main(), with the run-time. Raises CompileError.

    `extensions` are those beyond IMC that the compiler may use. The ELF file is in the cache.
    """
    options = [*options, *(runtime.options if runtime else ())]
    objects = compile_objects(sources, xlen, extensions, include_dirs, defines, options)
    return link_program(sources, objects, xlen, runtime)


def compile_objects(
    sources: Sequence[Path],
    xlen: int,
    extensions: Sequence[str] = (),
    include_dirs: Sequence[Path] = (),
    defines: Mapping[str, object] | None = None,
    options: Sequence[str] = ("-O2",),
    compiler: str = "clang",
    snapshot: CSources | None = None,
) -> list[Path]:
    """An object file in the cache for each source. Raises CompileError.

    The compiler reads a copy of `snapshot`, or else of the files as they are now.
    """
    tool, flags = require(_TOOLS[compiler]), [*_target(xlen, extensions, compiler), *options]
    folders = [folder.absolute() for folder in (*include_dirs, RUNTIME)]
    folders += [LIBRARY / "gcc"] if compiler == "gcc" else []
    values = {name: str(value) for name, value in (defines or {}).items()}
    snapshot = snapshot or CSources(View(), sources, folders, values.values())
    compilation = _Compilation(tool, tuple(flags), tuple(folders), tuple(values.items()), snapshot)
    return [compilation.object_file(source) for source in sources]


def link_program(
    sources: Sequence[Path], objects: Sequence[Path], xlen: int, runtime: Runtime | None = None
) -> Program:
    """`objects` start with those of `sources`, in that order. Raises CompileError."""
    if runtime:
        objects = [*objects, *compile_objects(runtime.sources, xlen, options=["-O2", *runtime.options])]
    else:
        objects = [*objects, *_runtime_objects(xlen)]
    script = runtime.script if runtime else RUNTIME / "link.ld"
    key = cache.digest(objects, script, require("clang"))
    folder = cache.build("program", key, lambda into: _link(objects, script, into))
    return Program(folder / "program.elf", tuple(sources))


def _target(xlen: int, extensions: Sequence[str], compiler: str = "clang") -> list[str]:
    march = "_".join([f"rv{xlen}imc", "zicsr", "zifencei", *dict.fromkeys(extensions)])
    if compiler == "gcc":
        return [f"-march={march}", f"-mabi={'ilp32' if xlen == 32 else 'lp64'}", *_GCC_FLAGS, *_FLAGS]
    return [f"--target=riscv{xlen}-unknown-elf", f"-march={march}", *_CLANG_FLAGS, *_FLAGS]


def _checked(
    tool: Tool, command: Sequence[str | Path], failure: str, cwd: Path, copy: Copy | None = None
) -> bytes:
    finished = process.run(command, cwd=cwd, env={**tool.env, "LC_ALL": "C"}, check=False)
    if finished.refused():
        said = copy.restored(finished.stderr) if copy else finished.stderr
        raise CompileError("\n".join([failure, *said.decode(errors="replace").strip().splitlines()[:20]]))
    return finished.stdout


@dataclass(frozen=True)
class _Compilation:
    tool: Tool
    flags: tuple[str, ...]
    folders: tuple[Path, ...]
    defines: tuple[tuple[str, str], ...]
    snapshot: CSources

    def object_file(self, source: Path) -> Path:
        asked = source, cache_folder(), cache.digest(self.tool), self.flags, self.folders, self.defines
        if asked not in self.snapshot.objects:
            language = ["-x", "assembler-with-cpp"] if source.suffix == ".s" else []
            if self.snapshot.computed:
                self._find_computed_includes([*language, source.absolute()])
            with self.snapshot.copied() as copy:
                self.snapshot.objects[asked] = self._compile(source, language, copy)
        return self.snapshot.objects[asked]

    def _find_computed_includes(self, source: Sequence[str | Path]) -> None:
        """Only names are taken from this look at the user's own files."""
        command = [self.tool.path, *self.flags, *(f"-I{folder}" for folder in self.folders), "-E", *source]
        command += [f"-D{name}={value}" for name, value in self.defines]
        text = process.run(command, env=self.tool.env, check=False).stdout
        self.snapshot.learn(text, [folder for folder in self.folders if folder not in self.snapshot.folders])

    def _compile(self, source: Path, language: Sequence[str], copy: Copy) -> Path:
        tool, file, failure = self.tool, copy.path(source), f"{source} does not compile:"
        if not file.is_file():
            raise CompileError(f"{source}: no such file")
        plain: list[str | Path] = [tool.path, *self.flags, *copy.options]
        command = [*plain, *(copy.define(*pair) for pair in self.defines)]
        command += [f"-I{copy.path(f) if f in self.snapshot.folders else f}" for f in self.folders]
        command += [*language, file]
        # An edit then rebuilds only the sources whose preprocessed text it changes.
        try:
            text = _checked(tool, [*command, "-E", "-P"], failure, file.parent, copy)
        except CompileError:
            if not language:
                raise
            # It was not written for the preprocessor, which takes a comment such as "# else" for a directive.
            command, text = [*plain, file], file.read_bytes()

        def fill(into: Path) -> None:
            _checked(tool, [*command, "-c", "-o", into / f"{source.name}.o"], failure, file.parent, copy)

        # No assembler optimises.
        deciding = [flag for flag in self.flags if source.suffix == ".c" or not flag.startswith("-O")]
        key = cache.digest(copy.key(text), source.name, deciding, tool)
        return cache.build("object", key, fill) / f"{source.name}.o"


def _runtime_objects(xlen: int) -> list[Path]:
    # The run-time uses no unit, so it still works when one is broken.
    flags, clang = [*_target(xlen, ()), "-O2"], require("clang")
    sources = [RUNTIME / "crt0.S", RUNTIME / "support.c"]

    def fill(into: Path) -> None:
        process.run([clang.path, *flags, f"-I{RUNTIME}", "-c", *sources], cwd=into, env=clang.env)

    return sorted(cache.build("object", cache.digest(RUNTIME, flags, clang), fill).glob("*.o"))


def _link(objects: Sequence[Path], script: Path, into: Path) -> None:
    # These names tell the sources apart in the map, and keep the cache's paths out of messages.
    names = [f"{index}-{path.name}" for index, path in enumerate(objects)]
    with cache.scratch() as work:
        for name, path in zip(names, objects, strict=True):
            (work / name).symlink_to(path)
        command: list[str | Path] = [require("clang").sibling("ld.lld"), "--gc-sections", "--threads=1"]
        command += ["-T", script, "-Map", into / "program.map", "-o", into / "program.elf", *names]
        _checked(require("clang"), command, "the program does not link:", work)
