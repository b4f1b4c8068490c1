"""Says in other words what every tool reads alike, but Yosys does not read at all."""

import itertools
from collections.abc import Iterator

from pyslang import ast, parsing, syntax

from isecheck.backends.unit.frontend import accesses
from isecheck.backends.unit.frontend.cone import Cone, Driver
from isecheck.backends.unit.frontend.parsing import Node, Parsed, nodes
from isecheck.backends.unit.frontend.text import Edits

__all__ = ["lowered"]

_Expression, _Syntax = ast.ExpressionKind, syntax.SyntaxKind
_SUPPLIES = {parsing.TokenKind.Supply0Keyword: "= '0", parsing.TokenKind.Supply1Keyword: "= '1"}


def _variables_in_sets(driver: Driver, context: ast.EvalContext) -> Iterator[Node]:
    """The syntax of each member of an `inside` that is not constant, and has no wildcard."""
    sets = [
        one.rangeList for expression in driver.expressions for one in nodes(expression, _Expression.Inside)
    ]
    if (
        driver.node.kind == ast.StatementKind.Case
        and driver.node.condition == ast.CaseStatementCondition.Inside
    ):
        sets += [item.expressions for item in driver.node.items]
    for member in itertools.chain(*sets):
        while member.syntax is None and member.kind == _Expression.Conversion:
            member = member.operand
        wild = any(literal.value.hasUnknown for literal in nodes(member, _Expression.IntegerLiteral))
        if member.type.isIntegral and not wild and accesses.constant(member, context) is None:
            yield member.syntax


def lowered(parsed: Parsed, cone: Cone, top: Node) -> Edits:
    edits: Edits = {}
    context = ast.EvalContext(top)
    for driver in cone.live:
        for member in _variables_in_sets(driver, context):
            edits[member] = ["[", *member, ":", *member, "]"]
        is_repeat = driver.node.kind == ast.StatementKind.RepeatLoop
        if is_repeat and accesses.constant(driver.node.count, context) is not None:
            loop = driver.node.syntax
            # The cast keeps the count at its own width.
            count = ["$signed(" if driver.node.count.type.isSigned else "$unsigned(", loop.expr, ")"]
            edits[loop] = ["for (int isecheck_n = 0; isecheck_n <", *count, "; isecheck_n++)", loop.statement]
    for net in nodes(parsed.tree.root, _Syntax.NetDeclaration):
        if value := _SUPPLIES.get(net.netType.kind):
            names = nodes(net, _Syntax.Declarator)
            edits[net] = [piece for name in names for piece in ("wire", net.type, name, value, ";")]
    return edits
