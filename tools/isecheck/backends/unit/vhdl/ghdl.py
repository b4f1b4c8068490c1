"""Runs GHDL on a snapshot of VHDL, and gives the Verilog that stands for it."""

import dataclasses
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from isecheck.backends.unit.sources import Origin, RtlSources
from isecheck.backends.unit.vhdl.hazards import check_design, integer_ranges, stale_variables
from isecheck.backends.unit.vhdl.repairs import Line, Repairs
from isecheck.backends.unit.vhdl.tree import Element, Tree
from isecheck.errors import InputError, suggestion
from isecheck.records.ise import VHDL_SUFFIXES
from isecheck.resources import shown
from isecheck.runtime import cache, process, toolchain
from isecheck.runtime.snapshot import Snapshot

__all__ = ["as_verilog"]

# The packages of Synopsys are no standard, but every tool has them.
_OPTIONS = ("-fsynopsys", "--mb-comments", "-fno-caret-diagnostics", "-fno-color-diagnostics")
_STANDARDS = ("--std=08", "--std=93c")
_SYNTHESIS = ("--out=verilog", "--no-formal", "-Werror=binding", "-Werror=runtime-error")
_LEXEME = re.compile(r"""'.'|"[^"\n]*"|--[^\n]*|/\*.*?\*/""", re.DOTALL)
_SWITCH = re.compile(
    r"(?:--|/\*)\s*(?:\w+\s+){0,2}(?:translate|(?:rtl_)?synthesis|compile)[_ ]+(off|on)\b", re.IGNORECASE
)
_MODULE = re.compile(r"^module (?:\\(\S+) |(\w+)).*?^endmodule$", re.DOTALL | re.MULTILINE)
_SIZED = re.compile(r"(\d{1,4})'(?:b([01_]+)|h([0-9a-f_]+)|d([0-9_]+))", re.IGNORECASE)
_MAX_ERRORS = 5


def _blank(text: str) -> str:
    return re.sub(r"[^\r\n\t]", " ", text)


def _uncommented(text: str) -> str:
    """GHDL obeys some pragmas, so it is shown none."""
    return _LEXEME.sub(lambda lexeme: _blank(lexeme[0]) if lexeme[0][0] in "-/" else lexeme[0], text)


def _skipped_regions(text: str) -> Iterator[tuple[int, int]]:
    start = None
    for lexeme in _LEXEME.finditer(text):
        state = switch[1].lower() if (switch := _SWITCH.match(lexeme[0])) else None
        if state == "off" and start is None:
            start = lexeme.start()
        elif state == "on" and start is not None:
            yield start, lexeme.end()
            start = None
    yield from [] if start is None else [(start, len(text))]


def _renumbered(verilog: str) -> list[str]:
    """Without the places, and with GHDL's own names numbered in the order in which they appear."""
    numbers: dict[str, str] = {}
    bare = re.sub(r"/\*.*?\*/", "", verilog)
    return re.sub(r"\bn\d+", lambda name: numbers.setdefault(name[0], f"#{len(numbers)}"), bare).split()


class _Ghdl:
    def __init__(self, sources: RtlSources, folder: Path, timeout: float) -> None:
        self._rtl, self._folder, self._timeout = sources.rtl, folder, timeout
        self.files = {f"source{number}.vhd": file for number, file in enumerate(sources.rtl.sources)}
        self.texts = {
            name: sources.snapshot.files[file].removeprefix(b"\xef\xbb\xbf").decode("latin-1")
            for name, file in self.files.items()
        }
        self._options = [*_OPTIONS, *self._library()]

    def _library(self) -> list[str]:
        """A project that calls its own library by a name is compiled into that."""
        code = _uncommented("\n".join(self.texts.values())).lower()
        clauses = re.findall(r"\blibrary\s+([\w\s,]+);", code)
        names = sorted(set(re.findall(r"[a-z]\w*", " ".join(clauses))) - {"ieee", "std", "work"})
        if len(names) > 1:
            where = shown(self._rtl.sources[-1])
            raise InputError(
                f"{where}: the VHDL names the libraries {', '.join(names)}; only one is supported"
            )
        return [f"--work={name}" for name in names]

    def write(self, *, skipping: bool) -> None:
        for name, text in self.texts.items():
            for start, end in list(_skipped_regions(text)) if skipping else ():
                text = text[:start] + _blank(text[start:end]) + text[end:]
            (self._folder / name).write_bytes(_uncommented(text).encode("latin-1"))

    def _run(self, command: str, *options: str, unit: Sequence[str] = ()) -> bytes:
        ghdl = toolchain.require("ghdl")
        arguments: list[str | Path] = [ghdl.path, command, *self._options, *options, *self.files, *unit]
        finished = process.run(arguments, cwd=self._folder, env=ghdl.env, timeout=self._timeout, check=False)
        if finished.status or not finished.stdout:
            said = re.sub(
                r"source\d+\.vhd", lambda name: shown(self.files[name[0]]), finished.stderr.decode("latin-1")
            )
            errors = [line for line in said.splitlines() if not re.search(r":\d+:(warning|note):", line)]
            raise InputError("\n".join([*errors[:_MAX_ERRORS], "GHDL cannot read this VHDL"]))
        return finished.stdout

    def analyse(self) -> Tree:
        """By the newest standard that fits, which then holds for synthesis too."""
        refusals = []
        for standard in _STANDARDS:
            try:
                tree = Tree(self._run("--file-to-xml", standard), self.files)
            except InputError as refusal:
                refusals.append(refusal)
            else:
                self._options.append(standard)
                return tree
        raise refusals[0]

    def synthesize(self, generics: dict[str, list[str]]) -> dict[str, str]:
        """The text of each module, for these entities with their flags."""
        modules: dict[str, str] = {}
        for top, flags in generics.items():
            verilog = self._run("--synth", *_SYNTHESIS, *flags, unit=["-e", top]).decode("latin-1")
            modules |= {found[1] or found[2]: found[0] for found in _MODULE.finditer(verilog)}
        return modules


