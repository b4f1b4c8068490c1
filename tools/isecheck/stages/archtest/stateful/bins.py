"""The further coverpoints of an instruction with state or memory."""

from isecheck.stages.archtest.stateful.hart import StateWord

__all__ = [
    "ACCESS_HIT",
    "ACCESS_MISS",
    "BURST",
    "BURST_LENGTH",
    "EFFECT",
    "FIRST",
    "FOREIGN",
    "IDLE",
    "IDLE_CYCLES",
    "TELLING",
    "between_bin",
    "low_bits_bin",
    "replay_bin",
    "reset_bin",
    "state_bin",
]

BURST_LENGTH, IDLE_CYCLES = 8, 256
ACCESS_HIT, ACCESS_MISS = "a cache hit", "a cache miss"
BURST = f"{BURST_LENGTH} in a row"
EFFECT = "its effect is seen"
FIRST = "the first call after reset"
FOREIGN = "behind an instruction of another unit"
IDLE = f"after {IDLE_CYCLES} cycles without a call"
# Their bins count only in a state in which the operands matter.
TELLING = frozenset({"corners", "walking-bits", "random", "forward-in", "after-load", "after-multiply"})


def state_bin(cell: StateWord, value: int) -> str:
    return f"{cell.name} = {value:#x}"


def reset_bin(cell: StateWord) -> str:
    return f"{cell.name} is read at its reset value"


def between_bin(mnemonic: str) -> str:
    return f"between two of {mnemonic}"


def replay_bin(access: str, distance: int) -> str:
    return f"{distance} behind a {access} that misses"


def low_bits_bin(source: str, value: int) -> str:
    return f"{source} ends in {value}"
