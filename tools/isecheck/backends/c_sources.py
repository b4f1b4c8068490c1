"""What the builds of reference C and of kernels share: users' sources, and the errors in them."""

import re
from collections.abc import Sequence
from pathlib import Path

from isecheck import cache, process
from isecheck.errors import InputError
from isecheck.resources import shown
from isecheck.toolchain import Tool

__all__ = ["compile_sources", "source_digest"]

_ASSEMBLER_INCLUDE = re.compile(rb'\.(?:include|incbin)\s+\\?"([^"\\\n]+)', re.IGNORECASE)
_SHOWN_LINES = 12


def compile_sources(
    compiler: Tool, arguments: Sequence[str | Path], manifest: Path, cwd: Path | None = None
) -> bytes:
    """Run the compiler. What it refuses is a fault of the manifest's sources."""
    finished = process.run([compiler.path, *arguments], cwd=cwd, env=compiler.env, check=False)
    if finished.refused():
        lines = finished.stderr.decode(errors="replace").strip().splitlines()
        first = next((n for n, line in enumerate(lines) if re.search("error|undefined", line)), 0)
        said = "\n".join(lines[first : first + _SHOWN_LINES])
        raise InputError(f"{shown(manifest)}: its sources do not build:\n{said}")
    return finished.stdout


def source_digest(
    compiler: Tool, flags: Sequence[str | Path], sources: Sequence[Path], manifest: Path
) -> str:
    """Covers the sources and all that they include, wherever that is."""
    plain = [path for path in sources if path.suffix == ".s"]
    others = [path for path in sources if path.suffix != ".s"]
    texts = [compile_sources(compiler, [*flags, "-E", "-P", *others], manifest)]
    texts += [path.read_bytes() for path in plain]
    # The preprocessor does not follow the assembler's own directives.
    folders, seen = dict.fromkeys(path.parent for path in sources), set()
    for text in texts:
        for name in _ASSEMBLER_INCLUDE.findall(text):
            for path in (folder / name.decode(errors="replace") for folder in folders):
                if path not in seen and path.is_file():
                    seen.add(path)
                    texts.append(path.read_bytes())
    return cache.digest(compiler, list(sources), texts)
