"""Builds the engine, runs it on a task, and reads what it finds."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path
from typing import Any

from isecheck.backends.equiv.task import Premises, Subject, SymbolicCall, task_text
from isecheck.backends.unit.host_cxx import STRICT, compile_cxx
from isecheck.errors import SetupError, ToolError
from isecheck.resources import tools_folder
from isecheck.runtime import cache, process
from isecheck.runtime.toolchain import installing, require

__all__ = ["SOURCES", "Finding", "Findings", "Verdict", "build", "prove", "run"]

SOURCES = Path(__file__).with_name("cxx")
# The engine keeps to its own deadline. This only ends one that cannot.
_GRACE_SECONDS = 30
# The graph is read at random places.
_HUGE_PAGES = {"GLIBC_TUNABLES": "glibc.malloc.hugetlb=1"}


class Verdict(StrEnum):
    PROVED = "proved"
    REFUTED = "refuted"
    LEAK = "leak"
    OPEN = "open"
    # Out of reach: the reference rests on products or quotients of unknown words.
    PRODUCT = "product"
    # The reference C goes wrong, or cannot be run.
    REFERENCE = "reference"


@dataclass(frozen=True)
class Finding:
    """On one check of one call."""

    call: int
    check: str
    verdict: Verdict
    # Of the fault or the observation, as cxx/claims.h and cxx/execute/machine.h name them.
    kind: str = ""
    pc: int = 0
    value: int = 0
    # Where the two programs part.
    parts: int = 0
    # A counterexample by its fields; for a leak, pairs of them.
    inputs: tuple[Mapping[str, bytes], ...] = ()
    # The number of a name in cxx/task.h, and a bit: garbage that may decide the outcome.
    garbage: Sequence[int] = ()


@dataclass
class Findings:
    findings: list[Finding] = field(default_factory=list)
    # By a call's number, random inputs with the reference's output and status as the engine computes them.
    samples: dict[int, Mapping[str, bytes]] = field(default_factory=dict)
    # The limit that ended the run early. The rest is known only without one.
    exhausted: str | None = None
    # With such a limit, the instruction of the latest call's first open lemma.
    open_at: int = 0
    # The addresses of variables that one call changes and another reads.
    carried: Sequence[int] = ()
    # What every call leaves in each unit's state, lowest bit first: 0, 1, or x.
    states: Sequence[str] = ()
    counts: Mapping[str, int] = field(default_factory=dict)

    @property
    def all_proved(self) -> bool:
        return not self.exhausted and all(finding.verdict is Verdict.PROVED for finding in self.findings)


def build(main: Path = SOURCES / "main.cpp") -> Path:
    """A program from the engine's sources."""
    cadical = require("cadical")

    def fill(into: Path) -> None:
        library = cadical.prefix / "lib"
        options = ["-O2", "-static-libstdc++", f"-I{SOURCES}", "-isystem", str(cadical.prefix / "include")]
        with installing("compiling the engine of equiv"):
            compile_cxx(
                [*STRICT, *options, main, "-o", "equiv", "-L", library, f"-Wl,-rpath,{library}", "-lcadical"],
                into,
            )

    key = cache.digest(SOURCES, main, cadical, str(cadical.prefix), require("verilator"))
    try:
        return cache.build("equiv-engine", key, fill, tools_folder()) / "equiv"
    except (ToolError, OSError) as error:
        raise SetupError(f"cannot compile the engine of equiv in {tools_folder()}: {error}") from error


def run(
    mode: str, subject: Subject, calls: Sequence[SymbolicCall], premises: Premises, seconds: float
) -> str:
    """What the engine prints in one of the modes of cxx/main.cpp."""
    engine = build()
    with cache.scratch() as folder:
        (folder / "base").symlink_to(subject.base)
        for number, (_, netlist) in enumerate(subject.units):
            (folder / f"unit{number}").symlink_to(netlist)
        (folder / "task").write_text(task_text(subject, calls, premises, seconds))
        limit = max(seconds, 0) + _GRACE_SECONDS
        return process.run([engine, mode, "task"], cwd=folder, env=_HUGE_PAGES, timeout=limit).stdout.decode()


def _fields(stored: Mapping[str, str]) -> dict[str, bytes]:
    return {name: bytes.fromhex(digits) for name, digits in stored.items()}


def prove(subject: Subject, calls: Sequence[SymbolicCall], premises: Premises, seconds: float) -> Findings:
    found = Findings(exhausted="the engine gave no summary")
    for text in run("prove", subject, calls, premises, seconds).splitlines():
        line: dict[str, Any] = json.loads(text)
        match line.pop("line"):
            case "finding":
                line |= {"check": bytes.fromhex(line["check"]).decode(), "verdict": Verdict(line["verdict"])}
                line["inputs"] = tuple(map(_fields, line.get("inputs", ())))
                found.findings.append(Finding(**line))
            case "sample":
                number = line.pop("call")
                found.samples[number] = _fields(line)
            case "exhausted":
                found.exhausted, found.open_at = line["cause"], line["parts"]
            case "summary":
                found.carried, found.states = line.pop("carried"), line.pop("states")
                found.exhausted, found.counts = None, line
    return found
