"""Shows by algebraic rewriting which nets compute a product, and merges them with it."""

from collections.abc import Collection, Iterator, Mapping, Sequence

from isecheck.backends.arithmetic import smt
from isecheck.backends.arithmetic.adders import Adders, Columns
from isecheck.backends.arithmetic.bit_vectors import BitVectorScript
from isecheck.backends.arithmetic.miter import Case
from isecheck.backends.arithmetic.rewriting import Term, vanishes, weighted
from isecheck.backends.arithmetic.simulation import Simulation
from isecheck.backends.arithmetic.word_graph import GATES, extended

__all__ = ["Rewriter"]

_DIRECTED_ROWS = 1024
_NARROWEST = 8
# Terms that may be written for each step, on average, before the polynomial counts as blown up.
_TERMS_OF_A_STEP = 60
_ADDER_SECONDS = 3.0


class Rewriter:
    def __init__(self, case: Case) -> None:
        self._case, self._graph, self._adders = case, case.graph, Adders(case.graph)
        rows = case.rows(_DIRECTED_ROWS)
        rows += [{port: case.seeded.getrandbits(128) for port in row} | {"word": row["word"]} for row in rows]
        self._signatures: Simulation = case.simulation(rows)
        self.scripts: list[tuple[str, str]] = []

    def _is_zero(self, bits: Sequence[tuple[int, int]], width: int, *, plants: bool = True) -> bool:
        """Whether this weighted sum of literals is proved to be zero modulo 2^width."""
        graph, deadline, literals = self._graph, self._case.miter.deadline, [literal for _, literal in bits]
        steps = self._adders.steps(literals)
        limit = _TERMS_OF_A_STEP * (len(steps) + width * width) + 20_000

        def check(polynomial: list[Term]) -> bool:
            return vanishes(
                graph, polynomial, width, steps, lambda n: n > limit or not deadline.seconds_left()
            )

        if not check(weighted(bits)):
            return False
        if plants:
            # The top bit is wrong on the one input of all ones.
            inputs = tuple(number for number in graph.cone(literals) if graph.nodes[number].kind == "input")
            self._case.refuse_proof_of_fault(check([*weighted(bits), (1 << width - 1, inputs)]))
        return True

    def _results_with_products(self) -> list[int]:
        """Each product, and each sum that takes one in. The Sail's come first."""
        graph, found = self._graph, dict[int, None]()
        for port in ("spec_rd", "unit_rd"):
            for number in graph.cone(self._case.ports[port]):
                kind, reads, *_ = graph.nodes[number]
                sources = (
                    graph.nodes[r >> 1].reads[0] >> 1 for r in reads if graph.nodes[r >> 1].kind == "bit"
                )
                if kind == "mul" or (kind in ("add", "sub") and any(source in found for source in sources)):
                    found[number] = None
        return list(found)

    def _others(self, word: int) -> list[int]:
        """The nets of the other side, and any that are shared, but none that depends on this result."""
        graph, ports = self._graph, self._case.ports
        sides = [graph.cone(ports[port]) for port in ("spec_rd", "unit_rd")]
        side = sides[1] if word in sides[0] else sides[0]
        # What only another instruction uses, such as the low half of a product, is one step away.
        kept, after = dict.fromkeys(side), {word}
        for number, node in enumerate(graph.nodes):
            reads = [literal >> 1 for literal in node.reads]
            if not after.isdisjoint(reads):
                after.add(number)
            elif reads and all(read in kept for read in reads):
                kept[number] = None
        return sorted(n for n in kept if n not in after and n not in graph.results)

    def _candidates(self, nodes: Sequence[int], wanted: Sequence[int]) -> Iterator[Columns]:
        signatures = self._signatures
        yield self._adders.final_adder(signatures, nodes, wanted)
        for order in (nodes, nodes[::-1]):
            literals = {signatures[one]: one for node in (*order, 0) for one in (2 * node, 2 * node + 1)}
            found = [literals.get(value) for value in wanted]
            yield [(literal,) for literal in found[: [*found, None].index(None)] if literal is not None]

    def _merge_sum(self, columns: Columns, nodes: Sequence[int], result: Sequence[int]) -> int:
        """The columns add up to the result. Merges each net that a solver proves to be a bit of their sum."""
        graph, signatures, carry = self._graph, self._signatures, 0
        # The top two bits of a signed product differ on one input, so a signature may have several.
        sums: dict[int, list[tuple[int, int]]] = {}
        for column, bit in zip(columns, result, strict=False):
            x, y = (*column, 0)[:2]
            sums.setdefault(signatures[bit], []).append((graph.xor(graph.xor(x, y), carry), bit))
            carry = graph.mux(graph.xor(x, y), carry, x)
        # What the result itself reads must stay, or it would be built anew.
        below = set(graph.cone(result))
        pairs = [
            (literal, *one)
            for node in nodes
            for literal in (2 * node, 2 * node + 1)
            if node not in below and 0 < signatures[literal] < signatures.ones
            for one in sums.get(signatures[literal], ())
        ]
        goals = [graph.xor(literal, total) for literal, total, _ in pairs]
        proved = {0}
        if asked := [goal for goal in dict.fromkeys(goals) if goal]:
            cut = {literal >> 1 for column in columns for literal in column}
            # A column may hold a gate of its neighbour's inputs, which is not free of them.
            cut -= {n for n in cut if (reads := graph.nodes[n].reads) and all(r >> 1 in cut for r in reads)}
            script = BitVectorScript(graph, asked, cut).text
            answers = smt.ask_each(script, len(asked), _ADDER_SECONDS, self._case.miter.deadline)
            proved |= {goal for goal, holds in zip(asked, answers, strict=True) if holds}
            if len(proved) > 1:
                self.scripts.append(("bitwuzla", BitVectorScript(graph, sorted(proved - {0}), cut).text))
        found = (pair for pair, goal in zip(pairs, goals, strict=True) if goal in proved)
        equal = {literal >> 1: bit ^ literal & 1 for literal, _, bit in found}
        self._merge(equal, below)
        return len(equal)

    def _merge(self, equal: Mapping[int, int], kept: Collection[int]) -> None:
        """Each node is proved equal to its literal. One that reads another is merged as it is rebuilt."""
        graph, rebuilt = self._graph, dict[int, int]()
        for number in graph.cone(2 * node for node in equal):
            kind, reads, *_ = graph.nodes[number]
            if kind in GATES and any(read >> 1 in rebuilt for read in reads):
                rebuilt[number] = graph.gate(kind, [rebuilt.get(r >> 1, r & ~1) ^ r & 1 for r in reads])
            if number in equal:
                graph.merge(2 * number, equal[number])
                new = rebuilt.get(number, 0)
                if graph.nodes[new >> 1].kind in GATES and new >> 1 not in kept:
                    graph.merge(new, equal[number])
                rebuilt[number] = equal[number]

    def _match(self, word: int) -> bool:
        graph, case = self._graph, self._case
        used = [
            n
            for n in graph.cone([case.goal])
            if graph.nodes[n].kind == "bit" and graph.nodes[n].reads[0] >> 1 == word
        ]
        width = max((graph.nodes[number].place + 1 for number in used), default=0)
        if width < _NARROWEST:
            return False
        result = extended(graph.results[word], width)
        # Nothing may be left of the lowest partial product.
        graph.gate(
            "and" if graph.nodes[word].kind == "mul" else "xor", [v[0] for v in graph.nodes[word].operands]
        )
        self._adders.restore_sums()
        nodes, tried = self._others(word), list[Columns]()
        for columns in self._candidates(nodes, [self._signatures[bit] for bit in result]):
            if 2 * len(columns) <= width or columns in tried:
                continue
            tried.append(columns)
            bits = [(1 << place, literal) for place, column in enumerate(columns) for literal in column]
            if self._is_zero([*bits, *((-1 << n, bit) for n, bit in enumerate(result))], len(columns)):
                case.miter.findings.lemmas[
                    f"both sides compute the same {len(columns)} bits of a product"
                ] = None
                if self._merge_sum(columns, nodes, result):
                    return True
        if tried:
            case.miter.findings.obstacles["nets that simulate as a product were not proved to be one"] = None
        return False

    def merge_products(self) -> bool:
        """Whether any net was merged."""
        case, tried, merged = self._case, set[int](), False
        while case.goal and (words := [word for word in self._results_with_products() if word not in tried]):
            tried.add(words[0])
            if self._match(words[0]):
                case.read()
                merged = True
        return merged

    def merge_carryless(self) -> bool:
        """Whether all bits of the two results are the same polynomials over GF(2)."""
        case, graph = self._case, self._graph
        pairs = {(max(p), min(p)) for p in zip(case.ports["spec_rd"], case.ports["unit_rd"], strict=True)}
        pairs = {(a, b) for a, b in pairs if a != b}
        cone = graph.cone([literal for pair in pairs for literal in pair])
        if not pairs or any(graph.nodes[number].kind not in (*GATES, "input") for number in cone):
            return False
        for index, (a, b) in enumerate(sorted(pairs)):
            if a >> 1 == b >> 1 or not self._is_zero([(1, a), (1, b)], 1, plants=index == len(pairs) - 1):
                return False
        for a, b in pairs:
            graph.merge(a, b)
        case.read()
        return True
