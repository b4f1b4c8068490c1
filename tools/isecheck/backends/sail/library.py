"""The part of the prelude's library that a specification needs."""

import re
from collections.abc import Iterable
from pathlib import Path

from isecheck.errors import suggestion
from isecheck.readers.sail.definitions import definitions, excerpt, needed
from isecheck.readers.sail.model import prelude_names
from isecheck.resources import ROOT

__all__ = ["LIBRARY", "PRELUDE", "library_for", "unknown_name"]

PRELUDE = ROOT / "specs" / "prelude"
LIBRARY = PRELUDE / "library.sail"
# The files of Sail's library that sail-riscv includes too. The names in each start as its own does.
_INCLUDES = ("hex_bits_signed", "dec_bits")
_UNKNOWN = re.compile(
    r"(?:Identifier (?=.* is unbound)|Function (?=.* not found)|Undefined type |No function type found for )"
    r"\(?(?:operator )?([^\s)]+)"
)


def unknown_name(message: str, texts: Iterable[str], sails_library: Path) -> str:
    """A last line for a message of Sail's that is about a name which nothing defines."""
    found = _UNKNOWN.search(message)
    if not found:
        return ""
    files = [LIBRARY, *(sails_library / f"{name}.sail" for name in ("flow", "arith", "vector", "mapping"))]
    defined = [one for text in (*texts, *(file.read_text() for file in files)) for one in definitions(text)]
    names = prelude_names().union(*(one.names for one in defined))
    if found[1] in names:
        return ""
    hint = suggestion(found[1], sorted(name for name in names if not name.lower().startswith("isecheck")))
    return f'\n"{found[1]}" is defined neither here nor in the prelude{hint}'


def library_for(texts: Iterable[str]) -> str:
    """The definitions that the texts mention and lack, on their lines in LIBRARY."""
    own, source = [one for text in texts for one in definitions(text)], LIBRARY.read_text()
    taken = {name for one in own for name in one.names}
    offered = [one for one in definitions(source) if not taken.intersection(one.names)]
    # A definition may not lean on a name to which the specification gives its own meaning.
    while lacking := {
        one.name
        for one in offered
        if any(
            one.mentions.intersection(other.names) for other in definitions(source) if other not in offered
        )
    }:
        offered = [one for one in offered if one.name not in lacking]
    kept = needed(own, lambda name: (one for one in offered if name in one.names)).difference(own)
    mentioned = {word for one in own for word in one.mentions} - taken
    includes = [file for file in _INCLUDES if any(word.startswith(file) for word in mentioned)]
    return excerpt(source, kept) + "".join(f"$include <{file}.sail>\n" for file in includes)
