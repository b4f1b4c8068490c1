"""The area of the units that an implementation needs."""

from collections.abc import Sequence
from dataclasses import asdict

from isecheck.backends.netlist.area import synthesize
from isecheck.backends.unit import elaborate
from isecheck.records.ise import Ise

__all__ = ["area_keys"]


def area_keys(units: Sequence[Ise]) -> dict[str, object]:
    """The first unit is the ISE's own. There is no total unless each unit may be synthesized."""
    if not units or not units[0].bench_area:
        return {}
    areas = {ise.name: synthesize(elaborate(ise)) for ise in units if ise.bench_area}
    keys: dict[str, object] = dict(asdict(areas[units[0].name]))
    if len(areas) == len(units):
        keys["total_luts"] = sum(area.luts for area in areas.values())
        keys["total_flip_flops"] = sum(area.flip_flops for area in areas.values())
        keys["area_units"] = list(areas)
    return keys
