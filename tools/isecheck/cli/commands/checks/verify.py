"""isecheck verify"""

import argparse

from isecheck.cli.checking import (
    add_check_options,
    add_ises_argument,
    add_rtl_options,
    exit_status,
    named_ises,
    run_checks,
)
from isecheck.flows import prove, verify

__all__ = ["add_arguments", "run"]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_ises_argument(parser)
    add_rtl_options(parser)
    add_check_options(parser)


def run(arguments: argparse.Namespace) -> int:
    ises = named_ises(arguments.ises, arguments)
    on_the_core = [job for ise in ises for job in verify.jobs_on_the_core(ise)]
    # Proofs come first, since they give a verdict in seconds and need not wait for Rocket to be built.
    proofs = [job for ise in ises for job in prove.jobs_for(ise)]
    return exit_status(run_checks(proofs, arguments, then=on_the_core))
