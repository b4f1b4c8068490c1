"""The proof of a combinational unit: all at once, then check by check if that does not pass."""

import dataclasses
import re
import shutil
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from isecheck.backends import sail
from isecheck.backends.formal import sby
from isecheck.backends.netlist.yosys import FORMAL
from isecheck.backends.sail.translation.netlist import spec_netlist
from isecheck.backends.unit.decode_findings import Review, review
from isecheck.errors import ToolError, ToolTimeout
from isecheck.records.check import Check, Status
from isecheck.records.instruction import InstructionSet
from isecheck.records.ise import Ise, Unit
from isecheck.records.words import WordPattern
from isecheck.runtime.jobs import Job, Settings, run_jobs
from isecheck.runtime.templates import render
from isecheck.stages.prove import multiplier
from isecheck.stages.prove.decode import with_findings
from isecheck.stages.prove.refutation import folder_name, refuted
from isecheck.stages.prove.word_coverage import WordCoverage, word_coverage

__all__ = ["DEFAULT_SECONDS", "prove_combinational", "split_bits", "write_proof"]

DEFAULT_SECONDS = 300.0
# Past this, splitting is the likelier way to a verdict.
_WHOLE_SECONDS = 40.0
# Opcode and funct3 first: each split then drops most instructions from one half.
_SPLIT_ORDER = (*range(7), 12, 13, 14, *range(31, 14, -1))


def _task_names(table: InstructionSet) -> list[str]:
    return [f"i{n}_{re.sub('[^A-Za-z0-9]', '_', i.mnemonic)}" for n, i in enumerate(table.instructions)]


def split_bits(table: InstructionSet) -> list[int]:
    """The bits of a word that tell instructions apart."""
    return [bit for bit in _SPLIT_ORDER if any(i.mask >> bit & 1 for i in table.instructions)]


def write_proof(ise: Ise, unit: Unit, waived: Sequence[WordPattern], folder: Path) -> Path:
    """Fill a folder that reruns under plain sby, and return its configuration file."""
    return _written(ise, unit, waived, folder, multiplier.shape_of(spec_netlist(ise).netlist, unit.netlist))


def _written(ise: Ise, unit: Unit, waived: Sequence[WordPattern], folder: Path, shape: str | None) -> Path:
    table = sail.table(ise)
    folder.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(spec_netlist(ise).netlist, folder / "spec.il")
    shutil.copyfile(unit.netlist, folder / "unit.il")
    (folder / "proof.sv").write_text(render(FORMAL / "combinational.sv.j2", table=table, waived=waived))
    config = render(
        FORMAL / "combinational.sby.j2",
        table=table,
        tasks=_task_names(table),
        split_bits=split_bits(table),
        multiplier=shape,
    )
    multiplier.prepare(folder, shape)
    (folder / "prove.sby").write_text(config)
    return folder / "prove.sby"


def _proved(check: Check, result: sby.TaskResult) -> Check:
    engine = "abc bmc3" if result.engine.startswith("abc") else result.engine
    return check.verdict(Status.PROVED, data={**check.data, "engine": engine})


@dataclass(frozen=True)
class _PartJob(Job):
    """One task of a proof that has been written."""

    ise: Ise
    unit: Unit
    check: Check
    task: str
    # The decoder's findings, or what the proof of an instruction covers.
    scope: Review | WordCoverage

    def expected_checks(self) -> list[Check]:
        return [self.check]

    def inputs(self) -> object:
        return self.unit, spec_netlist(self.ise), sail.model(self.ise), sby.tools(), self.scope

    def _verdict(self, settings: Settings) -> Check:
        seconds = settings.seconds(DEFAULT_SECONDS)
        config = settings.out / self.check.files["proof"]
        result = sby.run(config, [self.task], seconds, engines=2)[self.task].concluded(seconds)
        if result.status == "PASS":
            return _proved(self.check, result)
        if result.status != "FAIL" or not result.traces:
            raise ToolError(f"SymbiYosys ended with {result.status} and no counterexample")
        waveform = next(iter(result.traces.values()))
        signals = sby.trace_values(waveform)[0]
        if "TableCoversSpec" in result.failed:
            raise ToolError(
                f"the Sail decodes {signals['insn']:#010x}, but not with every register number; "
                "isecheck cannot list such an instruction"
            )
        folder = str(Path(self.check.files["proof"]).with_name(folder_name(self.check)))
        return refuted(self.check, self.ise, signals, waveform, folder, settings)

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
    return run_jobs([job], dataclasses.replace(settings, workers=1, use_cache=False))[0], findings


def prove_combinational(
    ise: Ise, unit: Unit, checks: Sequence[Check], folder: str, settings: Settings
) -> list[Check | Job]:
    """`checks` has a check for each instruction, then that of the decoder."""
    findings = review(ise, unit) if ise.waivers else None
    shape = multiplier.shape_of(spec_netlist(ise).netlist, unit.netlist)
    config = _written(ise, unit, findings.waived if findings else (), settings.out / folder, shape)
    *instructions, decode = (
        dataclasses.replace(c, files={"proof": f"{folder}/{config.name}"}) for c in checks
    )

    seconds, start = settings.seconds(DEFAULT_SECONDS), time.monotonic()
    multiplier.prove_lemma(config.parent, shape, seconds)
    # As gates, multipliers are beyond any engine, so they go check by check from the start.
    tasks = ["cover"] if shape else ["cover", "all"]
    results = sby.run(
        config,
        tasks,
        min(seconds, _WHOLE_SECONDS),
        engines=min(settings.workers, 2),
        in_turn=settings.workers == 1,
    )
    cover, whole = results["cover"], results.get("all", sby.TaskResult("UNKNOWN"))
    if cover.status == "TIMEOUT":
        cover = sby.run(config, ["cover"], seconds - (time.monotonic() - start))["cover"]
    cover.concluded(seconds)

    decoder: Check | Job = _proved(decode, whole)
    if whole.status != "PASS":
        decoder, findings = _decode_apart(ise, unit, decode, findings, settings)
    elif findings:
        decoder = with_findings(_proved(decode, whole), findings)
    decode_holds = isinstance(decoder, Check) and decoder.passed

    table = sail.table(ise)
    outcomes: list[Check | Job] = []
    for index, (check, task) in enumerate(zip(instructions, _task_names(table), strict=True)):
        if (label := f"IsReached_{index}") not in cover.reached:
            outcomes.append(check.verdict(Status.VACUOUS, "never claimed, so there is no result to prove"))
            continue
        reached = f"{folder}/reached/{task}.vcd"
        (settings.out / reached).parent.mkdir(exist_ok=True)
        (settings.out / reached).write_bytes(cover.traces[label])
        coverage = word_coverage(ise, table.instructions[index], findings, decode_holds=decode_holds)
        if whole.status == "PASS":
            outcomes.append(coverage.qualify(_proved(check, whole)))
        else:
            outcomes.append(_PartJob(ise, unit, check, task, coverage))
    return [*outcomes, decoder]
