"""Puts a unit with an interface other than the native one beneath the host that speaks for its core.

The host has the native ports above it. With every choice of the core left free, it is what `prove` checks.
With none, and behind a buffer, it is the adapter through which all other stages see the unit.
"""

import dataclasses
import shutil
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from isecheck.backends.interfaces import NATIVE, interface_module
from isecheck.backends.interfaces.used_sources import words_by_source
from isecheck.backends.netlist import aig, transition, yosys
from isecheck.records.instruction import InstructionSet
from isecheck.records.interface import Host, Port, PortGroup, Role, UnitInterface, UnitRule
from isecheck.records.ise import Attachment, Ise, Unit
from isecheck.records.words import WordPattern, intersect, merged, subtract
from isecheck.runtime import cache, toolchain
from isecheck.runtime.templates import render

__all__ = ["ADAPTER", "CLAIM_RULE", "attached", "hosted"]

_TEMPLATES = yosys.FORMAL / "interfaces"
ADAPTER = _TEMPLATES / "adapter.sv"
CLAIM_RULE = UnitRule("ClaimDependsOnlyOnWord", "takes a word at one time, and not at another")
_ALL_WORDS = (WordPattern(0, 0),)
# A decoder of more patterns than this is not copied into the host.
_MAX_PATTERNS = 2000
_NATIVE_PORTS = [port for port in NATIVE.ports if port.group in (PortGroup.DATAPATH, PortGroup.CLOCKED)]


def _view(interface: UnitInterface, host: Host, table: InstructionSet) -> UnitInterface:
    """The ports and rules of formal/interfaces/host.sv.j2."""
    rules = (*interface.rules, CLAIM_RULE)
    flags = ["running_o", "starts_o", "active_o", "prompt_o", "accepts_o", "rejects_o", *host.covers]
    probes: dict[str, int | None] = dict.fromkeys([*flags, *(f"{rule.name}_fails" for rule in rules)], 1)
    probes |= {"word_o": 32} | {pin.net: pin.bits for pin in interface.pins}
    if host.tag_bits:
        probes |= {"allowed_o": 1, "is_tagged_o": 1}
        probes |= {"request_tag_o": host.tag_bits, "answer_tag_o": host.tag_bits}
    if table.state:
        probes |= {"view_o": table.state_bits} | ({"counts_o": 1} if host.speculates else {})
    ports = [Port(name, Role.PROBE, bits=bits) for name, bits in probes.items()]
    return UnitInterface(
        (*_NATIVE_PORTS, Port("waits_o", Role.HANDSHAKE), *ports), rules, NATIVE.monitor, host
    ).with_result(table.result_bits)


def _composed(pins: Path, top: str, timeout: float) -> Path:
    def fill(entry: Path) -> None:
        with cache.scratch() as folder:
            shutil.copyfile(pins, folder / "pins.il")
            (folder / "top.sv").write_text(top)
            yosys.run_script("script formal/interfaces/compose.ys", folder, timeout)
            shutil.move(folder / "unit.il", entry)

    key = cache.digest(toolchain.require("yosys"), _TEMPLATES / "compose.ys", pins, top)
    return cache.build("hosted", key, fill) / "unit.il"


def _beneath(unit: Unit, pins: Path, top: str, view: UnitInterface, timeout: float) -> Unit:
    netlist, digest = _composed(pins, top, timeout), cache.digest(unit.digest, top)
    return dataclasses.replace(unit, digest=digest, netlist=netlist, state_bits=0, attachment=None, view=view)


def hosted(unit: Unit, timeout: float) -> Unit:
    """The unit beneath a core that is free. Its state is only the probe `view_o` here."""
    assert unit.attachment
    top = unit.attachment.host.read_text()
    return _beneath(unit, unit.attachment.netlist, top, unit.attachment.view, timeout)


