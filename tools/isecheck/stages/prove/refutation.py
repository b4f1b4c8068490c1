"""Turns a solver's counterexample into a failure that tells the engineer what to do next."""

import re
import shlex
from collections.abc import Mapping
from pathlib import Path

from isecheck.backends import sail
from isecheck.backends.sail.c_model import SPECIFICATION_FAULT
from isecheck.errors import ToolError
from isecheck.records.check import Check, Status
from isecheck.records.instruction import Operands
from isecheck.records.ise import Ise
from isecheck.records.vector import case_csv, value_text
from isecheck.records.words import differing_bits
from isecheck.runtime.jobs import Settings

__all__ = ["folder_name", "refuted"]


def folder_name(check: Check) -> str:
    """For the evidence of a failure, beside the proof."""
    return re.sub(r"[^\w.+-]|^\.", "_", check.name)


def refuted(
    check: Check, ise: Ise, signals: Mapping[str, int], waveform: bytes, folder: str, settings: Settings
) -> Check:
    """`signals` are the harness's, at the failing step; `folder` is under the output folder."""
    table = sail.table(ise)
    operands = Operands(
        signals["insn"], signals["rs1"], signals["rs2"], signals["rs3"] if table.has_rs3 else 0
    )
    (expected,) = sail.model(ise).evaluate([operands])
    if signals.get("spec_fault"):
        raise ToolError(f"on the word {operands.insn:#010x}, {SPECIFICATION_FAULT}")
    # A proof of the decoder alone leaves both results out.
    claims_agree = bool(signals["spec_claim"]) == (expected is not None)
    if not claims_agree or (expected is not None and signals.get("spec_rd", expected) != expected):
        raise ToolError(
            "Sail's C model does not confirm the counterexample, so Sail has mistranslated something\n"
            f"the word is {operands.insn:#010x}, the sources {', '.join(map(table.hex, operands[1:]))}"
        )

    instruction = table.find(operands.insn)
    shown_operands = {"rs1": operands.rs1, "rs2": operands.rs2} | (
        {"rs3": operands.rs3} if table.has_rs3 else {}
    )
    counterexample = {"insn": f"{operands.insn:#010x}"} | {k: table.hex(v) for k, v in shown_operands.items()}
    place = sail.location(ise, instruction) if instruction else ""
    if expected is None:
        summary, said = "claims a word that the specification leaves illegal", ("illegal", "claimed", "")
    elif not signals["unit_claim"]:
        summary, said = "does not claim a word that the specification decodes", ("claimed", "not claimed", "")
    else:
        actual = signals["unit_rd"]
        summary = "result differs from the specification"
        said = (value_text(table, expected), table.hex(actual), differing_bits(expected, actual))
    # Where the decoder is wrong, the two values are those of claim_o.
    claims = f"{signals['spec_claim']:#x}", f"{signals['unit_claim']:#x}"
    counterexample |= zip(("expected", "actual"), said if claims[0] == claims[1] else claims, strict=False)

    evidence = settings.out / folder
    evidence.mkdir(parents=True, exist_ok=True)
    (evidence / "trace.vcd").write_bytes(waveform)
    (evidence / "case.csv").write_text(case_csv(table, operands, expected))
    others = "".join(f"      {name}  {counterexample[name]}" for name in shown_operands if name != "rs1")
    rerun = ["isecheck", "replay", ise.argument, str(evidence / "case.csv"), "--on", "rtl", *ise.rtl.options]
    details = {
        "instruction": table.disassemble(operands.insn),
        "rs1": counterexample["rs1"] + others,
        "expected": f"{said[0]:<10}      {place}".rstrip(),
        "actual": f"{said[1]:<10}      {said[2]}".rstrip(),
        "rerun": shlex.join(rerun),
    }
    return check.verdict(
        Status.FAIL,
        summary,
        details={**check.details, **details},
        files={
            **check.files,
            "waveform": str(Path(folder, "trace.vcd")),
            "case": str(Path(folder, "case.csv")),
        },
        data={**check.data, "counterexample": counterexample},
    )
