"""The keys of a results document that describe its ISEs and its inputs."""

import hashlib
import time
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from isecheck.backends import sail
from isecheck.backends.riscv_cc import BASE_EXTENSIONS
from isecheck.errors import InputError, SetupError, ToolError
from isecheck.flows.describe.files import Files, code_files, data_files, ise_files, support_files
from isecheck.flows.describe.specification import manifest_facts, sail_facts
from isecheck.flows.describe.subjects import Subject, subjects_of
from isecheck.readers.algorithm import implementations_for
from isecheck.readers.manifest import load_ise
from isecheck.records.algorithm import Algorithm, Target
from isecheck.records.check import Check, Status
from isecheck.records.ise import Ise
from isecheck.records.results import DATA, UNHASHED, digest_key
from isecheck.resources import ROOT, SHIPPED, portable_name
from isecheck.runtime import cache
from isecheck.runtime.disk import view
from isecheck.runtime.jobs import Job

__all__ = ["describe"]

_CORE_STAGES = ("archtest", "fuzz", "equiv", "bench", "mutate")
_NO_ANSWER = (Status.ERROR, Status.TIMEOUT, Status.SKIPPED)


@dataclass
class _Ledger:
    since: float
    disk: view.View
    hashes: dict[Path, str] = field(default_factory=dict)
    groups: dict[str, set[str]] = field(default_factory=dict)

    def _hash(self, file: Path, content: bytes | None) -> str:
        if content is None:
            content = self.disk.files.get(file)
        if content is not None:
            return hashlib.sha256(content).hexdigest()
        with suppress(OSError):
            if file.is_file():
                digest = cache.file_digest(file)
                # It is in no snapshot, so what is there now need not be what the checks read.
                if not self.since < file.stat().st_ctime <= time.time():
                    return digest
        return UNHASHED

    def add(self, files: Files, group: str | None = None, settings: object = None) -> None:
        for file, content in files.items():
            if file not in self.hashes:
                self.hashes[file] = self._hash(file, content)
            elif content is not None and self.hashes[file] != self._hash(file, content):
                self.hashes[file] = UNHASHED
        if group:
            contents = [(file.name, self.hashes[file]) for file in files]
            self.groups.setdefault(group, set()).add(cache.digest(contents, settings))


def _is_users(path: Path) -> bool:
    return not portable_name(path).startswith(SHIPPED)


def _lookups(disk: view.View) -> dict[str, Any]:
    """What decided which files were read."""
    # The way to the working folder is the machine's, not the project's.
    links = {link: target for link, target in disk.links.items() if not Path.cwd().is_relative_to(target)}
    found = {
        "links": dict(sorted((portable_name(link), portable_name(target)) for link, target in links.items())),
        "absent": sorted(map(portable_name, filter(_is_users, disk.absent))),
        "listings": {portable_name(folder): names for folder, names in disk.listings.items()},
    }
    return {key: value for key, value in found.items() if value}


def _uses(check: Check) -> set[str]:
    """Which of the shipped harnesses a check needs."""
    on = check.data.get("on")
    uses = {check.stage}
    uses |= {"calls"} if check.algorithm else set()
    uses |= {"sail"} if on != "ref" else set()
    uses |= {"core"} if check.stage in _CORE_STAGES or on in ("core", "rtl") or check.core else set()
    uses |= {"prove"} if check.stage == "compare" else set()
    return uses | ({"prove", "archtest", "calls"} if check.stage == "mutate" else set())


def _ise(ise: Ise, checks: Sequence[Check], ledger: _Ledger) -> dict[str, Any]:
    rtl = ise.rtl
    ledger.add(ise_files(ise), digest_key(ise.name), [rtl.top, rtl.defines, rtl.parameters])
    facts = manifest_facts(ise)
    answered = [c for c in checks if c.status not in _NO_ANSWER and c.data.get("on") != "ref"]
    # A proof owes checks beside `decode` only once it has the Sail's table.
    has_table = sum(check.stage == "prove" and check.core is None for check in checks) > 1
    # Ask only for what the run has built already: a tool that hung there would hang again.
    with suppress(InputError, SetupError, ToolError, OSError):
        if answered or has_table:
            facts |= sail_facts(ise, sail.table(ise))
        if any("killed_by_kat" in check.data for check in answered):
            for one in implementations_for(ise):
                ledger.add(code_files(one) | code_files(one.algorithm))
    return facts


def _other_units(subjects: Sequence[Subject], names: Iterable[str]) -> list[Ise]:
    """The built-in units that share a core with the ones under test."""
    built = [s.implementation for s in subjects if isinstance(s, Target)]
    xlens = {one.xlen for one in built} | {s.xlen for s in subjects if isinstance(s, Ise)}
    wanted = {name if xlen == 32 else f"{name}-rv{xlen}" for name in BASE_EXTENSIONS for xlen in xlens}
    wanted |= {name for one in built for name in (one.ise, *one.also_needs) if name}
    units = []
    for name in sorted(wanted - set(names)):
        with suppress(InputError):
            units.append(load_ise(name))
    return units


def describe(jobs: Sequence[Job], checks: Sequence[Check], since: float) -> dict[str, Any]:
    """`jobs` gave `checks` in a run that began at the time `since`."""
    subjects = list({id(subject): subject for subject in subjects_of(list(jobs))}.values())
    ledger = _Ledger(since, view.current())
    described = {}
    for ise in {(s.manifest, s.rtl.options): s for s in subjects if isinstance(s, Ise)}.values():
        name = ise.name
        own = [c for c in checks if c.ise and (c.ise == name or name in c.ise.split("+"))]
        if own and name not in described:
            described[name] = _ise(ise, own, ledger)
        else:
            # No check bears its name, as when `bench` measures it in another's place.
            ledger.add(ise_files(ise))
    for algorithm in (s for s in subjects if isinstance(s, Algorithm)):
        ledger.add(code_files(algorithm), digest_key(None, algorithm.name))
    for target in (s for s in subjects if isinstance(s, Target)):
        ledger.add(code_files(target.implementation), digest_key(target.ise_name, target.algorithm.name))
    for path in dict.fromkeys(s for s in subjects if isinstance(s, Path)):
        files = data_files(path.absolute(), {check.name for check in checks})
        ledger.add(files, None if path.is_relative_to(ROOT / "rtl") else DATA)

    uses = {use for check in checks for use in _uses(check)}
    ledger.add(support_files(uses))
    if "core" in uses:
        for ise in _other_units(subjects, described):
            ledger.add(ise_files(ise))
    # Such as a manifest that only chose among the others.
    ledger.add({file: text for file, text in ledger.disk.files.items() if _is_users(file)})
    return {
        "directory": str(Path.cwd()),
        "ises": described,
        "inputs": dict(sorted((portable_name(file), digest) for file, digest in ledger.hashes.items())),
        **_lookups(ledger.disk),
        "digests": {key: cache.digest(sorted(parts)) for key, parts in ledger.groups.items()},
    }
