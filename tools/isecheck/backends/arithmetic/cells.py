"""Reads a flat netlist in Yosys's JSON into a word graph. Proofs trust it.

Whatever is not known for sure is a free input: an x, an undriven net, and the output of any other cell.
"""

import functools
import graphlib
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from isecheck.backends.arithmetic.word_graph import WordGraph, extended, value_of

__all__ = ["FREE", "Netlist"]

# The start of the port's name, for an input of the graph that is none of the netlist.
FREE = "free "

_DIVISOR_SELECTS = 2
_Bits = Sequence[int]
_BITWISE: Mapping[str, Callable[[WordGraph, int, int], int]] = {
    "and": WordGraph.both,
    "or": WordGraph.either,
    "xor": WordGraph.xor,
    "xnor": lambda graph, a, b: graph.xor(a, b) ^ 1,
}
_SINGLE_GATES = {f"$_{name.upper()}_": f"${name}" for name in (*_BITWISE, "not", "buf", "mux")}


def _choose(graph: WordGraph, select: int, then: _Bits, otherwise: _Bits) -> _Bits:
    if select < 2:
        return then if select else otherwise
    return [graph.mux(select, a, b) for a, b in zip(then, otherwise, strict=True)]


def _shifted_right(graph: WordGraph, bits: _Bits, amount: _Bits, fill: int, width: int) -> _Bits:
    for place, select in reversed(list(enumerate(amount))):
        # The smaller steps that follow can reach only so many bits.
        length = min(len(bits), width + (1 << place) - 1)
        bits = _choose(graph, select, extended([*bits[1 << place :], fill], length), bits[:length])
    return extended([*bits, fill], width)


def _shifted(graph: WordGraph, kind: str, a: _Bits, b: _Bits, width: int) -> _Bits:
    """Both operands end in their sign, or in a zero."""

    def left(amount: _Bits) -> _Bits:
        return _shifted_right(graph, extended(a, width)[::-1], amount, 0, width)[::-1]

    if kind in ("shl", "sshl"):
        return left(b[:-1])
    fill = a[-1] if kind == "sshr" else 0
    right = _shifted_right(graph, extended(a, max(len(a) - 1, width)), b[:-1], fill, width)
    if kind != "shift" or b[-1] == 0:
        return right
    return _choose(graph, b[-1], left(extended(graph.operation("sub", [0], b), len(b))), right)


def _wrapping(vector: _Bits, width: int) -> _Bits:
    """An operand of which only the low bits count, as a small number where it was sign-extended."""
    if len(vector) <= width:
        return vector
    low = vector[:width]
    is_extended = width > 1 and low[-1] == low[-2] and low[-1] > 1
    return low if is_extended or vector[-1] != 0 else [*low, 0]


def _divided(graph: WordGraph, kind: str, a: _Bits, b: _Bits, free: _Bits) -> _Bits:
    """By a constant, or by one of a few."""
    if (divisor := value_of(b)) is not None:
        return extended(graph.operation(kind, a, b), len(free)) if divisor else free
    selects = {literal & ~1 for literal in b if literal > 1}
    if len(selects) > _DIVISOR_SELECTS:
        return free
    select = max(selects)
    divisors = ([value ^ bit & 1 if bit & ~1 == select else bit for bit in b] for value in (1, 0))
    then, otherwise = (_divided(graph, kind, a, divisor, free) for divisor in divisors)
    return _choose(graph, select, then, otherwise)


def _binary(graph: WordGraph, kind: str, a: _Bits, b: _Bits, width: int) -> _Bits | None:
    if kind in _BITWISE:
        return [
            _BITWISE[kind](graph, *pair) for pair in zip(extended(a, width), extended(b, width), strict=True)
        ]
    if kind in ("add", "sub", "mul"):
        return graph.operation(kind, _wrapping(a, width), _wrapping(b, width))
    if kind in ("eq", "eqx", "ne", "nex"):
        return [graph.equal(a, b) ^ kind.startswith("ne"), 0]
    if kind in ("lt", "ge"):
        return [graph.less(a, b) ^ (kind == "ge"), 0]
    if kind in ("gt", "le"):
        return [graph.less(b, a) ^ (kind == "le"), 0]
    if kind in ("logic_and", "logic_or"):
        truths = (graph.equal(operand, [0]) ^ 1 for operand in (a, b))
        return [_BITWISE[kind.removeprefix("logic_")](graph, *truths), 0]
    return None


def _unary(graph: WordGraph, kind: str, a: _Bits, width: int) -> _Bits | None:
    if kind in ("pos", "buf", "not"):
        return [bit ^ (kind == "not") for bit in a]
    if kind == "neg":
        return graph.operation("sub", [0], _wrapping(a, width))
    if kind in ("logic_not", "reduce_or", "reduce_bool"):
        return [graph.equal(a, [0]) ^ (kind != "logic_not"), 0]
    if kind == "reduce_and":
        return [graph.equal([*a[:-1], 1], [1]), 0]
    if kind in ("reduce_xor", "reduce_xnor"):
        return [functools.reduce(graph.xor, a[:-1], int(kind == "reduce_xnor")), 0]
    return None


