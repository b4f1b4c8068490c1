"""isecheck bench --latency"""

import argparse

from isecheck.cli.checking import exit_status, named_ises, run_checks
from isecheck.errors import InputError
from isecheck.stages.latency import LatencyJob
from isecheck.writers.latency import latency_table

__all__ = ["run_latency"]


# The other options of `bench` are about algorithms, and about the ways to build them.
_NOT_APPLICABLE = (
    "ise", "work", "all", "baselines", "matrix", "compiler", "opt", "isa", "cache", "icache", "impl", "waive",
    "max_cycles", "rocc", "simulator",
)  # fmt: skip


def run_latency(names: list[str], arguments: argparse.Namespace) -> int:
    if given := next((option for option in _NOT_APPLICABLE if getattr(arguments, option)), None):
        flag = f"--{given.replace('_', '-')}"
        raise InputError(f"{flag} does not go with --latency, which takes only the names of ISEs")
    checks = run_checks([LatencyJob(ise) for ise in named_ises(names, arguments)], arguments)
    if not arguments.json:
        print(f"\n{latency_table(checks)}")
    return exit_status(checks)
