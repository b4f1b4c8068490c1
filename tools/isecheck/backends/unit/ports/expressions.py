"""The expressions of a port map.

The Verilog is written afresh from the parsed expression, so none of the user's text reaches a tool. All
values are unsigned, and operands must be of one width, so no rule of extension can surprise anyone.
"""

import re
from collections.abc import Callable, Mapping
from typing import NamedTuple

from isecheck.backends.unit.ports.outline import Pin
from isecheck.errors import InputError

__all__ = ["Term", "parse", "select"]

_PATH = r"[A-Za-z_][\w$]*(?:::\w+|\.[A-Za-z_][\w$]*|\[\d{1,6}(?::\d{1,6})?\])*"
_TOKEN = re.compile(rf"\s*(\d*'[\w?]+|\d[\d_]*|{_PATH}|[=!]=\??|[<>]=|&&|\|\||\S)", re.ASCII)
_LITERAL = re.compile(
    r"(?P<width>[1-9]\d{0,3})'(?P<base>[bodh])(?P<digits>[0-9a-f?][0-9a-f?_]*)", re.IGNORECASE
)
_SELECT = re.compile(r"(?P<whole>.*)\[(?P<first>\d+)(?::(?P<last>\d+))?\]")
_RADIX = {"b": 2, "o": 8, "d": 10, "h": 16}
# From the loosest to the tightest, as in Verilog.
_LEVELS = (
    ("||",),
    ("&&",),
    ("|",),
    ("^",),
    ("&",),
    ("==", "!=", "==?", "!=?"),
    ("<", "<=", ">", ">="),
    ("+", "-"),
)
_PRECEDENCE = {operator: level for level, operators in enumerate(_LEVELS) for operator in operators}
_BITWISE = ("|", "^", "&", "+", "-")
_MAX_LENGTH = 20_000
_MAX_WIDTH = 65_536
_EXAMPLES = "write rs1_i, insn_i[31:25], !rst_ni, 2'b01, {a, b}, a == 3 or s ? a : b"


class Term(NamedTuple):
    # None for a number that takes the width of its place.
    width: int | None
    # The Verilog at a given width.
    verilog: Callable[[int], str]


def _sized(width: int, verilog: str) -> Term:
    return Term(width, lambda _: verilog)


def select(path: str, pins: Mapping[str, Pin], where: str) -> Pin | None:
    """The pin, or the slice of one, that a path names."""
    if path in pins:
        return pins[path]
    parts = _SELECT.fullmatch(path)
    whole = parts and select(parts["whole"], pins, where)
    if not parts or not whole:
        return None
    if pin := whole.sliced(int(parts["first"]), int(parts["last"] or parts["first"])):
        return pin
    shape = f"range is [{whole.bounds[0]}:{whole.bounds[1]}]" if whole.bounds else f"width is {whole.width}"
    raise InputError(f'{where}: "{path}" is not a slice of {parts["whole"]}, whose {shape}')


