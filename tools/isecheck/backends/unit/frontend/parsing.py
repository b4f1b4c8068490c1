"""Parses and elaborates one reading of the snapshot with slang."""

import dataclasses
import functools
import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import pyslang
from pyslang import ast, parsing, syntax

from isecheck.backends.unit.frontend.readings import Reading, readings
from isecheck.backends.unit.sources import Origin, RtlSources, Shadowed
from isecheck.errors import InputError
from isecheck.resources import shown
from isecheck.runtime import cache

__all__ = [
    "SHELL",
    "DoesNotCompile",
    "Node",
    "Parsed",
    "Place",
    "check_errors",
    "includes",
    "needed_names",
    "nodes",
    "parse",
    "tokens",
]

# A node of slang's syntax tree or of its elaborated design. They share no base class.
# Keep nodes out of reference cycles: one that waits for the collector outlives its compilation, and
# pyslang aborts the process when it allocates at that address.
Node = Any

# The module that instantiates the user's top modules, as the wrapper will.
SHELL = "isecheck_shell"

_MAX_ERRORS = 5
_Kind = syntax.SyntaxKind
_DEFINITIONS = (_Kind.ModuleDeclaration, _Kind.InterfaceDeclaration, _Kind.PackageDeclaration)
_SLANGS_MACROS = ("__slang__", "__slang_major__", "__slang_minor__")
# The library only warns of these, where slang's own command, and Yosys, stop.
_ERRORS = ("DuplicateDefinition", "Redefinition", "RedefinitionDifferentType", "ProtectedEnvelope")
_FLAGS = (
    # Other tools accept these two, so RTL has them.
    ast.CompilationFlags.AllowUseBeforeDeclare
    | ast.CompilationFlags.RelaxEnumConversions
    | ast.CompilationFlags.DisableInstanceCaching
)


class DoesNotCompile(InputError):
    """slang finds an error, as any other tool would."""


def check_errors(errors: list[str]) -> None:
    if errors:
        more = [f"and {len(errors) - _MAX_ERRORS} more"] if len(errors) > _MAX_ERRORS else []
        raise DoesNotCompile("\n".join(errors[:_MAX_ERRORS] + more))


class Place(NamedTuple):
    file: Path
    line: int

    def __str__(self) -> str:
        return f"{shown(self.file)}:{self.line}"


def nodes(root: Node, *kinds: object) -> list[Node]:
    """The nodes of these kinds, from `root` down."""
    found: list[Node] = []
    root.visit(lookup_table=dict.fromkeys(kinds, found.append))
    return found


def tokens(root: Node) -> list[parsing.Token]:
    found: list[parsing.Token] = []
    root.visit(lambda node: found.append(node) if isinstance(node, parsing.Token) else None)
    return found


def _copy(read: Path) -> Path:
    return Path(os.path.normpath(read))


# Asked for each token.
@functools.lru_cache(maxsize=256)
def _original(read: Path, folder: Path, root: Path) -> Path:
    copy = _copy(read)
    return root / copy.relative_to(folder) if copy.is_relative_to(folder) else copy


@dataclass(frozen=True)
class Parsed:
    sources: RtlSources
    # Holds the copy that slang read.
    folder: Path
    manager: pyslang.SourceManager
    tree: syntax.SyntaxTree
    # The files that were taken from libraries.
    libraries: tuple[Path, ...]
    verilog_2005: bool
    reading: Reading
    # The buffer that holds the shell, where there is one.
    shell: pyslang.BufferID | None
    shadowed: tuple[Shadowed, ...] = ()

    def with_shell(self, text: str) -> "Parsed":
        """The shell follows the user's files, and so sees the types that they declare outside any module."""
        parsed = _parse(self.sources, self.reading, self.folder, self.libraries, self.verilog_2005, text)
        return dataclasses.replace(parsed, shadowed=self.shadowed)

    def original(self, buffer: pyslang.BufferID) -> Path:
        return _original(self.manager.getFullPath(buffer), self.folder, self.sources.root)

    def origin(self, location: pyslang.SourceLocation) -> Origin | None:
        if not self.sources.origins or self.original(location.buffer) not in self.sources.rtl.sources:
            return None
        return self.sources.origins[min(self.manager.getLineNumber(location), len(self.sources.origins)) - 1]

    def place(self, location: pyslang.SourceLocation) -> Place:
        """For what comes from a macro, the place where that is used."""
        used = self.manager.getFullyExpandedLoc(location)
        if origin := self.origin(used):
            return Place(origin.file, origin.line)
        return Place(self.original(used.buffer), self.manager.getLineNumber(used))

    def refusal(self, node: Node, cause: str) -> InputError:
        location = node.location if hasattr(node, "location") else node.sourceRange.start
        return InputError(f"{self.place(location)}: {cause}")

    def errors(self, diagnostics: Iterable[pyslang.Diagnostic]) -> list[str]:
        engine = pyslang.DiagnosticEngine(self.manager)
        promoted = [getattr(pyslang.Diags, name) for name in _ERRORS]
        errors = []
        for diagnostic in diagnostics:
            if diagnostic.isError() or diagnostic.code in promoted:
                used = self.manager.getFullyExpandedLoc(diagnostic.location)
                column = self.manager.getColumnNumber(used)
                where = f"{self.place(used)}:{column}: " if column else ""
                if self.shell is not None and used.buffer == self.shell:
                    where = "the top cannot be instantiated as the manifest says: "
                errors.append(where + engine.formatMessage(diagnostic))
        return errors

    def elaborated(self, top: str | None) -> ast.Compilation:
        options = ast.CompilationOptions()
        options.flags = _FLAGS
        options.topModules = {top} if top else set()
        options.defaultTimeScale = pyslang.TimeScale.fromString("1ns/1ps")
        compilation = ast.Compilation(pyslang.Bag([options]))
        compilation.addSyntaxTree(self.tree)
        return compilation

    def definitions(self) -> dict[str, Node]:
        return {node.header.name.valueText: node for node in nodes(self.tree.root, *_DEFINITIONS)}

    def own_names(self) -> set[str]:
        """Those of the definitions that come from no library."""
        names = (node.header.name for node in nodes(self.tree.root, *_DEFINITIONS))
        return {name.valueText for name in names if self.place(name.location).file not in self.libraries}

    def check_includes(self) -> None:
        files, named_folders = self.sources.snapshot.files, self.sources.rtl.include_dirs
        for include in self.tree.getIncludeDirectives():
            if not include.buffer:
                continue
            taken = self.original(include.buffer.id)
            if not _copy(self.manager.getFullPath(include.buffer.id)).is_relative_to(self.folder):
                raise self.refusal(
                    include.syntax, f"write the path of {include.path} out, or make it relative"
                )
            offered = (Path(os.path.normpath(folder.resolve() / include.path)) for folder in named_folders)
            other = next((file for file in offered if file in files), taken)
            if files[other] != files[taken]:
                raise self.refusal(
                    include.syntax,
                    f"some tools include {shown(taken)} here, and others {shown(other)}; rename one of them",
                )


