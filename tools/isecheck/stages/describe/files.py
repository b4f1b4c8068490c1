"""The files that checks rest on. Finding them starts no tool."""

import os
import re
from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from pathlib import Path

from isecheck import cache
from isecheck.records.algorithm import Algorithm, Implementation
from isecheck.records.ise import Ise
from isecheck.resources import ROOT

__all__ = ["code_files", "data_files", "ise_files", "support_files"]

_CORE = ("rtl/rocket", "rtl/rocc", "rtl/ibex", "arch-tests/runtime", "arch-tests/htif")
_SUPPORT = {
    "prove": ("formal", "rtl/rocc", "rtl/pcpi"),
    "core": _CORE,
    "calls": ("arch-tests/harness", "arch-tests/library"),
    "archtest": ("arch-tests/plans", "arch-tests/official"),
    "replay": ("arch-tests/replay",),
    "bench": ("arch-tests/published.toml", "arch-tests/latency", "rtl/area.ys"),
    "sail": ("specs/prelude",),
}
# Any quoted name counts, since an include may take its file from a macro.
_QUOTED = re.compile(rb'(?="([^"\\\n\0]{1,255})\\?")')


def _with_includes(sources: Sequence[Path], folders: Iterable[Path] = (), defines: str = "") -> list[Path]:
    searched = list(dict.fromkeys([*folders, *(source.parent for source in sources)]))
    found = dict.fromkeys(sources)
    waiting = list(sources)
    while waiting:
        file = waiting.pop()
        with suppress(OSError):
            for name in dict.fromkeys(_QUOTED.findall(file.read_bytes() + os.fsencode(defines))):
                for path in (folder / os.fsdecode(name) for folder in (file.parent, *searched)):
                    if os.path.isfile(path) and path.resolve() not in found:  # noqa: PTH113 - takes any name
                        found[path.resolve()] = None
                        waiting.append(path.resolve())
    return list(found)


def ise_files(ise: Ise) -> list[Path]:
    rtl = ise.rtl
    libraries = [f for folder in rtl.library_dirs for f in sorted(folder.glob("*.*v")) if f.is_file()]
    sail = _with_includes([*ise.sail.types, *ise.sail.sources])
    unit = _with_includes([*rtl.sources, *libraries], rtl.include_dirs, " ".join(rtl.defines.values()))
    return [ise.manifest, *sail, *rtl.lists, *unit, *([ise.latencies] if ise.latencies else [])]


def code_files(code: Algorithm | Implementation) -> list[Path]:
    defines = code.defines.values() if isinstance(code, Implementation) else ()
    return [code.manifest, *_with_includes(code.sources, defines=" ".join(defines))]


def data_files(path: Path, check_names: Collection[str]) -> list[Path]:
    """Of a folder, as riscv-arch-test's is: its headers, and the programs that checks are named after."""
    if not path.is_dir():
        return [path]
    stems = {name.rpartition("/")[2] for name in check_names}
    return [file for file in sorted(path.rglob("*.[Sh]")) if file.suffix == ".h" or file.stem in stems]


def support_files(uses: Iterable[str]) -> list[Path]:
    """The shipped harnesses for these uses."""
    paths = [ROOT / name for use in uses for name in _SUPPORT.get(use, ())]
    return [file for path in paths for file in ([path] if path.is_file() else cache.files_under(path))]
