"""What building others' code with the NIST/SUPERCOP API takes."""

import re
from collections.abc import Sequence
from pathlib import Path

from isecheck.backends.riscv_cc import LIBRARY, CompileError, Program, compile_objects
from isecheck.backends.software.c_snapshot import CSources
from isecheck.errors import InputError
from isecheck.records.algorithm import Implementation, Kind
from isecheck.resources import shown
from isecheck.runtime.disk import view

__all__ = [
    "API_SIZES", "TOLERANT", "check_api", "check_entry_points", "include_dirs", "is_host_program",
    "size_defines",
]  # fmt: skip

API_SIZES = LIBRARY / "api_sizes.c"
# It was written for a hosted compiler, and an older one. A main() of its own is left unused.
TOLERANT = (
    "-w", "-Wno-error", "-fbuiltin", "-fcommon", "-fno-strict-aliasing",
    "-Wno-implicit-function-declaration", "-Wno-implicit-int", "-Wno-int-conversion",
    "-Wno-incompatible-pointer-types", "-Wno-return-mismatch",
    "-Dmain=__attribute__((weak)) isecheck_unused_main",
)  # fmt: skip
_MAIN = re.compile(rb"\bmain\s*\([^;{}]{0,200}\{")
_DEFINITION = re.compile(rb"\bint\s+crypto_\w+\s*\([^;{}]{0,2000}\{")
_ENTRY_POINTS = {
    Kind.AEAD: ("crypto_aead_encrypt", "crypto_aead_decrypt"),
    Kind.HASH: ("crypto_hash",),
    Kind.XOF: ("crypto_xof",),
    Kind.CXOF: ("crypto_cxof",),
}


def include_dirs(implementation: Implementation) -> list[Path]:
    return [implementation.manifest.parent, LIBRARY / "include"]


def is_host_program(source: Path) -> bool:
    """Whether it has a main() and no entry point, as a test program does, which may well need a host."""
    text = view.current().read(source)
    return bool(_MAIN.search(text)) and not _DEFINITION.search(text)


def _sizes(implementation: Implementation) -> dict[str, int]:
    algorithm = implementation.algorithm
    if algorithm.kind is Kind.AEAD:
        sizes = {"CRYPTO_KEYBYTES": algorithm.key_bytes, "CRYPTO_NPUBBYTES": algorithm.nonce_bytes}
        return sizes | {"CRYPTO_ABYTES": algorithm.tag_bytes, "CRYPTO_NSECBYTES": 0}
    is_hash = algorithm.kind is Kind.HASH or implementation.fixed_output
    return {"CRYPTO_BYTES": algorithm.output_bytes} if is_hash else {}


def size_defines(implementation: Implementation) -> dict[str, str]:
    """For supercop.h, which cannot include an api.h that may have no guard."""
    return {f"ISECHECK_{name}": str(size) for name, size in _sizes(implementation).items()}


def check_api(implementation: Implementation, snapshot: CSources) -> None:
    """Raises InputError unless its api.h has the sizes of the algorithm."""
    algorithm, api = implementation.algorithm, shown(implementation.manifest)
    try:
        (sizes,) = compile_objects(
            [API_SIZES],
            implementation.xlen,
            (),
            include_dirs(implementation),
            options=TOLERANT,
            snapshot=snapshot,
        )
    except CompileError as error:
        said = str(error).partition("\n")[2]
        raise InputError(f"{api} does not give its sizes as constants:\n{said}") from error
    stated = {symbol.name.removeprefix("isecheck_"): symbol.size - 1 for symbol in Program(sizes).symbols}
    for name, size in _sizes(implementation).items():
        if name not in stated and size:
            raise InputError(f"{api} does not define {name}, which is {size} for {algorithm.name}")
        if stated.get(name, 0) != size:
            raise InputError(f"{api}: {name} is {stated[name]}, but {size} for {algorithm.name}")


def check_entry_points(implementation: Implementation, objects: Sequence[Path]) -> None:
    defined = {symbol.name for path in objects for symbol in Program(path).symbols if symbol.is_defined}
    for name in _ENTRY_POINTS[implementation.algorithm.kind]:
        if name not in defined:
            others = sorted(other for other in defined if other.startswith("crypto_"))
            found = f"; it defines {', '.join(others[:4])}" if others else ""
            folder, algorithm = shown(implementation.manifest.parent), implementation.algorithm.name
            raise InputError(f"{folder}: no source defines {name}, which {algorithm} needs{found}")
