"""Gives a unit's modules and packages names of their own, so that several can be in one design."""

import dataclasses
import re

from pyslang import syntax

from isecheck.backends.unit.bundle import Bundle

__all__ = ["file_scope", "prefixed"]

_Kind = syntax.SyntaxKind
_DEFINITIONS = (_Kind.ModuleDeclaration, _Kind.InterfaceDeclaration, _Kind.PackageDeclaration)
_SETTINGS = (_Kind.TimeUnitsDeclaration, _Kind.EmptyMember)
# A name is the last two. What comes before can hold letters that are none.
_TOKEN = re.compile(
    r"""//[^\n]*|/\*.*?\*/|"(?:\\.|[^"\\])*"|'[sS]?[bodhBODH]\s*\w+|[`$\d][\w$]*|\\(\S+)|([A-Za-z_][\w$]*)""",
    re.DOTALL,
)


def _members(rtl: str) -> list[tuple[str | None, str]]:
    """For each declaration at the top of the file: its name, if it is a module or the like, and its text."""
    tree = syntax.SyntaxTree.fromText(f"{rtl.encode(errors='replace').decode()}\n;;")
    return [
        (member.header.name.valueText if member.kind in _DEFINITIONS else None, str(member))
        for member in tree.root.members  # type: ignore[attr-defined]
        if member.kind not in _SETTINGS
    ]


def file_scope(bundle: Bundle) -> str | None:
    """The first declaration outside any module or package. All files of a design see it."""
    text = next((text for name, text in _members(bundle.rtl) if name is None), None)
    return text and text.strip().splitlines()[-1].strip()


def prefixed(bundle: Bundle, prefix: str) -> Bundle:
    """A signal that has a module's name is renamed with it, everywhere, so the circuit stays the same."""
    names = {name for name, _ in _members(bundle.rtl) if name}

    def renamed(token: re.Match[str]) -> str:
        name = token[1] or token[2]
        return token[0].replace(name, f"{prefix}__{name}") if name in names else token[0]

    return dataclasses.replace(
        bundle, rtl=_TOKEN.sub(renamed, bundle.rtl), wrapper=_TOKEN.sub(renamed, bundle.wrapper)
    )
