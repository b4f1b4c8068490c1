"""Tells pruning which cache entries a living process may still hold paths into.

A process locks a lease file before it first uses the cache, and touches each entry that it is given.
Entries touched since the oldest locked lease are in use. The gate keeps a touch and a pruning apart.
"""

import atexit
import fcntl
import os
import threading
import uuid
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

__all__ = ["oldest_lease", "using"]

_FOLDER, _GATE, _SUFFIX = ".isecheck-leases", "gate", ".lease"

_leased: dict[Path, Path] = {}
_lock = threading.Lock()


@contextmanager
def _gate(root: Path, mode: int) -> Iterator[None]:
    (root / _FOLDER).mkdir(parents=True, exist_ok=True)
    with (root / _FOLDER / _GATE).open("a+b") as gate:
        fcntl.flock(gate, mode)
        yield


def _give_back(lease: Path) -> None:
    with suppress(OSError):
        lease.unlink()


def _lease(root: Path) -> None:
    with _lock:
        if root not in _leased:
            lease = root / _FOLDER / f"{uuid.uuid4().hex}{_SUFFIX}"
            # The descriptor stays open, so the lock lasts exactly as long as the process.
            fcntl.flock(os.open(lease, os.O_RDWR | os.O_CREAT, 0o666), fcntl.LOCK_EX)
            _leased[root] = lease
            atexit.register(_give_back, lease)


@contextmanager
def using(root: Path) -> Iterator[None]:
    """Keep pruning out of the block. A cache that cannot be written is read without a lease."""
    with ExitStack() as stack:
        with suppress(OSError):
            stack.enter_context(_gate(root, fcntl.LOCK_SH))
            _lease(root)
        yield


@contextmanager
def oldest_lease(root: Path) -> Iterator[float | None]:
    """When the oldest living user of the cache began, if there is one. No entry is handed out meanwhile."""
    with _gate(root, fcntl.LOCK_EX):
        starts = []
        for lease in (root / _FOLDER).glob(f"*{_SUFFIX}"):
            with suppress(FileNotFoundError), lease.open("rb") as file:
                try:
                    fcntl.flock(file, fcntl.LOCK_SH | fcntl.LOCK_NB)
                except BlockingIOError:
                    starts.append(os.fstat(file.fileno()).st_mtime)
                else:
                    lease.unlink()
        yield min(starts, default=None)
