"""The shape of each instruction's clauses, from the documentation bundle that Sail writes."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from isecheck import cache, toolchain
from isecheck.backends.sail.compiler import PRELUDE, Workspace
from isecheck.backends.sail.sources import Sources, sources
from isecheck.errors import InputError
from isecheck.records.instruction import REGISTER_FIELDS, Field
from isecheck.records.ise import Ise
from isecheck.resources import shown

__all__ = ["Clauses", "Constructor", "Declaration", "Layout", "read_clauses"]

_Json = Mapping[str, Any]


@dataclass(frozen=True)
class Layout:
    """One encdec clause. Its constant bits are `match`; any other field is called an immediate."""

    fields: tuple[Field, ...]
    match: int


@dataclass(frozen=True)
class Constructor:
    name: str
    # For each argument, the register field that it is decoded from, if any.
    ports: tuple[str | None, ...]
    layouts: tuple[Layout, ...]
    file_index: int
    line: int
    text: str
    has_memory: bool


class Declaration(NamedTuple):
    """A `register` of the ISE."""

    name: str
    where: str


@dataclass(frozen=True)
class Clauses:
    constructors: tuple[Constructor, ...]
    # Covers the Sail files that were read, the prelude, this back end and the compiler.
    digest: str
    registers: tuple[Declaration, ...]

    @property
    def stateful(self) -> bool:
        return bool(self.registers) or any(constructor.has_memory for constructor in self.constructors)


def _listed(definition: Any) -> list[_Json]:
    return definition if isinstance(definition, list) else [definition]


def _arguments(pattern: _Json) -> list[_Json]:
    arguments: list[_Json] = pattern.get("patterns", [])
    return arguments[0]["patterns"] if len(arguments) == 1 and arguments[0]["type"] == "tuple" else arguments


def _layout(clause: _Json, where: str) -> tuple[Layout, tuple[str | None, ...]]:
    # Only the diagram that Sail draws of a clause has the widths that its type checker found.
    widths = [int(width) for width in re.findall(r"\{ bits: (\d+)", clause.get("right_wavedrom", ""))]
    parts = clause["right"].get("patterns", [])[::-1]
    if clause["right"]["type"] == "literal":
        widths, parts = [32], [clause["right"]]
    if sum(widths) != 32 or len(widths) != len(parts):
        raise InputError(f"{where} must be a concatenation of literals, names and mappings, 32 bits in all")
    fields, match, low, registers = [], 0, 0, {}
    for part, width in zip(parts, widths, strict=True):
        inner = (part.get("patterns") or [part])[0]
        if part["type"] == "literal":
            match |= int(part["value"], 0) << low
            fields.append(Field("constant", "", low, width))
        elif part["type"] == "app" and part["id"] == "encdec_reg":
            name = next((name for name, position in REGISTER_FIELDS.items() if position == low), None)
            if name is None:
                raise InputError(
                    f"{where} has a register at bit {low}; rd, rs1, rs2, rs3 start at 7, 15, 20, 27"
                )
            registers[inner.get("id")] = name
            fields.append(Field("register", name, low, width))
        else:
            fields.append(Field("immediate", inner.get("id", "imm"), low, width))
        low += width
    ports = tuple(registers.get(argument.get("id", "")) for argument in _arguments(clause["left"]))
    if set(registers.values()) - set(ports):
        raise InputError(f"{where} needs each register as a plain argument")
    return Layout(tuple(reversed(fields)), match), ports


def _execute_clause(bundle: _Json, name: str, where: str) -> _Json:
    clauses = _listed(bundle["functions"].get("execute", {}).get("function", []))
    found = next((clause for clause in clauses if clause["pattern"].get("id") == name), None)
    if found is None:
        raise InputError(f"{where} has no execute clause")
    return found


def _constructors(bundle: _Json, ise: Ise) -> list[Constructor]:
    files = shown(ise.sail.sources[-1]) if len(ise.sail.sources) == 1 else shown(ise.manifest)
    by_name: dict[str, list[_Json]] = {}
    for clause in _listed(bundle["mappings"].get("encdec", {}).get("mapping", [])):
        if "left" in clause and "right" in clause:
            by_name.setdefault(clause["left"].get("id", ""), []).append(clause)
    if not by_name:
        raise InputError(f"{files}: the specification has no encdec clause, so it has no instruction")
    constructors = []
    for name, clauses in by_name.items():
        where = f"{files}: the encdec clause of {name}"
        layouts, ports = zip(*(_layout(clause, where) for clause in clauses), strict=True)
        if len(set(ports)) > 1:
            raise InputError(f"{where} decodes its registers from other fields than another one does")
        execute = _execute_clause(bundle, name, f"{files}: {name}")
        index, line, text = execute["place"]
        constructors.append(Constructor(name, ports[0], layouts, index, line, text, execute["memory"]))
    if not bundle["registers"] and not any(constructor.has_memory for constructor in constructors):
        for constructor in constructors:
            if "rd" not in constructor.ports:
                raise InputError(
                    f"{files}: the encdec clause of {constructor.name} needs encdec_reg(rd) in bits 11..7, "
                    "since the ISE has neither state nor memory"
                )
    return constructors


def _add_places(bundle: _Json, files: Sources) -> None:
    """Give each execute clause its file, line and text."""
    for clause in _listed(bundle["functions"].get("execute", {}).get("function", [])):
        source, place = clause["source"], [0, 0, clause["source"]]
        if isinstance(source, dict) and (index := files.index(source["file"])) is not None:
            first, last = source["loc"][0], source["loc"][3]
            text = "\n".join(files.copies[index].split("\n")[first - 1 : last])
            place = [*files.roots.get(index, (index, first)), text]
        clause["place"] = place  # type: ignore[index]


def _mark_memory(bundle: _Json) -> None:
    """Tell of each execute clause whether the calls that Sail lists lead from it to memory."""
    links = {name: function.get("links", []) for name, function in bundle["functions"].items()}
    # Without the prelude's stateful.sail, functions of these names are the ISE's own.
    reaching = {"load_word", "store_word"} if "isecheck_note" in links else set()
    while more := {n for n in links.keys() - reaching if any(link["id"] in reaching for link in links[n])}:
        reaching |= more
    clauses = _listed(bundle["functions"].get("execute", {}).get("function", []))

    def holds(clause: _Json, link: _Json) -> bool:
        source = clause["source"]
        if not isinstance(source, dict) or source["file"] != link["file"]:
            return False
        return bool(source["loc"][2] <= link["loc"][0] < source["loc"][5])

    calls = [link for link in links.get("execute", []) if link["id"] in reaching]
    # Sail places a call through an overload at the overload, so it could be in any clause.
    anywhere = any(not any(holds(clause, call) for clause in clauses) for call in calls)
    for clause in clauses:
        clause["memory"] = anywhere or any(holds(clause, call) for call in calls)  # type: ignore[index]


def _declarations(bundle: _Json, files: Sources) -> list[tuple[str, int, int, bool]]:
    """The ISE's registers in the order of its files: name, file, line, and whether it has an initialiser."""
    found = []
    for name, about in bundle.get("registers", {}).items():
        source, initialised = about["register"]["source"], "exp" in about["register"]
        if isinstance(source, dict) and (index := files.index(source["file"])) is not None:
            rank = index in files.roots
            found.append(((-rank, index, source["loc"][2]), (name, index, source["loc"][0], initialised)))
        elif not name.startswith("isecheck_"):
            found.append(((-1, -1, 0), (name, 0, 0, initialised)))
    return [declaration for _, declaration in sorted(found)]


