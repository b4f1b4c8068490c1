"""An ISE as its manifest describes it, and its unit once elaborated."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from isecheck.records.core import DEFAULT_CORE, PLAIN_REGISTER_FILE
from isecheck.records.interface import NATIVE_NAME, Option, UnitInterface
from isecheck.records.words import WordPattern

__all__ = [
    "VHDL_SUFFIXES",
    "Attachment",
    "DecoderFilter",
    "Ise",
    "NoOverwrite",
    "OfficialModel",
    "Properties",
    "RoundTrip",
    "Rtl",
    "SailSources",
    "Seed",
    "Unit",
    "Waiver",
]

VHDL_SUFFIXES = (".vhd", ".vhdl", ".vho")


@dataclass(frozen=True)
class OfficialModel:
    """The checkout of sail-riscv that the Sail comes from."""

    project: Path = field(compare=False)
    # As the manifest names them, and all the members of the enum `extension` that they enable.
    extensions: tuple[str, ...]
    enabled: tuple[str, ...]
    commit: str | None = field(compare=False)


@dataclass(frozen=True)
class SailSources:
    # Read before the instruction union is declared, as sail-riscv's *_types.sail are.
    types: tuple[Path, ...]
    sources: tuple[Path, ...]
    # The mnemonics that the unit implements, where those are not all that the Sail has.
    subset: tuple[str, ...] | None = None
    # With this, only what its extensions need of the files counts.
    model: OfficialModel | None = None


@dataclass(frozen=True)
class Rtl:
    sources: tuple[Path, ...]
    # None stands for the one module that nothing instantiates.
    top: str | None
    # Tools find the files that matter in these two, so their content is no part of a cache key.
    include_dirs: tuple[Path, ...] = field(default=(), compare=False)
    # Files and folders that give only the modules which the sources lack. The first to have one counts.
    libraries: tuple[Path, ...] = field(default=(), compare=False)
    defines: Mapping[str, str] = field(default_factory=dict)
    parameters: Mapping[str, str] = field(default_factory=dict)
    # From a port or a field of one to what it is connected to, or from a unit's output to what drives it.
    ports: Mapping[str, str] = field(default_factory=dict)
    # How the unit is attached, and the values of that interface's own keys.
    interface: str = field(default=NATIVE_NAME, kw_only=True)
    interface_options: Mapping[str, Option] = field(default_factory=dict, kw_only=True)
    # From a register of the Sail to the signals inside the unit that hold it, lowest first.
    state: Mapping[str, tuple[str, ...]] = field(default_factory=dict, kw_only=True)
    # The command-line options that gave this RTL in the manifest's place.
    options: tuple[str, ...] = field(default=(), compare=False)
    # The file lists that named the sources.
    lists: tuple[Path, ...] = field(default=(), compare=False)
    # Further top modules, which the port map connects to the first.
    beside: tuple[str, ...] = ()

    @property
    def is_vhdl(self) -> bool:
        return any(source.suffix.lower() in VHDL_SUFFIXES for source in self.sources)

    @property
    def tops(self) -> tuple[str, ...]:
        return () if self.top is None else (self.top, *self.beside)


@dataclass(frozen=True)
class DecoderFilter:
    """The words that the user's core lets through to the unit."""

    # None stands for exactly the words that the Sail decodes.
    passes: tuple[WordPattern, ...] | None
    description: str


@dataclass(frozen=True)
class Waiver:
    finding: str
    reason: str
    instruction: str | None = None


@dataclass(frozen=True)
class Seed:
    # A Sail register, and for a vector the immediate that selects an element of it.
    register: str
    index: str | None = None

    def __str__(self) -> str:
        return f"{self.register}[{self.index}]" if self.index else self.register


@dataclass(frozen=True)
class RoundTrip:
    """The load returns what the store was given, if both have the same address and seed."""

    store: str
    load: str
    seed: Seed | None = None


@dataclass(frozen=True)
class NoOverwrite:
    """No place that these instructions write goes directly from one share to another."""

    instructions: tuple[str, ...]
    # Whether memory is kept safe by the mask of the round trip, rather than by zeros.
    masked: bool = False


@dataclass(frozen=True)
class Properties:
    """What a manifest asks `prove` to show, beyond that the unit follows the Sail."""

    round_trip: RoundTrip | None = None
    no_overwrite: NoOverwrite | None = None

    def within(self, subset: tuple[str, ...] | None) -> "Properties":
        """What is left for a unit that has only these instructions."""
        if subset is None:
            return self
        trip, promise = self.round_trip, self.no_overwrite
        if trip and not {trip.store, trip.load} <= set(subset):
            trip = None
        if promise:
            kept = tuple(mnemonic for mnemonic in promise.instructions if mnemonic in subset)
            promise = NoOverwrite(kept, promise.masked and trip is not None) if kept else None
        return Properties(trip, promise)


