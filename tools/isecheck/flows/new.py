"""Writes an ISE folder from specs/template: a working one, or the start of one for the user's own RTL."""

import contextlib
import json
import os
import re
import unicodedata
from collections.abc import Sequence
from pathlib import Path

from isecheck.errors import InputError
from isecheck.readers.algorithm import all_implementations
from isecheck.readers.manifest import builtin_names, example_names, named_rtl
from isecheck.resources import ROOT
from isecheck.runtime.cache import files_under
from isecheck.runtime.templates import render

__all__ = ["identifier", "write_for_rtl", "write_ise"]

_TEMPLATE = ROOT / "specs" / "template"
# Its files take the places of those with their names.
_STATEFUL = _TEMPLATE / "stateful"
_FROM_RTL = _TEMPLATE / "from_rtl"
_MAX_IDENTIFIER = 24


def identifier(name: str) -> str:
    """A word for Sail, Verilog and C. It may be a keyword, so the templates never use it bare."""
    unaccented = "".join(
        c for c in unicodedata.normalize("NFKD", name.casefold()) if not unicodedata.combining(c)
    )
    word = "_".join(re.findall("[a-z0-9]+", unaccented))[:_MAX_IDENTIFIER].rstrip("_")
    # The module <word>_unit must not be isecheck's wrapper, or a unit that may share its core.
    taken = {"isecheck", *(builtin.replace("-", "_") for builtin in builtin_names())}
    return word if word[:1].isalpha() and word not in taken else f"my_{word or 'ise'}"


def _check_name(name: str) -> None:
    if not name or not name.isprintable():
        raise InputError(f"{name!r} cannot name an ISE; use printable characters")
    if name in builtin_names() + example_names():
        raise InputError(
            f'"{name}" is a built-in ISE; choose another name, such as "my-{name}"\n'
            f"to check your own RTL against it, run: isecheck verify {name} --rtl FILE"
        )
    if name in {implementation.name for implementation in all_implementations()}:
        raise InputError(f'"{name}" is the name of built-in kernels; choose another, such as "my-{name}"')


def _toml(value: object) -> str:
    """A JSON string of printable characters is a TOML string too."""
    return json.dumps(value, ensure_ascii=False)


def _key(path: str) -> str:
    return path if re.fullmatch(r"\w+", path, re.ASCII) else _toml(path)


def _contents(name: str, roots: Sequence[Path], **values: object) -> dict[Path, str]:
    stem, contents = identifier(name), {}
    values |= {"stem": stem, "quoted_name": _toml(name)}
    for root in roots:
        others = {_STATEFUL, _FROM_RTL} - {root}
        for source in (file for file in files_under(root) if not others.intersection(file.parents)):
            text = render(source, **values) if source.suffix == ".j2" else source.read_text(encoding="utf-8")
            file = source.name.removesuffix(".j2").replace("STEM", stem)
            contents[source.relative_to(root).with_name(file)] = text
    return contents


def _write(folder: Path, contents: dict[Path, str]) -> None:
    """All of the files, or none."""
    with contextlib.ExitStack() as undo:
        for path, text in ((folder / relative, text) for relative, text in contents.items()):
            for parent in reversed(path.parents):
                if not parent.exists():
                    parent.mkdir()
                    undo.callback(parent.rmdir)
            with path.open("x", encoding="utf-8") as file:
                undo.callback(path.unlink)
                file.write(text)
        undo.pop_all()


def _name(folder: Path) -> str:
    name = Path(os.path.realpath(folder)).name
    _check_name(name)
    return name


def _create(folder: Path, contents: dict[Path, str], *, must_be_empty: bool) -> list[Path]:
    try:
        if os.path.lexists(folder) and (not folder.is_dir() or (must_be_empty and any(folder.iterdir()))):
            raise InputError(f"{folder} is already there and is not an empty folder; nothing was written")
        for path in (folder / relative for relative in contents if os.path.lexists(folder / relative)):
            raise InputError(f"{path} is already there; nothing was written")
        _write(folder, contents)
    except OSError as error:
        raise InputError(f"cannot write {error.filename or folder}: {error.strerror}") from error
    return [folder / relative for relative in contents]


def write_ise(folder: Path, stateful: bool = False) -> list[Path]:
    """The files that were written. `folder` must be new or empty, and gives the ISE its name."""
    contents = _contents(
        _name(folder), [_TEMPLATE, _STATEFUL] if stateful else [_TEMPLATE], stateful=stateful
    )
    return _create(folder, contents, must_be_empty=True)


def write_for_rtl(folder: Path, files: Sequence[Path], top: str | None) -> tuple[list[Path], str]:
    """The files that were written, and the interface that was guessed. The RTL may be in the folder."""
    # slang takes longer to load than the other commands take in all.
    from isecheck.backends.unit.ports.guesses import guess

    name, guessed = _name(folder), guess(named_rtl(files, top))
    sources = [os.path.relpath(file.parent.resolve() / file.name, os.path.realpath(folder)) for file in files]
    for source in (source for source in sources if not source.isprintable() or "\\" in source):
        raise InputError(f"{source!r} cannot stand in a manifest; rename it")
    contents = _contents(name, [_FROM_RTL], guess=guessed, sources=sources, toml=_toml, key=_key)
    return _create(folder, contents, must_be_empty=False), guessed.interface
