"""Refuses processes that a simulator runs otherwise than a synthesis tool builds them."""

import itertools
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto

from pyslang import ast

from isecheck.backends.unit.frontend import accesses
from isecheck.backends.unit.frontend.cone import Cone, Driver
from isecheck.backends.unit.frontend.dataflow import Dataflow, Read, Usage
from isecheck.backends.unit.frontend.parsing import Node, Parsed, Place

__all__ = ["Process", "Trigger", "check_processes", "processes", "undriven_nets"]

_Block, _Symbol, _Timing = ast.ProceduralBlockKind, ast.SymbolKind, ast.TimingControlKind
_SUPPLIES = (ast.NetType.NetKind.Supply0, ast.NetType.NetKind.Supply1)
_EDGES = (ast.EdgeKind.PosEdge, ast.EdgeKind.NegEdge, ast.EdgeKind.BothEdges)


class Trigger(Enum):
    # Once, at time zero: an initial block or a variable's initialiser.
    START = auto()
    CLOCK = auto()
    # An always block, with a sensitivity list or @*.
    LIST = auto()
    # always_comb or always_latch.
    COMB = auto()
    # A continuous assignment, a gate or a port.
    CONTINUOUS = auto()


@dataclass(frozen=True)
class Process:
    driver: Driver
    trigger: Trigger
    # The events at its head, and the statement after them.
    events: list[Node]
    body: Node | None
    usage: Usage

    def first_reads(self) -> Iterator[tuple[Node, Read]]:
        return ((symbol, read) for symbol, reads in self.usage.reads.items() for read in reads)


def _process(driver: Driver, parsed: Parsed, flow: Dataflow) -> Process:
    node = driver.node
    if node.kind != _Symbol.ProceduralBlock:
        trigger = Trigger.START if driver.is_initial else Trigger.CONTINUOUS
        return Process(driver, trigger, [], None, flow.of_expressions(driver.expressions))
    if node.procedureKind not in (_Block.Always, _Block.AlwaysFF):
        trigger = Trigger.START if node.procedureKind in (_Block.Initial, _Block.Final) else Trigger.COMB
        return Process(driver, trigger, [], node.body, flow.of_statement(node.body))
    timing = getattr(node.body, "timing", None)
    events = list(getattr(timing, "events", [timing]))
    if timing is None or any(
        event.kind not in (_Timing.SignalEvent, _Timing.ImplicitEvent) for event in events
    ):
        raise parsed.refusal(
            node, "this always block has no event control at its head; write @* or @(posedge ...)"
        )
    clocked = any(getattr(event, "edge", None) in _EDGES for event in events)
    body = node.body.stmt
    return Process(driver, Trigger.CLOCK if clocked else Trigger.LIST, events, body, flow.of_statement(body))


def processes(parsed: Parsed, cone: Cone, flow: Dataflow) -> list[Process]:
    roots = [d for d in cone.live if d.parent is None and d.node.kind != _Symbol.Subroutine]
    return [_process(driver, parsed, flow) for driver in roots]


def _changing_bits(found: list[Process], cone: Cone) -> dict[Node, int]:
    """The bits that may change after time zero."""
    changing: dict[Node, int] = defaultdict(int, dict.fromkeys(cone.inputs, -1))
    for process in found:
        steady = (
            process.trigger is Trigger.CONTINUOUS and not process.usage.reads and not process.driver.reads
        )
        if process.trigger is not Trigger.START and not steady:
            for symbol in process.driver.writes if process.driver.node.kind == _Symbol.Net else ():
                changing[symbol] = -1
            for symbol in (*process.usage.blocking, *process.usage.nonblocking):
                changing[symbol] |= process.usage.written(symbol)
    return changing


def _sensitivity(process: Process, context: ast.EvalContext) -> dict[Node, int]:
    """The bits whose change runs the process, leaving aside those that only its subroutines name."""
    heard: dict[Node, int] = defaultdict(int)
    if process.events and process.events[0].kind == _Timing.SignalEvent:
        for event in process.events:
            parts = getattr(event.expr, "operands", [event.expr])
            listed = (
                accesses.selected(part, lambda index: accesses.constant(index, context)) for part in parts
            )
            for bits in filter(None, listed):
                heard[bits.symbol] |= bits.mask if bits.exact else 0
        return heard
    for symbol, read in process.first_reads():
        heard[symbol] |= read.mask if read.subroutine is None else 0
    return heard


def _check_combinational(
    process: Process, parsed: Parsed, changing: dict[Node, int], started: set[Node]
) -> None:
    """`started` has the variables that a process assigns, at time zero or later."""
    usage = process.usage
    heard = _sensitivity(process, ast.EvalContext(process.driver.node))
    for symbol, read in process.first_reads():
        # After a nonblocking assignment, a block that is sensitive to the variable runs again.
        settles = process.trigger is Trigger.LIST and not read.mask & usage.blocking.get(symbol, 0)
        if process.trigger is not Trigger.CONTINUOUS and read.mask & usage.written(symbol) and not settles:
            raise parsed.refusal(
                read.expression,
                f'"{symbol.name}" may be read here before this block assigns it, where a simulator '
                "uses the old value and synthesis makes a latch or a loop; assign it first, on every path",
            )
        in_function = getattr(read.subroutine, "subroutineKind", None) == ast.SubroutineKind.Function
        if read.mask & changing[symbol] & ~heard[symbol] and not (
            in_function and process.trigger is Trigger.COMB
        ):
            remedy = (
                "write @*"
                if read.subroutine is None
                else f'pass it to "{read.subroutine.name}" as an argument'
            )
            raise parsed.refusal(
                read.expression,
                f'"{symbol.name}" is read here but is not in the sensitivity list, so a simulator misses its '
                f"changes; {remedy}",
            )
    if process.trigger is Trigger.LIST and not any(
        symbol.kind == _Symbol.Net or symbol in started
        for symbol in {*accesses.referenced(process.driver.node)} - {*accesses.assigned(process.body)}
    ):
        raise parsed.refusal(
            process.driver.node,
            "nothing that this block reads changes, so a simulator never runs it; write always_comb",
        )


