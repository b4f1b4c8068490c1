"""ISEs in a Chipyard checkout: a generator's files, and for the pipeline an edit of Rocket."""

import contextlib
from collections.abc import Sequence
from pathlib import Path

from isecheck.errors import InputError
from isecheck.flows.export.chipyard import generator, rocket_core
from isecheck.flows.export.delivery import deliver, exported_files
from isecheck.records.ise import Ise
from isecheck.runtime import cache

__all__ = ["install", "remove"]


def _owner(ises: Sequence[Ise]) -> str:
    return " ".join(["chipyard", *(ise.name for ise in ises)])


def _hook_is_shared(owner: str, folder: Path) -> bool:
    return any(generator.HOOK in files for other, files in exported_files(folder).items() if other != owner)


def install(ises: Sequence[Ise], folder: Path, *, pipeline: bool) -> list[Path]:
    """One design with these ISEs. A refusal leaves the checkout as it was."""
    owner = _owner(ises)
    core = rocket_core.hooked(folder) if pipeline else None
    with cache.scratch() as staging:
        written = [path.relative_to(staging) for path in generator.write(ises, staging, pipeline=pipeline)]
        if not pipeline and generator.HOOK in exported_files(folder).get(owner, ()):
            core = None if _hook_is_shared(owner, folder) else rocket_core.unhooked(folder)
        delivered = deliver(owner, staging, list(dict.fromkeys(written)), folder)
    return delivered + rocket_core.write(folder, core)


def remove(ises: Sequence[Ise], folder: Path) -> list[Path]:
    """Undo `install`, and give what went or changed. A file that the user has edited stays."""
    owner, exports = _owner(ises), exported_files(folder)
    if owner not in exports:
        designs = [name.partition(" ")[2] for name in exports if name.startswith("chipyard ")]
        there = "; ".join(designs) or "none"
        raise InputError(f"{folder}: has no export of {owner.partition(' ')[2]}; its designs are: {there}")
    is_last = generator.HOOK in exports[owner] and not _hook_is_shared(owner, folder)
    changed = rocket_core.write(folder, rocket_core.unhooked(folder) if is_last else None)
    deliver(owner, folder, [], folder)
    gone = [Path(name) for name in exports[owner] if not (folder / name).exists()]
    for parent in (parent for name in gone for parent in name.parents[:-1] if "isecheck" in str(parent)):
        with contextlib.suppress(OSError):
            (folder / parent).rmdir()
    return [folder / name for name in gone] + changed
