"""One test case: registers to set, a few steps, and the registers to check afterwards."""

import contextlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from isecheck.backends.sail import Model
from isecheck.errors import ToolError
from isecheck.records.instruction import ABI_NAMES, Instruction, Operands, Variant
from isecheck.records.sequence import Effect

__all__ = ["SOURCES", "AssemblyStep", "DirectedTest", "Execution", "OwnAccess", "Value", "known", "resolve"]

SOURCES = ("rs1", "rs2", "rs3")


@dataclass(eq=False)
class SecondResult:
    """What an execution writes to rd + 1."""

    result: int | None = None


@dataclass(eq=False)
class Execution:
    """One word that the core is given. It also stands for its result, which only the Sail knows."""

    word: int
    sources: tuple["Value", ...]
    # Stays None for an undefined word, and for one without rd.
    result: int | None = None
    # In an ISE with state or memory: the state that it meets, and all that it does.
    before: int = 0
    effect: Effect | None = None
    second: SecondResult | None = None

    @property
    def operands(self) -> Operands:
        return Operands(self.word, *map(known, self.sources))


@dataclass(eq=False)
class OwnAccess:
    """The core's load or store of a word that a unit accesses too. A load stands for its result."""

    write: bool
    address: int
    result: int | None = None


Value = int | Execution | SecondResult | OwnAccess


def known(value: Value) -> int:
    number = value if isinstance(value, int) else value.result
    assert number is not None, "the cases have not been resolved"
    return number


@dataclass(frozen=True)
class AssemblyStep:
    """An instruction, or a macro of arch-tests/plans/steps.h."""

    name: str
    arguments: tuple[str, ...] = ()
    # The word under test that the step holds.
    word: int | None = None


@dataclass
class DirectedTest:
    coverpoint: str
    title: str
    setup: dict[int, Value] = field(default_factory=dict)
    steps: list[AssemblyStep] = field(default_factory=list)
    expected: dict[int, Value] = field(default_factory=dict)
    # In the order in which they retire or trap.
    events: list[Execution | OwnAccess] = field(default_factory=list)
    # Every register that the case has a use for, with its value so far.
    values: dict[int, Value] = field(default_factory=lambda: {0: 0})
    # What a branch jumps over.
    squashed: list[Execution] = field(default_factory=list)
    # Whether it only sets up or reads back the state for another case.
    helper: bool = False
    # Whether a run from reset begins with it.
    reset: bool = False
    # Whether it needs registers that an instruction cannot have, so that it must not run.
    excluded: bool = False
    # Those that an execution wrote as its rd + 1. Every check includes them.
    second_registers: set[int] = field(default_factory=set)

    @property
    def executions(self) -> list[Execution]:
        return [event for event in self.events if isinstance(event, Execution)]

    def free_register(self, preferred: Iterable[int] = ()) -> int:
        free = set(range(32)) - self.values.keys()
        return max(free.intersection(preferred) or free)

    def hold(self, register: int, value: Value) -> int:
        """Have the register hold this value when the steps begin."""
        if register:
            self.setup[register] = self.values[register] = value
        return register

    def holding(self, value: Value) -> int:
        """A further register, which holds this value when the steps begin."""
        return self.hold(self.free_register(), value)

    def reserve(self, instruction: Instruction, rd: int, value: int) -> None:
        """Keep the registers that the instruction writes from any further use."""
        for register in set(instruction.destinations(rd)) - self.values.keys():
            self.hold(register, value)

    def operands(
        self, instruction: Instruction, variant: Variant, values: Mapping[str, int], **fixed: int
    ) -> dict[str, int]:
        """Further registers that hold the sources, and a free one for rd, unless `fixed` names others.

        A source that the word does not name keeps any value that it has.
        """
        for source, number in instruction.implicit.items():
            if number not in self.values:
                self.hold(number, values[source])
        if instruction.writes_pair:
            self.reserve(instruction, fixed["rd"], 0)
        named = [source for source in instruction.registers if source != "rd"]
        free = sorted(set(range(32)) - self.values.keys(), reverse=True)
        wanted = dict(zip((*named, "rd"), free, strict=False)) | fixed
        numbers = instruction.nearest(variant, wanted, fixed, self.values.keys() - fixed.values())
        for source in (source for source in named if numbers[source] not in self.values):
            self.hold(numbers[source], values[source])
        if instruction.reads_rd:
            self.reserve(instruction, numbers["rd"], values["rs3"])
        return numbers | dict(instruction.implicit) | ({} if instruction.writes_rd else {"rd": 0})

    def step(self, name: str, *arguments: int | str) -> None:
        """Add a step. Integer arguments are register numbers."""
        self.steps.append(
            AssemblyStep(name, tuple(ABI_NAMES[a] if isinstance(a, int) else a for a in arguments))
        )

    def wrote(self, register: int, value: Value) -> None:
        if register:
            self.values[register] = value

    def execute(self, instruction: Instruction, variant: Variant, numbers: dict[str, int]) -> Execution:
        word = instruction.word(variant, numbers)
        self.excluded |= not instruction.variant_of(word)
        execution = self.offer("TEST_WORD", word, instruction.source_numbers(word))
        self.wrote(numbers["rd"] if instruction.writes_rd else 0, execution)
        if instruction.writes_pair:
            execution.second, (_, register) = SecondResult(), instruction.destinations(numbers["rd"])
            self.wrote(register, execution.second)
            self.second_registers.add(register)
        return execution

    def offer(self, macro: str, word: int, numbers: Mapping[str, int]) -> Execution:
        """Add a step that gives the core this word, whose sources are these registers."""
        self.events.append(
            execution := Execution(word, tuple(self.values[numbers.get(s, 0)] for s in SOURCES))
        )
        self.steps.append(AssemblyStep(macro, (f"{word:#010x}",), word))
        return execution

    def load(self, register: int, pointer: int, address: int) -> None:
        self.step("TEST_LOAD", register, pointer)
        self.events.append(loaded := OwnAccess(False, address))
        self.wrote(register, loaded)

    def store(self, register: int, pointer: int, address: int) -> None:
        self.step("TEST_STORE", register, pointer)
        self.events.append(OwnAccess(True, address, known(self.values[register])))

    @contextlib.contextmanager
    def squashing(self) -> Iterator[None]:
        """The executions added within never retire, so the registers that they check keep their values."""
        events, values, self.events = self.events, dict(self.values), []
        yield
        self.squashed += self.executions
        self.events, self.values = events, values
        self.check(*self.expected)

    def check(self, *registers: int) -> "DirectedTest":
        self.expected |= {
            register: self.values[register] for register in (*registers, *sorted(self.second_registers))
        }
        return self


def resolve(cases: Sequence[DirectedTest], model: Model, xlen: int, timeout: float) -> None:
    """Ask the Sail for every result: a case's first executions, then the second, which may read them."""
    for place in range(max((len(case.executions) for case in cases), default=0)):
        batch = [case.executions[place] for case in cases if place < len(case.executions)]
        for execution, result in zip(
            batch, model.evaluate([e.operands for e in batch], timeout), strict=True
        ):
            if result is None:
                raise ToolError(f"the Sail refuses {execution.word:#010x}, though its encoding table has it")
            execution.result = result & (1 << xlen) - 1
            if execution.second:
                execution.second.result = result >> xlen
