"""Finds each external tool, installing it on first use."""

from isecheck.runtime.toolchain.catalogue import CATALOGUE, Recipe
from isecheck.runtime.toolchain.provision import (
    Tool,
    accepted_version,
    has_source,
    installed,
    installing,
    note_used,
    require,
    used_versions,
)

__all__ = [
    "CATALOGUE",
    "Recipe",
    "Tool",
    "accepted_version",
    "has_source",
    "installed",
    "installing",
    "note_used",
    "require",
    "used_versions",
]
