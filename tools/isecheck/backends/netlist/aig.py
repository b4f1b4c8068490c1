"""Questions about a netlist that need no proof: its values, and the words that it claims."""

import functools
import random
import re
import shutil
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from isecheck.backends.netlist import yosys
from isecheck.backends.netlist.lanes import Circuit, slices
from isecheck.errors import ToolError, ToolTimeout
from isecheck.records.ise import Unit
from isecheck.records.words import WordPattern, merged
from isecheck.runtime import cache

__all__ = ["Claims", "claims", "export", "export_quickly", "port_bits", "read", "simulate", "simulate_bits"]

_MAX_CUBES = 20_000
# Rows at a time. Each gate holds two bits for each.
_LANES = 2048
_SYMBOL = re.compile(rb"([io])(\d+) ([^\s[]+)(?:\[(\d+)\])?\n")


def export(stem: str) -> str:
    """Yosys commands that write the design to <stem>.aig, and its port names to <stem>.map."""
    return f"script formal/to_gates.ys\nwrite_aiger -no-startoffset -map {stem}.map {stem}.aig"


def export_quickly(stem: str) -> str:
    """The same for a design without registers. The port names are in <stem>.aig itself."""
    # Only a port of one bit gets its name there.
    return f"script formal/quick_gates.ys\nsplitnets -ports x:*\nwrite_aiger2 -strash {stem}.aig"


def port_bits(gates: Path, direction: str) -> dict[int, tuple[str, int]]:
    """For each input or output of the graph, the port and the bit."""
    if not gates.with_suffix(".map").exists():
        data = gates.read_bytes()
        symbols = _SYMBOL.finditer(data, min(data.rfind(b"i0 "), data.rfind(b"o0 ")))
        kind = direction[:1].encode()
        return {int(s[2]): (s[3].decode(), int(s[4] or 0)) for s in symbols if s[1] == kind}
    entries = (line.split(maxsplit=3) for line in gates.with_suffix(".map").read_text().splitlines())
    return {int(entry[1]): (entry[3], int(entry[2])) for entry in entries if entry[0] == direction}


def simulate_bits(gates: Path, rows: Sequence[str], timeout: float) -> list[str]:
    """The outputs on each row of inputs, both as 0s and 1s in the graph's own order."""
    with cache.scratch() as folder:
        shutil.copy(gates, folder / "design.aig")
        (folder / "rows.txt").write_text("\n".join(rows) + "\n")
        # ABC simulates only a design that has a flip-flop.
        said = yosys.abc("read design.aig; addflop; &get; &sim -I rows.txt", folder, timeout)
        lines = (folder / "rows_out.txt").read_text().split() if (folder / "rows_out.txt").exists() else []
    if len(lines) != len(rows):
        raise ToolError(f"ABC did not simulate the netlist\n{said}")
    return lines


def read(gates: Path) -> Circuit:
    """Read binary AIGER. An input that is no port's is an x, and belongs to the port ""."""
    with gates.open("rb") as file:
        input_count, _, output_count, gate_count = map(int, file.readline().split()[2:6])
        literals = [int(file.readline()) for _ in range(output_count)]
        packed = file.read()
    # Each gate is two differences between literals, seven bits to a byte.
    numbers = re.finditer(rb"[\x80-\xff]*[\x00-\x7f]", packed)
    decode = functools.cache(lambda digits: sum((byte & 127) << 7 * n for n, byte in enumerate(digits)))
    pairs = []
    for own in range(2 * input_count + 2, 2 * (input_count + gate_count) + 2, 2):
        left = own - decode(next(numbers)[0])
        pairs.append((left, left - decode(next(numbers)[0])))
    named, outputs = port_bits(gates, "input"), dict[str, list[int]]()
    for index, (port, _) in sorted(port_bits(gates, "output").items(), key=lambda item: item[1]):
        outputs.setdefault(port, []).append(literals[index])
    return Circuit(tuple(named.get(n, ("", n)) for n in range(input_count)), tuple(pairs), outputs)


def simulate(gates: Path, rows: Sequence[Mapping[str, int]], timeout: float) -> list[dict[str, int]]:
    """The outputs of a combinational graph on each row of inputs. An x gets seeded random values."""
    circuit, unknowns, deadline = read(gates), random.Random(0), time.monotonic() + timeout
    tops, results = dict(sorted(circuit.inputs)), list[dict[str, int]]()
    for start in range(0, len(rows), _LANES):
        if time.monotonic() > deadline:
            raise ToolTimeout(f"the netlist was not simulated in {timeout:g} s")
        some = rows[start : start + _LANES]
        ports = {port: slices([row[port] for row in some], top + 1) for port, top in tops.items() if port}
        ports[""] = [unknowns.getrandbits(len(some)) for _ in range(tops.get("", -1) + 1)]
        outputs = circuit.evaluate(ports, (1 << len(some)) - 1)
        columns = [slices(bits, len(some)) for bits in outputs.values()]
        results += [dict(zip(outputs, values, strict=True)) for values in zip(*columns, strict=True)]
    return results


@dataclass(frozen=True)
class Claims:
    """A word is in both where claim_o depends on more than the word."""

    claimed: list[WordPattern]
    refused: list[WordPattern]


def _cubes(pla: Path, word_bits: Mapping[int, int]) -> list[WordPattern] | None:
    lines = pla.read_text().splitlines() if pla.exists() else None
    if lines is None or len(lines) > _MAX_CUBES:
        return None
    patterns = []
    for cube, _, output in (line.partition(" ") for line in lines if line[:1] in ("0", "1", "-")):
        if output.strip() == "1":
            match = sum(1 << bit for index, bit in word_bits.items() if cube[index] == "1")
            mask = sum(1 << bit for index, bit in word_bits.items() if cube[index] != "-")
            patterns.append(WordPattern(match, mask))
    return merged(patterns)


def claims(unit: Unit, timeout: float) -> Claims | None:
    """The unit's decoder as patterns, or None if it takes too many."""
    with cache.scratch() as folder:
        shutil.copy(unit.netlist, folder / "unit.il")
        # Any state counts as one more input.
        cone = (
            "delete -output o:* w:claim_o %d\ndelete t:$*dff*\nopt_clean -purge\nsetundef -undriven -anyseq"
        )
        yosys.run_script(f"read_rtlil unit.il\n{cone}\n{export_quickly('claim')}", folder, timeout)
        inputs = port_bits(folder / "claim.aig", "input")
        word_bits = {index: bit for index, (port, bit) in inputs.items() if port == "insn_i"}
        as_cubes = "collapse -B 200000; sop -d; write_pla"
        commands = f"read claim.aig; {as_cubes} on.pla; read claim.aig; strash -i; {as_cubes} off.pla"
        yosys.abc(commands, folder, timeout)
        claimed, refused = _cubes(folder / "on.pla", word_bits), _cubes(folder / "off.pla", word_bits)
    return None if claimed is None or refused is None else Claims(claimed, refused)
