"""Asks Z3 or Bitwuzla one question in SMT-LIB, under the deadline of a race."""

import re
import threading
import time
from collections.abc import Sequence
from dataclasses import dataclass, field

from isecheck.errors import ToolError, ToolKilled, ToolTimeout
from isecheck.runtime import cache, process, toolchain

__all__ = ["Answer", "Deadline", "ask", "ask_each"]

_VALUE = re.compile(r"\((\w+) (?:#b([01]+)|(\d+)|\(- (\d+)\)|(true|false))\)")


@dataclass(frozen=True)
class Deadline:
    moment: float
    # Set once any method has a verdict.
    decided: threading.Event = field(default_factory=threading.Event)

    def seconds_left(self) -> float:
        """Raises ToolTimeout if there are none."""
        if self.decided.is_set() or process.is_stopping() or (left := self.moment - time.monotonic()) <= 0:
            raise ToolTimeout("out of time")
        return left


@dataclass(frozen=True)
class Answer:
    # With neither, the solver gave up.
    unsatisfiable: bool = False
    model: dict[str, int] | None = None


def _run(solver: str, options: Sequence[str], script: str, deadline: Deadline) -> list[str]:
    tool = toolchain.require(solver)
    with cache.scratch() as folder:
        (folder / "question.smt2").write_text(script)
        try:
            finished = process.run(
                [tool.path, *options, "question.smt2"],
                cwd=folder,
                env=tool.env,
                timeout=deadline.seconds_left(),
                check=False,
                abandoned=deadline.decided.is_set,
            )
        except ToolKilled:
            deadline.seconds_left()
            raise
    lines = finished.stdout.decode(errors="replace").splitlines()
    # Z3 goes on after an error, without the line at fault. So the answer must be the first thing said.
    if not lines or lines[0] not in ("sat", "unsat", "unknown", "timeout"):
        raise ToolError(f"{solver} did not understand the question\n{finished.tail(3)}")
    return lines


def _limit(solver: str, seconds: float) -> list[str]:
    milliseconds = str(max(int(1000 * min(seconds, 1e6)), 1))
    return [f"-t:{milliseconds}", "-memory:1500"] if solver == "z3" else ["--time-limit-per", milliseconds]


def ask(
    solver: str, script: str, names: Sequence[str], seconds: float, deadline: Deadline, *options: str
) -> Answer:
    """`script` ends in its check-sat. A model has the values of `names`."""
    wanted = f"(get-value ({' '.join(names)}))\n" if names else ""
    script = f"(set-option :produce-models true)\n{script}{wanted}"
    first, *rest = _run(solver, [*_limit(solver, seconds), *options], script, deadline)
    if first != "sat":
        return Answer(unsatisfiable=first == "unsat")
    model = {
        name: int(bits, 2) if bits else int(plus) if plus else -int(minus) if minus else int(truth == "true")
        for name, bits, plus, minus, truth in _VALUE.findall(" ".join(" ".join(rest).split()))
    }
    return Answer(model=model)


def ask_each(script: str, count: int, seconds: float, deadline: Deadline) -> list[bool]:
    """For each of the script's `count` questions to Bitwuzla, whether it is unsatisfiable."""
    lines = _run("bitwuzla", _limit("bitwuzla", seconds), script, deadline)
    if len(lines) != count or not set(lines) <= {"sat", "unsat", "unknown"}:
        raise ToolError(f"bitwuzla gave {len(lines)} answers to {count} questions")
    return [line == "unsat" for line in lines]
