"""Distrusts what was written on a full disk, since Yosys and others exit with 0 after a short write."""

import os
import resource
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from isecheck.errors import ToolKilled

__all__ = ["whole_writes"]

# More than nothing, since another job may free some space between a short write and the look at it.
_HEADROOM_MEBIBYTES = 16
# File times come from a coarser clock.
_CLOCK_SLACK_SECONDS = 1


def _require_room() -> None:
    folder = tempfile.gettempdir()
    disk = os.statvfs(folder)
    if disk.f_blocks and disk.f_bavail * disk.f_frsize < _HEADROOM_MEBIBYTES << 20:
        raise ToolKilled(
            f"the disk of {folder} is full (under {_HEADROOM_MEBIBYTES} MiB free); make room or set TMPDIR"
        )


def _require_uncut(folder: Path, since: float) -> None:
    limit = resource.getrlimit(resource.RLIMIT_FSIZE)[0]
    for path in folder.rglob("*") if limit != resource.RLIM_INFINITY else ():
        with suppress(OSError):
            if path.is_file() and path.lstat().st_size >= limit and path.lstat().st_mtime >= since:
                raise ToolKilled(f"{path.name} was cut off at the limit on file size (ulimit -f)")


@contextmanager
def whole_writes(folder: Path | None) -> Iterator[None]:
    """Raise ToolKilled unless what the block writes in `folder`, a temporary one, had room."""
    start = time.time() - _CLOCK_SLACK_SECONDS
    _require_room()
    yield
    _require_room()
    if folder:
        _require_uncut(folder, start)
