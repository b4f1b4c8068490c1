"""Shows the registers inside a unit that [rtl.state] names, as if the unit had a port for each."""

from isecheck.backends.netlist.yosys import FORMAL
from isecheck.errors import InputError, suggestion
from isecheck.records.instruction import InstructionSet
from isecheck.records.ise import Ise
from isecheck.resources import shown
from isecheck.runtime.templates import render

__all__ = ["named_state"]


def named_state(ise: Ise, table: InstructionSet) -> tuple[str, list[str]]:
    """Module items that declare `unit_PORT` for each such register, and those ports."""
    registers = {register.name: register for register in table.state}
    for name in sorted(ise.rtl.state.keys() - registers.keys()):
        hint = suggestion(name, registers) or f"; it has {', '.join(registers) or 'none'}"
        raise InputError(f'{shown(ise.manifest)}: "rtl.state.{name}" is no register of the Sail{hint}')
    # Several top modules are told apart by the first name in a path.
    prefix = "u_" if ise.rtl.beside else "u_unit."
    named = [(registers[name], [prefix + path for path in paths]) for name, paths in ise.rtl.state.items()]
    return render(FORMAL / "named_state.svh.j2", named=named), [register.port for register, _ in named]
