"""Sample values, and the unit's response to them, from which the shape of a proof is guessed."""

import random
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from isecheck.backends.netlist.lanes import slices
from isecheck.backends.netlist.transition import TransitionFunction
from isecheck.records.words import WordPattern

__all__ = ["Cycle", "Request", "Sampler", "WordClass"]

# The bits of insn_i and of each operand, by port. A bit is an integer with one bit for each lane.
Request = Mapping[str, Sequence[int]]

_OPERANDS = ("rs1_i", "rs2_i", "rs3_i")


@dataclass(frozen=True)
class WordClass:
    """Words that are expected to take the same path through the unit."""

    patterns: tuple[WordPattern, ...]
    # Samples that the unit claims.
    words: tuple[int, ...]

    def __contains__(self, word: int) -> bool:
        return any(word in pattern for pattern in self.patterns)


class Cycle(NamedTuple):
    state: list[int]
    claim: int
    ready: int
    valid: int
    rd: list[int]
    loads: list[int]
    # All of the step's outputs, by name.
    ports: Mapping[str, list[int]]


class Sampler:
    def __init__(self, step: TransitionFunction, lanes: int) -> None:
        self.step, self.lanes, self.ones = step, lanes, (1 << lanes) - 1
        self.random = random.Random(0)

    def values(self, width: int) -> list[int]:
        """Some are sparse or dense, so that flags such as "is zero" do not look constant."""
        draw, full = self.random.getrandbits, (1 << width) - 1

        def value() -> int:
            if draw(1):
                return draw(width)
            sparse = self.random.choice((0, 0, 1 << self.random.randrange(width), draw(width) & draw(width)))
            return sparse ^ (0 if draw(1) else full)

        return [value() for _ in range(self.lanes)]

    def operands(self) -> dict[str, list[int]]:
        return {port: slices(self.values(self.step.xlen), self.step.xlen) for port in _OPERANDS}

    def words(self, words: Sequence[int]) -> list[int]:
        """A word for each lane, and each word in some lane if there is room."""
        shuffled = self.random.sample(words, len(words))
        return [shuffled[lane % len(words)] for lane in range(self.lanes)]

    def cycle(
        self,
        state: Sequence[int],
        request: Request,
        valid: int,
        ready: int,
        free: Sequence[int] | None = None,
        running: int | None = None,
    ) -> Cycle:
        """`running` stands for rst_ni, which is high by default."""
        ports = {
            **request,
            "state_i": state,
            "free_i": free or [0] * self.step.free_bits,
            "req_valid_i": [valid],
            "rsp_ready_i": [ready],
            "rst_ni": [self.ones if running is None else running],
        }
        out = self.step.circuit.evaluate(ports, self.ones)
        claim, is_ready, is_valid = (out[port][0] for port in ("claim_o", "req_ready_o", "rsp_valid_o"))
        return Cycle(out["state_o"], claim, is_ready, is_valid, out["rd_o"], out["loads_o"], out)

    def after_reset(self) -> list[int]:
        zeros = dict.fromkeys(("insn_i", *_OPERANDS), [0] * max(32, self.step.xlen))
        return self.cycle([0] * self.step.state_bits, zeros, 0, 0, running=0).state

    def claims(self, words: Sequence[int]) -> int:
        """The lanes whose word is claimed straight after reset."""
        request = {"insn_i": slices(words, 32), **dict.fromkeys(_OPERANDS, [0] * self.step.xlen)}
        return self.cycle(self.after_reset(), request, self.ones, self.ones).claim

    def single_request(self, request: Request, cycles: int, *, until_answered: bool = False) -> list[Cycle]:
        """The cycles of isecheck_single_request."""
        run: list[Cycle] = []
        state, offered, answered = self.after_reset(), self.ones, 0
        while len(run) < cycles and not (until_answered and answered == self.ones):
            run.append(self.cycle(state, request, offered, self.ones))
            state, offered, answered = run[-1].state, offered & ~run[-1].ready, answered | run[-1].valid
        return run

    def known(self, request: Request, cycles: int) -> tuple[list[int], list[int]]:
        """The bits of the harnesses' `known`, which a single request gives rise to; and its answer."""
        run = self.single_request(request, cycles)
        answer = run[-1].rd
        for cycle in reversed(run[:-1]):
            answer = [
                cycle.valid & now | ~cycle.valid & then for now, then in zip(cycle.rd, answer, strict=True)
            ]
        known = [0, self.ones, *(bit for bits in request.values() for bit in bits)]
        known += [*self.after_reset(), *(bit for cycle in run for bit in cycle.state), *answer]
        return known + [bit for cycle in run for bit in cycle.loads], answer

    def is_uniform(self, bit: int) -> bool:
        return bit in (0, self.ones)
