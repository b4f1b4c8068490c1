"""A right unit for each interface, into which tests plant faults."""

import tomllib

from folders import TEST_DATA
from isolation import edited
from units import write_ise

_FOLDER = TEST_DATA / "rtl" / "interfaces"
FAULTS = tomllib.loads((_FOLDER / "faults.toml").read_text())
_STATE = '\n[rtl.state]\nsum = "sum_q"\noverflowed = "overflowed_q"'
# By file: the built-in ISE that it implements, and the rest of its [rtl] table.
UNITS = {
    "fixed": ("xoodyak", 'interface = "fixed"\nlatency = 2'),
    "cfu": ("xoodyak", 'interface = "cfu"'),
    "pcpi": ("xoodyak", 'interface = "pcpi"'),
    "rocc": ("xoodyak", 'interface = "rocc"'),
    "xif_1_0": ("xoodyak", 'interface = "cv-x-if"'),
    "xif_0_2": ("xoodyak", 'interface = "cv-x-if"'),
    "rocc_accumulator": ("xacc", f'interface = "rocc"{_STATE}'),
    "xif_accumulator": ("xacc", f'interface = "cv-x-if"\nearly_commit = false{_STATE}'),
}


def attached_ise(folder, unit, edits=None, manifest=None):
    """The folder of an ISE with this unit, in which each text of `edits` is replaced once."""
    spec, own = UNITS[unit]
    text = edited((_FOLDER / f"{unit}.sv").read_text(), edits or {})
    return write_ise(folder / unit, text, manifest or own, f'builtin = "{spec}"')
