"""Compares the Sail's netlist with its C model, as a net under the translation to SystemVerilog."""

import itertools
import random
from collections.abc import Mapping

from isecheck.backends import sail
from isecheck.backends.netlist import aig
from isecheck.backends.sail.translation.netlist import spec_netlist
from isecheck.errors import ToolError
from isecheck.records.instruction import REGISTER_FIELDS, Instruction, InstructionSet, Operands
from isecheck.records.ise import Ise
from isecheck.records.sequence import MAX_ACCESSES, Access, Effect, Step, differences
from isecheck.records.vector import ILLEGAL

__all__ = ["compare_translations", "corner_and_random_rows"]

_RANDOM_ROWS = 192
_RANDOM_WORDS = 256
# Past this many immediates, a stateful ISE's instruction meets each with one row of values.
_MANY_VARIANTS = 256


def _corners(xlen: int) -> list[int]:
    ones, top = (1 << xlen) - 1, 1 << xlen - 1
    return [0, 1, ones, top, top - 1, ones // 3, ones >> xlen // 2, xlen - 1, xlen]


def _rows_of(instruction: Instruction, table: InstructionSet, seeded: random.Random) -> list[Operands]:
    xlen = table.xlen
    corners = _corners(xlen)

    def anything() -> int:
        return seeded.getrandbits(xlen)

    values = [(a, b, seeded.choice(corners)) for a, b in itertools.product(corners, repeat=2)]
    values += [(1 << bit, anything(), anything()) for bit in range(xlen)]
    values += [(anything(), 1 << bit, anything()) for bit in range(xlen)]
    values += [(anything(), anything(), anything()) for _ in range(_RANDOM_ROWS)]
    cases = [(seeded.choice(instruction.variants), row) for row in values]
    # Whatever the draw, each immediate meets values with all bits set and at random.
    met = [(corners[2], corners[2], corners[2]), *values[-3:]]
    if table.stateful and len(instruction.variants) > _MANY_VARIANTS:
        cases += [(variant, seeded.choice(met)) for variant in instruction.variants]
    else:
        cases += [(variant, row) for row in met for variant in instruction.variants]
    rows = [
        Operands(
            instruction.encode(variant, **{name: seeded.randrange(32) for name in REGISTER_FIELDS}), *row
        )
        for variant, row in cases
    ]
    # Mostly illegal words, next to legal ones.
    rows += [row._replace(insn=row.insn ^ 1 << bit) for bit, row in zip(range(32), rows[-32:], strict=True)]
    form = instruction.match
    return rows + [row._replace(insn=form | seeded.getrandbits(32) & ~instruction.mask) for row in rows[-32:]]


def corner_and_random_rows(table: InstructionSet) -> list[Operands]:
    seeded = random.Random(0)
    rows = [row for instruction in table.instructions for row in _rows_of(instruction, table, seeded)]
    return rows + [Operands(seeded.getrandbits(32)) for _ in range(_RANDOM_WORDS)]


def _mismatch(table: InstructionSet, row: Operands, difference: str) -> ToolError:
    sources = ", ".join(map(table.hex, row[1 : 4 if table.has_rs3 else 3]))
    return ToolError(
        "Sail's SystemVerilog differs from its C model, so no proof against it would count\n"
        f"{table.disassemble(row.insn)} with sources {sources}\n{difference}\n"
        "this is a fault in Sail or in isecheck; write the operation in another way"
    )


def _ports(row: Operands) -> dict[str, int]:
    return dict(zip(("insn_i", "rs1_i", "rs2_i", "rs3_i"), row, strict=True))


def _any_state(table: InstructionSet, seeded: random.Random) -> int:
    """Each register has random bits in most states, and a corner value in the others."""
    state = 0
    for register in table.state:
        ones = (1 << register.width) - 1
        corner = seeded.choice((0, ones, register.reset, 1 << seeded.randrange(register.width)))
        state |= (seeded.getrandbits(register.width) if seeded.randrange(3) else corner) << register.low
    return state


def _effect(table: InstructionSet, outputs: Mapping[str, int]) -> Effect:
    def word(port: str, k: int) -> int:
        return outputs[port] >> k * table.xlen & (1 << table.xlen) - 1

    accesses = tuple(
        Access(bool(outputs["access_write_o"] >> k & 1), word("access_addr_o", k), word("access_wdata_o", k))
        for k in range(outputs.get("accesses_o", 0))
    )
    rd = outputs["rd_o"] if outputs["writes_rd_o"] else None
    return Effect(bool(outputs["claim_o"]), rd, outputs.get("state_o", 0), accesses)


def _compare_with_state(ise: Ise, table: InstructionSet, rows: list[Operands], timeout: float) -> None:
    """Half of the rows start from a drawn state, and the others from what the row before has left."""
    seeded, xlen, gates = random.Random(0), table.xlen, spec_netlist(ise, allow_state=True).gates
    seeded.shuffle(rows)
    steps = [Step(row, tuple(seeded.getrandbits(xlen) for _ in range(MAX_ACCESSES))) for row in rows]
    # A long run from reset reaches the states that a protocol of many calls goes through.
    drawn = [None if n < len(rows) // 2 else _any_state(table, seeded) for n in range(len(rows))]
    # An assertion of the Sail need hold only in the states that reset leads to.
    trials = [(state or 0, step) for state, step in zip(drawn, steps, strict=True)]
    stopped = sail.model(ise).stops(trials, timeout)
    drawn = [
        table.reset_state if stops and state is not None else state
        for state, stops in zip(drawn, stopped, strict=True)
    ]
    effects = sail.model(ise).run_from(list(zip(drawn, steps, strict=True)), timeout)
    left = [table.reset_state, *(effect.state for effect in effects)]
    states = [left[n] if state is None else state for n, state in enumerate(drawn)]
    ports = [
        _ports(step.operands)
        | {"state_i": state, "loads_i": sum(data << k * xlen for k, data in enumerate(step.loads))}
        for state, step in zip(states, steps, strict=True)
    ]
    simulated = aig.simulate(gates, ports, timeout)
    for row, state, outputs, expected in zip(rows, states, simulated, effects, strict=True):
        actual = _effect(table, outputs)
        if actual != expected or outputs["fault_o"]:
            found = differences(table, expected, actual) or [("the fault flag", "0", "1")]
            lines = [f"for {what}, C gives {one}, SystemVerilog {other}" for what, one, other in found[:3]]
            raise _mismatch(table, row, "\n".join([f"from the state {state:#x}", *lines]))


def compare_translations(ise: Ise, table: InstructionSet, timeout: float) -> int:
    """The number of rows compared. Raises ToolError at a mismatch."""
    rows = corner_and_random_rows(table)
    if table.stateful:
        _compare_with_state(ise, table, rows, timeout)
        return len(rows)
    simulated = aig.simulate(spec_netlist(ise).gates, list(map(_ports, rows)), timeout)
    for row, outputs, expected in zip(rows, simulated, sail.model(ise).evaluate(rows, timeout), strict=True):
        actual = outputs["rd_o"] if outputs["claim_o"] else None
        if actual != expected or outputs["fault_o"]:
            one, other = (ILLEGAL if value is None else table.hex(value) for value in (expected, actual))
            gives = f"C gives {one}, SystemVerilog {other}"
            raise _mismatch(table, row, gives)
    return len(rows)
