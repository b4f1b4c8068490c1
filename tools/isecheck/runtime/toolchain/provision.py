"""Chooses between the user's copy of a tool and isecheck's own, and installs the latter."""

import os
import platform
import re
import shutil
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from isecheck.errors import SetupError, ToolError
from isecheck.resources import tools_folder
from isecheck.runtime import cache, process, progress
from isecheck.runtime.toolchain.catalogue import CATALOGUE, Recipe

__all__ = [
    "Tool",
    "accepted_version",
    "has_source",
    "installed",
    "installing",
    "note_used",
    "require",
    "used_versions",
]

# Written last, so a folder without it is an interrupted install.
_MARKER = "installed-version"

_used: dict[str, str] = {}
_choosing = {name: threading.Lock() for name in CATALOGUE}
_chosen: dict[tuple[object, ...], "Tool"] = {}


@dataclass(frozen=True)
class Tool:
    """A program that is ready to run. It can stand in a cache key."""

    name: str
    version: str
    path: Path = field(compare=False)
    # Tells two builds of one version apart; empty for a tool that isecheck installed.
    build: str = ""

    @property
    def prefix(self) -> Path:
        return self.path.parents[1]

    @property
    def env(self) -> dict[str, str]:
        """Lets the program find those that it was installed with."""
        return {"PATH": os.pathsep.join([str(self.path.parent), os.environ.get("PATH", os.defpath)])}

    def sibling(self, program: str) -> Path:
        """A program that comes with this one, such as yosys-abc."""
        found = shutil.which(program, path=self.env["PATH"])
        if found is None:
            raise SetupError(f"{program} is neither beside {self.path} nor on the PATH")
        return Path(found)


@contextmanager
def installing(what: str) -> Iterator[None]:
    """Say that a long, one-time step has begun, and that it has ended."""
    start = time.monotonic()
    progress.note(f"{what} ...")
    with progress.doing(what):
        yield
    progress.note(f"finished {what} in {time.monotonic() - start:.0f} s")


def _numbers(version: str) -> tuple[int, ...]:
    return tuple(map(int, version.split(".")))


def accepted_version(recipe: Recipe, path: Path) -> str:
    try:
        said = process.run([path, recipe.version_flag], env=Tool("", "", path).env, timeout=60).text
    except ToolError as error:
        raise SetupError(f"{path} does not run: {error}") from error
    found = re.search(r"(?<![\w.-])(\d+(?:\.\d+)+)", said)
    if found is None:
        raise SetupError(f"{path} does not tell its version")
    oldest, too_new = recipe.accepted
    if not _numbers(oldest) <= _numbers(found[1]) < _numbers(too_new):
        raise SetupError(f"{path} is version {found[1]}; isecheck needs {oldest} or later, below {too_new}")
    return found[1]


def _users_own(recipe: Recipe) -> Tool | None:
    def describe(found: str) -> Tool:
        path = Path(found).absolute()
        stat = path.stat()
        return Tool(recipe.name, accepted_version(recipe, path), path, f"{stat.st_size}-{stat.st_mtime_ns}")

    if named := os.environ.get(recipe.variable):
        if found := shutil.which(named):
            return describe(found)
        raise SetupError(f'{recipe.variable} names "{named}", which is not a program')
    if os.environ.get("ISECHECK_USE_PATH", "0") not in ("", "0") and (found := shutil.which(recipe.program)):
        try:
            return describe(found)
        except SetupError as error:
            progress.note(f"not using the {recipe.name} on the PATH: {error}")
    return None


def _prefix(recipe: Recipe) -> Path:
    # The folder's own path is in the name because installed tools cannot be moved.
    return tools_folder() / f"{recipe.name}-{cache.digest(recipe.packages, str(tools_folder()))[:8]}"


def _managed(recipe: Recipe) -> Tool | None:
    prefix = _prefix(recipe)
    program = prefix / "bin" / recipe.program
    if program.exists() and (prefix / _MARKER).exists() and (version := (prefix / _MARKER).read_text()):
        return Tool(recipe.name, version, program)
    return None


def _fill(recipe: Recipe, prefix: Path) -> str:
    """Install from the first source that has an accepted version, and give that version."""
    from isecheck.runtime.toolchain import conda, debian, makers
    from isecheck.runtime.toolchain.downloads import NotOffered

    program = prefix / "bin" / recipe.program
    if recipe.source == "conda":
        conda.install(recipe.packages, prefix)
        return accepted_version(recipe, program)
    try:
        debian.install(recipe, prefix)
        try:
            return accepted_version(recipe, program)
        except SetupError as error:
            raise NotOffered(f"Debian's {error}") from error
    except NotOffered as lack:
        if recipe.name not in makers.INSTALLERS:
            raise
        progress.note(f"taking {recipe.name} from its makers, since {lack}")
        shutil.rmtree(prefix, ignore_errors=True)
        try:
            makers.INSTALLERS[recipe.name](prefix)
        except SetupError as error:
            raise SetupError(f"{lack}, and {error}") from error
        return accepted_version(recipe, program)


def has_source(name: str) -> bool:
    """False for a tool that only Debian has, on a machine that knows no mirror of it."""
    from isecheck.runtime.toolchain import debian, makers

    return CATALOGUE[name].source != "debian" or name in makers.INSTALLERS or debian.has_mirror()


def _install(recipe: Recipe) -> Tool:
    prefix = _prefix(recipe)
    try:
        if (sys.platform, platform.machine()) != ("linux", "x86_64"):
            raise SetupError("isecheck installs tools on Linux x86-64 only")
        if re.search(r"[^\w./+@-]", str(prefix)):
            raise SetupError("compilers cannot live under a path with spaces or shell characters")
        with cache.locked(prefix):
            if tool := _managed(recipe):
                return tool
            shutil.rmtree(prefix, ignore_errors=True)
            with installing(f"installing {recipe.name}"):
                version = _fill(recipe, prefix)
            (prefix / _MARKER).write_text(version)
            return Tool(recipe.name, version, prefix / "bin" / recipe.program)
    except (SetupError, ToolError, OSError) as error:
        raise SetupError(
            f"cannot install {recipe.name} into {tools_folder()}: {error}. Check the network and "
            f"ISECHECK_TOOLS, then run the command again; or name your own copy in {recipe.variable}."
        ) from error


def installed(name: str) -> Tool | None:
    """The tool that `require` would give without installing anything."""
    return _users_own(CATALOGUE[name]) or _managed(CATALOGUE[name])


def require(name: str) -> Tool:
    """The tool, installed now if need be. Raises SetupError."""
    recipe = CATALOGUE[name]
    choice = (name, tools_folder(), os.environ.get(recipe.variable), os.environ.get("ISECHECK_USE_PATH"))
    with _choosing[name]:
        if choice not in _chosen:
            _chosen[choice] = installed(name) or _install(recipe)
    note_used(name, _chosen[choice].version)
    return _chosen[choice]


def note_used(name: str, version: str) -> None:
    """Have the results name a tool or a core."""
    _used[name] = version


def used_versions() -> dict[str, str]:
    """The version of each tool and core that this process has used."""
    return dict(sorted(_used.items()))
