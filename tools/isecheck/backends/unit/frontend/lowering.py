"""Says in other words what every tool reads alike, but Yosys does not read at all."""

import itertools
from collections import defaultdict
from collections.abc import Iterator

from pyslang import ast, parsing, syntax

from isecheck.backends.unit.frontend import accesses
from isecheck.backends.unit.frontend.cone import Cone, Driver
from isecheck.backends.unit.frontend.parsing import Node, Parsed, nodes
from isecheck.backends.unit.frontend.text import Edits

__all__ = ["lowered"]

_Expression, _Statement = ast.ExpressionKind, ast.StatementKind
_Syntax, _Token = syntax.SyntaxKind, parsing.TokenKind
_LOOPS = (
    _Syntax.ForLoopStatement,
    _Syntax.ForeachLoopStatement,
    _Syntax.LoopStatement,
    _Syntax.DoWhileStatement,
)
_ONE_HOT = {"$onehot": "== 1", "$onehot0": "<= 1"}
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


def _invocation(call: Node) -> Node:
    """Its syntax, without any parentheses around it."""
    node = call.syntax
    while node is not None and node.kind == _Syntax.ParenthesizedExpression:
        node = node.expression
    return node


def _calls(cone: Cone) -> list[Node]:
    return [
        call for driver in cone.live for one in driver.expressions for call in nodes(one, _Expression.Call)
    ]


def _one_hot_tests(cone: Cone) -> Edits:
    calls = [
        (_invocation(call), _ONE_HOT.get(call.subroutineName)) for call in _calls(cone) if call.isSystemCall
    ]
    return {
        node: ["($countones", node.arguments, test, ")"] for node, test in calls if node is not None and test
    }


def _with_copies_in(subroutine: Node, formals: list[Node]) -> Edits:
    """Makes each of these arguments an output, which starts with the value of a new input."""
    node = subroutine.syntax
    ports, edits = node.prototype.portList, Edits()
    declarations = [] if ports else [one for one in node.items if not isinstance(one, syntax.StatementSyntax)]
    if any(nodes(one, _Syntax.EqualsValueClause) for one in declarations):
        return {}
    for root in [ports] if ports else declarations:
        for port in nodes(root, _Syntax.FunctionPort, _Syntax.VariablePortHeader, _Syntax.NetPortHeader):
            edits[port] = ["output" if getattr(p, "kind", None) == _Token.InOutKeyword else p for p in port]
    inputs = [f"input type(\\{formal.name} ) \\isecheck_{formal.name} " for formal in formals]
    if ports:
        *start, closing = ports
        edits[ports] = [*start, *(f", {one}" for one in inputs), closing]
    head = [node.prototype, node.semi, *declarations, *(f"{one};" for one in inputs if not ports)]
    copies = [f"\\{formal.name} = \\isecheck_{formal.name} ;" for formal in formals]
    body = [one for one in node.items if one not in declarations]
    edits[node] = [*head, *copies, "begin", *body, "end", node.end, node.endBlockName]
    return edits


def _inout_arguments(cone: Cone) -> Edits:
    edits: Edits = {}
    for call in (call for call in _calls(cone) if not call.isSystemCall):
        arguments = list(call.subroutine.arguments)
        formals = [formal for formal in arguments if formal.direction == ast.ArgumentDirection.InOut]
        given = getattr(_invocation(call), "arguments", None)
        if not formals or given is None or not (declaration := _with_copies_in(call.subroutine, formals)):
            continue
        actuals: list[Node] = [one for one in given if isinstance(one, syntax.SyntaxNode)]
        by_name = {
            actual.name.valueText if actual.kind == _Syntax.NamedArgument else formal.name: actual
            for formal, actual in zip(arguments, actuals, strict=False)
        }
        *start, closing = given
        for formal in (formal for formal in formals if hasattr(by_name.get(formal.name), "expr")):
            start += [f", .\\isecheck_{formal.name} (", by_name[formal.name].expr, ")"]
        edits |= declaration | {given: [*start, closing]}
    return edits


def _around(node: Node, outer: Node) -> Iterator[Node]:
    """What lies between the two."""
    while (node := node.parent) is not outer:
        yield node


def _lower_disables(parsed: Parsed, cone: Cone, edits: Edits) -> None:
    """A block that is disabled becomes a loop of one round. A flag carries the break through inner loops."""
    disables: dict[Node, dict[Node, None]] = defaultdict(dict)
    for driver in (driver for driver in cone.live if driver.node.kind == _Statement.Disable):
        disables[driver.node.target.symbol.syntax][driver.syntax] = None
    flags = {block: f"isecheck_disabled_{number}" for number, block in enumerate(disables)}
    for block, flag in flags.items():
        for jump in nodes(block, _Syntax.JumpStatement):
            if not any(one.kind in _LOOPS for one in _around(jump, block)):
                raise parsed.refusal(jump, "this leaves a block that is also disabled; use one of the two")
        statements = [one for one in block.items if isinstance(one, syntax.StatementSyntax)]
        head = [
            block.label,
            block.begin,
            block.blockName,
            *(one for one in block.items if one not in statements),
        ]
        once = f"automatic bit {flag} = 0; for (int isecheck_n = 0; isecheck_n < 1; isecheck_n++) begin"
        edits[block] = [*head, once, *statements, "end", block.end, block.endBlockName]
    for block, flag in flags.items():
        edits |= {disable: [f"begin {flag} = 1; break; end"] for disable in disables[block]}
        for inner in dict.fromkeys(one for disable in disables[block] for one in _around(disable, block)):
            if inner.kind in _LOOPS or inner in flags:
                edits[inner] = ["begin", *edits.get(inner, inner), f"if ({flag}) break; end"]


def lowered(parsed: Parsed, cone: Cone, top: Node) -> Edits:
    edits = _one_hot_tests(cone) | _inout_arguments(cone)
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
        if driver.node.kind == _Statement.DoWhileLoop:
            loop = driver.node.syntax
            head = ["for (bit isecheck_first = 1; isecheck_first || (", loop.expr, "); isecheck_first = 0)"]
            edits[loop] = [*head, loop.statement]
    _lower_disables(parsed, cone, edits)
    for net in nodes(parsed.tree.root, _Syntax.NetDeclaration):
        if value := _SUPPLIES.get(net.netType.kind):
            names = nodes(net, _Syntax.Declarator)
            edits[net] = [piece for name in names for piece in ("wire", net.type, name, value, ";")]
    return edits
