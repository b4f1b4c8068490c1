"""The coverpoints and the names of their bins. Plans aim at these, and coverage.py finds them in a trace."""

import itertools
from collections.abc import Iterable, Iterator, Mapping, Sequence

from isecheck.records.instruction import Instruction, Variant
from isecheck.stages.archtest.values import RANDOM_ROWS, corners, walking

__all__ = [
    "ALIGNMENTS",
    "CONSUMERS",
    "DISTANCES",
    "PRODUCERS",
    "SECOND_READERS",
    "SECOND_RESULT",
    "SHADOWS",
    "SHADOW_SLOTS",
    "X0_RESULT",
    "corner_bin",
    "equal_bin",
    "equal_groups",
    "hazard_bin",
    "immediate_bin",
    "producers",
    "required_bins",
    "second_result_bins",
    "shadow_bin",
    "trap_bin",
    "writer_pairs",
    "younger_bin",
]

DISTANCES = (1, 2, 3)
# What writes a source, and the coverpoint that it belongs to.
PRODUCERS: Mapping[str, str] = {
    "alu": "forward-in",
    "unit": "forward-in",
    "load hit": "after-load",
    "load miss": "after-load",
    "multiply": "after-multiply",
    "divide": "after-multiply",
}
CONSUMERS = ("alu rs1", "alu rs2", "store", "branch rs1", "branch rs2")
SHADOWS, SHADOW_SLOTS = ("branch", "jal", "jalr"), (1, 2)
ALIGNMENTS = ("at a halfword boundary", "across two cache lines")
SECOND_RESULT, SECOND_READERS = "second-result", ("alu rs1", "alu rs2")
X0_RESULT = "x0 stays zero for the next instruction"

Groups = tuple[tuple[str, ...], ...]


def producers(instruction: Instruction, *, caches: bool) -> list[str]:
    """Those that can exist. Without a cache, every load counts as a hit."""
    absent = {"unit": not instruction.writes_rd, "load miss": not caches}
    return [producer for producer in PRODUCERS if not absent.get(producer)]


def writer_pairs(firsts: Iterable[str]) -> list[tuple[str, str]]:
    return [*((first, "unit") for first in firsts), ("unit", "alu"), ("unit", "load hit")]


def immediate_bin(variant: Variant) -> str:
    return "imm " + ", ".join(map(str, variant.immediates)) if variant.immediates else f"{variant.word:#010x}"


def corner_bin(values: Iterable[int]) -> str:
    return ", ".join(f"{value:#x}" for value in values)


def hazard_bin(first: str, second: str, distance: int) -> str:
    return f"{first} to {second} at distance {distance}"


def second_result_bins(*, caches: bool) -> dict[str, tuple[str, int]]:
    """Each bin, with the later reader or the earlier writer of rd + 1, and its distance."""
    writers = ("alu", "load miss" if caches else "load hit", "divide")
    reading = {hazard_bin("rd + 1", one, d): (one, d) for one in SECOND_READERS for d in DISTANCES}
    return reading | {hazard_bin(one, "rd + 1", d): (one, d) for one in writers for d in DISTANCES}


def younger_bin(source: str) -> str:
    return f"the younger of two results to {source}"


def shadow_bin(transfer: str, slot: int) -> str:
    return f"slot {slot} behind a taken {transfer}"


def trap_bin(word: int) -> str:
    return f"trap on {word:#010x}"


def equal_bin(groups: Iterable[Sequence[str]]) -> str:
    return ", ".join(sorted(" = ".join(group) for group in groups if len(group) > 1))


def _partitions(items: Sequence[str]) -> Iterator[Groups]:
    if not items:
        yield ()
        return
    for rest in _partitions(items[1:]):
        yield ((items[0],), *rest)
        for index, group in enumerate(rest):
            yield (*rest[:index], (items[0], *group), *rest[index + 1 :])


def equal_groups(instruction: Instruction) -> list[Groups]:
    """Every way in which some of the register positions can name one register."""
    positions = instruction.registers
    return [groups for groups in _partitions(positions) if len(groups) < len(positions)]


def required_bins(
    instruction: Instruction, xlen: int, addresses: Sequence[str] = (), *, caches: bool
) -> dict[str, list[str]]:
    """By coverpoint, the bins that a run must hit. `addresses` are sources that must point into memory."""
    sources, writers = instruction.sources, producers(instruction, caches=caches)
    free = [source for source in sources if source not in addresses]
    crossed = itertools.product(corners(xlen), repeat=len(free))
    bins = {
        "immediates": [immediate_bin(variant) for variant in instruction.variants],
        "registers": [f"{p} = x{n}" for p in instruction.registers for n in range(p in addresses, 32)],
        "equal-registers": [equal_bin(groups) for groups in equal_groups(instruction)],
        "corners": [corner_bin(values) for values in crossed if values],
        "walking-bits": [f"{source} {name}" for source in free for name in walking(xlen).values()],
        "random": [f"row {n + 1}" for n in range(RANDOM_ROWS) if free],
        "other-registers": [f"x{n}" for n in range(1, 32)],
        "forward-in": [younger_bin(source) for source in sources],
        "forward-out": [X0_RESULT, *(hazard_bin("unit", to, d) for to in CONSUMERS for d in DISTANCES)],
        "after-load": [],
        "after-multiply": [],
        "write-after-write": [hazard_bin(*pair, d) for pair in writer_pairs(writers) for d in DISTANCES],
        SECOND_RESULT: list(second_result_bins(caches=caches)) if instruction.writes_pair else [],
        "shadow": [shadow_bin(transfer, slot) for transfer in SHADOWS for slot in SHADOW_SLOTS],
        "alignment": list(ALIGNMENTS[: 1 + caches]),
    }
    for producer in writers:
        fed = free if producer == "unit" else sources
        bins[PRODUCERS[producer]] += [hazard_bin(producer, source, d) for source in fed for d in DISTANCES]
    if not instruction.writes_rd:
        del bins["forward-out"], bins["write-after-write"]
    return {coverpoint: names for coverpoint, names in bins.items() if names}
