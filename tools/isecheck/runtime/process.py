"""Child processes that can always be ended, with all that they started."""

import contextlib
import os
import re
import signal
import subprocess
import threading
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from isecheck.errors import ToolError, ToolKilled, ToolTimeout
from isecheck.runtime import disk

__all__ = ["BUILD_SECONDS", "Finished", "descendants", "dialogue", "is_stopping", "run", "stopped"]

# Builds are not checks, so --timeout does not apply to them. This only ends a hung one.
BUILD_SECONDS = 1800.0
_POLL_SECONDS = 0.5
# A program brings these on itself. Any other comes from outside, as the out-of-memory killer's does.
_OWN_SIGNALS = (signal.SIGSEGV, signal.SIGABRT, signal.SIGBUS, signal.SIGFPE, signal.SIGILL, signal.SIGTRAP)
# A shell reports from here up that a program could not be started or was killed.
_FIRST_SHELL_STATUS = 126
_BROKE_DOWN = re.compile(
    "no space left on device|disk quota exceeded|file too large|file size limit exceeded|bad_alloc"
    "|cannot allocate memory|out of memory|memory exhausted|internal compiler error|submit a bug report"
    "|signal terminated program|terminated with signal|segmentation fault|SMT solver|error while loading",
    re.IGNORECASE,
)
# How compilers quote the user's source.
_QUOTED_LINE = re.compile(r"^ *\d* *\|.*$", re.MULTILINE)

_running: set["subprocess.Popen[bytes]"] = set()
_lock = threading.Lock()
# One item for each run that is winding down.
_stopping: list[None] = []


@dataclass(frozen=True)
class Finished:
    status: int
    stdout: bytes
    stderr: bytes
    name: str = "the tool"

    @property
    def text(self) -> str:
        """Both streams, for messages."""
        return (self.stdout + self.stderr).decode(errors="replace")

    def tail(self, lines: int = 12) -> str:
        return "\n".join(self.text.strip().splitlines()[-lines:])

    def failure(self) -> ToolError:
        return ToolError(f"{self.name} exited with status {self.status}\n{self.tail()}".strip())

    def refused(self) -> bool:
        """Whether the tool found an error in its input. Raises ToolError if it failed for another cause."""
        if not self.status:
            return False
        said = _QUOTED_LINE.sub("", (self.stderr or self.stdout).decode(errors="replace"))
        if self.status >= _FIRST_SHELL_STATUS or _BROKE_DOWN.search(said) or "error" not in said.lower():
            raise self.failure()
        return True


def descendants(pid: int) -> list[int]:
    found: list[int] = []
    with contextlib.suppress(OSError):
        for task in Path(f"/proc/{pid}/task").iterdir():
            for child in map(int, (task / "children").read_text().split()):
                found += [child, *descendants(child)]
    return found


def _family(leader: int) -> set[int]:
    """The processes of a session, which orphans stay in, and their descendants in other sessions."""
    found = set()
    for entry in Path("/proc").glob("[0-9]*"):
        with contextlib.suppress(OSError):
            if os.getsid(pid := int(entry.name)) == leader:
                found |= {pid, *descendants(pid)}
    return found


def _kill(child: "subprocess.Popen[bytes]") -> None:
    # SymbiYosys moves each engine into a process group of its own, so one group is not enough.
    # All are frozen first, so that none starts another unseen.
    frozen: set[int] = set()
    while more := _family(child.pid) - frozen:
        for pid in more:
            with contextlib.suppress(OSError):
                os.kill(pid, signal.SIGSTOP)
        frozen |= more
    with contextlib.suppress(OSError):
        os.killpg(child.pid, signal.SIGKILL)
    for pid in frozen:
        with contextlib.suppress(OSError):
            os.kill(pid, signal.SIGKILL)


@contextlib.contextmanager
def stopped() -> Iterator[None]:
    """End every child, and refuse to start more while an abandoned run winds down."""
    with _lock:
        _stopping.append(None)
        for child in _running:
            _kill(child)
    try:
        yield
    finally:
        _stopping.pop()


