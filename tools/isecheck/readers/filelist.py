"""File lists (.f), as Verilog simulators read them."""

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from isecheck.errors import InputError
from isecheck.readers.inputs import input_file, input_text
from isecheck.readers.text import MEBIBYTE
from isecheck.readers.toml import MAX_SOURCE_BYTES
from isecheck.resources import shown
from isecheck.runtime.disk import view

__all__ = ["FileList", "gather"]

_TOKEN = re.compile(r'/\*.*?\*/|(?://|#)[^\n]*|((?:"[^"\n]*"|[^\s"])+)', re.DOTALL)
_VARIABLE = re.compile(r"\$(?:\{(\w+)\}|\((\w+)\)|(\w+))")
# These only tune a simulator.
_HARMLESS = re.compile(
    r"-sv(erilog)?|--sv|\+(libext|v2k|systemverilogext|lint).*|-W.*|--?timescale=.*|-full64"
)
_WITH_ARGUMENT = ("-f", "-F", "-y", "-v", "-I", "-D", "-incdir", "-define", "-top", "--top", "--top-module")


@dataclass
class FileList:
    sources: list[Path] = field(default_factory=list)
    include_dirs: list[Path] = field(default_factory=list)
    library_dirs: list[Path] = field(default_factory=list)
    defines: dict[str, str] = field(default_factory=dict)
    top: str | None = None
    lists: list[Path] = field(default_factory=list)


def _words(path: Path) -> Iterator[tuple[str, str]]:
    """Each word with its variables expanded, and the place to name in an error."""
    text = input_text(path, MEBIBYTE)
    line, position = 1, 0
    for token in _TOKEN.finditer(text):
        line += text.count("\n", position, token.start())
        position = token.start()
        if token[1] is None or token[1] == "\\":
            continue
        place = f"{shown(path)}:{line}: "
        for variable in _VARIABLE.finditer(token[1]):
            if (name := variable[variable.lastindex or 0]) not in os.environ:
                raise InputError(f"{place}the environment variable {name} is not set")
        yield _VARIABLE.sub(lambda v: os.environ[v[v.lastindex or 0]], token[1].replace('"', "")), place


def _options(path: Path) -> Iterator[tuple[str, str, str]]:
    """Each option, empty for a source file, with one argument and its place."""
    words = _words(path)
    for word, place in words:
        if word in _WITH_ARGUMENT:
            argument = next(words, None)
            if argument is None:
                raise InputError(f"{place}{word} needs an argument")
            yield word, argument[0], place
        elif word.startswith(("+incdir+", "+define+")):
            option, *arguments = word[1:].split("+")
            yield from ((f"-{option}", argument, place) for argument in arguments if argument)
        elif word.startswith(("-I", "-D")):
            yield word[:2], word[2:], place
        elif not word.startswith(("-", "+")):
            yield "", word, place
        elif not _HARMLESS.fullmatch(word):
            raise InputError(f'{place}unknown option "{word}"; isecheck reads {" ".join(_WITH_ARGUMENT)}')


def _read(path: Path, into: FileList, parents: tuple[Path, ...]) -> None:
    into.lists.append(path)
    for option, argument, place in _options(path):
        name = argument.replace("\\", "/")
        # Tools disagree on whether a path starts at the list or at the working folder.
        target = next((p for p in (path.parent / name, Path(name)) if os.path.exists(p)), path.parent / name)  # noqa: PTH110
        if option in ("-D", "-define"):
            macro, has_value, value = argument.partition("=")
            into.defines[macro] = value if has_value else "1"
        elif "top" in option:
            into.top = argument
        elif option in ("-I", "-incdir", "-y"):
            if not os.path.isdir(target):  # noqa: PTH112 - unlike Path's, it takes any name
                raise InputError(f"{place}{shown(target)}: no such folder")
            (into.library_dirs if option == "-y" else into.include_dirs).append(view.current().follow(target))
        elif option in ("-f", "-F"):
            nested = input_file(target, MEBIBYTE, place)
            if nested in (*parents, path):
                raise InputError(f"{place}{shown(nested)} includes itself")
            _read(nested, into, (*parents, path))
        else:
            into.sources.append(input_file(target, MAX_SOURCE_BYTES, place))


def gather(files: tuple[Path, ...]) -> FileList:
    """Take source files as they are, and open file lists in their place."""
    gathered = FileList()
    for path in files:
        if path.suffix.lower() in (".f", ".flist", ".vc"):
            _read(path, gathered, ())
        else:
            gathered.sources.append(path)
    gathered.sources = list(dict.fromkeys(gathered.sources))
    return gathered
