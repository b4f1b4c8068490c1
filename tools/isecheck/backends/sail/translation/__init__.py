"""The Sail as SystemVerilog, as a netlist and as portable C, and the checks on that translation."""
