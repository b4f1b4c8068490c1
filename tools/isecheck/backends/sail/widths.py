"""Whether an ISE's Sail type-checks without knowing XLEN, as it must in the official model."""

from pathlib import Path

from isecheck.backends.sail.clauses import read_clauses
from isecheck.backends.sail.compiler import Workspace
from isecheck.backends.sail.library import PRELUDE
from isecheck.backends.sail.solver import run_sail
from isecheck.errors import ToolError
from isecheck.records.ise import Ise
from isecheck.runtime import cache, process

__all__ = ["fits_any_xlen"]

_ANY_XLEN = PRELUDE.parent / "export" / "any_xlen.sail"


def fits_any_xlen(ise: Ise) -> bool:
    clauses = read_clauses(ise)
    prelude = ("bits", "hart", *(("memory", "stateful") if clauses.stateful else ()))

    def fill(entry: Path) -> None:
        with cache.scratch() as folder:
            types, own = Workspace(ise, folder).write()
            files: list[str | Path] = [_ANY_XLEN, *(PRELUDE / f"{name}.sail" for name in prelude), *types]
            files += [PRELUDE / "instructions.sail", *own, PRELUDE / "end.sail"]
            finished = run_sail(["--just-check", *files], folder, process.BUILD_SECONDS)
        if finished.status and "Type error" not in finished.text:
            raise ToolError(f"sail exited with status {finished.status}\n{finished.tail()}")
        if not finished.status:
            (entry / "fits").touch()

    key = cache.digest(clauses.digest, _ANY_XLEN)
    return (cache.build("sail-widths", key, fill) / "fits").exists()
