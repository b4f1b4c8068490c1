"""Finds a design's outline, by instantiating its top modules as the manifest says."""

import dataclasses
import re
from collections.abc import Iterator, Mapping, Sequence

from pyslang import ast

from isecheck.backends.unit.frontend import accesses
from isecheck.backends.unit.frontend.cone import Cone
from isecheck.backends.unit.frontend.parsing import SHELL, Node, Parsed, check_errors
from isecheck.backends.unit.ports.outline import Instance, Outline, Part, Pin, Wire
from isecheck.errors import InputError, suggestion

__all__ = ["survey"]

_Symbol, _Direction = ast.SymbolKind, ast.ArgumentDirection
# A longer packed array is a table, whose elements nobody connects one by one.
_MAX_ELEMENTS = 64
_MAX_PINS = 20_000


def _elaborated(parsed: Parsed, outline: Outline) -> tuple[Parsed, ast.Compilation, Node]:
    within = parsed.with_shell(outline.shell(SHELL))
    check_errors(within.errors(within.tree.diagnostics))
    compilation = within.elaborated(SHELL)
    (shell,) = compilation.getRoot().topInstances
    return within, compilation, shell


def _plain(path: str, taken: set[str]) -> str:
    """A name for Verilog that is not among those taken, and then is."""
    name = re.sub(r"\W", "_", path, flags=re.ASCII)
    while name in taken:
        name += "_"
    taken.add(name)
    return name


def _bare(parsed: Parsed, tops: Sequence[str]) -> tuple[Outline, dict[str, str]]:
    """The instances without parameters or plain ports. Also, for each, how its pins' paths start."""
    names = {"u_unit"}
    prefixes = {"u_unit": ""} if len(tops) == 1 else {_plain(f"u_{top}", names): f"{top}." for top in tops}
    modules = [Instance(top, name, {}, {}, {}) for top, name in zip(tops, prefixes, strict=True)]
    outline = Outline(tuple(tops), tuple(modules), {}, {}, {}, {})
    within, _, shell = _elaborated(parsed, outline)
    interfaces = []
    for number, module in enumerate(modules):
        connected = {}
        for port in shell.body.find(module.name).body.portList:
            if port.kind != _Symbol.InterfacePort or not (port.isGeneric or port.interfaceDef):
                continue
            if port.isGeneric or any(getattr(port.syntax, "dimensions", ())):
                cause = f'the port "{port.name}" is a generic interface or an array; name one interface'
                raise within.refusal(port, cause)
            path = prefixes[module.name] + port.name
            name = connected[port.name] = _plain(f"u_{path}", names)
            prefixes[name] = f"{path}."
            interfaces.append(Instance(port.interfaceDef.name, name, {}, {}, {}))
        modules[number] = dataclasses.replace(module, interfaces=connected)
    return dataclasses.replace(outline, instances=(*interfaces, *modules)), prefixes


def _with_parameters(parsed: Parsed, outline: Outline, prefixes: Mapping[str, str]) -> Outline:
    given = parsed.sources.rtl.parameters
    if not given:
        return outline
    _, _, shell = _elaborated(parsed, outline)
    is_type: dict[str, bool] = {}
    instances = []
    for instance in outline.instances:
        values = {}
        for parameter in (p for p in shell.body.find(instance.name).body.parameters if not p.isLocalParam):
            name = parameter.name
            # The last is the most specific.
            for key in (name, f"{instance.module}.{name}", prefixes[instance.name] + name):
                is_type[key] = parameter.kind == _Symbol.TypeParameter
                if key in given and (key != name or name not in values):
                    # Two structs with the same text are still two types, so a type gets one name.
                    values[name] = name if is_type[key] and key == name else given[key]
        instances.append(dataclasses.replace(instance, parameters=values))
    for key in (key for key in given if key not in is_type):
        hint = suggestion(key, is_type)
        raise InputError(f'"rtl.parameters.{key}": {outline.top} has no such parameter{hint}')
    declarations = {}
    for key, text in given.items():
        others = " ".join(value for other, value in given.items() if other != key)
        if "." not in key and (is_type[key] or key in re.findall(r"(?<![\w$.'])(?<!::)[\w$]+", others)):
            declarations[key] = is_type[key], text
    return dataclasses.replace(outline, instances=tuple(instances), declarations=declarations)


