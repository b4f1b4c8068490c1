"""Reads the [properties] of a manifest. Their names are looked up in the Sail by `prove`."""

from collections.abc import Sequence

from isecheck.readers.cores import CORES
from isecheck.readers.toml import Section
from isecheck.records.core import Core
from isecheck.records.ise import Ise, NoOverwrite, Properties, RoundTrip, Seed

__all__ = ["read_properties"]


def _round_trip(section: Section) -> RoundTrip:
    section.allow("store", "load", "seed")
    seed = section.section("seed")
    seed.allow("register", "index")
    return RoundTrip(
        section.need("store", str),
        section.need("load", str),
        Seed(seed.need("register", str), seed.get("index", str, None)) if "seed" in section.values else None,
    )


def _no_overwrite(section: Section, trip: RoundTrip | None, core: Core) -> NoOverwrite:
    section.allow("instructions", "masked")
    instructions = tuple(dict.fromkeys(section.items("instructions", str)))
    if not instructions:
        raise section.error("instructions", "is missing; name the instructions that make the promise")
    if not core.has_probes:
        host = next(other for other in CORES.values() if other.has_probes)
        needs = f'are checked inside {host.title}, so the manifest needs core = "{host.name}"'
        raise section.error("instructions", needs)
    masked = section.get("masked", bool, False)
    if masked and not (trip and trip.seed):
        raise section.error("masked", "needs a [properties.round-trip] with a seed")
    return NoOverwrite(instructions, masked)


def read_properties(
    top: Section, core: Core, reused: Sequence[Ise], subset: tuple[str, ...] | None
) -> Properties:
    """A manifest that reuses an ISE's Sail, and names no properties, gets those that can apply to it."""
    promised = [ise.properties for ise in reused if ise.properties != Properties()]
    if promised and "properties" not in top.values:
        inherited = promised[0].within(subset)
        return inherited if core.has_probes else Properties(inherited.round_trip)
    section = top.section("properties")
    section.allow("round-trip", "no-overwrite")
    trip = _round_trip(section.section("round-trip")) if "round-trip" in section.values else None
    if "no-overwrite" not in section.values:
        return Properties(trip)
    return Properties(trip, _no_overwrite(section.section("no-overwrite"), trip, core))
