"""The cone of influence: the code that can affect the top module's outputs.

The rest, such as assertions, messages and the logic that feeds only them, is not given to Yosys.
"""

import functools
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from pyslang import ast, syntax

from isecheck.backends.unit.frontend import accesses
from isecheck.backends.unit.frontend.parsing import Node, Parsed

__all__ = ["Cone", "Driver"]

_Statement, _Symbol, _Syntax = ast.StatementKind, ast.SymbolKind, syntax.SyntaxKind
_LOOPS = (
    *(_Statement.ForLoop, _Statement.ForeachLoop, _Statement.WhileLoop),
    *(_Statement.DoWhileLoop, _Statement.RepeatLoop, _Statement.ForeverLoop),
)
# These decide whether and when the statements after them run.
_JUMPS = (
    *(_Statement.Return, _Statement.Disable, _Statement.DisableFork),
    *(_Statement.Timed, _Statement.Wait, _Statement.WaitFork, _Statement.WaitOrder),
)
_SCOPES = (_Symbol.GenerateBlock, _Symbol.GenerateBlockArray, _Symbol.InstanceArray, _Symbol.StatementBlock)
# Any other system task may write its arguments, as $deposit does.
_PASSIVE_TASK = re.compile(
    r"\$(f?(display|write|strobe|monitor)\w*|error|fatal|warning|info|finish|stop|exit"
    r"|dump\w+|assert\w+|timeformat|fflush|fclose)"
)


def _parts_of(statement: Node) -> tuple[list[Node], list[Node]]:
    """A statement's own expressions and timing controls, and the statements right inside it."""
    own: list[Node] = []
    inner: list[Node] = []

    def sort(node: Node) -> ast.VisitAction:
        if node is statement or not isinstance(node, ast.Statement | ast.Expression | ast.TimingControl):
            return ast.VisitAction.Advance
        (inner if isinstance(node, ast.Statement) else own).append(node)
        return ast.VisitAction.Skip

    statement.visit(sort)
    if statement.kind == _Statement.VariableDeclaration and statement.symbol.initializer:
        own.append(statement.symbol.initializer)
    return own, inner


def _continues_a_promise(node: Node) -> bool:
    """Whether it is an else-if of a unique or priority if, whose condition counts whatever it guards."""
    head = node
    while head and head.kind == _Syntax.ConditionalStatement and head.parent.kind == _Syntax.ElseClause:
        head = head.parent.parent
    return head is not node and bool(head.uniqueOrPriority)


@dataclass(eq=False)
class Driver:
    """A statement, a process, a subroutine, or whatever drives a net continuously."""

    node: Node
    # What to take out of the text if this has no effect.
    syntax: Node | None
    expressions: list[Node]
    parent: "Driver | None" = None
    # Variables that are read or written with no expression that names them, as across a port.
    reads: list[Node] = field(default_factory=list)
    writes: list[Node] = field(default_factory=list)
    live: bool = False

    @property
    def root(self) -> "Driver":
        return self.parent.root if self.parent else self

    @property
    def is_initial(self) -> bool:
        node = self.root.node
        if node.kind == _Symbol.ProceduralBlock:
            return bool(node.procedureKind == ast.ProceduralBlockKind.Initial)
        return bool(node.kind == _Symbol.Variable)


