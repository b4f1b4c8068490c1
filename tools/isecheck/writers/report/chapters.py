"""An AsciiDoc chapter for each ISE, in the form of RISC-V's specifications."""

import json
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from isecheck.records.check import TIMING, Status
from isecheck.records.results import Results
from isecheck.writers.asciidoc import listing, prose, text
from isecheck.writers.report.caveats import caveats_of
from isecheck.writers.report.chain import chain_of
from isecheck.writers.report.designs import ReportedDesign, designs_of
from isecheck.writers.report.opcode_space import opcode_space, reserved_of
from isecheck.writers.report.output import write_rendered

__all__ = ["write_chapters"]


def _timing(design: ReportedDesign, mnemonic: str) -> str:
    """Every proof of an instruction includes the rule on timing, so its verdict tells."""
    proofs = [entry.check for entry in design.named(mnemonic) if entry.check.stage == "prove"]
    if any(check.status is Status.FAIL and check.data.get("property") == TIMING for check in proofs):
        return "refuted"
    if not proofs or not all(check.passed for check in proofs):
        return "unknown"
    return "proved" if all(check.status is Status.PROVED for check in proofs) else "partly"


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
        write_rendered(
            written[stem],
            "chapter.adoc.j2",
            design=design,
            stem=stem,
            timing={one["mnemonic"]: _timing(design, one["mnemonic"]) for one in design.instructions},
            space=opcode_space(design),
            chain=chain_of(design),
            caveats=caveats_of(design, results),
            reserved_of=reserved_of,
            text=text,
            prose=prose,
            listing=listing,
            wavedrom=_wavedrom,
        )
    return list(written.values())
