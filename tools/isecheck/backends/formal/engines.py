"""The scripts by which ABC answers a task. A stage picks one, and says how much it may spend."""

import dataclasses
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

__all__ = ["Engine", "bmc", "last_cycle_of_cases", "pdr", "random_simulation", "unrolled_cases"]


@dataclass(frozen=True)
class Engine:
    # SymbiYosys's mode.
    mode: Literal["bmc", "prove"]
    script: str
    # Whether it goes on to the other assertions when one fails.
    keeps_going: bool = False
    simulates: bool = False

    def after(self, commands: str) -> "Engine":
        return dataclasses.replace(self, script=f"{commands} {self.script}")

    def without_idle_registers(self) -> "Engine":
        """Those that are constant, repeat another or reach no assertion are dropped first."""
        return self.after("&get; &scl; &put;")


def pdr(*, frames: int | None = None, seconds: int | None = None, keep_going: bool = False) -> Engine:
    words = ["--keep-going pdr" if keep_going else "pdr"]
    if frames:
        # SymbiYosys adds -l, under which ABC ignores a limit on frames and then aborts. A second undoes it.
        words.append(f"-l -F {frames}")
    if seconds:
        words.append(f"-T {seconds}")
    return Engine("prove", " ".join(words), keeps_going=keep_going)


def bmc(*, seconds: int | None = None) -> Engine:
    return Engine("bmc", f"bmc3 -T {seconds}" if seconds else "bmc3")


def random_simulation() -> Engine:
    return Engine("bmc", "sim3 -W 16 -R 1", simulates=True)


def unrolled_cases(cases: int, conflicts: int, *, trimmed: bool) -> Engine:
    """For a harness that takes one case in each cycle: lays them side by side, and merges equal nets.

    `trimmed` drops unused inputs. That is ten times quicker, but loses their numbering in a counterexample.
    """
    # Without -a, `&frames -i` turns every assertion into a constant that passes.
    unroll = f"&get; &frames -i -a -F {cases};" + (" &trim -o;" if trimmed else "")
    return bmc().after(f"{unroll} &fraig -x -C {conflicts}; &put; addflop;")


def last_cycle_of_cases(
    engine: Engine, cycles: int, assertions: int, split_bits: Sequence[int], *, trimmed: bool
) -> Engine:
    """As `unrolled_cases`, for a harness whose assertions in its last cycle speak for all cases."""
    splits = "".join(f"&cof -V {bit + 1}; " for bit in split_bits)
    last_cycle = f"&get; &frames -i -a -F {cycles}; &cone -a -O {(cycles - 1) * assertions} -R {assertions};"
    sweep = "&fraig -y -C 100; &fraig -x -C 2000;"
    if trimmed:
        # Waiting is the last assertion. It holds all of the unit's logic, behind decoders that random
        # words never pass. That stalls a sweep, while the solver alone soon proves it.
        last = assertions - 1
        apart = f"&w all.aig; &cone -O {last}; &w last.aig; &r all.aig; &cone -O 0 -R {last};"
        sweep = f"&trim -o; {apart} {sweep} &append last.aig;"
    return engine.after(f"{last_cycle} {splits}{sweep} &put; addflop;")
