"""Turns a combinational Yosys netlist into straight-line C99 on uint64_t, with no branch and no table."""

import graphlib
from collections.abc import Mapping, Sequence
from itertools import zip_longest
from typing import Any

from isecheck.errors import ToolError

__all__ = ["CELL_TYPES", "statements"]

# A bit is "0", "1", or a C variable and a position in it. Vectors start at their lowest bit.
_Bit = str | tuple[str, int]
_Bits = list[_Bit]

_BITWISE = {"$and": "{} & {}", "$or": "{} | {}", "$xor": "{} ^ {}", "$xnor": "~({} ^ {})"}
_GATES = {"$_AND_": "$and", "$_OR_": "$or", "$_XOR_": "$xor", "$_NOT_": "$not", "$_MUX_": "$mux"}
_ARITHMETIC = {"$add": "+", "$sub": "-", "$mul": "*"}
_SHIFTS = ("$shl", "$sshl", "$shr", "$sshr")
_TESTS = (
    "$eq", "$ne", "$lt", "$le", "$gt", "$ge",
    "$logic_not", "$logic_and", "$logic_or", "$reduce_or", "$reduce_bool", "$reduce_and",
)  # fmt: skip
# Yosys must lower any other cell to gates first.
CELL_TYPES = (*_BITWISE, *_GATES, *_ARITHMETIC, *_SHIFTS, *_TESTS, "$not", "$neg", "$mux")
_WORD, _LIMB = 64, 32


def _resized(bits: _Bits, width: int, signed: bool = False) -> _Bits:
    return (bits + [bits[-1] if signed and bits else "0"] * width)[:width]


def _pieces(bits: _Bits, size: int) -> list[_Bits]:
    return [bits[low : low + size] for low in range(0, len(bits), size)]


