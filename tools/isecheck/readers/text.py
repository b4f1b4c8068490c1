"""The text of a user's file, however their editor saved it."""

from pathlib import Path

from isecheck.errors import InputError, suggestion
from isecheck.resources import shown
from isecheck.runtime.text import text_of

__all__ = ["MEBIBYTE", "decoded", "existing_file", "read_bytes", "read_text"]

MEBIBYTE = 1 << 20


def existing_file(path: Path, max_bytes: int, context: str = "") -> Path:
    """The absolute path of a readable file within the limit. `context` starts any message."""
    where = f"{context}{shown(path)}"
    try:
        if path.is_dir():
            raise InputError(f"{where}: is a folder, not a file")
        if not path.exists():
            neighbours = [p.name for p in path.parent.iterdir()] if path.parent.is_dir() else []
            raise InputError(f"{where}: no such file{suggestion(path.name, neighbours)}")
        if path.is_file():
            path.open("rb").close()
        if path.stat().st_size > max_bytes:
            raise InputError(f"{where}: larger than the limit of {max_bytes // MEBIBYTE} MiB")
    except OSError as error:
        raise InputError(f"{where}: {error.strerror}") from error
    return path.resolve() if path.is_file() else path


def read_bytes(path: Path, max_bytes: int) -> bytes:
    with existing_file(path, max_bytes).open("rb") as file:
        raw = file.read(max_bytes + 1)
    if len(raw) > max_bytes:
        raise InputError(f"{shown(path)}: larger than the limit of {max_bytes // MEBIBYTE} MiB")
    return raw


def read_text(path: Path, max_bytes: int) -> str:
    return decoded(read_bytes(path, max_bytes), path)


def decoded(raw: bytes, path: Path) -> str:
    """Without any byte-order mark, and with lines that end in LF."""
    text = text_of(raw)
    if "\0" in text:
        raise InputError(f"{shown(path)}: is not a text file; save it as UTF-8 text")
    return text.replace("\r\n", "\n").replace("\r", "\n")
