"""Finds a Chisel accelerator, by its class name, in the Verilog that a Chipyard build generated."""

import re
from pathlib import Path
from typing import NamedTuple

from isecheck.errors import InputError, suggestion
from isecheck.readers.inputs import input_file
from isecheck.readers.text import MEBIBYTE, read_bytes
from isecheck.readers.toml import MAX_SOURCE_BYTES
from isecheck.resources import shown

__all__ = ["Accelerator", "find_accelerator"]

_COLLATERAL = "gen-collateral"
_MAX_BYTES = 512 * MEBIBYTE
_NO_CODE = re.compile(r'//[^\n]*|/\*.*?\*/|"(?:\\.|[^"\\\n])*"', re.DOTALL)
_DEFINITION = re.compile(r"(?m)^\s*(module|package|interface)\s+(?:automatic\s+)?(\w+)([^;]*);")
_ROCC_PORT = re.compile(r"\bio_cmd_bits_(inst_\w+|rs[12])\b")
_KEEP = 'add "override def shouldBeInlined = false" to the class, and generate the Verilog again'


class Accelerator(NamedTuple):
    top: str
    sources: tuple[Path, ...]


def _collateral(folder: Path) -> Path:
    """The folder may be a configuration's, the Verilog's own, or any above if only one was built."""
    if any(folder.glob("*.sv")) or any(folder.glob("*.v")):
        return folder
    above = ("", "*/", "generated-src/*/", "sims/*/generated-src/*/")
    found = sorted(path for pattern in above for path in folder.glob(f"{pattern}{_COLLATERAL}"))
    if not found:
        raise InputError(
            f"{shown(folder)}: is a folder with no Verilog and no {_COLLATERAL}; "
            "name RTL files, or the folder of a Chipyard configuration under generated-src"
        )
    if found[1:]:
        names = ", ".join(str(path.parent.relative_to(folder)) for path in found)
        raise InputError(f"{shown(folder)}: has several configurations; name one of {names}")
    return found[0]


def _text(file: Path) -> str:
    return read_bytes(file, _MAX_BYTES).decode(errors="replace")


def _missing(folder: Path, name: str, accelerators: list[str]) -> InputError:
    # Chisel's own output still has the module. Diplomacy only marks it for firtool to inline.
    declared = re.compile(rf"(?m)^ *module {re.escape(name)}(_\d+)? :")
    if any(declared.search(_text(file)) for file in sorted(folder.parent.glob("*.fir"))):
        return InputError(f"{shown(folder)}: {name} was inlined into its tile; {_KEEP}")
    there = (
        suggestion(name, accelerators) or f"; its RoCC accelerators are: {', '.join(accelerators) or 'none'}"
    )
    return InputError(f'{shown(folder)}: has no module "{name}"{there}. If it was inlined, {_KEEP}')


def find_accelerator(folder: Path, class_name: str | None) -> Accelerator:
    """Without a name, the only accelerator there."""
    folder = _collateral(folder)
    code = {
        file: _NO_CODE.sub(" ", _text(file)) for file in sorted([*folder.glob("*.sv"), *folder.glob("*.v")])
    }
    definitions = [(file, found) for file, text in code.items() for found in _DEFINITION.finditer(text)]
    accelerators = sorted({found[2] for _, found in definitions if _ROCC_PORT.search(found[3])})
    if class_name is None and len(accelerators) != 1:
        there = ", ".join(accelerators) or f"none. If yours was inlined, {_KEEP}"
        raise InputError(f"{shown(folder)}: name the class as the top; its RoCC accelerators are: {there}")
    name = accelerators[0] if class_name is None else class_name.rpartition(".")[2]
    # firtool numbers the instances that differ, and a proof of one says nothing of the others.
    variants = [each for each in accelerators if re.fullmatch(rf"{re.escape(name)}(_\d+)?", each)]
    if variants[1:]:
        raise InputError(
            f"{shown(folder)}: {name} was generated in several forms: {', '.join(variants)}. "
            "Give each its own desiredName, or name one's file and top"
        )
    top = variants[0] if variants else name
    if all(found[2] != top for _, found in definitions):
        raise _missing(folder, name, accelerators)
    if not variants:
        there = ", ".join(accelerators) or "none"
        raise InputError(f"{shown(folder)}: {top} has no RoCC port; its RoCC accelerators are: {there}")
    needed: list[Path] = []
    names = {top}
    while more := [file for file, found in definitions if found[2] in names and file not in needed]:
        needed += dict.fromkeys(more)
        names = {word for file in more for word in re.findall(r"\w+", code[file])}
    return Accelerator(top, tuple(input_file(file, MAX_SOURCE_BYTES) for file in reversed(needed)))
