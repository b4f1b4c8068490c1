"""Measures isecheck itself, beside the plain way of proving the same properties."""

from isecheck.flows.speed.measurements import DEFAULT_ISES, Figure, measure_all

__all__ = ["DEFAULT_ISES", "Figure", "measure_all"]
