"""Symbolic execution of programs for the core. The engine is the C++ in cxx/."""
