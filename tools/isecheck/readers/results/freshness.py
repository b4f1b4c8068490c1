"""Whether stored results still describe the files on disk."""

import os
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from isecheck import __version__
from isecheck.readers.inputs import source_names
from isecheck.records.results import ENDED_EARLY, UNHASHED, Results, StoredRun
from isecheck.resources import ROOT, SHIPPED, shown
from isecheck.runtime import cache

__all__ = ["StaleInput", "differences"]


@dataclass(frozen=True)
class StaleInput:
    # "changed", "missing", "new" or "unknown".
    kind: str
    file: str
    reason: str = ""


def _project(run: StoredRun) -> Path:
    """Where the run's relative names start: here, unless none is here and the results have not moved."""
    names = [name for name in run.mapping("inputs") if not name.startswith((SHIPPED, "/"))]
    directory = Path(run.about.get("directory", ""))
    written = directory / run.about.get("out", "") / "results.json"
    unmoved = os.path.isfile(written) and written.samefile(run.file)  # noqa: PTH113 - takes any name
    return directory if unmoved and not any(map(os.path.lexists, names)) else Path.cwd()


def _located(name: str, project: Path) -> tuple[Path, str]:
    """The path, and how to show it."""
    if name.startswith(SHIPPED):
        return ROOT / name.removeprefix(SHIPPED), name
    return project / name, shown(project / name)


def _other_files(run: StoredRun, project: Path) -> Iterator[StaleInput]:
    """Where the same command would now read a file that the run did not."""
    for name, target in run.mapping("links").items():
        (link, label), (end, old) = _located(name, project), _located(target, project)
        if not os.path.lexists(link):
            yield StaleInput("missing", label)
        elif os.path.exists(end) and os.path.realpath(link) != os.path.realpath(end):  # noqa: PTH110
            yield StaleInput("changed", label, f"it was a link to {old}")
    for path, label in (_located(name, project) for name in run.about.get("absent", ())):
        if os.path.isfile(path):  # noqa: PTH113
            yield StaleInput("new", label, "an include would now find it")
    for name, listed in run.mapping("listings").items():
        folder = _located(name, project)[0]
        with suppress(OSError, ValueError):
            for new in (source for source in source_names(folder) if source not in listed):
                yield StaleInput("new", shown(folder / new), "it is a source in an --impl folder")


def _compare(name: str, digest: str, project: Path) -> StaleInput | None:
    path, label = _located(name, project)
    if digest == UNHASHED:
        return StaleInput("unknown", label, "it was a pipe, or changed during the run")
    if not os.path.isfile(path):  # noqa: PTH113
        return StaleInput("missing", label)
    try:
        return None if cache.file_digest(path) == digest else StaleInput("changed", label)
    except OSError as error:
        return StaleInput("unknown", label, error.strerror or "")


def differences(results: Results) -> list[StaleInput]:
    """Empty only if there are checks, and every file that they rest on has its recorded hash."""
    standing = dict.fromkeys(entry.run for entry in results.entries)
    if not standing:
        return [StaleInput("unknown", shown(run.file), "it holds no check") for run in results.runs] or [
            StaleInput("unknown", "the results", "they hold no run")
        ]
    found: list[StaleInput | None] = []
    for run in standing:
        if ENDED_EARLY in run.about:
            cause = run.about[ENDED_EARLY].partition("\n")[0]
            found.append(StaleInput("unknown", shown(run.file), f"its run did not finish: {cause}"))
        elif not run.mapping("inputs"):
            found.append(StaleInput("unknown", shown(run.file), "it records no hashes of its inputs"))
        elif (version := run.about.get("isecheck")) != __version__:
            found.append(StaleInput("changed", "isecheck", f"from version {version} to {__version__}"))
        project = _project(run)
        found += [_compare(name, digest, project) for name, digest in run.mapping("inputs").items()]
        found += _other_files(run, project)
    return list(dict.fromkeys(filter(None, found)))
