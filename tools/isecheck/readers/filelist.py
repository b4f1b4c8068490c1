"""File lists, as Verilog simulators read them and as FuseSoC and Bender write them."""

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from isecheck.errors import InputError
from isecheck.readers.inputs import input_file, input_text
from isecheck.readers.rtl_values import parameter_value
from isecheck.readers.text import MEBIBYTE
from isecheck.readers.toml import MAX_SOURCE_BYTES
from isecheck.records.ise import VHDL_SUFFIXES
from isecheck.resources import shown
from isecheck.runtime.disk import view

__all__ = ["FileList", "gather"]

_TOKEN = re.compile(r'/\*.*?\*/|(?://|#)[^\n]*|((?:\\"|"[^"\n]*"|[^\s"])+)', re.DOTALL)
_VARIABLE = re.compile(r"\$(?:\{(\w+)\}|\((\w+)\)|(\w+))")
_WITH_ARGUMENT = ("-f", "-F", "-y", "-v", "-I", "-D", "-U", "-G", "-incdir", "-define", "-top", "-top-module")
_SETS_PARAMETER = ("-pvalue+", "+parameter+")
# These only tune a simulator or its build. Verilator takes each with one hyphen or two.
_HARMLESS = re.compile(
    r"\+(libext|librescan|v2k|systemverilogext|verilog\d+ext|lint|warn|acc|notimingchecks|timescale).*"
    r"|-(W.*|O[0-3]|timescale=.*|(trace|coverage|public|stats|quiet|debug|assert)[\w+-]*)"
    r"|-(sv|sverilog|full64|64bit|kdb|mfcu|nologo|cc|sc|exe|main|build|binary|vpi|autoflush|report-unoptflat)"
    r"|-((lint|xml|json|dpi-hdr|preprocess)-only|(no-)?timing|no-assert|relative-includes|x-initial-edge)"
)
_HARMLESS_WITH_ARGUMENT = re.compile(
    r"-(Mdir|CFLAGS|LDFLAGS|MAKEFLAGS|o|j|l|work|prefix|compiler|threads|timescale|(default-)?language"
    r"|error-limit|unroll-(count|stmts)|output-split(-c\w+)?|x-(assign|initial)|trace-(depth|threads|max-\w+))"
)
_LIST_SUFFIXES = (".f", ".flist", ".vc")
_HDL_SUFFIXES = (".v", ".sv", ".vh", ".svh", *VHDL_SUFFIXES)
# A testbench, which Verilator compiles beside the design.
_SOFTWARE_SUFFIXES = (".c", ".cc", ".cpp", ".cxx", ".a", ".o", ".so")


@dataclass
class FileList:
    sources: list[Path] = field(default_factory=list)
    include_dirs: list[Path] = field(default_factory=list)
    libraries: list[Path] = field(default_factory=list)
    parameters: dict[str, str] = field(default_factory=dict)
    defines: dict[str, str] = field(default_factory=dict)
    top: str | None = None
    lists: list[Path] = field(default_factory=list)


def _unquoted(word: str) -> str:
    """An escaped quote belongs to a string, and so does any quote after VCS's or Icarus's flag."""
    return (
        word if word.startswith(_SETS_PARAMETER) else re.sub(r'\\(")|"', lambda quote: quote[1] or "", word)
    )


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
        yield _VARIABLE.sub(lambda v: os.environ[v[v.lastindex or 0]], _unquoted(token[1])), place


