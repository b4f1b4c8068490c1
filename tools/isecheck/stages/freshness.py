"""Whether stored results still describe the files on disk."""

import os
from dataclasses import dataclass
from pathlib import Path

from isecheck import __version__, cache
from isecheck.records.results import ENDED_EARLY, UNHASHED, Results, Run
from isecheck.resources import ROOT, SHIPPED, shown

__all__ = ["Difference", "differences"]


@dataclass(frozen=True)
class Difference:
    # "changed", "missing" or "unknown".
    kind: str
    file: str
    reason: str = ""


def _project(run: Run) -> Path:
    """Where the run's relative names start: here, unless none is here and the results have not moved."""
    names = [name for name in run.mapping("inputs") if not name.startswith((SHIPPED, "/"))]
    directory = Path(run.about.get("directory", ""))
    written = directory / run.about.get("out", "") / "results.json"
    unmoved = os.path.isfile(written) and written.samefile(run.file)  # noqa: PTH113 - takes any name
    return directory if unmoved and not any(map(os.path.lexists, names)) else Path.cwd()


def _compare(name: str, digest: str, project: Path) -> Difference | None:
    path = ROOT / name.removeprefix(SHIPPED) if name.startswith(SHIPPED) else project / name
    label = name if name.startswith(SHIPPED) else shown(path)
    if digest == UNHASHED:
        return Difference("unknown", label, "it was a pipe, or changed during the run")
    if not os.path.isfile(path):  # noqa: PTH113
        return Difference("missing", label)
    try:
        return None if cache.file_digest(path) == digest else Difference("changed", label)
    except OSError as error:
        return Difference("unknown", label, error.strerror or "")


def differences(results: Results) -> list[Difference]:
    """Empty only if there are checks, and every file that they rest on has its recorded hash."""
    standing = dict.fromkeys(entry.run for entry in results.entries)
    if not standing:
        return [Difference("unknown", shown(run.file), "it holds no check") for run in results.runs] or [
            Difference("unknown", "the results", "they hold no run")
        ]
    found: list[Difference | None] = []
    for run in standing:
        if ENDED_EARLY in run.about:
            cause = run.about[ENDED_EARLY].partition("\n")[0]
            found.append(Difference("unknown", shown(run.file), f"its run did not finish: {cause}"))
        elif not run.mapping("inputs"):
            found.append(Difference("unknown", shown(run.file), "it records no hashes of its inputs"))
        elif (version := run.about.get("isecheck")) != __version__:
            found.append(Difference("changed", "isecheck", f"from version {version} to {__version__}"))
        project = _project(run)
        found += [_compare(name, digest, project) for name, digest in run.mapping("inputs").items()]
    return list(dict.fromkeys(filter(None, found)))
