"""Ibex's sources, edited to host a unit, with isecheck's own modules around them."""

import functools
import tomllib
from collections.abc import Callable, Mapping
from pathlib import Path

from isecheck.errors import SetupError
from isecheck.records.instruction import Instruction, InstructionSet
from isecheck.records.ise import Unit
from isecheck.records.words import merged
from isecheck.resources import ROOT
from isecheck.runtime import toolchain
from isecheck.runtime.templates import render

__all__ = ["DEFINES", "PACKAGE", "RELEASE", "SOURCES", "edited", "release", "sources"]

SOURCES = ROOT / "rtl" / "ibex"
PACKAGE, RELEASE = "pythondata-cpu-ibex", "0.0.post2937"
DEFINES = ("SYNTHESIS", "RVFI")

_IN_PACKAGE = "pythondata_cpu_ibex/system_verilog"
_PRIMITIVES = "vendor/lowrisc_ip/ip/prim/rtl"
_HEADERS = (
    f"{_PRIMITIVES}/prim_assert.sv",
    f"{_PRIMITIVES}/prim_assert_dummy_macros.svh",
    f"{_PRIMITIVES}/prim_assert_sec_cm.svh",
    f"{_PRIMITIVES}/prim_flop_macros.sv",
    "vendor/lowrisc_ip/dv/sv/dv_utils/dv_fcov_macros.svh",
)
_MODULES = (
    "pkg", "alu", "compressed_decoder", "controller", "counter", "csr", "cs_registers", "decoder", "ex_block",
    "fetch_fifo", "id_stage", "if_stage", "load_store_unit", "multdiv_fast", "prefetch_buffer",
    "register_file_ff", "wb_stage", "core",
)  # fmt: skip
_OURS = ("ibex_pkg", "ibex_port", "ibex_rvfi", "renaming_registers", "ibex")

# The fields of `uses_t`.
_USES: Mapping[str, Callable[[Instruction], bool]] = {
    "writes_rd": lambda instruction: instruction.writes_rd,
    "rs3_is_sp": lambda instruction: "rs3" in instruction.implicit,
    "reads_rs3": lambda instruction: "rs3" in instruction.sources,
    "reads_rs2": lambda instruction: "rs2" in instruction.registers,
    "reads_rs1": lambda instruction: "rs1" in instruction.registers,
}


def sources(unit: Unit | None = None, table: InstructionSet | None = None) -> dict[str, str]:
    """By file name and in reading order, all of `isecheck_ibex`. Read it with DEFINES, from one folder.

    With a unit and its table there is an `isecheck_ibex_unit` too, which needs the unit's own files.
    """
    texts = edited(_published(), tomllib.loads((SOURCES / "edits.toml").read_text())["edits"])
    texts |= {f"isecheck_{name}.sv": (SOURCES / f"isecheck_{name}.sv").read_text() for name in _OURS}
    if unit and table:
        uses = {
            name: merged(pattern for each in filter(applies, table.instructions) for pattern in each.patterns)
            for name, applies in _USES.items()
        }
        texts["isecheck_ibex_unit.sv"] = render(SOURCES / "isecheck_ibex_unit.sv.j2", unit=unit, uses=uses)
    return texts


def edited(texts: Mapping[str, str], edits: list[dict[str, str]]) -> dict[str, str]:
    """The files with each edit's anchor replaced. Raises SetupError unless it is there exactly once."""
    result = dict(texts)
    for edit in edits:
        name, anchor = edit["file"], edit["anchor"]
        if (count := result[name].count(anchor)) != 1:
            raise SetupError(
                f"Ibex's {name} has {anchor!r} {count} times, not once; isecheck needs {PACKAGE} {RELEASE}"
            )
        result[name] = result[name].replace(anchor, edit["becomes"])
    return result


def release() -> str:
    """The version of the installed package. Raises SetupError."""
    return _installed()[1]


@functools.cache
def _installed() -> tuple[Path, str]:
    # Imported here because it is slow, and most runs need no Ibex.
    import importlib.metadata

    try:
        package = importlib.metadata.distribution(PACKAGE)
    except importlib.metadata.PackageNotFoundError as error:
        raise SetupError(f"the Python package {PACKAGE}, which holds Ibex, is missing") from error
    return Path(str(package.locate_file(_IN_PACKAGE))), package.version


def _published() -> dict[str, str]:
    root, version = _installed()
    toolchain.note_used("ibex", version)
    paths = [root / name for name in (*_HEADERS, *(f"rtl/ibex_{module}.sv" for module in _MODULES))]
    try:
        return {path.name: path.read_text(encoding="utf-8") for path in paths}
    except OSError as error:
        raise SetupError(f"cannot read Ibex; isecheck needs {PACKAGE} {RELEASE}: {error}") from error