def _options(path: Path) -> Iterator[tuple[str, str, str]]:
    """Each option, empty for a source file, with one argument and its place."""
    words = _words(path)
    for word, place in words:
        flag = word[1:] if word.startswith("--") else word
        if flag in _WITH_ARGUMENT or _HARMLESS_WITH_ARGUMENT.fullmatch(flag):
            argument = next(words, None)
            if argument is None:
                raise InputError(f"{place}{word} needs an argument")
            if flag in _WITH_ARGUMENT:
                yield flag, argument[0], place
        elif word.startswith(("+incdir+", "+define+")):
            option, *arguments = word[1:].split("+")
            yield from ((f"-{option}", argument, place) for argument in arguments if argument)
        elif word.startswith(_SETS_PARAMETER):
            yield "-G", word[1:].partition("+")[2], place
        elif word.startswith(("-I", "-D", "-U", "-G")):
            yield word[:2], word[2:], place
        elif not word.startswith(("-", "+")):
            yield "", word, place
        elif not _HARMLESS.fullmatch(flag):
            raise InputError(f'{place}unknown option "{word}"; isecheck reads {" ".join(_WITH_ARGUMENT)}')


def _add_source(path: Path, into: FileList) -> None:
    if path.suffix.lower() != ".vlt":
        into.sources.append(path)
        return
    # Verilator's configuration waives its warnings, but may also switch back to Verilog.
    directives = set(re.findall(r"`(\w+)", re.sub(r'"[^"\n]*"|//.*', "", input_text(path, MEBIBYTE))))
    if directives - {"ifdef", "ifndef", "else", "endif"} != {"verilator_config"}:
        raise InputError(f"{shown(path)}: this is more than Verilator's configuration; move the Verilog out")
    into.lists.append(path)


def _add_path(option: str, name: str, place: str, into: FileList, open_lists: tuple[Path, ...]) -> None:
    beside = open_lists[-1].parent / name
    # Tools disagree on whether a path starts at the list or at the working folder.
    target = next(filter(os.path.exists, (beside, Path(name))), beside)
    if option in ("-I", "-incdir", "-y"):
        if not os.path.isdir(target):  # noqa: PTH112 - unlike Path's, it takes any name
            raise InputError(f"{place}{shown(target)}: no such folder")
        (into.libraries if option == "-y" else into.include_dirs).append(view.current().follow(target))
    elif option in ("-f", "-F"):
        nested = input_file(target, MEBIBYTE, place)
        if nested in open_lists:
            raise InputError(f"{place}{shown(nested)} includes itself")
        _read(nested, into, open_lists)
    elif option == "-v":
        into.libraries.append(input_file(target, MAX_SOURCE_BYTES, place))
    elif target.suffix not in _SOFTWARE_SUFFIXES:
        _add_source(input_file(target, MAX_SOURCE_BYTES, place), into)


def _read(path: Path, into: FileList, parents: tuple[Path, ...]) -> None:
    into.lists.append(path)
    for option, argument, place in _options(path):
        name, has_value, value = argument.partition("=")
        if option in ("-D", "-define"):
            into.defines[name] = value if has_value else "1"
        elif option == "-U":
            into.defines.pop(argument, None)
        elif option == "-G":
            if (checked := parameter_value(name, value)) is None:
                raise InputError(f'{place}"{argument}" does not set a parameter to one Verilog expression')
            into.parameters[name] = checked
        elif option.startswith("-top"):
            into.top = argument
        else:
            _add_path(option, argument.replace("\\", "/"), place, into, (*parents, path))


def _is_list(path: Path) -> bool:
    """Under any other name, HDL is known by a semicolon or a directive, which no path or flag has."""
    if path.suffix.lower() in (*_LIST_SUFFIXES, *_HDL_SUFFIXES) or path.stat().st_size > MEBIBYTE:
        return path.suffix.lower() in _LIST_SUFFIXES
    # Such a # starts a module's parameters, and no comment.
    text = re.sub(r"#\s*\(", "(", path.read_bytes().decode("utf-8-sig", errors="replace"))
    words = _TOKEN.findall(text)
    return not any(re.match(r'`|(?![-+"]).*;', word) for word in words)


def gather(files: tuple[Path, ...]) -> FileList:
    """Take source files as they are, and open file lists in their place."""
    gathered = FileList()
    for path in files:
        if _is_list(path):
            _read(path, gathered, ())
        else:
            _add_source(path, gathered)
    gathered.sources = list(dict.fromkeys(gathered.sources))
    return gathered