@dataclass(frozen=True)
class Ise:
    name: str
    title: str
    xlen: int
    sail: SailSources
    rtl: Rtl
    manifest: Path = field(compare=False)
    # What names this ISE on a command line: a built-in name or a folder.
    argument: str = field(compare=False)
    # The built-in ISEs or official extensions whose Sail this one has, and so whose kernels run on it.
    reuses: tuple[str, ...] = ()
    decoder: DecoderFilter | None = None
    waivers: tuple[Waiver, ...] = ()
    # The user's own algorithm.toml and kernels.toml files.
    algorithms: tuple[Path, ...] = ()
    kernels: tuple[Path, ...] = ()
    # Names another ISE with the same Sail, whose unit `bench` measures in this one's place.
    bench_form: str | None = field(default=None, compare=False)
    # Whether `bench` synthesizes the unit.
    bench_area: bool = field(default=True, compare=False)
    # The file of published latencies that `bench --latency` compares with.
    latencies: Path | None = field(default=None, compare=False)
    # The core that hosts the unit in simulation.
    core: str = DEFAULT_CORE
    # Names further ISEs, which a command takes along with this one.
    parts: tuple[str, ...] = field(default=(), compare=False)
    # One of that core's `register_files`.
    register_file: str = PLAIN_REGISTER_FILE
    # No verdict on the unit depends on these.
    properties: Properties = field(default=Properties(), compare=False)

    @property
    def builtin_names(self) -> tuple[str, ...]:
        """What a kernels.toml may call the Sail that it reuses. The RV64 form has a name of its own."""
        return (*self.reuses, *(f"{name}-rv64" for name in self.reuses if self.xlen == 64))

    @property
    def assumptions(self) -> tuple[str, ...]:
        """What every verdict on this ISE's unit rests on."""
        stated = [self.decoder.description] if self.decoder else []
        if self.sail.subset is not None:
            stated.append(f"a subset of the specification: {', '.join(self.sail.subset)}")
        if computed := [port for port, text in self.rtl.ports.items() if re.search(r"[-+&|^=<>?]", text)]:
            stated.append(f"the core has the logic that the port map gives for {', '.join(computed)}")
        return tuple(stated)


@dataclass(frozen=True)
class Attachment:
    """What lies behind the adapter of a unit whose interface is not the native one."""

    interface: UnitInterface
    # The ports and rules of the unit beneath its host.
    view: UnitInterface
    # The user's RTL alone, with the interface's signals for its ports.
    netlist: Path
    # The host, with every choice of the core left free.
    host: Path


@dataclass(frozen=True)
class Unit:
    """An ISE's RTL under the wrapper `isecheck_unit`, which has exactly the unit ports."""

    name: str
    xlen: int
    has_rs3: bool
    clocked: bool
    # Covers every file that was read, included ones too, so it alone stands in a cache key.
    digest: str
    # The snapshot's copies of the user's files, then the wrapper.
    sources: tuple[Path, ...] = field(compare=False)
    include_dirs: tuple[Path, ...] = field(compare=False)
    # Flat RTLIL of `isecheck_unit`, in which every x is a free value and no assumption is left.
    netlist: Path = field(compare=False)
    # Whether the .v files need Verilog-2005's keywords, as when one names a wire `bit`.
    verilog_2005: bool = False
    # Whether the front end had to edit the RTL, so that Yosys alone would read it otherwise.
    rewritten: bool = field(default=False, compare=False)
    top: str = field(default="", compare=False)
    # The modules that instantiate the top, and so are not checked, each with its place.
    above: tuple[str, ...] = field(default=(), compare=False)
    # Each place where the RTL lets a synthesis tool build what it likes, and when.
    choices: tuple[str, ...] = field(default=(), compare=False)
    # JSON that gives "file:line" for the netlist's cells, and null for those of the wrapper.
    places: Path | None = field(default=None, compare=False)
    # The width of the port state_o, which is absent at 0.
    state_bits: int = 0
    # Whether `isecheck_unit` has the memory ports, and rd_clear_o.
    has_memory: bool = False
    clears_rd: bool = False
    # The words that write rd + 1. With any, rd_o has twice XLEN bits: the upper are the unit's rd2_o.
    pair_words: tuple[WordPattern, ...] = ()
    attachment: Attachment | None = field(default=None, compare=False)
    # The ports of a unit beneath its host, which has more than the native ones.
    view: UnitInterface | None = field(default=None, compare=False)

    @property
    def result_bits(self) -> int:
        return 2 * self.xlen if self.pair_words else self.xlen

    @property
    def own_netlist(self) -> Path:
        """The netlist without any adapter."""
        return self.attachment.netlist if self.attachment else self.netlist

    @property
    def stateful(self) -> bool:
        return self.state_bits > 0 or self.has_memory
