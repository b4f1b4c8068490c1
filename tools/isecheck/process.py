"""Child processes that can always be ended, with all that they started."""

import contextlib
import os
import signal
import subprocess
import threading
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from isecheck.errors import ToolError, ToolTimeout

__all__ = ["BUILD_SECONDS", "Finished", "run", "stopped"]

# Builds are not checks, so --timeout does not apply to them. This only ends a hung one.
BUILD_SECONDS = 1800.0

_running: set["subprocess.Popen[bytes]"] = set()
_lock = threading.Lock()
_stopping = threading.Event()


@dataclass(frozen=True)
class Finished:
    status: int
    stdout: bytes
    stderr: bytes

    @property
    def text(self) -> str:
        """Both streams, for messages."""
        return (self.stdout + self.stderr).decode(errors="replace")

    def tail(self, lines: int = 12) -> str:
        return "\n".join(self.text.strip().splitlines()[-lines:])


def _descendants(pid: int) -> list[int]:
    found: list[int] = []
    with contextlib.suppress(OSError):
        for task in Path(f"/proc/{pid}/task").iterdir():
            for child in map(int, (task / "children").read_text().split()):
                found += [child, *_descendants(child)]
    return found


def _kill(child: "subprocess.Popen[bytes]") -> None:
    # SymbiYosys moves each engine into a process group of its own, so one group is not enough.
    with contextlib.suppress(OSError):
        os.killpg(child.pid, signal.SIGSTOP)
    for pid in [*_descendants(child.pid), child.pid]:
        for kill in (os.killpg, os.kill):
            with contextlib.suppress(OSError):
                kill(pid, signal.SIGKILL)


@contextlib.contextmanager
def stopped() -> Iterator[None]:
    """End every child, and refuse to start more while an abandoned run winds down."""
    with _lock:
        _stopping.set()
        for child in _running:
            _kill(child)
    try:
        yield
    finally:
        _stopping.clear()


def run(
    argv: Sequence[str | Path],
    *,
    cwd: Path | None = None,
    env: Mapping[str, str] | None = None,
    stdin: bytes = b"",
    timeout: float = BUILD_SECONDS,
    check: bool = True,
) -> Finished:
    """Run a program to its end, with `env` added to the environment.

    Raises ToolTimeout, and ToolError if it is killed or, with `check`, exits with an error.
    """
    name = Path(argv[0]).name
    with _lock:
        if _stopping.is_set():
            raise ToolError("the run was stopped")
        try:
            child = subprocess.Popen(
                argv,
                cwd=cwd,
                env={**os.environ, **(env or {})},
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                start_new_session=True,
            )
        except OSError as error:
            raise ToolError(f"cannot start {argv[0]}: {error.strerror}") from error
        _running.add(child)
    with child:
        try:
            stdout, stderr = child.communicate(stdin, timeout=max(timeout, 0))
        except BaseException as error:
            _kill(child)
            if isinstance(error, subprocess.TimeoutExpired):
                raise ToolTimeout(f"no answer within {max(timeout, 0):.3g} s") from None
            raise
        finally:
            with _lock:
                _running.discard(child)
    finished = Finished(child.returncode, stdout, stderr)
    if finished.status < 0:
        raise ToolError(
            f"{name} was killed ({signal.strsignal(-finished.status)})\n{finished.tail()}".strip()
        )
    if check and finished.status:
        raise ToolError(f"{name} exited with status {finished.status}\n{finished.tail()}".strip())
    return finished
