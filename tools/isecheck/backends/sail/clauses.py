"""The shape of each instruction's clauses, from the documentation bundle that Sail writes."""

import dataclasses
import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from isecheck.backends.sail import patterns
from isecheck.backends.sail.bundle import Json, read_bundle, split_arguments
from isecheck.backends.sail.patterns import (
    DescribedOperation,
    Mnemonic,
    Pattern,
    SailPlace,
    arguments,
    pattern_of,
)
from isecheck.backends.sail.sources import SailFiles, sources
from isecheck.errors import InputError
from isecheck.records.instruction import REGISTER_FIELDS, Field
from isecheck.records.ise import Ise
from isecheck.records.words import WordPattern
from isecheck.resources import shown

__all__ = ["Clauses", "Constructor", "Declaration", "Encdec", "Execute", "Layout", "read_clauses"]


@dataclass(frozen=True)
class Layout:
    """The constant bits of an encdec clause are `match`; any field but a register is called an immediate."""

    fields: tuple[Field, ...]
    match: int

    @cached_property
    def words(self) -> WordPattern:
        return WordPattern(self.match, sum(f.mask for f in self.fields if f.kind == "constant"))


@dataclass(frozen=True)
class Encdec:
    """A clause that decodes."""

    # In the order in which Sail tries them.
    number: int
    constructor: str
    layout: Layout
    # For each argument, the register field that it is decoded from, if any.
    ports: tuple[str | None, ...]
    # The register fields whose numbers may decide whether a word is legal.
    watched: tuple[str, ...]
    place: SailPlace
    # What follows "mapping clause encdec =".
    code: str


@dataclass(frozen=True)
class Execute:
    pattern: Pattern
    place: SailPlace
    text: str
    has_memory: bool


@dataclass(frozen=True)
class Constructor:
    name: str
    ports: tuple[str | None, ...]
    has_memory: bool
    has_assembly: bool


class Declaration(NamedTuple):
    """A `register` of the ISE."""

    name: str
    where: str


@dataclass(frozen=True)
class Clauses:
    # Those that an encdec clause decodes.
    constructors: tuple[Constructor, ...]
    encdecs: tuple[Encdec, ...]
    executes: tuple[Execute, ...]
    operations: tuple[DescribedOperation, ...]
    mnemonics: tuple[Mnemonic, ...]
    # Covers the snapshot, the prelude, this back end and the compiler.
    digest: str
    registers: tuple[Declaration, ...]
    stateful: bool

    @cached_property
    def contested(self) -> tuple[Encdec, ...]:
        """The clauses whose constant bits do not tell them from another."""
        return tuple(
            one
            for one in self.encdecs
            if any(other is not one and one.layout.words & other.layout.words for other in self.encdecs)
        )

    @cached_property
    def probes(self) -> Mapping[str, int]:
        """The patterns that the C model tries on each word, with the number by which it reports a match."""
        wanted = [one.pattern for one in self.executes] + [p for one in self.operations for p in one.patterns]
        return {text: n for n, text in enumerate(dict.fromkeys(p.text for p in wanted if p.text))}


def _layout(clause: Json, where: str) -> tuple[Layout, dict[str, str]]:
    """Also gives the register field of each variable."""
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
            registers[inner.get("id", f"the register at bit {low}")] = name
            fields.append(Field("register", name, low, width))
        else:
            fields.append(Field("immediate", inner.get("id", "imm"), low, width))
        low += width
    return Layout(tuple(reversed(fields)), match), registers


def _decoded(clause: Json, constructors: Mapping[str, object], place: str) -> tuple[str, list[str]]:
    """The constructor that a clause gives, and the names among its arguments."""
    if "left" in clause:
        name, names = clause["left"].get("id"), [one.get("id", "") for one in arguments(clause["left"])]
    else:
        name, _, rest = map(str.strip, clause["body"].partition("("))
        names = split_arguments(rest.removesuffix(")"))
    if name not in constructors:
        raise InputError(f"{place}: an encdec clause must give one constructor, as in OP(rs2, rs1, rd)")
    return name, names


def _uses(name: str, code: str) -> int:
    return len(re.findall(rf"(?<!\w){re.escape(name)}(?!\w)", code))


def _inspected(execute: Json, ports: Sequence[str | None]) -> Iterator[str | None]:
    """The register fields with which an execute clause may do more than call X()."""
    listed = arguments(execute["pattern"])
    if len(listed) != len(ports):
        yield from ports
        return
    code = re.sub(r"\bX\s*\(\s*\w+\s*\)", "", execute["code"])
    for argument, port in zip(listed, ports, strict=True):
        if argument["type"] != "wildcard" and (argument["type"] != "id" or _uses(argument["id"], code) > 1):
            yield port


