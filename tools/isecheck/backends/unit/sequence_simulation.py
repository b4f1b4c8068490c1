"""Simulates a unit with state or memory by itself, on a sequence of instructions."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from isecheck.backends.unit.host_cxx import unit_driver
from isecheck.backends.unit.verilator import build_unit
from isecheck.errors import ToolError
from isecheck.records.instruction import InstructionSet, Operands
from isecheck.records.ise import Unit
from isecheck.records.sequence import MAX_ACCESSES, Access, Effect, Pins, Step, differences
from isecheck.runtime import process

__all__ = ["STEADY", "Run", "prepare", "simulate"]

# The seed without stalls or noise, under which the state is seen after every step.
STEADY = 0


@dataclass
class Run:
    # Of the steps that were finished. Each has its state only if its index is in `seen`.
    effects: list[Effect] = field(default_factory=list)
    seen: set[int] = field(default_factory=set)
    # The cycles that each step took, where none were played first.
    latencies: list[int] = field(default_factory=list)
    # The step at which the unit broke a rule, and how.
    fault: tuple[int, str] | None = None


def _row(table: InstructionSet, step: Step) -> list[int]:
    """`Row` of sequence_monitor.h."""
    instruction = table.find(step.operands.insn)
    sources = instruction.sources if instruction else ()
    reads = sum(1 << Operands._fields.index(source) - 1 for source in sources)
    loads = (*step.loads, *[0] * MAX_ACCESSES)[:MAX_ACCESSES]
    return [*step.operands, step.reset, instruction is None or instruction.writes_rd, reads, *loads]


def _changed(table: InstructionSet, expected: int, actual: int) -> str:
    name, one, other = differences(table, Effect(True, None, expected), Effect(True, None, actual))[0]
    return f"{name} is {other}, not {one}"


def _read(output: str, table: InstructionSet, steps: Sequence[Step]) -> Run:
    run, after_reset = Run(), True
    for event, _, rest in (line.partition(" ") for line in output.splitlines()):
        last = len(run.effects) - 1
        upcoming = min(last + 1, len(steps) - 1)
        if event == "done":
            claimed, rd, *made = (int(word, 16) for word in rest.split())
            accesses = tuple(Access(bool(made[k]), *made[k + 1 : k + 3]) for k in range(0, len(made), 3))
            instruction = table.find(steps[last + 1].operands.insn)
            has_rd = claimed and (instruction is None or instruction.writes_rd)
            run.effects.append(Effect(bool(claimed), rd if has_rd else None, 0, accesses))
            after_reset = False
        elif event == "cycles":
            run.latencies.append(int(rest, 16))
        elif event == "reset":
            after_reset = True
        elif event == "fault":
            run.fault = upcoming, rest
        elif event == "state":
            state = int(rest, 16)
            if after_reset and state != table.reset_state:
                run.fault = upcoming, f"after reset, {_changed(table, table.reset_state, state)}"
            elif not after_reset and last in run.seen:
                moved = _changed(table, run.effects[last].state, state)
                run.fault = last, f"its state changed with no request: {moved}"
            elif not after_reset:
                run.effects[last] = run.effects[last]._replace(state=state)
                run.seen.add(last)
        if run.fault:
            break
    return run


def prepare(unit: Unit) -> list[str]:
    """Build the driver and the unit, and return the command that runs them."""
    return [str(unit_driver("sequence")), str(build_unit(unit))]


def simulate(
    unit: Unit,
    table: InstructionSet,
    steps: Sequence[Step],
    *,
    seed: int = STEADY,
    cycles: Sequence[Pins] = (),
    timeout: float = process.BUILD_SECONDS,
) -> Run:
    """Run the steps from reset, under stalls and noise from `seed`.

    `cycles` are played first. They must offer only the steps, all of them claimed; the run ends early
    where they do not fit the unit.
    """
    lines = [[len(steps)], *(_row(table, step) for step in steps), [len(cycles)], *cycles]
    text = "\n".join(" ".join(f"{number:x}" for number in line) for line in lines)
    command = [*prepare(unit), str(seed), str(unit.xlen)]
    finished = process.run(command, stdin=text.encode(), timeout=timeout)
    run = _read(finished.stdout.decode(errors="replace"), table, steps)
    if not cycles and not run.fault and len(run.effects) != len(steps):
        raise ToolError(f"the simulation of {unit.name} ended early\n{finished.tail()}".strip())
    return run