class _Parser:
    def __init__(self, text: str, where: str, names: Callable[[str], tuple[int, str]]) -> None:
        self._text, self._where, self._names = text, where, names
        tight = re.sub(r"\s*\[[^][]*\]", lambda brackets: "".join(brackets[0].split()), text)
        self._tokens = _TOKEN.findall(tight)[::-1]

    def _error(self, cause: str) -> InputError:
        return InputError(f"{self._where}: {cause}")

    def _unreadable(self, token: str) -> InputError:
        return self._error(
            f'cannot read "{self._text}" at {repr(token) if token else "its end"}; {_EXAMPLES}'
        )

    def _peek(self) -> str:
        return self._tokens[-1] if self._tokens else ""

    def _take(self, expected: str | None = None) -> str:
        token = self._tokens.pop() if self._tokens else ""
        if expected not in (None, token):
            raise self._unreadable(token)
        return token

    def whole(self) -> Term:
        term = self._conditional()
        self._take("")
        return term

    def _own(self, term: Term, place: str) -> tuple[int, str]:
        if term.width is None:
            raise self._error(f"a number in {place} needs a size, as in 5'd3")
        return term.width, term.verilog(term.width)

    def _bit(self, term: Term, operator: str) -> str:
        if term.width not in (None, 1):
            raise self._error(f'"{operator}" needs one bit, not {term.width}; compare the value with 0')
        return term.verilog(1)

    def _common(self, left: Term, right: Term, operator: str) -> int | None:
        if left.width and right.width and left.width != right.width:
            raise self._error(f'one side of "{operator}" has {left.width} bits, and the other {right.width}')
        return left.width or right.width

    def _joined(self, left: Term, right: Term, operator: str, start: str = "") -> Term:
        term = Term(None, lambda width: f"({start}{left.verilog(width)} {operator} {right.verilog(width)})")
        width = self._common(left, right, operator)
        return _sized(width, term.verilog(width)) if width else term

    def _conditional(self) -> Term:
        term = self._binary(0)
        if self._peek() != "?":
            return term
        condition = self._bit(term, self._take())
        chosen = self._conditional()
        self._take(":")
        return self._joined(chosen, self._conditional(), ":", f"{condition} ? ")

    def _binary(self, level: int) -> Term:
        left = self._unary()
        while _PRECEDENCE.get(self._peek(), -1) >= level:
            operator = self._take()
            if operator.endswith("?"):
                left = self._matches(left, operator)
                continue
            right = self._binary(_PRECEDENCE[operator] + 1)
            if operator in ("&&", "||"):
                left = _sized(1, f"({self._bit(left, operator)} {operator} {self._bit(right, operator)})")
            elif operator in _BITWISE:
                left = self._joined(left, right, operator)
            else:
                left = _sized(1, self._own(self._joined(left, right, operator), "a comparison")[1])
        return left

    def _matches(self, left: Term, operator: str) -> Term:
        width, value, mask = self._literal(self._take(), wildcards=True)
        masked = self._joined(left, _sized(width, f"{width}'h{mask:x}"), "&")
        return _sized(1, f"({masked.verilog(width)} {operator[:2]} {width}'h{value:x})")

    def _literal(self, token: str, *, wildcards: bool = False) -> tuple[int, int, int]:
        """The width, the value, and the bits that are no wildcard."""
        literal = _LITERAL.fullmatch(token)
        if not literal or ("?" in token and not (wildcards and literal["base"] in "bBoOhH")):
            raise self._unreadable(token)
        width, radix = int(literal["width"]), _RADIX[literal["base"].lower()]
        digits = literal["digits"].replace("_", "")
        try:
            value = int(digits.replace("?", "0"), radix)
            wild = int("".join(f"{radix - 1:x}" if digit == "?" else "0" for digit in digits), radix)
        except ValueError as error:
            raise self._unreadable(token) from error
        if value >> width:
            raise self._error(f"{token} does not fit in {width} bits")
        # As in Verilog, a leading wildcard stands for all bits above it too.
        wild |= -1 << wild.bit_length() if digits.startswith("?") else 0
        return width, value, ~wild & (1 << width) - 1

    def _number(self, token: str) -> Term:
        def verilog(width: int) -> str:
            if int(token.replace("_", "")) >> width:
                raise self._error(f"{token} does not fit its place, whose width is {width}")
            return f"{width}'d{token}"

        return Term(None, verilog)

    def _unary(self) -> Term:
        token = self._take()
        if token in ("!", "~"):
            operand = self._unary()
            inverse = Term(None, lambda width: f"(~{operand.verilog(width)})")
            return _sized(operand.width, inverse.verilog(operand.width)) if operand.width else inverse
        if token in ("&", "|", "^"):
            return _sized(1, f"({token}{self._own(self._unary(), 'a reduction')[1]})")
        if token == "(":
            term = self._conditional()
            self._take(")")
            return term
        if token == "{":
            return self._concatenation()
        if token in ("'0", "'1"):
            return Term(None, lambda width: f"{{{width}{{1'b{token[1]}}}}}")
        if re.fullmatch(r"[0-9][0-9_]{0,99}", token):
            return self._number(token)
        if re.fullmatch(_PATH, token, re.ASCII):
            return _sized(*self._names(token))
        width, value, _ = self._literal(token)
        return _sized(width, f"{width}'h{value:x}")

    def _concatenation(self) -> Term:
        if re.fullmatch(r"[1-9][0-9]{0,4}", self._peek()) and self._tokens[-2:-1] == ["{"]:
            count = int(self._take())
            width, verilog = self._own(self._unary(), "braces")
            width, verilog = width * count, f"{count}{verilog}"
        else:
            parts = [self._own(self._conditional(), "braces")]
            while self._peek() == ",":
                self._take()
                parts.append(self._own(self._conditional(), "braces"))
            width, verilog = sum(one for one, _ in parts), ", ".join(text for _, text in parts)
        self._take("}")
        if width > _MAX_WIDTH:
            raise self._error(f"this is wider than the limit of {_MAX_WIDTH} bits")
        return _sized(width, f"{{{verilog}}}")


def parse(
    text: str, width: int | None, where: str, names: Callable[[str], tuple[int, str]]
) -> tuple[int, str]:
    """The width and the Verilog of an expression that has `width` bits, or as many as it likes.

    `names` gives the same two for each name in it.
    """
    if len(text) > _MAX_LENGTH:
        raise InputError(f"{where}: longer than the limit of {_MAX_LENGTH} characters")
    try:
        term = _Parser(text, where, names).whole()
        if width and term.width not in (None, width):
            raise InputError(f"{where}: the port has {width} bits, but {text} has {term.width}")
        width = width or term.width
        if width is None:
            raise InputError(f"{where}: {text} needs a size here, as in 4'd0")
        return width, term.verilog(width)
    except RecursionError as error:
        raise InputError(f"{where}: nested too deeply") from error
