"""Questions about a netlist that ABC answers without a proof: its values, and the words that it claims."""

import random
import shutil
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from isecheck import cache
from isecheck.backends import yosys
from isecheck.errors import ToolError
from isecheck.records.ise import Unit
from isecheck.records.words import WordPattern, merged

__all__ = ["Claims", "claims", "export", "port_bits", "simulate", "simulate_bits"]

_MAX_CUBES = 20_000


def export(stem: str) -> str:
    """Yosys commands that write the design to <stem>.aig, and its port names to <stem>.map."""
    return f"script formal/to_gates.ys\nwrite_aiger -no-startoffset -map {stem}.map {stem}.aig"


def port_bits(gates: Path, direction: str) -> dict[int, tuple[str, int]]:
    """For each input or output of the graph, the port and the bit."""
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


def simulate(gates: Path, rows: Sequence[Mapping[str, int]], timeout: float) -> list[dict[str, int]]:
    """The outputs of a combinational graph on each row of inputs. An x gets seeded random values."""
    with gates.open("rb") as file:
        input_count = int(file.readline().split()[2])
    inputs, outputs = port_bits(gates, "input"), port_bits(gates, "output")
    unknowns = random.Random(0)
    # Built column by column, since Python is slow bit by bit.
    tops = dict(sorted(inputs.values()))
    texts = {
        port: [f"{row[port]:0{top + 1}b}"[::-1][: top + 1] for row in rows] for port, top in tops.items()
    }
    by_bit = {port: list(zip(*values, strict=True)) for port, values in texts.items()}
    columns = [
        by_bit[inputs[n][0]][inputs[n][1]] if n in inputs else unknowns.choices("01", k=len(rows))
        for n in range(input_count)
    ]
    lines = simulate_bits(gates, list(map("".join, zip(*columns, strict=True))), timeout)
    high_first: dict[str, list[int]] = {}
    for index, (port, _) in sorted(outputs.items(), key=lambda item: -item[1][1]):
        high_first.setdefault(port, []).append(index)
    return [
        {p: int("".join([line[i] for i in places]), 2) for p, places in high_first.items()} for line in lines
    ]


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
        yosys.run_script(f"read_rtlil unit.il\n{cone}\n{export('claim')}", folder, timeout)
        inputs = port_bits(folder / "claim.aig", "input")
        word_bits = {index: bit for index, (port, bit) in inputs.items() if port == "insn_i"}
        as_cubes = "collapse -B 200000; sop -d; write_pla"
        commands = f"read claim.aig; {as_cubes} on.pla; read claim.aig; strash -i; {as_cubes} off.pla"
        yosys.abc(commands, folder, timeout)
        claimed, refused = _cubes(folder / "on.pla", word_bits), _cubes(folder / "off.pla", word_bits)
    return None if claimed is None or refused is None else Claims(claimed, refused)
