"""Reads the files that verdicts rest on, so that a run sees one version of each and its results name that."""

from contextlib import suppress
from pathlib import Path

from isecheck.readers.text import decoded, existing_file, read_text
from isecheck.runtime.disk import view

__all__ = ["input_file", "input_text", "note_folder", "source_names"]


def input_file(path: Path, max_bytes: int, context: str = "") -> Path:
    """As `existing_file`."""
    found, disk = existing_file(path, max_bytes, context), view.current()
    return disk.follow(path) if disk.is_file(path) else found


def source_names(folder: Path) -> list[str]:
    """The C and assembly files of an --impl folder. Raises OSError."""
    return sorted(path.name for path in folder.glob("[!.]*.[csS]"))


def note_folder(folder: Path) -> None:
    """Remember what an --impl folder is and holds, since every source in it is compiled."""
    with suppress(OSError):
        disk = view.current()
        disk.listings.setdefault(disk.follow(folder), source_names(folder))


def input_text(path: Path, max_bytes: int) -> str:
    """As `read_text`."""
    disk = view.current()
    if not disk.is_file(path):
        return read_text(path, max_bytes)
    if disk.real(path) not in disk.files:
        existing_file(path, max_bytes)
    return decoded(disk.read(path), path)
