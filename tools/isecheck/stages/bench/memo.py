"""Work that the jobs of one run share."""

import threading
from collections.abc import Callable, Hashable
from typing import Any, TypeVar

from isecheck.errors import InputError

__all__ = ["Memo"]

_T = TypeVar("_T")


class Memo:
    """Computes each value once. A copy that is sent to another process starts empty."""

    def __init__(self) -> None:
        self._locks: dict[Hashable, threading.Lock] = {}
        self._values: dict[Hashable, Any] = {}
        self._refusals: dict[Hashable, InputError] = {}

    def __reduce__(self) -> tuple[type["Memo"], tuple[()]]:
        return Memo, ()

    def once(self, key: Hashable, compute: Callable[[], _T]) -> _T:
        with self._locks.setdefault(key, threading.Lock()):
            if key in self._refusals:
                raise self._refusals[key]
            if key not in self._values:
                try:
                    self._values[key] = compute()
                except InputError as refusal:
                    self._refusals[key] = refusal
                    raise
            value: _T = self._values[key]
        return value
