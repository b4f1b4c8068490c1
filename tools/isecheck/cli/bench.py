"""isecheck bench"""

import argparse

from isecheck.cli.checking import add_check_options, exit_status, run_checks
from isecheck.cli.platform import add_platform_options, chosen_platform
from isecheck.stages.bench import bench_jobs
from isecheck.writers.bench import bench_csv, bench_tables

__all__ = ["add_arguments", "run"]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("algorithms", nargs="*", metavar="ALGORITHM", help="default: those with published figures")
    add("--ise", metavar="ISE", help='only the implementations for this ISE, or a base one such as "base"')
    add("--work", action="append", default=[], help="only this row, such as kernel or encrypt-64; may repeat")
    add("--all", action="store_true", help="also the further published rows, except the slowest")
    add_platform_options(parser)
    add_check_options(parser)


def run(arguments: argparse.Namespace) -> int:
    jobs = bench_jobs(
        arguments.algorithms, arguments.ise, arguments.work, chosen_platform(arguments), arguments.all
    )
    sheet = arguments.out / "bench.csv"
    # If this run dies, an earlier one's figures must not be taken for its own.
    if sheet.is_file():
        sheet.unlink()
    checks = run_checks(jobs, arguments)
    sheet.write_text(bench_csv(checks), encoding="utf-8")
    if not arguments.json:
        print(f"\n{bench_tables(checks)}\nThe CSV is in {sheet}.")
    return exit_status(checks)
