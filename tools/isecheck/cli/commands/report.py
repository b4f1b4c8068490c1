"""isecheck report"""

import argparse
import json
import os
import sys
from pathlib import Path

from isecheck.errors import InputError
from isecheck.readers.results import read_results
from isecheck.readers.results.freshness import differences
from isecheck.records.results import SCHEMA, Results
from isecheck.writers.report import write_chapters, write_report
from isecheck.writers.results import merged_document
from isecheck.writers.terminal import columns, summary_text

__all__ = ["add_arguments", "run"]

_DEFAULT = Path("out/results.json")
_PAGE = "report.html"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "results",
        nargs="*",
        type=Path,
        metavar="RESULTS",
        help=f"JSON files or folders (default: {_DEFAULT})",
    )
    add("--out", metavar="FILE|DIR", help=f"where the page goes (default: {_PAGE} beside the first results)")
    add("--asciidoc", type=Path, metavar="DIR", help="also write an AsciiDoc chapter for each ISE")
    add("--junit", type=Path, metavar="FILE", help="also write the merged results as JUnit XML")
    add("--json", action="store_true", help="print the merged results as one JSON document")
    add("--check", action="store_true", help="only say whether the results still describe the files on disk")


def _check(results: Results, as_json: bool) -> int:
    found = differences(results)
    if as_json:
        listed = [{key: text for key, text in vars(one).items() if text} for one in found]
        verdict = {"current": not found, "files": len(results.inputs), "differences": listed}
        print(json.dumps({"schema": SCHEMA, **verdict}, indent=1))
    elif found:
        print(columns([[one.kind, one.file, one.reason] for one in found]))
        print("STALE: the results cannot be shown to describe the files on disk")
    else:
        print(
            f"CURRENT: all {len(results.inputs)} input files are unchanged; the results say {results.status}"
        )
    return 1 if found else 0


def _page(out: str | None, first: Path) -> Path:
    if out is None:
        return (first if first.is_dir() else first.parent if first.is_file() else Path()) / _PAGE
    is_folder = os.path.isdir(out) or out.endswith("/") or not Path(out).suffix  # noqa: PTH112
    return Path(out, _PAGE) if is_folder else Path(out)


def _write(results: Results, page: Path, arguments: argparse.Namespace) -> list[Path]:
    for target in filter(None, (page, arguments.junit)):
        if any(target.resolve() == run.file.resolve() for run in results.runs):
            raise InputError(f"{target} holds results, and would be overwritten")
    written = write_chapters(results, arguments.asciidoc) if arguments.asciidoc else []
    if arguments.asciidoc and not written:
        raise InputError(
            "--asciidoc: these results describe no ISE's instructions; run prove or verify first"
        )
    write_report(results, page)
    if arguments.junit:
        from isecheck.writers.junit import write_junit

        arguments.junit.parent.mkdir(parents=True, exist_ok=True)
        write_junit([*results.checks, *results.gap_checks], Path(), arguments.junit)
    return [page, *written]


def run(arguments: argparse.Namespace) -> int:
    if arguments.check and (arguments.out or arguments.asciidoc or arguments.junit):
        raise InputError("--check writes nothing, so it takes no --out, --asciidoc or --junit")
    if not arguments.results and not _DEFAULT.exists():
        raise InputError(
            f'{_DEFAULT}: no such file; run a check such as "isecheck verify", or name the results'
        )
    paths = arguments.results or [_DEFAULT]
    results = read_results(paths)
    if arguments.check:
        return _check(results, arguments.json)
    try:
        written = _write(results, _page(arguments.out, paths[0]), arguments)
    except OSError as error:
        raise InputError(f"cannot write {error.filename or 'the report'}: {error.strerror}") from error

    notes = [*results.gaps, *(f"conflict: {e.title} both fails and passes" for e, _ in results.conflicts)]
    notes += [entry.check.summary for entry in results.entries if entry.is_early_end]
    notes += [f"wrote {path}" for path in written]
    print(columns([[note] for note in notes]), file=sys.stderr if arguments.json else sys.stdout)
    if arguments.json:
        print(json.dumps(merged_document(results), indent=1))
    else:
        seconds = sum(run.about.get("seconds", 0) for run in results.runs)
        tally = summary_text(results.checks, seconds).partition(": ")[2]
        print(f"{results.status.upper()}: {tally}")
    return results.status.exit_status
