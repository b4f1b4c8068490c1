"""Follows a process statement by statement, to find the bits that it writes and those that it reads first."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import product

import pyslang
from pyslang import ast, syntax

from isecheck.backends.unit.frontend import accesses, cases
from isecheck.backends.unit.frontend.accesses import Bits
from isecheck.backends.unit.frontend.cone import Cone
from isecheck.backends.unit.frontend.parsing import Node, Parsed, nodes

__all__ = ["LOOPS", "Dataflow", "Read", "Usage"]

_Statement, _Expression = ast.StatementKind, ast.ExpressionKind
_NAMES_AND_SELECTS = (
    *(_Expression.NamedValue, _Expression.HierarchicalValue),
    *(_Expression.ElementSelect, _Expression.RangeSelect, _Expression.MemberAccess),
)
LOOPS = (
    *(_Statement.ForLoop, _Statement.ForeachLoop, _Statement.RepeatLoop),
    *(_Statement.WhileLoop, _Statement.DoWhileLoop),
)
_NO_EFFECT = (_Statement.Empty, _Statement.VariableDeclaration)
_CASE_EQUALITIES = (ast.BinaryOperator.CaseEquality, ast.BinaryOperator.CaseInequality)
# Yosys unrolls no further.
_MAX_ROUNDS = 100_000
_WAITING = (
    "a simulator waits here, and a synthesis tool does not; "
    "leave only the event control at the head of the block, and count cycles in a register"
)


@dataclass(frozen=True)
class Read:
    """Bits that may be read before the process has written them."""

    mask: int
    expression: Node
    # The subroutine whose body reads them.
    subroutine: Node | None


@dataclass
class Usage:
    reads: dict[Node, list[Read]] = field(default_factory=lambda: defaultdict(list))
    blocking: dict[Node, int] = field(default_factory=lambda: defaultdict(int))
    nonblocking: dict[Node, int] = field(default_factory=lambda: defaultdict(int))
    # The assignments that write at an index which is not known beforehand, or is beyond its range.
    indexed: list[Node] = field(default_factory=list)

    def written(self, symbol: Node) -> int:
        return self.blocking.get(symbol, 0) | self.nonblocking.get(symbol, 0)


@dataclass
class _State:
    # The bits that every path to here has written.
    assigned: dict[Node, int] = field(default_factory=dict)
    constants: dict[Node, pyslang.SVInt] = field(default_factory=dict)
    # The nonblocking assignments with a delay that some path to here has made.
    pending: frozenset[tuple[Bits, float]] = frozenset()

    def copy(self) -> "_State":
        return _State(dict(self.assigned), dict(self.constants), self.pending)


def _joined(states: Iterable[_State | None]) -> _State | None:
    """What holds on all of these paths. None stands for a path that is never taken."""
    joined = None
    for state in filter(None, states):
        if joined is None:
            joined = state
            continue
        assigned = {s: mask & state.assigned[s] for s, mask in joined.assigned.items() if s in state.assigned}
        constants = {s: v for s, v in joined.constants.items() if state.constants.get(s) is v}
        joined = _State(assigned, constants, joined.pending | state.pending)
    return joined


def _is_static(symbol: Node) -> bool:
    return bool(getattr(symbol, "lifetime", None) != ast.VariableLifetime.Automatic)


class Dataflow:
    def __init__(
        self, parsed: Parsed, cone: Cone, top: Node, is_promised_full: Callable[[Node], bool]
    ) -> None:
        self._parsed, self._cone, self._is_promised_full = parsed, cone, is_promised_full
        self._context = ast.EvalContext(top)
        self._context.pushEmptyFrame()
        self._usage = Usage()
        self._stack: list[Node] = []
        # The paths that a jump has left open, by its kind or by the block that it disables.
        self._exits: dict[object, list[_State | None]] = defaultdict(list)
        self._names: dict[Node, list[Node]] = {}
        # Calls that were found to touch nothing outside their subroutine.
        self._checked: set[object] = set()
        self._touched = 0

    def of_statement(self, statement: Node) -> Usage:
        self._usage = Usage()
        self._run(statement, _State())
        return self._usage

    def of_expressions(self, expressions: Iterable[Node]) -> Usage:
        self._usage = Usage()
        for expression in expressions:
            for call in nodes(expression, _Expression.Call):
                self._check_pure(call)
            self._evaluate(expression, _State())
        return self._usage

    def _value(self, expression: Node, state: _State, of: Node | None = None) -> pyslang.SVInt | None:
        """The expression's value, or that of the variable `of` after it, as far as constants decide it."""
        if expression not in self._names:
            self._names[expression] = list(dict.fromkeys(accesses.referenced(expression)))
        known = [symbol for symbol in self._names[expression] if symbol in state.constants]
        for symbol in known:
            self._context.createLocal(symbol, pyslang.ConstantValue(state.constants[symbol]))
        value: Node = accesses.constant(expression, self._context)
        if value is not None and of is not None:
            value = self._context.findLocal(of).value
        for symbol in known:
            self._context.deleteLocal(symbol)
        return value if isinstance(value, pyslang.SVInt) else None

    def _selected(self, expression: Node, state: _State) -> Bits | None:
        for index in accesses.indices(expression):
            self._evaluate(index, state, nested=True)
        return accesses.selected(expression, lambda index: self._value(index, state))

    def _is_local(self, symbol: Node) -> bool:
        local = any(accesses.is_within(symbol, subroutine) for subroutine in self._stack)
        self._touched += not local
        return local

    def _is_table(self, symbol: Node) -> bool:
        """Whether a subroutine's static variable keeps the constant that it starts with."""
        is_constant = symbol.initializer is not None and bool(symbol.initializer.eval(self._context))
        return is_constant and not any(symbol in accesses.assigned(subroutine) for subroutine in self._stack)

    def _read(self, bits: Bits, expression: Node, state: _State) -> None:
        symbol, unwritten = bits.symbol, bits.mask & ~state.assigned.get(bits.symbol, 0)
        if self._is_local(symbol) or not _is_static(symbol):
            if unwritten and _is_static(symbol) and not self._is_table(symbol):
                raise self._parsed.refusal(
                    expression,
                    f'"{symbol.name}" is static, so a simulator gives it here the value of the call before; '
                    "assign it first, or declare the function or task automatic",
                )
        elif unwritten:
            self._usage.reads[symbol].append(
                Read(unwritten, expression, self._stack[-1] if self._stack else None)
            )

    def _write(self, update: Node, state: _State, nested: bool) -> None:
        if nested:
            raise self._parsed.refusal(
                update, "tools differ on when an assignment inside an expression happens; make it a statement"
            )
        plain = update.kind == _Expression.Assignment and not update.isCompound
        delayed = update.kind == _Expression.Assignment and update.isNonBlocking
        timing = getattr(update, "timingControl", None)
        if timing and (not delayed or timing.kind != ast.TimingControlKind.Delay):
            raise self._parsed.refusal(timing, _WAITING)
        if update.kind == _Expression.Assignment:
            self._evaluate(update.right, state, nested=not plain)
        for target in accesses.targets(update):
            bits = self._selected(target, state)
            if bits is None:
                raise self._parsed.refusal(target, "this is no variable or part of one")
            symbol, value = bits.symbol, None
            if not plain:
                self._read(bits, target, state)
            if target.kind == _Expression.NamedValue and getattr(update, "left", target) is target:
                value = self._value(update.right, state) if plain else self._value(update, state, symbol)
            if not self._is_local(symbol) and _is_static(symbol):
                (self._usage.nonblocking if delayed else self._usage.blocking)[symbol] |= bits.mask
            if not bits.exact or bits.width < target.type.selectableWidth:
                self._usage.indexed.append(update)
            if delayed:
                self._schedule(update, bits, state)
            else:
                self._assign(bits, value, state)

    def _schedule(self, update: Node, bits: Bits, state: _State) -> None:
        timing = update.timingControl
        delay = timing.expr.eval(self._context).convertToReal().value if timing else 0
        if delay is None:
            raise self._parsed.refusal(timing, "this delay is not constant, and synthesis ignores it")
        for earlier, longer in state.pending:
            if earlier.symbol is bits.symbol and earlier.mask & bits.mask and longer > delay:
                raise self._parsed.refusal(
                    update,
                    f'in a simulator, an earlier assignment to "{bits.symbol.name}" with a longer delay '
                    "overrides this one; give both the same delay",
                )
        if delay:
            state.pending |= {(bits, delay)}

    @staticmethod
    def _assign(bits: Bits, value: pyslang.SVInt | None, state: _State) -> None:
        state.constants.pop(bits.symbol, None)
        if value is not None:
            state.constants[bits.symbol] = value
        if bits.exact:
            state.assigned[bits.symbol] = state.assigned.get(bits.symbol, 0) | bits.mask

    def _evaluate(self, expression: Node, state: _State, nested: bool = False) -> None:
        """With `nested`, it is part of a larger expression, and so may have no side effect."""
        while expression.kind == _Expression.Conversion:
            expression = expression.operand

        def visit(node: Node) -> ast.VisitAction:
            inside = nested or node is not expression
            if node.kind in _NAMES_AND_SELECTS and (bits := self._selected(node, state)):
                self._read(bits, node, state)
            elif node.kind == _Expression.Call and not node.isSystemCall:
                self._call(node, state, inside)
            elif node.kind == _Expression.Call and accesses.updates(node):
                # No cache key would cover the file of a $readmem.
                remedy = "write the table in the RTL" if "readmem" in node.subroutineName else "write ="
                raise self._parsed.refusal(node, f"{node.subroutineName} is not supported; {remedy}")
            elif node.kind == _Expression.BinaryOp and node.op in _CASE_EQUALITIES:
                self._check_known(node, state)
                return ast.VisitAction.Advance
            elif accesses.is_update(node):
                self._write(node, state, inside)
            else:
                return ast.VisitAction.Advance
            return ast.VisitAction.Skip

        expression.visit(visit)

    def _check_known(self, comparison: Node, state: _State) -> None:
        values = self._value(comparison.left, state), self._value(comparison.right, state)
        unknown = any(value is not None and value.hasUnknown for value in values)
        if unknown and accesses.referenced(comparison):
            cause = "only a simulator can test for an x or a z; compare with 0s and 1s, or use ==?"
            raise self._parsed.refusal(comparison, cause)

    def _check_pure(self, call: Node) -> None:
        for symbol in () if call.isSystemCall else self._cone.side_effects(call.subroutine):
            raise self._parsed.refusal(
                call,
                f'"{call.subroutineName}" assigns "{symbol.name}" outside it, and tools differ on when; '
                "call it in a statement of its own, or return the value",
            )

    def _call(self, call: Node, state: _State, nested: bool) -> None:
        subroutine, pairs = call.subroutine, list(zip(call.subroutine.arguments, call.arguments, strict=True))
        if subroutine.flags & ast.MethodFlags.DPIImport:
            raise self._parsed.refusal(
                call, f'"{subroutine.name}" is C code, and no synthesis tool builds that'
            )
        if any(formal.direction == ast.ArgumentDirection.Ref for formal, _ in pairs):
            raise self._parsed.refusal(call, "a ref argument is not supported; make it an input or an inout")
        if nested:
            self._check_pure(call)
        values = {}
        for formal, actual in pairs:
            if formal.direction != ast.ArgumentDirection.Out:
                given = actual.left if formal.direction == ast.ArgumentDirection.InOut else actual
                self._evaluate(given, state, nested=True)
                values[formal] = self._value(given, state)
        if subroutine not in self._stack:
            self._enter(call, values, state)
        elif subroutine.defaultLifetime == ast.VariableLifetime.Static:
            raise self._parsed.refusal(call, f'"{subroutine.name}" calls itself; declare it automatic')
        for formal, actual in pairs:
            if formal.direction != ast.ArgumentDirection.In:
                self._write(actual, state, nested)

    def _enter(self, call: Node, values: dict[Node, pyslang.SVInt | None], state: _State) -> None:
        subroutine = call.subroutine
        static = subroutine.defaultLifetime == ast.VariableLifetime.Static
        # Elsewhere a constant changes nothing, and one look at the body serves every call.
        followed = static or self._cone.outer_writes(subroutine)
        values = {f: v if followed or (v is not None and v.hasUnknown) else None for f, v in values.items()}
        key = subroutine, tuple(map(str, values.values()))
        if key in self._checked:
            return
        touched, returns = self._touched, self._exits.pop(_Statement.Return, [])
        inner = state.copy()
        for formal, value in values.items():
            self._assign(accesses.whole(formal), value, inner)
        self._stack.append(subroutine)
        after = _joined([self._run(subroutine.body, inner), *self._exits.pop(_Statement.Return, [])]) or inner
        for formal in subroutine.arguments:
            if formal.direction != ast.ArgumentDirection.In:
                self._read(accesses.whole(formal), call, after)
        # Yosys starts the result at x, which is free. With two states it would start at 0.
        result = subroutine.returnValVar
        two_states = result and result.type.isIntegral and not result.type.isFourState
        if static and two_states and after.assigned.get(result, 0) != accesses.whole(result).mask:
            cause = f'"{subroutine.name}" may return the result of the call before; set it on every path'
            raise self._parsed.refusal(subroutine, cause)
        self._stack.pop()
        self._exits[_Statement.Return] = returns
        if touched == self._touched:
            self._checked.add(key)
            return
        state.pending = after.pending
        state.assigned = {s: v for s, v in after.assigned.items() if not accesses.is_within(s, subroutine)}
        state.constants = {s: v for s, v in after.constants.items() if not accesses.is_within(s, subroutine)}

    def _condition(self, expression: Node, state: _State) -> pyslang.SVInt | None:
        value = self._value(expression, state)
        self._evaluate(expression, state)
        if value is not None and value.hasUnknown:
            raise self._parsed.refusal(
                expression, "this is x here, and a synthesis tool may take any branch; give it a value"
            )
        return value

    def _run(self, statement: Node | None, state: _State | None) -> _State | None:
        """The state after the statement, which may be `state` itself, changed."""
        if statement is None or state is None or statement.syntax in self._cone.dead:
            return state
        match statement.kind:
            case _Statement.List:
                for inner in statement.list:
                    state = self._run(inner, state)
            case _Statement.Block if statement.blockKind == ast.StatementBlockKind.Sequential:
                after = self._run(statement.body, state)
                state = _joined([after, *self._exits.pop(statement.blockSymbol, [])])
            case _Statement.ExpressionStatement:
                self._evaluate(statement.expr, state)
            case _Statement.VariableDeclaration if not _is_static(statement.symbol):
                self._declare(statement.symbol, state)
            case _Statement.Conditional:
                state = self._if(statement, state)
            case _Statement.Case:
                state = self._case(statement, state)
            case kind if kind in LOOPS:
                state = self._loop(statement, state)
            case _Statement.Disable:
                self._exits[self._disabled_block(statement)].append(state)
                return None
            case _Statement.Return | _Statement.Break | _Statement.Continue:
                if getattr(statement, "expr", None):
                    self._evaluate(statement.expr, state)
                    self._assign(accesses.whole(self._stack[-1].returnValVar), None, state)
                self._exits[statement.kind].append(state)
                return None
            case _Statement.Timed | _Statement.Wait | _Statement.WaitFork | _Statement.WaitOrder:
                raise self._parsed.refusal(statement, _WAITING)
            case _Statement.ImmediateAssertion | _Statement.ConcurrentAssertion:
                cause = "this assertion assigns a variable of the design, and synthesis drops it; use an if"
                raise self._parsed.refusal(statement, cause)
            case kind if kind not in _NO_EFFECT:
                raise self._parsed.refusal(statement, "this kind of statement is not supported in a unit")
        return state

    def _disabled_block(self, disable: Node) -> Node:
        block, around = disable.target.symbol, disable.syntax
        while around is not None and around is not block.syntax:
            around = around.parent
        if around is None or around.kind != syntax.SyntaxKind.SequentialBlockStatement:
            cause = "tools differ on disabling a task or another process; disable a block around this line"
            raise self._parsed.refusal(disable, cause)
        return block

    def _declare(self, symbol: Node, state: _State) -> None:
        value = symbol.type.defaultValue.value
        if symbol.initializer:
            self._evaluate(symbol.initializer, state)
            value = self._value(symbol.initializer, state)
        self._assign(accesses.whole(symbol), value if isinstance(value, pyslang.SVInt) else None, state)

    def _if(self, statement: Node, state: _State) -> _State | None:
        paths: list[_State | None] = []
        rest = statement
        # A long chain of else-ifs would exhaust the stack.
        while rest is not None and rest.kind == _Statement.Conditional and rest.syntax not in self._cone.dead:
            (first, *further) = rest.conditions
            if further or first.pattern:
                raise self._parsed.refusal(rest, "pattern matching is not supported in a unit")
            value = self._condition(first.expr, state)
            if value is None or int(value):
                paths.append(self._run(rest.ifTrue, state.copy()))
            if value is not None and int(value):
                return _joined(paths)
            rest = rest.ifFalse
        if rest is not None or not paths or not self._is_promised_full(statement):
            paths.append(self._run(rest, state))
        return _joined(paths)

    def _case(self, statement: Node, state: _State) -> _State | None:
        def evaluate(expression: Node) -> pyslang.SVInt | None:
            return self._value(expression, state)

        selector = self._condition(statement.expr, state)
        if label := cases.never_matches(statement, evaluate):
            cause = "tools differ on an x, z or ? in this label; write casez, with ? for any bit"
            raise self._parsed.refusal(label, cause)
        paths = []
        for item in statement.items:
            for label in item.expressions:
                self._evaluate(label, state, nested=True)
            values = [None if selector is None else evaluate(label) for label in item.expressions]
            decided = all(value is not None and not value.hasUnknown for value in values)
            taken = decided and any(bool(selector == value) for value in values)
            if taken or not decided:
                paths.append(self._run(item.stmt, state.copy()))
            if taken:
                return _joined(paths)
        full = bool(paths) and (self._is_promised_full(statement) or cases.is_full(statement, evaluate))
        if statement.defaultCase is not None or not full:
            paths.append(self._run(statement.defaultCase, state))
        return _joined(paths)

    def _rounds(self, loop: Node, state: _State) -> Iterator[bool]:
        """Prepare each round in turn, and give whether it is certain to run."""
        if loop.kind == _Statement.ForeachLoop:
            dimensions = [one for one in loop.loopDims if one.loopVar is not None]
            if not all(one.range for one in dimensions):
                raise self._parsed.refusal(loop, "an array in a unit needs a fixed size")
            ranges = [
                range(d.range.lower, d.range.upper + 1)[:: -1 if d.range.isDescending else 1]
                for d in dimensions
            ]
            for values in product(*ranges):
                for one, value in zip(dimensions, values, strict=True):
                    self._assign(accesses.whole(one.loopVar), pyslang.SVInt(32, value % 2**32, True), state)
                yield True
        elif loop.kind == _Statement.RepeatLoop:
            count = self._condition(loop.count, state)
            yield from [False] if count is None else [True] * min(int(count), _MAX_ROUNDS + 1)
        else:
            test = loop.stopExpr if loop.kind == _Statement.ForLoop else loop.cond
            if loop.kind == _Statement.DoWhileLoop:
                yield True
                self._evaluate(test, state, nested=True)
            while (goes_on := self._condition(test, state) if test else None) is None or int(goes_on):
                yield goes_on is not None

    def _loop(self, loop: Node, state: _State) -> _State | None:
        for initializer in getattr(loop, "initializers", ()):
            self._evaluate(initializer, state)
        outer = {kind: self._exits.pop(kind, []) for kind in (_Statement.Break, _Statement.Continue)}
        exits: list[_State | None] = []
        for count, certain in enumerate(self._rounds(loop, state)):
            if count == _MAX_ROUNDS:
                raise self._parsed.refusal(loop, f"this loop runs more than the limit of {_MAX_ROUNDS} times")
            if not certain:
                # One round with nothing known stands for any number of them.
                changed = {*accesses.assigned(loop)}.union(
                    *map(self._cone.outer_writes, accesses.calls(loop))
                )
                state.constants = {s: v for s, v in state.constants.items() if s not in changed}
                exits.append(state.copy())
            after = _joined([self._run(loop.body, state.copy()), *self._exits.pop(_Statement.Continue, [])])
            if after is None:
                break
            state.assigned, state.constants, state.pending = after.assigned, after.constants, after.pending
            for step in getattr(loop, "steps", ()):
                self._evaluate(step, state)
            if not certain:
                break
        else:
            exits.append(state)
        exits += self._exits.pop(_Statement.Break, [])
        self._exits.update(outer.items())
        return _joined(exits)
