"""Jobs work in a private folder, from which their evidence is copied to the output folder.

So no tool reads or overwrites a file of the user's there, and isecheck knows exactly which files it wrote.
"""

import dataclasses
import os
import shlex
import shutil
import threading
from contextlib import suppress
from pathlib import Path

from isecheck.errors import InputError
from isecheck.records.check import Check
from isecheck.runtime.disk.owned import LEDGER, Ledger
from isecheck.runtime.jobs.job import Settings

__all__ = ["MARKER", "PrivateOutput", "claim"]

# Marks a job's own folder. In the output folder it lists the job's files.
MARKER = LEDGER
# The details that hold a shell command.
_COMMANDS = ("rerun", "replay")


def claim(folder: Path, settings: Settings) -> None:
    """Leave a job's folder, under the private `settings.out`, marked and otherwise empty."""
    if settings.on_claim:
        settings.on_claim(folder)
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True, exist_ok=True)
    (folder / MARKER).touch()


def _foreign_file(folder: Path) -> Path | None:
    if (folder / MARKER).exists():
        return None
    for path in sorted(folder.iterdir()):
        if found := _foreign_file(path) if path.is_dir() and not path.is_symlink() else path:
            return found
    return None


class PrivateOutput:
    def __init__(self, private: Path, out: Path) -> None:
        self._private, self._out = private, out
        self._lock = threading.RLock()
        # By job's folder: the size and time that each file had when it was copied.
        self._copied: dict[Path, dict[str, tuple[int, int]]] = {private: {}}

    def _public(self, path: Path) -> Path:
        return self._out / path.relative_to(self._private)

    def clear(self, folder: Path) -> None:
        """Remove what an earlier run of this folder's job left in the output folder."""
        public = self._public(folder)
        with self._lock:
            public.mkdir(parents=True, exist_ok=True)
            if foreign := _foreign_file(public):
                raise InputError(
                    f"--out: isecheck needs {public} for its evidence, but did not write {foreign}; "
                    "move that, or name another output folder"
                )
            Ledger(public).remove()
            self._copied[folder] = {}

    def _files(self) -> dict[Path, dict[str, tuple[int, int]]]:
        """As `_copied`, for the files that are there now."""
        found: dict[Path, dict[str, tuple[int, int]]] = {}
        owners = {self._private.parent: self._private}
        for parent, _, names in os.walk(self._private):
            folder = Path(parent)
            owner = owners[folder] = folder if MARKER in names else owners[folder.parent]
            files = found.setdefault(owner, {})
            for path in (folder / name for name in names if name != MARKER):
                # Other jobs are still at work.
                with suppress(FileNotFoundError):
                    status = path.stat()
                    files[str(path.relative_to(owner))] = status.st_size, status.st_mtime_ns
        return found

    def deliver(self) -> None:
        """Bring the output folder up to date. Raises OSError and InputError."""
        with self._lock:
            for owner, files in self._files().items():
                if owner not in self._copied:
                    self.clear(owner)
                if files == (copied := self._copied[owner]):
                    continue
                changed = {}
                for name in (name for name in files if files[name] != copied.get(name)):
                    with suppress(FileNotFoundError):
                        changed[name] = (owner / name).read_bytes()
                self._public(owner).mkdir(parents=True, exist_ok=True)
                ledger = Ledger(self._public(owner))
                ledger.write(changed)
                if gone := copied.keys() - files.keys():
                    ledger.remove(gone)
                self._copied[owner] = files

    def _renamed(self, text: str, is_command: bool = False) -> str:
        private, out = str(self._private), str(self._out)
        if is_command:
            out = f"./{out}" if out.startswith("-") else out
            text = text.replace(f"'{private}", "'" + out.replace("'", "'\"'\"'"))
        return text.replace(private, shlex.quote(out) if is_command else out)

    def published(self, check: Check) -> Check:
        """The check, with its text naming the output folder."""
        details = {label: self._renamed(text, label in _COMMANDS) for label, text in check.details.items()}
        return dataclasses.replace(check, summary=self._renamed(check.summary), details=details)
