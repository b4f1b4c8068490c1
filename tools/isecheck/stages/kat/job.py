"""One implementation against one set of known answers: a single check."""

import dataclasses
import shlex
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from isecheck.backends.software import blame, firmware, reference, tag_sweep
from isecheck.records.algorithm import Algorithm, Kind, Target
from isecheck.records.call import Blame, Operation
from isecheck.records.check import Check, Status
from isecheck.records.known_answer import AnswerFile, KnownAnswer, Unfit
from isecheck.resources import shown
from isecheck.runtime.jobs import Job, Settings
from isecheck.stages.kat.evidence import Evidence, from_file, generated
from isecheck.stages.kat.failures import described
from isecheck.stages.kat.layout import listed
from isecheck.stages.kat.sampling import CycleBudget, spread
from isecheck.stages.kat.trials import Runner, Session, WrongAnswer, as_stated, decryptions, forgeries, swept

__all__ = ["KatJob"]

# On the core, a call that hangs is ended by its count of cycles.
_REFERENCE_SECONDS, _CORE_SECONDS = 600.0, 86_400.0
_MOST_FORGED_ON_THE_CORE, _RECORDS_PER_FORGED = 32, 8


@dataclass(frozen=True)
class KatJob(Job):
    algorithm: Algorithm
    # The words of a command line that name the algorithm, and the implementation if it is on the core.
    arguments: tuple[str, ...]
    # None stands for the reference C.
    target: Target | None = None
    # None stands for the generated file.
    file: tuple[Path, AnswerFile] | None = None
    # Fewer records than all: this many, or as many as the budget pays for.
    sample: int | CycleBudget | None = None
    # The ISE that the check of a reference is listed under.
    ise: str | None = None
    sanitize: bool = False
    # Whether an AEAD also meets the tag sweep.
    sweep: bool = True

    def expected_checks(self) -> Sequence[Check]:
        target = self.target
        name, ise = (target.check_name("core"), target.ise_name) if target else ("ref", self.ise)
        assumptions = target.assumptions if target else ()
        data = {"on": "core" if target else "ref", "cases": 0}
        return [Check("kat", name, ise, self.algorithm.name, assumptions=assumptions, data=data)]

    def folder(self) -> str:
        (check,) = self.expected_checks()
        name = self.target.folder_name if self.target else "ref"
        return "/".join(filter(None, [check.ise, "kat", self.algorithm.name, name]))

    def inputs(self) -> object | None:
        if self.file or (self.algorithm.kind is Kind.KERNELS and not listed(self.algorithm, False)):
            return None
        try:
            return reference.build(self.algorithm, self.sanitize), self._runner(), self.sample, self.sweep
        except firmware.CannotAttach:
            return None

    def cost(self) -> float:
        return 15.0 if self.target else 1.0

    def _runner(self) -> Runner:
        return firmware.build(self.target) if self.target else reference.build(self.algorithm, self.sanitize)

    def run(self, settings: Settings) -> Sequence[Check]:
        (check,) = self.expected_checks()
        vectors = listed(self.algorithm, on_core=self.target is not None)
        if self.algorithm.kind is Kind.KERNELS and not vectors and not self.file:
            return [check.verdict(Status.SKIPPED, "it has only kernels, and lists no known answers for them")]
        try:
            runner = self._runner()
        except firmware.CannotAttach as error:
            return [check.verdict(Status.SKIPPED, str(error))]
        session = Session(runner, settings.seconds(_CORE_SECONDS if self.target else _REFERENCE_SECONDS))
        if self.file:
            evidence = from_file(session, self.file[0], self._fitting(self.file[1]), self.sample)
        elif vectors:
            evidence = from_file(session, Path(shown(self.algorithm.manifest)), vectors, self.sample)
        else:
            evidence = generated(session, self.algorithm, self.sample, is_reference=self.target is None)
        check = dataclasses.replace(check, details=evidence.details, data={**check.data, **evidence.data})
        if evidence.status in (Status.PASS, Status.SKIPPED) and not session.findings:
            check = self._backwards(check, session, evidence.records)
        if session.findings or evidence.status is Status.FAIL:
            return [self._failure(check, session, evidence, settings)]
        return [check.verdict(evidence.status, evidence.summary)]

    def _fitting(self, file: AnswerFile) -> AnswerFile:
        """An XOF that is given as a hash has one length of output."""
        if not (self.target and self.target.implementation.fixed_output):
            return file
        size = self.algorithm.output_bytes
        reason = f"the folder's crypto_hash gives {size} bytes and no other length"
        fit = tuple(record for record in file.records if record.call.output_bytes == size)
        unfit = (Unfit(record.name, reason) for record in file.records if record.call.output_bytes != size)
        return dataclasses.replace(file, records=fit, unfit=(*file.unfit, *unfit))

    def _backwards(self, check: Check, session: Session, records: Sequence[KnownAnswer]) -> Check:
        """Decrypts what was encrypted, as it is and forged."""
        sealed = [
            record
            for record in records
            if record.call.operation is Operation.ENCRYPT and not record.truncated
        ]
        if truncated := sum(record.truncated for record in records):
            check = check.leaving_out(f"the decryption of {truncated} records with a truncated tag")
        if not sealed:
            return check
        decrypted = len(session.attempt(decryptions(sealed)))
        if session.findings:
            return check
        chosen, which = sealed, "every record"
        if self.target and len(sealed) > 2:
            count = min(max(len(sealed) // _RECORDS_PER_FORGED, 2), _MOST_FORGED_ON_THE_CORE)
            chosen, which = [sealed[i] for i in spread(len(sealed), count)], f"a sample of {count} records"
            check = check.leaving_out("forgeries of all but a sample of the records")
        check = check if self.sweep else check.leaving_out("the tag sweep")
        forged = len(session.attempt(list(forgeries(chosen))))
        note = {"decryption": f"{decrypted} decrypted; {forged} forgeries rejected, from {which}"}
        tags = self._sweep(session) if self.sweep and not session.findings else None
        note["tag sweep"] = f"{tags} forged tags rejected" if self.sweep else tag_sweep.LEFT_OUT
        return dataclasses.replace(
            check,
            details={**check.details, **({} if session.findings else note)},
            data={**check.data, "decryptions": decrypted, "forgeries": forged, "swept_tags": tags},
        )

    def _sweep(self, session: Session) -> int:
        """How many forged tags it tried."""
        call, _ = tag_sweep.genuine_message(reference.build(self.algorithm, self.sanitize), session.seconds)
        # The tag is the implementation's own, since the reference C may be the one that is wrong.
        tags = session.attempt(as_stated([KnownAnswer("tag sweep", call, b"")]), compare=False)
        if session.findings:
            return 0
        genuine = KnownAnswer("tag sweep", call, tags[0])
        return len(session.attempt([*decryptions([genuine]), *swept(genuine)])) - 1

    def _failure(self, check: Check, session: Session, evidence: Evidence, settings: Settings) -> Check:
        rerun = ["isecheck", "kat", *self.arguments, "--on", check.data["on"]]
        rerun += ["--file", str(self.file[0])] if self.file else []
        rerun += ["--sample", str(self.sample)] if isinstance(self.sample, int) else []
        details = {**check.details, **evidence.on_failure, "rerun": shlex.join(rerun)}
        check = check.verdict(Status.FAIL, evidence.summary, details=details)
        if evidence.text:
            check = dataclasses.replace(check, files={"generated": f"{self.folder()}/generated.txt"})
            (settings.out / self.folder()).mkdir(parents=True, exist_ok=True)
            (settings.out / check.files["generated"]).write_text(evidence.text)
        if not session.findings:
            return check
        # A fault says whether the hardware or the kernel is wrong, which a wrong output alone does not.
        findings = sorted(session.findings, key=lambda f: not (f.fault and f.fault.blame is Blame.HARDWARE))
        check, fault = described(check, findings, evidence.source), findings[0].fault
        if self.target:
            first = findings[0]
            released = first.trial.expected is None and bool(
                first.answer and first.answer.status and first.answer.released
            )
            overran = first.answer is not None and first.answer.overran
            hint = blame.waiver_hint(self.target, first.trial.call, released=released, overran=overran)
            hint |= _leftover_hint(session, first)
            check = dataclasses.replace(check, details={**check.details, **hint})
        if fault is None or self.target is None:
            return dataclasses.replace(check, details={**(fault.details if fault else {}), **check.details})
        return blame.failure(check, fault, self.target, settings, self.folder())


def _leftover_hint(session: Session, finding: WrongAnswer) -> dict[str, str]:
    """For a wrong output that is right when its call is the first after reset."""
    hint = blame.leftover_hint(session.runner) if isinstance(session.runner, firmware.Firmware) else {}
    if not hint or not finding.answer or finding.trial.is_met_by(finding.answer.output):
        return {}
    alone = session.run([finding.trial.call]).answers
    return hint if alone and finding.trial.is_met_by(alone[0].output) else {}
