"""Times one work of one program, cold and warm, in a single simulation."""

import json
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from isecheck.backends.software.firmware import Firmware
from isecheck.backends.software.reference import Reference
from isecheck.backends.software.scoreboard import Scoreboard, seconds_for
from isecheck.errors import SetupError, ToolError
from isecheck.records.call import CallFault, Timing
from isecheck.runtime import cache
from isecheck.runtime.jobs import Settings
from isecheck.runtime.jobs.installation import verdict_code
from isecheck.stages.bench.memo import Memo
from isecheck.stages.bench.works import case_for

__all__ = ["Measurement", "measure"]

_KIND, _FILE = "verdicts", "measurement.json"
_SECONDS = 600
# The caches replace at random, so one call does not always warm them. In a long call a miss hardly counts.
_REPEATS = ((0, 8), (128, 4), (512, 3), (2048, 2))


@dataclass(frozen=True)
class Measurement:
    # By the state of the caches. Empty if any call was wrong.
    timings: Mapping[str, Timing] = field(default_factory=dict)
    function: str = ""
    # The words that retired in a unit.
    retired: tuple[int, ...] = ()
    fault: CallFault | None = None


def _simulate(program: Firmware, oracle: Reference, work: str, settings: Settings) -> Measurement:
    algorithm = oracle.algorithm
    case = case_for(algorithm, work)
    if case.call.kernel and (kernel := algorithm.kernel(work)).cycles:
        repeat = 1 if kernel.on_request else 2
    else:
        size = 0 if case.call.kernel else case.call.size
        repeat = min(repeat for least, repeat in _REPEATS if size >= least)
    seconds = settings.seconds(_SECONDS + 2 * seconds_for(algorithm, work))
    judge = Scoreboard(replace(program, cold=True, plain=False), oracle, seconds)
    trial = judge.run([case], repeat)
    if trial.fault:
        return Measurement(fault=trial.fault)
    timings = {"cold": trial.timings[0], "warm": min(trial.timings[1:] or trial.timings)}
    return Measurement(timings, trial.answers[-1].function or "", tuple(judge.retired))


def _restore(entry: Path) -> Measurement:
    timings, function, retired = json.loads((entry / _FILE).read_bytes())
    return Measurement({state: Timing(*row) for state, row in timings.items()}, function, tuple(retired))


def _keep(key: str, found: Measurement) -> None:
    def fill(entry: Path) -> None:
        (entry / _FILE).write_text(json.dumps([found.timings, found.function, found.retired]))

    if found.fault:
        cache.withdraw(_KIND, key)
        return
    with suppress(SetupError, ToolError, OSError):
        cache.build(_KIND, key, fill)


def measure(program: Firmware, oracle: Reference, work: str, settings: Settings, memo: Memo) -> Measurement:
    """Builds that give the same machine code share one simulation. Raises ToolError."""
    symbols = [(symbol.name, symbol.address) for symbol in program.program.symbols if symbol.is_function]
    key = cache.digest(verdict_code(), program.program.image, sorted(symbols), program.core, oracle, work)

    def find() -> Measurement:
        if settings.use_cache and (entry := cache.find(_KIND, key)):
            with suppress(FileNotFoundError):
                return _restore(entry)
        found = _simulate(program, oracle, work, settings)
        # A script can hide the program that a user's simulator runs.
        if not program.core.runtime:
            _keep(key, found)
        return found

    found = memo.once(key, find)
    fault = found.fault or program.not_plain(found.retired)
    return Measurement(fault=fault) if fault else found
