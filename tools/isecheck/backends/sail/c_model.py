"""Builds the C model that Sail generates, and evaluates it."""

import struct
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from isecheck import cache, process, toolchain
from isecheck.backends.sail.compiler import Workspace, library_folder
from isecheck.errors import ToolError
from isecheck.records.instruction import Operands
from isecheck.records.ise import Ise

__all__ = ["SPECIFICATION_FAULT", "Model", "build_model"]

SPECIFICATION_FAULT = "the Sail must read only its source registers, and then write rd"

_C = Path(__file__).parents[1] / "c"
_ROW, _ANSWER = struct.Struct("<4Q"), struct.Struct("<qQ")
_FAULTS = {-1: SPECIFICATION_FAULT, -2: "the Sail stops at a failed assertion or an incomplete match"}


def _cc(arguments: Sequence[str | Path], folder: Path) -> None:
    cc = toolchain.require("cc")
    process.run([cc.path, "-fPIC", "-fvisibility=hidden", "-pipe", *arguments], cwd=folder, env=cc.env)


def _runtime() -> Path:
    """What all models share: Sail's C library, and the program that feeds a model rows."""

    def fill(folder: Path) -> None:
        library = library_folder()
        for header in library.glob("*.h"):
            (folder / header.name).write_bytes(header.read_bytes())
        _cc(["-O2", "-w", "-c", f"-I{library}", library / "sail.c"], folder)
        _cc(
            ["-O2", "-Wall", "-Wextra", "-Werror", _C / "sail_model_runner.c", "-ldl", "-o", "runner"], folder
        )

    tools = toolchain.require("sail"), toolchain.require("cc")
    return cache.build(
        "sail-runtime", cache.digest(tools, str(tools[1].path), _C / "sail_model_runner.c"), fill
    )


@dataclass(frozen=True)
class Model:
    digest: str
    # Exports isecheck_model_init and isecheck_model_step.
    library: Path = field(compare=False)

    def _run(self, mode: str, rows: Sequence[Operands], timeout: float) -> bytes:
        packed = b"".join(_ROW.pack(*row) for row in rows)
        return process.run([_runtime() / "runner", self.library, mode], stdin=packed, timeout=timeout).stdout

    def evaluate(self, rows: Sequence[Operands], timeout: float = process.BUILD_SECONDS) -> list[int | None]:
        """The value of rd for each row, or None where the word is illegal."""
        results: list[int | None] = []
        for row, (status, rd) in zip(
            rows, _ANSWER.iter_unpack(self._run("step", rows, timeout)), strict=True
        ):
            if status < 0:
                raise ToolError(f"on the word {row.insn:#010x}, {_FAULTS[status]}")
            results.append(rd if status else None)
        return results

    def describe(self, words: Sequence[int]) -> list[str | None]:
        """Each word's constructor and assembly text: None if it is illegal, empty if it has no text."""
        output = self._run("describe", [Operands(word) for word in words], process.BUILD_SECONDS)
        return [None if line == "-" else line for line in output.decode(errors="replace").split("\n")[:-1]]


def build_model(ise: Ise, step: str, spec_digest: str) -> Model:
    cc = toolchain.require("cc")
    key = cache.digest(spec_digest, step, cc, _C / "sail_model.c")

    def fill(entry: Path) -> None:
        runtime = _runtime()
        with cache.scratch() as folder:
            kept = ["--c-preserve", "isecheck_step_in_c", "--c-preserve", "isecheck_describe"]
            Workspace(ise, folder).run(["-c", "-O", "--c-no-main", "--c-no-rts", *kept, "-o", "model"], step)
            sources: list[str | Path] = ["model.c", _C / "sail_model.c", runtime / "sail.o"]
            options = ["-O1", "-w", "-shared", "-Wl,--no-undefined", "-I.", f"-I{runtime}"]
            # A model has no memory and loads no ELF file, so Sail's library is all that it needs.
            options += ["-Dsetup_rts=setup_library", "-Dcleanup_rts=cleanup_library"]
            _cc([*options, *sources, "-lgmp", "-o", entry / "model.so"], folder)

    # The library finds GMP by the compiler's own path.
    return Model(key, cache.build("sail-model", cache.digest(key, str(cc.path)), fill) / "model.so")
