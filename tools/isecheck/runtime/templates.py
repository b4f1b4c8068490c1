"""Rendering of the Jinja templates that ship with the package."""

import functools
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import jinja2

__all__ = ["render"]


@functools.cache
def _load(path: Path) -> "jinja2.Template":
    # Imported here because a run that is served from the cache renders nothing.
    import jinja2

    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader([path.parent, path.parent.parent]),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        autoescape=".html" in path.suffixes,
    )
    return environment.from_string(path.read_text(encoding="utf-8"))


def render(template: Path, /, **values: object) -> str:
    return _load(template).render(**values)
