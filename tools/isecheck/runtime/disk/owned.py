"""Writes among the user's files. Only what isecheck wrote, and nobody edited, is replaced or removed.

Anything else that is in the way gets a new name beside its old one.
"""

import hashlib
import itertools
import json
import os
import re
from collections.abc import Collection, Mapping
from contextlib import suppress
from pathlib import Path

from isecheck.runtime import progress

__all__ = ["LEDGER", "Ledger", "is_stream", "vacate_signed", "write_signed"]

LEDGER = ".made-by-isecheck"
_PARTIAL = f"{LEDGER}.partial"
_SIGNATURE = re.compile(rb"(?:<!--|//) written by isecheck, sha256 ([0-9a-f]{64})(?: -->)?\n")


def _hash(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _set_aside(path: Path) -> None:
    names = (path.with_name(f"{path.name}.kept-{number}") for number in itertools.count(1))
    kept = path.rename(next(name for name in names if not os.path.lexists(name)))
    progress.note(f"{path} is not as isecheck wrote it, so it is now {kept.name}")


def _replace(path: Path, content: bytes) -> None:
    """No reader ever finds a part of the file."""
    partial = path.with_name(_PARTIAL)
    try:
        partial.write_bytes(content)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


class Ledger:
    """The files that isecheck wrote under a folder, by their relative names."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        # A file that is being replaced has two hashes.
        self._hashes: dict[str, list[str]] = {}
        # Without a readable ledger, every file counts as the user's.
        with suppress(OSError, ValueError, TypeError, KeyError, AttributeError):
            listed = json.loads((folder / LEDGER).read_bytes())["files"].items()
            self._hashes = {
                name: list(hashes)
                for name, hashes in listed
                if not name.startswith("/") and ".." not in Path(name).parts
            }

    def _save(self) -> None:
        _replace(self._folder / LEDGER, json.dumps({"version": 1, "files": self._hashes}).encode())

    def _subfolders(self, name: str) -> list[Path]:
        """Those that hold the file, from the outermost."""
        return [self._folder / parent for parent in reversed(Path(name).parents[:-1])]

    def _owns(self, name: str) -> bool:
        path = self._folder / name
        with suppress(OSError):
            if path.is_file() and not any(part.is_symlink() for part in (*self._subfolders(name), path)):
                return _hash(path.read_bytes()) in self._hashes.get(name, ())
        return False

    def write(self, files: Mapping[str, bytes]) -> None:
        new = {name: [_hash(content)] for name, content in files.items()}
        # The ledger goes first, so that a run that is killed leaves no file unlisted.
        self._hashes |= {name: [*self._hashes.get(name, ()), *hashes] for name, hashes in new.items()}
        self._save()
        for name, content in files.items():
            for folder in self._subfolders(name):
                if folder.is_symlink() or (folder.exists() and not folder.is_dir()):
                    _set_aside(folder)
                folder.mkdir(exist_ok=True)
            if os.path.lexists(self._folder / name) and not self._owns(name):
                _set_aside(self._folder / name)
            _replace(self._folder / name, content)
        self._hashes |= new
        self._save()

    def remove(self, names: Collection[str] | None = None) -> None:
        """Remove these files, or all, and the subfolders that this leaves empty."""
        for name in [name for name in self._hashes if names is None or name in names]:
            if self._owns(name):
                (self._folder / name).unlink()
                with suppress(OSError):
                    for folder in reversed(self._subfolders(name)):
                        folder.rmdir()
            del self._hashes[name]
        self._save()

    def vacate(self, names: Collection[str]) -> None:
        """Leave no file under these names."""
        for name in names:
            if os.path.lexists(self._folder / name) and not self._owns(name):
                _set_aside(self._folder / name)
        self.remove(names)


def is_stream(path: Path) -> bool:
    """Whether it is a device, a pipe or an open descriptor, which holds nothing to keep or to replace."""
    if str(path.absolute()).startswith(("/dev/fd/", "/dev/std", "/proc/")):
        return True
    return os.path.exists(path) and not path.is_file() and not path.is_dir()  # noqa: PTH110 - takes any name


def _is_signed(path: Path) -> bool:
    content = path.read_bytes()
    start = content.rfind(b"\n", 0, -1) + 1
    signature = _SIGNATURE.fullmatch(content, start)
    return signature is not None and signature[1].decode() == _hash(content[:start])


def vacate_signed(path: Path) -> None:
    if path.is_file() and _is_signed(path):
        path.resolve().unlink()
    elif path.is_file():
        _set_aside(path)


def write_signed(path: Path, content: bytes, comment: str = "<!-- {} -->") -> None:
    """For a file whose place the user names, where a ledger would be litter: its last line has its hash."""
    if is_stream(path):
        path.write_bytes(content)
        return
    if path.is_file() and path.stat().st_size and not _is_signed(path):
        _set_aside(path.resolve() if path.is_symlink() else path)
    content = content.removesuffix(b"\n") + b"\n"
    signature = comment.format(f"written by isecheck, sha256 {_hash(content)}")
    file = path.open("wb")
    try:
        with file:
            file.write(content + signature.encode() + b"\n")
    except OSError:
        # A reader could take a part of the file for all of it.
        with suppress(OSError):
            os.truncate(path, 0)
        raise
