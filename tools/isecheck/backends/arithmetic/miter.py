"""A proof's harness with one assertion left, and what a method can find out about it."""

import graphlib
import itertools
import json
import random
import shutil
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from isecheck.backends.arithmetic import smt
from isecheck.backends.arithmetic.bit_vectors import BitVectorScript
from isecheck.backends.arithmetic.cells import FREE, Netlist
from isecheck.backends.arithmetic.simulation import Simulation
from isecheck.backends.arithmetic.stimuli import Row, Stimuli, simulate_rows
from isecheck.backends.arithmetic.word_graph import WordGraph, constant
from isecheck.backends.netlist import yosys
from isecheck.errors import ToolError
from isecheck.runtime import cache
from isecheck.runtime.templates import render

__all__ = ["Case", "Findings", "Miter", "Proof", "Witness", "read_miter"]

_TEMPLATE = yosys.FORMAL / "arithmetic" / "miter.ys.j2"
_SOURCES = ("rs1", "rs2", "rs3")
# Up to so many bits of the word may choose a modulus or a lane, and each value is a case of its own.
_SPLIT_BITS = 5
_WORDS, _NET_SECONDS = 1 << 12, 2.0


@dataclass(frozen=True)
class Witness:
    """Inputs on which the assertion fails in the word graph. It is a guess until a solver replays it."""

    insn: int
    rs1: int
    rs2: int
    rs3: int


@dataclass(frozen=True)
class Proof:
    engine: str
    # Scripts in SMT-LIB, each of which is unsatisfiable, by the solver that showed it.
    scripts: Sequence[tuple[str, str]] = ()


@dataclass
class Findings:
    """What the methods have learnt short of a verdict."""

    simulated: int = 0
    low_bits: int = 0
    lemmas: dict[str, None] = field(default_factory=dict)
    obstacles: dict[str, None] = field(default_factory=dict)


class Miter:
    def __init__(self, netlist: Netlist, words: Sequence[int], deadline: smt.Deadline) -> None:
        """`words` are some of the instruction's, so that simulation is not lost on undefined immediates."""
        self.netlist, self.words, self.deadline, self.findings = netlist, words, deadline, Findings()
        # What every proof rests on.
        self.scripts = self._tie_constant_nets()
        whole = Case(self, {})
        nodes = whole.graph.nodes
        # Or divides, in the instruction at hand.
        self.multiplies = any(nodes[n].kind in ("mul", "div", "mod") for n in whole.graph.cone([whole.goal]))
        results = whole.graph.cone([*whole.ports["spec_rd"], *whole.ports["unit_rd"]])
        bits = [("word", nodes[n].place) for n in results if nodes[n].port == "word"]
        self._split_bits = bits if len(bits) <= _SPLIT_BITS else []

    def _tie_constant_nets(self) -> list[tuple[str, str]]:
        """Such as "rd is rd + 1", which would make each result seem to depend on the register numbers."""
        graph, seeded = WordGraph(), random.Random(0)
        nets, of_the_word = self.netlist.nets(graph, {}), {0}
        for number, node in enumerate(graph.nodes):
            if node.port == "word" or (node.reads and all(read >> 1 in of_the_word for read in node.reads)):
                of_the_word.add(number)
        simulation = Simulation(graph, _WORDS, lambda _: seeded.getrandbits(_WORDS))
        literals = sorted({literal & ~1 for literal in nets.values() if literal >> 1 in of_the_word} - {0})
        asked = [one for literal in literals for one in (literal, literal + 1) if not simulation[one]]
        if not asked:
            return []
        answers = smt.ask_each(BitVectorScript(graph, asked).text, len(asked), _NET_SECONDS, self.deadline)
        false = [literal for literal, never in zip(asked, answers, strict=True) if never]
        values = {literal ^ value: value for literal in false for value in (0, 1)}
        self.netlist.constants |= {net: values[one] for net, one in nets.items() if one in values}
        return [("bitwuzla", BitVectorScript(graph, false).text)] if false else []

    def cases(self) -> Iterable["Case"]:
        """Together they are all inputs. Each has a graph of its own, which its method may change."""
        for values in itertools.product((0, 1), repeat=len(self._split_bits)):
            yield Case(self, dict(zip(self._split_bits, values, strict=True)))


