"""Renders a template of the report into a file."""

import re
from pathlib import Path

from isecheck.runtime.disk.owned import write_signed
from isecheck.runtime.templates import render

__all__ = ["TEMPLATES", "write_rendered"]

TEMPLATES = Path(__file__).with_name("templates")
# Controls, lone surrogates, and the marks that make text read in another order than it is stored.
_MISLEADING = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def write_rendered(path: Path, template: str, /, **values: object) -> None:
    text = _MISLEADING.sub("\ufffd", render(TEMPLATES / template, **values))
    path.parent.mkdir(parents=True, exist_ok=True)
    write_signed(path, text.encode(), "// {}" if template.endswith(".adoc.j2") else "<!-- {} -->")
