"""An extension folder and a project entry for the official Sail model. The ISE's files are not changed."""

import tomllib
from pathlib import Path

from isecheck.backends.sail.extensions import extensions
from isecheck.backends.sail.widths import fits_any_xlen
from isecheck.errors import InputError
from isecheck.flows.export.common import examples, extension_name, refuse_memory, sail_texts, write_files
from isecheck.records.ise import Ise
from isecheck.resources import ROOT
from isecheck.runtime.templates import render

__all__ = ["export"]

_TEMPLATES = ROOT / "specs" / "export"


def export(ise: Ise, folder: Path) -> list[Path]:
    refuse_memory(ise, "sail-riscv", "accesses there can trap, which load_word and store_word cannot")
    declared = extensions(ise)
    known = tomllib.loads((_TEMPLATES / "sail_riscv.toml").read_text())["extensions"]
    if present := [name for name in known if f"Ext_{name}" in declared]:
        raise InputError(f"{ise.name} is not exported: sail-riscv already has {' and '.join(present)}")
    name = extension_name(ise)
    module = name.capitalize()
    home = f"extensions/{module}"
    names, texts = sail_texts(ise, f"{home}/spec")
    if odd := next((file for file, new in names.items() if set(new) & set('"\\\n')), None):
        raise InputError(
            f"{odd}: a Sail project file cannot hold a quote or a backslash in a path; rename it"
        )
    registration, test = f"{home}/{name}_registration.sail", f"{home}/{name}_test.sail"
    texts[registration] = render(_TEMPLATES / "registration.sail.j2", extensions=declared)
    texts[test] = render(_TEMPLATES / "test.sail.j2", name=name, xlen=ise.xlen, examples=examples(ise))
    types, sources = ([names[file] for file in files] for files in (ise.sail.types, ise.sail.sources))
    if not fits_any_xlen(ise):
        width = f"{home}/{name}_width.sail"
        texts[width] = render(_TEMPLATES / "width.sail.j2", xlen=ise.xlen)
        (types or sources).insert(0, width)
    texts[f"{module}.sail_project"] = render(
        _TEMPLATES / "entry.sail_project.j2",
        module=module,
        subset=ise.sail.subset is not None,
        types=types,
        sources=[*sources, registration],
        test=test,
    )
    return write_files(folder / "model", texts)