def _registers(bundle: _Json, files: Sources) -> list[Declaration]:
    registers = []
    for name, index, line, initialised in bundle["registers"]:
        where = files.place(index, line)
        if not initialised:
            raise InputError(f'{where}: the register "{name}" needs an initialiser, which is its reset value')
        if not re.fullmatch(r"\w+", name, re.ASCII):
            raise InputError(f'{where}: "{name}" names a port, so it may have only letters, digits and _')
        registers.append(Declaration(name, where))
    return registers


def read_clauses(ise: Ise) -> Clauses:
    files = sources(ise)
    tools = toolchain.require("sail"), PRELUDE, Path(__file__).parent
    digest = cache.digest(tools, ise.xlen, len(ise.sail.types), len(ise.sail.sources), files.digest)

    def fill(entry: Path) -> None:
        with cache.scratch() as folder:
            Workspace(ise, folder).run(["--doc", "--doc-format", "identity", "--doc-compact", "-o", "doc"])
            bundle = json.loads((folder / "doc" / "doc.json").read_text(errors="replace"))
        _add_places(bundle, files)
        _mark_memory(bundle)
        kept = {
            "mappings": {"encdec": bundle["mappings"].get("encdec", {})},
            "functions": {"execute": bundle["functions"].get("execute", {})},
            "registers": _declarations(bundle, files),
        }
        (entry / "bundle.json").write_text(json.dumps(kept))

    bundle = json.loads((cache.build("sail-clauses", digest, fill) / "bundle.json").read_bytes())
    return Clauses(tuple(_constructors(bundle, ise)), digest, tuple(_registers(bundle, files)))
