"""Edits the text so that Yosys sees an x wherever a synthesis tool may build what it likes."""

import functools
import itertools
import operator
from collections import defaultdict
from collections.abc import Sequence

import pyslang
from pyslang import ast, parsing, syntax

from isecheck.backends.unit.frontend import accesses, cases, overruns
from isecheck.backends.unit.frontend.cone import Cone, Driver
from isecheck.backends.unit.frontend.dataflow import LOOPS, Dataflow, Usage
from isecheck.backends.unit.frontend.hazards import Process, Trigger
from isecheck.backends.unit.frontend.parsing import Node, Parsed, Place, nodes
from isecheck.backends.unit.frontend.promises import Promise
from isecheck.backends.unit.frontend.text import Edits, Piece

__all__ = ["Rewriter"]

_Syntax, _Token = syntax.SyntaxKind, parsing.TokenKind
_Statement, _Expression = ast.StatementKind, ast.ExpressionKind
_QUALIFIERS = (_Token.UniqueKeyword, _Token.Unique0Keyword, _Token.PriorityKeyword)
_BREAKS = (_Statement.Break, _Statement.Continue)
_BROKEN_WHEN = {Promise.FULL: "no branch is taken", Promise.PARALLEL: "two branches match"}


def _assigns(update: Node) -> str:
    return "<=" if getattr(update, "isNonBlocking", False) else "="


def _any_value(target: Sequence[Piece], types: Sequence[Node], assigns: str) -> list[Piece]:
    """The x passes through a variable, since a type with two states would turn a literal one into 0."""
    if types[0].isIntegral:
        declaration: list[Piece] = [f"[{max(one.bitWidth for one in types)}:0]"]
    else:
        declaration, target = ["[$bits(", *target, ")-1:0]"], ["{>>{", *target, "}}"]
    return ["begin automatic logic", *declaration, "isecheck_x;", *target, assigns, "isecheck_x; end"]


def _is_outside(limits: overruns.Limits) -> list[Piece]:
    index = limits.index
    value = ["$signed(", index.syntax, ")"]
    value = value if index.type.isSigned else ["$signed({1'b0,", *value, "})"]
    return [*value, f"< {limits.low} ||", *value, f"> {limits.high}"]


def _numbered(case: Node, name: str, order: int) -> list[Piece]:
    """Sets `name` to the first item that matches, or the last. All labels stay, as they decide the width."""
    items = [(n, item) for n, item in enumerate(case.items, 1) if item.kind == _Syntax.StandardCaseItem]
    pieces = [case.caseKeyword, "(", case.expr, ")", case.matchesOrInside]
    for number, item in items[::order]:
        pieces += [*item.expressions, f": {name} = {number};"]
    return [*pieces, f"default: {name} = 0; endcase"]


def _links(head: Node) -> list[Node]:
    """An if statement and its else-ifs."""
    links = [head]
    while (rest := links[-1].elseClause) and rest.clause.kind == _Syntax.ConditionalStatement:
        links.append(rest.clause)
    return links


def _overlap_test(node: Node) -> list[Piece]:
    """The start of an if statement whose condition is that two branches of `node` match."""
    if node.kind == _Syntax.CaseStatement:
        declaration = f"automatic logic [{len(node.items).bit_length()}:0] isecheck_first, isecheck_last;"
        numbers = [*_numbered(node, "isecheck_first", 1), *_numbered(node, "isecheck_last", -1)]
        return [declaration, *numbers, "if (isecheck_first != isecheck_last)"]
    pieces: list[Piece] = ["automatic logic isecheck_one = 0, isecheck_two = 0;"]
    for link in _links(node):
        pieces += ["if (", link.predicate, ") begin isecheck_two = isecheck_one; isecheck_one = 1; end"]
    return [*pieces, "if (isecheck_two)"]


