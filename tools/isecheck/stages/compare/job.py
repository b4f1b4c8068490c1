"""The job that compares two specifications, and those for its checks."""

from collections.abc import Sequence
from dataclasses import dataclass

from isecheck.backends import sail
from isecheck.backends.formal import Bounded, ProofDir, Refuted, Task, sby
from isecheck.backends.netlist.yosys import FORMAL
from isecheck.backends.sail.translation.comparison import compare_translations
from isecheck.backends.sail.translation.netlist import spec_netlist
from isecheck.errors import ToolError
from isecheck.records.check import Check, Status
from isecheck.records.ise import Ise
from isecheck.records.words import count_words, intersect
from isecheck.runtime.jobs import Job, Settings
from isecheck.stages.compare.difference import refuted, state_verdict
from isecheck.stages.compare.pairing import MnemonicWords, Pairing, pair

__all__ = ["CompareJob"]

_DEFAULT_SECONDS = 300.0
_DECODE, _STATE = "decode", "reset-state"
# a3, a4 and a5.
_READABLE = 0x00F7_0680


def _qualified(proved: Check, pairing: Pairing, words: MnemonicWords) -> Check:
    """Says what the proof leaves out, and which other names the words have."""
    notes = []
    for side in pairing.sides:
        others = [one for one in side.table.instructions if one.mnemonic != words.mnemonic]
        if names := [one.mnemonic for one in others if intersect(one.patterns, words.shared)]:
            notes.append(f"{', '.join(names)} in {side.label}")
    if not words.one_sided:
        return proved.verdict(Status.PROVED, "; ".join(notes))
    covered, total = count_words(words.shared), count_words([*words.shared, *words.one_sided])
    return proved.verdict(
        Status.PASS if 2 * covered >= total else Status.VACUOUS,
        "; ".join([f"equal on the {covered:,} of its {total:,} words that both decode", *notes]),
        data={**proved.data, "words": total, "covered_words": covered},
    )


@dataclass(frozen=True)
class _TaskJob(Job):
    """One task of a proof that has been written."""

    pairing: Pairing
    check: Check
    # None stands for the decoders.
    words: MnemonicWords | None = None

    def expected_checks(self) -> list[Check]:
        return [self.check]

    def run(self, settings: Settings) -> list[Check]:
        pairing, words, config = self.pairing, self.words, settings.out / self.check.files["proof"]
        proof = ProofDir(config.parent, settings.seconds(_DEFAULT_SECONDS), settings.out)
        name = f"i{pairing.compared.index(words)}" if words else _DECODE
        outcome = proof.solve(Task(config.stem, name, exhaustive=True, processes=2))
        if isinstance(outcome, Bounded):
            raise ToolError("SymbiYosys ended with neither a proof nor a counterexample")
        if not isinstance(outcome, Refuted):
            proved = self.check.verdict(Status.PROVED, data={"engine": outcome.engine})
            return [_qualified(proved, pairing, words) if words else proved]
        if words and pairing.has_state:
            # A difference right after reset is one that a program can meet.
            from_reset = Task(config.stem, f"{name}_reset", exhaustive=True, processes=2)
            sooner = proof.attempt([from_reset], proof.share(0.1), 2).get(from_reset)
            outcome = sooner if isinstance(sooner, Refuted) else outcome
        signals = outcome.cycles()[0]
        if outcome.failed == {"TablesAreExact"}:
            raise ToolError(
                f"a specification decodes {signals['insn']:#010x} with only some register numbers; "
                "isecheck cannot list such an instruction"
            )
        return [refuted(self.check, pairing, signals)]


@dataclass(frozen=True)
class CompareJob(Job):
    """The two are for one XLEN."""

    first: Ise
    second: Ise
    stage = "compare"
    covers_follow_ups = True

    def _check(self, name: str, assumptions: tuple[str, ...] = ()) -> Check:
        return Check(self.stage, name, f"{self.first.name}+{self.second.name}", assumptions=assumptions)

    def expected_checks(self) -> list[Check]:
        try:
            pairing = pair(self.first, self.second)
        except (ToolError, OSError):
            return [self._check(_DECODE)]
        names = [*(one.mnemonic for one in pairing.instructions), _DECODE]
        return [
            self._check(n, pairing.assumptions) for n in ([*names, _STATE] if pairing.has_state else names)
        ]

    def folder(self) -> str:
        return f"{self.first.name}+{self.second.name}/compare"

    def inputs(self) -> object:
        # What the checks say has the labels, and the order of the two.
        return [
            (sail.verilog(s.ise), sail.model(s.ise), s.label) for s in pair(self.first, self.second).sides
        ], sby.tools()

    def run(self, settings: Settings) -> Sequence[Check | Job]:
        pairing, seconds = pair(self.first, self.second), settings.seconds(_DEFAULT_SECONDS)
        proof = ProofDir(settings.out / self.folder(), seconds, settings.out)
        for side in pairing.sides:
            netlist = spec_netlist(side.ise, allow_state=True, seconds=seconds).netlist
            compare_translations(side.ise, side.table, seconds)
            proof.copy(renamed={f"{side.role}.il": netlist})
        values = {"sides": pairing.sides, "paired": pairing.registers, "compared": pairing.compared}
        proof.render("proof.sv", FORMAL / "compare/proof.sv.j2", **values)
        config = proof.render(
            "compare.sby", FORMAL / "compare/compare.sby.j2", has_state=pairing.has_state, **values
        )

        def outcome(name: str, words: MnemonicWords | None = None) -> Check | Job:
            check = self._check(name, pairing.assumptions)
            if words and not words.shared:
                some = min(words.one_sided)
                return refuted(check, pairing, {"insn": some.match | _READABLE & ~some.mask})
            return _TaskJob(pairing, proof.attach(check, "proof", config), words)

        outcomes = [*(outcome(one.mnemonic, one) for one in pairing.instructions), outcome(_DECODE)]
        if pairing.has_state:
            outcomes.append(state_verdict(self._check(_STATE, pairing.assumptions), pairing))
        return outcomes
