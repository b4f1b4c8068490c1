"""Applies faults to a netlist: all of them under a select input, or one for good."""

import dataclasses
import shutil
from collections.abc import Sequence
from pathlib import Path

from isecheck.backends.netlist import yosys
from isecheck.backends.netlist.mutation.faults import Mutation
from isecheck.records.ise import Unit
from isecheck.runtime import cache

__all__ = ["family_unit", "mutant_unit", "planting_script", "select_bits"]


def _arguments(fault: Mutation) -> str:
    control = "" if fault.control_bit is None else f" -ctrlbit {fault.control_bit}"
    site = f"-module isecheck_unit -cell {fault.cell} -port {fault.port} -portbit {fault.bit}"
    return f"-mode {fault.mode} {site}{control}"


def select_bits(faults: Sequence[Mutation]) -> int:
    return max((fault.number for fault in faults), default=1).bit_length()


def planting_script(faults: Sequence[Mutation]) -> str:
    """Yosys commands that add the input `mutant`, whose value turns on the fault of that number."""
    width = select_bits(faults)
    return "".join(f"mutate -ctrl mutant {width} {f.number} {_arguments(f)}\n" for f in faults)


def _changed(unit: Unit, commands: str, folder: Path, timeout: float) -> Unit:
    shutil.copy(unit.own_netlist, folder / "unit.il")
    yosys.run_script(f"read_rtlil unit.il\n{commands}\nwrite_rtlil mutant.il", folder, timeout)
    digest = cache.digest(unit, commands)
    changed = dataclasses.replace(unit, digest=digest, sources=())
    if unit.attachment:
        # The proofs read only this netlist, and never the adapter's.
        attachment = dataclasses.replace(unit.attachment, netlist=folder / "mutant.il")
        return dataclasses.replace(changed, attachment=attachment)
    return dataclasses.replace(changed, netlist=folder / "mutant.il")


def mutant_unit(unit: Unit, fault: Mutation, folder: Path, timeout: float) -> Unit:
    """The unit with this one fault, for proofs only: its netlist is in `folder`, and it has no sources."""
    return _changed(unit, f"mutate {_arguments(fault)}", folder, timeout)


def family_unit(unit: Unit, faults: Sequence[Mutation], folder: Path, timeout: float) -> Unit:
    """Likewise with all these faults, under the input `mutant`."""
    return _changed(unit, planting_script(faults), folder, timeout)
