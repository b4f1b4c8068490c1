"""Installs packages from conda-forge. Run as a program, so that an interruption can end it."""

import asyncio
import contextlib
import ctypes
import functools
import hashlib
import os
import signal
import sys
from collections.abc import Sequence
from pathlib import Path

from isecheck.errors import SetupError
from isecheck.resources import tools_folder
from isecheck.runtime import process

__all__ = ["install"]

# This file's own folder must not come first on the module path.
_PLAIN_PATH = {"PYTHONSAFEPATH": "1"}
_PR_SET_PDEATHSIG = 1
_PLATFORM = "linux-64"


def install(packages: Sequence[str], prefix: Path) -> None:
    finished = process.run([sys.executable, __file__, prefix, *packages], env=_PLAIN_PATH, check=False)
    if finished.status:
        raise SetupError(f"conda-forge cannot be reached or lacks the package ({finished.tail(1)})")


async def _solve_and_link(packages: Sequence[str], prefix: Path) -> None:
    import rattler

    # Whole packages stay here, so an interrupted install picks up where it stopped.
    downloads = tools_folder() / "downloads" / "conda"
    # With the solution beside its packages, the same install needs no network again.
    solution = (
        downloads / "solutions" / f"{hashlib.sha256(' '.join(packages).encode()).hexdigest()[:32]}.lock"
    )
    link = functools.partial(
        rattler.install, target_prefix=prefix, cache_dir=downloads / "packages", show_progress=False
    )
    if solution.exists():
        # It may be damaged, or name packages that are gone from both this folder and the channel.
        with contextlib.suppress(Exception):
            stored = rattler.LockFile.from_path(solution).default_environment()
            if stored and (records := stored.conda_repodata_records().get(_PLATFORM)):
                return await link(records)
    records = await rattler.solve(
        [os.environ.get("ISECHECK_CONDA_CHANNEL") or "conda-forge"],
        packages,
        gateway=rattler.Gateway(cache_dir=downloads / "index"),
        virtual_packages=rattler.VirtualPackage.detect(),
    )
    await link(records)
    platform = rattler.LockPlatform(_PLATFORM)
    lock = rattler.LockFile([platform])
    for record in records:
        lock.add_conda_package("default", platform, record)
    solution.parent.mkdir(exist_ok=True)
    partial = solution.with_suffix(f".{os.getpid()}.partial")
    lock.to_path(partial)
    partial.replace(solution)


if __name__ == "__main__":
    # If isecheck is killed, its lock is gone, and the next install must not find this one still writing.
    ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, int(signal.SIGKILL))
    status = 0
    try:
        asyncio.run(_solve_and_link(sys.argv[2:], Path(sys.argv[1])))
    except Exception as error:
        print(" ".join(str(error).split())[:300], flush=True)
        status = 1
    # Rattler's threads can crash the interpreter as it shuts down.
    os._exit(status)
