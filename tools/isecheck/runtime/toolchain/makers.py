"""The builds that a tool's makers publish, for machines that cannot have it from Debian."""

import os
import re
import shlex
import shutil
import sys
import sysconfig
from pathlib import Path

from isecheck.errors import SetupError
from isecheck.runtime import cache, process
from isecheck.runtime.toolchain.downloads import fetch, kept, unpack

__all__ = ["INSTALLERS"]

_SAIL_RELEASE = (
    "https://github.com/rems-project/sail/releases/download/0.20.3-binary/sail-Linux-x86_64.tar.gz"
)
_SAIL_SHA256 = "8d7cd75624ece407d7001ad32905a13ae111d5cc1a055404f21510e113207e3f"
_BITWUZLA_WHEEL = "bitwuzla==0.10.0"


def _sail(prefix: Path) -> None:
    address, _, other = (os.environ.get("ISECHECK_SAIL_RELEASE") or _SAIL_RELEASE).partition("#sha256=")
    sha256, name = other.lower() or _SAIL_SHA256, "sail.tar.gz"
    if not re.fullmatch("[0-9a-f]{64}", sha256):
        raise SetupError('ISECHECK_SAIL_RELEASE needs 64 hexadecimal digits after "#sha256="')
    folder = kept("sail", sha256, lambda into: fetch(address, into / name, "Sail's binary release", sha256))
    with (folder / name).open("rb") as archive, cache.scratch() as unpacked:
        unpack(archive, unpacked)
        # It finds its library and its plug-ins from its own place.
        programs = list(unpacked.glob("*/bin/sail"))
        if len(programs) != 1:
            raise SetupError("Sail's binary release has no bin/sail in its top folder")
        shutil.move(programs[0].parents[1], prefix)


def _pip(*arguments: str | Path) -> None:
    finished = process.run(
        [sys.executable, "-m", "pip", "--disable-pip-version-check", *arguments], check=False
    )
    if finished.status:
        raise SetupError(f"pip cannot get {_BITWUZLA_WHEEL} ({finished.tail(1).strip()})")


def _bitwuzla(prefix: Path) -> None:
    """The wheel has only a library, so a short script stands in for the program."""
    only = ["--quiet", "--no-deps", "--only-binary=:all:", _BITWUZLA_WHEEL]
    wanted = _BITWUZLA_WHEEL, sysconfig.get_config_var("SOABI")
    folder = kept("wheels", wanted, lambda into: _pip("download", "--dest", into, *only))
    _pip("install", "--no-index", "--find-links", folder, "--target", prefix / "lib", *only)
    script = shutil.copy(Path(__file__).with_name("bitwuzla_program.py"), prefix / "lib")
    # The interpreter outlives the virtual environment, and -E keeps SymbiYosys's module path from it.
    command = [os.path.realpath(sys.executable), "-E", "-S", str(script)]
    launcher = prefix / "bin" / "bitwuzla"
    launcher.parent.mkdir()
    launcher.write_text(f'#!/bin/sh\nexec {shlex.join(command)} "$@"\n')
    launcher.chmod(0o755)


INSTALLERS = {"sail": _sail, "bitwuzla": _bitwuzla}