def _check_start(process: Process, parsed: Parsed, changing: dict[Node, int]) -> None:
    node = process.driver.node
    for symbol, read in process.first_reads():
        if read.mask & changing[symbol] or symbol.kind == _Symbol.Net:
            what = "an initialiser" if node.kind == _Symbol.Variable else "an initial block"
            remedy = (
                f'write "wire {node.name} = ..." or use assign' if node.name else "use assign or always_comb"
            )
            raise parsed.refusal(
                read.expression, f'{what} runs only once, so it does not follow "{symbol.name}"; {remedy}'
            )


def _check_initial_blocks(found: list[Process], parsed: Parsed, cone: Cone) -> None:
    """Initialisers run before any block, but the blocks run in any order."""
    blocks = [process for process in found if process.trigger is Trigger.START and process.body]
    used = cone.outputs.union(*(process.usage.reads for process in found))
    for one, other in itertools.permutations(blocks, 2):
        for symbol in filter(used.__contains__, (*other.usage.blocking, *other.usage.nonblocking)):
            masks = [one.usage.written(symbol), *(read.mask for read in one.usage.reads.get(symbol, ()))]
            if any(mask & other.usage.written(symbol) for mask in masks):
                cause = (
                    f'another initial block assigns "{symbol.name}", and either may run first; join the two'
                )
                raise parsed.refusal(one.driver.node, cause)


def _check_races(found: list[Process], parsed: Parsed, cone: Cone) -> None:
    writers: dict[Node, list[Process]] = defaultdict(list)
    for process in found:
        for symbol in process.usage.blocking if process.trigger is Trigger.CLOCK else ():
            writers[symbol].append(process)
    raced = [symbol for symbol in writers if symbol in cone.outputs]
    for process in found:
        for symbol, read in process.first_reads():
            if any(
                one is not process and read.mask & one.usage.blocking[symbol]
                for one in writers.get(symbol, ())
            ):
                raced.append(symbol)
    for symbol in raced[:1]:
        raise parsed.refusal(
            writers[symbol][0].driver.node,
            f'this clocked block assigns "{symbol.name}" with =, and so races with its readers; write <=',
        )


def _unassigned(found: list[Process], cone: Cone) -> Iterator[tuple[Node, int]]:
    """Each variable or net with the bits that are read, though nothing assigns them."""
    read: dict[Node, int] = defaultdict(int)
    written: dict[Node, int] = defaultdict(int)
    for process in found:
        for symbol, first in process.first_reads():
            read[symbol] |= first.mask
        for symbol in (*process.usage.blocking, *process.usage.nonblocking):
            written[symbol] |= process.usage.written(symbol)
    for symbol in filter(cone.is_wanted, cone.outputs):
        read[symbol] = accesses.whole(symbol).mask
    for symbol, mask in read.items():
        unset = mask & ~written[symbol] & ~cone.driven_bits(symbol)
        if unset and not symbol.initializer and (symbol not in cone.inputs or symbol in cone.open_inputs):
            yield symbol, unset


def undriven_nets(found: list[Process], parsed: Parsed, cone: Cone) -> list[tuple[Place, str]]:
    """Where each is declared or left open, and when that matters."""
    notes = set()
    for symbol, unset in _unassigned(found, cone):
        if instance := cone.open_inputs.get(symbol):
            notes.add((parsed.place(instance.location), f'the open input "{symbol.name}" is read'))
        elif symbol.kind != _Symbol.Net or symbol.netType.netKind not in _SUPPLIES:
            what = "" if unset == accesses.whole(symbol).mask else "a part of "
            cause = ", and which is not declared" if getattr(symbol, "isImplicit", False) else ""
            when = f'{what}"{symbol.name}" is read, which nothing drives{cause}'
            notes.add((parsed.place(symbol.location), when))
    return sorted(notes)


def _check_defaults(found: list[Process], parsed: Parsed, cone: Cone) -> None:
    """With four states, a bit that nothing assigns is x, and so free. With two, Yosys would take 0."""
    for symbol, _ in _unassigned(found, cone):
        if not symbol.type.isFourState:
            raise parsed.refusal(
                symbol,
                f'nothing assigns some bits of "{symbol.name}", which are 0 in a simulator and anything '
                "after synthesis; assign them, or give it a type with four states",
            )


def check_processes(found: list[Process], parsed: Parsed, cone: Cone) -> None:
    changing = _changing_bits(found, cone)
    started = cone.inputs.union(*(d.writes for d in cone.live if d.node.kind != _Symbol.Variable))
    for process in found:
        if process.trigger is Trigger.START:
            _check_start(process, parsed, changing)
        elif process.trigger is not Trigger.CLOCK:
            _check_combinational(process, parsed, changing, started)
    _check_initial_blocks(found, parsed, cone)
    _check_races(found, parsed, cone)
    _check_defaults(found, parsed, cone)
