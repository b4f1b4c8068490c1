"""Splits a specification into parts that are translated and cached apart.

The time that Sail and Yosys take grows much faster than the union of instructions does. A part has a few
constructors, and of the specification's text only their clauses and what those call.
"""

import dataclasses
import math
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from isecheck.backends.sail.sources import SailFiles
from isecheck.backends.sail.step import StepFunction
from isecheck.readers.sail.definitions import Definition, definitions, excerpt, needed

__all__ = ["Part", "parts"]

_CONSTRUCTORS = 8
# The kinds of definition that nothing uses without naming them.
_NAMED = ("val", "function", "mapping", "let")


@dataclass(frozen=True)
class Part:
    files: SailFiles
    step: StepFunction
    # The constructors that lack their execute clauses here, since the table has no word for them. They
    # retire without a result, so that no proof passes if the table is wrong.
    idle: Collection[str]


def _is_clause(one: Definition, of: str) -> bool:
    return one.kind.endswith(" clause") and one.name == of


def _executed(clause: Definition) -> str:
    return next(word for word in clause.words[3:] if word != "(")


def _groups(step: StepFunction, encdecs: Sequence[Definition]) -> Iterator[set[str]]:
    """Constructors that may share a word stay together, so at most one group claims any word."""
    names = [one.name for one in step.clauses.constructors if one.name not in step.unused]
    contested = step.clauses.contested
    ties = [
        {a.constructor, b.constructor}
        for a in contested
        for b in contested
        if a.layout.words & b.layout.words
    ]
    families = {name: {name} for name in names}
    for tie in [*ties, *(one.mentions for one in encdecs)]:
        family = {member for name in tie if name in families for member in families[name]}
        families |= dict.fromkeys(family, family)
    size, group, done = math.ceil(len(names) / math.ceil(len(names) / _CONSTRUCTORS)), set[str](), set[str]()
    for name in (name for name in names if name not in done):
        group |= families[name]
        done |= group
        if len(group) >= size or len(done) == len(names):
            yield group
            group = set()


def _kept(
    found: Sequence[Definition], constructors: Collection[str], others: set[str], idle: Collection[str]
) -> set[Definition]:
    """The clauses of these constructors, all that may act without being named, and what those need."""
    providers: dict[str, list[Definition]] = {}
    roots = []
    for one in found:
        if _is_clause(one, "instruction") and one.members[0] in others:
            providers.setdefault(one.members[0], []).append(one)
        elif _is_clause(one, "execute"):
            roots += [] if _executed(one) in others or _executed(one) in idle else [one]
        elif _is_clause(one, "encdec"):
            roots += [] if one.mentions & others and one.mentions.isdisjoint(constructors) else [one]
        elif one.kind in _NAMED and not one.is_operator and not one.name.startswith(("undefined_", "_")):
            providers.setdefault(one.name, []).append(one)
        elif not _is_clause(one, "assembly"):
            roots.append(one)
    return needed(roots, lambda name: providers.get(name, ()))


def _can_split(step: StepFunction, found: Sequence[Definition]) -> bool:
    """Whether each word's effect comes from the clauses of its own constructor alone."""
    constructors = {one.members[0] for one in found if _is_clause(one, "instruction")}
    for one in found:
        is_execute = _is_clause(one, "execute")
        if (is_execute and _executed(one) not in constructors) or one.words.count("execute") > is_execute:
            return False
    return constructors.issuperset(one.name for one in step.clauses.constructors)


def parts(files: SailFiles, step: StepFunction) -> Iterator[Part]:
    found = [one for text in files.copies for one in definitions(text)]
    everyone = {one.name for one in step.clauses.constructors}
    if not _can_split(step, found):
        yield Part(files, step, ())
        return
    encdecs = [one for one in found if _is_clause(one, "encdec")]
    # Each part would carry the whole state.
    for group in [everyone - set(step.unused)] if step.clauses.stateful else _groups(step, encdecs):
        kept, idle = _kept(found, group, everyone - group, ()), set[str]()
        if not any("Illegal_Instruction" in one.mentions for one in kept):
            idle = group.intersection(step.wordless)
            kept = _kept(found, group, everyone - group, idle)
        copies = [excerpt(text, kept) for text in files.copies]
        yield Part(dataclasses.replace(files, copies=copies), step.restricted(group), idle)
