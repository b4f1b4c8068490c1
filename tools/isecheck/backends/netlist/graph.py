"""Joins circuits into larger ones, and asks ABC about them. Like `lanes`, this is only for guessing."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from isecheck.backends.netlist import yosys
from isecheck.backends.netlist.lanes import Circuit
from isecheck.errors import ToolError
from isecheck.records.words import WordPattern
from isecheck.runtime import cache

__all__ = ["Graph", "constant", "reachable", "satisfy"]

_CONFLICTS = 5000
_Ports = Mapping[str, Sequence[int]]


def constant(value: int, width: int) -> list[int]:
    return [value >> bit & 1 for bit in range(width)]


class Graph:
    """And-inverter gates under construction. A signal is an AIGER literal: 0 and 1 are the constants."""

    def __init__(self) -> None:
        # For each node, the two signals of a gate or the port and bit of an input.
        self._nodes: list[tuple[int, int] | tuple[str, int]] = [("", 0)]
        self._known: dict[tuple[int, int] | tuple[str, int], int] = {}

    def _node(self, key: tuple[int, int] | tuple[str, int]) -> int:
        if (signal := self._known.get(key)) is None:
            signal = self._known[key] = 2 * len(self._nodes)
            self._nodes.append(key)
        return signal

    def port(self, name: str, width: int) -> list[int]:
        return [self._node((name, bit)) for bit in range(width)]

    def both(self, one: int, other: int) -> int:
        if one < other:
            one, other = other, one
        if other == 0 or one == other ^ 1:
            return 0
        return one if other in (1, one) else self._node((one, other))

    def all_of(self, signals: Iterable[int]) -> int:
        result = 1
        for signal in signals:
            result = self.both(result, signal)
        return result

    def choose(self, select: int, then: Sequence[int], otherwise: Sequence[int]) -> list[int]:
        return [
            a if a == b else self.both(self.both(select, a) ^ 1, self.both(select ^ 1, b) ^ 1) ^ 1
            for a, b in zip(then, otherwise, strict=True)
        ]

    def embed(self, circuit: Circuit, ports: _Ports) -> dict[str, list[int]]:
        """The circuit's outputs. An input that `ports` lacks becomes one of the graph."""
        signals = [0, 1]
        for port, bit in circuit.inputs:
            signal = ports[port][bit] if port in ports else self._node((port, bit))
            signals += (signal, signal ^ 1)
        for left, right in circuit.gates:
            signal = self.both(signals[left], signals[right])
            signals += (signal, signal ^ 1)
        return {port: [signals[literal] for literal in bits] for port, bits in circuit.outputs.items()}

    def circuit(self, outputs: _Ports) -> Circuit:
        """Only what these outputs read."""
        needed = {signal >> 1 for bits in outputs.values() for signal in bits}
        inputs: dict[int, tuple[str, int]] = {}
        gates: dict[int, tuple[int, int]] = {}
        for node in reversed(range(1, len(self._nodes))):
            if node in needed:
                first, second = self._nodes[node]
                if isinstance(first, str):
                    inputs[node] = first, second
                else:
                    gates[node] = first, second
                    needed.update((first >> 1, second >> 1))
        number = {node: 2 * n for n, node in enumerate([0, *reversed(inputs), *reversed(gates)])}

        def renamed(signal: int) -> int:
            return number[signal >> 1] | signal & 1

        return Circuit(
            tuple(reversed(inputs.values())),
            tuple((renamed(left), renamed(right)) for left, right in reversed(gates.values())),
            {port: [renamed(signal) for signal in bits] for port, bits in outputs.items()},
        )


def _write(path: Path, circuit: Circuit, output: int, latches: Sequence[int] = ()) -> None:
    """Binary AIGER, which is all that ABC reads. The circuit's last inputs are the latches' values."""
    inputs, gates = len(circuit.inputs), len(circuit.gates)
    header = f"aig {inputs + gates} {inputs - len(latches)} {len(latches)} 1 {gates}"
    data = bytearray("".join(f"{line}\n" for line in (header, *latches, output)).encode())
    for index, pair in enumerate(circuit.gates):
        for delta in (2 * (inputs + index + 1) - max(pair), max(pair) - min(pair)):
            while delta > 127:
                data.append(delta & 127 | 128)
                delta >>= 7
            data.append(delta)
    path.write_bytes(data)


def satisfy(graph: Graph, goal: int, timeout: float) -> dict[str, int] | None:
    """Values of the ports that make a signal true, or None if none are found soon. Raises ToolTimeout."""
    if goal < 2:
        return {} if goal else None
    circuit = graph.circuit({"goal": [goal]})
    with cache.scratch() as folder:
        _write(folder / "goal.aig", circuit, circuit.outputs["goal"][0])
        yosys.abc(f"read goal.aig; dsat -C {_CONFLICTS}; write_cex model.txt", folder, timeout)
        if not (folder / "model.txt").exists():
            return None
        values: dict[str, int] = {}
        for (port, bit), value in zip(circuit.inputs, (folder / "model.txt").read_text(), strict=False):
            values[port] = values.get(port, 0) | int(value) << bit
    return values


def reachable(circuit: Circuit, present: str, following: str, timeout: float) -> list[WordPattern]:
    """The values that the input `present` can reach from zero, if the output `following` is its next one.

    Raises ToolTimeout.
    """
    graph, width = Graph(), len(circuit.outputs[following])
    ports = {name: graph.port(name, bit + 1) for name, bit in sorted(circuit.inputs) if name != present}
    latches = graph.port(present, width)
    machine = graph.circuit({"kept": latches, **graph.embed(circuit, {**ports, present: latches})})
    with cache.scratch() as folder:
        _write(folder / "machine.aig", machine, 0, machine.outputs[following])
        unreachable = "read machine.aig; ext_seq_dcs; exdc_get; cone -a -O 0"
        said = yosys.abc(f"{unreachable}; strash -i; collapse; sop -d; write_pla states.pla", folder, timeout)
        if not (folder / "states.pla").exists():
            raise ToolError(f"ABC did not list the reachable states\n{said}")
        lines = [line.split() for line in (folder / "states.pla").read_text().splitlines()]
    cubes = [line[0][-width:][::-1] for line in lines if line[1:] == ["1"] and line[0][0] in "01-"]
    return [
        WordPattern(int(cube.replace("-", "0"), 2), int(cube.replace("0", "1").replace("-", "0"), 2))
        for cube in cubes
    ]
