"""Compares a finished run's trace with the Sail, in program order.

The trace has no operands and no unit's state. Both are kept here, so a fault between the registers and
a unit shows, and a fault in its state shows once an instruction reads that.
"""

import functools
from collections import defaultdict, deque
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import islice

from isecheck.backends.core.external.trace import PortAccess
from isecheck.backends.core.results import Difference, Retired, Verdict
from isecheck.backends.sail import Stepper
from isecheck.records.instruction import Instruction, InstructionSet, Operands
from isecheck.records.sequence import MAX_ACCESSES, Access, Step

__all__ = ["Lockstep", "RunEnds", "Unfinished"]

_LOAD, _STORE, _HISTORY = 0x03, 0x23, 200_000


@dataclass
class RunEnds(Exception):
    """With this verdict."""

    verdict: Verdict
    detail: str
    at: Retired
    unit: str | None = None
    expected: int | None = None
    difference: Difference | None = None
    exit_code: int | None = None


class Unfinished(Exception):
    """The trace ends before an instruction's result or access."""


def _text(accesses: Sequence[Access], table: InstructionSet) -> str:
    named = (
        f"store {table.hex(value)} at {table.hex(address)}" if write else f"load at {table.hex(address)}"
        for write, address, value in accesses
    )
    return ", ".join(named) or "no access"


class Lockstep:
    """`steppers` has the Sail of each unit that is checked. With `is_whole`, no access is yet to come."""

    def __init__(
        self,
        tables: Mapping[str, InstructionSet],
        steppers: Mapping[str, Stepper],
        accesses: deque[PortAccess],
        is_whole: bool,
    ) -> None:
        self._tables, self._steppers, self._accesses, self._is_whole = tables, steppers, accesses, is_whole
        self._states = {name: table.reset_state for name, table in tables.items()}
        self.histories: defaultdict[str, deque[Step]] = defaultdict(lambda: deque(maxlen=_HISTORY))
        # By address, each byte that has been stored or seen. It is kept only where a unit can access memory.
        self._memory: dict[int, int] = {}
        self._last_to_access = next((name for name in steppers if tables[name].has_memory), None)
        self.decode = functools.cache(self._decode)

    def _decode(self, word: int) -> tuple[str, Instruction] | None:
        found = ((name, table.find(word)) for name, table in self._tables.items() if word & 3 == 3)
        return next(((name, instruction) for name, instruction in found if instruction), None)

    def check_unit(self, record: Retired, name: str, instruction: Instruction) -> list[PortAccess]:
        """Gives the accesses that were the instruction's. Raises RunEnds and Unfinished."""
        if name not in self._steppers:
            return []
        table = self._tables[name]
        # The Sail takes as many of these as it has loads.
        ahead = list(islice(self._accesses, MAX_ACCESSES if instruction.has_memory else 0))
        loads = tuple(each.access.value for each in ahead if not each.access.write)
        step = Step(Operands(record.insn, record.rs1, record.rs2, record.rs3), loads)
        effect = self._steppers[name](self._states[name], step)
        if record.trapped:
            raise RunEnds(
                "mismatch", "the specification decodes it, but the core did not execute it", record, name,
                effect.rd or 0,
            )  # fmt: skip
        made = ahead[: len(effect.accesses)]
        unanswered = any(each.wait is None and not each.access.write for each in made)
        if not self._is_whole and (unanswered or len(made) < len(effect.accesses)):
            raise Unfinished
        self._states[name] = effect.state
        if table.stateful:
            self.histories[name].append(step)
        if (seen := tuple(self._accesses.popleft().access for _ in made)) != effect.accesses:
            difference = Difference("accesses", _text(effect.accesses, table), _text(seen, table))
            detail = "the memory accesses differ from the specification"
            raise RunEnds("mismatch", detail, record, name, difference=difference)
        for access in seen:
            self._last_to_access = name
            self._follow(
                record, access, table.xlen // 8, "it loaded something other than the value last stored"
            )
        if effect.rd is not None and record.rd and (record.value != effect.rd or not record.wrote):
            raise RunEnds("mismatch", "the result differs from the specification", record, name, effect.rd)
        return made

    def check_own_access(self, record: Retired) -> None:
        """The core's own loads show whether a unit's store took effect, and in its turn."""
        opcode, size = record.expanded & 0x7F, 1 << (record.expanded >> 12 & 3)
        if self._last_to_access and (opcode == _STORE or (opcode == _LOAD and record.rd)):
            access = Access(
                opcode == _STORE, record.address, record.rs2 if opcode == _STORE else record.value
            )
            self._follow(record, access, size, "the core loaded something other than the value last stored")

    def check_end(self, record: Retired) -> None:
        if self._accesses and self._steppers:
            name = self._last_to_access or next(iter(self._steppers))
            left = _text([each.access for each in islice(self._accesses, MAX_ACCESSES)], self._tables[name])
            detail = "RoCC made an access that no instruction has"
            raise RunEnds("mismatch", f"{detail}: {left}", record)

    def _follow(self, record: Retired, access: Access, size: int, detail: str) -> None:
        data = (access.value & (1 << 8 * size) - 1).to_bytes(size, "little")
        if access.write:
            self._memory.update(enumerate(data, access.address))
        elif (
            held := bytes(self._memory.setdefault(*each) for each in enumerate(data, access.address))
        ) != data:
            difference = Difference("memory", f"0x{held[::-1].hex()}", f"0x{data[::-1].hex()}")
            raise RunEnds("mismatch", detail, record, self._last_to_access, difference=difference)
