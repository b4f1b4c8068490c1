"""Turns an ISE's RTL into a netlist with exactly the unit ports, or refuses it with the reason."""

from isecheck.backends.unit.elaboration import elaborate

__all__ = ["elaborate"]
