"""Builds the C model that Sail generates, and evaluates it."""

import contextlib
import enum
import functools
import shutil
import struct
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from isecheck.backends.sail.compiler import Workspace, library_folder
from isecheck.backends.sail.step import StepFunction
from isecheck.errors import ToolError
from isecheck.records.instruction import Operands
from isecheck.records.ise import Ise
from isecheck.records.sequence import MAX_ACCESSES, Access, Effect, Step
from isecheck.runtime import cache, process, toolchain

__all__ = [
    "SPECIFICATION_FAULT",
    "STATEFUL_FAULT",
    "WRAPPED",
    "Model",
    "RegisterUse",
    "Stepper",
    "build_model",
]

_ORDER = "the Sail must read only its source registers, and then write rd"
SPECIFICATION_FAULT = (
    f"{_ORDER}; a clause that reads X(rd) or writes X(rd + 1) must do so whatever its operands"
)
STATEFUL_FAULT = (
    f"{_ORDER} if it has one; it may make {MAX_ACCESSES} memory accesses, "
    "and a clause that reads X(sp) or X(rd) must do so whatever its operands and state"
)

_C = Path(__file__).with_name("c")
_ROW, _ANSWER = struct.Struct("<4Q"), struct.Struct("<qQQ")
_STOPPED = -2
_FAULTS = {
    -1: SPECIFICATION_FAULT,
    _STOPPED: "the Sail stops, as at a failed assertion or match; `isecheck prove` gives the line",
}
# The functions of Sail's library that sail_model.c wraps. Whatever links it must name them.
WRAPPED = ("ediv_int", "emod_int", "tdiv_int", "tmod_int", "arith_shiftr")
_RECYCLED = (
    *(f"__gmpz_{name}" for name in ("init", "init_set_ui", "init_set_si", "clear")),
    "create_lbits",
    "kill_lbits",
)
_SHARED = _C / "sail_model_runner.c", _C / "recycling.c"
# The structures of sail_model_runner.c, and where a request starts from.
_REQUEST, _EFFECT = struct.Struct("<9Q"), struct.Struct("<q9Q6B2xQ")
_FROM_LAST, _FROM_RESET, _FROM_STATE = range(3)
_PRESERVED = ("step_in_c", "describe", "shapes", "get_state", "set_state", "state_bits")


class RegisterUse(enum.Flag):
    WROTE_RD = enum.auto()
    READ_SP = enum.auto()
    READ_RD = enum.auto()
    WROTE_RD2 = enum.auto()


# From a state and a step to its effect.
Stepper = Callable[[int, Step], Effect]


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
        strict = "-O2", "-Wall", "-Wextra", "-Werror"
        _cc([*strict, "-c", "-isystem", library, _C / "recycling.c"], folder)
        _cc([*strict, _C / "sail_model_runner.c", "-ldl", "-o", "runner"], folder)

    tools = toolchain.require("sail"), toolchain.require("cc")
    return cache.build("sail-runtime", cache.digest(tools, str(tools[1].path), _SHARED), fill)


def _request(state: int | None, step: Step, size: int) -> bytes:
    start = _FROM_RESET if step.reset else _FROM_LAST if state is None else _FROM_STATE
    loads = (*step.loads, *[0] * MAX_ACCESSES)[:MAX_ACCESSES]
    request = _REQUEST.pack(*step.operands, *loads, start)
    return request + state.to_bytes(size, "little") if state is not None and start == _FROM_STATE else request


