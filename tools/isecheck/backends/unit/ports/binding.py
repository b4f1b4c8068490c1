"""Connects a design's pins to an interface's signals: as [rtl.ports] says, and otherwise by their names."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from isecheck.backends.unit.ports import expressions
from isecheck.backends.unit.ports.outline import Outline, Pin
from isecheck.backends.unit.ports.usual_names import bearers
from isecheck.errors import InputError, suggestion
from isecheck.records.ise import Ise
from isecheck.resources import shown

__all__ = ["Binding", "Signal", "bind", "named_alike"]

# An input that is mapped to this is left undriven, so a proof gives it any value in each cycle.
_ANY = "any"


@dataclass(frozen=True)
class Signal:
    # What [rtl.ports] calls it. A port of this name needs no entry.
    name: str
    # As the unit sees it.
    direction: str
    # None stands for as many bits as the unit has.
    width: int | None
    # For an input, the Verilog that gives it. For an output, the name of the wire to be declared.
    net: str
    # Names in which the path of a port or field may end, best first.
    usual: tuple[str, ...] = ()


@dataclass(frozen=True)
class Binding:
    top: str
    # Module items: the instances, and a wire for each output among `widths`.
    text: str
    # The signals that are connected.
    widths: Mapping[str, int]
    # The design's inputs that nothing drives, and the input signals that drive nothing.
    loose: tuple[str, ...]
    spare: tuple[str, ...]

    def refuse_loose(self) -> None:
        if self.loose:
            more = f' and {len(self.loose) - 1} more, up to "{self.loose[-1]}"' if self.loose[1:] else ""
            raise InputError(
                f'{self.top}: nothing drives the input "{self.loose[0]}"{more}. '
                f"Map or tie it under [rtl.ports]{suggestion(self.loose[0], self.spare)}"
            )


def named_alike(signal: Signal, outline: Outline) -> list[str]:
    """The pins that are the signal by their name alone."""
    pins = {path: pin for path, pin in outline.pins.items() if pin.direction == signal.direction}
    exact = [signal.name] if len(outline.tops) == 1 else [f"{top}.{signal.name}" for top in outline.tops]
    # VHDL knows no case.
    any_case = [path for path in pins if path.lower() in map(str.lower, exact)]
    return [path for path in exact if path in pins] or any_case or bearers(signal.usual, pins)


def _bits(net: str, pin: Pin, whole: int) -> str:
    return net if pin.width == whole else f"{net}[{pin.low + pin.width - 1}:{pin.low}]"


class _Binder:
    def __init__(self, outline: Outline, signals: Sequence[Signal]) -> None:
        self._outline = outline
        self._signals = {signal.name: signal for signal in signals}
        self._outputs = {path: pin for path, pin in outline.pins.items() if pin.direction == "output"}
        self._known = {signal.name: signal.width for signal in signals if signal.width}
        # What drives each part of an input wire; None leaves it free.
        self._pieces: dict[str, list[tuple[Pin, str | None]]] = defaultdict(list)
        self._nets: set[str] = set()
        self._assigned: dict[str, str] = {}
        self._widths: dict[str, int] = {}

    def _names(self, direction: str) -> list[str]:
        return [name for name, signal in self._signals.items() if signal.direction == direction]

    def _input(self, path: str, where: str) -> tuple[int, str] | None:
        pins = {}
        for name in self._names("input"):
            if width := self._known.get(name):
                pins[name] = Pin("input", width, name, 0, (width - 1, 0) if width > 1 else None)
            elif path == name or path.startswith(f"{name}["):
                raise InputError(f"{where}: {name} takes its width from your port, so map one to all of it")
        pin = expressions.select(path, pins, where)
        if pin is None:
            return None
        self._widths[pin.wire] = self._known[pin.wire]
        return pin.width, _bits(self._signals[pin.wire].net, pin, self._known[pin.wire])

    def _output(self, path: str, where: str) -> tuple[int, str] | None:
        pin = expressions.select(path, self._outputs, where)
        if pin is None:
            return None
        wire = self._outline.wires[pin.wire]
        self._nets.add(pin.wire)
        return pin.width, _bits(wire.net, pin, wire.width)

    def _parse(self, text: str, width: int | None, where: str, *, for_input: bool) -> tuple[int, str]:
        """Where the unit has an output with a signal's name, each side means the other side's."""

        def names(path: str) -> tuple[int, str]:
            if path in self._outline.constants:
                return self._outline.constants[path], f"{{{path}}}"
            first, second = (self._input, self._output) if for_input else (self._output, self._input)
            if found := first(path, where) or second(path, where):
                return found
            name, inputs = path.partition("[")[0], self._names("input")
            if "::" in name:
                raise InputError(f'{where}: "{path}" is no constant of a package in the sources')
            own = [path for path, pin in self._outputs.items() if pin.is_leaf]
            hint = suggestion(name, [*inputs, *self._outputs])
            raise InputError(
                f'{where}: "{name}" is neither a unit port of that direction nor an output of '
                f"{self._outline.top}{hint or '; it may be ' + ', '.join(inputs if for_input else own)}"
            )

        return expressions.parse(text, width, where, names)

    def _is_driven(self, pin: Pin) -> bool:
        return any(pin.mask & other.mask for other, _ in self._pieces.get(pin.wire, ()))

    def _drive_pin(self, pin: Pin, text: str, where: str) -> None:
        if self._is_driven(pin):
            raise InputError(f"{where}: another entry drives some of these bits")
        verilog = None if text == _ANY else self._parse(text, pin.width, where, for_input=True)[1]
        self._pieces[pin.wire].append((pin, verilog))

    def _drive_signal(self, name: str, width: int, verilog: str, where: str) -> None:
        if name in self._assigned:
            raise InputError(f"{where}: an output drives one whole unit port, which nothing else drives")
        if self._known.get(name, width) != width:
            raise InputError(f"{where}: the port has {width} bits, but {name} has {self._known[name]}")
        self._assigned[name], self._widths[name] = verilog, width

    def _drive_from(self, path: str, text: str, where: str) -> None:
        """The entry names one of the design's outputs, and then the signal that it is."""
        name = text.lstrip("!~ ")
        if name not in self._names("output"):
            hint = (
                suggestion(name, self._names("output")) or f"; it may be {', '.join(self._names('output'))}"
            )
            raise InputError(f'{where}: "{name}" is not a unit port of that direction{hint}')
        width, verilog = self._output(path, where) or (0, "")
        self._drive_signal(name, width, "~" * (len(re.findall("[!~]", text)) % 2) + verilog, where)

    def _follow(self, key: str, text: str, where: str) -> None:
        pin, outputs = expressions.select(key, self._outline.pins, where), self._names("output")
        if pin and pin.direction == "input":
            self._drive_pin(pin, text, where)
        elif pin and (key not in outputs or text.lstrip("!~ ") in outputs):
            self._drive_from(key, text, where)
        elif key in outputs:
            self._drive_signal(key, *self._parse(text, self._known.get(key), where, for_input=False), where)
        else:
            hint = suggestion(key, [*self._outline.pins, *outputs])
            raise InputError(
                f"{where}: {self._outline.top} has no such port"
                + (hint or "; write your port on the left, the unit port on the right")
            )

    def _by_name(self, entries: Mapping[str, str]) -> Iterator[tuple[str, Signal]]:
        """The pins that have no entry, and bear the name of a signal that has none."""
        values = {text.lstrip("!~ ") for text in entries.values()}
        for signal in self._signals.values():
            for path in named_alike(signal, self._outline):
                is_exact = path == signal.name or path.partition(".")[2] == signal.name
                is_mapped = signal.name in values and not is_exact
                # An entry may also stand for a signal, and then says what drives it.
                is_defined = signal.direction == "output" and signal.name in entries
                if path not in entries and not is_mapped and not is_defined:
                    yield path, signal

    def connect(self, entries: Mapping[str, str], manifest: str) -> None:
        pins, by_name = self._outline.pins, list(self._by_name(entries))
        for path, name in (*entries.items(), *((path, signal.name) for path, signal in by_name)):
            if path in pins and pins[path].direction == "input" and name in self._signals:
                self._known.setdefault(name, pins[path].width)
        for key, text in entries.items():
            self._follow(key, text, f'{manifest}: "rtl.ports.{key}"')
        for path, signal in by_name:
            where = f'{self._outline.top}: port "{path}"'
            if signal.direction == "output":
                self._drive_from(path, signal.name, where)
            elif not self._is_driven(pins[path]):
                self._drive_pin(pins[path], signal.name, where)

    def _connection(self, path: str) -> str:
        """The pieces of an input in order. The bits between them come from a wire that nothing drives."""
        wire, parts = self._outline.wires[path], []
        above = wire.width
        driven = [(pin, verilog) for pin, verilog in self._pieces.get(path, ()) if verilog]
        for pin, verilog in sorted(driven, key=lambda piece: -piece[0].low):
            if pin.low + pin.width < above:
                parts.append(f"free_{wire.net}[{above - 1}:{pin.low + pin.width}]")
            parts.append(verilog)
            above = pin.low
        if above:
            parts.append(f"free_{wire.net}[{above - 1}:0]")
        return parts[0] if len(parts) == 1 else f"{{{', '.join(parts)}}}"

    def _loose(self) -> Iterator[str]:
        for path, pin in self._outline.pins.items():
            if pin.direction == "input" and pin.is_leaf and not self._outline.wires[pin.wire].is_idle:
                driven = sum(other.mask for other, _ in self._pieces.get(pin.wire, ()))
                if pin.mask & ~driven:
                    yield path

    def binding(self) -> Binding:
        wires = [wire for wire in self._outline.wires.values() if wire.direction == "input"]
        lines = [
            f"  wire [{wire.width - 1}:0] free_{wire.net};\n"
            for wire in wires
            if sum(pin.width for pin, verilog in self._pieces.get(wire.path, ()) if verilog) < wire.width
        ]
        lines.append(
            self._outline.instantiation({w.path: self._connection(w.path) for w in wires}, self._nets)
        )
        lines += [
            f"  wire [{self._widths[name] - 1}:0] {self._signals[name].net} = {verilog};\n"
            for name, verilog in self._assigned.items()
        ]
        spare = tuple(name for name in self._names("input") if name not in self._widths)
        return Binding(self._outline.top, "".join(lines), self._widths, tuple(self._loose()), spare)


def bind(ise: Ise, outline: Outline, signals: Sequence[Signal]) -> Binding:
    binder = _Binder(outline, signals)
    binder.connect(ise.rtl.ports, shown(ise.manifest))
    return binder.binding()
