"""Compares the Sail's netlist with its C model, since the SystemVerilog back end can mistranslate."""

import itertools
import random

from isecheck.backends import aig, sail
from isecheck.backends.spec_netlist import spec_netlist
from isecheck.errors import ToolError
from isecheck.records.instruction import REGISTER_FIELDS, Instruction, Operands, Table
from isecheck.records.ise import Ise
from isecheck.records.vector import value_text

__all__ = ["compare_translations"]

_RANDOM_ROWS = 192
_RANDOM_WORDS = 256


def _corners(xlen: int) -> list[int]:
    ones, top = (1 << xlen) - 1, 1 << xlen - 1
    return [0, 1, ones, top, top - 1, ones // 3, ones >> xlen // 2, xlen - 1, xlen]


def _rows_of(instruction: Instruction, xlen: int, seeded: random.Random) -> list[Operands]:
    corners = _corners(xlen)

    def anything() -> int:
        return seeded.getrandbits(xlen)

    values = [(a, b, seeded.choice(corners)) for a, b in itertools.product(corners, repeat=2)]
    values += [(1 << bit, anything(), anything()) for bit in range(xlen)]
    values += [(anything(), 1 << bit, anything()) for bit in range(xlen)]
    values += [(anything(), anything(), anything()) for _ in range(_RANDOM_ROWS)]
    cases = [(seeded.choice(instruction.variants), row) for row in values]
    # Whatever the draw, each immediate meets values with all bits set and at random.
    for row in ((corners[2],) * 3, *values[-3:]):
        cases += [(variant, row) for variant in instruction.variants]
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


def _rows(table: Table) -> list[Operands]:
    seeded = random.Random(0)
    rows = [row for instruction in table.instructions for row in _rows_of(instruction, table.xlen, seeded)]
    return rows + [Operands(seeded.getrandbits(32)) for _ in range(_RANDOM_WORDS)]


def compare_translations(ise: Ise, table: Table, timeout: float) -> int:
    """The number of rows compared. Raises ToolError at a mismatch."""
    rows = _rows(table)
    ports = [dict(zip(("insn_i", "rs1_i", "rs2_i", "rs3_i"), row, strict=True)) for row in rows]
    simulated = aig.simulate(spec_netlist(ise).gates, ports, timeout)
    for row, outputs, expected in zip(rows, simulated, sail.model(ise).evaluate(rows, timeout), strict=True):
        actual = outputs["rd_o"] if outputs["claim_o"] else None
        if actual != expected or outputs["fault_o"]:
            sources = ", ".join(map(table.hex, row[1 : 4 if table.has_rs3 else 3]))
            raise ToolError(
                "Sail's SystemVerilog differs from its C model, so no proof against it would count\n"
                f"{table.disassemble(row.insn)} with sources {sources}\n"
                f"C gives {value_text(table, expected)}, SystemVerilog {value_text(table, actual)}\n"
                "rewrite the operation; docs/sail.md lists those that Sail is known to mistranslate"
            )
    return len(rows)
