"""Joins the proofs of a unit beneath its host into one verdict for each check."""

import dataclasses
from collections.abc import Sequence
from dataclasses import dataclass

from isecheck.backends import sail
from isecheck.backends.formal import ProofDir, Refuted, TaskOutcome
from isecheck.backends.interfaces.attachment import CLAIM_RULE, hosted
from isecheck.backends.netlist import transition, yosys
from isecheck.backends.sail.translation.netlist import spec_netlist
from isecheck.backends.unit.decode_findings import Review, review
from isecheck.errors import ToolError, ToolTimeout
from isecheck.records.check import Check, Status
from isecheck.records.interface import Host
from isecheck.records.ise import Attachment, Ise, Unit
from isecheck.records.words import merged, subtract
from isecheck.runtime.jobs import Job, Settings
from isecheck.stages.prove.clocked.design import ClockedDesign
from isecheck.stages.prove.clocked.joining import concluded, with_result, with_single_request
from isecheck.stages.prove.clocked.survey import MAX_LATENCY, LatencySurvey, survey
from isecheck.stages.prove.combinational import DEFAULT_SECONDS
from isecheck.stages.prove.decode import with_findings
from isecheck.stages.prove.protocol.answers import prove_answers
from isecheck.stages.prove.protocol.failures import failed, failures
from isecheck.stages.prove.protocol.rules import prove_rules, reaches_traffic
from isecheck.stages.prove.protocol.state import prove_state
from isecheck.stages.prove.rules import WITHOUT_STRAYS
from isecheck.stages.prove.unproved import undecided
from isecheck.stages.prove.word_coverage import word_coverage

__all__ = ["ProtocolProof", "prove_protocol"]


@dataclass(frozen=True)
class ProtocolProof:
    ise: Ise
    attachment: Attachment
    host: Host
    # Beneath its host.
    unit: Unit
    design: ClockedDesign
    survey: LatencySurvey
    # Of a unit with state. Without, the proof of a single request reviews the decoder.
    findings: Review | None

    @classmethod
    def of(cls, ise: Ise, unit: Unit, proof: ProofDir) -> "ProtocolProof":
        assert unit.attachment and unit.attachment.view.host
        table, host, beneath = sail.table(ise), unit.attachment.view.host, hosted(unit, proof.seconds)
        step = transition.step_of(beneath)
        surveyed = survey(step, table)
        findings = review(ise, unit) if table.state else None
        wrong = [word for finding in findings.findings for word in finding.words] if findings else []
        values = {
            "table": table,
            "host": host,
            "patterns": table.patterns,
            # The Sail cannot say what an illegal word does to the state.
            "kept_away": merged(subtract(wrong, table.patterns)),
            "state_latency": ise.rtl.interface_options["state_latency"],
            "predicates": (),
            "forgotten": 0,
            "polite": False,
        }
        netlists = [spec_netlist(ise, allow_state=True).netlist] if table.state else []
        design = ClockedDesign(step, surveyed.cycles or 1, proof, yosys.FORMAL / "protocol", values, netlists)
        return cls(ise, unit.attachment, host, beneath, design, surveyed, findings)

    def results(self) -> TaskOutcome:
        table = sail.table(self.ise)
        if self.survey.cycles is None:
            raise ToolError(f"a request takes more than the limit of {MAX_LATENCY} cycles")
        if table.state:
            return prove_state(self.design, self.survey, int(self.ise.rtl.interface_options["state_latency"]))
        return prove_answers(self.design, self.survey, self.host, table)

    def _failed(self, checks: Sequence[Check], traces: Sequence[Refuted]) -> list[Check]:
        return failed(checks, failures(self.ise, self.attachment, traces), self.design.proof)

    def _politely(self, checks: Sequence[Check]) -> list[Check]:
        """The verdicts on the datapath of a unit with state, under traffic that spares its broken rule."""
        design = dataclasses.replace(self.design, values={**self.design.values, "polite": True})
        try:
            outcome = dataclasses.replace(self, design=design).results()
        except (ToolError, ToolTimeout) as error:
            return [undecided(check, error) for check in checks]
        if isinstance(outcome, Refuted):
            return self._failed(checks, [outcome])
        return concluded(checks, [outcome], design.proof)

    def instructions(self, checks: Sequence[Check], rules: Sequence[TaskOutcome]) -> list[Check]:
        """The verdicts on all that the traffic adds to a single request; with state, on everything."""
        if traces := [outcome for outcome in rules if isinstance(outcome, Refuted)]:
            broken = self._failed(checks, traces)
            if not (sail.table(self.ise).state and self.survey.partitions and self.survey.cycles):
                return broken
            pairs = zip(broken, self._politely(checks), strict=True)
            return [with_result(failure, result, "one request at a time") for failure, result in pairs]
        if not self.survey.partitions:
            return [
                c.verdict(Status.VACUOUS, "never claimed, so there is no result to prove") for c in checks
            ]
        if isinstance(results := self.results(), Refuted):
            return self._failed(checks, [results])
        if not reaches_traffic(self.design, self.survey):
            summary = f"no trace was found that shows {', '.join(self.host.covers)}"
            return [check.verdict(Status.VACUOUS, summary) for check in checks]
        covered = [dataclasses.replace(c, data={**c.data, "covers": list(self.host.covers)}) for c in checks]
        return concluded(covered, [*rules, results], self.design.proof)

    def decode(self, check: Check, rules: Sequence[TaskOutcome]) -> Check:
        """Whether the unit always takes the same words. With state, also whether those are the Sail's."""
        traces = [o for o in rules if isinstance(o, Refuted) and CLAIM_RULE.name in o.failed]
        if traces:
            only = dataclasses.replace(traces[0], failed=frozenset({CLAIM_RULE.name}))
            return self._failed([check], [only])[0]
        (check,) = concluded([check], [] if self.host.decodes else rules[-1:], self.design.proof)
        if self.findings is None:
            return check
        if self.findings.refused is None:
            return check.verdict(Status.BOUNDED, "no proof: the decoder takes too many patterns to list")
        if not all(map(self.findings.waiver_of, self.findings.findings)):
            check = check.verdict(Status.FAIL, "takes other words than the specification decodes")
        return with_findings(check, self.findings)


