"""One test case: registers to set, a few steps, and the registers to check afterwards."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from isecheck.backends.sail import Model
from isecheck.errors import ToolError
from isecheck.records.instruction import ABI_NAMES, REGISTER_FIELDS, Instruction, Operands, Variant

__all__ = ["SOURCES", "Case", "Execution", "Step", "Value", "known", "resolve"]

SOURCES = ("rs1", "rs2", "rs3")


@dataclass(eq=False)
class Execution:
    """One word that the core is given. It also stands for its result, which only the Sail knows."""

    word: int
    sources: tuple["Value", ...]
    # Stays None for an undefined word.
    result: int | None = None

    @property
    def operands(self) -> Operands:
        return Operands(self.word, *map(known, self.sources))


Value = int | Execution


def known(value: Value) -> int:
    number = value.result if isinstance(value, Execution) else value
    assert number is not None, "the cases have not been resolved"
    return number


@dataclass(frozen=True)
class Step:
    """An instruction, or a macro of arch-tests/plans/steps.h."""

    name: str
    arguments: tuple[str, ...] = ()
    # The word under test that the step holds.
    word: int | None = None


@dataclass
class Case:
    coverpoint: str
    title: str
    setup: dict[int, Value] = field(default_factory=dict)
    steps: list[Step] = field(default_factory=list)
    expected: dict[int, Value] = field(default_factory=dict)
    # In the order in which they retire or trap.
    executions: list[Execution] = field(default_factory=list)
    # Every register that the case has a use for, with its value so far.
    values: dict[int, Value] = field(default_factory=lambda: {0: 0})

    def free_register(self) -> int:
        return max(set(range(32)) - self.values.keys())

    def hold(self, register: int, value: Value) -> int:
        """Have the register hold this value when the steps begin."""
        if register:
            self.setup[register] = self.values[register] = value
        return register

    def holding(self, value: Value) -> int:
        """A further register, which holds this value when the steps begin."""
        return self.hold(self.free_register(), value)

    def step(self, name: str, *arguments: int | str) -> None:
        """Add a step. Integer arguments are register numbers."""
        self.steps.append(Step(name, tuple(ABI_NAMES[a] if isinstance(a, int) else a for a in arguments)))

    def wrote(self, register: int, value: Value) -> None:
        if register:
            self.values[register] = value

    def execute(self, instruction: Instruction, variant: Variant, numbers: dict[str, int]) -> Execution:
        execution = self.offer("TEST_WORD", instruction.encode(variant, **numbers), instruction.sources)
        self.wrote(numbers["rd"], execution)
        return execution

    def offer(self, macro: str, word: int, sources: Sequence[str], *registers: int) -> Execution:
        """Add a step that gives the core this word, which reads these sources."""
        values = (self.values[word >> REGISTER_FIELDS[s] & 31] if s in sources else 0 for s in SOURCES)
        self.executions.append(Execution(word, tuple(values)))
        self.steps.append(Step(macro, (f"{word:#010x}", *(ABI_NAMES[r] for r in registers)), word))
        return self.executions[-1]

    def check(self, *registers: int) -> "Case":
        self.expected |= {register: self.values[register] for register in registers}
        return self


def resolve(cases: Sequence[Case], model: Model, timeout: float) -> None:
    """Ask the Sail for every result: a case's first executions, then the second, which may read them."""
    for place in range(max((len(case.executions) for case in cases), default=0)):
        batch = [case.executions[place] for case in cases if place < len(case.executions)]
        for execution, result in zip(
            batch, model.evaluate([e.operands for e in batch], timeout), strict=True
        ):
            if result is None:
                raise ToolError(f"the Sail refuses {execution.word:#010x}, though its encoding table has it")
            execution.result = result
