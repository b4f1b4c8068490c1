"""Which registers of a unit with a clock are wired to which ports."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from isecheck.backends.netlist.transition import TransitionFunction
from isecheck.records.interface import Role

__all__ = ["Wiring", "union", "wiring_of"]


@dataclass(frozen=True)
class Wiring:
    # The bits of the state that can reach the handshake, and those that can reach any output.
    handshake_bits: tuple[int, ...]
    visible_bits: tuple[int, ...]
    # A mask of the bits that no operand can reach, nor any data from memory.
    blind_mask: int
    claim_reads_only_the_word: bool


def _closure(mask: int, reads: Sequence[int]) -> tuple[int, ...]:
    found, fresh = 0, mask & (1 << len(reads)) - 1
    while fresh:
        bit = fresh.bit_length() - 1
        found |= 1 << bit
        fresh = (fresh | reads[bit]) & ~found & (1 << len(reads)) - 1
    return tuple(bit for bit in range(len(reads)) if found >> bit & 1)


def union(masks: Iterable[int]) -> int:
    result = 0
    for mask in masks:
        result |= mask
    return result


def wiring_of(step: TransitionFunction) -> Wiring:
    operand, other = 1 << step.state_bits, 2 << step.state_bits
    reads = step.circuit.reach(
        {
            "state_i": [1 << bit for bit in range(step.state_bits)],
            "free_i": [other] * step.free_bits,
            **{port.name: [operand] * port.width(step.xlen) for port in step.ports(Role.OPERAND)},
            **{port.name: [other] * port.width(step.xlen) for port in step.ports(Role.RESET, Role.CONTROL)},
        }
    )
    following = reads["state_o"]
    handshake = union(m for port in step.ports(Role.CLAIM, Role.HANDSHAKE) for m in reads[port.name])
    data = union(m for name in (*step.interface.names(Role.DATA), "view_o") for m in reads.get(name, ()))
    reached, before = operand, 0
    while reached != before:
        before = reached
        reached |= sum(1 << bit for bit, mask in enumerate(following) if mask & before)
    visible = _closure(handshake | data, following)
    return Wiring(_closure(handshake, following), visible, ~reached & operand - 1, not reads["claim_o"][0])
