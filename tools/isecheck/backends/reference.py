"""An algorithm's reference C, built for the host and run in a child process."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from isecheck import cache, process
from isecheck.backends.c_sources import compile_sources, source_digest
from isecheck.backends.calls import HARNESS, driver_defines, prepare, replies
from isecheck.errors import ToolError, ToolKilled, ToolTimeout
from isecheck.records.algorithm import Algorithm
from isecheck.records.call import Batch, Blame, Call, Fault
from isecheck.toolchain import require

__all__ = ["Reference", "build", "run"]

_SANITIZED = (
    "-O1", "-g", "-fsanitize=address,undefined", "-fno-sanitize-recover=all",
    "-static-libasan", "-static-libubsan",
)  # fmt: skip
# LeakSanitizer needs ptrace, which containers often forbid.
_ENVIRONMENT = {"ASAN_OPTIONS": "detect_leaks=0"}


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


def _crash(said: str) -> Fault:
    lines = [line for line in said.splitlines() if line.strip("= ")]
    first = next((n for n, line in enumerate(lines) if re.search("ERROR|runtime error", line)), 0)
    details = {"output": "\n".join(lines[first : first + 6])} if lines else {}
    return Fault(Blame.REFERENCE, "crash", "the reference C crashed", details)


def build(algorithm: Algorithm, sanitize: bool = False) -> Reference:
    """With `sanitize`, under AddressSanitizer and UndefinedBehaviorSanitizer. Raises InputError."""
    compiler = require("cc")
    defines = driver_defines(algorithm, [kernel.reference for kernel in algorithm.kernels])
    flags = [*(_SANITIZED if sanitize else ["-O2"]), "-std=gnu11", "-DISECHECK_ON_HOST"]
    flags += [f"-D{name}={value}" for name, value in defines.items()]
    # The harness is for a user's reference C, which finds crypto_api.h there.
    options: list[str | Path] = [*flags, "-I", HARNESS]
    driver = [HARNESS / "host_main.c", HARNESS / "call.c"]
    key = cache.digest(
        flags, HARNESS, source_digest(compiler, options, algorithm.sources, algorithm.manifest)
    )

    def fill(folder: Path) -> None:
        arguments = [*options, "-o", "reference", *driver, *algorithm.sources, "-lm"]
        compile_sources(compiler, arguments, algorithm.manifest, folder)

    return Reference(algorithm, key, cache.build("reference", key, fill) / "reference")


def run(
    algorithm: Algorithm,
    calls: Sequence[Call],
    sanitize: bool = False,
    timeout: float = process.BUILD_SECONDS,
) -> Batch:
    return build(algorithm, sanitize).run(calls, timeout)
