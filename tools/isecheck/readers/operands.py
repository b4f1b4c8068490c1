"""Reads what an algorithm.toml says about numbers: [arithmetic], [operands], and a kernel's use of them."""

import re
from collections.abc import Mapping

from isecheck.errors import suggestion
from isecheck.readers.toml import Section
from isecheck.records.operand import Arithmetic, Operand, Relation

__all__ = ["MAX_BYTES", "bounded", "kernel_operands", "read_arithmetic", "read_operands"]

MAX_BYTES = 4096
_MAX_MODULUS_BITS = 4096


def bounded(table: Section, key: str, least: int, most: int, default: int | None = None) -> int:
    if key not in table.values and default is not None:
        return default
    if not least <= table.need(key, int) <= most:
        raise table.error(key, f"must be from {least} to {most}")
    return table.need(key, int)


def _number(table: Section, key: str) -> int:
    """TOML's integers stop at 64 bits, so a longer one is a string, which may be split into lines."""
    if type(table.values.get(key)) is int and table.need(key, int) >= 0:
        return table.need(key, int)
    digits = re.sub(r"[\s_]", "", str(table.values.get(key)))
    if not re.fullmatch("0[xX][0-9a-fA-F]+", digits):
        missing = "is missing; it " * (key not in table.values)
        raise table.error(key, f'{missing}must be an integer from 0 up, or a string such as "0x7fed"')
    return int(digits, 16)


def read_arithmetic(top: Section) -> Arithmetic | None:
    if "arithmetic" not in top.values:
        if "operands" in top.values:
            raise top.error("arithmetic", "is missing; operands need its modulus and radices")
        return None
    table = top.section("arithmetic")
    table.allow("modulus", "radices", "montgomery")
    modulus, radices = _number(table, "modulus"), table.items("radices", int)
    if modulus < 3 or modulus.bit_length() > _MAX_MODULUS_BITS:
        raise table.error("modulus", f"must be at least 3, and have at most {_MAX_MODULUS_BITS} bits")
    if not 1 <= len(radices) <= 8 or not all(8 <= radix <= 64 for radix in radices):
        raise table.error("radices", "must hold 1 to 8 widths of a limb, each from 8 to 64 bits")
    return Arithmetic(modulus, tuple(radices), table.get("montgomery", bool, False))


def _operand(table: Section) -> Operand:
    table.allow("bytes", "largest", "count", "radix")
    size = bounded(table, "bytes", 1, MAX_BYTES)
    largest = _number(table, "largest") if "largest" in table.values else 256**size - 1
    if largest >= 256**size:
        raise table.error("largest", f"does not fit in {size} bytes")
    radix = bounded(table, "radix", 1, 8 * size) if "radix" in table.values else None
    return Operand(size, largest, bounded(table, "count", 1, MAX_BYTES // size, default=1), radix)


def read_operands(top: Section) -> dict[str, Operand]:
    table = top.section("operands")
    return {name: _operand(table.section(name)) for name in table.values}


def kernel_operands(
    table: Section, known: Mapping[str, Operand]
) -> tuple[int, tuple[Operand, ...], Relation | None]:
    """The size of a kernel's input, its operands, and what it computes."""
    names = table.items("operands", str)
    for name in names:
        if name not in known:
            raise table.error(
                "operands", f'names "{name}", which is not under [operands]{suggestion(name, known)}'
            )
    operands, relation = tuple(known[name] for name in names), None
    if "computes" in table.values:
        relation = Relation(table.choice("computes", [one.value for one in Relation]))
        if len(operands) != relation.arity or any(one.count > 1 and not one.radix for one in operands):
            raise table.error(
                "computes", f"is a {relation}, so needs {relation.arity} operands, each one value"
            )
    if ("factor" in table.values) != (relation is Relation.MULTIPLE):
        raise table.error("factor", 'goes with computes = "multiple", and only with that')
    size = sum(operand.size * operand.count for operand in operands)
    if size > MAX_BYTES:
        raise table.error("operands", f"take more than the limit of {MAX_BYTES} bytes")
    if operands and table.get("input_bytes", int, size) != size:
        raise table.error("input_bytes", f"is not the {size} bytes of the operands; leave it out")
    return size or bounded(table, "input_bytes", 1, MAX_BYTES), operands, relation
