"""How many of an instruction's words its proof covers. Results are proved only where the unit claims."""

import dataclasses
from dataclasses import dataclass

from isecheck.backends.unit.decode_findings import Review
from isecheck.records.check import Check, Status
from isecheck.records.instruction import Instruction
from isecheck.records.ise import Ise
from isecheck.records.words import count_words, intersect, subtract
from isecheck.stages.prove.decode import waiver_lines

__all__ = ["WordCoverage", "word_coverage"]

_ADVICE = "if these words are meant to be illegal, leave them out of the Sail's encdec clause"


@dataclass(frozen=True)
class WordCoverage:
    words: int
    # None if the decoder is neither proved nor small enough to list.
    covered: int | None
    # What became of the other words.
    cause: str = ""
    waivers: tuple[str, ...] = ()

    def qualify(self, check: Check) -> Check:
        """`proved` is for all of an instruction's words."""
        if check.status is not Status.PROVED or self.covered == self.words:
            return check
        check = dataclasses.replace(
            check,
            assumptions=(*check.assumptions, *self.waivers),
            data={**check.data, "words": self.words, "covered_words": self.covered},
        )
        total = f"of its {self.words:,} words"
        if self.covered is None:
            return check.verdict(Status.PASS, f"holds on those {total} that the unit claims; see decode")
        # A waiver names a cause and no number, so one written for a few words would excuse nearly all.
        if 2 * self.covered < self.words:
            summary = f"the proof covers only {self.covered:,} {total}; the others are {self.cause}"
            return check.verdict(Status.VACUOUS, summary, details={"hint": _ADVICE})
        return check.verdict(Status.PASS, f"holds on {self.covered:,} {total}; the others are {self.cause}")


def word_coverage(
    ise: Ise, instruction: Instruction, review: Review | None, *, decode_holds: bool
) -> WordCoverage:
    """Where `decode` holds, that proof shows that the unit claims every word but the waived ones."""
    words, waived = count_words(instruction.patterns), review.waived if review else []
    refused = waived if decode_holds else review.refused if review else None
    if refused is None:
        return WordCoverage(words, None)
    missed = intersect(instruction.patterns, refused)
    if not missed or review is None:
        return WordCoverage(words, words)
    passes = ise.decoder.passes if ise.decoder else None
    stopped = count_words(subtract(missed, passes)) if passes else 0
    lost, excused = count_words(missed), count_words(intersect(missed, waived))
    causes = ["kept away by the core's decoder"] if stopped else []
    causes += ["not claimed"] if stopped < lost else []
    cause = " or ".join(causes) + (", and waived" if excused == lost else "")
    return WordCoverage(words, words - lost, cause, waiver_lines(review, instruction))
