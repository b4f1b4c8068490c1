"""What a task can end in. Running out of time and a tool's failure are exceptions, not outcomes."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from isecheck.backends.formal import sby
from isecheck.errors import ToolError

__all__ = ["Bounded", "Proved", "Refuted", "TaskOutcome"]


@dataclass(frozen=True, kw_only=True)
class _Conclusion:
    # The file from which plain `sby` reruns the task.
    config: Path
    # The labels of the assertions that fail, and of those that an engine which keeps going has proved.
    failed: frozenset[str] = frozenset()
    proved: frozenset[str] = frozenset()
    # Of a task in `cover` mode: the waveform of each cover that was reached, by its label.
    reached: Mapping[str, bytes] = field(default_factory=dict)


@dataclass(frozen=True, kw_only=True)
class Proved(_Conclusion):
    """Every assertion of the task holds, for all inputs and in every cycle."""

    # As the results name it.
    engine: str = ""


@dataclass(frozen=True, kw_only=True)
class Bounded(_Conclusion):
    """No assertion was seen to fail, and nothing more is known."""

    # The cycles from the start in which ABC has ruled out a fault.
    depth: int = 0
    # Whether the engine came to the end of its search, rather than giving up.
    finished: bool = False
    # Why there is no proof, where the stage knows.
    reason: str = ""


@dataclass(frozen=True, kw_only=True)
class Refuted(_Conclusion):
    """An assertion fails."""

    trace: bytes | None = None
    # Whether Yosys's simulator wrote the trace (`vcd_sim on`), rather than a solver.
    simulated: bool = False
    # Of a counterexample that ABC found: the inputs in its first cycle, and those of each cycle as bits.
    first_inputs: Mapping[str, int] = field(default_factory=dict)
    input_bits: Sequence[str] = ()

    @property
    def waveform(self) -> bytes:
        if self.trace is None:
            raise ToolError("SymbiYosys found a counterexample, but did not give it")
        return self.trace

    def cycles(self) -> list[dict[str, int]]:
        """The harness's signals in each cycle."""
        # A bit that cannot affect the assertion may be an x.
        known = re.sub(rb"(?m)^b[01x]+ ", lambda value: value[0].replace(b"x", b"0"), self.waveform)
        return sby.trace_values(known, simulated=self.simulated)


TaskOutcome = Proved | Refuted | Bounded
