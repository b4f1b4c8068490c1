"""What is published of an instruction's latency."""

from dataclasses import dataclass

__all__ = ["PublishedLatency"]


@dataclass(frozen=True)
class PublishedLatency:
    cycles: int | None = None
    # Its counterpart in the base ISA, as assembly on the registers rd, rs1 and rs2.
    base: str | None = None
    base_cycles: int | None = None