class _Program:
    def __init__(self) -> None:
        # By expression, so that none is computed twice: its variable, and those that it reads.
        self.definitions: dict[str, tuple[str, set[str]]] = {}

    @staticmethod
    def text(bits: _Bits) -> str:
        """Up to 64 bits as an expression. Those that move by one distance share a shift and a mask."""
        moves: dict[tuple[str, int], int] = {}
        for place, bit in enumerate(bits):
            if not isinstance(bit, str):
                move = bit[0], place - bit[1]
                moves[move] = moves.get(move, 0) | 1 << place
        terms = [
            f"(({name} {'<<' if by > 0 else '>>'} {abs(by)}) & {mask:#x}ull)"
            if by
            else f"({name} & {mask:#x}ull)"
            for (name, by), mask in moves.items()
        ]
        constant = sum(1 << place for place, bit in enumerate(bits) if bit == "1")
        terms += [f"{constant:#x}ull"] if constant or not terms else []
        return f"({' | '.join(terms)})" if terms[1:] else terms[0]

    def let(self, form: str, width: int, *operands: _Bits) -> _Bits:
        reads = {bit[0] for bits in operands for bit in bits if not isinstance(bit, str)}
        expression = form.format(*map(self.text, operands))
        name, _ = self.definitions.setdefault(expression, (f"t{len(self.definitions)}", reads))
        return [(name, place) for place in range(width)]

    def bitwise(self, form: str, *operands: _Bits) -> _Bits:
        words = zip(*(_pieces(bits, _WORD) for bits in operands), strict=True)
        return [bit for word in words for bit in self.let(form, len(word[0]), *word)]

    def choose(self, select: _Bit, zero: _Bits, one: _Bits) -> _Bits:
        mask = self.let("0 - {}", _WORD, [select]) * (len(zero) // _WORD + 1)
        return self.bitwise("{0} ^ (({0} ^ {1}) & {2})", zero, one, mask[: len(zero)])

    def any(self, bits: _Bits) -> _Bits:
        if len(bits) <= 1:
            return bits or ["0"]
        return self.any([self.let("({0} | (0 - {0})) >> 63", 1, word)[0] for word in _pieces(bits, _WORD)])

    def invert(self, bits: _Bits) -> _Bits:
        return self.bitwise("~{}", bits)

    def arithmetic(self, operator: str, a: _Bits, b: _Bits) -> _Bits:
        width = len(a)
        if width <= _WORD:
            return self.let(f"{{}} {operator} {{}}", width, a, b)
        result: _Bits = []
        if operator != "*":
            carry: _Bits = []
            for left, right in zip(_pieces(a, _LIMB), _pieces(b, _LIMB), strict=True):
                limb = self.let(f"{{}} {operator} {{}} {operator} {{}}", _LIMB + 1, left, right, carry)
                result, carry = result + limb[:_LIMB], limb[_LIMB:]
            return result[:width]
        row: list[_Bits] = []
        for index, left in enumerate(_pieces(a, _LIMB)):
            carry, sums = [], []
            for right, so_far in zip_longest(
                _pieces(b[: width - index * _LIMB], _LIMB), row, fillvalue=carry
            ):
                limb = self.let("{} * {} + {} + {}", _WORD, left, right, so_far, carry)
                sums.append(limb[:_LIMB])
                carry = limb[_LIMB:]
            result, row = result + sums[0], sums[1:]
        return result[:width]

    def shift(self, left: bool, bits: _Bits, amount: _Bits, fill: _Bit) -> _Bits:
        width, steps = len(bits), (len(bits) - 1).bit_length()
        if width <= _WORD and fill == "0":
            bits = self.let("{} << {}" if left else "{} >> {}", width, bits, amount[:steps])
        else:
            for step, select in enumerate(amount[:steps]):
                padding = [fill] * (1 << step)
                bits = self.choose(
                    select, bits, (padding + bits)[:width] if left else (bits + padding)[-width:]
                )
        return self.choose(self.any(amount[steps:])[0], bits, [fill] * width) if amount[steps:] else bits

    def test(self, kind: str, a: _Bits, b: _Bits, signed: bool) -> _Bits:
        if kind in ("$logic_and", "$logic_or"):
            return self.bitwise(_BITWISE[kind.replace("logic_", "")], self.any(a), self.any(b))
        if kind == "$reduce_and":
            return self.invert(self.any(self.invert(a)))
        if kind in ("$logic_not", "$reduce_or", "$reduce_bool"):
            result = self.any(a)
        elif kind in ("$eq", "$ne"):
            result = self.any(
                self.bitwise("{} ^ {}", *(_resized(x, max(len(a), len(b)), signed) for x in (a, b)))
            )
        else:
            a, b = (_resized(x, max(len(a), len(b)) + 1, signed) for x in (a, b))
            result = self.arithmetic("-", *((a, b) if kind in ("$lt", "$ge") else (b, a)))[-1:]
        return self.invert(result) if kind in ("$logic_not", "$eq", "$le", "$ge") else result

    def cell(self, kind: str, inputs: Mapping[str, _Bits], width: int, signed: bool) -> _Bits:
        a, b = inputs["A"], inputs.get("B", [])
        if kind == "$mux":
            return self.choose(inputs["S"][0], a, b)
        if kind in _TESTS:
            return _resized(self.test(kind, a, b, signed), width)
        if kind in _SHIFTS:
            a = _resized(a, max(width, len(a)), signed)
            return self.shift(kind.endswith("l"), a, b, a[-1] if signed and kind == "$sshr" else "0")[:width]
        a, b = _resized(a, width, signed), _resized(b, width, signed)
        if kind == "$neg":
            return self.arithmetic("-", b, a)
        if kind in _ARITHMETIC:
            return self.arithmetic(_ARITHMETIC[kind], a, b)
        return self.invert(a) if kind == "$not" else self.bitwise(_BITWISE[kind], a, b)


def statements(module: Mapping[str, Any], output: str) -> list[str]:
    """Declarations, then the return of `output`, for a module of Yosys's JSON.

    Each input port is read from a uint64_t of its name.
    """
    known: dict[int, _Bit] = {
        net: (name, place)
        for name, port in module["ports"].items()
        if port["direction"] == "input"
        for place, net in enumerate(port["bits"])
    }

    def bits(nets: Sequence[int | str]) -> _Bits:
        return [known.get(net, "0") if isinstance(net, int) else str(int(net == "1")) for net in nets]

    cells = list(module["cells"].values())
    if other := next((cell["type"] for cell in cells if cell["type"] not in CELL_TYPES), None):
        raise ToolError(f"the Sail's netlist has a cell of type {other}, which has no translation to C")
    drivers = {net: index for index, cell in enumerate(cells) for net in cell["connections"]["Y"]}
    inputs = [{port: nets for port, nets in cell["connections"].items() if port != "Y"} for cell in cells]
    needs = {
        index: sorted({drivers[net] for nets in ports.values() for net in nets if net in drivers})
        for index, ports in enumerate(inputs)
    }
    try:
        order = list(graphlib.TopologicalSorter(needs).static_order())
    except graphlib.CycleError as error:
        raise ToolError(
            "the Sail's netlist has a loop through wide cells, so it has no order in C"
        ) from error
    program = _Program()
    for index in order:
        kind, nets = cells[index]["type"], cells[index]["connections"]["Y"]
        signed = int(cells[index]["parameters"].get("A_SIGNED", "0"), 2) == 1
        operands = {port: bits(connected) for port, connected in inputs[index].items()}
        known.update(
            zip(nets, program.cell(_GATES.get(kind, kind), operands, len(nets), signed), strict=True)
        )

    result = bits(module["ports"][output]["bits"])
    live, lines = {bit[0] for bit in result if not isinstance(bit, str)}, [f"return {program.text(result)};"]
    for expression, (name, reads) in reversed(program.definitions.items()):
        if name in live:
            live |= reads
            lines.append(f"const uint64_t {name} = {expression};")
    return lines[::-1]
