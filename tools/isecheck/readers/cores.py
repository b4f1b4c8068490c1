"""The registry of cores: each folder under rtl/ that has a core.toml, with the default core first."""

import tomllib
from pathlib import Path

from isecheck.records.core import DEFAULT_CORE, Core, FormalHarness, Induction
from isecheck.resources import ROOT

__all__ = ["CORES", "has_caches"]


def _read(file: Path) -> Core:
    traits = tomllib.loads(file.read_text(encoding="utf-8"))
    formal = traits.pop("formal", None)
    if formal and "induction" in formal:
        formal["induction"] = Induction(**formal["induction"])
    return Core(file.parent.name, **traits, formal=FormalHarness(**formal) if formal else None)


def has_caches(host: str) -> bool:
    """Of a user's simulator, which is no core of the registry, none are known."""
    return host in CORES and CORES[host].has_caches


_FILES = sorted(ROOT.glob("rtl/*/core.toml"), key=lambda file: (file.parent.name != DEFAULT_CORE, file))
CORES = {core.name: core for core in map(_read, _FILES)}