def _encdecs(bundle: Json, executes: Sequence[Execute], files: SailFiles) -> Iterator[Encdec]:
    may_refuse = any("Illegal_Instruction" in text for text in files.copies)
    for number, clause in enumerate(clause for clause in bundle["encdec"] if "right" in clause):
        place = SailPlace(*clause["place"])
        name, names = _decoded(clause, bundle["arguments"], files.place(*place))
        where = f"{files.place(*place)}: the encdec clause of {name}"
        layout, registers = _layout(clause, where)
        ports = tuple(map(registers.get, names))
        if set(registers.values()) - set(ports):
            raise InputError(f"{where} needs each register as a plain argument")
        code = re.sub(r"(?s)^.*?\bencdec\s*=", "", clause["code"]).strip()
        # A variable that is only decoded stands once on each side.
        watched: set[str | None] = {field for one, field in registers.items() if _uses(one, code) > 2}
        for execute, written in zip(executes, bundle["execute"], strict=True):
            if may_refuse and execute.pattern.constructor in (name, ""):
                watched.update(_inspected(written, ports))
        ordered = tuple(field for field in REGISTER_FIELDS if field in watched)
        yield Encdec(number, name, layout, ports, ordered, place, code)


def _constructors(
    bundle: Json, encdecs: Sequence[Encdec], executes: Sequence[Execute], files: SailFiles
) -> list[Constructor]:
    found: dict[str, Constructor] = {}
    stateful = bundle["registers"] or any(execute.has_memory for execute in executes)
    printed = {clause["left"].get("id") for clause in bundle["assembly"] if "left" in clause}
    for encdec in encdecs:
        name, place = encdec.constructor, files.place(*encdec.place)
        own = [execute for execute in executes if execute.pattern.constructor in (name, "")]
        if not own:
            raise InputError(f"{place}: {name} has no execute clause")
        constructor = Constructor(name, encdec.ports, any(one.has_memory for one in own), name in printed)
        where = f"{place}: the encdec clause of {name}"
        if found.setdefault(name, constructor) != constructor:
            raise InputError(f"{where} decodes its registers from other fields than another one does")
        if not stateful and "rd" not in encdec.ports:
            raise InputError(
                f"{where} needs encdec_reg(rd) in bits 11..7, since the ISE has neither state nor memory"
            )
    return list(found.values())


def _registers(bundle: Json, files: SailFiles) -> Iterator[Declaration]:
    for name, index, line, initialised in bundle["registers"]:
        where = files.place(index, line)
        if not initialised:
            raise InputError(f'{where}: the register "{name}" needs an initialiser, which is its reset value')
        if not re.fullmatch(r"\w+", name, re.ASCII):
            raise InputError(f'{where}: "{name}" names a port, so it may have only letters, digits and _')
        yield Declaration(name, where)


def _execute_pattern(clause: Json, members: Collection[str], has_state: bool) -> Pattern:
    if has_state and "guard" in clause:
        # Even whether an extension is enabled may depend on the state.
        return dataclasses.replace(pattern_of(clause["pattern"], members), exact=False)
    return pattern_of(clause["pattern"], members, clause.get("guard", ""))


def read_clauses(ise: Ise) -> Clauses:
    (bundle, digest), files = read_bundle(ise), sources(ise)
    members = {member for listed in bundle["enums"].values() for member in listed}
    executes = tuple(
        Execute(
            _execute_pattern(c, members, bool(bundle["registers"])),
            SailPlace(*c["place"]),
            c["lines"],
            c["memory"],
        )
        for c in bundle["execute"]
    )
    encdecs = tuple(_encdecs(bundle, executes, files))
    if not encdecs:
        where = files.place(*executes[0].place) if executes else shown(ise.sail.sources[-1])
        raise InputError(f"{where}: the specification has no encdec clause, so it has no instruction")
    constructors = tuple(_constructors(bundle, encdecs, executes, files))
    return Clauses(
        constructors,
        encdecs,
        executes,
        tuple(patterns.operations(bundle, members)),
        tuple(patterns.mnemonics(bundle)),
        digest,
        tuple(_registers(bundle, files)),
        bool(bundle["registers"]) or any(constructor.has_memory for constructor in constructors),
    )
