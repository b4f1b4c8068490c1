"""The lines that rtl/chipyard/isecheck_trace.sv prints."""

import re
from collections import defaultdict, deque
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from isecheck.errors import ToolError
from isecheck.records.core import TracedDesign
from isecheck.records.sequence import Access
from isecheck.records.words import WordPattern

__all__ = ["End", "PortAccess", "Trace", "WriteBack", "design_of"]

_VERSION = b"1"
_HEAD = re.compile(rb"(?m)^@isecheck-trace (\d+) (.*?)\r?$")
_DESIGN = re.compile(r"(32|64) (traps|open)((?:,[0-9a-f]{8} [0-9a-f]{8} (?:execute|pipelined|rocc))*)")


def _lines(letter: str, fields: int) -> re.Pattern[bytes]:
    return re.compile(rf"(?m)^@({letter})((?: [0-9a-f]{{1,16}}){{{fields}}})\r?$".encode())


_WRITE_BACK, _END = _lines("i", 9), _lines("e", 4)
_OTHERS = {b"w": _lines("w", 2), b"a": _lines("a", 5), b"d": _lines("d", 3)}


class WriteBack(NamedTuple):
    """An instruction that retired or trapped."""

    cycle: int
    pc: int
    raw: int
    expanded: int
    flags: int
    cause: int
    address: int
    value: int
    refills: int

    def has(self, flag: str) -> bool:
        return bool(self.flags >> ("trapped", "wrote", "access", "rocc", "late").index(flag) & 1)


class End(NamedTuple):
    cycles: int
    # Before the program asked for the trace.
    boot_cycles: int
    stuck: int
    lines: int


@dataclass
class PortAccess:
    """Through RoCC."""

    access: Access
    cycle: int
    # None until the cache has answered.
    wait: int | None = None


def _numbers(line: re.Match[bytes]) -> list[int]:
    return [int(field, 16) for field in line[2].split()]


def design_of(output: bytes) -> TracedDesign | None:
    """Raises ToolError for a trace that this release cannot read."""
    if not (head := _HEAD.search(output)):
        return None
    if head[1] != _VERSION or not (design := _DESIGN.fullmatch(head[2].decode(errors="replace"))):
        raise ToolError("that simulator's trace is from another release of isecheck; export and build again")
    words = [entry.split() for entry in design[3].split(",")[1:]]
    ports = tuple((WordPattern(int(match, 16), int(mask, 16)), port) for match, mask, port in words)
    return TracedDesign(int(design[1]), design[2] == "traps", ports)


class Trace:
    """Raises ToolError if a line was lost, since lock-step would then pass over an instruction."""

    def __init__(self, output: bytes) -> None:
        self._output = output
        # None if the simulator stopped by itself, as at an assertion.
        self.end = next((End(*_numbers(line)) for line in _END.finditer(output)), None)
        # For each register, the results that came after their instructions had retired.
        self.late: defaultdict[int, deque[int]] = defaultdict(deque)
        self.accesses: deque[PortAccess] = deque()
        others = [line for pattern in _OTHERS.values() for line in pattern.finditer(output)]
        if self.end and self.end.lines != len(others) + sum(1 for _ in _WRITE_BACK.finditer(output)):
            raise ToolError("the simulator printed text of its own into the trace")
        waiting: defaultdict[int, deque[PortAccess]] = defaultdict(deque)
        for line in sorted(others, key=lambda line: line.start()):
            if line[1] == b"w":
                register, value = _numbers(line)
                self.late[register].append(value)
            elif line[1] == b"a":
                cycle, tag, write, address, value = _numbers(line)
                self.accesses.append(PortAccess(Access(bool(write), address, value), cycle))
                waiting[tag].append(self.accesses[-1])
            else:
                cycle, tag, value = _numbers(line)
                if waiting[tag]:
                    done = waiting[tag].popleft()
                    done.wait = cycle - done.cycle
                    done.access = done.access if done.access.write else done.access._replace(value=value)

    def __iter__(self) -> Iterator[WriteBack]:
        return (WriteBack(*_numbers(line)) for line in _WRITE_BACK.finditer(self._output))
