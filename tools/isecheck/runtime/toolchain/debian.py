"""Unpacks programs from Debian testing without root, with the C library that they need."""

import functools
import io
import os
import shlex
import shutil
from collections.abc import Callable, Sequence
from pathlib import Path

from isecheck.errors import SetupError
from isecheck.resources import tools_folder
from isecheck.runtime import cache, process
from isecheck.runtime.toolchain import debian_mirror
from isecheck.runtime.toolchain.catalogue import Recipe
from isecheck.runtime.toolchain.debian_mirror import SUITE
from isecheck.runtime.toolchain.downloads import NotOffered, kept, unpack

__all__ = ["has_mirror", "install"]

_KEYRING = Path("/usr/share/keyrings/debian-archive-keyring.gpg")
_AR_MAGIC, _AR_HEADER = b"!<arch>\n", 60


def _mirror_of_apt() -> str | None:
    if not (shutil.which("apt-get") and _KEYRING.exists()):
        return None
    command = ["apt-get", "indextargets", "--no-release-info", "--format", "$(REPO_URI)"]
    listed = process.run(command, check=False).stdout.decode().split()
    return next((uri for uri in listed if uri.rstrip("/").endswith(("/debian", "/debian.list"))), None)


def _downloader() -> Callable[[Sequence[str], Path], None] | None:
    """The system's own mirror is left to apt, which knows its proxies and its passwords."""
    if named := os.environ.get("ISECHECK_DEBIAN_MIRROR"):
        return functools.partial(debian_mirror.download, named)
    own = _mirror_of_apt()
    return functools.partial(_download_with_apt, own) if own else None


def has_mirror() -> bool:
    return _downloader() is not None


def _download_with_apt(mirror: str, packages: Sequence[str], into: Path) -> None:
    state = tools_folder() / "downloads" / "debian"
    with cache.locked(state):
        for folder in ("lists/partial", "cache/archives/partial"):
            (state / folder).mkdir(parents=True, exist_ok=True)
        (state / "status").touch()
        (state / "sources.list").write_text(
            f"deb [signed-by={_KEYRING} target=Packages] {mirror} {SUITE} main\n"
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
                raise NotOffered(f"the Debian mirror cannot be reached or lacks the package ({cause})")


def _contents(package: Path) -> io.BytesIO:
    """A package is an ar archive, and its member data.tar holds the files."""
    with package.open("rb") as file:
        is_archive = file.read(len(_AR_MAGIC)) == _AR_MAGIC
        while is_archive and (header := file.read(_AR_HEADER)):
            size = int(header[48:58])
            if header.startswith(b"data.tar"):
                return io.BytesIO(file.read(size))
            file.seek(size + size % 2, os.SEEK_CUR)
    raise SetupError(f"{package.name} is not a Debian package")


def install(recipe: Recipe, prefix: Path) -> None:
    """Unpack the packages into `prefix`, less the unused files, and write a launcher `bin/<program>`."""

    def download(into: Path) -> None:
        if (downloader := _downloader()) is None:
            raise NotOffered("this system has no Debian mirror, and ISECHECK_DEBIAN_MIRROR names none")
        downloader(recipe.packages, into)

    program, unused = recipe.program, recipe.unused
    for package in kept("debian-packages", (recipe.packages, recipe.accepted), download).glob("*.deb"):
        unpack(_contents(package), prefix / "root")
    for path in [path for pattern in unused for path in prefix.rglob(pattern)]:
        path.unlink()
    loader = next(prefix.glob("root/usr/lib/*/ld-linux*.so.*"))
    lines = ["#!/bin/sh"]
    for variable, pattern in {
        "SAIL_DIR": "root/usr/share/**/data/sail",
        "SAIL_PLUGIN_DIR": "root/usr/lib/**/libsail/plugins",
        "GHDL_PREFIX": "root/usr/lib/ghdl/mcode/vhdl",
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