@dataclass(frozen=True)
class Model:
    digest: str
    # Exports the functions of sail_model.c. Beside it are model.c and model.h, as Sail wrote them.
    library: Path = field(compare=False)
    stateful: bool = False
    xlen: int = 32

    def _call(self, mode: str, packed: bytes = b"", timeout: float = process.BUILD_SECONDS) -> bytes:
        return process.run([_runtime() / "runner", self.library, mode], stdin=packed, timeout=timeout).stdout

    def _run(self, mode: str, rows: Sequence[Operands], timeout: float) -> bytes:
        return self._call(mode, b"".join(_ROW.pack(*row) for row in rows), timeout)

    def evaluate(self, rows: Sequence[Operands], timeout: float = process.BUILD_SECONDS) -> list[int | None]:
        """The result of each row, as InstructionSet.result_bits says, or None where the word is illegal."""
        if self.stateful:
            raise ToolError("this check takes each instruction alone, but the ISE has state or memory")
        results: list[int | None] = []
        for row, (status, rd, rd2) in zip(
            rows, _ANSWER.iter_unpack(self._run("step", rows, timeout)), strict=True
        ):
            if status < 0:
                raise ToolError(f"on the word {row.insn:#010x}, {_FAULTS[status]}")
            results.append(rd | rd2 << self.xlen if status else None)
        return results

    def run(
        self, steps: Sequence[Step], state: int | None = None, timeout: float = process.BUILD_SECONDS
    ) -> list[Effect]:
        """The effects of one sequence, which starts from reset or from the given state."""
        return self.run_from([(None if n else state, step) for n, step in enumerate(steps)], timeout)

    def run_from(
        self, steps: Sequence[tuple[int | None, Step]], timeout: float = process.BUILD_SECONDS
    ) -> list[Effect]:
        """The effect of each step on the state beside it. None stands for what the step before left."""
        answers = zip(steps, self._answers(steps, timeout), strict=True)
        return [self._effect(step, *answer) for (_, step), answer in answers]

    def stops(self, steps: Sequence[tuple[int, Step]], timeout: float) -> list[bool]:
        """Whether the Sail stops at each step, as it may from a state that reset does not lead to."""
        return [answer[0] == _STOPPED for answer, _ in self._answers(steps, timeout)]

    @contextlib.contextmanager
    def stepper(self, timeout: float = process.BUILD_SECONDS) -> Iterator[Stepper]:
        """For a caller that needs each step's effect on a state before it can choose the next."""
        size = len(self._call("reset"))
        with process.dialogue([_runtime() / "runner", self.library, "dialogue"], timeout) as ask:

            @functools.cache
            def effect(state: int, step: Step) -> Effect:
                output = ask(_request(state, step, size), _EFFECT.size + size)
                return self._effect(
                    step, _EFFECT.unpack_from(output), int.from_bytes(output[_EFFECT.size :], "little")
                )

            yield effect

    def _effect(self, step: Step, answer: tuple[Any, ...], state: int) -> Effect:
        status, rd, count, use, rd2 = *answer[:2], *answer[14:]
        rd, wrote_rd = rd | rd2 << self.xlen, RegisterUse.WROTE_RD in RegisterUse(use)
        if status < 0:
            fault = STATEFUL_FAULT if self.stateful and status == -1 else _FAULTS[status]
            raise ToolError(f"on the word {step.operands.insn:#010x}, {fault}")
        accesses = tuple(Access(bool(answer[10 + k]), answer[2 + k], answer[6 + k]) for k in range(count))
        return Effect(bool(status), rd if status and wrote_rd else None, state, accesses)

    def register_use(self, steps: Sequence[tuple[int, Step]]) -> list[RegisterUse | None]:
        """Of each step on the state beside it, even if that is a fault. None where it does not retire."""
        answers = (answer for answer, _ in self._answers(steps, process.BUILD_SECONDS))
        return [None if answer[0] in (0, _STOPPED) else RegisterUse(answer[15]) for answer in answers]

    def _answers(
        self, steps: Iterable[tuple[int | None, Step]], timeout: float
    ) -> Iterator[tuple[tuple[Any, ...], int]]:
        size = len(self._call("reset"))
        packed = b"".join(_request(state, step, size) for state, step in steps)
        output = self._call("sequence", packed, timeout)
        for end in range(_EFFECT.size, len(output) + 1, _EFFECT.size + size):
            after = int.from_bytes(output[end : end + size], "little")
            yield _EFFECT.unpack_from(output, end - _EFFECT.size), after

    def reset_state(self) -> int:
        return int.from_bytes(self._call("reset"), "little")

    def shapes(self) -> list[list[str]]:
        """Each register's type: bool, bits N, vector N M, or other."""
        return [line.split() for line in self._call("shapes").decode().splitlines()]

    def describe(self, words: Sequence[int]) -> list[str | None]:
        """Each word's constructor and assembly text: None if it is illegal, empty if it has no text."""
        output = self._run("describe", [Operands(word) for word in words], process.BUILD_SECONDS)
        return [None if line == "-" else line for line in output.decode(errors="replace").split("\n")[:-1]]


def build_model(ise: Ise, step: StepFunction, stateful: bool) -> Model:
    cc = toolchain.require("cc")
    key = cache.digest(step.digest, cc, _C / "sail_model.c", _C / "recycling.c")

    def fill(entry: Path) -> None:
        runtime = _runtime()
        with cache.scratch() as folder:
            kept = [word for name in _PRESERVED for word in ("--c-preserve", f"isecheck_{name}")]
            translate = ["-c", "-O", "--c-no-main", "--c-no-rts", *kept, "-o", "model"]
            Workspace(ise, folder).run(translate, step.in_c(), packing=bool(step.clauses.registers))
            sources: list[str | Path] = ["model.c", _C / "sail_model.c", *runtime.glob("*.o")]
            # Optimising doubles the time of this build, and a model spends its own time in GMP.
            options = ["-O0", "-w", "-shared", "-Wl,--no-undefined", "-I.", f"-I{runtime}"]
            # A model keeps no memory and loads no ELF file, so Sail's library is all that it needs.
            options += ["-Dsetup_rts=setup_library", "-Dcleanup_rts=cleanup_library"]
            options += [f"-Wl,--wrap={name}" for name in (*WRAPPED, *_RECYCLED)]
            _cc([*options, *sources, "-lgmp", "-o", entry / "model.so"], folder)
            for name in ("model.c", "model.h"):
                shutil.copy(folder / name, entry)

    # The library finds GMP by the compiler's own path.
    entry = cache.build("sail-model", cache.digest(key, str(cc.path)), fill)
    return Model(key, entry / "model.so", stateful, ise.xlen)
