"""Where the shipped sources, the cache and the installed tools are."""

import os
from pathlib import Path

__all__ = ["PACKAGE", "ROOT", "SHIPPED", "cache_folder", "portable_name", "shown", "tools_folder"]

PACKAGE = Path(__file__).resolve().parent
_CHECKOUT = PACKAGE.parents[1]
# The parent of specs/, rtl/, formal/, arch-tests/ and ref-models/.
ROOT = _CHECKOUT if PACKAGE.parent.name == "tools" and (_CHECKOUT / "specs").is_dir() else PACKAGE / "data"
# Starts the name of a file under ROOT in stored results.
SHIPPED = "isecheck:"


def _user_folder(variable: str, name: str) -> Path:
    default = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "isecheck" / name
    return Path(os.environ.get(variable) or default).expanduser().absolute()


def cache_folder() -> Path:
    return _user_folder("ISECHECK_CACHE", "cache")


def tools_folder() -> Path:
    return _user_folder("ISECHECK_TOOLS", "tools")


def shown(path: Path) -> str:
    """The short form of a path, for messages."""
    here = Path.cwd()
    return str(path.relative_to(here) if path.is_relative_to(here) else path)


def portable_name(path: Path) -> str:
    """The name of an input in stored results, by which another machine can find it."""
    parts = path.parts[len(ROOT.parts) :] if path.is_relative_to(ROOT) else ()
    if parts and parts[0] in ("specs", "rtl", "formal", "arch-tests", "ref-models"):
        return SHIPPED + "/".join(parts)
    name = shown(path)
    return f"./{name}" if name.startswith(SHIPPED) else name
