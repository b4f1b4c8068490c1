"""All that derives from an ISE's Sail: its encoding table, its C model and its SystemVerilog."""

from isecheck.backends.sail.c_model import Model, Stepper
from isecheck.backends.sail.specification import location, model, source_files, table, verilog

__all__ = ["Model", "Stepper", "location", "model", "source_files", "table", "verilog"]
