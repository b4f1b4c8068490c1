"""Refuses clocked processes that a simulator runs at other times than a flip-flop takes its value."""

from collections import defaultdict

from pyslang import ast

from isecheck.backends.unit.frontend import accesses
from isecheck.backends.unit.frontend.dataflow import Dataflow
from isecheck.backends.unit.frontend.hazards import Process, Trigger
from isecheck.backends.unit.frontend.parsing import Node, Parsed, nodes

__all__ = ["check_clocking"]

_SIMPLE = ast.StatementKind.ExpressionStatement


def _reset_branch(process: Process) -> Node | None:
    """The if statement that tests an asynchronous reset."""
    tests = nodes(process.body, ast.StatementKind.Conditional) if len(process.events) > 1 else []
    return tests[0] if tests else None


def _check_before_reset(process: Process, parsed: Parsed, flow: Dataflow) -> None:
    reset = _reset_branch(process)
    if reset is None:
        return
    inside, in_reset = set(nodes(reset, _SIMPLE)), flow.of_statement(reset.ifTrue)
    for statement in nodes(process.body, _SIMPLE):
        if statement not in inside:
            before = flow.of_statement(statement)
            for symbol in (*before.nonblocking, *filter(process.usage.reads.__contains__, before.blocking)):
                if before.written(symbol) & ~in_reset.written(symbol):
                    raise parsed.refusal(
                        statement,
                        f'a simulator assigns "{symbol.name}" on the edge of the reset too, and no flip-flop '
                        "does; move this into the else branch, or into a block without the reset",
                    )


def _is_late(process: Process, symbol: Node) -> bool:
    node = process.driver.node
    delayed = node.kind in (ast.SymbolKind.ContinuousAssign, ast.SymbolKind.Net) and node.delay is not None
    return delayed or symbol in process.usage.nonblocking


def _check_clock_paths(found: list[Process], parsed: Parsed) -> None:
    """A clock that arrives after the registers have changed takes their new values."""
    writers: dict[Node, list[Process]] = defaultdict(list)
    clocks: list[Node] = []
    for process in found:
        if process.trigger is Trigger.CLOCK:
            reset = _reset_branch(process)
            tested = accesses.referenced(reset.conditions[0].expr) if reset else []
            clocks += [s for event in process.events for s in accesses.referenced(event) if s not in tested]
        elif process.trigger is not Trigger.START:
            for symbol in (*process.driver.writes, *process.usage.blocking, *process.usage.nonblocking):
                writers[symbol].append(process)
    while clocks:
        clock = clocks.pop()
        for process in writers.pop(clock, ()):
            origin = parsed.origin(process.driver.node.location)
            if _is_late(process, clock) or (origin and origin.is_delta):
                raise parsed.refusal(
                    process.driver.node,
                    f'the clock "{clock.name}" is delayed here, so in a simulator it races with the data; '
                    f"use {'the port itself, or an alias' if origin else 'a plain assign'}",
                )
            clocks += [*process.usage.reads, *process.driver.reads]


def check_clocking(found: list[Process], parsed: Parsed, flow: Dataflow) -> None:
    for process in found:
        if process.trigger is Trigger.CLOCK:
            _check_before_reset(process, parsed, flow)
    _check_clock_paths(found, parsed)
