"""Writes a word graph in SMT-LIB's theory of bit vectors. Proofs trust it."""

from collections.abc import Collection, Mapping, Sequence

from isecheck.backends.arithmetic.word_graph import GATES, WordGraph, extended

__all__ = ["BitVectorScript"]

_FUNCTIONS = {"and": "bvand", "xor": "bvxor", "add": "bvadd", "sub": "bvsub", "mul": "bvmul"}
_FUNCTIONS |= {"div": "bvsdiv", "mod": "bvsrem", "eq": "bvcomp"}


def _bit(literal: int) -> str:
    if literal < 2:
        return f"#b{literal}"
    return f"(bvnot n{literal >> 1})" if literal & 1 else f"n{literal >> 1}"


def _vector(literals: Sequence[int]) -> str:
    return f"(concat {' '.join(map(_bit, reversed(literals)))})" if len(literals) > 1 else _bit(literals[0])


class BitVectorScript:
    """Asks of each goal whether it can be true. The nodes of `cut` take any value."""

    def __init__(self, graph: WordGraph, goals: Sequence[int], cut: Collection[int] = ()) -> None:
        self._graph, self.inputs = graph, dict[str, int]()
        lines = ["(set-logic QF_BV)"]
        for number in graph.cone(goals, cut):
            if number in cut or graph.nodes[number].kind == "input":
                self.inputs[f"n{number}"] = number
                lines.append(f"(declare-const n{number} (_ BitVec 1))")
            else:
                width, term = self._term(number)
                lines.append(f"(define-fun n{number} () (_ BitVec {width}) {term})")
        if len(goals) == 1:
            lines.append(f"(assert (= #b1 {_bit(goals[0])}))\n(check-sat)")
        else:
            lines += [f"(check-sat-assuming ((= #b1 {_bit(goal)})))" for goal in goals]
        self.text = "\n".join(lines) + "\n"

    def _term(self, number: int) -> tuple[int, str]:
        node = self._graph.nodes[number]
        if node.kind == "bit":
            return 1, f"((_ extract {node.place} {node.place}) n{node.reads[0] >> 1})"
        if node.kind == "mux":
            return 1, "(ite (= #b1 {}) {} {})".format(*map(_bit, node.reads))
        if node.kind in GATES:
            return 1, f"({_FUNCTIONS[node.kind]} {' '.join(map(_bit, node.reads))})"
        width = max(map(len, (*node.operands, self._graph.results[number])))
        operands = " ".join(_vector(extended(vector, width)) for vector in node.operands)
        return 1 if node.kind == "eq" else width, f"({_FUNCTIONS[node.kind]} {operands})"

    def row(self, model: Mapping[str, int]) -> dict[str, int]:
        """The value of each port in a model."""
        row: dict[str, int] = {}
        for name, number in self.inputs.items():
            node = self._graph.nodes[number]
            row[node.port] = row.get(node.port, 0) | model.get(name, 0) << node.place
        return row
