"""Finds ISEs, and reads their manifests (ise.toml)."""

import dataclasses
import os
from collections.abc import Sequence
from pathlib import Path
from typing import TypeVar

from isecheck.errors import InputError, suggestion
from isecheck.readers.chipyard_build import find_accelerator
from isecheck.readers.cores import CORES
from isecheck.readers.filelist import gather
from isecheck.readers.inputs import input_file
from isecheck.readers.interfaces import INTERFACE_KEYS, read_interface, read_state
from isecheck.readers.properties import read_properties
from isecheck.readers.rtl_values import IDENTIFIER, read_defines, read_parameters, read_port_map
from isecheck.readers.sail.model import read_model
from isecheck.readers.toml import MAX_SOURCE_BYTES, Section, load_manifest
from isecheck.records.core import DEFAULT_CORE, Core
from isecheck.records.ise import DecoderFilter, Ise, Rtl, SailSources, Waiver
from isecheck.records.words import WORD_MASK, WordPattern
from isecheck.resources import ROOT, shown
from isecheck.runtime.disk import view

__all__ = ["builtin_names", "example_names", "load_ise", "named_rtl", "with_parts", "with_rtl"]

_T = TypeVar("_T")
_MANIFEST = "ise.toml"
_SPECS = ROOT / "specs"
_MAX_RTL_FILES = 2000
# The fields that a core's decoder looks at: lowest bit and width.
_DECODED_FIELDS = {"opcode": (0, 7), "funct3": (12, 3), "funct7": (25, 7)}
# Each has a table of its own name in a manifest.
_CONFIGURABLE_CORES = [name for name, core in CORES.items() if len(core.register_files) > 1]


def builtin_names() -> list[str]:
    return sorted(path.parent.name for path in _SPECS.glob(f"*/{_MANIFEST}"))


def example_names() -> list[str]:
    """ISEs that can be named like built-in ones, but are not run by default."""
    return sorted(path.parent.name for path in _SPECS.glob(f"examples/*/{_MANIFEST}"))


def _find(argument: str) -> Path:
    if argument in builtin_names():
        return _SPECS / argument / _MANIFEST
    path = Path(argument)
    if os.path.isfile(path / _MANIFEST):  # noqa: PTH113 - unlike Path's, it takes any name
        return path / _MANIFEST
    if argument in example_names():
        return _SPECS / "examples" / argument / _MANIFEST
    if path.suffix == ".toml":
        return path
    if argument and os.path.isdir(path):  # noqa: PTH112
        raise InputError(f'{argument}: this folder has no {_MANIFEST}; "isecheck new" writes one')
    nearby = [str(p.parent) for p in Path().glob(f"*/{_MANIFEST}")]
    hint = suggestion(argument, builtin_names() + example_names() + nearby) or '; see "isecheck list"'
    raise InputError(f'"{argument}" is neither a built-in ISE nor a folder with an {_MANIFEST}{hint}')


def _official(spec: Section) -> SailSources:
    for key in (key for key in ("sources", "types", "builtin") if key in spec.values):
        raise spec.error(key, 'cannot stand beside "model" and "extensions"')
    spec.need("model", str)
    (checkout,), extensions = spec.folders("model"), list(dict.fromkeys(spec.items("extensions", str)))
    if not extensions:
        raise spec.error("extensions", 'is missing; name those to take from the model, as in ["Zknh"]')
    try:
        return read_model(checkout, extensions)
    except InputError as error:
        raise InputError(f"{shown(spec.file)}: [spec]: {error}") from None


def _reused(spec: Section) -> list[Ise]:
    names = dict.fromkeys(spec.items("builtin", str))
    if "builtin" in spec.values and not names:
        raise spec.error("builtin", "is empty; name a built-in ISE")
    each = (dataclasses.replace(spec, values={"builtin": name}) for name in names)
    return [load_ise(one.choice("builtin", builtin_names() + example_names())) for one in each]


def _chosen(top: Section, key: str, choices: Sequence[_T], defaults: Sequence[_T]) -> _T:
    if key in top.values:
        return top.choice(key, choices)
    if len(set(defaults)) > 1:
        raise top.error(key, 'is missing, and the ISEs under "spec.builtin" differ in it')
    return defaults[0]


def _reuses(reused: Sequence[Ise], sail: SailSources) -> tuple[str, ...]:
    if sail.model:
        return tuple(name.removeprefix("Ext_").lower() for name in sail.model.enabled)
    return tuple(dict.fromkeys(name for ise in reused for name in ise.reuses or (ise.name,)))


def _sail(spec: Section, reused: Sequence[Ise]) -> SailSources:
    subset = None
    if "instructions" in spec.values:
        subset = tuple(dict.fromkeys(spec.items("instructions", str)))
        if not subset:
            raise spec.error("instructions", "is empty; leave it out to take all of them")
    if "model" in spec.values or "extensions" in spec.values:
        return dataclasses.replace(_official(spec), subset=subset)
    if reused:
        if "sources" in spec.values or "types" in spec.values:
            raise spec.error("builtin", "cannot stand beside Sail sources")
        # Zkne and Zknd have files in common.
        types = dict.fromkeys(file for ise in reused for file in ise.sail.types)
        sources = dict.fromkeys(file for ise in reused for file in ise.sail.sources)
        return SailSources(tuple(types), tuple(sources), subset)
    if not spec.files("sources"):
        raise spec.error("sources", 'is missing; name the Sail files, or a built-in ISE under "builtin"')
    return SailSources(spec.files("types"), spec.files("sources"), subset)