class Rewriter:
    def __init__(self, parsed: Parsed, cone: Cone, top: Node) -> None:
        self._parsed, self._cone = parsed, cone
        self._context = ast.EvalContext(top)
        self.edits: Edits = {}
        # Each place where the tool may choose, and when.
        self.choices: list[tuple[Place, str]] = []

    def _constant(self, expression: Node) -> pyslang.SVInt | None:
        return accesses.constant(expression, self._context)

    def _variable(self, target: Node) -> str:
        """The name of the whole variable."""
        *_, name = accesses.chain(target)
        if name.kind != _Expression.NamedValue:
            raise self._parsed.refusal(target, "assign a local variable here, and copy that to this one")
        return f"\\{name.symbol.name} "

    def _any_results(self, statements: list[Node]) -> list[Piece]:
        """Gives any value to all that a statement assigns. There is one statement for each instance."""
        types: dict[tuple[Piece, str], list[Node]] = defaultdict(list)
        for statement in statements:
            changing = set(accesses.assigned(statement))
            for update, target in ((u, t) for u in accesses.updates(statement) for t in accesses.targets(u)):
                bits = accesses.selected(target, self._constant)
                if (
                    not bits
                    or not self._cone.is_wanted(bits.symbol)
                    or accesses.is_within(bits.symbol, statement)
                ):
                    continue
                used = [symbol for index in accesses.indices(target) for symbol in accesses.referenced(index)]
                moves = any(symbol in changing or accesses.is_within(symbol, statement) for symbol in used)
                if moves or target.syntax is None or target.kind == _Expression.NamedValue:
                    types[self._variable(target), _assigns(update)].append(bits.symbol.type)
                else:
                    types[target.syntax, _assigns(update)].append(target.type)
        return [
            piece
            for (target, assigns), found in types.items()
            for piece in _any_value([target], found, assigns)
        ]

    def _any_return(self, drivers: list[Driver]) -> list[Piece]:
        """Whether a jump is taken is the tool's choice too. Only a function's result can stand for that."""
        statement, function = drivers[0].node, drivers[0].root.node
        inner = {jump for loop in nodes(statement, *LOOPS) for jump in nodes(loop, *_BREAKS)}
        returns = nodes(statement, _Statement.Return)
        jumps = nodes(statement, *_BREAKS, _Statement.Disable)
        leaves = set(jumps) - inner or (returns and not self._is_pure(function))
        effects = [called.name for called in accesses.calls(statement) if self._cone.side_effects(called)]
        if leaves or effects or any(map(accesses.updates, drivers[0].expressions)):
            what = (
                f'calls "{effects[0]}", which assigns a variable outside it'
                if effects
                else "jumps, or assigns in its condition"
            )
            cause = f"isecheck cannot check the promise of a statement that {what}; write a plain case or if"
            raise self._parsed.refusal(statement, cause)
        if not returns:
            return []
        name = f"\\{function.name} "
        return [
            *_any_value([name], [driver.root.node.returnType for driver in drivers], "="),
            f"return {name};",
        ]

    def _is_pure(self, function: Node) -> bool:
        only_inputs = all(formal.direction == ast.ArgumentDirection.In for formal in function.arguments)
        return only_inputs and not function.returnType.isVoid and not self._cone.side_effects(function)

    def _breakable(self, statement: Node) -> Promise:
        """The promises that the statement's form alone does not keep."""
        if statement.kind == _Statement.Case:
            full, parallel = (
                cases.is_full(statement, self._constant),
                cases.is_parallel(statement, self._constant),
            )
        else:
            links = _links(statement.syntax)
            full, parallel = links[-1].elseClause is not None, len(links) == 1
        return (Promise(0) if full else Promise.FULL) | (Promise(0) if parallel else Promise.PARALLEL)

    def _add_default(self, node: Node, statement: list[Piece]) -> None:
        if node.kind == _Syntax.CaseStatement:
            *start, end = node
            self.edits[node] = [*start, "default:", *statement, end]
        else:
            last = _links(node)[-1]
            start = list(itertools.takewhile(lambda piece: piece is not last.statement, last))
            self.edits[last] = [*start, "begin", last.statement, "end else", *statement]

    def _choose(self, node: Node, pieces: list[Piece], when: str) -> None:
        self.edits[node] = pieces
        self.choices.append((self._parsed.place(node.sourceRange.start), when))

    def free_broken_promises(self, promises: dict[Node, Promise]) -> None:
        instances: dict[Node, list[Driver]] = defaultdict(list)
        for driver in self._cone.live:
            if driver.syntax in promises and driver.node.kind in (_Statement.Case, _Statement.Conditional):
                instances[driver.syntax].append(driver)
        for node, drivers in instances.items():
            statements = [driver.node for driver in drivers]
            broken = promises[node] & functools.reduce(operator.or_, map(self._breakable, statements))
            if not broken:
                continue
            anything = ["begin", *self._any_results(statements), *self._any_return(drivers), "end"]
            if Promise.FULL in broken:
                self._add_default(node, anything)
            pieces = [p for p in self.edits.get(node, [*node]) if getattr(p, "kind", None) not in _QUALIFIERS]
            if Promise.PARALLEL in broken:
                pieces = ["begin", *_overlap_test(node), *anything, "else", *pieces, "end"]
            self._choose(node, pieces, " or ".join(_BROKEN_WHEN[promise] for promise in broken))

    def _if_overrun(self, update: Node, target: Node, others: list[Usage]) -> tuple[Piece, ...]:
        """If an index is beyond its limits, gives any value to all that no other process drives."""
        tests = [p for one in overruns.limits(target, self._constant) for p in ("||", *_is_outside(one))]
        if not tests:
            return ()
        part = []
        for select in overruns.fixed_part(target, self._constant):
            part.append(select)
            bits = accesses.selected(select, self._constant)
            if bits and not any(bits.mask & usage.written(bits.symbol) for usage in others):
                break
        name, *selects = part
        text: list[Piece] = [self._variable(name)]
        for select in selects:
            is_member = select.kind == _Expression.MemberAccess
            text += [f".\\{select.member.name} "] if is_member else ["[", select.selector.syntax, "]"]
        # The text serves every instance, and the limits only those with an array of this size.
        this_size = "$bits(", *text, f") == {part[-1].type.bitstreamWidth}"
        anything = _any_value(text, [part[-1].type], _assigns(update))
        return "if (", *this_size, "&& (1'b0", *tests, "))", *anything, "else"

    def free_wild_writes(self, found: list[Process]) -> None:
        instances: dict[Node, dict[tuple[Piece, ...], Node]] = defaultdict(dict)
        for process in found:
            others = (
                [one.usage for one in found if one is not process and one.trigger is not Trigger.START]
                if process.usage.indexed
                else []
            )
            for update in dict.fromkeys(process.usage.indexed):
                for target in accesses.targets(update):
                    instances[update.syntax][self._if_overrun(update, target, others)] = target
        for node, guards in instances.items():
            guards.pop((), None)
            if not guards:
                continue
            target = next(iter(guards.values()))
            if node is None or node.parent.kind != _Syntax.ExpressionStatement:
                raise self._parsed.refusal(target, "this index may be beyond the range; cut it to size")
            *_, array = accesses.chain(target)
            pieces = ["begin", *itertools.chain(*guards), *node.parent, "end"]
            self._choose(node.parent, pieces, f'"{array.symbol.name}" is written beyond its end')

    def free_unknowns_in_two_states(self) -> None:
        """A simulator turns a constant x into 0 for a type with two states. To synthesis it is any value."""
        for driver in self._cone.live:
            for cast in (c for one in driver.expressions for c in nodes(one, _Expression.Conversion)):
                if cast.type.isFourState or not cast.operand.type.isFourState:
                    continue
                if (value := self._constant(cast.operand)) is not None and value.hasUnknown:
                    self._free_assigned(driver, cast)

    def _free_assigned(self, driver: Driver, cast: Node) -> None:
        update = driver.expressions[0]
        if driver.node.kind != _Statement.ExpressionStatement or getattr(update, "right", None) is not cast:
            cause = "tools differ on what this x is in a type with two states; write a value, or use logic"
            raise self._parsed.refusal(cast, cause)
        target = [update.syntax.left]
        anything = _any_value(target, [update.type], _assigns(update))
        self._choose(driver.syntax, anything, "an x is assigned to a type with two states")

    def keep_reset_values(self, found: list[Process], flow: Dataflow) -> None:
        """Yosys drops what only an asynchronous reset assigns. A copy in the clocked branch keeps it."""
        for process in (one for one in found if one.trigger is Trigger.CLOCK and len(one.events) == 2):
            for reset in nodes(process.body, _Statement.Conditional)[:1]:
                in_reset, clocked = flow.of_statement(reset.ifTrue), flow.of_statement(reset.ifFalse)
                written = in_reset.nonblocking.keys() | filter(
                    process.usage.reads.__contains__, in_reset.blocking
                )
                if reset.ifFalse and any(
                    in_reset.written(symbol) & ~clocked.written(symbol) for symbol in written
                ):
                    node = reset.syntax
                    # The declaration gives any named block in the copy a scope of its own.
                    copy = [
                        "else if (",
                        node.predicate,
                        ") begin automatic logic isecheck_copy;",
                        node.statement,
                        "end",
                    ]
                    self.edits[node.elseClause] = [*copy, *node.elseClause]
