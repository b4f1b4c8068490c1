"""A job with the user's files that it reads, packed for a machine that shares no disk with this one."""

import io
import os
import pickle
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from isecheck.resources import PACKAGE, ROOT, cache_folder, shown
from isecheck.runtime import cache
from isecheck.runtime.jobs.job import Job
from isecheck.runtime.jobs.user_files import UserFiles, gather

__all__ = ["JobBundle", "pack", "user_paths"]

# A worker has its own copy of these.
_SHIPPED = {name: ROOT / name for name in ("specs", "rtl", "formal", "arch-tests", "ref-models")}
_SHIPPED["package"] = PACKAGE
_KIND = "user-files"


def _under(mirror: Path, path: Path) -> Path:
    return mirror / path.relative_to("/") if path.is_absolute() else path


class _Packer(pickle.Pickler):
    def __init__(self, job: Job) -> None:
        self.buffer = io.BytesIO()
        super().__init__(self.buffer)
        self.user_paths: list[Path] = []
        self.dump(job)

    def persistent_id(self, obj: object) -> tuple[str, str] | None:
        if not isinstance(obj, Path):
            return None
        for name, folder in _SHIPPED.items():
            if obj.is_relative_to(folder) and ".." not in obj.parts:
                return name, str(obj.relative_to(folder))
        self.user_paths.append(obj)
        return "user", str(obj)


class _Unpacker(pickle.Unpickler):
    def __init__(self, packed: bytes, mirror: Path) -> None:
        super().__init__(io.BytesIO(packed))
        self.mirror = mirror

    def persistent_load(self, pid: tuple[str, str]) -> Path:
        owner, path = pid
        return _under(self.mirror, Path(path)) if owner == "user" else _SHIPPED[owner] / path


@dataclass(frozen=True)
class JobBundle:
    job: bytes
    files: UserFiles
    working_folder: Path
    # How messages name each shipped folder on the user's machine.
    shipped_names: dict[str, str]

    def _mirror(self) -> Path:
        """The user's files in a cache entry, so that their paths, and builds from them, recur."""
        files = self.files
        listing = sorted((str(path), text, path in files.programs) for path, text in files.contents.items())
        shape = sorted(files.folders), sorted(files.links.items())
        key = cache.digest(listing, shape, str(cache_folder().resolve()))
        mirror = cache_folder().resolve() / _KIND / key / "root"

        def redirected(path: Path, text: bytes) -> bytes:
            for name in map(os.fsencode, files.absolute_names[path]):
                for quote in (b'"', b"'", b"<"):
                    text = text.replace(quote + name, quote + bytes(mirror) + name)
            return text

        def fill(entry: Path) -> None:
            files.write(entry / mirror.name, redirected)
            for path in files.programs:
                _under(entry / mirror.name, path).chmod(0o755)

        cache.build(_KIND, key, fill)
        return mirror

    def open(self) -> tuple[Job, dict[str, str]]:
        """Enter the copy of the user's working folder.

        Returns the job, and for each folder here the name that the user knows it by.
        """
        mirror = self._mirror()
        os.chdir(_under(mirror, self.working_folder))
        names = {str(mirror): ""} | {str(_SHIPPED[name]): text for name, text in self.shipped_names.items()}
        return _Unpacker(self.job, mirror).load(), names


def user_paths(job: Job) -> list[Path]:
    return _Packer(job).user_paths


def pack(job: Job, snapshots: Sequence[Path] = ()) -> JobBundle:
    """`snapshots` are further files that the job is known to read."""
    packer = _Packer(job)
    names = {name: shown(folder) for name, folder in _SHIPPED.items()}
    own = [path for path in snapshots if not any(map(path.is_relative_to, _SHIPPED.values()))]
    files = gather([*packer.user_paths, *own], nearby=True)
    return JobBundle(packer.buffer.getvalue(), files, Path.cwd(), names)
