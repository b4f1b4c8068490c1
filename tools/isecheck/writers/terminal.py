"""Results as an engineer reads them in a terminal."""

import collections
from collections.abc import Sequence
from pathlib import Path

from isecheck.records.check import Check, Status, outcome

__all__ = ["check_text", "columns", "summary_text"]

_GREEN, _RED, _YELLOW = 32, 31, 33


def _printable(text: str) -> str:
    """Users' text must not carry escape sequences to the terminal."""
    return "".join(c if c.isprintable() or c == "\n" else " " for c in text)


def columns(rows: Sequence[Sequence[str]]) -> str:
    widths = [max(len(row[n]) for row in rows) for n in range(len(rows[0]))]
    lines = ("  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)) for row in rows)
    return _printable("\n".join(line.rstrip() for line in lines))


def _notes(check: Check) -> list[tuple[str, str]]:
    """What a proof is about, whatever its verdict. An ISE has one decode check, so the top shows once."""
    notes = {"overlap": check.data.get("overlap")}
    if check.status is Status.FAIL and (places := check.data.get("undefined")):
        notes["undefined"] = "\n".join(["a synthesis tool may build anything at", *places])
    if check.name == "decode":
        notes["top"] = check.data.get("top")
        if above := check.data.get("above_top"):
            notes["not checked"] = f"{', '.join(above)}, above the top; choose the top with --top or rtl.top"
    return [(label, text) for label, text in notes.items() if text]


def check_text(check: Check, out: Path, colour: bool = False) -> str:
    status = check.status.upper()
    if colour:
        code = _GREEN if check.passed else _RED if check.status is Status.FAIL else _YELLOW
        status = f"\x1b[{code}m{status}\x1b[0m"
    stage = check.stage if check.stage != "prove" else None
    parts = dict.fromkeys([check.ise, stage, check.algorithm, check.name, check.summary])
    labelled = [(label, text) for label, text in check.details.items() if label != "rerun"]
    if not check.passed:
        labelled += [(label, str(out / path)) for label, path in check.files.items()]
    labelled += _notes(check)
    labelled += [("assuming", assumption) for assumption in check.assumptions]
    labelled += [(label, text) for label, text in check.details.items() if label == "rerun"]
    width = max([11, *(len(label) for label, _ in labelled)])
    indent = "\n" + " " * (width + 4)
    lines = ["  ".join(filter(None, parts))]
    lines += [f"  {label:<{width}}  {indent.join(text.splitlines())}" for label, text in labelled]
    return f"{status}  " + _printable("\n".join(lines))


def summary_text(checks: Sequence[Check], seconds: float) -> str:
    counts = collections.Counter(check.status for check in checks)
    tally = (
        ", ".join(f"{counts[status]} {status}" for status in Status if counts[status]) or "nothing checked"
    )
    cached = sum(check.cached for check in checks)
    note = f" ({cached} from the cache)" if cached else ""
    return f"{outcome(checks).upper()}: {tally}{note} in {seconds:.1f} s"
