"""What a run on the core leaves: its verdict, output, regions and trace."""

import json
import struct
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from isecheck.errors import ToolError
from isecheck.records.instruction import Operands
from isecheck.records.sequence import Step

__all__ = [
    "Difference",
    "Outcome",
    "Region",
    "Retired",
    "RetirementLog",
    "Verdict",
    "flags_of",
    "read_outcome",
]

Verdict = Literal[
    "exit", "trap", "hang", "mismatch", "double-claim", "unclaimed", "unit-fault", "model-fault", "misuse"
]

_SCHEMA = 1
# `Record` of rtl/rocket/sim/record.h.
_RECORD = struct.Struct("<5Q5I4BQ")
_TRAPPED, _WROTE, _ACCESS, _UNIT = 1, 2, 4, 8
_MISALIGNED_ACCESSES = (4, 6)
_CAUSES = {
    0: "misaligned jump",
    1: "fetch outside memory",
    2: "illegal instruction",
    3: "breakpoint",
    4: "misaligned load",
    5: "load outside memory",
    6: "misaligned store",
    7: "store outside memory",
    11: "environment call",
}


def flags_of(
    *, trapped: bool = False, wrote: bool = False, access: bool = False, by_unit: bool = False
) -> int:
    return _TRAPPED * trapped | _WROTE * wrote | _ACCESS * access | _UNIT * by_unit


class Retired(NamedTuple):
    """An instruction that retired or trapped."""

    cycle: int
    # The registers that bits 19..15, 24..20 and 31..27 of `expanded` name, whether it reads them or not.
    # For an instruction that reads sp without naming it, or that reads rd, rs3 is that register.
    rs1: int
    rs2: int
    rs3: int
    # The register that its bits 11..7 name, afterwards.
    value: int
    pc: int
    # 16 bits if it is compressed; `expanded` is then its 32-bit form.
    insn: int
    expanded: int
    # Of a load or a store, or of a unit's last access; otherwise 0.
    address: int
    # Lines fetched into either cache since reset.
    refills: int
    flags: int
    # mcause, if it trapped.
    cause: int
    # Of a unit: how many accesses it made, and the cycles that the slowest took, up to 255.
    accesses: int = 0
    longest_wait: int = 0
    # The register after rd, afterwards.
    second: int = 0

    @property
    def rd(self) -> int:
        return self.expanded >> 7 & 31

    @property
    def trapped(self) -> bool:
        return bool(self.flags & _TRAPPED)

    @property
    def is_misaligned(self) -> bool:
        return self.trapped and self.cause in _MISALIGNED_ACCESSES

    @property
    def wrote(self) -> bool:
        """Whether it wrote `value` to a register other than x0."""
        return bool(self.flags & _WROTE)

    @property
    def accesses_memory(self) -> bool:
        return bool(self.flags & _ACCESS)

    @property
    def by_unit(self) -> bool:
        return bool(self.flags & _UNIT)


@dataclass(frozen=True)
class RetirementLog:
    """Instructions in program order. They are unpacked only as they are read."""

    packed: bytes = field(default=b"", repr=False)

    @staticmethod
    def pack(record: Retired) -> bytes:
        return _RECORD.pack(*record)

    def __len__(self) -> int:
        return len(self.packed) // _RECORD.size

    def __iter__(self) -> Iterator[Retired]:
        return map(Retired._make, _RECORD.iter_unpack(self.packed))

    def __getitem__(self, index: int) -> Retired:
        return Retired._make(_RECORD.unpack_from(self.packed, range(len(self))[index] * _RECORD.size))


class Region(NamedTuple):
    """What lay between a guest's two marks, the marks themselves left out."""

    tag: int
    cycles: int
    retired: int
    # 0 means that the caches were warm.
    refills: int
    pc_hash: int
    address_hash: int
    # On a user's simulator, the instructions that a trap computed.
    emulated: int = 0


class Difference(NamedTuple):
    """A mismatch in something other than the result."""

    # "memory" is a load that gave something other than the value last stored.
    aspect: Literal["rd2", "state", "accesses", "memory"]
    expected: str
    actual: str


@dataclass(frozen=True)
class Outcome:
    verdict: Verdict
    detail: str
    # The instruction that the verdict is about; for a cycle limit, the last to retire.
    at: Retired
    # The ISEs whose units the verdict is about.
    units: tuple[str, ...]
    # For "exit".
    exit_code: int | None
    # For "mismatch": the Sail's result, or None if it does not decode the word. `at.value` is the core's.
    expected: int | None
    cycles: int
    retired: int
    # How often each word retired in a unit, and how many of all those were checked in lock-step.
    unit_words: Mapping[int, int] = field(repr=False)
    compared: int
    regions: tuple[Region, ...] = field(repr=False)
    # Whatever the verdict, all that the guest wrote before it.
    output: bytes = field(repr=False)
    trace: RetirementLog
    difference: Difference | None = None
    # The latest instructions that lock-step checked in the unit that the verdict is about, if it has
    # state or memory. Each has four loads, of which it may use fewer.
    history: tuple[Step, ...] = field(default=(), repr=False)
    # For "hang": nothing had retired for a long time; or instructions still did, at the cycle limit.
    stuck: bool = False
    at_cycle_limit: bool = False

    @property
    def ok(self) -> bool:
        return self.verdict == "exit" and self.exit_code == 0

    @property
    def summary(self) -> str:
        """One line on how the run ended."""
        if self.verdict == "exit":
            return f"the program exited with code {self.exit_code}"
        place = f"instruction {self.at.insn:#010x} at pc {self.at.pc:#010x}"
        if self.verdict == "trap":
            address = f" (address {self.at.address:#010x})" if self.at.accesses_memory else ""
            return f"trap: {_CAUSES.get(self.at.cause, f'cause {self.at.cause}')}{address}: {place}"
        units = f" ({', '.join(self.units)})" if self.units else ""
        return f"{self.verdict}{units}: {place}: {self.detail}"


def read_outcome(report: bytes, names: Sequence[str], output: bytes, trace: bytes) -> Outcome:
    """`names` are those of the units, in the order in which the simulator was given them."""
    values = json.loads(report.decode(errors="replace"))
    if values["schema"] != _SCHEMA:
        raise ToolError(f"the simulator wrote a report of version {values['schema']}, not {_SCHEMA}")
    return Outcome(
        verdict=values["verdict"],
        detail=values["detail"],
        at=RetirementLog(bytes.fromhex(values["at"]))[0],
        units=tuple(names[index] for index in values["units"]),
        exit_code=values.get("exit_code"),
        expected=values.get("expected"),
        cycles=values["cycles"],
        retired=values["retired"],
        unit_words=dict(sorted(values["words"])),
        compared=values["compared"],
        regions=tuple(Region(*region) for region in values["regions"]),
        output=output,
        trace=RetirementLog(trace),
        difference=Difference(*values["difference"]) if "difference" in values else None,
        history=tuple(Step(Operands(*row[:4]), tuple(row[4:])) for row in values.get("history", ())),
        stuck=bool(values["stuck"]),
        at_cycle_limit=bool(values["at_cycle_limit"]),
    )
