"""Groups the words that a unit wrongly claims or misses by their cause, and applies waivers.

Findings only explain. The verdict always comes from a proof, with the waived words left out.
"""

import dataclasses
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from isecheck.backends import sail
from isecheck.backends.netlist import aig
from isecheck.backends.unit import elaborate
from isecheck.records.instruction import Field, Instruction, InstructionSet
from isecheck.records.ise import Ise, Unit, Waiver
from isecheck.records.words import WordPattern, intersect, merged, number_ranges, subtract

__all__ = ["DecodeFinding", "Review", "group_by_cause", "review", "waived_words"]

_SECONDS = 60.0
_MAX_PATTERNS = 400
_OPCODE = Field("constant", "opcode", 0, 7)
_Words = list[WordPattern]


@dataclass(frozen=True)
class DecodeFinding:
    cause: str
    # The instruction that the words resemble, if any.
    instruction: str | None
    words: tuple[WordPattern, ...]
    waivable: bool = True
    # Whether the unit claims none of the instruction's words.
    never_claimed: bool = False


class _Ignored(NamedTuple):
    cause: str
    # The bits that it frees, and those of its field.
    bits: int
    field_mask: int


def _covers(outer: Sequence[WordPattern], inner: Sequence[WordPattern]) -> bool:
    return not subtract(inner, outer)


def _with(field: Field, value: int) -> _Words:
    return [WordPattern(value << field.low, field.mask)]


def _values(field: Field, words: _Words) -> list[int]:
    return [value for value in range(1 << field.width) if intersect(_with(field, value), words)]


def _flipped(patterns: _Words, bit: int) -> _Words:
    return [WordPattern(pattern.match ^ 1 << bit, pattern.mask) for pattern in patterns]


def _ignored(instruction: Instruction, legal: _Words, wrong: _Words) -> Iterator[_Ignored]:
    for field in (f for f in instruction.fields if f.kind == "constant"):
        positions = range(field.low, field.low + field.width)
        # A flip that gives another instruction says nothing either way.
        illegal = {bit: subtract(_flipped(instruction.patterns, bit), legal) for bit in positions}
        ignored = [bit for bit, words in illegal.items() if words and _covers(wrong, words)]
        silent = [bit for bit, words in illegal.items() if not words]
        if len(ignored) == field.width or (
            ignored and len(ignored + silent) == field.width and len(ignored) > 1
        ):
            verb = "are" if field.name.startswith("bits") else "is"
            yield _Ignored(f"{field.name} {verb} ignored", field.mask, field.mask)
        elif ignored:
            bits = f"bits {number_ranges(ignored)} are" if len(ignored) > 1 else f"bit {ignored[0]} is"
            yield _Ignored(f"{bits} ignored", sum(1 << bit for bit in ignored + silent), field.mask)


def _near(instruction: Instruction, ignored: Sequence[_Ignored], wrong: _Words) -> Iterator[DecodeFinding]:
    """Ignored bits, undefined immediates, and register numbers that a guard excludes."""
    form, defined = WordPattern(instruction.match, instruction.mask), instruction.patterns
    freed = sum(bits for _, bits, _ in ignored)
    region = [pattern.freed(freed) for pattern in defined]
    outside = intersect(subtract([form], defined), wrong)
    immediates = [f for f in instruction.fields if f.kind == "immediate"]
    guarded = [f for f in instruction.fields if f.name in instruction.guarded]
    excluded = intersect(outside, instruction.excluded)
    for fields, undefined in ((immediates, subtract(outside, excluded)), (guarded, excluded)):
        if not (undefined and fields):
            continue
        accepted = " and ".join(f"{f.name} {number_ranges(_values(f, undefined))}" for f in fields)
        extra = intersect([pattern.freed(freed) for pattern in undefined], wrong)
        region += extra
        yield DecodeFinding(f"{accepted} is accepted", instruction.mnemonic, tuple(extra))
    for cause, _, field_mask in ignored:
        words = subtract(intersect(region, wrong), [form.freed(~field_mask)])
        yield DecodeFinding(cause, instruction.mnemonic, tuple(words))


def _all_near(table: InstructionSet, wrong: _Words) -> list[DecodeFinding]:
    """Without the causes that others explain.

    If funct3 is ignored, a flip in one instruction's funct7 may give a word that is claimed as another.
    """
    legal = table.patterns
    ignored = [list(_ignored(instruction, legal, wrong)) for instruction in table.instructions]

    def findings(without: str = "") -> list[list[DecodeFinding]]:
        kept = ([one for one in own if one.cause != without] for own in ignored)
        return [list(_near(i, own, wrong)) for i, own in zip(table.instructions, kept, strict=True)]

    narrowest_first = sorted((one for own in ignored for one in own), key=lambda one: one.bits.bit_count())
    for cause in dict.fromkeys(one.cause for one in narrowest_first):
        explained = merged(word for own in findings(cause) for finding in own for word in finding.words)
        for own, found in zip(ignored, findings(), strict=True):
            if _covers(explained, [word for f in found if f.cause == cause for word in f.words]):
                own[:] = [one for one in own if one.cause != cause]
    return [finding for own in findings() for finding in own]


