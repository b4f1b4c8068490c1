"""Finds algorithms (algorithm.toml) and their implementations (kernels.toml), and reads both."""

import functools
import os
import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from isecheck.errors import InputError, suggestion
from isecheck.readers.manifest import builtin_names, example_names, load_ise, with_parts, with_rtl
from isecheck.readers.operands import MAX_BYTES, bounded, kernel_operands, read_arithmetic, read_operands
from isecheck.readers.toml import Section, load_manifest
from isecheck.records.algorithm import (
    BASE,
    Algorithm,
    Direction,
    Implementation,
    Kernel,
    Kind,
    KnownAnswers,
    Target,
)
from isecheck.records.ise import Ise
from isecheck.records.operand import Operand, fitted
from isecheck.resources import ROOT, shown

__all__ = [
    "NoImplementation",
    "algorithm_names",
    "all_implementations",
    "implementations_for",
    "is_builtin",
    "load_algorithm",
    "named_ise",
    "select",
]

_MANIFEST = "algorithm.toml"
_MODELS, _KERNELS = ROOT / "ref-models", ROOT / "arch-tests" / "kernels"
_C_NAME = re.compile(r"[A-Za-z_][A-Za-z0-9_]*")
_FOLDER_NAME = re.compile(r"\w[\w.+ -]*")
_CHECK_NAME = re.compile(r"(encrypt|decrypt|hash)(-\d+)?|forgery|constant-time|rerun")
_SIZES = {
    Kind.AEAD: ("key_bytes", "nonce_bytes", "tag_bytes"),
    **dict.fromkeys((Kind.HASH, Kind.XOF, Kind.CXOF), ("output_bytes",)),
    Kind.KERNELS: (),
}
# The base implementations are this ISE's kernels.
# On either XLEN, base kernels are verified with the ISE that has this Sail.
_BASE_SPEC = "zbkb"
_BASE_EXTENSIONS = (_BASE_SPEC, "zbkx")


class NoImplementation(InputError):
    """What was named has nothing to run on the core."""


def _size(section: Section, key: str) -> int:
    return bounded(section, key, 1, MAX_BYTES)


def _c_name(section: Section, key: str) -> str:
    if not _C_NAME.fullmatch(section.need(key, str)):
        raise section.error(key, "is not a C name")
    return section.need(key, str)


def _sources(section: Section, suffixes: Sequence[str]) -> tuple[Path, ...]:
    sources = tuple(dict.fromkeys(section.files("sources")))
    if not sources:
        raise section.error("sources", "names no file")
    for path in sources:
        if path.suffix not in suffixes:
            raise section.error("sources", f"names {path.name}; each must end in {' or '.join(suffixes)}")
    return sources


def _hex(table: Section, key: str, size: int) -> bytes:
    digits = "".join(table.need(key, str).split())
    if len(digits) != 2 * size or not re.fullmatch("[0-9a-fA-F]*", digits):
        raise table.error(key, f"must be {size} bytes in hexadecimal")
    return bytes.fromhex(digits)


def _vector(
    table: Section, size: int, output_bytes: int, operands: Sequence[Operand]
) -> tuple[str, bytes, bytes]:
    table.allow("name", "input", "output")
    data = _hex(table, "input", size)
    if fitted(operands, data) != data:
        raise table.error("input", "holds a number above its operand's largest")
    return table.get("name", str, table.prefix.rstrip(".")), data, _hex(table, "output", output_bytes)


