"""The search behind algebraic rewriting: finds the adders among the gates, and an order for the steps.

Nothing here is trusted. A wrong guess leaves terms over, and so proves nothing.
"""

import collections
import itertools
from collections.abc import Iterable, Sequence

from isecheck.backends.arithmetic.rewriting import Step, truth_table
from isecheck.backends.arithmetic.simulation import Simulation
from isecheck.backends.arithmetic.word_graph import GATES, WordGraph

__all__ = ["Adders", "Columns"]

# For each bit of a sum, the literals that are added there.
Columns = list[tuple[int, ...]]

_A, _B, _C, _ONES = 0xAA, 0xCC, 0xF0, 0xFF
_PARITIES = (_A ^ _B ^ _C, _A ^ _B ^ _C ^ _ONES)
_MAJORITIES = {
    a & b | a & c | b & c for a in (_A, _A ^ _ONES) for b in (_B, _B ^ _ONES) for c in (_C, _C ^ _ONES)
}
_CUTS_OF_A_GATE = 12
_TRIES_OF_A_COLUMN = 40


class Adders:
    def __init__(self, graph: WordGraph) -> None:
        self._graph = graph
        self._cuts: list[list[frozenset[int]]] = []
        # By their three inputs.
        self._sums: dict[tuple[int, ...], list[int]] = collections.defaultdict(list)
        self._carries: dict[tuple[int, ...], list[int]] = collections.defaultdict(list)
        # The gates that are the exclusive or of two nodes, however they are written.
        self._halves: dict[int, tuple[int, ...]] = {}

    def _classify_new_nodes(self) -> None:
        graph = self._graph
        for number in range(len(self._cuts), len(graph.nodes)):
            node, cuts = graph.nodes[number], [frozenset[int]()]
            for read in node.reads if node.kind in GATES else ():
                joined = dict.fromkeys(a | b for a in cuts for b in self._cuts[read >> 1])
                cuts = [cut for cut in joined if len(cut) <= 3][:_CUTS_OF_A_GATE]
            self._cuts.append([frozenset([number]), *filter(None, cuts)])
            for cut in filter(None, cuts):
                table = truth_table(graph, number, leaves := tuple(sorted(cut)))
                if len(leaves) == 2 and table in (0b0110, 0b1001):
                    self._halves[number] = leaves
                elif len(leaves) == 3 and table in _PARITIES:
                    self._sums[leaves].append(number)
                elif len(leaves) == 3 and table in _MAJORITIES:
                    self._carries[leaves].append(number)

    def restore_sums(self) -> None:
        """A unit that gives only the high half of a product has lost the sums of its low half."""
        self._classify_new_nodes()
        for a, b, c in [leaves for leaves in self._carries if leaves not in self._sums]:
            self._graph.xor(self._graph.xor(2 * a, 2 * b), 2 * c)

    def steps(self, literals: Iterable[int]) -> list[Step]:
        """Each adder is replaced whole, and each node as soon as all that read it are."""
        self._classify_new_nodes()
        graph, leaves = self._graph, dict(self._halves)
        for inputs, carries in self._carries.items():
            leaves |= dict.fromkeys([*self._sums.get(inputs, ()), *carries], inputs)
        depths = {literal >> 1: 0 for literal in literals if literal > 1}
        steps = []
        for number in range(max(depths, default=0), 0, -1):
            if number in depths:
                node = graph.nodes[number]
                reads = leaves.get(number) or tuple(dict.fromkeys(r >> 1 for r in node.reads if r > 1))
                for read in reads:
                    depths[read] = max(depths.get(read, 0), depths[number] + 1)
                if node.kind in GATES:
                    steps.append((number, reads))
                elif number in graph.results:
                    # The lowest bit stands for the whole result, and must cancel the others.
                    bits = [bit >> 1 for bit in graph.results[number] if bit]
                    depths |= dict.fromkeys(bits, depths[number])
                    steps += [(bit, ()) for bit in bits]
        return sorted(steps, key=lambda step: depths[step[0]])

    def final_adder(self, signatures: Simulation, nodes: Sequence[int], wanted: Sequence[int]) -> Columns:
        """The inputs of the last adder among `nodes`, whose sum has the values `wanted`, as far as any has.

        No rewriting gets through a parallel-prefix adder, so it must start from that adder's inputs.
        """
        graph, ones = self._graph, signatures.ones
        singles = {
            signatures[literal]: literal for node in (*nodes, 0) for literal in (2 * node, 2 * node + 1)
        }
        pairs: dict[int, dict[tuple[int, int], None]] = collections.defaultdict(dict)
        for number in reversed(nodes):
            if graph.nodes[number].kind in ("and", "xor"):
                a, b = (literal & ~1 for literal in graph.nodes[number].reads)
                for x, y in itertools.product((a, a + 1), (b, b + 1)):
                    pairs[signatures[x] ^ signatures[y]][x, y] = None

        def options(needed: int, carry: int) -> Columns:
            single = [(singles[needed],)] if needed in singles else []
            if single and not carry and graph.nodes[single[0][0] >> 1].kind not in GATES:
                return [*single]
            found = list(pairs.get(needed, ()))[:8] if needed not in (0, ones) else []
            plus_one = [(singles[needed ^ ones], 1)] if single else []
            lost = [(graph.xor(*found[0]),)] if found and not single else []
            return [*found, *single, *plus_one, *lost]

        best: Columns = []
        seen, tries = set[tuple[int, int]](), _TRIES_OF_A_COLUMN * len(wanted)
        waiting: list[tuple[Columns, int]] = [([], 0)]
        while waiting and len(seen) < tries and len(best) < len(wanted):
            columns, carry = waiting.pop()
            best = max(best, columns, key=len)
            if len(columns) < len(wanted) and (len(columns), carry) not in seen:
                seen.add((len(columns), carry))
                for column in reversed(options(wanted[len(columns)] ^ carry, carry)):
                    x, y = (signatures[literal] for literal in (*column, 0)[:2])
                    waiting.append(([*columns, column], x & y | (x ^ y) & carry))
        return best
