"""The tables of a manifest's [rtl] whose values are Verilog: macros, parameters and the port map."""

import math
import re
from collections.abc import Iterator

from isecheck.readers.toml import Section

__all__ = ["IDENTIFIER", "parameter_value", "read_defines", "read_parameters", "read_port_map"]

IDENTIFIER = re.compile(r"[A-Za-z_][A-Za-z0-9_$]*")
_PARAMETER = re.compile(rf"{IDENTIFIER.pattern}(\.{IDENTIFIER.pattern}){{0,2}}")
_PIN = re.compile(rf"{IDENTIFIER.pattern}(\.{IDENTIFIER.pattern}|\[\d{{1,6}}(:\d{{1,6}})?\])*", re.ASCII)
_STRING = re.compile(r'"[A-Za-z0-9_.-]*"')
# No directive, escape, string, comment or attribute, and no system function that does more than compute.
_FOREIGN = re.compile(
    r"[^\w :'{}\[\]();,+\-*/%<>=!~&|^?.$]|//|/\*|\(\s*\*|(?<!\w)\$(?!(bits|clog2|signed|unsigned)\b)",
    re.ASCII,
)
_CLOSING = {"(": ")", "[": "]", "{": "}"}


def _text(table: Section, key: str, value: object) -> str:
    if not isinstance(value, int | str) or not str(value).isprintable() or str(value).endswith("\\"):
        raise table.error(key, "must be an integer or one line of text")
    return str(int(value)) if isinstance(value, int) else value


def _entries(table: Section, name: re.Pattern[str]) -> Iterator[tuple[str, str]]:
    """A key with dots may be quoted or not, and a long value may take several lines."""
    waiting = list(table.values.items())[::-1]
    seen = set()
    while waiting:
        key, value = waiting.pop()
        if isinstance(value, dict) and value:
            waiting += [(f"{key}.{inner}", text) for inner, text in reversed(value.items())]
            continue
        if not name.fullmatch(key) or key in seen:
            raise table.error(key, "stands twice" if key in seen else "is not a Verilog name")
        seen.add(key)
        yield key, _text(table, key, " ".join(value.split()) if isinstance(value, str) else value)


def _sized(value: str) -> str:
    """Verilog cuts a number without a size to 32 bits, with a sign."""
    if not re.fullmatch("-?[0-9]{10,1000}", value) or -(2**31) < int(value) < 2**31:
        return value
    number = int(value)
    if number < 0:
        return f"-{(number.bit_length() // 32 + 1) * 32}'sd{-number}"
    return f"{math.ceil(number.bit_length() / 32) * 32}'d{number}"


def _stays_in_place(value: str) -> bool:
    """Whether it can close no bracket and end no declaration of the text around it."""
    bare = _STRING.sub("0", value)
    expected: list[str] = []
    for mark in re.findall(r"[(){}\[\];,]", bare):
        if mark in _CLOSING:
            expected.append(_CLOSING[mark])
        elif (
            not expected
            or (mark == ";" and expected[-1] != "}")
            or (mark not in ";," and mark != expected.pop())
        ):
            return False
    return bool(bare) and not expected and not _FOREIGN.search(bare)


def read_defines(table: Section) -> dict[str, str]:
    for name in table.values:
        if not IDENTIFIER.fullmatch(name):
            raise table.error(name, "is not a Verilog name")
    return {name: _text(table, name, value) for name, value in table.values.items()}


def parameter_value(name: str, value: str) -> str | None:
    """The Verilog for the value, or None if the two are not fit to set a parameter."""
    return _sized(value) if _PARAMETER.fullmatch(name) and _stays_in_place(value) else None


def read_parameters(table: Section) -> dict[str, str]:
    parameters = {}
    for name, value in _entries(table, _PARAMETER):
        if (checked := parameter_value(name, value)) is None:
            cause = f"must be a Verilog literal or name, one expression or one type, not {value!r}"
            raise table.error(name, cause)
        parameters[name] = checked
    return parameters


def read_port_map(table: Section) -> dict[str, str]:
    """The expressions are parsed once the ports are known."""
    return dict(_entries(table, _PIN))
