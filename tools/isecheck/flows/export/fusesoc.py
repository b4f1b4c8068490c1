"""A FuseSoC core: the unit, with a lint target and a formal target that proves those same files."""

import functools
import json
from pathlib import Path

from isecheck.backends import sail
from isecheck.backends.netlist.yosys import FORMAL, SLANG_OPTIONS
from isecheck.backends.sail.translation.comparison import compare_translations
from isecheck.backends.unit.bundle import bundle
from isecheck.backends.unit.decode_findings import waived_words
from isecheck.flows.export.common import identifier, sail_texts, write_files
from isecheck.records.ise import Ise, Unit
from isecheck.resources import ROOT
from isecheck.runtime import cache
from isecheck.runtime.templates import render
from isecheck.stages.prove.combinational import DEFAULT_SECONDS, write_proof

__all__ = ["export"]

_TEMPLATES = ROOT / "rtl" / "fusesoc"
_PREPARATION = ("prepare_unit.ys", "free_unknowns.ys", "unknowns_map.v")


def _single_proof(ise: Ise, unit: Unit, rtl: list[str]) -> dict[str, str] | None:
    """The files of the proof, made to read the RTL afresh; None if it takes more than one run of sby."""
    if unit.clocked or unit.rewritten:
        return None
    with cache.scratch() as folder:
        config = write_proof(ise, unit, waived_words(ise), folder).read_text()
        if {file.name for file in folder.iterdir()} != {"prove.sby", "spec.il", "unit.il", "proof.sv"}:
            return None
        texts = {name: (folder / name).read_text() for name in ("spec.il", "proof.sv")}
    compare_translations(ise, sail.table(ise), DEFAULT_SECONDS)
    texts |= {f"formal/{name}": (FORMAL / name).read_text() for name in _PREPARATION}
    top = Path(rtl[-1]).stem
    reading = [
        f"read_slang {SLANG_OPTIONS} --top {top} {' '.join(Path(file).name for file in rtl)}",
        f"rename {top} isecheck_unit",
        "script formal/prepare_unit.ys",
        "design -reset",
    ]
    tasks = config.partition("[files]")[0].replace("[script]\n", "\n".join(["[script]", *reading, ""]))
    # Edalize fills in {{files}}.
    files = ["[files]", "{{files}}", *(f"{name} {name}" for name in texts), ""]
    return texts | {"prove.sby.j2": tasks[tasks.index("[tasks]") :] + "\n".join(files)}


def _ise_folder(ise: Ise, home: str, rtl: dict[str, str]) -> dict[str, str]:
    """A folder that `isecheck prove` takes, which FuseSoC assembles in its build folder."""
    name = identifier(ise)
    names, texts = sail_texts(ise, "spec")
    texts["ise.toml"] = render(
        _TEMPLATES / "ise.toml.j2",
        ise=ise,
        home=home,
        types=[names[file] for file in ise.sail.types],
        sources=[names[file] for file in ise.sail.sources],
        # Where FuseSoC puts a core's files.
        rtl=[f"../src/isecheck_ise_{name}_0/{file}" for file in rtl],
        text=functools.partial(json.dumps, ensure_ascii=False),
    )
    return {f"{name}/{file}": text for file, text in texts.items()}


def export(ise: Ise, folder: Path) -> list[Path]:
    name = identifier(ise)
    home = f"isecheck_{name}"
    unit = bundle(ise, f"{home}_wrapper")
    rtl = {f"{home}/{home}_sources.sv": unit.rtl, f"{home}/{home}_wrapper.sv": unit.wrapper}
    single = _single_proof(ise, unit.unit, list(rtl))
    proof = single or _ise_folder(ise, home, rtl)
    core = render(
        _TEMPLATES / "unit.core.j2",
        name=name,
        home=home,
        description="; assuming ".join([f"The unit of {ise.title}", *ise.assumptions]),
        rtl=list(rtl),
        proof=[file for file in proof if file != "prove.sby.j2"],
        with_isecheck=single is None,
    )
    texts = {f"{home}.core": core, **rtl, f"{home}/lint.vlt": render(_TEMPLATES / "lint.vlt.j2", home=home)}
    return write_files(folder, texts | {f"{home}/{file}": text for file, text in proof.items()})
