"""Makes Sail's questions to Z3 cheap: one Z3 answers all of a run's, and no run repeats another's."""

import contextlib
import hashlib
import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from isecheck.resources import cache_folder
from isecheck.runtime import cache, process, toolchain

__all__ = ["run_sail"]

_MEMO = "z3.memo"
# OCaml's collector then runs less often, which saves time for some more memory.
_COLLECTOR = "s=1M,o=200"
# An entry of Sail's memo is the MD5 of a problem and a byte for its answer. A value has four more.
_ANSWERS, _VALUE = {b"sat\n": b"\x01", b"unsat\n": b"\x02"}, 4
_MOST_ENTRIES = 50_000


def _shared_memo() -> Path:
    return cache_folder() / "z3-memo" / cache.digest(toolchain.require("sail"), toolchain.require("z3"))


def _read_memo() -> bytes:
    with contextlib.suppress(OSError):
        stored = _shared_memo().read_bytes()
        if stored[:32] == hashlib.sha256(stored[32:]).digest():
            return stored[32:]
    return b""


def _entries(memo: bytes) -> Iterator[bytes]:
    start = 0
    while start + 17 <= len(memo):
        end = start + (21 if memo[start + 16] == _VALUE else 17)
        # An "unknown" may be a time-out on a busy machine.
        if memo[start + 16] and end <= len(memo):
            yield memo[start:end]
        start = end


def _share(folder: Path) -> None:
    """Sail writes no memo after a script, so the answers that it was given count too."""
    log = (folder / "solver" / "answered").read_bytes().split(b"\0")
    if len(log) == 1:
        return
    new = [*_entries((folder / _MEMO).read_bytes())]
    for problem, answer in zip(log[::2], log[1::2], strict=False):
        if answer in _ANSWERS:
            new.append(hashlib.md5(problem, usedforsecurity=False).digest() + _ANSWERS[answer])
    with cache.locked(_shared_memo()):
        memo = b"".join(list(dict.fromkeys([*_entries(_read_memo()), *new]))[-_MOST_ENTRIES:])
        _shared_memo().write_bytes(hashlib.sha256(memo).digest() + memo)


def run_sail(arguments: Sequence[str | Path], folder: Path, seconds: float) -> process.Finished:
    """In a scratch folder."""
    sail, z3, own = toolchain.require("sail"), toolchain.require("z3"), folder / "solver"
    own.mkdir(exist_ok=True)
    # An installer may drop the mode of a shipped file.
    (own / "z3").write_bytes(Path(__file__).with_name("z3.sh").read_bytes())
    (own / "z3").chmod(0o755)
    (own / "answered").write_bytes(b"")
    (folder / _MEMO).write_bytes(_read_memo())
    env = {"PATH": os.pathsep.join([str(own), z3.env["PATH"]]), "OCAMLRUNPARAM": _COLLECTOR}
    command: list[str | Path] = ["sh", Path(__file__).with_name("beside_z3.sh"), z3.path, sail.path]
    # The one Z3 takes one question at a time.
    command += ["--dsequential", "--memo-z3-path", _MEMO, "--no-color", "--no-warn", *arguments]
    finished = process.run(command, cwd=folder, env=env, timeout=seconds, check=False, name="sail")
    _share(folder)
    return finished