def _members(kind: Node) -> Iterator[tuple[str, str, int, Node]]:
    """Each field or element: what it adds to a path and to Verilog, its lowest bit and its type."""
    if kind.isStruct:
        above = kind.bitstreamWidth
        for field in (member for member in kind if member.kind == _Symbol.Field):
            above -= field.type.bitstreamWidth
            yield f".{field.name}", f".\\{field.name} ", above, field.type
    elif kind.isUnpackedArray or (
        kind.isPackedArray and kind.elementType.bitWidth > 1 and kind.fixedRange.width <= _MAX_ELEMENTS
    ):
        high, low = _bounds(kind) or (0, 0)
        indices = range(low, high + 1) if high >= low else range(low, high - 1, -1)
        for position, index in enumerate(indices):
            yield f"[{index}]", f"[{index}]", position * kind.elementType.bitstreamWidth, kind.elementType


def _bounds(kind: Node) -> tuple[int, int] | None:
    if kind.isScalar or not kind.hasFixedRange:
        return None
    bounds = kind.fixedRange
    return (bounds.upper, bounds.lower) if kind.isUnpackedArray else (bounds.left, bounds.right)


class _Wiring:
    def __init__(self, parsed: Parsed) -> None:
        self._parsed = parsed
        self._nets: set[str] = set()
        self.wires: dict[str, Wire] = {}
        self.pins: dict[str, Pin] = {}

    def _parts(self, symbol: Node, kind: Node, variable: str, low: int) -> Iterator[Part]:
        kind = kind.canonicalType
        if kind.isIntegral:
            yield Part(variable, low, kind.bitWidth)
            return
        if not (kind.isStruct or (kind.isUnpackedArray and kind.hasFixedRange)):
            raise self._parsed.refusal(symbol, f'"{symbol.name}" is of type {kind}; a port must hold bits')
        for _, select, offset, inner in _members(kind):
            yield from self._parts(symbol, inner, variable + select, low + offset)

    def _add_pins(self, wire: Wire, path: str, kind: Node, low: int) -> None:
        kind, count = kind.canonicalType, len(self.pins)
        if count > _MAX_PINS:
            raise InputError(f'with "{wire.path}", the ports have more than the limit of {_MAX_PINS} fields')
        for suffix, _, offset, inner in _members(kind):
            self._add_pins(wire, path + suffix, inner, low + offset)
        is_leaf = count == len(self.pins)
        self.pins[path] = Pin(wire.direction, kind.bitstreamWidth, wire.path, low, _bounds(kind), is_leaf)

    def _wire(self, path: str, symbol: Node, direction: str) -> Wire:
        wire = Wire(path, direction, symbol.type.bitstreamWidth, _plain(f"pin_{path}", self._nets))
        self._add_pins(wire, path, symbol.type, 0)
        return wire

    def add_member(self, path: str, member: Node, instance: str, direction: str, *, is_idle: bool) -> None:
        wire = self._wire(path, member, direction)
        parts = tuple(self._parts(member, member.type, f"{instance}.\\{member.name} ", 0))
        self.wires[path] = dataclasses.replace(wire, parts=parts, is_idle=is_idle)

    def add_port(self, path: str, port: Node) -> None:
        if port.kind != _Symbol.Port or port.direction not in (_Direction.In, _Direction.Out):
            what = "an inout" if port.kind == _Symbol.Port else "no plain signal"
            raise self._parsed.refusal(
                port, f'port "{port.name}" is {what}; a unit has only inputs and outputs'
            )
        wire = self._wire(path, port, "input" if port.direction == _Direction.In else "output")
        if not port.type.isIntegral:
            name = _plain(f"{wire.net}_unpacked", self._nets)
            parts = tuple(self._parts(port, port.type, name, 0))
            wire = dataclasses.replace(wire, parts=parts, variable=(name, self._declaration(port, name)))
        self.wires[path] = wire

    def _declaration(self, port: Node, name: str) -> str:
        """Of a variable that can be connected to an unpacked port."""
        kind, dimensions = port.type, ""
        while kind.isUnpackedArray:
            dimensions += f"[{kind.fixedRange.left}:{kind.fixedRange.right}]"
            kind = kind.canonicalType.elementType
        if kind.isIntegral and not kind.isEnum:
            base = ("logic" if kind.isFourState else "bit") + (" signed" if kind.isSigned else "")
            return f"{base} [{kind.bitWidth - 1}:0] {name} {dimensions}"
        if kind.isAlias and re.fullmatch(r"(\w+::)?\w+", kind.lexicalPath):
            return f"{kind.lexicalPath} {name} {dimensions}"
        raise self._parsed.refusal(port, f'give the type of "{port.name}" a name in a package, or pack it')


