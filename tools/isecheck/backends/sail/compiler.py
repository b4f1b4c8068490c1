"""Runs the Sail compiler on an ISE between the two halves of the prelude."""

import functools
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from isecheck.backends.sail.library import PRELUDE, unknown_name
from isecheck.backends.sail.solver import run_sail
from isecheck.backends.sail.sources import SailFiles, sources
from isecheck.errors import InputError, ToolError
from isecheck.readers.sail import definitions
from isecheck.records.ise import Ise
from isecheck.resources import shown
from isecheck.runtime import cache, process, toolchain

__all__ = ["Workspace", "library_folder", "own_digest"]

# A translation takes seconds. One that explodes eats a gigabyte a minute.
_SECONDS = 240
_STATEFUL = PRELUDE / "stateful.sail"
_STATEFUL_NAMES = re.compile(r"\b(sp|load_word|store_word)\b")
_COPY = re.compile(r"(?<![\w/])(s\d+/\.\./)*s\d+/[^\n:/]+(?=:\d+\.)")


@functools.cache
def own_digest() -> str:
    """Of the prelude and this back end, on which each of its builds depends."""
    return cache.digest(PRELUDE, Path(__file__).parent, Path(definitions.__file__).parent)


def _stops_at_a_stateful_name(finished: process.Finished) -> bool:
    return finished.status == 1 and bool(_STATEFUL_NAMES.search(finished.text))


def library_folder() -> Path:
    """Where Sail keeps its C runtime."""
    return Path(process.run([toolchain.require("sail").path, "--dir"]).stdout.decode().strip()) / "lib"


@dataclass(frozen=True)
class Workspace:
    """A scratch folder in which Sail runs, on a copy of the ISE's snapshot."""

    ise: Ise
    folder: Path

    @property
    def files(self) -> SailFiles:
        return sources(self.ise)

    def write(self) -> tuple[list[str], list[str]]:
        """Write the copy, and name what Sail reads before the union of instructions, and after."""
        files, types = self.files, len(self.ise.sail.types)
        files.write(self.folder)
        names = [files.name(index) for index in range(types + len(self.ise.sail.sources))]
        library = [] if files.library is None else [files.name(files.library)]
        return [*library, *names[:types]], names[types:]

    def original(self, name: str) -> Path:
        """The user's file behind a name that Sail reports."""
        files = sources(self.ise)
        index = files.index(name)
        return (self.folder / name).resolve() if index is None else files.paths[index]

    def run(self, options: Sequence[str], step: str | None = None, packing: bool = False) -> None:
        """Compile, with the text of a last file if one is given, and with packing.sail if that needs it."""
        types, clauses = self.write()
        files: list[str | Path] = [
            *(PRELUDE / f"{name}.sail" for name in (f"rv{self.ise.xlen}", "bits", "hart", "memory")),
            _STATEFUL,
            *([PRELUDE / "packing.sail"] if packing else []),
            *types,
            PRELUDE / "instructions.sail",
            *clauses,
            PRELUDE / "end.sail",
        ]
        if step:
            (self.folder / "step.sail").write_text(step)
            files.append("step.sail")
        # Sail would rewrite and check the 64 mappings of this file in each of its passes.
        if not any("hex_bits" in text for text in (step or "", *self.files.copies)):
            options = ["-D", "_HEX_BITS", *options]
        finished = run_sail([*options, *files], self.folder, _SECONDS)
        if _stops_at_a_stateful_name(finished):
            # Sail has one name space, and the ISE may have its own use for these names.
            without = run_sail(
                [*options, *(file for file in files if file != _STATEFUL)], self.folder, _SECONDS
            )
            finished = finished if _stops_at_a_stateful_name(without) else without
        if finished.status:
            raise self._failure(finished)

    def _failure(self, finished: process.Finished) -> Exception:
        for mark, refusal in sources(self.ise).marks.items():
            if re.search(rf"\| {mark}$", finished.text, re.MULTILINE):
                return InputError(refusal)
        lines = finished.text.strip().splitlines()[:30]
        message = _COPY.sub(lambda found: shown(self.original(found[0])), "\n".join(lines))
        # Sail's runtime exits with 2 when it crashes or runs out of memory.
        if finished.status != 1 or not finished.refused():
            return ToolError(f"sail exited with status {finished.status}\n{message}")
        hint = unknown_name(message, self.files.copies, library_folder())
        return InputError(f"Sail refuses the specification of {shown(self.ise.manifest)}:\n{message}{hint}")