class Case:
    """The miter with some bits of the word tied."""

    def __init__(self, miter: Miter, tied: Mapping[tuple[str, int], int]) -> None:
        miter.deadline.seconds_left()
        self.miter, self.graph, self.seeded, self._tied = miter, WordGraph(), random.Random(0), tied
        self.read()

    def _ports(self, planted: int) -> dict[str, Sequence[int]]:
        return self.miter.netlist.read(self.graph, {**self._tied, ("planted", 0): planted})

    def read(self) -> None:
        """Read the netlist again, so that what has been merged takes effect."""
        self.ports = self._ports(0)
        self._applies: int | None = None
        # True where the unit is wrong.
        (self.goal,) = self.ports["violated"]

    def planted_goal(self) -> int:
        """True if the unit is also wrong on one value of the operands, and they have that value."""
        graph, pattern = self.graph, self.seeded.getrandbits
        trigger = graph.all_of(
            graph.equal([*self.ports[name], 0], constant(pattern(len(self.ports[name])))) for name in _SOURCES
        )
        return graph.both(trigger, self._ports(trigger)["violated"][0])

    def refuse_proof_of_fault(self, proved: bool) -> None:
        """A method that has a proof must say whether it also proves a planted fault."""
        if proved:
            raise ToolError("a prover of arithmetic does not confirm the fault that was planted to test it")

    def applies(self) -> int:
        """True where the assertion compares the results, if they are equal."""
        if self._applies is None:
            (self._applies,) = self._ports(1)["violated"]
        return self._applies

    def rows(self, count: int) -> list[Row]:
        cone = self.graph.cone([self.goal, *self.ports["spec_rd"], *self.ports["unit_rd"]])
        stimuli = Stimuli(self.graph, cone, self.seeded)
        rows = stimuli.rows(count)
        for row in rows:
            stimuli.assign(row, self.ports["insn"], self.seeded.choice(self.miter.words))
        return rows

    def simulation(self, rows: Sequence[Row]) -> Simulation:
        return simulate_rows(self.graph, rows, self.seeded)

    def witness(self, simulation: Simulation) -> Witness | None:
        """The first lane in which the unit is wrong."""
        if not (lanes := simulation[self.goal]):
            return None
        lane = (lanes & -lanes).bit_length() - 1
        values = (
            sum((simulation[literal] >> lane & 1) << place for place, literal in enumerate(self.ports[name]))
            for name in ("insn", *_SOURCES)
        )
        return Witness(*values)

    def confirmed(self, row: Row) -> Witness | None:
        """Whether a solver's model is one. An x that it left open is tried with several values."""
        has_unknowns = any(node.port.startswith(FREE) for node in self.graph.nodes)
        return self.witness(self.simulation([row] * (64 if has_unknowns else 1)))


def read_miter(
    files: Mapping[str, Path | str], assertion: str, match: int, mask: int, seconds: float
) -> Netlist:
    """`files` are spec.il, unit.il and the text of proof.sv, whose input `planted` inverts a result's bit."""
    with cache.scratch() as folder:
        for name, content in files.items():
            if isinstance(content, Path):
                shutil.copyfile(content, folder / name)
            else:
                (folder / name).write_text(content)
        yosys.run_script(render(_TEMPLATE, assertion=assertion, match=match, mask=mask), folder, seconds)
        modules = json.loads((folder / "miter.json").read_text(errors="replace"))["modules"]
    try:
        return Netlist(modules["isecheck_proof"])
    except graphlib.CycleError:
        raise ToolError("the netlist has a loop through its cells") from None
