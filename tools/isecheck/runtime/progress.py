"""Says on stderr what runs, what is done and the time so far, so that a long step never looks like a hang."""

import os
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout, suppress
from datetime import timedelta
from typing import Any, TextIO, cast

__all__ = ["Display", "doing", "note", "shown"]

# A terminal shows nothing before the first, and a log is never silent for much longer than the second.
_QUICK_SECONDS, _LOG_SECONDS = 2.0, 8.0
_TICK_SECONDS = 0.25
_MOST_NAMED = 4
_ERASE_LINE = "\r\x1b[K"
# A line that wrapped could not be erased.
_NO_WRAP, _WRAP = "\x1b[?7l", "\x1b[?7h"

# By thread, the steps that it is in, from the outermost.
_steps: dict[int, tuple[str, ...]] = {}


def note(message: str) -> None:
    print(f"isecheck: {message}", file=sys.stderr, flush=True)


@contextmanager
def doing(what: str) -> Iterator[None]:
    """Name a step of this thread, in case it lasts."""
    thread = threading.get_ident()
    outer = _steps.get(thread, ())
    _steps[thread] = (*outer, what)
    try:
        yield
    finally:
        _steps[thread] = outer


def _running() -> list[str]:
    threads = filter(None, _steps.copy().values())
    names = [f"{outer} ({inner[-1]})" if inner else outer for outer, *inner in threads]
    more = len(names) - _MOST_NAMED
    return names if more <= 0 else [*names[:_MOST_NAMED], f"{more} more"]


class Display:
    """One line that is redrawn on a terminal, or a plain line now and then in a log."""

    def __init__(self, command: str, stream: TextIO, clock: Callable[[], float] = time.monotonic) -> None:
        self.checks_done = 0
        self._command, self._stream, self._clock = command, stream, clock
        self._is_terminal = stream.isatty() and os.environ.get("TERM") != "dumb"
        self._start = self._last_line = clock()
        self._lock = threading.RLock()
        self._drawn = self._mid_line = False

    def _line(self) -> str:
        parts = [f"{timedelta(seconds=int(self._clock() - self._start))} so far"]
        if self.checks_done:
            parts.append(f"{self.checks_done} {'check' if self.checks_done == 1 else 'checks'} done")
        parts.append(", ".join(_running()) or f"running {self._command}")
        return "".join(c if c.isprintable() else "?" for c in f"isecheck: {'; '.join(parts)}")

    def _send(self, text: str) -> None:
        # A run does not end because nobody is watching any more.
        with suppress(OSError):
            self._stream.write(text)
            self._stream.flush()

    def tick(self) -> None:
        with self._lock:
            wait = _QUICK_SECONDS if self._is_terminal else _LOG_SECONDS
            if self._mid_line or self._clock() - self._last_line < wait:
                return
            if self._is_terminal:
                self._drawn = True
                self._send(f"{_ERASE_LINE}{_NO_WRAP}{self._line()}{_WRAP}")
            else:
                self._last_line = self._clock()
                self._send(f"{self._line()}\n")

    def erase(self) -> None:
        with self._lock:
            if self._drawn:
                self._drawn = False
                self._send(_ERASE_LINE)

    def write(self, stream: TextIO, text: str) -> int:
        """Other output, which may reach the same screen or log and must not share a line with ours."""
        with self._lock:
            if text:
                self.erase()
                self._mid_line = not text.endswith("\n")
                stream.write(text)
                stream.flush()
            return len(text)


class _Beside:
    """A standard stream whose text goes through the display."""

    def __init__(self, display: Display, stream: TextIO) -> None:
        self._display, self._stream = display, stream

    def write(self, text: str) -> int:
        return self._display.write(self._stream, text)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)


@contextmanager
def shown(command: str, clock: Callable[[], float] = time.monotonic) -> Iterator[Display]:
    display, over = Display(command, sys.stderr, clock), threading.Event()

    def keep_ticking() -> None:
        while not over.wait(_TICK_SECONDS):
            display.tick()

    out, err = (cast(TextIO, _Beside(display, stream)) for stream in (sys.stdout, sys.stderr))
    ticker = threading.Thread(target=keep_ticking, daemon=True)
    with redirect_stdout(out), redirect_stderr(err):
        ticker.start()
        try:
            yield display
        finally:
            over.set()
            ticker.join()
            display.erase()
