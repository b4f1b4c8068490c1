"""Proofs under SymbiYosys."""
