"""A job's folder under the output folder. It is marked, so that a user's own is never emptied."""

import shutil
from pathlib import Path

from isecheck.errors import InputError

__all__ = ["MARKER", "claim"]

MARKER = ".made-by-isecheck"


def _foreign_file(folder: Path) -> Path | None:
    if (folder / MARKER).exists():
        return None
    for path in sorted(folder.iterdir()):
        if found := _foreign_file(path) if path.is_dir() and not path.is_symlink() else path:
            return found
    return None


def claim(folder: Path) -> None:
    """Leave the folder there, marked and otherwise empty."""
    folder.mkdir(parents=True, exist_ok=True)
    if foreign := _foreign_file(folder):
        raise InputError(
            f"--out: isecheck empties {folder} for its evidence, but did not write {foreign}; "
            "move that, or name another output folder"
        )
    (folder / MARKER).touch()
    for path in folder.iterdir():
        if path.is_dir() and not path.is_symlink():
            shutil.rmtree(path)
        elif path.name != MARKER:
            path.unlink()