def is_stopping() -> bool:
    return bool(_stopping)


def _output(
    child: "subprocess.Popen[bytes]", stdin: bytes, timeout: float, abandoned: Callable[[], bool]
) -> tuple[bytes, bytes]:
    deadline = time.monotonic() + timeout
    while True:
        left = max(deadline - time.monotonic(), 0)
        try:
            # Once it has timed out, communicate() sends no more input.
            return child.communicate(stdin or None, timeout=left if stdin else min(left, _POLL_SECONDS))
        except subprocess.TimeoutExpired:
            if stdin or time.monotonic() >= deadline:
                raise ToolTimeout(f"no answer within {max(timeout, 0):.3g} s") from None
        # What a dead tool leaves behind holds its pipes open.
        if child.poll() or abandoned():
            _kill(child)


def _start(
    argv: Sequence[str | Path], cwd: Path | None, env: Mapping[str, str] | None, stderr: int
) -> "subprocess.Popen[bytes]":
    with _lock:
        if _stopping:
            raise ToolKilled("the run was stopped")
        try:
            child = subprocess.Popen(
                argv,
                cwd=cwd,
                env={**os.environ, **(env or {})},
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=stderr,
                start_new_session=True,
            )
        except OSError as error:
            raise ToolKilled(f"cannot start {argv[0]}: {error.strerror}") from error
        _running.add(child)
    return child


def _killed(finished: Finished, name: str) -> ToolError:
    kind = ToolError if -finished.status in _OWN_SIGNALS else ToolKilled
    return kind(f"{name} was killed ({signal.strsignal(-finished.status)})\n{finished.tail()}".strip())


@contextlib.contextmanager
def dialogue(argv: Sequence[str | Path], timeout: float) -> Iterator[Callable[[bytes, int], bytes]]:
    """A function that sends a program a short request, and returns so many bytes of answer.

    `timeout` is for the whole dialogue. The function raises as run() does.
    """
    child, name = _start(argv, None, None, subprocess.DEVNULL), Path(argv[0]).name
    deadline, timer = (
        time.monotonic() + timeout,
        threading.Timer(min(timeout, threading.TIMEOUT_MAX), child.kill),
    )

    def ask(request: bytes, size: int) -> bytes:
        assert child.stdin and child.stdout
        with contextlib.suppress(BrokenPipeError):
            os.write(child.stdin.fileno(), request)
        if len(answer := child.stdout.read(size)) == size:
            return answer
        finished = Finished(child.wait(), b"", b"", name)
        if time.monotonic() >= deadline:
            raise ToolTimeout(f"no answer within {max(timeout, 0):.3g} s")
        raise _killed(finished, name) if finished.status < 0 else finished.failure()

    with child:
        try:
            timer.start()
            yield ask
        finally:
            timer.cancel()
            child.kill()
            with _lock:
                _running.discard(child)


def run(
    argv: Sequence[str | Path],
    *,
    cwd: Path | None = None,
    env: Mapping[str, str] | None = None,
    stdin: bytes = b"",
    timeout: float = BUILD_SECONDS,
    check: bool = True,
    abandoned: Callable[[], bool] = lambda: False,
    name: str = "",
) -> Finished:
    """Run a program to its end, or until `abandoned` says so, with `env` added to the environment.

    Raises ToolTimeout, ToolKilled, and ToolError if it crashes or, with `check`, exits with an error.
    Messages call it `name`, if that is given.
    """
    name = name or Path(argv[0]).name
    with disk.whole_writes(cwd):
        child = _start(argv, cwd, env, subprocess.PIPE)
        with child:
            try:
                stdout, stderr = _output(child, stdin, timeout, abandoned)
            finally:
                if child.returncode != 0 or (child.stdout and not child.stdout.closed):
                    _kill(child)
                with _lock:
                    _running.discard(child)
    finished = Finished(child.returncode, stdout, stderr, name)
    if _stopping:
        raise ToolKilled("the run was stopped")
    if finished.status < 0:
        raise _killed(finished, name)
    if check and finished.status:
        raise finished.failure()
    return finished
