"""Proves an implementation under the weakest premises that its calls keep true."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from isecheck.backends.equiv.engine import Findings
from isecheck.backends.equiv.task import Premises, Subject
from isecheck.records.instruction import StateRegister

__all__ = ["Attempt", "with_least_state"]


@dataclass(frozen=True)
class Attempt:
    premises: Premises
    found: Findings

    @property
    def assumptions(self) -> tuple[str, ...]:
        return tuple(
            f"{', '.join(names)} of {unit} are as after reset on entry, which is how each call leaves them"
            for unit, names in self.premises.at_reset.items()
            if names
        )


def _is_restored(register: StateRegister, left: str) -> bool:
    return left[register.low : register.low + register.width] == f"{register.reset:0{register.width}b}"[::-1]


def _restored(subject: Subject, states: Sequence[str]) -> dict[str, tuple[str, ...]]:
    return {
        slot.name: tuple(register.name for register in slot.table.state if _is_restored(register, left))
        for (slot, _), left in zip(subject.units, states, strict=False)
    }


def with_least_state(subject: Subject, premises: Premises, prove: Callable[[Premises], Findings]) -> Attempt:
    """From any state of the units; or else with those registers at reset that every call puts back.

    A protocol of several instructions needs that of its counter.
    """
    registers = {slot.name: tuple(r.name for r in slot.table.state) for slot, _ in subject.units}
    has_state = any(registers.values())
    found = prove(replace(premises, hasty=has_state))
    if found.all_proved or not has_state:
        return Attempt(premises, found)
    while True:
        pinned = replace(premises, at_reset=registers)
        found = prove(pinned)
        left = _restored(subject, found.states)
        kept = {unit: tuple(n for n in names if n in left.get(unit, ())) for unit, names in registers.items()}
        # A run that is cut short passes no check.
        if found.exhausted or kept == registers:
            return Attempt(pinned, found)
        registers = kept
