"""Turns a solver's counterexample into a failure that tells the engineer what to do next."""

import dataclasses
import re
from collections.abc import Mapping, Sequence

from isecheck.backends import sail
from isecheck.backends.counterexample import CASE_FILE, Counterexample
from isecheck.backends.formal import ProofDir
from isecheck.backends.sail.c_model import SPECIFICATION_FAULT
from isecheck.errors import ToolError
from isecheck.records.check import Check, Status
from isecheck.records.instruction import Operands
from isecheck.records.ise import Ise
from isecheck.records.sequence import Pins, Step

__all__ = ["refuted", "with_case"]


def with_case(
    check: Check, proof: ProofDir, found: Counterexample, waveform: bytes, cycles: Sequence[Pins] = ()
) -> Check:
    """Leave the waveform and the case in a folder of the check's own, beside the proof."""
    folder = re.sub(r"[^\w.+-]|^\.", "_", check.name)
    rerun = found.write_case(proof.folder / folder, cycles)
    check = proof.attach(check, "waveform", proof.keep(f"{folder}/trace.vcd", waveform))
    check = proof.attach(check, "case", proof.folder / folder / CASE_FILE)
    return dataclasses.replace(check, details={**check.details, "rerun": rerun})


def refuted(check: Check, ise: Ise, signals: Mapping[str, int], waveform: bytes, proof: ProofDir) -> Check:
    """`signals` are those of the combinational harness."""
    rs3 = signals["rs3"] if sail.table(ise).has_rs3 else 0
    found = Counterexample(ise, [Step(Operands(signals["insn"], signals["rs1"], signals["rs2"], rs3))])
    (effect,) = found.effects
    if signals.get("spec_fault"):
        raise ToolError(f"on the word {signals['insn']:#010x}, {SPECIFICATION_FAULT}")
    # A proof of the decoder alone leaves both results out.
    found.confirm(claimed=bool(signals["spec_claim"]), rd=signals.get("spec_rd"))

    # Where the decoder is wrong, the two values in the JSON are those of claim_o.
    compared = found.comparing(f"{signals['spec_claim']:#x}", f"{signals['unit_claim']:#x}")
    if not effect.claimed:
        summary = "claims a word that the specification leaves illegal"
        shown = found.comparing("illegal", "claimed")
    elif not signals["unit_claim"]:
        summary = "does not claim a word that the specification decodes"
        shown = found.comparing("claimed", "not claimed")
    else:
        summary = "result differs from the specification"
        shown = compared = found.comparing(effect.rd, signals["unit_rd"])
    details = {**check.details, **found.instruction_lines(packed=True), **shown.value_lines()}
    data = {**check.data, "counterexample": compared.to_json()}
    return with_case(check.verdict(Status.FAIL, summary, details=details, data=data), proof, found, waveform)
