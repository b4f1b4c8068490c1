"""Reads the file of published latencies that a manifest names."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path

from isecheck.readers.toml import Section, load_manifest

__all__ = ["PublishedLatency", "load_latencies"]

_MAX_CYCLES = 100_000
# One instruction: no directive, label, comment or second statement.
_INSTRUCTION = re.compile(r"[a-z][a-z0-9.]{0,30}( [a-z0-9, ()-]{1,60})?")


@dataclass(frozen=True)
class PublishedLatency:
    cycles: int | None = None
    # Its counterpart in the base ISA, as assembly on the registers rd, rs1 and rs2.
    base: str | None = None
    base_cycles: int | None = None


def _cycles(row: Section, key: str) -> int | None:
    cycles = row.get(key, int, None)
    if cycles is not None and not 1 <= cycles <= _MAX_CYCLES:
        raise row.error(key, f"must be from 1 to {_MAX_CYCLES}, not {cycles}")
    return cycles


def _row(row: Section) -> PublishedLatency:
    row.allow("cycles", "base", "base_cycles")
    base = row.get("base", str, None)
    if base is not None and not _INSTRUCTION.fullmatch(base := " ".join(base.lower().split())):
        raise row.error("base", f'must be one instruction, such as "lw rd, 0(rs1)", not {base[:80]!r}')
    if base is None and "base_cycles" in row.values:
        raise row.error("base_cycles", 'needs "base", the instruction that takes them')
    return PublishedLatency(_cycles(row, "cycles"), base, _cycles(row, "base_cycles"))


def load_latencies(file: Path, mnemonics: Collection[str]) -> dict[str, PublishedLatency]:
    """By mnemonic. One that the ISE lacks is refused, since its figure would never be checked."""
    top = load_manifest(file)
    top.allow("version", "instructions")
    rows = top.section("instructions")
    for name, value in rows.values.items():
        if isinstance(value, dict) and any(f"{name}.{key}" in mnemonics for key in value):
            raise rows.error(name, "is only part of a mnemonic; put quotes around one that has a dot")
    rows.allow(*mnemonics)
    return {name: _row(rows.section(name)) for name in rows.values}
