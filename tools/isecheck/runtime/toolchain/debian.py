"""Unpacks programs from Debian testing without root, with the C library that they need."""

import os
import shlex
import shutil
from collections.abc import Sequence
from pathlib import Path

from isecheck.errors import SetupError
from isecheck.resources import tools_folder
from isecheck.runtime import cache, process

__all__ = ["install"]

_SUITE = "forky"
_KEYRING = Path("/usr/share/keyrings/debian-archive-keyring.gpg")


def _mirror() -> str:
    """The Debian mirror that this system's apt uses."""
    if named := os.environ.get("ISECHECK_DEBIAN_MIRROR"):
        return named
    listing = process.run(["apt-get", "indextargets", "--no-release-info", "--format", "$(REPO_URI)"])
    for uri in listing.stdout.decode().split():
        if uri.rstrip("/").endswith(("/debian", "/debian.list")):
            return uri
    raise SetupError("this system's apt has no Debian mirror; name one in ISECHECK_DEBIAN_MIRROR")


def _download(packages: Sequence[str], into: Path) -> None:
    if not (shutil.which("apt-get") and shutil.which("dpkg-deb") and _KEYRING.exists()):
        raise SetupError("it comes from Debian, which takes apt-get, dpkg-deb and debian-archive-keyring")
    state = tools_folder() / "downloads" / "debian"
    with cache.locked(state):
        for folder in ("lists/partial", "cache/archives/partial"):
            (state / folder).mkdir(parents=True, exist_ok=True)
        (state / "status").touch()
        (state / "sources.list").write_text(
            f"deb [signed-by={_KEYRING} target=Packages] {_mirror()} {_SUITE} main\n"
        )
        options = {
            "Dir::Etc::SourceList": state / "sources.list",
            "Dir::Etc::SourceParts": "-",
            "Dir::State::Lists": state / "lists",
            "Dir::State::status": state / "status",
            "Dir::Cache": state / "cache",
            "Debug::NoLocking": "1",
            "APT::Sandbox::User": "root",
            "APT::Update::Error-Mode": "any",
            "Acquire::Retries": "1",
        }
        apt = ["apt-get", "-q", *(f"-o{key}={value}" for key, value in options.items())]
        for arguments in (["update"], ["download", *packages]):
            finished = process.run([*apt, *arguments], cwd=into, env={"LC_ALL": "C"}, check=False)
            if finished.status:
                cause = next((line for line in finished.text.splitlines() if line.startswith("E:")), "")
                raise SetupError(f"the Debian mirror cannot be reached or lacks the package ({cause})")


def install(packages: Sequence[str], prefix: Path, program: str, unused: Sequence[str] = ()) -> None:
    """Unpack the packages into `prefix`, less the `unused` files, and write a launcher `bin/<program>`."""
    prefix.mkdir(parents=True)
    with cache.scratch() as downloads:
        _download(packages, downloads)
        for package in downloads.glob("*.deb"):
            process.run(["dpkg-deb", "--extract", package, prefix / "root"])
    for path in [path for pattern in unused for path in prefix.rglob(pattern)]:
        path.unlink()
    loader = next(prefix.glob("root/usr/lib/*/ld-linux*.so.*"))
    lines = ["#!/bin/sh"]
    for variable, pattern in {
        "SAIL_DIR": "root/usr/share/**/data/sail",
        "SAIL_PLUGIN_DIR": "root/usr/lib/**/libsail/plugins",
    }.items():
        lines += [f"export {variable}={shlex.quote(str(path))}" for path in prefix.glob(pattern)]
    loaded = [str(loader), "--library-path", str(loader.parent)]
    command = [*loaded, str(prefix / "root/usr/bin" / program)]
    if program.endswith("-gcc"):
        # It starts cc1 and the assembler itself, and they need the same C library.
        command += ["-wrapper", ",".join(loaded)]
    lines.append(f'exec {shlex.join(command)} "$@"\n')
    launcher = prefix / "bin" / program
    launcher.parent.mkdir()
    launcher.write_text("\n".join(lines))
    launcher.chmod(0o755)