def _add_members(
    wiring: _Wiring, port: Node, interface: Node, prefix: str, cone: Cone, named: set[Node]
) -> None:
    """What the design drives is an output, whether or not a modport says so."""
    modport = interface.body.find(port.modport) if port.modport else ()
    directions = {one.internalSymbol: one.direction for one in modport if one.kind == _Symbol.ModportPort}
    own_ports = {one.internalSymbol for one in interface.body.portList if one.kind == _Symbol.Port}
    for member in interface.body:
        if member.kind not in (_Symbol.Variable, _Symbol.Net) or member in own_ports:
            continue
        if member in directions or member in named or (not port.modport and member.type.isIntegral):
            driven = cone.writers(member) or member.initializer or directions.get(member) == _Direction.Out
            direction = "output" if driven else "input"
            path = prefix + member.name
            wiring.add_member(path, member, interface.name, direction, is_idle=member not in named)


def _constants(parsed: Parsed, compilation: ast.Compilation) -> dict[str, int]:
    found = {}
    for package, name in re.findall(r"(\w+)::(\w+)", " ".join(parsed.sources.rtl.ports.values())):
        scope = compilation.getPackage(package)
        symbol: Node = scope.find(name) if scope is not None else None
        if (
            symbol is not None
            and symbol.kind in (_Symbol.EnumValue, _Symbol.Parameter)
            and symbol.type.isIntegral
        ):
            found[f"{package}::{name}"] = symbol.type.bitWidth
    return found


def survey(parsed: Parsed, tops: Sequence[str]) -> Outline:
    outline, prefixes = _bare(parsed, tops)
    outline = _with_parameters(parsed, outline, prefixes)
    within, compilation, shell = _elaborated(parsed, outline)
    bodies = {instance.name: shell.body.find(instance.name).body for instance in outline.instances}
    has_interfaces = len(bodies) > len(tops)
    kinds = [port.type for body in bodies.values() for port in body.portList if port.kind == _Symbol.Port]
    if has_interfaces or any(kind.isError for kind in kinds):
        check_errors(within.errors(compilation.getAllDiagnostics()))
    cone, named = (Cone(within, shell), set(accesses.referenced(shell))) if has_interfaces else (None, set())
    wiring, instances = _Wiring(within), []
    for instance in outline.instances:
        ports = {}
        for port in bodies[instance.name].portList:
            if cone and (name := instance.interfaces.get(port.name)):
                _add_members(wiring, port, shell.body.find(name), prefixes[name], cone, named)
            else:
                # GHDL makes a port of each field of a record, and names it as in r[field].
                path = re.sub(r"\[([A-Za-z]\w*)\]", r".\1", port.name)
                ports[port.name] = prefixes[instance.name] + path
                wiring.add_port(ports[port.name], port)
        instances.append(dataclasses.replace(instance, ports=ports))
    parameters = [p for body in bodies.values() for p in body.parameters if not p.isLocalParam]
    return dataclasses.replace(
        outline,
        instances=tuple(instances),
        wires=wiring.wires,
        pins=wiring.pins,
        constants=_constants(parsed, compilation),
        parameters=tuple(dict.fromkeys(parameter.name for parameter in parameters)),
        placeholder_types=frozenset(
            p.name for p in parameters if p.kind == _Symbol.TypeParameter and p.targetType.type.isScalar
        ),
    )
