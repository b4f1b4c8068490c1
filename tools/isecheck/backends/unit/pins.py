"""Connects the ports of a user's top module to the signals of an interface other than the native one."""

import dataclasses

from isecheck.backends.interfaces import interface_module, unexplained
from isecheck.backends.netlist import yosys
from isecheck.backends.unit.frontend.design import Design
from isecheck.backends.unit.named_state import named_state
from isecheck.backends.unit.ports.binding import Signal, bind
from isecheck.backends.unit.wrapper import Wrapper, missing_port, rd_reasons
from isecheck.errors import InputError
from isecheck.records.instruction import InstructionSet
from isecheck.records.interface import Port, Role
from isecheck.records.ise import Ise
from isecheck.resources import shown
from isecheck.runtime.templates import render

__all__ = ["wrap_pins"]

_TEMPLATES = yosys.FORMAL / "interfaces"


def _signal(port: Port, width: int | None) -> Signal:
    nets = {Role.CLOCK: "clk_i", Role.RESET: "(!rst_ni)" if port.active_high else "rst_ni"}
    net = nets.get(port.role, port.net if port.direction == "input" else f"unit_{port.net}")
    return Signal(port.name, port.direction, width, net, port.usual)


def wrap_pins(ise: Ise, table: InstructionSet, design: Design) -> Wrapper:
    """The module that has exactly the interface's signals."""
    module, where = interface_module(ise.rtl.interface), f'{shown(ise.manifest)}: "rtl.interface"'
    obstacle = "only the native interface has memory" if table.has_memory else module.obstacle(table)
    if all(port.name != "rd2_o" for port in module.PORTS):
        obstacle = next((f"{i.mnemonic} {i.use_of_rd}" for i in table.instructions if i.use_of_rd), obstacle)
    if obstacle:
        raise InputError(f'{where} cannot be "{ise.rtl.interface}": {obstacle}')
    state_text, named = named_state(ise, table)
    state = [Signal(r.port, "output", r.width, f"unit_{r.port}") for r in table.state if r.port not in named]

    # The first binding tells the version and the widths, and the second holds the unit to them.
    signals = [_signal(port, None if port.elastic else port.width(table.xlen)) for port in module.PORTS]
    widths = bind(ise, design.outline, [*signals, *state]).widths
    interface = module.describe(ise.rtl.interface_options, widths)
    binding = bind(ise, design.outline, [*(_signal(p, p.width(table.xlen)) for p in interface.ports), *state])
    for port in interface.ports:
        if not port.optional and port.name not in binding.widths:
            raise missing_port(design, port.name, f', which the interface "{ise.rtl.interface}" has')
    for name, reason in rd_reasons(table).items():
        if name not in binding.widths:
            raise missing_port(design, name, reason)
    for register in table.state:
        if register.port not in (*named, *binding.widths):
            raise InputError(
                f"{shown(ise.manifest)}: name the signal that holds the Sail's register {register.name} : "
                f'{register.sail_type} under [rtl.state], as in {register.name} = "{register.name}_q"'
            )
    dataclasses.replace(binding, loose=unexplained(ise.rtl.interface, binding.loose)).refuse_loose()
    text = render(
        _TEMPLATES / "pins.sv.j2",
        top=design.top,
        table=table,
        interface=interface,
        pins=interface.pins,
        instances=binding.text + state_text,
        connected=binding.widths,
    )
    return Wrapper(text, clocked=True, clears_rd=False, widths=widths)
