"""Finds what the Sail describes and no word decodes to, which a proof would pass over in silence."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass

from isecheck.backends.sail.encodings import Encodings
from isecheck.backends.sail.patterns import SailPlace

__all__ = ["Definition", "definitions", "is_left_out"]


@dataclass(frozen=True)
class Definition:
    """A clause, an operation or a mnemonic."""

    # These two are the same at either XLEN.
    title: str
    place: SailPlace
    decodes: bool
    # Why it would not.
    cause: str
    # The constructors whose absence from a subset would explain that.
    constructors: tuple[str, ...] = ()


def _encdecs(encodings: Encodings) -> Iterator[Definition]:
    for encdec in encodings.clauses.encdecs:
        name, forms = encdec.constructor, [form for form in encodings.kept if form.encdec is encdec]
        for form in forms:
            title = f'"{form.mnemonic}" of {name}'
            if not form.mnemonic:
                yield Definition(name, encdec.place, False, "has no assembly clause")
            elif takers := encodings.takers[form]:
                taker, words = takers[0]
                cause = (
                    f"never decodes, since {taker.encdec.constructor} has its words, "
                    f'such as {words[0].match:#010x}, which is "{taker.mnemonic}"'
                )
                yield Definition(title, encdec.place, bool(encodings.readings[form]), cause)
            else:
                yield Definition(title, encdec.place, True, "")
        cause = "decodes no word: its guard never holds, or its words are always illegal"
        if extensions := re.findall(r"currentlyEnabled\s*\(\s*\w+\s*\)", encdec.code):
            cause += f"; check that a function clause makes {' and '.join(extensions)} true"
        decodes = any(encodings.readings[form] for form in forms)
        yield Definition(f"the encdec clause of {name}", encdec.place, decodes, cause, (name,))


def definitions(encodings: Encodings) -> Iterator[Definition]:
    """Causes come before their consequences."""
    yield from _encdecs(encodings)
    clauses = encodings.clauses
    decoded = {
        (form, one.probes) for form, readings in encodings.readings.items() for one in readings.values()
    }
    running = {id(execute) for each in decoded for execute in encodings.executes(*each)}
    encoded = {constructor.name for constructor in clauses.constructors}
    # A last clause for any constructor is no instruction.
    for execute in (execute for execute in clauses.executes if execute.pattern.constructor):
        name, runs = execute.pattern.constructor, id(execute) in running
        title = f"the execute clause of {execute.pattern.text or name}"
        if any(encodings.matches(execute.pattern, *each) for each in decoded):
            cause = "earlier execute clauses take every word that decodes"
        elif name in encoded:
            cause = "no word decodes to it"
        else:
            cause = "no encdec clause decodes it; write one with <-> or backwards"
        yield Definition(title, execute.place, runs, f"never runs, since {cause}", (name,))
    cause = "never decodes; give it an encoding of its own"
    for operation in clauses.operations:
        decodes = any(encodings.matches(pattern, *each) for pattern in operation.patterns for each in decoded)
        names = tuple(pattern.constructor for pattern in operation.patterns)
        yield Definition(operation.title, operation.place, decodes, cause, names)
    printed = {form.mnemonic for form, _ in decoded}
    for one in (one for one in clauses.mnemonics if one.mapped and one.constructor in encoded):
        decodes = one.text in printed if one.whole else any(one.text in text for text in printed)
        yield Definition(f'the mnemonic "{one.text}"', one.place, decodes, cause, (one.constructor,))


def is_left_out(definition: Definition, encodings: Encodings, subset: Collection[str]) -> bool:
    """Whether it may belong to an instruction that the subset lacks, while none that it lists is missing."""
    names = definition.constructors
    decoded = {form.mnemonic for form in encodings.forms if form.encdec.constructor in names}
    written = {one.text for one in encodings.clauses.mnemonics if one.whole and one.constructor in names}
    if not names or (written - decoded) & set(subset):
        return False
    return not written or not (written | decoded) <= set(subset)
