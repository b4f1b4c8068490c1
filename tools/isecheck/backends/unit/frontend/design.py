"""Turns one reading of a unit's RTL into text on which every tool agrees, or refuses it with the place."""

from dataclasses import dataclass
from pathlib import Path

from pyslang import ast, syntax

from isecheck.backends.unit.frontend.clocking import check_clocking
from isecheck.backends.unit.frontend.cone import Cone
from isecheck.backends.unit.frontend.dataflow import Dataflow
from isecheck.backends.unit.frontend.hazards import check_processes, processes
from isecheck.backends.unit.frontend.lowering import lowered
from isecheck.backends.unit.frontend.nets import check_nets
from isecheck.backends.unit.frontend.parsing import Node, Parsed, Place, needed_names, parse
from isecheck.backends.unit.frontend.promises import Promise, find_promises
from isecheck.backends.unit.frontend.readings import Reading, misplaced_switch
from isecheck.backends.unit.frontend.rewriting import Rewriter
from isecheck.backends.unit.frontend.text import Text, stripped, text_of
from isecheck.backends.unit.sources import RtlSources
from isecheck.errors import InputError, suggestion
from isecheck.resources import shown
from isecheck.runtime import cache

__all__ = ["Design", "DoesNotCompile", "read"]

_MAX_ERRORS = 5
_UNUSED_NETS = (syntax.SyntaxKind.ContinuousAssign, syntax.SyntaxKind.EqualsValueClause)
_DIRECTIONS = {ast.ArgumentDirection.In: "input", ast.ArgumentDirection.Out: "output"}


class DoesNotCompile(InputError):
    """slang finds an error, as any other tool would."""


@dataclass(frozen=True)
class Design:
    top: str
    # For each port: "input", "output" or "inout", and its width.
    ports: dict[str, tuple[str, int]]
    # The modules that instantiate the top, directly or not.
    above: list[tuple[str, Place]]
    # Files that were found in library folders.
    libraries: tuple[Path, ...]
    verilog_2005: bool
    # All that the preprocessor gives, and what Yosys is given of it.
    lines: frozenset[tuple[Place, str]]
    text: Text
    # Whether the two differ in more than unused nets.
    rewritten: bool
    # Each place where a synthesis tool may build what it likes, and when.
    choices: list[tuple[Place, str]]


def _check_errors(errors: list[str]) -> None:
    if errors:
        more = [f"and {len(errors) - _MAX_ERRORS} more"] if len(errors) > _MAX_ERRORS else []
        raise DoesNotCompile("\n".join(errors[:_MAX_ERRORS] + more))


def _parsed(sources: RtlSources, reading: Reading, folder: Path) -> Parsed:
    parsed = parse(sources, reading, folder)
    errors = parsed.errors(parsed.tree.diagnostics)
    if errors and any(source.suffix == ".v" for source in sources.rtl.sources):
        old = parse(sources, reading, folder, verilog_2005=True)
        if not old.errors(old.tree.diagnostics):
            return old
    _check_errors(errors)
    return parsed


def _check_switches(parsed: Parsed) -> None:
    included = [parsed.original(one.buffer.id) for one in parsed.tree.getIncludeDirectives() if one.buffer]
    files = [*included, *parsed.sources.rtl.sources, *parsed.libraries]
    for number, file in enumerate(files, 1):
        text = parsed.sources.snapshot.files[file].decode(errors="replace")
        if found := misplaced_switch(text, is_last=number == len(files)):
            line, cause = found
            raise InputError(f"{Place(file, line)}: {cause}")


def _top_name(parsed: Parsed) -> str:
    rtl = parsed.sources.rtl
    files = ", ".join(shown(source) for source in rtl.sources[-3:])
    modules = [
        n for n, node in parsed.definitions().items() if node.kind == syntax.SyntaxKind.ModuleDeclaration
    ]
    if rtl.top in modules:
        return str(rtl.top)
    compilation = parsed.elaborated(None)
    found = [instance.name for instance in compilation.getRoot().topInstances]
    if rtl.top:
        hint = suggestion(rtl.top, modules) or (
            f"; the top modules there are {', '.join(found)}" if found else ""
        )
        raise DoesNotCompile(f'{files}: there is no module "{rtl.top}" that can be the top{hint}')
    if len(found) != 1:
        what = f"several top modules ({', '.join(found)}); name one with --top" if found else "no module"
        raise InputError(f"{files}: found {what}")
    return str(found[0])


def _above(parsed: Parsed, top: str) -> list[tuple[str, Place]]:
    definitions = parsed.definitions()
    uses = {name: needed_names(node) for name, node in definitions.items()}
    found = [top]
    for inner in found:
        found += [name for name in definitions if inner in uses[name] and name not in found]
    return [(name, parsed.place(definitions[name].header.name.location)) for name in found[1:]]


def _ports(parsed: Parsed, top: Node) -> dict[str, tuple[str, int]]:
    ports = []
    for port in top.body.portList:
        if port.kind != ast.SymbolKind.Port:
            raise parsed.refusal(
                port, f'the port "{port.name}" is no plain signal; wrap {top.name} in a module'
            )
        ports.append((port.name, (_DIRECTIONS.get(port.direction, "inout"), port.type.bitstreamWidth)))
    return dict(sorted(ports, key=lambda port: (port[1][0], port[0])))


def read(sources: RtlSources, reading: Reading, top_name: str | None = None) -> Design:
    with cache.scratch() as folder:
        parsed = _parsed(sources, reading, folder)
    parsed.check_includes()
    _check_switches(parsed)
    top_name = top_name or _top_name(parsed)
    compilation = parsed.elaborated(top_name)
    _check_errors(parsed.errors(compilation.getAllDiagnostics()))
    (top,) = compilation.getRoot().topInstances
    ports, cone, promises = _ports(parsed, top), Cone(parsed, top), find_promises(parsed)

    flow = Dataflow(
        parsed, cone, top, lambda statement: Promise.FULL in promises.get(statement.syntax, Promise(0))
    )
    found = processes(parsed, cone, flow)
    check_processes(found, parsed, cone)
    check_clocking(found, parsed, flow)
    check_nets(found, parsed, cone)
    rewriter = Rewriter(parsed, cone, top)
    rewriter.free_broken_promises(promises)
    rewriter.free_wild_writes(found)
    rewriter.free_unknowns_in_two_states()
    rewriter.keep_reset_values(found, flow)
    edits = lowered(parsed, cone, top) | stripped(parsed, cone.dead) | rewriter.edits
    text, rewritten = text_of(parsed, edits), any(node.kind not in _UNUSED_NETS for node in edits)
    above = _above(parsed, top_name)
    whole = text_of(parsed, {})
    lines = frozenset(zip(whole.places, whole.lines, strict=True))
    return Design(
        top_name,
        ports,
        above,
        parsed.libraries,
        parsed.verilog_2005,
        lines,
        text,
        rewritten,
        rewriter.choices,
    )
