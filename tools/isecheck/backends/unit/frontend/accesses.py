"""Which variables an expression reads and writes, and which of their bits."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import pyslang
from pyslang import ast

from isecheck.backends.unit.frontend.parsing import Node, nodes

__all__ = [
    "Bits",
    "Evaluate",
    "aliased",
    "assigned",
    "calls",
    "chain",
    "constant",
    "indices",
    "is_update",
    "is_within",
    "referenced",
    "selected",
    "targets",
    "updates",
    "whole",
]

_Kind = ast.ExpressionKind
_NAMES = (_Kind.NamedValue, _Kind.HierarchicalValue)
_SELECTS = (_Kind.ElementSelect, _Kind.RangeSelect, _Kind.MemberAccess)
_STORAGE = (
    ast.SymbolKind.Variable,
    ast.SymbolKind.Net,
    ast.SymbolKind.FormalArgument,
    ast.SymbolKind.Iterator,
)
_STEPS = (
    *(ast.UnaryOperator.Preincrement, ast.UnaryOperator.Postincrement),
    *(ast.UnaryOperator.Predecrement, ast.UnaryOperator.Postdecrement),
)

# The value of an expression, where that is known before the design runs.
Evaluate = Callable[[Node], pyslang.SVInt | None]


class Bits(NamedTuple):
    symbol: Node
    low: int
    width: int
    # If not, an index is unknown, and only some of these bits are meant.
    exact: bool = True

    @property
    def mask(self) -> int:
        return (1 << self.width) - 1 << self.low


def whole(symbol: Node) -> Bits:
    return Bits(symbol, 0, symbol.type.selectableWidth)


def constant(expression: Node, context: ast.EvalContext) -> pyslang.SVInt | None:
    value = expression.eval(context).value
    return value if isinstance(value, pyslang.SVInt) else None


def is_within(symbol: Node, outer: Node) -> bool:
    """Whether the symbol is declared in the text of `outer`, a statement or a subroutine."""
    node = symbol.syntax
    while node is not None and node is not outer.syntax:
        node = node.parent
    return node is not None or symbol is getattr(outer, "returnValVar", None)


def referenced(node: Node) -> list[Node]:
    """The variables and nets that are named, whether read or written. Subroutines are not entered."""
    found = []
    for name in nodes(node, *_NAMES):
        if name.symbol.kind == ast.SymbolKind.ModportPort:
            port = name.symbol
            found += referenced(port.explicitConnection) if port.explicitConnection else [port.internalSymbol]
        elif name.symbol.kind in _STORAGE:
            found.append(name.symbol)
    return found


def calls(node: Node) -> list[Node]:
    """The user's subroutines that are called."""
    return [call.subroutine for call in nodes(node, _Kind.Call) if not call.isSystemCall]


def is_update(node: Node) -> bool:
    """Whether it is an assignment, an increment or an output argument."""
    return bool(node.kind == _Kind.Assignment or (node.kind == _Kind.UnaryOp and node.op in _STEPS))


def updates(node: Node) -> list[Node]:
    return list(filter(is_update, nodes(node, _Kind.Assignment, _Kind.UnaryOp)))


def targets(update: Node) -> Iterator[Node]:
    """The names and selects that one of `updates` writes."""
    waiting = [update.left if update.kind == _Kind.Assignment else update.operand]
    while waiting:
        target = waiting.pop()
        if target.kind == _Kind.Concatenation:
            waiting += target.operands
        elif target.kind == _Kind.Streaming:
            waiting += [stream.operand for stream in target.streams]
        elif target.kind == _Kind.SimpleAssignmentPattern:
            waiting += [element.left for element in target.elements]
        else:
            yield target


def chain(expression: Node) -> Iterator[Node]:
    """Each select from the outermost in, and last what they select from."""
    yield expression
    while expression.kind in _SELECTS:
        expression = expression.value
        yield expression


def indices(expression: Node) -> Iterator[Node]:
    """What stands in the brackets of a chain of selects."""
    for select in chain(expression):
        if select.kind == _Kind.ElementSelect:
            yield select.selector
        elif select.kind == _Kind.RangeSelect:
            yield from (select.left, select.right)


def _span(select: Node, evaluate: Evaluate) -> tuple[int, int] | None:
    """The first and last index of a select."""
    bounds = [select.selector] * 2 if select.kind == _Kind.ElementSelect else [select.left, select.right]
    first, second = map(evaluate, bounds)
    if first is None or second is None or first.hasUnknown or second.hasUnknown:
        return None
    kind = getattr(select, "selectionKind", ast.RangeSelectionKind.Simple)
    if kind == ast.RangeSelectionKind.Simple:
        return int(first), int(second)
    return int(first), int(first) + (int(second) - 1) * (
        1 if kind == ast.RangeSelectionKind.IndexedUp else -1
    )


def selected(expression: Node, evaluate: Evaluate) -> Bits | None:
    """The bits that a name, or a chain of selects on one, stands for."""
    if expression.kind in _NAMES:
        symbol = expression.symbol
        if symbol.kind != ast.SymbolKind.ModportPort:
            return whole(symbol) if symbol.kind in _STORAGE else None
        return (
            selected(symbol.explicitConnection, evaluate)
            if symbol.explicitConnection
            else whole(symbol.internalSymbol)
        )
    outer = selected(expression.value, evaluate) if expression.kind in _SELECTS else None
    if outer is None or not outer.exact:
        return outer
    if expression.kind == _Kind.MemberAccess:
        if expression.member.kind != ast.SymbolKind.Field:
            return outer._replace(exact=False)
        return Bits(outer.symbol, outer.low + expression.member.bitOffset, expression.type.selectableWidth)
    array = expression.value.type
    span = _span(expression, evaluate) if array.hasFixedRange else None
    if span is None:
        return outer._replace(exact=False)
    bounds = array.fixedRange
    first, last = max(min(span), bounds.lower), min(max(span), bounds.upper)
    stride, low = (
        outer.width // bounds.width,
        first - bounds.lower if bounds.isDescending else bounds.upper - last,
    )
    return Bits(outer.symbol, outer.low + max(low, 0) * stride, max(last - first + 1, 0) * stride)


def aliased(node: Node) -> list[Node]:
    """The variables that may be written under another name: as a ref argument, or by a clocking block."""
    others = [
        actual
        for call in nodes(node, _Kind.Call)
        if not call.isSystemCall
        for formal, actual in zip(call.subroutine.arguments, call.arguments, strict=True)
        if formal.direction == ast.ArgumentDirection.Ref
    ]
    names = [name for update in updates(node) for one in targets(update) for name in nodes(one, *_NAMES)]
    others += [name.symbol.initializer for name in names if name.symbol.kind == ast.SymbolKind.ClockVar]
    return [symbol for other in filter(None, others) for symbol in referenced(other)]


def assigned(node: Node) -> list[Node]:
    """The variables and nets that are written, in whole or in part. Subroutines are not entered."""
    written = [selected(target, lambda _: None) for update in updates(node) for target in targets(update)]
    return [*(bits.symbol for bits in written if bits), *aliased(node)]
