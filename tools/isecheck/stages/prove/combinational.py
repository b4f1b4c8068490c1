"""The proof of a combinational unit: all at once, then check by check if that does not pass."""

import dataclasses
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from isecheck.backends import sail
from isecheck.backends.formal import Bounded, ProofDir, Proved, Task, sby
from isecheck.backends.netlist.yosys import FORMAL, has_long_sum, has_wide_arithmetic
from isecheck.backends.sail.translation.netlist import spec_netlist
from isecheck.backends.unit.decode_findings import Review, review
from isecheck.errors import ToolError, ToolTimeout
from isecheck.records.check import Check, Status
from isecheck.records.instruction import InstructionSet
from isecheck.records.ise import Ise, Unit
from isecheck.records.words import WordPattern
from isecheck.runtime.jobs import Job, Settings
from isecheck.runtime.jobs.verdicts import execute
from isecheck.runtime.templates import render
from isecheck.stages.prove.arithmetic import has_carryless_product, solve_arithmetic
from isecheck.stages.prove.decode import with_findings
from isecheck.stages.prove.refutation import refuted
from isecheck.stages.prove.word_coverage import WordCoverage, word_coverage

__all__ = ["DEFAULT_SECONDS", "multiplies", "prove_combinational", "split_bits", "write_proof"]

DEFAULT_SECONDS = 300.0
# Past this, splitting is the likelier way to a verdict.
_WHOLE_SECONDS = 40.0
# Opcode and funct3 first: each split then drops most instructions from one half.
_SPLIT_ORDER = (*range(7), 12, 13, 14, *range(31, 14, -1))
# There is no state, so one step is every case.
_WHOLE = Task("prove", "all", exhaustive=True)
_COVER = Task("prove", "cover")


def _task_names(table: InstructionSet) -> list[str]:
    return [f"i{n}_{re.sub('[^A-Za-z0-9]', '_', i.mnemonic)}" for n, i in enumerate(table.instructions)]


def split_bits(table: InstructionSet) -> list[int]:
    """The bits of a word that tell instructions apart."""
    return [bit for bit in _SPLIT_ORDER if any(i.mask >> bit & 1 for i in table.instructions)]


def write_proof(ise: Ise, unit: Unit, waived: Sequence[WordPattern], folder: Path) -> Path:
    """Fill a folder that reruns under plain sby, and return its configuration file."""
    return _write(ise, unit, waived, ProofDir(folder, DEFAULT_SECONDS), multiplies(ise, unit))


def multiplies(ise: Ise, unit: Unit) -> bool:
    """Or divides, on either side."""
    return has_wide_arithmetic(spec_netlist(ise).netlist) or has_wide_arithmetic(unit.netlist)


def _harness(ise: Ise, waived: Sequence[WordPattern], *, planted: bool = False) -> str:
    return render(FORMAL / "combinational.sv.j2", table=sail.table(ise), waived=waived, planted=planted)


def _write(ise: Ise, unit: Unit, waived: Sequence[WordPattern], proof: ProofDir, multiplier: bool) -> Path:
    table = sail.table(ise)
    proof.copy(renamed={"spec.il": spec_netlist(ise).netlist, "unit.il": unit.netlist})
    proof.keep("proof.sv", _harness(ise, waived).encode())
    if multiplier:
        proof.copy(FORMAL / "multiplier" / "uniform.v")
    values = {"tasks": _task_names(table), "split_bits": split_bits(table), "multiplier": multiplier}
    return proof.render("prove.sby", FORMAL / "combinational.sby.j2", table=table, **values)


def _proved(check: Check, outcome: Proved) -> Check:
    return check.verdict(Status.PROVED, data={**check.data, "engine": outcome.engine})


