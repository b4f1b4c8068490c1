"""Moves an export into the user's folder, which may be a checkout full of their own work."""

import json
import os
import shutil
from collections.abc import Sequence
from pathlib import Path

from isecheck.errors import InputError
from isecheck.runtime.cache import file_digest

__all__ = ["LEDGER", "deliver", "exported_files"]

# For each export, the SHA-256 of each file as it was written.
LEDGER = ".isecheck-export.json"
_Exports = dict[str, dict[str, str]]


def _digest(path: Path) -> str | None:
    if path.is_symlink() or not path.is_file():
        return None
    return file_digest(path)


def _read_ledger(path: Path) -> _Exports:
    if not os.path.lexists(path):
        return {}
    try:
        stored = json.loads(path.read_bytes())
        if stored["version"] == 1 and not path.is_symlink():
            return {owner: dict(files.items()) for owner, files in stored["exports"].items()}
    except (OSError, ValueError, KeyError, TypeError, AttributeError):
        pass
    raise InputError(f"{path}: is not a list of exported files that this isecheck can read; delete it")


def exported_files(folder: Path) -> dict[str, list[str]]:
    """By export, the files that it put there."""
    return {owner: list(files) for owner, files in _read_ledger(folder / LEDGER).items()}


def _obstacle(folder: Path, name: str, new: str | None, exports: _Exports) -> str | None:
    target = folder / name
    for parent in target.parents:
        if os.path.lexists(parent) and not parent.is_dir():
            return f"{parent} is not a folder"
    if not os.path.lexists(target):
        return None
    present = _digest(target)
    written = [files[name] for files in exports.values() if name in files]
    if present and present in (new, *written):
        return None
    return f"{target} " + ("has changed since it was exported" if written else "was not written by isecheck")


def deliver(owner: str, staging: Path, files: Sequence[Path], folder: Path) -> list[Path]:
    """Copy all the files or none. Those that only `owner`'s last export had go, unless they were edited."""
    exports = _read_ledger(folder / LEDGER)
    new = {file.as_posix(): _digest(staging / file) or "" for file in files}
    obstacles = [found for name, digest in new.items() if (found := _obstacle(folder, name, digest, exports))]
    if obstacles := list(dict.fromkeys(obstacles)):
        more = f" (and {len(obstacles) - 1} more)" if obstacles[1:] else ""
        raise InputError(f"{obstacles[0]}{more}; nothing was exported. Move it, or give another --out")
    previous = exports.pop(owner, {})
    wanted = {name for listed in (new, *exports.values()) for name in listed}
    try:
        for name in new:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            # A build goes by dates.
            if _digest(folder / name) != new[name]:
                shutil.copy(staging / name, folder / name)
        for name in previous.keys() - wanted:
            stale = folder / name
            if stale.resolve().is_relative_to(folder.resolve()) and _digest(stale) == previous[name]:
                stale.unlink()
        ledger = {"version": 1, "exports": {**exports, owner: new} if new else exports}
        (folder / LEDGER).write_text(json.dumps(ledger, indent=1, sort_keys=True) + "\n")
    except OSError as error:
        raise InputError(f"--out: cannot write {error.filename or folder}: {error.strerror}") from error
    return [folder / name for name in new]
