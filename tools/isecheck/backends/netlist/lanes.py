"""Reads a combinational circuit in ASCII AIGER, and evaluates it on many inputs at once.

A signal is an integer with one bit for each lane. Proofs use this to guess, never to conclude.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

__all__ = ["Circuit", "in_lane", "read_circuit", "slices"]

_SYMBOL = re.compile(r"([io])(\d+) (\w+)(?:\[(\d+)\])?")


@dataclass(frozen=True)
class Circuit:
    # For each input in order, its port and bit.
    inputs: tuple[tuple[str, int], ...]
    gates: tuple[tuple[int, int], ...]
    # For each port, the literals of its bits.
    outputs: Mapping[str, Sequence[int]]

    def evaluate(self, ports: Mapping[str, Sequence[int]], ones: int) -> dict[str, list[int]]:
        """`ones` has a bit set for each lane."""
        values = [0, ones]
        for port, bit in self.inputs:
            value = ports[port][bit]
            values += (value, value ^ ones)
        for left, right in self.gates:
            value = values[left] & values[right]
            values += (value, value ^ ones)
        return {port: [values[literal] for literal in bits] for port, bits in self.outputs.items()}

    def reach(self, ports: Mapping[str, Sequence[int]]) -> dict[str, list[int]]:
        """For each output bit, the union of the marks on the input bits that are wired to it."""
        marks = [0, *(ports[port][bit] if port in ports else 0 for port, bit in self.inputs)]
        for left, right in self.gates:
            marks.append(marks[left >> 1] | marks[right >> 1])
        return {port: [marks[literal >> 1] for literal in bits] for port, bits in self.outputs.items()}


def slices(values: Sequence[int], width: int) -> list[int]:
    """Turn one value a lane into one integer a bit."""
    if not any(values):
        return [0] * width
    ones = (1 << width) - 1
    text = "".join([format(value & ones, f"0{width}b") for value in reversed(values)])
    return [int(text[place::width], 2) for place in reversed(range(width))]


def in_lane(bits: Sequence[int], lane: int) -> int:
    """The value that these bits have in one lane."""
    return sum((bit >> lane & 1) << place for place, bit in enumerate(bits))


def read_circuit(text: str) -> Circuit:
    """Read what Yosys writes: inputs and then gates, numbered in order, and a symbol for each port bit."""
    header, *lines = text.splitlines()
    input_count, _, output_count, gate_count = map(int, header.split()[2:6])
    literals = [int(line) for line in lines[input_count : input_count + output_count]]
    rest = lines[input_count + output_count :]
    gates = tuple((int(left), int(right)) for _, left, right in map(str.split, rest[:gate_count]))
    inputs: dict[int, tuple[str, int]] = {}
    outputs: dict[str, dict[int, int]] = {}
    for symbol in filter(None, map(_SYMBOL.fullmatch, rest[gate_count:])):
        index, port, bit = int(symbol[2]), symbol[3], int(symbol[4] or 0)
        if symbol[1] == "i":
            inputs[index] = port, bit
        else:
            outputs.setdefault(port, {})[bit] = literals[index]
    return Circuit(
        tuple(inputs[index] for index in range(input_count)),
        gates,
        {port: [bits[bit] for bit in range(len(bits))] for port, bits in outputs.items()},
    )
