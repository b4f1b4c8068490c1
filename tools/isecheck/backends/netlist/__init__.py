"""Yosys and ABC, and what is computed from their netlists."""