def _checked(rtl: Rtl, where: str) -> Rtl:
    if not rtl.sources:
        raise InputError(f"{where}: names no RTL file")
    if len(rtl.sources) > _MAX_RTL_FILES:
        raise InputError(f"{where}: more than the limit of {_MAX_RTL_FILES} RTL files")
    for name in [*rtl.defines, *rtl.tops]:
        if not IDENTIFIER.fullmatch(name):
            raise InputError(f'{where}: "{name}" is not a Verilog name')
    if len(set(rtl.tops)) < len(rtl.tops):
        raise InputError(f"{where}: names a top module twice")
    return rtl


def _chipyard_build(paths: Sequence[Path]) -> Path | None:
    return paths[0] if len(paths) == 1 and os.path.isdir(paths[0]) else None  # noqa: PTH112


def _rtl(section: Section) -> Rtl:
    section.allow(
        *("sources", "top", "include_dirs", "defines", "parameters", "ports", *INTERFACE_KEYS),
        aliases={"files": "sources", "filelist": "sources", "filelists": "sources", "module": "top"},
    )
    tops = section.items("top", str)
    if build := _chipyard_build(section.paths("sources")):
        found = find_accelerator(build, tops[0] if tops else None)
        listed, tops = gather(found.sources), [found.top, *tops[1:]]
        section = dataclasses.replace(section, values={"interface": "rocc", **section.values})
    else:
        listed = gather(section.files("sources"))
        tops = tops or ([] if listed.top is None else [listed.top])
    interface, options = read_interface(section)
    rtl = Rtl(
        sources=tuple(listed.sources),
        top=tops[0] if tops else None,
        beside=tuple(tops[1:]),
        include_dirs=(*section.folders("include_dirs"), *listed.include_dirs),
        libraries=tuple(listed.libraries),
        defines=listed.defines | read_defines(section.section("defines")),
        parameters=listed.parameters | read_parameters(section.section("parameters")),
        ports=read_port_map(section.section("ports")),
        lists=tuple(listed.lists),
        interface=interface,
        interface_options=options,
        state=read_state(section.section("state")),
    )
    # An ISE starts as Sail alone, and --rtl may bring the files.
    return _checked(rtl, f"{shown(section.file)}: [rtl]") if "sources" in section.values else rtl


def _passed_words(table: Section) -> tuple[WordPattern, str]:
    table.allow(*_DECODED_FIELDS, "match", "mask")
    match, mask = table.get("match", int, 0), table.get("mask", int, 0)
    if not 0 <= mask <= WORD_MASK or match & ~mask:
        raise table.error("match", "must lie within a 32-bit mask")
    for name, (low, width) in _DECODED_FIELDS.items():
        if name in table.values:
            value = table.need(name, int)
            if not 0 <= value < 1 << width:
                raise table.error(name, f"must fit in {width} bits")
            field = (1 << width) - 1 << low
            match, mask = match & ~field | value << low, mask | field
    return WordPattern(match, mask), " and ".join(f"{key} {value:#x}" for key, value in table.values.items())


def _decoder(section: Section) -> DecoderFilter:
    section.allow("passes")
    lead = "the core's decoder passes the unit only"
    if isinstance(section.values.get("passes"), str):
        section.choice("passes", ["specified"])
        return DecoderFilter(None, f"{lead} words that the Sail decodes")
    passed = [_passed_words(table) for table in section.sections("passes")]
    if not passed or not all(pattern.mask for pattern, _ in passed):
        raise section.error("passes", 'must be "specified", or a list such as [{ opcode = 0x2b }]')
    return DecoderFilter(
        tuple(p for p, _ in passed), f"{lead} words with {', or '.join(t for _, t in passed)}"
    )


def _waiver(table: Section) -> Waiver:
    table.allow("finding", "reason", "instruction")
    if not table.get("reason", str, "").strip():
        raise table.error("reason", "is missing; a waiver must say why the finding is acceptable")
    return Waiver(table.need("finding", str), table.need("reason", str), table.get("instruction", str, None))


def _other_ises(section: Section, key: str) -> tuple[str, ...]:
    """What would name these folders on a command line."""
    for folder in section.paths(key):
        if not os.path.isfile(folder / _MANIFEST):  # noqa: PTH113
            raise section.error(key, f"names {shown(folder)}, which is not a folder with an {_MANIFEST}")
    folders = [view.current().follow(folder) for folder in section.paths(key)]
    return tuple(f.name if f.parent in (_SPECS, _SPECS / "examples") else str(f) for f in folders)


