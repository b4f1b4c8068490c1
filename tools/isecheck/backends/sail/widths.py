"""Whether an ISE's Sail type-checks without knowing XLEN, as it must in the official model."""

from pathlib import Path

from isecheck.backends.sail.clauses import read_clauses
from isecheck.backends.sail.compiler import PRELUDE, Workspace
from isecheck.errors import ToolError
from isecheck.records.ise import Ise
from isecheck.runtime import cache, process, toolchain

__all__ = ["fits_any_xlen"]

_ANY_XLEN = PRELUDE.parent / "export" / "any_xlen.sail"


def fits_any_xlen(ise: Ise) -> bool:
    clauses = read_clauses(ise)
    prelude = ("bits", "hart", *(("memory", "stateful") if clauses.stateful else ()))

    def fill(entry: Path) -> None:
        with cache.scratch() as folder:
            own, types = Workspace(ise, folder).own_files, len(ise.sail.types)
            command: list[str | Path] = [
                toolchain.require("sail").path,
                "--just-check",
                "--no-warn",
                _ANY_XLEN,
            ]
            command += [*(PRELUDE / f"{name}.sail" for name in prelude), *own[:types]]
            command += [PRELUDE / "instructions.sail", *own[types:], PRELUDE / "end.sail"]
            finished = process.run(command, cwd=folder, env=toolchain.require("z3").env, check=False)
        if finished.status and "Type error" not in finished.text:
            raise ToolError(f"sail exited with status {finished.status}\n{finished.tail()}")
        if not finished.status:
            (entry / "fits").touch()

    key = cache.digest(clauses.digest, _ANY_XLEN)
    return (cache.build("sail-widths", key, fill) / "fits").exists()
