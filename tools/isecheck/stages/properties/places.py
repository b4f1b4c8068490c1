"""The places that can hold a share, and what a trace of Ibex shows of them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from isecheck.backends.netlist.probes import Buffer
from isecheck.errors import ToolError
from isecheck.records.instruction import ABI_NAMES, InstructionSet

__all__ = ["DirectTransition", "StorageElement", "first_transition", "places_of", "program"]

_Trace = Sequence[Mapping[str, int]]


@dataclass(frozen=True)
class StorageElement:
    # The harness calls its values <signal>_old and <signal>_new.
    signal: str
    title: str
    width: int = 32
    # Where its value is, unless the harness says.
    source: str | None = None


@dataclass(frozen=True)
class DirectTransition:
    """A direct transition."""

    cycle: int
    place: str
    in_memory: bool
    old: int
    new: int


_IN_MEMORY = (
    StorageElement("word", "a memory word"),
    *(StorageElement(f"{kind}_buffer", f"memory's {kind} buffer") for kind in ("store", "load", "shared")),
)
# In the order of buffers_o in ibex_probes.sv.
_CORE_BUFFERS = ("rdata_q", "addr_last_q", "imd_val_q[0]", "imd_val_q[1]")
_CORE_WIDTH = 34


def places_of(unit_buffers: Sequence[Buffer]) -> list[StorageElement]:
    """The harness relies on the order of the first five."""
    places = [StorageElement("register", "a register"), *_IN_MEMORY]
    for n, name in enumerate(_CORE_BUFFERS):
        source = f"core_buffers[{n * _CORE_WIDTH} +: {_CORE_WIDTH}]"
        places.append(StorageElement(f"core{n}", f"Ibex's {name}", _CORE_WIDTH, source=source))
    low = 0
    for n, buffer in enumerate(unit_buffers):
        source = f"unit_buffers[{low} +: {buffer.width}]"
        places.append(StorageElement(f"unit{n}", f"the unit's {buffer.name}", buffer.width, source=source))
        low += buffer.width
    return places


def first_transition(places: Sequence[StorageElement], trace: _Trace, *, physical: bool) -> DirectTransition:
    for cycle, signals in enumerate(trace):
        for place in (place for bit, place in enumerate(places) if signals["direct"] >> bit & 1):
            title = place.title
            if place.signal == "register":
                title = (
                    f"physical register {signals['watched']}"
                    if physical
                    else f"register {ABI_NAMES[signals['rd']]}"
                )
            old, new = signals[f"{place.signal}_old"], signals[f"{place.signal}_new"]
            return DirectTransition(cycle, title, place in _IN_MEMORY, old, new)
    raise ToolError("SymbiYosys gave a counterexample in which nothing is overwritten")


def program(table: InstructionSet, trace: _Trace) -> list[str]:
    """The instructions of a trace, with the writes and accesses of each."""
    lines: list[tuple[str, list[str]]] = []
    started = False
    for cycle, signals in enumerate(trace[1:], 1):
        if signals["insn_valid"] and not started:
            lines.append((f"cycle {cycle:<3} {table.disassemble(signals['insn'])}", []))
        started = bool(signals["insn_valid"] and not signals["insn_done"])
        effects = lines[-1][1] if lines else []
        for access in ("store", "load"):
            if signals[access]:
                effects.append(
                    f"{access}s {table.hex(signals['word_new'])} at {table.hex(signals['address'])}"
                )
        if signals["rd_write"] and (rd := signals["rd"]):
            effects.append(f"{ABI_NAMES[rd]} = {table.hex(signals['rd_value'])}")
    return [f"{text:<42} {', '.join(effects)}".rstrip() for text, effects in lines]
