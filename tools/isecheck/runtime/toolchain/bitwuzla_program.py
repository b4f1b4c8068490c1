"""Bitwuzla's command line, as far as SymbiYosys uses it. It runs beside the makers' wheel."""

import argparse
import importlib
import signal
import sys

if __name__ == "__main__":
    bitwuzla = importlib.import_module("bitwuzla")
    # Python would note the signal and leave the solver running.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    command = argparse.ArgumentParser(prog="bitwuzla", allow_abbrev=False)
    command.add_argument("--version", action="version", version=bitwuzla.version())
    command.add_argument("--lang", default="smt2")
    command.add_argument("--time-limit", type=int, default=0, help="in milliseconds")
    arguments, others = command.parse_known_args()
    file = others.pop() if others and others[-1].endswith((".smt2", ".btor2")) else "<stdin>"
    try:
        options = bitwuzla.Options()
        options.set(bitwuzla.Option.TIME_LIMIT_PER, arguments.time_limit)
        options.set_args(*others)
        bitwuzla.Parser(bitwuzla.TermManager(), options, arguments.lang).parse(file)
    except bitwuzla.BitwuzlaException as error:
        sys.exit(f"[error] {error}")
