"""An algorithm's reference C, built for the host and run in a child process."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from isecheck.backends.software import c_sources
from isecheck.backends.software.c_snapshot import Copy
from isecheck.backends.software.calls import HARNESS, driver_defines, prepare, replies
from isecheck.errors import InputError, ToolError, ToolKilled, ToolTimeout
from isecheck.records.algorithm import Algorithm
from isecheck.records.call import Batch, Blame, Call, CallFault
from isecheck.resources import shown
from isecheck.runtime import cache, process
from isecheck.runtime.toolchain import Tool, require

__all__ = ["Reference", "build", "run"]

_SANITIZED = (
    "-O1", "-g", "-fsanitize=address,undefined", "-fno-sanitize-recover=all",
    "-static-libasan", "-static-libubsan",
)  # fmt: skip
# LeakSanitizer needs ptrace, which containers often forbid.
_ENVIRONMENT = {"ASAN_OPTIONS": "detect_leaks=0"}
_SHOWN_LINES = 12


@dataclass(frozen=True)
class Reference:
    algorithm: Algorithm
    # Covers the sources, their headers, the driver and the compiler.
    digest: str
    program: Path = field(compare=False)

    def run(self, calls: Sequence[Call], timeout: float = process.BUILD_SECONDS) -> Batch:
        requests = [prepare(self.algorithm, call) for call in calls]
        with cache.scratch() as folder:
            asked, answered = folder / "requests", folder / "replies"
            asked.write_bytes(b"".join(request.header + request.arena for request in requests))
            answered.touch()
            try:
                argv = [self.program, asked, answered]
                said = process.run(argv, env=_ENVIRONMENT, timeout=timeout, check=False).text
            except (ToolTimeout, ToolKilled):
                raise
            except ToolError as error:
                said = str(error)
            data = answered.read_bytes()
        answers = tuple(r.answer(reply) for r, reply in zip(requests, replies(requests, data), strict=False))
        return Batch(answers, _crash(said) if len(answers) < len(calls) else None)


def _crash(said: str) -> CallFault:
    lines = [line for line in said.splitlines() if line.strip("= ")]
    first = next((n for n, line in enumerate(lines) if re.search("ERROR|runtime error", line)), 0)
    details = {"output": "\n".join(lines[first : first + 6])} if lines else {}
    return CallFault(Blame.REFERENCE, "crash", "the reference C crashed", details)


def _compile(compiler: Tool, arguments: Sequence[str | Path], algorithm: Algorithm, copy: Copy) -> bytes:
    """What the compiler refuses is a fault of the algorithm's sources."""
    # The harness is for a user's reference C, which finds crypto_api.h there.
    command: list[str | Path] = [compiler.path, *copy.options, "-I", HARNESS, *arguments]
    home = copy.path(algorithm.sources[0].parent)
    finished = process.run(command, cwd=home, env=compiler.env, check=False)
    if finished.refused():
        lines = copy.restored(finished.stderr).decode(errors="replace").strip().splitlines()
        first = next((n for n, line in enumerate(lines) if re.search("error|undefined", line)), 0)
        said = "\n".join(lines[first : first + _SHOWN_LINES])
        raise InputError(f"{shown(algorithm.manifest)}: its sources do not build:\n{said}")
    return finished.stdout


def build(algorithm: Algorithm, sanitize: bool = False) -> Reference:
    """With `sanitize`, under AddressSanitizer and UndefinedBehaviorSanitizer. Raises InputError."""
    compiler = require("cc")
    defines = driver_defines(algorithm, [kernel.reference for kernel in algorithm.kernels])
    flags = [*(_SANITIZED if sanitize else ["-O2"]), "-std=gnu11", "-DISECHECK_ON_HOST"]
    flags += [f"-D{name}={value}" for name, value in defines.items()]
    snapshot = c_sources.sources(algorithm)
    if snapshot.computed:
        # Only names are taken from this look at the user's own files.
        command: list[str | Path] = [compiler.path, *flags, "-I", HARNESS, "-E", *algorithm.sources]
        snapshot.learn(process.run(command, env=compiler.env, check=False).stdout)
    with snapshot.copied() as copy:
        sources = [copy.path(source) for source in algorithm.sources]
        text = _compile(compiler, [*flags, "-E", "-P", *sources], algorithm, copy)
        own = [(source.name, copy.restored(source.read_bytes())) for source in sources]
        key = cache.digest(flags, HARNESS, compiler, own, copy.key(text))

        def fill(folder: Path) -> None:
            driver = [HARNESS / "host_main.c", HARNESS / "call.c"]
            _compile(
                compiler, [*flags, "-o", folder / "reference", *driver, *sources, "-lm"], algorithm, copy
            )

        return Reference(algorithm, key, cache.build("reference", key, fill) / "reference")


def run(
    algorithm: Algorithm,
    calls: Sequence[Call],
    sanitize: bool = False,
    timeout: float = process.BUILD_SECONDS,
) -> Batch:
    return build(algorithm, sanitize).run(calls, timeout)
