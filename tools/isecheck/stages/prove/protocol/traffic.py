"""Random legal traffic beneath a host, from which the shape of a proof is guessed."""

from collections.abc import Iterator, Sequence

from isecheck.backends.netlist.lanes import slices
from isecheck.backends.netlist.transition import TransitionFunction
from isecheck.records.interface import Role
from isecheck.stages.prove.clocked.samples import Cycle, Request, Sampler
from isecheck.stages.prove.wiring import Wiring, union

__all__ = ["BLOCKS", "BLOCK_LANES", "Traffic", "data_bits"]

# The lanes of a block differ only in their data, so they all take the same path.
BLOCKS, BLOCK_LANES = 32, 48
_RATES = (0.02, 0.05, 0.15, 0.5, 0.8)
_OTHER_REQUESTS = 6


def data_bits(step: TransitionFunction, wiring: Wiring) -> list[int]:
    """The registers that an operand reaches, and that cannot affect the handshake."""
    control = set(wiring.handshake_bits)
    return [bit for bit in range(step.state_bits) if not wiring.blind_mask >> bit & 1 and bit not in control]


class Traffic:
    def __init__(self, step: TransitionFunction, wiring: Wiring, words: Sequence[int]) -> None:
        self.sampler, self._words = Sampler(step, BLOCKS * BLOCK_LANES), words
        reads = step.circuit.reach({"free_i": [1 << bit for bit in range(step.free_bits)]})
        timed = [mask for port in step.ports(Role.HANDSHAKE) for mask in reads[port.name]]
        self._steering = union([*timed, *(reads["state_o"][bit] for bit in wiring.handshake_bits)])

    def request(self) -> Request:
        """One word for each block, and other operands in each lane."""
        words = self.sampler.random.choices(self._words, k=BLOCKS)
        return {
            "insn_i": slices([w for w in words for _ in range(BLOCK_LANES)], 32),
            **self.sampler.operands(),
        }

    def _rates(self) -> list[float]:
        return self.sampler.random.choices(_RATES, k=BLOCKS)

    def _blocks(self, rates: Sequence[float]) -> int:
        draw, full = self.sampler.random.random, (1 << BLOCK_LANES) - 1
        return sum(full << block * BLOCK_LANES for block, rate in enumerate(rates) if draw() < rate)

    def run(self, cycles: int, tracked: Request) -> Iterator[Cycle]:
        """From reset on. About every third request is `tracked`."""
        sampler, ones = self.sampler, self.sampler.ones
        others, state = [self.request() for _ in range(_OTHER_REQUESTS)], sampler.after_reset()
        pauses, stalls, *choices = (self._rates() for _ in range(2 + sampler.step.free_bits))
        for _ in range(cycles):
            other, chosen = sampler.random.choice(others), self._blocks([0.35] * BLOCKS)
            request = {
                port: [own & chosen | its & ~chosen for own, its in zip(bits, other[port], strict=True)]
                for port, bits in tracked.items()
            }
            free = [
                self._blocks(rates)
                if self._steering >> bit & 1
                else sampler.random.getrandbits(sampler.lanes)
                for bit, rates in enumerate(choices)
            ]
            offered, ready = ones ^ self._blocks(pauses), ones ^ self._blocks(stalls)
            cycle = sampler.cycle(state, request, offered, ready, free)
            if (allowed := cycle.ports.get("allowed_o", [ones])[0]) != ones:
                cycle = sampler.cycle(state, request, offered & allowed, ready, free)
            state = cycle.state
            yield cycle
