"""Edits GHDL's Verilog, line for line, wherever it is not what a VHDL simulator computes."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from isecheck.backends.unit.vhdl.hazards import IntegerRange
from isecheck.backends.unit.vhdl.tree import Location, Tree

__all__ = ["Line", "Repairs"]

_NAME = r"(?:\\\S+ |[A-Za-z_]\w*)"
_VALUE = rf"(?:{_NAME}|\d+'b[01XZ]+)"
_COMMENT = re.compile(r"\s*/\*#? (?P<file>\S+):(?P<line>\d+):(?P<column>\d+)\s*\*/")
_DECLARATION = re.compile(
    rf"\s*\(?(?:wire|reg|input|output|localparam) +(?:\[(?P<high>\d+):0\] )?(?P<net>{_NAME})"
)
_ASSIGN = re.compile(rf"\s*assign (?P<net>{_NAME}) = (?P<value>.*?);\s*(?://\s*(?P<cell>.*))?")
_WITH_INITIAL = re.compile(
    rf"  always @\*\n    (?P<net>{_NAME}) = (?P<value>.*); // \(isignal\)\n  initial\n    (?P=net) <?= .*;"
)
_BINARY = re.compile(rf"(?P<left>{_VALUE}) (?P<operator>\S+) (?P<right>{_VALUE})")
_SIGNED = re.compile(rf"\$signed\(({_VALUE})\)")


@dataclass
class Line:
    text: str
    location: Location | None
    # Whether it assigns a signal, which takes a delta cycle.
    is_delta: bool = False


@dataclass(frozen=True)
class Repairs:
    tree: Tree
    # Where the variables of processes without a clock are declared.
    stale: set[Location]
    integers: Mapping[Location, IntegerRange | None]

    def module(self, text: str) -> list[Line]:
        # A signal's initial value counts only where nothing drives it, and then it is the value too.
        for signal in _WITH_INITIAL.finditer(text):
            text = re.sub(rf"(?m)^  reg( (\[\d+:0\] )?{re.escape(signal['net'])};)", r"  wire\1", text)
        lines, location = [], None
        for line in _WITH_INITIAL.sub(r"  assign \g<net> = \g<value>; // (signal)", text).splitlines():
            if comment := _COMMENT.fullmatch(line):
                location = comment["file"], int(comment["line"]), int(comment["column"])
            else:
                lines.append(Line(line, location))
        _Module(self, lines).repair()
        return lines


class _Module:
    def __init__(self, repairs: Repairs, lines: list[Line]) -> None:
        self._repairs, self._lines = repairs, lines
        self._declared = {d["net"]: (line, d) for line in lines if (d := _DECLARATION.match(line.text))}
        self._assigned = {a["net"]: (line, a) for line in lines if (a := _ASSIGN.fullmatch(line.text))}

    def _width(self, value: str) -> int:
        if value in self._declared:
            return int(self._declared[value][1]["high"] or 0) + 1
        return int(value.partition("'")[0])

    def _operation(self, net: str, location: Location | None) -> re.Match[str] | None:
        """What gives the net, if that comes from this place in the VHDL."""
        line, assignment = self._assigned.get(net, (None, None))
        return (
            _BINARY.fullmatch(assignment["value"])
            if line and assignment and line.location == location
            else None
        )

    def _rotation(self, net: str, location: Location | None) -> str | None:
        """GHDL makes two shifts of it, which give zeros once the amount reaches the width."""
        joined = self._operation(net, location)
        if not joined or joined["operator"] != "|":
            return None
        one, other = self._operation(joined["left"], location), self._operation(joined["right"], location)
        if (
            not one
            or not other
            or {one["operator"], other["operator"]} != {"<<", ">>"}
            or one["left"] != other["left"]
        ):
            return None
        for forth, back in ((one, other), (other, one)):
            if (rest := self._operation(back["right"], location)) and rest["operator"] == "-":
                value, width = forth["left"], self._width(net)
                amount = (
                    f"({forth['right']} % {width})"
                    if width & width - 1
                    else f"({forth['right']} & {width - 1})"
                )
                return f"{value} {forth['operator']} {amount} | {value} {back['operator']} {width} - {amount}"
        return None

    def _remainder(self, net: str, value: str, cell: str) -> str | None:
        """GHDL writes both without their signs. A modulus has the sign of the divisor."""
        operation = _BINARY.fullmatch(_SIGNED.sub(r"\1", value))
        if not operation:
            return None
        left, right, width = (
            f"$signed({operation['left']})",
            f"$signed({operation['right']})",
            self._width(net),
        )
        remainder = f"{{{left} % {right}}}"
        differs = f"({left} < 0) != ({right} < 0) && {remainder} != 0"
        return (
            remainder if cell == "srem" else f"{remainder} + ({differs} ? {operation['right']} : {width}'d0)"
        )

    def _within_range(self, net: str, value: str, allowed: IntegerRange) -> str:
        """Beyond its range, an integer stops a simulator, and synthesis may do as it likes."""
        source, width = value.rpartition("[")[0], self._width(net)
        if allowed.low is None:
            top = self._width(source) - 1
            fits = f"{source}[{top}:{width}] == 0 || &{source}[{top}:{width - 1}]"
        else:
            high = allowed.low + 2**width - 1 if allowed.high is None else allowed.high
            fits = f"{source} >= 64'd{allowed.low} && {source} <= 64'd{high}"
        return f"{fits} ? {value} : {width}'bx"

    def _repaired(self, net: str, value: str, cell: str, location: Location | None) -> str | None:
        if cell in ("smod", "srem"):
            return self._remainder(net, value, cell)
        if cell == "trunc" and location and location in self._repairs.integers:
            if (allowed := self._repairs.integers[location]) is None:
                cause = "this index may be beyond an array whose lower bound is no plain number"
                raise self._repairs.tree.refusal(location, f"{cause}; copy the array to one that starts at 0")
            return self._within_range(net, value, allowed)
        return self._rotation(net, location)

    def repair(self) -> None:
        for net, (line, assignment) in self._assigned.items():
            value, cell = assignment["value"], assignment["cell"] or ""
            line.is_delta = cell in ("(signal)", "(module output)")
            if net in self._declared:
                self._declared[net][0].location = line.location
            # GHDL reads a variable's net only where the process has not assigned it yet.
            is_stale = line.location in self._repairs.stale
            if cell == "(signal)" and (is_stale or re.fullmatch(r"\d+'bX+", value)):
                line.text = ""
            elif repaired := self._repaired(net, value, cell, line.location):
                line.text = f"  assign {net} = {repaired};"
