"""The output folder, which one run has to itself."""

import fcntl
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock

from isecheck import toolchain
from isecheck.errors import InputError, ToolError

__all__ = ["make_writable", "reserved", "write_whole"]


def make_writable(folder: Path, option: str) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"{option}: cannot make the folder {folder}: {error.strerror}") from error
    if not os.access(folder, os.W_OK):
        raise InputError(f"{option}: cannot write to {folder}")


@contextmanager
def reserved(out: Path) -> Iterator[None]:
    """Proofs are run from the files here, so another run's would give this one a wrong verdict."""
    make_writable(out, "--out")
    folder = os.open(out, os.O_RDONLY)
    try:
        try:
            fcntl.flock(folder, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            toolchain.progress(f"waiting for another run that writes to {out}; give each its own --out")
            fcntl.flock(folder, fcntl.LOCK_EX)
        except OSError:
            # NFS locks only files.
            with FileLock(out / ".lock"):
                yield
            return
        yield
    finally:
        os.close(folder)


def write_whole(path: Path, write: Callable[[Path], object]) -> None:
    """Leave no part of a file, which a reader could take for all of it."""
    try:
        write(path)
    except OSError as error:
        with suppress(OSError):
            if path.is_file():
                path.unlink()
        raise ToolError(f"cannot write {path}: {error.strerror}") from error
