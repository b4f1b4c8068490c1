"""Turns one reading of a unit's RTL into text on which every tool agrees, or refuses it with the place."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from pyslang import syntax

from isecheck.backends.unit.frontend.clocking import check_clocking
from isecheck.backends.unit.frontend.cone import Cone
from isecheck.backends.unit.frontend.dataflow import Dataflow
from isecheck.backends.unit.frontend.hazards import check_processes, processes, undriven_nets
from isecheck.backends.unit.frontend.lowering import lowered
from isecheck.backends.unit.frontend.nets import check_nets
from isecheck.backends.unit.frontend.parsing import (
    SHELL,
    DoesNotCompile,
    Parsed,
    Place,
    check_errors,
    needed_names,
    nodes,
    parse,
)
from isecheck.backends.unit.frontend.promises import Promise, find_promises
from isecheck.backends.unit.frontend.readings import Reading, misplaced_switch, readings
from isecheck.backends.unit.frontend.rewriting import Rewriter
from isecheck.backends.unit.frontend.text import Edits, Text, stripped, text_of
from isecheck.backends.unit.ports.outline import Outline
from isecheck.backends.unit.ports.survey import survey
from isecheck.backends.unit.sources import RtlSources, Shadowed
from isecheck.errors import InputError, suggestion
from isecheck.resources import shown
from isecheck.runtime import cache

__all__ = ["Design", "outlined", "read"]

_UNUSED_NETS = (syntax.SyntaxKind.ContinuousAssign, syntax.SyntaxKind.EqualsValueClause)


@dataclass(frozen=True)
class Design:
    outline: Outline
    # The modules that instantiate the top, directly or not.
    above: list[tuple[str, Place]]
    # The files that were taken from libraries, and what they define in vain.
    libraries: tuple[Path, ...]
    shadowed: tuple[Shadowed, ...]
    verilog_2005: bool
    # All that the preprocessor gives, and what Yosys is given of it.
    lines: frozenset[tuple[Place, str]]
    text: Text
    # Whether the two differ in more than unused nets.
    rewritten: bool
    # Each place where a synthesis tool may build what it likes, and when.
    choices: list[tuple[Place, str]]

    @property
    def top(self) -> str:
        return self.outline.top


def _parsed(sources: RtlSources, reading: Reading, folder: Path) -> Parsed:
    parsed = parse(sources, reading, folder)
    errors = parsed.errors(parsed.tree.diagnostics)
    if errors and any(source.suffix == ".v" for source in sources.rtl.sources):
        old = parse(sources, reading, folder, verilog_2005=True)
        if not old.errors(old.tree.diagnostics):
            return old
    check_errors(errors)
    return parsed


def _check_switches(parsed: Parsed) -> None:
    included = [parsed.original(one.buffer.id) for one in parsed.tree.getIncludeDirectives() if one.buffer]
    files = [*included, *parsed.sources.rtl.sources, *parsed.libraries]
    for number, file in enumerate(files, 1):
        text = parsed.sources.snapshot.files[file].decode(errors="replace")
        if found := misplaced_switch(text, is_last=number == len(files)):
            line, cause = found
            raise InputError(f"{Place(file, line)}: {cause}")


def _top_names(parsed: Parsed) -> list[str]:
    rtl, definitions = parsed.sources.rtl, parsed.definitions()
    files = ", ".join(shown(source) for source in rtl.sources[-3:])
    modules = [name for name, node in definitions.items() if node.kind == syntax.SyntaxKind.ModuleDeclaration]
    if rtl.tops and set(rtl.tops) <= set(modules):
        return list(rtl.tops)
    # slang passes over a module that needs an interface, or a parameter without a default.
    used = {node.type.valueText for node in nodes(parsed.tree.root, syntax.SyntaxKind.HierarchyInstantiation)}
    found = sorted(parsed.own_names().intersection(modules) - used)
    for name in (name for name in rtl.tops if name not in modules):
        hint = suggestion(name, modules) or (
            f"; the top modules there are {', '.join(found)}" if found else ""
        )
        raise DoesNotCompile(f'{files}: there is no module "{name}" that can be the top{hint}')
    if len(found) != 1:
        what = f"several top modules ({', '.join(found)}); name one with --top" if found else "no module"
        raise InputError(f"{files}: found {what}")
    return found


def _above(parsed: Parsed, tops: Sequence[str]) -> list[tuple[str, Place]]:
    definitions = parsed.definitions()
    uses = {name: needed_names(node) for name, node in definitions.items() if name != SHELL}
    found = list(tops)
    for inner in found:
        found += [name for name in uses if inner in uses[name] and name not in found]
    return [(name, parsed.place(definitions[name].header.name.location)) for name in found[len(tops) :]]


def outlined(sources: RtlSources) -> Outline:
    """The ports as a synthesis tool sees them, whatever the design does."""
    with cache.scratch() as folder:
        parsed = _parsed(sources, readings(sources.snapshot.files.values())[0], folder)
        return survey(parsed, _top_names(parsed))


def read(sources: RtlSources, reading: Reading, outline: Outline | None = None) -> Design:
    """Without an outline, the reading gives its own."""
    with cache.scratch() as folder:
        parsed = _parsed(sources, reading, folder)
        parsed.check_includes()
        _check_switches(parsed)
        outline = outline or survey(parsed, _top_names(parsed))
        parsed = parsed.with_shell(outline.shell(SHELL))
    compilation = parsed.elaborated(SHELL)
    check_errors(parsed.errors(compilation.getAllDiagnostics()))
    (top,) = compilation.getRoot().topInstances
    cone, promises = Cone(parsed, top), find_promises(parsed)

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
    without_shell: Edits = {parsed.definitions()[SHELL]: []}
    text, whole = text_of(parsed, edits | without_shell), text_of(parsed, without_shell)
    rewritten = any(node.kind not in _UNUSED_NETS for node in edits)
    lines = frozenset(zip(whole.places, whole.lines, strict=True))
    return Design(
        outline,
        _above(parsed, outline.tops),
        parsed.libraries,
        parsed.shadowed,
        parsed.verilog_2005,
        lines,
        text,
        rewritten,
        [*rewriter.choices, *undriven_nets(found, parsed, cone)],
    )
