"""Refuses nets that a simulator resolves otherwise than Yosys does."""

from pyslang import ast, parsing, syntax

from isecheck.backends.unit.frontend import accesses
from isecheck.backends.unit.frontend.cone import Cone, Driver
from isecheck.backends.unit.frontend.hazards import Process
from isecheck.backends.unit.frontend.parsing import Node, Parsed, nodes, tokens

__all__ = ["check_nets"]

_Symbol, _Net = ast.SymbolKind, ast.NetType.NetKind
_WIRED = (_Net.WAnd, _Net.WOr, _Net.TriAnd, _Net.TriOr)
_HOLDING = (_Net.Tri0, _Net.Tri1, _Net.TriReg)
_FLOATING = (parsing.TokenKind.HighZ0Keyword, parsing.TokenKind.HighZ1Keyword)


def _driven_bits(driver: Driver, net: Node) -> int:
    context = ast.EvalContext(net)
    updates = [update for expression in driver.expressions for update in accesses.updates(expression)]
    mask = 0
    for target in (target for update in updates for target in accesses.targets(update)):
        bits = accesses.selected(target, lambda index: accesses.constant(index, context))
        mask |= bits.mask if bits and bits.symbol is net else 0
    return mask or accesses.whole(net).mask


def _check_read_back(port: Driver, parsed: Parsed, cone: Cone) -> None:
    """A simulator joins the nets on both sides of a port, so a driver outside reaches the readers inside."""
    for net in (symbol for symbol in port.writes if symbol.kind == _Symbol.Net):
        own = _driven_bits(port, net)
        for other in cone.writers(net):
            if other is not port and own & _driven_bits(other, net):
                raise parsed.refusal(
                    other.node,
                    f'"{net.name}" has two drivers, and the module that is one of them reads it back '
                    f'as "{port.node.name}"; give each driver a net of its own',
                )


def check_nets(found: list[Process], parsed: Parsed, cone: Cone) -> None:
    read = {symbol for process in found for symbol in process.usage.reads}
    for port in cone.output_ports:
        inner = port.node.internalSymbol
        if port.node.direction == ast.ArgumentDirection.Out and inner.kind == _Symbol.Net and inner in read:
            _check_read_back(port, parsed, cone)
    for net in (symbol for symbol in read if symbol.kind == _Symbol.Net):
        if net.netType.netKind in _HOLDING:
            raise parsed.refusal(net, f'synthesis builds no {net.netType.name} net; make "{net.name}" a wire')
        if net.netType.netKind in _WIRED and net not in cone.inputs:
            undriven = accesses.whole(net).mask
            for driver in cone.writers(net):
                undriven &= ~_driven_bits(driver, net)
            if undriven:
                raise parsed.refusal(net, f'some bits of the wired net "{net.name}" have no driver')
    for strength in nodes(parsed.tree.root, syntax.SyntaxKind.DriveStrength):
        if strength.parent not in cone.dead and any(token.kind in _FLOATING for token in tokens(strength)):
            raise parsed.refusal(strength, "this strength lets the net float, and synthesis ignores it")