def _kernel(kernels: Section, name: str, known: Mapping[str, Operand]) -> Kernel:
    if not _FOLDER_NAME.fullmatch(name):
        raise kernels.error(name, "must be named with letters, digits and hyphens")
    if _CHECK_NAME.fullmatch(name):
        raise kernels.error(name, "has the name of another check; choose another")
    table = kernels.section(name)
    table.allow(
        *("about", "function", "reference", "input_bytes", "output_bytes", "operands", "computes", "factor"),
        *("cycles", "on_request", "variable_time", "vectors", "block_cipher"),
    )
    size, operands, relation = kernel_operands(table, known)
    output_bytes = _size(table, "output_bytes")
    if not table.get("variable_time", str, "absent").strip():
        raise table.error("variable_time", "must say why the time depends on the input")
    direction = table.get("block_cipher", str, None)
    if direction is not None and (direction not in list(Direction) or size <= output_bytes):
        raise table.error("block_cipher", 'must be "encrypt" or "decrypt", for an input of a block and a key')
    return Kernel(
        name=name,
        about=table.get("about", str, name),
        function=_c_name(table, "function"),
        reference=_c_name(table, "reference" if "reference" in table.values else "function"),
        input_bytes=size,
        output_bytes=output_bytes,
        operands=operands,
        computes=relation,
        factor=bounded(table, "factor", 1, 2**63 - 1, default=0),
        cycles=bounded(table, "cycles", 1, 10**9, default=0),
        on_request=table.get("on_request", bool, False),
        variable_time=table.get("variable_time", str, None),
        vectors=tuple(_vector(one, size, output_bytes, operands) for one in table.sections("vectors")),
        block_cipher=Direction(direction) if direction else None,
    )


def _known_answers(table: Section) -> KnownAnswers:
    table.allow("sha256", "source", "first_bytes")
    if not re.fullmatch("[0-9a-fA-F]{64}", table.need("sha256", str)):
        raise table.error("sha256", "must be 64 hexadecimal digits")
    first = table.section("first_bytes")
    first.allow("Key", "Nonce", "PT", "AD", "Msg", "Z")
    for name in first.values:
        if not 0 <= first.need(name, int) <= 255:
            raise first.error(name, "must be from 0 to 255")
    return KnownAnswers(table.need("sha256", str).lower(), table.get("source", str, ""), dict(first.values))


def _read_algorithm(path: Path) -> Algorithm:
    top = load_manifest(path)
    kind = Kind(top.choice("kind", [kind.value for kind in Kind]))
    top.allow(
        *("version", "title", "kind", "sources", *_SIZES[kind], "block_bytes", "kernels", "known_answers"),
        *("arithmetic", "operands"),
    )
    blocks = top.items("block_bytes", int)
    if kind is not Kind.KERNELS and not blocks:
        raise top.error("block_bytes", "is missing; fuzzing aims at the multiples of these lengths")
    if len(blocks) > 16 or not all(1 <= block <= MAX_BYTES for block in blocks):
        raise top.error("block_bytes", f"must hold at most 16 lengths from 1 to {MAX_BYTES}")
    arithmetic, operands = read_arithmetic(top), read_operands(top)
    kernels = tuple(_kernel(top.section("kernels"), name, operands) for name in top.section("kernels").values)
    for kernel in kernels:
        if kernel.vectors and (kernel.optional or kind is not Kind.KERNELS):
            cause = 'need kind = "kernels", and a kernel that every implementation has'
            raise top.error(f"kernels.{kernel.name}.vectors", cause)
    if kind is Kind.KERNELS and all(kernel.optional for kernel in kernels):
        raise top.error("kernels", "is missing, and an algorithm of this kind has nothing else")
    sizes = {key: _size(top, key) for key in _SIZES[kind]}
    published = "known_answers" in top.values
    return Algorithm(
        name=top.file.parent.name,
        title=top.get("title", str, top.file.parent.name),
        kind=kind,
        sources=_sources(top, [".c"]),
        manifest=top.file,
        block_bytes=tuple(sorted(set(blocks))),
        kernels=kernels,
        known_answers=_known_answers(top.section("known_answers")) if published else None,
        arithmetic=arithmetic,
        **sizes,
    )


def _manifests(ise: Ise | None) -> dict[str, Path]:
    """An ISE's own algorithm hides a built-in one of the same name."""
    paths = [*sorted(_MODELS.glob(f"*/{_MANIFEST}")), *(ise.algorithms if ise else ())]
    return {path.parent.name: path for path in paths}


