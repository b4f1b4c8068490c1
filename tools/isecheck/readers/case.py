"""Reads a case that `fuzz` saved."""

import json
from pathlib import Path

from isecheck.errors import InputError
from isecheck.readers.inputs import input_text
from isecheck.readers.text import MEBIBYTE
from isecheck.readers.toml import Section
from isecheck.records.algorithm import Algorithm
from isecheck.records.call import Call, Offsets, Operation
from isecheck.records.case import CASE_VERSION, CONSTANT_TIME, FORGED_PARTS, Forgery, FuzzCase, SavedCase
from isecheck.resources import shown

__all__ = ["read_case", "saved_names"]

_FIELDS = ("message", "associated", "key", "nonce")


def _load(path: Path) -> Section:
    try:
        values = json.loads(input_text(path, 16 * MEBIBYTE))
    except (ValueError, RecursionError) as error:
        raise InputError(f"{shown(path)}: is not JSON: {error}") from error
    if not isinstance(values, dict) or "calls" not in values:
        raise InputError(f'{shown(path)}: is not a case that "isecheck fuzz" saved')
    top = Section(path, "", values)
    if top.need("version", int) != CASE_VERSION:
        raise top.error("version", f"is {values['version']}, but this isecheck reads {CASE_VERSION}")
    top.allow("version", "algorithm", "implementation", "check", "calls", "compared_with")
    return top


def _bytes(table: Section, key: str, length: int | None = None) -> bytes:
    try:
        value = bytes.fromhex(table.get(key, str, ""))
    except ValueError as error:
        raise table.error(key, "must be pairs of hexadecimal digits") from error
    if length is not None and len(value) != length:
        raise table.error(key, f"must be {length} bytes long, not {len(value)}")
    return value


def _below(table: Section, key: str, limit: int) -> int:
    if not 0 <= table.get(key, int, 0) < limit:
        raise table.error(key, f"must be from 0 to {limit - 1}")
    return table.get(key, int, 0)


def _case(table: Section, algorithm: Algorithm) -> FuzzCase:
    table.allow(
        "operation", *_FIELDS, "output_bytes", "kernel", "offsets", "in_place", "null_if_empty", "forgery"
    )
    possible = [*algorithm.kind.operations, *[Operation.KERNEL] * bool(algorithm.kernels)]
    operation = Operation(table.choice("operation", [one.value for one in possible]))
    kernel = None
    if operation is Operation.KERNEL:
        kernel = algorithm.kernel(table.choice("kernel", [one.name for one in algorithm.kernels]))
    offsets = table.section("offsets")
    offsets.allow(*Offsets._fields)
    call = Call(
        operation,
        message=_bytes(table, "message", kernel.input_bytes if kernel else None),
        associated=_bytes(table, "associated"),
        key=_bytes(table, "key", 0 if kernel else algorithm.key_bytes),
        nonce=_bytes(table, "nonce", 0 if kernel else algorithm.nonce_bytes),
        output_bytes=_below(table, "output_bytes", MEBIBYTE) if "output_bytes" in table.values else None,
        kernel=kernel.name if kernel else None,
        offsets=Offsets(*(_below(offsets, name, 16) for name in Offsets._fields)),
        in_place=table.get("in_place", bool, False),
        null_if_empty=table.get("null_if_empty", bool, False),
    )
    if "forgery" not in table.values:
        return FuzzCase(call)
    if operation is not Operation.DECRYPT:
        raise table.error("forgery", "is only for decryption")
    forged = table.section("forgery")
    forged.allow("part", "position", "mask")
    position = _below(forged, "position", MEBIBYTE)
    return FuzzCase(call, Forgery(forged.choice("part", FORGED_PARTS), position, _bytes(forged, "mask")))


def saved_names(path: Path) -> tuple[str, str]:
    """The algorithm and the implementation that the case was found in."""
    top = _load(path)
    return top.need("algorithm", str), top.need("implementation", str)


def read_case(path: Path, algorithm: Algorithm) -> SavedCase:
    top = _load(path)
    top.choice("algorithm", [algorithm.name])
    calls, others = (tuple(_case(t, algorithm) for t in top.sections(k)) for k in ("calls", "compared_with"))
    if not calls:
        raise top.error("calls", "is empty")
    if len(others) != (len(calls) if top.need("check", str) == CONSTANT_TIME and others else 0):
        raise top.error("compared_with", f'is for "{CONSTANT_TIME}", and must be as long as "calls"')
    return SavedCase(algorithm.name, top.need("implementation", str), top.need("check", str), calls, others)
