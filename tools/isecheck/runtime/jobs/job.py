"""What a stage hands to the runner."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar

from isecheck.records.check import Check

__all__ = ["Job", "Settings"]


@dataclass(frozen=True)
class Settings:
    """The options that every checking command takes."""

    out: Path = Path("out")
    workers: int = 1
    # None leaves the limit to each stage.
    timeout: float | None = None
    use_cache: bool = True
    # The time.monotonic() at which all that is unfinished is given up.
    deadline: float | None = None
    # Start jobs in the order given, rather than longest first.
    in_order: bool = False
    # Bad input or a missing tool costs a job's checks, rather than the run.
    keep_going: bool = False
    # Is told of each job's folder. The runner sets it when it puts a private folder in the place of `out`.
    on_claim: Callable[[Path], None] | None = None

    def seconds(self, default: float) -> float:
        """The time that one check may take."""
        return default if self.timeout is None else self.timeout


class Job(ABC):
    """A picklable piece of work; subclasses are frozen dataclasses."""

    # Where the job's error is listed if it cannot even name its checks.
    stage: ClassVar[str] = "run"
    # Whether its `inputs` and its folder also cover the jobs that it returns, so that all is cached as one.
    covers_follow_ups: ClassVar[bool] = False

    @abstractmethod
    def expected_checks(self) -> Sequence[Check]:
        """The checks that get `error` or `timeout` if `run` raises."""

    @abstractmethod
    def run(self, settings: Settings) -> Sequence["Check | Job"]:
        """Do the work. Jobs among the results are run in turn, and their checks take their place."""

    def needs(self) -> Sequence["Job"]:
        """Jobs that must end first. One object runs once, however many jobs name it.

        Their checks go to `given`, and are reported only if the job that it makes returns them.
        """
        return ()

    def given(self, results: Sequence[Sequence[Check]]) -> "Job":
        """The job that takes this one's place, from the checks of each that it needs. It starts no tool."""
        raise NotImplementedError

    def inputs(self) -> object | None:
        """All that the verdicts depend on, tools too, for `cache.digest`. None is never cached.

        isecheck's own code is added by the runner.
        """
        return None

    def folder(self) -> str | None:
        """The job's own folder under the output folder, which is emptied first and cached with it."""
        return None

    def cost(self) -> float:
        """A guess at the seconds that it takes. The longest jobs start first."""
        return 1.0
