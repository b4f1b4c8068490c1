"""Users' files as they were at one moment. Tools read a copy of this, and never the files themselves."""

import functools
import hashlib
import threading
import weakref
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Generic, TypeVar

__all__ = ["Pinned", "Snapshot"]

_Owner = TypeVar("_Owner")
_Taken = TypeVar("_Taken")


@dataclass(frozen=True)
class Snapshot:
    # By the absolute path under which each was found, in which a link is still a link.
    files: Mapping[Path, bytes]

    @functools.cached_property
    def hashes(self) -> dict[Path, str]:
        return {path: hashlib.sha256(content).hexdigest() for path, content in self.files.items()}


class Pinned(Generic[_Owner, _Taken]):
    """Calls `take` once for each record, so that every step of a run sees the same files.

    Records are told apart by identity: one that is loaded again, as in the next run, reads the files again.
    """

    def __init__(self, take: Callable[[_Owner], _Taken]) -> None:
        self._take = take
        self._taken: dict[int, _Taken] = {}
        self._lock = threading.RLock()

    def __call__(self, owner: _Owner) -> _Taken:
        with self._lock:
            if id(owner) not in self._taken:
                self._taken[id(owner)] = self._take(owner)
                weakref.finalize(owner, self._taken.pop, id(owner))
            return self._taken[id(owner)]
