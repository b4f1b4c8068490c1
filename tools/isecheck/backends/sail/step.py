"""The Sail that turns an ISE's clauses into one function of a unit's inputs, for each back end."""

import dataclasses
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from isecheck.backends.sail.clauses import Clauses
from isecheck.backends.sail.library import PRELUDE
from isecheck.records.instruction import InstructionSet, StateRegister
from isecheck.records.words import WordPattern
from isecheck.runtime import cache
from isecheck.runtime.templates import render

__all__ = ["StateElement", "StepFunction", "cells"]


class StateElement(NamedTuple):
    """A register, or one element of a vector."""

    place: str
    type: str
    low: int
    width: int


def cells(state: Sequence[StateRegister]) -> list[StateElement]:
    return [
        StateElement(place, "bool" if r.is_bool else f"bits({r.element_width})", low, r.element_width)
        for r in state
        for place, low in zip(r.parts(0), range(r.low, r.low + r.width, r.element_width), strict=True)
    ]


@dataclass(frozen=True)
class StepFunction:
    clauses: Clauses
    # The words outside the manifest's subset.
    left_out: tuple[WordPattern, ...] = ()
    # The constructors that may read X(sp).
    sp_readers: tuple[str, ...] = ()
    # By the number of an encdec clause, the words that it has only because the subset lacks an earlier one.
    inherited: tuple[tuple[int, tuple[WordPattern, ...]], ...] = ()
    # The constructors that have no instruction in the subset.
    unused: tuple[str, ...] = ()
    # Those to which no word decodes, as at the other XLEN.
    wordless: tuple[str, ...] = ()
    # The words that may read X(rd), and those that write X(rd + 1).
    rd_readers: tuple[WordPattern, ...] = ()
    pair_writers: tuple[WordPattern, ...] = ()

    @property
    def digest(self) -> str:
        uses = self.sp_readers, self.rd_readers, self.pair_writers
        return cache.digest(self.clauses.digest, self.left_out, uses, self.inherited)

    def restricted(self, names: Collection[str]) -> "StepFunction":
        """For a copy of the Sail that has only these constructors."""
        constructors = tuple(one for one in self.clauses.constructors if one.name in names)
        return dataclasses.replace(
            self,
            clauses=dataclasses.replace(self.clauses, constructors=constructors),
            sp_readers=tuple(name for name in self.sp_readers if name in names),
            inherited=tuple(
                one for one in self.inherited if self.clauses.encdecs[one[0]].constructor in names
            ),
        )

    def in_c(self) -> str:
        return self._text("step_in_c.sail.j2", alone=self.clauses.contested, probes=self.clauses.probes)

    def in_sv(self, table: InstructionSet) -> str:
        alone = [self.clauses.encdecs[number] for number in dict(self.inherited)]
        return self._text("step_in_sv.sail.j2", alone=alone, xlen=table.xlen, cells=cells(table.state))

    def _text(self, part: str, **values: object) -> str:
        constructors = self.clauses.constructors
        return render(
            PRELUDE / "step.sail.j2",
            part=part,
            constructors=constructors,
            left_out=self.left_out,
            inherited=self.inherited,
            stateful=self.clauses.stateful,
            registers=[register.name for register in self.clauses.registers],
            without_rd=[c.name for c in constructors if "rd" not in c.ports],
            with_memory=[c.name for c in constructors if c.has_memory],
            sp_readers=self.sp_readers,
            rd_readers=self.rd_readers,
            pair_writers=self.pair_writers,
            **values,
        )
