"""An extension that Spike loads. It runs the C model that Sail generates."""

import json
import re
from pathlib import Path

from isecheck.backends import sail
from isecheck.backends.sail.c_model import WRAPPED
from isecheck.backends.sail.compiler import library_folder
from isecheck.flows.export.common import extension_name, write_files
from isecheck.records.instruction import REGISTER_FIELDS, Instruction
from isecheck.records.ise import Ise
from isecheck.resources import PACKAGE, ROOT
from isecheck.runtime.templates import render

__all__ = ["export"]

_TEMPLATES = ROOT / "specs" / "export" / "spike"
_INTERFACE = PACKAGE / "backends" / "sail" / "c" / "sail_model.c"


def _source(instruction: Instruction, port: str) -> str:
    """In C++, the number of the register that feeds a port of the model."""
    if port in instruction.implicit:
        return str(instruction.implicit[port])
    if port not in instruction.sources:
        return "0"
    return f"field(word, {REGISTER_FIELDS[instruction.position(port)]})"


def _printed(instruction: Instruction, position: int) -> list[tuple[int, int]]:
    """For each value of the immediates' bits, the number that the assembly prints at this position."""
    mask = instruction.immediate_mask
    return [(v.word & mask, (*v.immediates[position:], 0)[0]) for v in instruction.variants]


def _with_includes(names: list[str], folder: Path) -> dict[str, str]:
    texts: dict[str, str] = {}
    while names:
        if (name := names.pop()) not in texts and (folder / name).is_file():
            texts[name] = (folder / name).read_text(encoding="utf-8")
            names += re.findall(r'#\s*include\s*"([\w.]+)"', texts[name])
    return texts


def export(ise: Ise, folder: Path) -> list[Path]:
    name, built = extension_name(ise), sail.model(ise).library.parent
    model = _with_includes(["model.c"], built) | {_INTERFACE.name: _INTERFACE.read_text(encoding="utf-8")}
    included = re.findall(r'#\s*include\s*"([\w.]+)"', "".join(model.values()))
    values = {
        "name": name,
        "table": sail.table(ise),
        "source": _source,
        "printed": _printed,
        "registers": REGISTER_FIELDS,
        # A mnemonic is ASCII, so JSON's quoting is C's.
        "quoted": json.dumps,
        "wrapped": WRAPPED,
    }
    texts = {
        "Makefile": render(_TEMPLATES / "Makefile.j2", **values),
        f"{name}.cc": render(_TEMPLATES / "extension.cc.j2", **values),
        **{f"model/{file}": text for file, text in model.items()},
        **{
            f"sail/{file}": text
            for file, text in _with_includes(["sail.c", *included], library_folder()).items()
        },
    }
    return write_files(folder, {f"{name}/{file}": text for file, text in texts.items()})
