"""Runs the methods side by side on one miter, until one has a verdict or the time is up."""

import contextvars
from collections.abc import Callable
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from typing import TypeVar

from isecheck.backends.arithmetic.by_simulation import simulate_first, simulate_longer
from isecheck.backends.arithmetic.methods import in_integers, prove_low_bits, rewritten
from isecheck.backends.arithmetic.miter import Miter, Proof, Witness
from isecheck.errors import ToolError, ToolTimeout

__all__ = ["race"]

# Most verdicts come sooner, and the long searches would only take the processor from them.
_HEAD_START_SECONDS = 2.0

_Outcome = TypeVar("_Outcome")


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
            while running:
                done, _ = wait(running, _HEAD_START_SECONDS if later else None, FIRST_COMPLETED)
                running -= done
                for future in done:
                    try:
                        if (result := future.result()) is not None:
                            return result
                    except ToolTimeout:
                        pass
                    except ToolError as error:
                        errors.append(error)
                if later and not (done and running):
                    start(*later, lambda: prove_low_bits(miter))
                    later = []
        finally:
            miter.deadline.decided.set()
    if errors:
        raise errors[0]
    return None
