"""Runs instructions on a unit's RTL, with no core around it."""

import struct
from collections.abc import Sequence
from dataclasses import dataclass

from isecheck.backends.executor import Executor, Trace
from isecheck.backends.unit.host_cxx import unit_driver
from isecheck.backends.unit.verilator import build_unit
from isecheck.errors import ToolError
from isecheck.records.instruction import InstructionSet, Operands
from isecheck.records.ise import Unit
from isecheck.records.sequence import MAX_ACCESSES, Access, Effect, Pins, Step, differences
from isecheck.runtime import cache, process

__all__ = ["NOISY", "STEADY", "UnitExecutor", "steady_latency"]

# The seed without stalls or noise, under which the state is seen after every step.
STEADY = 0
# The seed for a unit that gets only one run.
NOISY = 2

# `Row` of rows.cpp.
_ROW = struct.Struct("<5QIBBH")


@dataclass(frozen=True)
class UnitExecutor(Executor):
    unit: Unit
    table: InstructionSet
    # Draws the stalls, and the noise on idle inputs.
    seed: int = STEADY
    # Inputs that a unit with state or memory gets first. They must offer only the steps, all of them
    # claimed; the run ends early where they do not fit the unit.
    cycles: Sequence[Pins] = ()

    def prepare(self) -> list[str]:
        """Build the driver and the unit, and return the command that runs them."""
        # Without state or memory, several requests may be in flight, which takes another driver.
        return [str(unit_driver("sequence" if self.unit.stateful else "rows")), str(build_unit(self.unit))]

    def run(self, steps: Sequence[Step], timeout: float = process.BUILD_SECONDS) -> Trace:
        if not steps and not self.cycles:
            return Trace()
        trace, finished = (self._sequence if self.unit.stateful else self._rows)(steps, timeout)
        if not trace.fault and (finished.status or (not self.cycles and len(trace.effects) != len(steps))):
            raise ToolError(f"the simulation of {self.unit.name} ended early\n{finished.tail()}".strip())
        return trace

    def _sequence(self, steps: Sequence[Step], timeout: float) -> tuple[Trace, process.Finished]:
        lines = [[len(steps)], *(_row(self.table, step) for step in steps), [len(self.cycles)], *self.cycles]
        text = "\n".join(" ".join(f"{number:x}" for number in line) for line in lines)
        command = [*self.prepare(), str(self.seed), str(self.unit.xlen)]
        finished = process.run(command, stdin=text.encode(), timeout=timeout)
        return _read(finished.stdout.decode(errors="replace"), self.table, steps), finished

    def _rows(self, steps: Sequence[Step], timeout: float) -> tuple[Trace, process.Finished]:
        command, ones = self.prepare(), (1 << self.unit.xlen) - 1
        rows = (step.operands for step in steps)
        with cache.scratch() as work:
            file = work / "table"
            file.write_bytes(
                b"".join(
                    _ROW.pack(a & ones, b & ones, c & ones, 0, 0, insn, 0, 0, 0) for insn, a, b, c in rows
                )
            )
            finished = process.run([*command, file, str(self.seed)], cwd=work, timeout=timeout, check=False)
            filled = _ROW.iter_unpack(file.read_bytes())
        trace = Trace()
        for index, (_, _, _, rd, rd2, insn, claimed, done, latency) in enumerate(filled):
            if not done:
                break
            if self.unit.pair_words and (found := self.table.find(insn)) and found.writes_pair:
                rd |= rd2 << self.unit.xlen
            trace.effects[index] = Effect(bool(claimed), rd if claimed else None)
            trace.latencies.append(latency)
        if finished.status == 1:
            # Once the handshake is broken, no answer is sure to belong to its request.
            trace = Trace(fault=(min(len(trace.effects), len(steps) - 1), finished.tail(1)))
        return trace, finished


def steady_latency(unit: Unit, table: InstructionSet) -> int | None:
    """The cycles that a clocked unit takes, if it takes an instruction a cycle and all take as long."""
    steps = [Step(Operands(each.encode(each.variants[0]), 3, 5, 7)) for each in table.instructions] * 8
    trace = UnitExecutor(unit, table).run(steps)
    latencies = {trace.latencies[index] for index, effect in trace.effects.items() if effect.claimed}
    return latencies.pop() if len(latencies) == 1 else None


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


def _read(output: str, table: InstructionSet, steps: Sequence[Step]) -> Trace:
    trace, after_reset = Trace(), True
    for event, _, rest in (line.partition(" ") for line in output.splitlines()):
        last = len(trace.effects) - 1
        upcoming = min(last + 1, len(steps) - 1)
        if event == "done":
            claimed, rd, *made = (int(word, 16) for word in rest.split())
            accesses = tuple(Access(bool(made[k]), *made[k + 1 : k + 3]) for k in range(0, len(made), 3))
            instruction = table.find(steps[last + 1].operands.insn)
            has_rd = claimed and (instruction is None or instruction.writes_rd)
            trace.effects[last + 1] = Effect(bool(claimed), rd if has_rd else None, 0, accesses)
            trace.unseen.add(last + 1)
            after_reset = False
        elif event == "cycles":
            trace.latencies.append(int(rest, 16))
        elif event == "reset":
            after_reset = True
        elif event == "fault":
            trace.fault = upcoming, rest
        elif event == "state":
            state = int(rest, 16)
            if after_reset and state != table.reset_state:
                trace.fault = upcoming, f"after reset, {_changed(table, table.reset_state, state)}"
            elif not after_reset and last not in trace.unseen:
                moved = _changed(table, trace.effects[last].state, state)
                trace.fault = last, f"its state changed with no request: {moved}"
            elif not after_reset:
                trace.effects[last] = trace.effects[last]._replace(state=state)
                trace.unseen.remove(last)
        if trace.fault:
            break
    return trace
