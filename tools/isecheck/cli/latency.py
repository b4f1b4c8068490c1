"""isecheck bench --latency"""

import argparse

from isecheck.cli.checking import exit_status, named_ises, run_checks
from isecheck.stages.latency import LatencyJob
from isecheck.writers.latency import latency_table

__all__ = ["run_latency"]


def run_latency(names: list[str], arguments: argparse.Namespace) -> int:
    checks = run_checks([LatencyJob(ise) for ise in named_ises(names, arguments)], arguments)
    if not arguments.json:
        print(f"\n{latency_table(checks)}")
    return exit_status(checks)
