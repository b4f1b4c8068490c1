"""The output folder, which one run has to itself."""

import fcntl
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from isecheck.errors import InputError, ToolError
from isecheck.runtime import progress

__all__ = ["make_writable", "reserved", "writing"]


def make_writable(folder: Path, option: str) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"{option}: cannot make the folder {folder}: {error.strerror}") from error
    if not os.access(folder, os.W_OK):
        raise InputError(f"{option}: cannot write to {folder}")


@contextmanager
def reserved(out: Path) -> Iterator[None]:
    """Two runs in one folder would mix their evidence and their results."""
    make_writable(out, "--out")
    folder = os.open(out, os.O_RDONLY)
    try:
        try:
            fcntl.flock(folder, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            progress.note(f"waiting for another run that writes to {out}; give each its own --out")
            with progress.doing("waiting for the other run"):
                fcntl.flock(folder, fcntl.LOCK_EX)
        except OSError:
            # NFS locks only files.
            from filelock import FileLock

            with FileLock(out / ".lock"):
                yield
            return
        yield
    finally:
        os.close(folder)


@contextmanager
def writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise ToolError(f"cannot write {path}: {error.strerror}") from error
