"""Tests of an ISE with state or memory, whose cases form sequences from reset."""
