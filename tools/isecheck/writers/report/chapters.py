"""An AsciiDoc chapter for each ISE, in the form of RISC-V's specifications."""

import json
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from isecheck.records.results import Results
from isecheck.writers.report.designs import designs_of
from isecheck.writers.report.output import write_rendered

__all__ = ["write_chapters"]

# All ASCII punctuation, except where it cannot start any markup.
_MARKUP = re.compile(r"(?<![A-Za-z0-9)])[-./]|[-.](?=[-.])|\((?=\(|C\)|R\)|TM\))|[!-'*+:-@\[-`{-~]")
# The preprocessor obeys these even within a listing.
_DIRECTIVE = re.compile(r"^(?=\\?(?:include|ifn?def|ifeval|endif)::)", re.MULTILINE)


def _text(text: str) -> str:
    """One line, in which character references stand for all that could be markup."""
    return _MARKUP.sub(lambda found: f"&#{ord(found[0])};", " ".join(text.split()))


def _listing(source: str) -> str:
    fence = "-" * max([3, *map(len, re.findall("-+", source))]) + "-"
    escaped = _DIRECTIVE.sub(r"\\", source.rstrip())
    return f"[source,sail,subs=specialchars]\n{fence}\n{escaped}\n{fence}"


def _wavedrom(instruction: Mapping[str, Any]) -> str:
    """WaveDrom lists fields from bit 0, and would take tags in a name for formatting."""
    lines = [
        json.dumps({"bits": field["width"], "name": field.get("value", re.sub(r"\W", "_", field["name"]))})
        for field in reversed(instruction["fields"])
    ]
    return '{"reg": [\n  ' + ",\n  ".join(lines) + "\n]}"


def write_chapters(results: Results, folder: Path) -> list[Path]:
    written: dict[str, Path] = {}
    for design in (design for design in designs_of(results) if design.instructions):
        stem = "-".join(re.findall(r"[^\W_]+", design.label.lower()))[:60] or "ise"
        while stem in written:
            stem += f"-{len(written)}"
        written[stem] = folder / f"{stem}.adoc"
        helpers = {"text": _text, "listing": _listing, "wavedrom": _wavedrom}
        write_rendered(written[stem], "chapter.adoc.j2", design=design, stem=stem, **helpers)
    return list(written.values())