def needed_names(root: Node) -> set[str]:
    """The modules, interfaces and packages that the text refers to."""
    names = {node.type.valueText for node in nodes(root, _Kind.HierarchyInstantiation)}
    names |= {node.package.valueText for node in nodes(root, _Kind.PackageImportItem)}
    names |= {node.nameOrKeyword.valueText for node in nodes(root, _Kind.InterfacePortHeader)}
    scoped = [node for node in nodes(root, _Kind.ScopedName) if node.separator.rawText == "::"]
    return names | {node.getFirstToken().valueText for node in scoped}


def _parse(
    sources: RtlSources, reading: Reading, folder: Path, libraries: Sequence[Path], old: bool, shell: str = ""
) -> Parsed:
    manager = pyslang.SourceManager()
    manager.setDisableProximatePaths(True)
    options = parsing.PreprocessorOptions()
    options.additionalIncludePaths = [sources.copy(searched, folder) for searched in sources.include_dirs]
    options.predefines = [f"{name}=1" for name in sorted(reading.macros) if name not in _SLANGS_MACROS]
    options.undefines = [name for name in _SLANGS_MACROS if name not in reading.macros]
    buffers = [manager.assignText("rtl.defines", sources.defines)]
    for file in (*sources.rtl.sources, *libraries):
        buffer = manager.readSource(sources.copy(file, folder))
        if old and file.suffix == ".v":
            buffers += [manager.assignText('`begin_keywords "1364-2005"\n'), buffer]
            buffer = manager.assignText("`end_keywords\n")
        buffers.append(buffer)
    buffers += [manager.assignText(SHELL, shell)] if shell else []
    tree = syntax.SyntaxTree.fromBuffers(buffers, manager, pyslang.Bag([options]))
    return Parsed(
        sources, folder, manager, tree, tuple(libraries), old, reading, buffers[-1].id if shell else None
    )


def _shadowed(parsed: Parsed) -> list[Shadowed]:
    """Each definition in a library that is not the one to count."""
    homes: dict[str, list[Path]] = {}
    for node in nodes(parsed.tree.root, *_DEFINITIONS):
        homes.setdefault(node.header.name.valueText, []).append(parsed.place(node.header.name.location).file)
    found = []
    for name, files in homes.items():
        offered = parsed.sources.libraries.get(name)
        chosen = offered if files[0] in parsed.libraries and offered in files else files[0]
        found += [(file, name) for file in files if file != chosen and file in parsed.libraries]
    return found


def parse(sources: RtlSources, reading: Reading, folder: Path, verilog_2005: bool = False) -> Parsed:
    """`folder` is empty, and takes the copy. With `verilog_2005`, .v files have that standard's keywords."""
    folder = folder.resolve()
    sources.write(folder, reading.text)
    libraries: list[Path] = []
    while True:
        parsed = _parse(sources, reading, folder, libraries, verilog_2005)
        missing = {*sources.rtl.tops, *needed_names(parsed.tree.root)} - parsed.own_names()
        further = [
            file for name, file in sources.libraries.items() if name in missing and file not in libraries
        ]
        if not further:
            break
        libraries += dict.fromkeys(further)
    if shadowed := _shadowed(parsed):
        sources.write(folder, reading.text, shadowed)
        parsed = _parse(sources, reading, folder, libraries, verilog_2005)
    return dataclasses.replace(parsed, shadowed=tuple(shadowed))


def includes(sources: RtlSources) -> Iterator[tuple[str, Path]]:
    """The name in each include that any reading meets, once macros are expanded, and the file that has it."""
    for reading in readings(sources.snapshot.files.values()):
        with cache.scratch() as folder:
            parsed = parse(sources, reading, folder)
            for include in parsed.tree.getIncludeDirectives():
                yield include.path, parsed.place(include.syntax.sourceRange.start).file
