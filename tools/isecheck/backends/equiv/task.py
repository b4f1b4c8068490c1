"""What the engine is to prove, and the text of it that cxx/task.h reads."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from isecheck.backends.core import Slot
from isecheck.backends.equiv.debug_info import Frame, callers_frames
from isecheck.backends.equiv.netlists import base_netlist, counted, unit_netlist
from isecheck.backends.equiv.programs import sections
from isecheck.backends.riscv_cc import Program
from isecheck.backends.software.calls import Request, prepare
from isecheck.backends.software.firmware import Firmware
from isecheck.readers.cores import CORES
from isecheck.records.algorithm import Rule
from isecheck.records.bench_settings import Build
from isecheck.records.call import Call, Offsets, Operation
from isecheck.records.instruction import REGISTER_FIELDS

__all__ = ["Premises", "Subject", "SymbolicCall", "subject_of", "task_text", "with_plain_buffers"]

_STACK_BYTES = 16 << 20
# The buffers lie this far behind the request, which keeps them aligned as in the driver.
_REQUEST_ROOM = 4096
_REFERENCE_STEPS = 1 << 40
_MOST_PRODUCTS = 256


def with_plain_buffers(call: Call) -> Call:
    return replace(call, offsets=Offsets(), in_place=False, null_if_empty=False)


@dataclass(frozen=True)
class SymbolicCall:
    """A call of which only the lengths and the layout count. To decrypt, its message is the plaintext."""

    call: Call
    # The checks that it counts for.
    equality: str = ""
    forgery: str = ""
    timing: str = ""
    # Its message is a ciphertext that is shorter than a tag.
    truncated: bool = False

    @property
    def checks(self) -> list[str]:
        return [name for name in (self.equality, self.forgery, self.timing) if name]

    @property
    def reference_call(self) -> Call:
        """Only the code under test has to cope with awkward buffers."""
        plain = with_plain_buffers(self.call)
        seals = plain.operation is Operation.DECRYPT
        return replace(plain, operation=Operation.ENCRYPT) if seals else plain


@dataclass(frozen=True)
class Premises:
    """What holds on entry to each call. By default, only that the program's variables are as at start-up."""

    # By a unit's name, its registers that hold their values after reset.
    at_reset: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    # The addresses of the program's variables that may hold anything.
    loose: tuple[int, ...] = ()
    # They are only a guess, so a call that fails in simulation ends the run with no finding.
    hasty: bool = False


@dataclass(frozen=True)
class Subject:
    """It can stand in a cache key."""

    firmware: Firmware
    # None if nothing is compared with it.
    reference: Program | None
    base: Path
    # The units whose words the program holds, with their netlists; and those words, with their unit's place.
    units: tuple[tuple[Slot, Path], ...]
    words: tuple[tuple[int, int], ...] = field(compare=False)
    frames: tuple[Frame, ...]


def subject_of(firmware: Firmware, reference: Program | None, build: Build) -> Subject:
    code = {word for part in sections(firmware.program) if not part.writable for word in part.words()}
    found = {word: slot for word in sorted(code) if word & 3 == 3 and (slot := firmware.core.slot_of(word))}
    used = [
        (slot, ise)
        for slot, ise in zip(firmware.core.slots, firmware.ises, strict=True)
        if slot in found.values()
    ]
    names = [slot.name for slot, _ in used]
    units = tuple((slot, unit_netlist(ise)) for slot, ise in used)
    words = tuple((word, names.index(slot.name)) for word, slot in found.items())
    base = base_netlist(firmware.core.xlen)
    return Subject(firmware, reference, base, units, words, callers_frames(firmware, build))


def _frame(frame: Frame) -> str:
    variables = [f"{one.from_top:d} {one.offset} {one.size}" for one in frame.variables]
    return f"{frame.start} {frame.size} {counted(variables)}"


