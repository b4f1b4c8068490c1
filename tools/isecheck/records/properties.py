"""What a manifest asks `prove` to show, beyond that the unit follows the Sail."""

from dataclasses import dataclass

__all__ = ["NoOverwrite", "Properties", "RoundTrip", "Seed"]


@dataclass(frozen=True)
class Seed:
    # A Sail register, and for a vector the immediate that selects an element of it.
    register: str
    index: str | None = None

    def __str__(self) -> str:
        return f"{self.register}[{self.index}]" if self.index else self.register


@dataclass(frozen=True)
class RoundTrip:
    """The load returns what the store was given, if both have the same address and seed."""

    store: str
    load: str
    seed: Seed | None = None


@dataclass(frozen=True)
class NoOverwrite:
    """No place that these instructions write goes directly from one share to another."""

    instructions: tuple[str, ...]
    # Whether memory is kept safe by the mask of the round trip, rather than by zeros.
    masked: bool = False


@dataclass(frozen=True)
class Properties:
    round_trip: RoundTrip | None = None
    no_overwrite: NoOverwrite | None = None

    def within(self, subset: tuple[str, ...] | None) -> "Properties":
        """What is left for a unit that has only these instructions."""
        if subset is None:
            return self
        trip, promise = self.round_trip, self.no_overwrite
        if trip and not {trip.store, trip.load} <= set(subset):
            trip = None
        if promise:
            kept = tuple(mnemonic for mnemonic in promise.instructions if mnemonic in subset)
            promise = NoOverwrite(kept, promise.masked and trip is not None) if kept else None
        return Properties(trip, promise)
