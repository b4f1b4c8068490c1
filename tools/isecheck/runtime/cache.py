"""Folders of build products and verdicts, named by the content of their inputs."""

import dataclasses
import errno
import hashlib
import json
import os
import shutil
import tempfile
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from isecheck.errors import SetupError, ToolKilled
from isecheck.resources import cache_folder
from isecheck.runtime import disk, leases, process, progress

__all__ = [
    "SEAL",
    "build",
    "digest",
    "file_digest",
    "files_under",
    "find",
    "locked",
    "scratch",
    "withdraw",
]

# Lists an entry's files with their hashes, so that a damaged entry is never served.
SEAL = ".seal.json"
_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


def file_digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def files_under(folder: Path) -> list[Path]:
    return sorted(p for p in folder.rglob("*") if p.is_file() and "__pycache__" not in p.parts)


def _plain(value: object) -> object:
    if isinstance(value, Path):
        if value.is_dir():
            return {str(p.relative_to(value)): file_digest(p) for p in files_under(value)}
        return {"file": value.name, "sha256": file_digest(value)}
    if isinstance(value, bytes):
        return {"sha256": hashlib.sha256(value).hexdigest()}
    if isinstance(value, Mapping):
        return dict(value)
    if dataclasses.is_dataclass(value):
        return {f.name: getattr(value, f.name) for f in dataclasses.fields(value) if f.compare}
    raise TypeError(f"{type(value).__name__} cannot be part of a cache key")


def digest(*inputs: object) -> str:
    """A key for JSON-like values, bytes and dataclasses. A Path stands for its name and content.

    Dataclass fields with compare=False are left out.
    """
    return hashlib.sha256(json.dumps(inputs, default=_plain).encode()).hexdigest()[:32]


def _unwritable(folder: Path, error: OSError) -> Exception:
    if error.errno in _NO_ROOM or isinstance(error, shutil.Error):
        return ToolKilled(f'there is no room in {folder}; make some, as with "isecheck cache prune"')
    variable = "ISECHECK_CACHE" if folder.is_relative_to(cache_folder()) else "ISECHECK_TOOLS"
    return SetupError(f"cannot write to {folder}: {error.strerror}; name another folder in {variable}")


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Keep other threads and processes from working on `path`."""
    with leases.using(cache_folder()):
        lock = FileLock(path.with_name(f".{path.name}.lock"))
    with ExitStack() as stack:
        while not lock.is_locked:
            try:
                path.parent.mkdir(parents=True, exist_ok=True)
                stack.enter_context(lock.acquire(timeout=0.5, poll_interval=0.02))
            except Timeout:
                if process.is_stopping():
                    raise ToolKilled("the run was stopped") from None
            except OSError as error:
                raise _unwritable(path.parent, error) from error
        yield


@contextmanager
def scratch() -> Iterator[Path]:
    """A temporary folder. It is not in the cache, whose path may hold spaces that tools trip on."""
    with tempfile.TemporaryDirectory(prefix="isecheck-", ignore_cleanup_errors=True) as folder:
        yield Path(folder)


def _contents(folder: Path) -> dict[str, str]:
    return {str(p.relative_to(folder)): file_digest(p) for p in files_under(folder) if p.name != SEAL}


def find(kind: str, key: str, root: Path | None = None) -> Path | None:
    """The entry's folder, if it is there and whole."""
    entry = (root or cache_folder()) / kind / key
    with leases.using(cache_folder()), suppress(OSError):
        os.utime(entry)  # Pruning drops what has not been used for longest.
    try:
        if json.loads((entry / SEAL).read_bytes()) != _contents(entry):
            return None
    except (OSError, ValueError):
        return None
    return entry


def withdraw(kind: str, key: str) -> None:
    """Keep an entry from being served again."""
    with suppress(OSError):
        (cache_folder() / kind / key / SEAL).write_text("null")


def build(kind: str, key: str, fill: Callable[[Path], None], root: Path | None = None) -> Path:
    """The entry's folder, made by `fill` unless it is there. Treat it as read-only.

    `fill` works in a temporary folder, which becomes the entry only when it returns.
    """
    if found := find(kind, key, root):
        return found
    entry = (root or cache_folder()) / kind / key
    with progress.doing(f"building {kind}"), locked(entry):
        if found := find(kind, key, root):
            return found
        staging = entry.with_name(f".{key}.partial")
        for leftover in (entry, staging):
            shutil.rmtree(leftover, ignore_errors=True)
        try:
            with scratch() as folder:
                with disk.whole_writes(folder):
                    fill(folder)
                (folder / SEAL).write_text(json.dumps(_contents(folder)))
                folder.chmod(0o755)
                try:
                    shutil.move(folder, staging)
                    os.utime(staging)
                    staging.rename(entry)
                except OSError as error:
                    raise _unwritable(entry.parent, error) from error
        finally:
            shutil.rmtree(staging, ignore_errors=True)
    return entry
