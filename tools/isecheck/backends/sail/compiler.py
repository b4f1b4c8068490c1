"""Runs the Sail compiler on an ISE between the two halves of the prelude."""

import contextlib
import hashlib
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from isecheck.backends.sail.sources import sources
from isecheck.errors import InputError, ToolError
from isecheck.records.ise import Ise
from isecheck.resources import ROOT, cache_folder, shown
from isecheck.runtime import cache, process, toolchain

__all__ = ["PRELUDE", "Workspace", "library_folder"]

PRELUDE = ROOT / "specs" / "prelude"
_MEMO = "z3.memo"
# A translation takes seconds. One that explodes eats a gigabyte a minute.
_SECONDS = 240
_STATEFUL = PRELUDE / "stateful.sail"
_STATEFUL_NAMES = re.compile(r"\b(sp|load_word|store_word)\b")
_COPY = re.compile(r"(?<![\w/])(s\d+/\.\./)*s\d+/[^\n:/]+(?=:\d+\.)")


def _sail(arguments: Sequence[str | Path], folder: Path | None = None) -> process.Finished:
    sail, z3 = toolchain.require("sail"), toolchain.require("z3")
    return process.run([sail.path, *arguments], cwd=folder, env=z3.env, timeout=_SECONDS, check=False)


def _stops_at_a_stateful_name(finished: process.Finished) -> bool:
    return finished.status == 1 and bool(_STATEFUL_NAMES.search(finished.text))


def library_folder() -> Path:
    """Where Sail keeps its C runtime."""
    return Path(_sail(["--dir"]).stdout.decode().strip()) / "lib"


def _shared_memo() -> Path:
    return cache_folder() / "z3-memo" / cache.digest(toolchain.require("sail"), toolchain.require("z3"))


def _read_memo() -> bytes:
    with contextlib.suppress(OSError):
        stored = _shared_memo().read_bytes()
        if stored[:32] == hashlib.sha256(stored[32:]).digest():
            return stored[32:]
    return b""


@dataclass(frozen=True)
class Workspace:
    """A scratch folder in which Sail runs, on a copy of the ISE's snapshot."""

    ise: Ise
    folder: Path

    @property
    def own_files(self) -> list[str]:
        """Write the copy, and give the names of the ISE's types and sources in it."""
        files = sources(self.ise)
        files.write(self.folder)
        return [files.name(index) for index in range(len(self.ise.sail.types) + len(self.ise.sail.sources))]

    def original(self, name: str) -> Path:
        """The user's file behind a name that Sail reports."""
        files = sources(self.ise)
        index = files.index(name)
        return (self.folder / name).resolve() if index is None else files.paths[index]

    def run(self, options: Sequence[str], step: str | None = None, packing: bool = False) -> None:
        """Compile, with the text of a last file if one is given, and with packing.sail if that needs it."""
        own, types = self.own_files, len(self.ise.sail.types)
        files: list[str | Path] = [
            *(PRELUDE / f"{name}.sail" for name in (f"rv{self.ise.xlen}", "bits", "hart", "memory")),
            _STATEFUL,
            *([PRELUDE / "packing.sail"] if packing else []),
            *own[:types],
            PRELUDE / "instructions.sail",
            *own[types:],
            PRELUDE / "end.sail",
        ]
        if step:
            (self.folder / "step.sail").write_text(step)
            files.append("step.sail")
        # Sail starts Z3 once for each new constraint, which is most of its time without this.
        memo = self.folder / _MEMO
        memo.write_bytes(_read_memo())
        flags = ["--no-color", "--no-warn", "--memo-z3-path", _MEMO, *options]
        finished = _sail([*flags, *files], self.folder)
        if _stops_at_a_stateful_name(finished):
            # Sail has one name space, and the ISE may have its own use for these names.
            without = _sail([*flags, *(file for file in files if file != _STATEFUL)], self.folder)
            finished = finished if _stops_at_a_stateful_name(without) else without
        if finished.status:
            raise self._failure(finished)
        self._share(memo.read_bytes())

    @staticmethod
    def _share(memo: bytes) -> None:
        with cache.locked(_shared_memo()):
            if len(memo) > len(_read_memo()):
                _shared_memo().write_bytes(hashlib.sha256(memo).digest() + memo)

    def _failure(self, finished: process.Finished) -> Exception:
        for mark, refusal in sources(self.ise).marks.items():
            if re.search(rf"\| {mark}$", finished.text, re.MULTILINE):
                return InputError(refusal)
        lines = finished.text.strip().splitlines()[:30]
        message = _COPY.sub(lambda found: shown(self.original(found[0])), "\n".join(lines))
        # Sail's runtime exits with 2 when it crashes or runs out of memory.
        if finished.status != 1 or not finished.refused():
            return ToolError(f"sail exited with status {finished.status}\n{message}")
        return InputError(f"Sail refuses the specification of {shown(self.ise.manifest)}:\n{message}")