class Cone:
    def __init__(self, parsed: Parsed, top: Node) -> None:
        self._parsed = parsed
        self._context = ast.EvalContext(top)
        self._all: list[Driver] = []
        self._writers: dict[Node, list[Driver]] = defaultdict(list)
        # The statements right inside each one that steer it, and so stay whenever it does.
        self._jumps: dict[Driver, list[Driver]] = defaultdict(list)
        # The bits of each variable that something other than its initial value may give.
        self._driven: dict[Node, int] = defaultdict(int)
        self._subroutines: dict[Node, Driver] = {}
        self._outer_writes: dict[Node, set[Node]] = {}
        self._bound: dict[Driver, Node] = {}
        self._unused: list[Node] = []
        self._wanted: set[Node] = set()
        self.inputs: set[Node] = set()
        # The inputs that are connected to nothing, each with its instance.
        self.open_inputs: dict[Node, Node] = {}
        self.outputs: set[Node] = set()
        self.output_ports: list[Driver] = []
        self._add_instance(top)
        self.open_inputs = {port: owner for port, owner in self.open_inputs.items() if owner is not top}
        self._mark(
            port.internalSymbol for port in self._ports(top) if port.direction != ast.ArgumentDirection.In
        )
        self._kept = {driver.syntax for driver in self._all if driver.live}

    @property
    def live(self) -> list[Driver]:
        return [driver for driver in self._all if driver.live]

    @functools.cached_property
    def dead(self) -> set[Node]:
        """The syntax that has no effect in any instance."""
        # A function that no process calls may still compute a parameter, so it stays whole.
        reached = [d for d in self._all if d.root.live or d.root.node.kind != _Symbol.Subroutine]
        return {*self._unused, *(d.syntax for d in reached if d.syntax is not None)} - self._kept

    def writers(self, symbol: Node) -> list[Driver]:
        """Whether they are live or not."""
        return self._writers[symbol]

    def driven_bits(self, symbol: Node) -> int:
        """Those that a process assigns after time zero, under whatever condition."""
        return self._driven[symbol]

    def is_wanted(self, symbol: Node) -> bool:
        return symbol in self._wanted

    def side_effects(self, subroutine: Node) -> list[Node]:
        """The variables outside a subroutine that it writes, and that matter."""
        return sorted(self.outer_writes(subroutine) & self._wanted, key=lambda symbol: symbol.name)

    def outer_writes(self, subroutine: Node) -> set[Node]:
        """The variables that a subroutine writes and does not declare."""
        if subroutine not in self._outer_writes:
            found = self._outer_writes[subroutine] = set()
            written = {*accesses.assigned(subroutine)}.union(
                *map(self.outer_writes, accesses.calls(subroutine))
            )
            found |= {symbol for symbol in written if not accesses.is_within(symbol, subroutine)}
        return self._outer_writes[subroutine]

    def _add(self, driver: Driver) -> Driver:
        self._all.append(driver)
        for expression in driver.expressions:
            for target in (t for update in accesses.updates(expression) for t in accesses.targets(update)):
                if bits := accesses.selected(target, lambda index: accesses.constant(index, self._context)):
                    driver.writes.append(bits.symbol)
                    if not driver.is_initial and driver.root.node.kind != _Symbol.Subroutine:
                        self._driven[bits.symbol] |= bits.mask
                    if bits.symbol in self.inputs:
                        raise self._parsed.refusal(
                            target, f'"{bits.symbol.name}" is an input, so it has two drivers'
                        )
            driver.writes += accesses.aliased(expression)
            for subroutine in accesses.calls(expression):
                driver.writes += self.outer_writes(subroutine)
                self._subroutine(subroutine)
        for symbol in driver.writes:
            self._writers[symbol].append(driver)
        return driver

    def _add_statement(self, statement: Node, parent: Driver) -> tuple[bool, bool]:
        """Whether the statement may wait or leave its subroutine, and whether it may leave a loop."""
        own, inner = _parts_of(statement)
        driver = Driver(statement, statement.syntax, own, parent)
        if statement.kind == _Statement.VariableDeclaration:
            driver.writes.append(statement.symbol)
        elif statement.kind == _Statement.ProceduralDeassign:
            driver.writes += accesses.referenced(statement)
        elif (
            statement.kind == _Statement.ExpressionStatement
            and statement.expr.kind == ast.ExpressionKind.Call
        ):
            call = statement.expr
            if call.isSystemCall and not _PASSIVE_TASK.fullmatch(call.subroutineName):
                driver.writes += accesses.referenced(call)
        self._add(driver)
        leaves = [self._add_statement(one, driver) for one in inner]
        waits = any(getattr(one, "timingControl", None) and not one.isNonBlocking for one in own)
        tasks = [task for one in own for task in accesses.calls(one) if self._waits(task)]
        jumps = statement.kind in _JUMPS or waits or bool(tasks) or any(far for far, _ in leaves)
        breaks = statement.kind in (_Statement.Break, _Statement.Continue) or any(near for _, near in leaves)
        breaks &= statement.kind not in _LOOPS
        if jumps or breaks or _continues_a_promise(statement.syntax):
            self._jumps[parent].append(driver)
        return jumps, breaks

    def _waits(self, subroutine: Node) -> bool:
        is_task = subroutine.subroutineKind == ast.SubroutineKind.Task
        return is_task and bool(self._jumps[self._subroutine(subroutine)])

    def _subroutine(self, subroutine: Node) -> Driver:
        if subroutine not in self._subroutines:
            results = [a for a in subroutine.arguments if a.direction != ast.ArgumentDirection.In]
            results += [subroutine.returnValVar] if subroutine.returnValVar else []
            driver = self._subroutines[subroutine] = self._add(Driver(subroutine, None, [], reads=results))
            self._add_statement(subroutine.body, driver)
        return self._subroutines[subroutine]

    def _ports(self, instance: Node) -> Iterator[Node]:
        for port in instance.body.portList:
            if port.kind == _Symbol.MultiPort or (
                port.kind == _Symbol.Port and port.internalExpr is not None
            ):
                raise self._parsed.refusal(
                    port, "a port that is an expression is not supported; name a signal"
                )
            if port.kind == _Symbol.Port and port.internalSymbol is not None:
                yield port

    def _add_instance(self, instance: Node) -> None:
        start = len(self._all)
        for port in self._ports(instance):
            inward = port.direction == ast.ArgumentDirection.In
            (self.inputs if inward else self.outputs).add(port.internalSymbol)
            expression = getattr(instance.getPortConnection(port), "expression", None)
            driver = Driver(port, None, [] if expression is None else [expression])
            driver.writes += [port.internalSymbol] if port.direction != ast.ArgumentDirection.Out else []
            if inward and expression is None:
                self.open_inputs[port.internalSymbol] = instance
            if not inward:
                driver.reads.append(port.internalSymbol)
                self.output_ports.append(driver)
            self._add(driver)
        self._add_scope(instance.body)
        statement = instance.syntax and instance.syntax.parent.parent
        if statement and statement.kind == _Syntax.BindDirective:
            self._bound |= dict.fromkeys(self._all[start:], statement)

    def _add_scope(self, scope: Node) -> None:
        for member in scope:
            if member.kind == _Symbol.Instance:
                self._add_instance(member)
            elif member.kind in _SCOPES:
                self._add_scope([] if getattr(member, "isUninstantiated", False) else member)
            elif member.kind == _Symbol.ProceduralBlock:
                self._add_statement(member.body, self._add(Driver(member, member.syntax, [])))
            elif member.kind == _Symbol.ContinuousAssign:
                self._add(Driver(member, member.syntax.parent, [member.assignment]))
            elif member.kind == _Symbol.PrimitiveInstance:
                self._add(Driver(member, None, list(member.portConnections)))
            elif member.kind == _Symbol.CheckerInstance:
                self._unused.append(member.syntax.parent)
            elif member.kind in (_Symbol.Net, _Symbol.Variable) and member.initializer:
                fixed = member.kind == _Symbol.Variable and member.lifetime == ast.VariableLifetime.Automatic
                if not fixed:
                    removable = not member.initializer.eval(self._context)
                    text = member.syntax.initializer if removable else None
                    self._add(Driver(member, text, [member.initializer], writes=[member]))

    def _is_overwritten(self, symbol: Node) -> bool:
        """A proof lets a register start anywhere, so no initial value of one matters."""
        return self._driven[symbol] == accesses.whole(symbol).mask

    def _mark(self, outputs: Iterable[Node]) -> None:
        wanted: list[tuple[Node, Driver | None]] = [(symbol, None) for symbol in outputs]
        seen = set()
        waiting: list[Driver] = []
        while wanted or waiting:
            if not waiting:
                symbol, initial = read = wanted.pop()
                if read not in seen:
                    seen.add(read)
                    self._wanted.add(symbol)
                    kept = not self._is_overwritten(symbol)
                    waiting += [
                        w for w in self._writers[symbol] if kept or not w.is_initial or w.root is initial
                    ]
                continue
            driver = waiting.pop()
            if driver.live:
                continue
            if driver in self._bound:
                cause = "what is bound here drives the design, and synthesis ignores bind; instantiate it"
                raise self._parsed.refusal(self._bound[driver], cause)
            driver.live = True
            called = [self._subroutine(one) for node in driver.expressions for one in accesses.calls(node)]
            waiting += [*self._jumps[driver], *called, *([driver.parent] if driver.parent else [])]
            names = [*driver.reads, *(s for node in driver.expressions for s in accesses.referenced(node))]
            wanted += [(symbol, driver.root if driver.is_initial else None) for symbol in names]