def _program(program: Program, loose: Sequence[int] = (), frames: Sequence[Frame] = ()) -> str:
    names = ("isecheck_call", "isecheck_measured", "isecheck_trampoline")
    # The linker drops the last two where nothing is measured. No pc is odd.
    known = {symbol.name: symbol.address for symbol in program.symbols}
    parts = [f"{s.start} {s.size} {s.writable:d} {s.contents.hex() or '-'}" for s in sections(program)]
    lists = counted(parts), counted(sorted(loose)), counted([_frame(frame) for frame in frames])
    return " ".join([*(str(known.get(name, 1)) for name in names), *lists])


def _unit(number: int, slot: Slot, premises: Premises) -> str:
    state = ["x"] * slot.table.state_bits
    for register in slot.table.state:
        if register.name in premises.at_reset.get(slot.name, ()):
            state[register.low : register.low + register.width] = f"{register.reset:0{register.width}b}"[::-1]
    return f"unit{number} {''.join(state) or '-'}"


def _word(word: int, number: int, slot: Slot) -> str:
    instruction = slot.table.find(word)
    assert instruction
    numbers = instruction.source_numbers(word)
    sources = [numbers.get(name, 0) for name in ("rs1", "rs2", "rs3")]
    destinations = instruction.destinations(word >> REGISTER_FIELDS["rd"] & 31)
    return f"{word} {number} {counted(sources)} {counted(destinations)}"


def _request(request: Request, steps: int, arena: int) -> str:
    rooms = {"output": request.room, "length": request.length.size}
    buffers = [
        f"{b.name.split()[0]} {arena + b.start} {b.size} {rooms.get(b.name, 0)}" for b in request.buffers
    ]
    return f"{request.header.hex()} {steps} {counted(buffers)}"


def _cases(firmware: Firmware, calls: Sequence[SymbolicCall], arena: int) -> Iterator[str]:
    algorithm = firmware.implementation.algorithm
    withholds = Rule.WITHHOLDING not in firmware.implementation.waived
    groups: dict[Call, list[str]] = {}
    for number, one in enumerate(calls):
        call, kind = one.call, "truncated" if one.truncated else "same"
        if call.operation is Operation.DECRYPT and not one.truncated:
            call, kind = replace(call, message=call.message + bytes(algorithm.tag_bytes)), "decrypt"
        checks = " ".join(name.encode().hex() or "-" for name in (one.equality, one.forgery, one.timing))
        request = _request(firmware.request(call), firmware.allowance(call), arena)
        groups.setdefault(one.reference_call, []).append(f"{number} {kind} {checks} {withholds:d} {request}")
    for call, members in groups.items():
        operands = algorithm.kernel(call.kernel).operands if call.kernel else ()
        bounds = [one.encode([one.largest]).hex() for one in operands for _ in range(one.count)]
        request = _request(prepare(algorithm, call), _REFERENCE_STEPS, arena)
        yield f"{request} {counted(bounds)} {counted(members)}"


def task_text(subject: Subject, calls: Sequence[SymbolicCall], premises: Premises, seconds: float) -> str:
    """It names the netlists `base`, `unit0`, `unit1` and so on. The names of checks are in hexadecimal."""
    firmware = subject.firmware
    core, xlen = CORES[firmware.core.host], firmware.core.xlen
    top, request = (firmware.program.address(name) for name in ("isecheck_stack_top", "isecheck_input"))
    traits = (
        core.allows_misaligned,
        xlen not in core.fixed_multiplier_xlens,
        xlen not in core.fixed_divider_xlens,
    )
    lines = [
        f"{xlen} {max(min(round(1000 * seconds), 1 << 40), 0)} {' '.join(f'{trait:d}' for trait in traits)}",
        f"{top - _STACK_BYTES} {top} {request} {request + _REQUEST_ROOM} {premises.hasty:d}",
        f"{_MOST_PRODUCTS} base",
        counted([_unit(number, slot, premises) for number, (slot, _) in enumerate(subject.units)]),
        counted([_word(word, number, subject.units[number][0]) for word, number in subject.words]),
        _program(subject.reference) if subject.reference else "1 1 1 0 0 0",
        _program(firmware.program, premises.loose, subject.frames),
        counted(list(_cases(firmware, calls, request + _REQUEST_ROOM))),
    ]
    return "\n".join(lines) + "\n"
