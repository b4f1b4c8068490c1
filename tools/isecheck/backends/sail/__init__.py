"""All that derives from an ISE's Sail: its encoding table, its C model and its SystemVerilog."""

from isecheck.backends.sail.c_model import Model, Stepper
from isecheck.backends.sail.specification import location, model, source_files, table
from isecheck.backends.sail.translation.systemverilog import verilog

__all__ = ["Model", "Stepper", "location", "model", "source_files", "table", "verilog"]
