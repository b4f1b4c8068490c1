"""What the patterns of the execute and assembly clauses say that the instructions are."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from isecheck.backends.sail.bundle import Json

__all__ = [
    "DescribedOperation",
    "Mnemonic",
    "Pattern",
    "SailPlace",
    "arguments",
    "mnemonics",
    "operations",
    "pattern_of",
]

_LITERAL = re.compile(r"0[xb][0-9a-fA-F]+|[0-9]+|true|false")
_CONFIGURATION = re.compile(r"currentlyEnabled|hartSupports|xlen|not|true|false|[0-9]+")


class SailPlace(NamedTuple):
    # An index into the snapshot's paths.
    file: int
    line: int


@dataclass(frozen=True)
class Pattern:
    """Sail that matches every instruction that a clause does."""

    # Empty for a clause that takes any constructor.
    constructor: str
    # Empty if it matches whatever the arguments are.
    text: str
    # Whether it matches no others.
    exact: bool = True


@dataclass(frozen=True)
class DescribedOperation:
    """Something that the Sail describes, and that must therefore decode to one of these patterns."""

    title: str
    place: SailPlace
    patterns: tuple[Pattern, ...]


@dataclass(frozen=True)
class Mnemonic:
    constructor: str
    text: str
    # Otherwise it is only a part of one.
    whole: bool
    place: SailPlace
    # Whether it is one of several that a mapping picks among.
    mapped: bool


def arguments(pattern: Json) -> list[Json]:
    listed: list[Json] = pattern.get("patterns", [])
    return listed[0]["patterns"] if len(listed) == 1 and listed[0]["type"] == "tuple" else listed


def pattern_of(pattern: Json, members: Collection[str], guard: str = "") -> Pattern:
    """`members` are those of all enums; any other name binds a variable."""
    # One that looks only at the configuration can be tried without operands.
    is_constant = all(name in members or _CONFIGURATION.fullmatch(name) for name in re.findall(r"\w+", guard))
    exact = is_constant

    def written(part: Json) -> str:
        nonlocal exact
        kind, inner = part["type"], part.get("patterns", [])
        if kind == "as":
            return written(part["pattern"])
        if kind in ("app", "tuple"):
            texts = list(map(written, arguments(part) if kind == "app" else inner))
            return (
                "_"
                if kind == "tuple" and set(texts) == {"_"}
                else f"{part.get('id', '')}({', '.join(texts)})"
            )
        if kind == "id" and part["id"] in members:
            return str(part["id"])
        if kind == "literal" and _LITERAL.fullmatch(part["value"]):
            return str(part["value"])
        exact &= kind in ("id", "wildcard") or part.get("value") == "()"
        return "_"

    constructor, _, rest = (text := written(pattern)).partition("(")
    if guard and is_constant and rest:
        return Pattern(constructor, f"{text} if {' '.join(guard.split())}", exact)
    return Pattern(constructor if rest else "", text if rest.strip("_, )") else "", exact and not guard)


def operations(bundle: Json, members: Collection[str]) -> Iterator[DescribedOperation]:
    """Each enum member that instructions take, and each clause that prints or encodes certain arguments."""
    places = {
        pattern_of(c["pattern"], members).constructor: SailPlace(*c["place"]) for c in bundle["execute"][::-1]
    }
    takers: dict[str, list[Pattern]] = {}
    for name in filter(places.__contains__, bundle["arguments"]):
        types = bundle["arguments"][name]
        for position, argument in enumerate(types):
            for member in bundle["enums"].get(argument, ()):
                texts = (member if index == position else "_" for index in range(len(types)))
                takers.setdefault(member, []).append(Pattern(name, f"{name}({', '.join(texts)})"))
    for member, patterns in takers.items():
        first = patterns[0].constructor
        yield DescribedOperation(f"the operation {member} of {first}", places[first], tuple(patterns))
    printing = [("assembly", clause) for clause in bundle["assembly"] if "left" in clause]
    encoding = [("forwards", clause) for clause in bundle["encdec"] if "right" not in clause]
    for kind, clause in printing + encoding:
        pattern = pattern_of(clause["left"], members)
        if pattern.text and pattern.constructor in places:
            yield DescribedOperation(
                f"the {kind} clause of {pattern.text}", SailPlace(*clause["place"]), (pattern,)
            )


def _mnemonic_parts(text: Json) -> Iterator[Json]:
    for part in text["patterns"] if "append" in text["type"] else [text]:
        if part.get("id") in ("spc", "opt_spc", "def_spc", "sep"):
            return
        yield part
        if " " in part.get("value", ""):
            return


def mnemonics(bundle: Json) -> Iterator[Mnemonic]:
    """Those that can be read off the assembly clauses, whole or in part."""
    for clause in (clause for clause in bundle["assembly"] if "left" in clause and "right" in clause):
        parts = list(_mnemonic_parts(clause["right"]))
        for part in parts:
            choices = [c for c in bundle["names"].get(part.get("id"), ()) if "left" in c and "right" in c]
            # A later string for the same value is only for parsing.
            printed = {str(one["left"]): (one["right"], one["place"]) for one in reversed(choices)}
            for string, place in printed.values() if choices else [(part, clause["place"])]:
                if words := string.get("value", "").strip('"').split():
                    name = clause["left"].get("id", "")
                    yield Mnemonic(name, words[0], len(parts) == 1, SailPlace(*place), bool(choices))
