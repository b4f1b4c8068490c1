"""Which instructions and immediates an implementation never retired."""

from collections.abc import Iterable

from isecheck.records.instruction import InstructionSet
from isecheck.records.words import number_ranges

__all__ = ["never_used", "uses"]


def uses(table: InstructionSet, words: Iterable[int]) -> bool:
    return any(table.find(word) for word in words)


def never_used(table: InstructionSet, words: Iterable[int]) -> list[str]:
    """Mnemonics; a used one appears with the immediates that it never had."""
    retired, unused = list(words), []
    for instruction in table.instructions:
        used = {variant for word in retired if (variant := instruction.variant_of(word))}
        missing = [variant.immediates for variant in instruction.variants if variant not in used]
        if not used:
            unused.append(instruction.mnemonic)
        elif missing and len(missing[0]) == 1:
            unused.append(f"{instruction.mnemonic} with {number_ranges(values[0] for values in missing)}")
        elif missing:
            unused.append(f"{instruction.mnemonic} with {len(missing)} combinations of its immediates")
    return unused