def _tops(tree: Tree, sources: RtlSources) -> list[str]:
    rtl, entities = sources.rtl, tree.entities()
    files = ", ".join(shown(source) for source in rtl.sources[-3:])
    for name in (name for name in rtl.tops if name.lower() not in entities):
        raise InputError(f'{files}: there is no entity "{name}"{suggestion(name, entities)}')
    found = sorted(entities.keys() - {used for name in entities for used in tree.instantiated(name)})
    if not rtl.tops and len(found) != 1:
        what = f"several top entities ({', '.join(found)}); name one with --top" if found else "no entity"
        raise InputError(f"{files}: found {what}")
    tops = [name.lower() for name in rtl.tops] or found
    for name in tops:
        if not tree.items(entities[name], "port_chain"):
            cause = f'the entity "{name}" has no port; a unit needs insn_i, rs1_i, claim_o and rd_o'
            raise tree.refusal(entities[name], cause)
    return tops


def _generic_value(tree: Tree, generic: Element, text: str) -> str:
    types = tree.type_names(generic)
    if sized := _SIZED.fullmatch(text):
        number = next(
            int(digits, radix)
            for digits, radix in zip(sized.groups()[1:], (2, 16, 10), strict=True)
            if digits
        )
        text = str(number) if "integer" in types else f"{number:0{sized[1]}b}"
    if "boolean" in types:
        return {"0": "false", "1": "true"}.get(text, text)
    return f"'{text}'" if {"std_ulogic", "bit"} & set(types) and len(text) == 1 else text.strip('"')


def _generics(tree: Tree, tops: list[str], sources: RtlSources) -> dict[str, list[str]]:
    given = {key.lower(): text for key, text in sources.rtl.parameters.items()}
    flags, known = {}, set()
    for top in tops:
        values = {}
        for generic in tree.items(tree.entities()[top], "generic_chain"):
            name = tree.name(generic)
            known |= {name, f"{top}.{name}"}
            if text := given.get(f"{top}.{name}", given.get(name)):
                values[name] = _generic_value(tree, generic, text)
        flags[top] = [f"-g{name}={value}" for name, value in values.items()]
    for key in sorted(given.keys() - known):
        raise InputError(
            f'"rtl.parameters.{key}": {" + ".join(tops)} has no such generic{suggestion(key, known)}'
        )
    return flags


def _check_skipping(ghdl: _Ghdl, generics: dict[str, list[str]], simulated: dict[str, str]) -> None:
    regions = [(name, start) for name, text in ghdl.texts.items() for start, _ in _skipped_regions(text)]
    if not regions:
        return
    ghdl.write(skipping=True)
    if _renumbered("".join(ghdl.synthesize(generics).values())) != _renumbered("".join(simulated.values())):
        places = [
            f"{shown(ghdl.files[name])}:{ghdl.texts[name].count(chr(10), 0, start) + 1}"
            for name, start in regions
        ]
        raise InputError(
            f"{', '.join(places[:_MAX_ERRORS])}: a translate_off changes the circuit; "
            "give all tools the same logic"
        )


def as_verilog(sources: RtlSources, timeout: float) -> RtlSources:
    """For VHDL, sources of one Verilog file whose lines lead back to it. Verilog stays as it is."""
    if not sources.rtl.is_vhdl:
        return sources
    for file in (file for file in sources.rtl.sources if file.suffix.lower() not in VHDL_SUFFIXES):
        raise InputError(f"{shown(file)}: a unit is either all VHDL or all Verilog")
    with cache.scratch() as folder:
        ghdl = _Ghdl(sources, folder, timeout)
        ghdl.write(skipping=False)
        tree = ghdl.analyse()
        tops = _tops(tree, sources)
        units, generics = tree.design(tops), _generics(tree, tops, sources)
        check_design(tree, units)
        modules = ghdl.synthesize(generics)
        _check_skipping(ghdl, generics, modules)
    repairs = Repairs(tree, stale_variables(tree, units), integer_ranges(tree, units))
    lines: list[Line] = [line for text in modules.values() for line in repairs.module(text)]
    origins, place = [], tree.location(tree.entities()[tops[0]])
    for line in lines:
        place = line.location if line.location and line.location[0] in ghdl.files else place
        origins.append(Origin(ghdl.files[place[0]], place[1], line.is_delta))
    first, *beside = (next(name for name in modules if name.lower() == top) for top in tops)
    file = sources.root / "isecheck_vhdl.v"
    rtl = dataclasses.replace(
        sources.rtl, sources=(file,), top=first, beside=tuple(beside), parameters={}, defines={}
    )
    verilog = "".join(f"{line.text}\n" for line in lines).encode()
    return RtlSources(rtl, Snapshot({file: verilog}), sources.include_dirs, {}, tuple(origins))
