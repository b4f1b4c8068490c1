"""`isecheck export`: an ISE in another project's format."""

import argparse
from pathlib import Path

from isecheck.cli.checking import add_rtl_options, named_ises
from isecheck.errors import InputError, suggestion
from isecheck.flows.export import FORMATS, export

__all__ = ["add_arguments", "run"]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.formatter_class = argparse.RawDescriptionHelpFormatter
    parser.epilog = "formats:\n" + "\n".join(f"  {name:14}{purpose}" for name, purpose in FORMATS.items())
    add = parser.add_argument
    add("format", metavar="FORMAT", help="one of those below")
    add("ise", metavar="ISE", help="a built-in name or a folder")
    add("--out", type=Path, metavar="DIR", help="where the files go (default: out/ISE/export/FORMAT)")
    add_rtl_options(parser)


def run(arguments: argparse.Namespace) -> int:
    name = arguments.format
    if name not in FORMATS:
        hint = suggestion(name, FORMATS) or f"; the formats are {', '.join(FORMATS)}"
        raise InputError(f'unknown format "{name}"{hint}')
    (ise,) = named_ises([arguments.ise], arguments, parts=False)
    for path in export(name, ise, arguments.out or Path("out", ise.name, "export", name)):
        print(path)
    return 0