@dataclass(frozen=True)
class _PartJob(Job):
    """One task of a proof that has been written."""

    ise: Ise
    unit: Unit
    check: Check
    task: str
    # The decoder's findings, or what the proof of an instruction covers.
    scope: Review | WordCoverage
    # If the provers of arithmetic race with this task: the one for an instruction without a product.
    as_gates: str | None = None

    def expected_checks(self) -> list[Check]:
        return [self.check]

    def inputs(self) -> object:
        return self.unit, spec_netlist(self.ise), sail.model(self.ise), sby.tools(), self.scope

    def _verdict(self, settings: Settings) -> Check:
        config = settings.out / self.check.files["proof"]
        proof = ProofDir(config.parent, settings.seconds(DEFAULT_SECONDS), settings.out)
        check, task = self.check, Task(config.stem, self.task, exhaustive=True, processes=2)
        if self.as_gates:
            index = _task_names(sail.table(self.ise)).index(self.task)
            tasks = task, dataclasses.replace(task, name=self.as_gates)
            # Waivers bear only on the decoder's assertion.
            harness = _harness(self.ise, (), planted=True)
            check, outcome = solve_arithmetic(check, self.ise, index, harness, proof, *tasks)
        else:
            outcome = proof.solve(task)
        if outcome is None:
            return check
        if isinstance(outcome, Proved):
            return _proved(check, outcome)
        if isinstance(outcome, Bounded):
            raise ToolError("SymbiYosys ended with neither a proof nor a counterexample")
        signals = outcome.cycles()[0]
        if "TableCoversSpec" in outcome.failed:
            raise ToolError(
                f"the Sail decodes {signals['insn']:#010x}, but not with every register number; "
                "isecheck cannot list such an instruction"
            )
        return refuted(self.check, self.ise, signals, outcome.waveform, proof)

    def run(self, settings: Settings) -> list[Check]:
        check = self._verdict(settings)
        return [
            with_findings(check, self.scope) if isinstance(self.scope, Review) else self.scope.qualify(check)
        ]


def _decode_apart(
    ise: Ise, unit: Unit, check: Check, findings: Review | None, settings: Settings
) -> tuple[Check | Job, Review]:
    """The decoder's own task. It runs at once if nothing else tells which words the unit claims."""
    try:
        findings = findings or review(ise, unit)
    except ToolTimeout:
        findings = Review((), ise.waivers)
    job = _PartJob(ise, unit, check, "decode", findings)
    if findings.refused is not None:
        return job, findings
    (verdict,) = execute(job, dataclasses.replace(settings, workers=1, use_cache=False))
    return verdict, findings


def prove_combinational(
    ise: Ise, unit: Unit, checks: Sequence[Check], decode: Check, folder: str, settings: Settings
) -> tuple[list[Check | Job], Check | Job]:
    findings = review(ise, unit) if ise.waivers else None
    multiplier = multiplies(ise, unit)
    races = multiplier or has_long_sum(spec_netlist(ise).netlist) or has_carryless_product(ise)
    proof = ProofDir(settings.out / folder, settings.seconds(DEFAULT_SECONDS), settings.out)
    config = _write(ise, unit, findings.waived if findings else (), proof, multiplier)
    instructions = [proof.attach(check, "proof", config) for check in checks]
    decode = proof.attach(decode, "proof", config)

    # As gates, multipliers are beyond any engine, so they go check by check from the start.
    ended = proof.attempt([_COVER] if races else [_COVER, _WHOLE], _WHOLE_SECONDS, min(settings.workers, 2))
    cover, whole = ended.get(_COVER) or proof.solve(_COVER), ended.get(_WHOLE)

    decoder: Check | Job
    if isinstance(whole, Proved):
        decoder = with_findings(_proved(decode, whole), findings) if findings else _proved(decode, whole)
    else:
        decoder, findings = _decode_apart(ise, unit, decode, findings, settings)
    decode_holds = isinstance(decoder, Check) and decoder.passed

    table = sail.table(ise)
    outcomes: list[Check | Job] = []
    for index, (check, task) in enumerate(zip(instructions, _task_names(table), strict=True)):
        if (label := f"IsReached_{index}") not in cover.reached:
            outcomes.append(check.verdict(Status.VACUOUS, "never claimed, so there is no result to prove"))
            continue
        proof.keep(f"reached/{task}.vcd", cover.reached[label])
        coverage = word_coverage(ise, table.instructions[index], findings, decode_holds=decode_holds)
        if isinstance(whole, Proved):
            outcomes.append(coverage.qualify(_proved(check, whole)))
        else:
            as_gates = f"{task}_gates" if multiplier else task
            outcomes.append(_PartJob(ise, unit, check, task, coverage, as_gates if races else None))
    return outcomes, decoder
