"""The files that checks rest on. Finding them starts no tool."""

import os
import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from isecheck.backends.sail import sources as sail_sources
from isecheck.backends.software import c_sources
from isecheck.backends.unit import sources as unit_sources
from isecheck.errors import InputError, ToolError
from isecheck.flows.describe.subjects import subjects_of
from isecheck.readers.cores import CORES
from isecheck.records.algorithm import Algorithm, Implementation, Target
from isecheck.records.ise import Ise, Rtl
from isecheck.resources import ROOT
from isecheck.runtime import cache
from isecheck.runtime.disk import view
from isecheck.runtime.jobs import Job

__all__ = ["Files", "code_files", "data_files", "ise_files", "pin", "support_files"]

# The content of each, if a snapshot has it.
Files = dict[Path, bytes | None]

_CORE = (*(f"rtl/{name}" for name in CORES), "rtl/rocc", "arch-tests/runtime", "arch-tests/htif")
_SUPPORT = {
    "prove": ("formal", "rtl/rocc", "rtl/pcpi"),
    "core": _CORE,
    "calls": ("arch-tests/harness", "arch-tests/library"),
    "archtest": ("arch-tests/plans", "arch-tests/official"),
    "replay": ("arch-tests/replay",),
    "bench": ("arch-tests/published.toml", "arch-tests/latency", "rtl/area.ys"),
    "equiv": ("specs/base-isa", "formal/equiv"),
    "sail": ("specs/prelude",),
}
_INCLUDE = re.compile(rb'`include\s*["<]([^">\n\0]+)')


def _searched(rtl: Rtl) -> list[Path]:
    return list(dict.fromkeys([*rtl.include_dirs, *(source.parent for source in rtl.sources)]))


def _includes(rtl: Rtl) -> Iterator[tuple[Path, Path, str]]:
    """Each including file, with each folder in which a tool may look, and the name."""
    searched = _searched(rtl)
    for file, content in unit_sources.snapshot(rtl).files.items():
        for name in map(os.fsdecode, _INCLUDE.findall(content)):
            yield from ((file, folder, name) for folder in (file.parent, *searched))


def _unit_files(rtl: Rtl) -> Files:
    """Under their names on disk. The snapshot has a header that a link led to under a name of its own."""
    disk, on_disk = view.current(), {}
    for file, folder, name in _includes(rtl):
        place = Path(os.path.normpath(folder / name))
        starts = [folder, disk.real(file).parent] if folder == file.parent else [folder]
        found = next(filter(disk.is_file, (start / name for start in starts)), None)
        if found and disk.follow(found) != disk.real(place):
            on_disk[place] = found
    return {on_disk.get(file, file): text for file, text in unit_sources.snapshot(rtl).files.items()}


def _shadowing(rtl: Rtl) -> Iterator[Path]:
    """The names at which a tool could find a header or a library's module, in place of the one it read."""
    searched = _searched(rtl)
    yield from (folder / name for _, folder, name in _includes(rtl))
    for file in unit_sources.snapshot(rtl).files:
        if file.parent in rtl.libraries:
            folders = filter(Path.is_dir, rtl.libraries)
            yield from (folder / f"{file.stem}{end}" for folder in folders for end in (".v", ".sv"))
        if file not in rtl.sources:
            # A macro may have named it.
            for home in filter(file.is_relative_to, searched):
                yield from (folder / file.relative_to(home) for folder in searched)


def ise_files(ise: Ise) -> Files:
    files: Files = dict.fromkeys([ise.manifest, *ise.sail.types, *ise.sail.sources])
    files |= dict.fromkeys([ise.sail.model.project] if ise.sail.model else [])
    files |= dict.fromkeys([*ise.rtl.lists, *ise.rtl.sources, *([ise.latencies] if ise.latencies else [])])
    # What has no snapshot has no verdict either, and its job says why.
    with suppress(InputError, OSError):
        files |= sail_sources.snapshot(ise).files
    with suppress(InputError, ToolError, OSError):
        files |= _unit_files(ise.rtl)
    return files


def code_files(code: Algorithm | Implementation) -> Files:
    files: Files = dict.fromkeys([code.manifest, *code.sources])
    with suppress(InputError):
        files |= c_sources.sources(code).snapshot.files
    return files


def pin(jobs: Sequence[Job]) -> list[Path]:
    """Take the snapshots of all that the jobs are about, unless they are taken. Returns their files."""
    disk, paths = view.current(), set[Path]()
    for subject in {id(subject): subject for subject in subjects_of(list(jobs))}.values():
        if isinstance(subject, Ise):
            paths.update(own := ise_files(subject))
            disk.adopt({path: content for path, content in own.items() if content is not None})
            with suppress(InputError, ToolError, OSError):
                for path in _shadowing(subject.rtl):
                    disk.expect_absent(path)
        elif isinstance(subject, Path):
            disk.follow(subject)
        else:
            with suppress(InputError):
                paths |= c_sources.sources(
                    subject.implementation if isinstance(subject, Target) else subject
                ).paths
    return sorted(paths)


def data_files(path: Path, check_names: Collection[str]) -> Files:
    """Of a folder, as riscv-arch-test's is: its headers, and the programs that checks are named after."""
    if not path.is_dir():
        return {path: None}
    stems = {name.rpartition("/")[2] for name in check_names}
    return {file: None for file in sorted(path.rglob("*.[Sh]")) if file.suffix == ".h" or file.stem in stems}


def support_files(uses: Iterable[str]) -> Files:
    """The shipped harnesses for these uses."""
    paths = [ROOT / name for use in uses for name in _SUPPORT.get(use, ())]
    return {file: None for path in paths for file in ([path] if path.is_file() else cache.files_under(path))}