def _selected(
    graph: WordGraph, kind: str, pins: Mapping[str, _Bits], width: int, free: Callable[[], _Bits]
) -> _Bits | None:
    a, selects = pins["A"], pins["S"]
    if kind == "bwmux":
        return [graph.mux(*bits) for bits in zip(selects, pins["B"], a, strict=True)]
    if kind == "bmux":
        for select in reversed(selects):
            a = _choose(graph, select, a[len(a) // 2 :], a[: len(a) // 2])
        return a
    if kind not in ("mux", "pmux"):
        return None
    one = two = 0
    for index, select in enumerate(selects):
        a = _choose(graph, select, pins["B"][index * width : (index + 1) * width], a)
        one, two = graph.either(one, select), graph.either(two, graph.both(one, select))
    return _choose(graph, two, free(), a) if two else a


def _output(
    graph: WordGraph, cell: Any, pins: Mapping[str, _Bits], free: Callable[[], _Bits]
) -> _Bits | None:
    kind, width = _SINGLE_GATES.get(cell["type"], cell["type"])[1:], len(cell["connections"]["Y"])
    if cell["type"] == "$initstate":
        return [1]
    if not cell["type"].startswith("$") or "A" not in pins or not all(pins.values()):
        return None
    if "S" in pins:
        return _selected(graph, kind, pins, width, free)
    signed = {pin: "1" in cell["parameters"].get(f"{pin}_SIGNED", "") for pin in pins}

    def operand(pin: str, is_signed: bool) -> _Bits:
        return [*pins[pin], pins[pin][-1] if is_signed else 0]

    if "B" not in pins:
        return _unary(graph, kind, operand("A", signed["A"]), width)
    if kind in ("shl", "sshl", "shr", "sshr", "shift"):
        return _shifted(graph, kind, operand("A", signed["A"]), operand("B", signed["B"]), width)
    if kind == "shiftx":
        amount = operand("B", signed["B"])
        value = _shifted(graph, "shift", operand("A", False), amount, width)
        inside = _shifted(graph, "shift", [*[1] * len(pins["A"]), 0], amount, width)
        return [graph.mux(*bits) for bits in zip(inside, value, free(), strict=True)]
    a, b = (operand(pin, all(signed.values())) for pin in "AB")
    return (
        _divided(graph, kind, a, b, free()) if kind in ("div", "mod") else _binary(graph, kind, a, b, width)
    )


def _literals(
    graph: WordGraph, nets: Mapping[int | str, int], bits: Sequence[int | str], reader: str
) -> _Bits:
    """An undriven net is the same unknown to all that read it, and an x a new one each time."""
    return [
        nets[net]
        if net in nets
        else graph.input(FREE, net)
        if isinstance(net, int)
        else graph.input(FREE + reader, place)
        for place, net in enumerate(bits)
    ]


class Netlist:
    def __init__(self, module: Mapping[str, Any]) -> None:
        """Raises graphlib.CycleError if the cells form a loop."""
        self._ports = module["ports"]
        cells = {name: cell for name, cell in module["cells"].items() if cell["connections"].get("Y")}
        drivers = {net: name for name, cell in cells.items() for net in cell["connections"]["Y"]}
        reads = {
            name: [
                drivers[net]
                for pin, nets in cell["connections"].items()
                if pin != "Y"
                for net in nets
                if isinstance(net, int) and net in drivers
            ]
            for name, cell in cells.items()
        }
        self._cells = [(name, cells[name]) for name in graphlib.TopologicalSorter(reads).static_order()]
        self._assertions = [c["connections"] for c in module["cells"].values() if c["type"] == "$assert"]
        # The value of each net that a solver has proved to be constant.
        self.constants: dict[int | str, int] = {}

    def nets(self, graph: WordGraph, tied: Mapping[tuple[str, int], int]) -> dict[int | str, int]:
        """The literal of each net that is driven. `tied` gives those of some bits of the input ports."""
        nets: dict[int | str, int] = {"0": 0, "1": 1}
        literals = functools.partial(_literals, graph, nets)
        for name, port in self._ports.items():
            if port["direction"] == "input":
                for place, net in enumerate(port["bits"]):
                    nets[net] = tied.get((name, place), graph.input(name, place))
        for name, cell in self._cells:
            outputs = cell["connections"]["Y"]
            pins = {p: literals(bits, f"{name} {p}") for p, bits in cell["connections"].items() if p != "Y"}
            free = functools.partial(literals, ["x"] * len(outputs), f"{name} Y")
            result = extended(_output(graph, cell, pins, free) or free(), len(outputs))
            for net, literal in zip(outputs, result, strict=True):
                if isinstance(net, int):
                    nets[net] = self.constants.get(net, literal)
        return nets

    def read(self, graph: WordGraph, tied: Mapping[tuple[str, int], int]) -> dict[str, _Bits]:
        """The literals of each port, and under "violated" one for each assertion."""
        literals = functools.partial(_literals, graph, self.nets(graph, tied))
        violated = [
            graph.both(literals(pins["EN"], f"{n} EN")[0], literals(pins["A"], f"{n} A")[0] ^ 1)
            for n, pins in enumerate(self._assertions)
        ]
        ports = {name: literals(port["bits"], name) for name, port in self._ports.items()}
        return ports | {"violated": violated}
