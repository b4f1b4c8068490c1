"""The plain way to prove a miter, with which the engine's speed is compared."""

from pathlib import Path

from isecheck.errors import ToolTimeout
from isecheck.runtime import process
from isecheck.runtime.toolchain import require

__all__ = ["is_proved_by_cec"]


def is_proved_by_cec(miter: Path, seconds: float) -> bool:
    """The file's name must be plain, as it stands in ABC's script."""
    yosys = require("yosys")
    script = f"read_blif {miter.name}; strash; &get; &cec -m"
    try:
        command: list[str | Path] = [yosys.sibling("yosys-abc"), "-c", script]
        finished = process.run(command, cwd=miter.parent, env=yosys.env, timeout=seconds)
    except ToolTimeout:
        return False
    return b"Networks are equivalent" in finished.stdout
