"""Proves that the netlist of one reading does nothing that the netlist of another cannot."""

import json
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from isecheck.backends.netlist import aig, yosys
from isecheck.errors import ToolError

__all__ = ["refines"]

# Yosys's JSON of a module. A bit is a number, or a string if it is constant.
_Module = Mapping[str, Any]
_Bits = list[int | str]


def _cell(kind: str, **pins: _Bits) -> dict[str, object]:
    parameters = {f"{pin}_WIDTH": len(bits) for pin, bits in pins.items()}
    return {"type": kind, "parameters": parameters | {"A_SIGNED": 0, "B_SIGNED": 0}, "connections": pins}


def _registers(module: _Module) -> dict[str, Any]:
    return {name: cell for name, cell in sorted(module["cells"].items()) if "Q" in cell["connections"]}


def _unknowns(module: _Module) -> _Bits:
    """In the order in which Yosys made them, which is the same for the same text."""
    names = [name for name, cell in module["cells"].items() if cell["type"] == "$anyseq"]
    names.sort(key=lambda name: int(re.findall(r"\d+", name)[-1]))
    return [bit for name in names for bit in module["cells"][name]["connections"]["Y"]]


def _by_net(module: _Module) -> dict[tuple[str, int], int | str]:
    """The unknowns that are on a named net. Yosys makes those of undriven nets in any order."""
    unknowns, found = set(_unknowns(module)), {}
    for name, net in sorted(module["netnames"].items()):
        for place, bit in enumerate(net["bits"]):
            if bit in unknowns and not net["hide_name"]:
                unknowns.remove(bit)
                found[name, place] = bit
    return found


def _free(module: _Module, named: _Bits) -> _Bits:
    """The inputs and the state, then each x, with those of `named` first."""
    inputs = [port["bits"] for port in module["ports"].values() if port["direction"] == "input"]
    state = [cell["connections"]["Q"] for cell in _registers(module).values()]
    return [*(bit for bits in (*inputs, *state) for bit in bits), *dict.fromkeys(named + _unknowns(module))]


def _miter(proved: _Module, other: _Module) -> dict[str, object]:
    """Both get the same inputs and state. Any pairing of their x's is sound, since each is free."""
    numbers: dict[object, int] = {}
    ours, theirs = _by_net(proved), _by_net(other)
    nets = [net for net in ours if net in theirs]
    free = _free(other, [theirs[net] for net in nets]), _free(proved, [ours[net] for net in nets])
    shared = dict(zip(*free, strict=False))

    def wires(side: _Module, bits: _Bits) -> _Bits:
        keys = [
            (True, shared[bit]) if side is other and bit in shared else (side is proved, bit) for bit in bits
        ]
        return [
            bit if isinstance(bit, str) else numbers.setdefault(key, len(numbers) + 3)
            for bit, key in zip(bits, keys, strict=True)
        ]

    cells: dict[str, object] = {}
    observed = []
    for side in (proved, other):
        for cell in side["cells"].values():
            if cell["type"] != "$anyseq" and "Q" not in cell["connections"]:
                pins = {pin: wires(side, bits) for pin, bits in cell["connections"].items()}
                cells[f"${len(cells)}"] = {
                    "type": cell["type"],
                    "parameters": cell["parameters"],
                    "connections": pins,
                }
        outputs = {
            n: wires(side, port["bits"]) for n, port in side["ports"].items() if port["direction"] == "output"
        }
        # The result matters only while it is offered.
        if result := outputs.get("rd_o"):
            valid = outputs.get("rsp_valid_o", outputs["claim_o"])
            outputs["rd_o"] = wires(side, [-1 - index for index in range(len(result))])
            cells[f"${len(cells)}"] = _cell("$and", A=result, B=valid * len(result), Y=outputs["rd_o"])
        controls = [
            bits for cell in _registers(side).values() for _, bits in sorted(cell["connections"].items())
        ]
        observed.append(
            [bit for bits in (*outputs.values(), *(wires(side, one) for one in controls)) for bit in bits]
        )
    cells["$differ"] = _cell("$ne", A=observed[0], B=observed[1], Y=[2])
    return {
        "ports": {"differ": {"direction": "output", "bits": [2]}},
        "cells": cells,
        "attributes": {"top": 1},
    }


def refines(other: _Module, proved: _Module, folder: Path, timeout: float) -> bool:
    """Whether both have the same registers, and give the same outputs and next state."""
    kinds = [
        {name: (c["type"], c["parameters"]) for name, c in _registers(side).items()}
        for side in (proved, other)
    ]
    if kinds[0] != kinds[1]:
        return False
    (folder / "miter.json").write_text(json.dumps({"modules": {"miter": _miter(proved, other)}}))
    # What both sides share is merged away before anything becomes gates.
    script = "read_json miter.json\nsetundef -undriven -anyseq\nopt_merge\nopt_expr\nopt_clean\ntechmap"
    yosys.run_script(f"{script}\n{aig.export('miter')}", folder, timeout)
    verdict = re.search(
        r"^(UN)?SATISFIABLE", yosys.abc("read miter.aig; iprove", folder, timeout), re.MULTILINE
    )
    if verdict is None:
        raise ToolError("ABC cannot tell whether all tools read the RTL as the same circuit")
    return bool(verdict[1])