@dataclass(frozen=True)
class _HostWriter:
    table: InstructionSet
    interface: UnitInterface
    host: Host
    view: UnitInterface
    connected: Mapping[str, int]
    sent: Sequence[WordPattern]
    with_source: Sequence[Sequence[WordPattern]]

    def text(self, claimed: Sequence[WordPattern], *, free: bool) -> str:
        instructions = self.table.instructions
        return render(
            _TEMPLATES / "host.sv.j2",
            **vars(self),
            **self.host.values,
            module="isecheck_unit" if free else "isecheck_host",
            body=self.interface.monitor.relative_to(_TEMPLATES).as_posix(),
            pins=self.interface.pins,
            free=free,
            claimed=claimed,
            refuses=bool(subtract(self.sent, claimed)),
            with_rd=[pattern for i in instructions if i.writes_rd for pattern in i.patterns],
        )

    def claimed(self, unit: Unit, timeout: float) -> Sequence[WordPattern]:
        """The words that the unit is seen to take. The native claim_o must know them at once."""
        if self.host.decodes:
            return self.table.patterns
        step = transition.step_of(
            _beneath(unit, unit.netlist, self.text(_ALL_WORDS, free=True), self.view, timeout)
        )
        values = {"step": step, "cycles": self.host.claim_cycles, "legal": self.table.patterns}
        with cache.scratch() as folder:
            shutil.copy(step.netlist, folder)
            (folder / "single_request.sv").write_text(render(_TEMPLATES / "claims.sv.j2", **values))
            yosys.run_script("script formal/clocked/write_single_request.ys", folder, timeout)
            claims = aig.claims(dataclasses.replace(unit, netlist=folder / "unit.il"), timeout)
        if claims is None or len(claims.claimed) > _MAX_PATTERNS:
            return self.table.patterns
        is_right = not (
            subtract(claims.claimed, self.table.patterns) or subtract(self.table.patterns, claims.claimed)
        )
        return self.table.patterns if is_right else claims.claimed


def attached(ise: Ise, table: InstructionSet, unit: Unit, widths: Mapping[str, int], timeout: float) -> Unit:
    """`unit` has the interface's signals for its ports, and the result has the native ones."""
    interface = interface_module(ise.rtl.interface).describe(ise.rtl.interface_options, widths)
    assert interface.host
    host, view = interface.host, _view(interface, interface.host, table)

    with_source = words_by_source(ise, table) if host.delays_operands else []

    def fill(entry: Path) -> None:
        sent = (ise.decoder.passes or table.patterns) if ise.decoder else _ALL_WORDS
        sent = merged(intersect(sent, table.patterns)) if host.decodes else sent
        writer = _HostWriter(table, interface, host, view, widths, sent, with_source)
        claimed = writer.claimed(unit, timeout)
        (entry / "host.sv").write_text(writer.text(claimed, free=True))
        adapted = render(
            _TEMPLATES / "adapted.sv.j2",
            table=table,
            ports=[
                p
                for p in view.ports
                if p.name in NATIVE.names(*Role) and (table.has_rs3 or p.name != "rs3_i")
            ],
            depth=1 if table.state else host.in_flight,
            settle=ise.rtl.interface_options["state_latency"] if table.state else 0,
        )
        top = "\n".join([writer.text(claimed, free=False), ADAPTER.read_text(), adapted])
        shutil.copyfile(_composed(unit.netlist, top, timeout), entry / "unit.il")
        pins = unit.sources[-1].read_text().replace("module isecheck_unit (", "module isecheck_pins (", 1)
        (entry / "isecheck_unit.sv").write_text(f"{pins}\n{top}")

    words = [(i.patterns, i.sources, i.writes_rd) for i in table.instructions], with_source
    key = cache.digest(
        unit, ise.rtl.interface, ise.rtl.interface_options, ise.decoder, words, Path(transition.__file__)
    )
    entry = cache.build("attached", key, fill)
    return dataclasses.replace(
        unit,
        digest=key,
        sources=(*unit.sources[:-1], entry / "isecheck_unit.sv"),
        netlist=entry / "unit.il",
        attachment=Attachment(interface, view, unit.netlist, entry / "host.sv"),
    )
