"""The engine of `equiv` beside ABC's plain `&cec`, on the same two programs."""

import os
from collections.abc import Callable, Iterator
from pathlib import Path

from isecheck.backends.equiv import engine, plain
from isecheck.backends.equiv.programs import reference_program
from isecheck.backends.equiv.task import Premises, subject_of
from isecheck.backends.software import firmware
from isecheck.errors import ToolError
from isecheck.readers.algorithm import select
from isecheck.stages.equiv.calls import calls_for

__all__ = ["against_cec"]

_KERNELS = {
    "ascon": "ascon-128-v12",
    "sparkle": "schwaemm256-128",
    "gift-fs": "gift-cofb",
    "photon": "photon-beetle-aead128",
    "grain": "grain-128aeadv2",
}


def _on_the_processor(work: Callable[[], bool]) -> float | None:
    """The seconds of its tools, if it gave a proof."""
    before = os.times()
    proved, after = work(), os.times()
    spent = after.children_user + after.children_system - before.children_user - before.children_system
    return spent if proved else None


def _compared(ise: str, folder: Path, limit: float) -> tuple[str, float, float | None]:
    (target,) = select([_KERNELS[ise]], ise)
    code = firmware.build(target)
    subject = subject_of(code, reference_program(target.algorithm, code.core), target.build)
    task = subject, calls_for(target.implementation, code.kernels, ["kernel"]), Premises(), limit
    (miter := folder / "miter.blif").write_text(engine.run("miter", *task))
    ours = _on_the_processor(lambda: engine.prove(*task).all_proved)
    if ours is None:
        raise ToolError(f"equiv did not prove the kernel of {ise}")
    return ise, ours, _on_the_processor(lambda: plain.is_proved_by_cec(miter, limit))


def against_cec(folder: Path, limit: float) -> Iterator[tuple[str, float, float | None]]:
    """An ISE, the engine's seconds on its kernel, and ABC's, or None if it has no proof within the limit."""
    return (_compared(ise, folder, limit) for ise in _KERNELS)
