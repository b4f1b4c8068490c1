"""`isecheck export`: an ISE in another project's format."""

import argparse
from pathlib import Path

from isecheck.cli.checking import add_rtl_options, named_ises
from isecheck.errors import InputError, suggestion
from isecheck.flows.export import FORMATS, chipyard, export

__all__ = ["add_arguments", "run"]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.formatter_class = argparse.RawDescriptionHelpFormatter
    parser.epilog = "formats:\n" + "\n".join(f"  {name:14}{purpose}" for name, purpose in FORMATS.items())
    add = parser.add_argument
    add("format", metavar="FORMAT", help="one of those below")
    add("ises", nargs="+", metavar="ISE", help="a built-in name or a folder; several share a Chipyard design")
    add("--out", type=Path, metavar="DIR", help="where the files go (default: out/ISE/export/FORMAT)")
    add_rtl_options(parser)
    add("--pipeline", action="store_true", help="chipyard: edit Rocket under --out, to put units by its ALU")
    add("--undo", action="store_true", help="chipyard: take the export, and any edit, out of --out again")


def run(arguments: argparse.Namespace) -> int:
    name = arguments.format
    if name not in FORMATS:
        hint = suggestion(name, FORMATS) or f"; the formats are {', '.join(FORMATS)}"
        raise InputError(f'unknown format "{name}"{hint}')
    ises = named_ises(arguments.ises, arguments, parts=False)
    folder = arguments.out or Path("out", ises[0].name, "export", name)
    if name != "chipyard":
        if ises[1:] or arguments.pipeline or arguments.undo:
            raise InputError("several ISEs, --pipeline and --undo are only for the format chipyard")
        paths = export(name, ises[0], folder)
    elif arguments.undo:
        paths = chipyard.remove(ises, folder)
    else:
        paths = chipyard.install(ises, folder, pipeline=arguments.pipeline)
    for path in paths:
        print(path)
    return 0