def algorithm_names(ise: Ise | None = None) -> list[str]:
    """The built-in algorithms, and the ISE's own."""
    return list(_manifests(ise))


def load_algorithm(argument: str, ise: Ise | None = None) -> Algorithm:
    """A built-in algorithm, one of the ISE's own, or the one in a folder."""
    known = _manifests(ise)
    if argument in known:
        return _read_algorithm(known[argument])
    for path in (Path(argument) / _MANIFEST, Path(argument)):
        if path.suffix == ".toml" and os.path.isfile(path):  # noqa: PTH113 - unlike Path's, it takes any name
            return _read_algorithm(path)
    hint = suggestion(argument, known) or f"; known: {', '.join(known)}"
    if argument in builtin_names():
        hint = f'; for the algorithms of that ISE, give "--ise {argument}"'
    raise InputError(f'"{argument}" is neither a known algorithm nor a folder with an {_MANIFEST}{hint}')


def _defines(table: Section) -> dict[str, str]:
    for name, value in table.values.items():
        if not _C_NAME.fullmatch(name):
            raise table.error(name, "is not a C name")
        if not isinstance(value, int | str) or not str(value).isprintable():
            raise table.error(name, "must be an integer or one line of text")
    return {name: str(int(v)) if isinstance(v, int) else v for name, v in table.values.items()}


def _implementation(table: Section, known: dict[str, Path], xlen: int) -> Implementation:
    table.allow(
        *("algorithm", "name", "ise", "xlen", "also_needs", "baseline", "sources", "defines"),
        *("lookup_tables", "max_cycles", "needs", "protection"),
        aliases={"files": "sources"},
    )
    ise = table.get("ise", str, None)
    name = table.get("name", str, ise or BASE)
    if "name" in table.values and not _FOLDER_NAME.fullmatch(name):
        raise table.error("name", "must be made of letters, digits and hyphens")
    for needed in table.items("also_needs", str):
        if needed not in builtin_names():
            hint = suggestion(needed, builtin_names())
            raise table.error("also_needs", f'names "{needed}", which is not a built-in ISE{hint}')
    for needed in table.items("needs", str):
        if needed not in _BASE_EXTENSIONS:
            cause = f'names "{needed}"; it takes "zbkb" and "zbkx", and other units go under "also_needs"'
            raise table.error("needs", cause)
    tables = table.get("lookup_tables", str, None)
    if tables is not None and not tables.strip():
        raise table.error("lookup_tables", "must say which tables secrets index, and why")
    max_cycles = table.get("max_cycles", int, Implementation.max_cycles)
    if not 1 <= max_cycles <= 10**9:
        raise table.error("max_cycles", "must be from 1 to 1000000000")
    return Implementation(
        algorithm=_read_algorithm(known[table.choice("algorithm", known)]),
        name=name,
        ise=ise,
        sources=_sources(table, [".c", ".S", ".s"]),
        manifest=table.file,
        xlen=table.choice("xlen", (32, 64)) if "xlen" in table.values else xlen,
        also_needs=tuple(table.items("also_needs", str)),
        baseline=table.get("baseline", str, BASE),
        defines=_defines(table.section("defines")),
        lookup_tables=tables,
        max_cycles=max_cycles,
        protection=table.get("protection", str, ""),
        needs=tuple(
            one
            for one in _BASE_EXTENSIONS
            if one in (*table.items("needs", str), *table.items("also_needs", str))
        ),
    )


def _read_implementations(paths: Iterable[Path], owner: Ise | None) -> list[Implementation]:
    found: dict[tuple[str, str], Implementation] = {}
    known = _manifests(owner)
    for path in paths:
        top = load_manifest(path)
        top.allow("version", "implementation")
        if not top.sections("implementation"):
            raise top.error("implementation", "is missing; each one starts with [[implementation]]")
        for table in top.sections("implementation"):
            one = _implementation(table, known, owner.xlen if owner else 32)
            if twin := found.get((one.algorithm.name, one.name)):
                cause = f'is "{one.name}" again; {shown(twin.manifest)} has one for {one.algorithm.name}'
                raise table.error("name", cause)
            found[one.algorithm.name, one.name] = one
    return list(found.values())


