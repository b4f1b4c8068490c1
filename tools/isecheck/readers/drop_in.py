"""Reads a folder with the NIST/SUPERCOP API as an implementation, with no manifest."""

import os
import re
from collections.abc import Collection, Sequence
from pathlib import Path

from isecheck.errors import InputError
from isecheck.readers.algorithm import all_implementations, load_algorithm
from isecheck.readers.manifest import builtin_names, example_names
from isecheck.records.algorithm import BASE, DROP_IN_CYCLES, Algorithm, Implementation, Kind, Rule
from isecheck.records.ise import Ise
from isecheck.resources import ROOT
from isecheck.runtime.disk import view

__all__ = ["read_drop_ins"]

_API = "api.h"
_XOF_OF_HASH = ROOT / "arch-tests" / "harness" / "xof_of_hash.c"
_SUFFIXES = (".c", ".s", ".S")
_MAX_SOURCES, _MAX_SOURCE_MIB = 200, 16
_LONGEST_NAME = 60
_SHOWN_FOLDERS = 4
# What submissions carry along for NIST's generators of known answers, and for its benchmarks.
_HARNESS = re.compile(r"(pqc)?genkat|lwc_crypto_(aead|hash)\.c$", re.IGNORECASE)
_INCLUDED_SOURCE = re.compile(rb'^[ \t]*(?:#[ \t]*|\.)include[ \t]*"(?:\./)?([^"\n/]+\.[csS])"', re.MULTILINE)
# How SUPERCOP's API says that the output must not overlap the input.
_NO_OVERLAP = re.compile(rb"^[ \t]*#[ \t]*define[ \t]+CRYPTO_NOOVERLAP[ \t]+1\b", re.MULTILINE)


def _without_api(folder: Path) -> InputError:
    if not os.path.isdir(folder):  # noqa: PTH112 - unlike Path's, it takes any name
        cause = "is a file; name its folder" if os.path.exists(folder) else "no such folder"  # noqa: PTH110
        return InputError(f"--impl: {folder}: {cause}")
    below = sorted(str(path.parent) for depth in (1, 2, 3) for path in folder.glob("*/" * depth + _API))
    more = ", ..." * (len(below) > _SHOWN_FOLDERS)
    hint = f"; name one that has: {', '.join(below[:_SHOWN_FOLDERS])}{more}" if below else ""
    return InputError(f"--impl: {folder} has no {_API}{hint}")


def _sources(folder: Path) -> tuple[Path, ...]:
    try:
        # A name that starts with a dot is an editor's, or holds what macOS keeps beside a file.
        names = sorted(p.name for p in folder.iterdir() if p.suffix in _SUFFIXES and p.is_file())
        names = [name for name in names if not name.startswith(".") and not _HARNESS.match(name)]
        size = sum((folder / name).stat().st_size for name in names)
        if len(names) > _MAX_SOURCES or size > _MAX_SOURCE_MIB << 20:
            raise InputError(
                f"--impl: {folder} is past the limit of {_MAX_SOURCES} sources or {_MAX_SOURCE_MIB} MiB"
            )
        headers = [
            path for path in folder.glob("*.h") if path.is_file() and path.stat().st_size < size + (1 << 20)
        ]
        texts = [view.current().read(path) for path in [*(folder / name for name in names), *headers]]
    except OSError as error:
        raise InputError(f"--impl: {error.filename}: {error.strerror}") from error
    included = {os.fsdecode(name) for text in texts for name in _INCLUDED_SOURCE.findall(text)}
    if not (names := [name for name in names if name not in included]):
        raise InputError(f"--impl: {folder} has no .c, .s or .S file, such as encrypt.c or hash.c")
    return tuple(folder.resolve() / name for name in names)


def _is_a_hash(sources: Sequence[Path]) -> bool:
    """SUPERCOP has no API for an XOF, so its designers' folders define crypto_hash."""
    names = {
        name
        for source in sources
        for name in re.findall(rb"\bcrypto_(hash|xof)\s*[(:]", view.current().read(source))
    }
    return names == {b"hash"}


def _name(folder: Path, taken: Collection[str]) -> str:
    """The folder's own name; where that is taken, with those of the folders above it."""
    parts = ["".join(c if c.isprintable() else "_" for c in part) for part in folder.parts[1:]]
    names = ["-".join(parts[-count:])[-_LONGEST_NAME:] for count in range(1, len(parts) + 1)]
    names += [f"impl-{number}" for number in range(1, len(taken) + 2)]
    return next(name for name in names if name not in taken)


def _read(
    folder: Path, algorithm: Algorithm, words: tuple[str, ...], taken: Collection[str]
) -> Implementation:
    if not os.path.isfile(folder / _API):  # noqa: PTH113 - unlike Path's, it takes any name
        raise _without_api(folder)
    sources = _sources(folder)
    apart = algorithm.kind is Kind.AEAD and _NO_OVERLAP.search(view.current().read(folder / _API))
    fixed = algorithm.kind is Kind.XOF and _is_a_hash(sources)
    return Implementation(
        algorithm,
        _name(folder.resolve(), taken),
        None,
        (*sources, _XOF_OF_HASH) if fixed else sources,
        folder.resolve() / _API,
        fixed_output=fixed,
        max_cycles=DROP_IN_CYCLES,
        dropped_in=True,
        waived=(Rule.IN_PLACE,) if apart else (),
        algorithm_words=words,
    )


def read_drop_ins(folders: Sequence[Path], argument: str, ise: Ise | None = None) -> list[Implementation]:
    """`argument` names their algorithm, which may be one of the ISE's own."""
    algorithm = load_algorithm(argument, ise)
    if algorithm.kind is Kind.KERNELS:
        raise InputError(
            f"--impl: {algorithm.name} has only kernels, so the NIST/SUPERCOP API does not fit it"
        )
    taken = {BASE, "ref", *builtin_names(), *example_names(), *([ise.name] if ise else [])}
    taken |= {one.name for one in all_implementations(ise)}
    words = (argument, "--ise", ise.argument) if ise and algorithm.manifest in ise.algorithms else (argument,)
    found: dict[Path, Implementation] = {}
    for folder in folders:
        one = _read(folder, algorithm, words, taken)
        found.setdefault(one.manifest, one)
        taken.add(one.name)
    return list(found.values())
