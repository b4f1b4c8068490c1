"""isecheck bench"""

import argparse

from isecheck.cli.builds import add_build_options, add_drop_in_options, axis, builds, drop_ins
from isecheck.cli.checking import add_check_options, exit_status, run_checks
from isecheck.cli.latency import run_latency
from isecheck.cli.platform import add_platform_options, chosen_platform
from isecheck.cli.record import SHEET
from isecheck.flows.bench import BenchMatrix, bench_jobs
from isecheck.readers.cores import CORES
from isecheck.records.bench_settings import CACHE_STATES, ICACHE_KIB
from isecheck.records.core import DEFAULT_CORE
from isecheck.writers.bench import bench_csv, bench_tables

__all__ = ["add_arguments", "matrix_of", "run"]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("algorithms", nargs="*", metavar="ALGORITHM", help="default: those of the built-in ISEs")
    add("--ise", metavar="ISE", help='only the implementations for this ISE, or a base one such as "base"')
    add("--work", action="append", default=[], help="only this row, such as kernel or encrypt-64; may repeat")
    add("--all", action="store_true", help="also the further published rows, except the slowest")
    add("--baselines", action="store_true", help="also give each base implementation rows of its own")
    add(
        "--matrix",
        action="store_true",
        help="--baselines, with every value of each setting that is not named",
    )
    add("--latency", action="store_true", help="each instruction's cycles; the names are then those of ISEs")
    add(
        "--area",
        action=argparse.BooleanOptionalAction,
        help="synthesize the units, which takes minutes for a large one (default: unless --work is given)",
    )
    setting = add_build_options(parser).add_argument
    setting("--cache", action="append", choices=CACHE_STATES, help="the caches' state before the call")
    sizes = list(dict.fromkeys(map(str, (*ICACHE_KIB, *CORES[DEFAULT_CORE].icache_kib))))
    setting("--icache", action="append", choices=sizes, help="Rocket's instruction cache, in KiB")
    add_drop_in_options(parser)
    add_platform_options(parser)
    add_check_options(parser)


def matrix_of(arguments: argparse.Namespace) -> BenchMatrix:
    whole = arguments.matrix
    sizes = axis(arguments.icache, [str(size) for size in ICACHE_KIB], whole)
    caches = axis(arguments.cache, CACHE_STATES, whole)
    baselines = whole or arguments.baselines
    return BenchMatrix(builds(arguments, whole), caches, tuple(map(int, sizes)), baselines, arguments.area)


def run(arguments: argparse.Namespace) -> int:
    if arguments.latency:
        return run_latency(arguments.algorithms, arguments)
    names, platform = arguments.algorithms, chosen_platform(arguments)
    folders = drop_ins(arguments, names)
    jobs = bench_jobs(
        names, arguments.ise, arguments.work, platform, arguments.all, matrix_of(arguments), folders
    )
    checks = run_checks(jobs, arguments)
    arguments.record.write(SHEET, bench_csv(checks))
    if not arguments.json:
        print(f"\n{bench_tables(checks)}\nThe CSV is in {arguments.out / SHEET}.")
    return exit_status(checks)