def _stray_values(instruction: Instruction, wrong: _Words) -> Iterator[DecodeFinding]:
    for field in (f for f in instruction.fields if f.kind == "constant"):
        if words := intersect([pattern.freed(field.mask) for pattern in instruction.patterns], wrong):
            cause = f"{field.name} = {number_ranges(_values(field, words))} is accepted"
            yield DecodeFinding(cause, instruction.mnemonic, tuple(words))


def _missed(instruction: Instruction, refused: _Words) -> Iterator[DecodeFinding]:
    words = intersect(instruction.patterns, refused)
    if not words:
        return
    never = _covers(words, instruction.patterns)
    cause = "never claimed" if never else "some words are not claimed"
    for field in (f for f in instruction.fields if f.kind != "constant" and not never):
        values = _values(field, words)
        if _covers(words, intersect(instruction.patterns, [p for v in values for p in _with(field, v)])):
            cause = f"{field.name} {number_ranges(values)} is not claimed"
            break
    yield DecodeFinding(cause, instruction.mnemonic, tuple(words), never_claimed=never)


def group_by_cause(table: InstructionSet, claims: aig.Claims) -> list[DecodeFinding]:
    legal = table.patterns
    findings = []
    if unsteady := merged(intersect(claims.claimed, claims.refused)):
        cause = "claim_o depends on more than insn_i, or is x"
        findings.append(DecodeFinding(cause, None, tuple(unsteady), waivable=False))
    wrong = merged(subtract(claims.claimed, legal + unsteady))
    findings += _all_near(table, wrong)
    rest = merged(subtract(wrong, [word for finding in findings for word in finding.words]))
    for instruction in table.instructions:
        for finding in _stray_values(instruction, rest):
            findings.append(finding)
            rest = subtract(rest, finding.words)
    if rest:
        opcodes = _values(_OPCODE, rest)
        where = f"opcode {', '.join(f'{o:#04x}' for o in opcodes)}" if len(opcodes) <= 4 else "many opcodes"
        findings.append(DecodeFinding(f"other words with {where} are claimed", None, tuple(rest)))
    refused = subtract(claims.refused, unsteady)
    return findings + [finding for i in table.instructions for finding in _missed(i, refused)]


def _waives(waiver: Waiver, finding: DecodeFinding) -> bool:
    same_cause = waiver.finding.casefold().split() == finding.cause.casefold().split()
    return finding.waivable and same_cause and waiver.instruction in (None, finding.instruction)


@dataclass(frozen=True)
class Review:
    """A unit's findings beside its manifest's waivers."""

    findings: tuple[DecodeFinding, ...]
    waivers: tuple[Waiver, ...]
    # The words on which claim_o can be low. None if the decoder takes too many patterns to list.
    refused: tuple[WordPattern, ...] | None = None

    def waiver_of(self, finding: DecodeFinding) -> Waiver | None:
        return next((waiver for waiver in self.waivers if _waives(waiver, finding)), None)

    @property
    def stale(self) -> list[Waiver]:
        return [waiver for waiver in self.waivers if not any(_waives(waiver, f) for f in self.findings)]

    @property
    def waived(self) -> _Words:
        """A word with several causes is waived only if all of them are."""
        excused = [word for f in self.findings if self.waiver_of(f) for word in f.words]
        return merged(
            subtract(excused, [word for f in self.findings if not self.waiver_of(f) for word in f.words])
        )

    def to_json(self) -> list[dict[str, object]]:
        """One object for each cause and waiver, with the instructions that share them."""
        groups: dict[tuple[str, Waiver | None], list[DecodeFinding]] = {}
        for finding in self.findings:
            groups.setdefault((finding.cause, self.waiver_of(finding)), []).append(finding)
        return [
            {
                "cause": cause,
                "instructions": [f.instruction for f in group if f.instruction],
                "example": f"{min(word.match for f in group for word in f.words):#010x}",
                **({"waived": waiver.reason} if waiver else {}),
            }
            for (cause, waiver), group in groups.items()
        ]


def review(ise: Ise, unit: Unit) -> Review:
    claims = aig.claims(unit, _SECONDS)
    if claims is None:
        return Review((), ise.waivers)
    few = max(len(claims.claimed), len(claims.refused)) <= _MAX_PATTERNS
    found = group_by_cause(sail.table(ise), claims) if few else []
    findings = tuple(dataclasses.replace(f, words=tuple(merged(f.words))) for f in found)
    return Review(findings, ise.waivers, tuple(claims.refused))


def waived_words(ise: Ise) -> _Words:
    return review(ise, elaborate(ise)).waived if ise.waivers else []
