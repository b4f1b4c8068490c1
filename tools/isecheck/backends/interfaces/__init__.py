"""The ways in which a unit can be attached. Each is a module here, and a folder of formal/interfaces."""

from isecheck.backends.interfaces.native import NATIVE

__all__ = ["NATIVE"]