def _with_state(proof: ProtocolProof, verdicts: Sequence[Check], decode: Check) -> list[Check]:
    assumed = (WITHOUT_STRAYS,) if proof.design.values["kept_away"] else ()
    return [
        word_coverage(proof.ise, instruction, proof.findings, decode_holds=decode.passed).qualify(
            dataclasses.replace(check, assumptions=(*check.assumptions, *assumed))
        )
        for check, instruction in zip(verdicts, sail.table(proof.ise).instructions, strict=True)
    ]


def prove_protocol(
    ise: Ise, unit: Unit, checks: Sequence[Check], decode: Check, folder: str, settings: Settings
) -> tuple[Sequence[Check | Job], Check | Job]:
    directory = ProofDir(settings.out / folder / "interface", settings.seconds(DEFAULT_SECONDS), settings.out)
    proof = ProtocolProof.of(ise, unit, directory)
    assumed = (*proof.host.assumptions, *(proof.host.state_assumptions if unit.stateful else ()))
    *checks, decode = (
        dataclasses.replace(
            check,
            assumptions=(*check.assumptions, *assumed),
            data={**check.data, "interface": ise.rtl.interface},
        )
        for check in (*checks, decode)
    )
    in_traffic: Check | None = None
    try:
        rules = prove_rules(proof.design, proof.survey)
        in_traffic = proof.decode(decode, rules)
        verdicts = proof.instructions(checks, rules)
    except (ToolError, ToolTimeout) as error:
        # The answer to a single request may yet be refuted.
        verdicts = [undecided(check, error) for check in checks]
        in_traffic = in_traffic or undecided(decode, error)
    if unit.stateful:
        return _with_state(proof, verdicts, in_traffic), in_traffic
    pairs = list(zip((*checks, decode), (*verdicts, in_traffic), strict=True))
    return with_single_request(ise, proof.unit, proof.survey.cycles, pairs, folder, settings)
