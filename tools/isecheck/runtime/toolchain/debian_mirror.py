"""Downloads from a Debian mirror without apt: a signed release names the index, which names each package."""

import lzma
import os
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from isecheck.errors import SetupError
from isecheck.runtime import cache
from isecheck.runtime.toolchain.downloads import NotOffered, fetch

__all__ = ["SUITE", "download"]

SUITE = "forky"
# Debian's archive keys for its releases 12 and 13. Each also signs the release after its own.
_KEYS = Path(__file__).with_name("debian-archive.asc")
_INDEX = "main/binary-amd64/Packages.xz"
_SOURCE = "the Debian mirror"


def _signed_text(release: Path) -> str:
    """Its date is not checked: an old snapshot of the archive is a way to get a version that was dropped."""
    import pysequoia

    keyring = os.environ.get("ISECHECK_DEBIAN_KEYRING") or str(_KEYS)
    try:
        keys = pysequoia.Cert.split_file(keyring)
    except RuntimeError as error:
        raise SetupError(f"{keyring} cannot be read as OpenPGP keys") from error
    try:
        signed = pysequoia.verify(bytes=release.read_bytes(), store=lambda _: keys).bytes
    except RuntimeError as error:
        raise SetupError(
            f"{_SOURCE}'s InRelease has no good signature by a key in {keyring}; "
            "if it signs with other keys, name their file in ISECHECK_DEBIAN_KEYRING"
        ) from error
    return (signed or b"").decode(errors="replace")


def _index(mirror: str, folder: Path) -> Path:
    base, release, index = f"{mirror}/dists/{SUITE}", folder / "InRelease", folder / "Packages.xz"
    fetch(f"{base}/InRelease", release, _SOURCE, None)
    text = _signed_text(release)
    if not re.search(rf"^Codename: {SUITE}$", text, re.MULTILINE):
        raise SetupError(f"{_SOURCE} gives the InRelease of another suite than {SUITE}")
    listed = re.search(rf"^ ([0-9a-f]{{64}}) +\d+ {re.escape(_INDEX)}$", text, re.MULTILINE)
    if listed is None:
        raise NotOffered(f"{_SOURCE} has no {_INDEX}")
    try:
        # This name cannot change its content while the mirror is updated.
        fetch(f"{base}/{Path(_INDEX).parent}/by-hash/SHA256/{listed[1]}", index, _SOURCE, listed[1])
    except SetupError:
        fetch(f"{base}/{_INDEX}", index, _SOURCE, listed[1])
    return index


def _entries(index: Path, packages: Sequence[str]) -> Iterator[dict[str, str]]:
    starts = tuple(f"Package: {name}\n" for name in packages)
    for paragraph in lzma.decompress(index.read_bytes()).decode(errors="replace").split("\n\n"):
        if paragraph.startswith(starts):
            yield dict(re.findall(r"^([\w-]+): (.*)", paragraph, re.MULTILINE))


def download(mirror: str, packages: Sequence[str], into: Path) -> None:
    mirror = mirror.rstrip("/")
    with cache.scratch() as folder:
        # Of two versions, the later entry is the newer.
        entries = {entry["Package"]: entry for entry in _entries(_index(mirror, folder), packages)}
    if missing := [name for name in packages if "SHA256" not in entries.get(name, ())]:
        raise NotOffered(f"{_SOURCE} has no package {missing[0]} in {SUITE}")
    for name, entry in entries.items():
        fetch(f"{mirror}/{entry['Filename']}", into / f"{name}.deb", _SOURCE, entry["SHA256"])
