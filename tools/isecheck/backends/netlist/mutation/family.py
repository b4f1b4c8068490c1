"""Compares each mutant with the original: on given inputs by simulation, and on all by proof."""

import random
import shutil
import time
from collections.abc import Iterable, Sequence
from pathlib import Path

from isecheck.backends.netlist import aig, yosys
from isecheck.backends.netlist.mutation.faults import Mutation
from isecheck.backends.netlist.mutation.planting import planting_script, select_bits
from isecheck.errors import ToolError, ToolTimeout
from isecheck.records.instruction import Operands
from isecheck.records.ise import Unit
from isecheck.runtime.templates import render

__all__ = ["MutantFamily"]

_OBSERVED = yosys.FORMAL / "mutate" / "observed.sv.j2"
# Most mutants show within a few rows, so rows come in batches that grow, to those that have not.
_FIRST_BATCH, _GROWTH = 8, 4
_MAX_BATCH_BITS = 1 << 26


class MutantFamily:
    """A combinational unit and its mutants as one graph, which lives in `folder`.

    Each x is an input of the graph. It takes any value, but the same one in a mutant and the original.
    """

    def __init__(self, unit: Unit, faults: Sequence[Mutation], folder: Path, timeout: float) -> None:
        self._folder, self._gates = folder, folder / "family.aig"
        self._widths = {"mutant": select_bits(faults), "insn": 32} | dict.fromkeys(
            Operands._fields[1:], unit.xlen
        )
        folder.mkdir(exist_ok=True)
        shutil.copy(unit.netlist, folder / "unit.il")
        (folder / "faults.ys").write_text(planting_script(faults))
        wrapper = render(_OBSERVED, unit=unit, select_bits=select_bits(faults), planted=bool(faults))
        (folder / "observed.sv").write_text(wrapper)
        yosys.run_script(f"script formal/mutate/family.ys\n{aig.export('family')}", folder, timeout)

        self._inputs = [(port, bit) for port, width in self._widths.items() for bit in range(width)]
        if aig.port_bits(self._gates, "input") != dict(enumerate(self._inputs)):
            raise ToolError("Yosys has reordered the inputs of the mutants' netlist")
        with self._gates.open("rb") as file:
            self._unknowns = int(file.readline().split()[2]) - len(self._inputs)
        tidying = "&r family.aig; &st; &w family.aig"
        yosys.abc(f"{tidying}; {self._fixing(0)}; &w original.aig", folder, timeout)

    def _bits(self, port: str, value: int) -> str:
        return f"{value:0{self._widths[port]}b}"[::-1]

    def _fixing(self, number: int) -> str:
        """ABC's commands that leave one member of the family."""
        return "; ".join(f"&cof -V {n} -C {bit}" for n, bit in enumerate(self._bits("mutant", number)))

    def first_differences(
        self, faults: Iterable[Mutation], rows: Sequence[Operands], timeout: float
    ) -> dict[Mutation, Operands]:
        """For each mutant that these rows tell from the original, the first one that does."""
        deadline, seeded = time.monotonic() + timeout, random.Random(0)
        hidden, found = list(faults), dict[Mutation, Operands]()
        start, size = 0, _FIRST_BATCH
        while hidden and (batch := rows[start : start + size]):
            texts = [
                "".join(map(self._bits, Operands._fields, row))
                + f"{seeded.getrandbits(self._unknowns):0{self._unknowns}b}"[: self._unknowns]
                for row in batch
            ]
            selects = [self._bits("mutant", number) for number in (0, *(fault.number for fault in hidden))]
            lines = [select + text for select in selects for text in texts]
            outputs = aig.simulate_bits(self._gates, lines, deadline - time.monotonic())
            for index, fault in enumerate(hidden, 1):
                own = outputs[index * len(batch) : (index + 1) * len(batch)]
                telling = (row for row, one, other in zip(batch, own, outputs, strict=False) if one != other)
                if row := next(telling, None):
                    found[fault] = row
            hidden = [fault for fault in hidden if fault not in found]
            room = _MAX_BATCH_BITS // (len(texts[0]) * (len(hidden) + 1))
            start, size = start + size, max(1, min(size * _GROWTH, room))
        return found

    def difference(self, fault: Mutation, split_bits: Sequence[int], timeout: float) -> Operands | None:
        """An input that tells the mutant from the original, or None once it is proved that none does.

        The proof takes the cases of the word's `split_bits` apart. Raises ToolTimeout.
        """
        return self._compare(f"&r family.aig; {self._fixing(fault.number)}", split_bits, timeout)

    def difference_from(
        self, other: "MutantFamily", split_bits: Sequence[int], timeout: float
    ) -> Operands | None:
        """The same for the originals of two families that have no faults and no x."""
        shutil.copy(other._folder / "original.aig", self._folder / "other.aig")
        return self._compare("&r other.aig", split_bits, timeout)

    def _compare(self, reading: str, split_bits: Sequence[int], timeout: float) -> Operands | None:
        (model := self._folder / "model.txt").unlink(missing_ok=True)
        # All that the fault does not reach is the same gates in both, and so drops out of the miter.
        commands = [
            f"{reading}; &w mutant.aig",
            "miter -n original.aig mutant.aig; &get",
            *(f"&cof -V {self._inputs.index(('insn', bit)) + 1}" for bit in split_bits),
            f"&fraig -x -C 2000; &put; iprove; write_cex {model.name}",
        ]
        said = yosys.abc("; ".join(commands), self._folder, timeout)
        verdicts = {line.split()[0] for line in said.splitlines() if line.strip()}
        if "UNSATISFIABLE" in verdicts:
            return None
        if "UNDECIDED" in verdicts:
            raise ToolTimeout("ABC gave up")
        if "SATISFIABLE" not in verdicts or not model.exists():
            raise ToolError(f"ABC did not compare a mutant with the original\n{said}")
        values = dict.fromkeys(self._widths, 0)
        for (port, bit), value in zip(self._inputs, model.read_text(), strict=False):
            values[port] |= int(value) << bit
        return Operands(*(values[port] for port in Operands._fields))