def _bench_form(section: Section) -> str | None:
    section.allow("form", "area", "latencies")
    return None if section.get("form", str, None) is None else _other_ises(section, "form")[0]


def _latencies(section: Section) -> Path | None:
    return None if section.get("latencies", str, None) is None else section.files("latencies")[0]


def _register_file(top: Section, core: Core, reused: Sequence[Ise]) -> str:
    for name in _CONFIGURABLE_CORES:
        top.section(name).allow("register_file")
        if name != core.name and top.section(name).values:
            raise top.error(name, f'has no effect without core = "{name}"')
    if "register_file" in (section := top.section(core.name)).values:
        return section.choice("register_file", core.register_files)
    wanted = [ise.register_file for ise in reused if ise.core == core.name]
    return max(wanted, key=core.register_files.index, default=core.register_files[0])


def load_ise(argument: str) -> Ise:
    """The ISE that a command line names: a built-in one, or a folder with a manifest."""
    top = load_manifest(_find(argument))
    top.allow(
        *("version", "title", "xlen", "core", "parts", "algorithms", "kernels"),
        *("spec", "rtl", "decoder", "waivers", "bench", *_CONFIGURABLE_CORES, "properties"),
    )
    spec = top.section("spec")
    spec.allow(
        *("sources", "types", "builtin", "model", "extensions", "instructions"),
        aliases={"files": "sources", "sail": "sources"},
    )
    reused = _reused(spec)
    xlen = _chosen(top, "xlen", (32, 64), [ise.xlen for ise in reused] or [32])
    simulated = [name for name, core in CORES.items() if core.simulated]
    core = CORES[_chosen(top, "core", simulated, [ise.core for ise in reused] or [DEFAULT_CORE])]
    if xlen not in core.xlens:
        raise top.error("core", f"is {core.title}, a {core.xlens[0]}-bit core, but the ISE is for RV{xlen}")
    sail = _sail(spec, reused)
    return Ise(
        name=top.file.parent.name,
        title=top.get("title", str, top.file.parent.name),
        xlen=xlen,
        sail=sail,
        rtl=_rtl(top.section("rtl")),
        manifest=top.file,
        argument=argument,
        reuses=_reuses(reused, sail),
        decoder=_decoder(top.section("decoder")) if "decoder" in top.values else None,
        waivers=tuple(map(_waiver, top.sections("waivers"))),
        algorithms=top.files("algorithms"),
        kernels=top.files("kernels"),
        bench_form=_bench_form(top.section("bench")),
        bench_area=top.section("bench").get("area", bool, True),
        latencies=_latencies(top.section("bench")),
        core=core.name,
        register_file=_register_file(top, core, reused),
        parts=_other_ises(top, "parts"),
        properties=read_properties(top, core, reused, sail.subset),
    )


def with_parts(ises: Sequence[Ise]) -> list[Ise]:
    """Each of the ISEs, followed by its parts and by theirs, with none twice."""
    found: dict[Path, Ise] = {}
    waiting = list(reversed(ises))
    while waiting:
        ise = waiting.pop()
        if ise.manifest not in found:
            found[ise.manifest] = ise
            waiting += map(load_ise, reversed(ise.parts))
    return list(found.values())


def _replaced(rtl: Rtl, files: Sequence[Path], top: str | None) -> Rtl:
    options = [word for path in files for word in ("--rtl", str(path))] + (["--top", top] if top else [])
    rtl = dataclasses.replace(rtl, options=tuple(options))
    if build := _chipyard_build(files):
        top, files = find_accelerator(build, top or rtl.top)
        if rtl.interface != "rocc":
            interface, defaults = read_interface(Section(build, "", {"interface": "rocc"}))
            rtl = dataclasses.replace(rtl, interface=interface, interface_options=defaults)
    if files:
        listed = gather(tuple(input_file(path, MAX_SOURCE_BYTES) for path in files))
        rtl = dataclasses.replace(
            rtl,
            sources=tuple(listed.sources),
            top=rtl.top if rtl.beside else listed.top or rtl.top,
            include_dirs=(*listed.include_dirs, *rtl.include_dirs),
            libraries=(*listed.libraries, *rtl.libraries),
            parameters={**rtl.parameters, **listed.parameters},
            defines={**rtl.defines, **listed.defines},
            lists=(*rtl.lists, *listed.lists),
        )
    if top:
        first, *beside = top.split(",")
        rtl = dataclasses.replace(rtl, top=first, beside=tuple(beside))
    return _checked(rtl, " ".join(options))


def named_rtl(files: Sequence[Path], top: str | None) -> Rtl:
    """What --rtl and --top say, with no manifest."""
    return _replaced(Rtl((), None), files, top)


def with_rtl(ise: Ise, files: Sequence[Path], top: str | None) -> Ise:
    """The ISE with --rtl and --top in place of what its manifest says."""
    # A user's manifest describes their own RTL, so its ports and parameters still hold.
    is_builtin = ise.manifest.is_relative_to(_SPECS)
    rtl = named_rtl(files, top) if files and is_builtin else _replaced(ise.rtl, files, top)
    return dataclasses.replace(ise, rtl=rtl)
