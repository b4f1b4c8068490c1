"""Runs the methods side by side on one miter, until one has a verdict or the time is up."""

import contextvars
import os
import time
from collections.abc import Callable
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from typing import TypeVar

from isecheck.backends.arithmetic.by_simulation import simulate_first, simulate_longer
from isecheck.backends.arithmetic.methods import in_integers, prove_low_bits, rewritten
from isecheck.backends.arithmetic.miter import Miter, Proof, Witness
from isecheck.errors import ToolError, ToolTimeout

__all__ = ["race"]

# Most verdicts come sooner, and the long searches would only take the processor from them.
_HEAD_START_SECONDS = 3.0
# On a busy machine the head start lasts longer, up to so many times.
_BUSY = 4

_Outcome = TypeVar("_Outcome")


def _clock() -> float:
    """Processor time, with that of the solvers that have ended, and a little of the wall's."""
    return sum(os.times()[:4]) + time.monotonic() / _BUSY


def race(miter: Miter, rival: Callable[[], _Outcome]) -> Proof | Witness | _Outcome | None:
    """None at the deadline. `rival` is another prover, which must end once `miter.deadline` is decided.

    Raises the ToolError of a method only if no other has a verdict.
    """
    if witness := simulate_first(miter):
        return witness
    running: set[Future[Proof | Witness | _Outcome | None]] = set()
    later: list[Callable[[], Witness | _Outcome | None]] = [rival, lambda: simulate_longer(miter)]
    errors: list[ToolError] = []
    with ThreadPoolExecutor(5) as pool:

        def start(*methods: Callable[[], Proof | Witness | _Outcome | None]) -> None:
            running.update(pool.submit(contextvars.copy_context().run, method) for method in methods)

        try:
            start(lambda: in_integers(miter), lambda: rewritten(miter))
            head_start = _clock() + min(_HEAD_START_SECONDS, miter.deadline.seconds_left() / 20)
            while running:
                done, _ = wait(running, 0.2 if later else None, FIRST_COMPLETED)
                running -= done
                for future in done:
                    try:
                        if (result := future.result()) is not None:
                            return result
                    except ToolTimeout:
                        pass
                    except ToolError as error:
                        errors.append(error)
                if later and (not running or _clock() > head_start):
                    start(*later, lambda: prove_low_bits(miter))
                    later = []
        finally:
            miter.deadline.decided.set()
    if errors:
        raise errors[0]
    return None
