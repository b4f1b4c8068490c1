"""Runs Yosys and the ABC that comes with it."""

from pathlib import Path

from isecheck import process, toolchain
from isecheck.resources import ROOT

__all__ = ["FORMAL", "abc", "run_script"]

FORMAL = ROOT / "formal"


def run_script(
    script: str, folder: Path, timeout: float = process.BUILD_SECONDS, *, check: bool = True
) -> process.Finished:
    """Run a script in a scratch folder, in which `formal/` leads to the shipped scripts.

    The log is left there as yosys.log. Scripts name only such short paths, which need no quoting.
    """
    yosys = toolchain.require("yosys")
    if not (folder / "formal").exists():
        (folder / "formal").symlink_to(FORMAL)
    (folder / "script.ys").write_text(script + "\n")
    command: list[str | Path] = [yosys.path, "-q", "-l", "yosys.log", "-s", "script.ys"]
    return process.run(command, cwd=folder, env=yosys.env, timeout=timeout, check=check)


def abc(commands: str, folder: Path, timeout: float = process.BUILD_SECONDS) -> str:
    program = toolchain.require("yosys").sibling("yosys-abc")
    return process.run([program, "-s", "-q", commands], cwd=folder, timeout=timeout).text