def is_builtin(implementation: Implementation) -> bool:
    return implementation.manifest.is_relative_to(_KERNELS)


@functools.cache
def _builtin_implementations() -> tuple[Implementation, ...]:
    return tuple(_read_implementations(sorted(_KERNELS.glob("*/kernels.toml")), None))


def all_implementations(ise: Ise | None = None) -> list[Implementation]:
    """The built-in implementations, and the ISE's own, which hide built-in ones of the same name."""
    builtin = _builtin_implementations()
    own = _read_implementations(ise.kernels, ise) if ise else []
    by_name = {(one.algorithm.name, one.name): one for one in [*builtin, *own]}
    return [by_name[key] for key in sorted(by_name)]


def implementations_for(ise: Ise, *, rivals: bool = True) -> list[Implementation]:
    """The ISE's own implementations, their baselines too, and the built-in ones of the Sail that it has.

    The rivals are the built-in base ones that are there only to compete for the fastest baseline.
    """
    everything = all_implementations(ise)
    specs = ise.builtin_names or ((ise.name,) if ise.manifest.is_relative_to(ROOT / "specs") else ())
    listed = [one for one in everything if one.manifest in ise.kernels]
    # A folder may have been renamed since its kernels.toml was written.
    renamed = not any(one.ise and one.ise in (ise.name, *specs) for one in listed)
    own = [one for one in listed if renamed or one.ise in (None, ise.name, *specs)]

    def needs_spec(one: Implementation) -> bool:
        return one.xlen == ise.xlen and not {one.ise or _BASE_SPEC, *one.also_needs}.isdisjoint(specs)

    baselines = {BASE, *(one.baseline for one in everything)}

    def is_wanted(one: Implementation) -> bool:
        return rivals or one.ise is not None or one.name in baselines

    return [one for one in everything if one in own or (needs_spec(one) and is_wanted(one))]


def named_ise(argument: str | None) -> Ise | None:
    """The ISE that --ise names, unless it names a base implementation."""
    bases = ({one.name for one in all_implementations()} | {BASE}) - {*builtin_names(), *example_names()}
    return None if argument is None or argument in bases else load_ise(argument)


def select(
    names: Sequence[str], ise_argument: str | None, rtl_files: Sequence[Path] = (), top: str | None = None
) -> list[Target]:
    """What ALGORITHM... and --ise name. The latter is an ISE, or the name of a base implementation."""
    ise = named_ise(ise_argument)
    algorithms = [load_algorithm(name, ise) for name in names]
    if ise:
        whole = [ise] if rtl_files or top else with_parts([ise])
        targets = [Target(one, part) for part in whole for one in implementations_for(part)]
    else:
        chosen = [one for one in all_implementations() if ise_argument in (None, one.name)]
        targets = [Target(one, load_ise(one.ise) if one.ise else None) for one in chosen]
    where = f' for "{ise_argument}"' if ise_argument else ""
    for algorithm in algorithms:
        if not any(target.algorithm == algorithm for target in targets):
            others = [one.name for one in all_implementations(ise) if one.algorithm == algorithm]
            hint = f"; it has {', '.join(others)}" if others else "; name its ISE's folder with --ise"
            raise NoImplementation(f"{algorithm.name} has no implementation{where}{hint}")
    if algorithms:
        targets = [target for target in targets if target.algorithm in algorithms]
    if not targets:
        raise InputError(f'there is no implementation{where}; an ise.toml names its own under "kernels"')
    if not rtl_files and top is None:
        return targets
    if len({target.ise.manifest for target in targets if target.ise}) != 1:
        raise InputError("--rtl and --top need exactly one ISE; name it with --ise")
    return [Target(t.implementation, with_rtl(t.ise, rtl_files, top)) for t in targets if t.ise]
