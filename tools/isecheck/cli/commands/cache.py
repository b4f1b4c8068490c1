"""isecheck cache [prune]"""

import argparse
import re
from collections.abc import Sequence

from isecheck.errors import InputError
from isecheck.resources import cache_folder
from isecheck.runtime import pruning
from isecheck.writers.terminal import columns

__all__ = ["add_arguments", "run"]

_NUMBER = r"[0-9]{1,15}(?:\.[0-9]+)?"
_UNITS = ("B", "KiB", "MiB", "GiB", "TiB")
_DAY = 86_400
_DEFAULT_DAYS = 30


def _days(text: str) -> float:
    if not re.fullmatch(_NUMBER, text):
        raise argparse.ArgumentTypeError(f'wants a number of days, not "{text}"')
    return float(text)


def _size(text: str) -> int:
    found = re.fullmatch(rf"({_NUMBER}) ?(?:([KMGT])I?)?B?", text.upper())
    if found is None:
        raise argparse.ArgumentTypeError(f'wants a size such as 500M or 2G, not "{text}"')
    return int(float(found[1]) * (1 << 10 * " KMGT".index(found[2] or " ")))


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("action", nargs="?", choices=["prune"], help="drop entries, but none that a running job uses")
    add(
        "--older-than",
        type=_days,
        metavar="DAYS",
        help=f"drop what has not been used for this long (default: {_DEFAULT_DAYS}, without --max-size)",
    )
    add("--max-size", type=_size, metavar="SIZE", help="drop the longest unused, down to 500M, 2G or so")


def _amount(entries: Sequence[pruning.CacheEntry]) -> list[str]:
    size = sum(entry.size for entry in entries)
    power = min(max(size.bit_length() - 1, 0) // 10, len(_UNITS) - 1)
    count = f"{len(entries)} {'entry' if len(entries) == 1 else 'entries'}"
    return [count, f"{size / (1 << 10 * power):.{min(power, 1)}f} {_UNITS[power]}"]


def run(arguments: argparse.Namespace) -> int:
    root, days, size = cache_folder(), arguments.older_than, arguments.max_size
    if arguments.action:
        days = _DEFAULT_DAYS if days is None and size is None else days
        pruned = pruning.prune(root, None if days is None else days * _DAY, size)
        print("dropped {}, {}".format(*_amount(pruned.dropped)))
        if pruned.in_use:
            print("kept {}, {}, for running jobs".format(*_amount(pruned.in_use)))
    elif days is not None or size is not None:
        raise InputError('--older-than and --max-size go with "isecheck cache prune"')
    entries = pruning.entries(root)
    kinds = sorted({entry.kind for entry in entries})
    rows = [[kind, *_amount([entry for entry in entries if entry.kind == kind])] for kind in kinds]
    print(f"{root}\n{columns([*rows, ['total', *_amount(entries)]])}")
    return 0
