"""Verification of RISC-V cryptographic instruction-set extensions against Sail."""

__all__ = ["__version__"]

__version__ = "0.1.0"
