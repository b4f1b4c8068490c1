"""The words that a core decodes without any unit."""

import functools
import tomllib

from isecheck.records.words import WordPattern
from isecheck.resources import ROOT

__all__ = ["base_patterns"]


@functools.cache
def base_patterns(xlen: int) -> tuple[WordPattern, ...]:
    groups = tomllib.loads((ROOT / "arch-tests/plans/base_isa.toml").read_text())
    texts = [text.replace(" ", "") for key in ("any", f"rv{xlen}") for text in groups[key]]
    return tuple(
        WordPattern(int(text.replace("-", "0"), 2), int(text.replace("0", "1").replace("-", "0"), 2))
        for text in texts
    )
