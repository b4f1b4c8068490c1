"""A core with units attached, and runs of programs on it."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations
from pathlib import Path
from typing import Literal

from isecheck.backends import sail
from isecheck.backends.core.external import htif
from isecheck.backends.core.external.follower import follow
from isecheck.backends.core.hosting import CannotAttach, Configuration, module_of
from isecheck.backends.core.results import Outcome, Region, Retired, RetirementLog, read_outcome
from isecheck.backends.core.rocc import rocc_obstacle
from isecheck.backends.riscv_cc import BASE_EXTENSIONS, Program, Runtime
from isecheck.backends.unit import elaborate, verilator
from isecheck.errors import InputError
from isecheck.readers.cores import CORES
from isecheck.readers.manifest import load_ise
from isecheck.records.bench_settings import ICACHE_KIB
from isecheck.records.core import DEFAULT_CORE, Core, Simulator
from isecheck.records.instruction import Instruction, InstructionSet
from isecheck.records.ise import Ise, Unit
from isecheck.records.words import intersect
from isecheck.runtime import cache, process

__all__ = [
    "MAX_INPUT_BYTES",
    "CannotAttach",
    "Fault",
    "Outcome",
    "Region",
    "Retired",
    "RetirementLog",
    "Slot",
    "System",
    "base_ises",
    "build",
    "rocc_obstacle",
    "run",
]

MAX_INPUT_BYTES = 127 << 20
_MAX_TRACED_CYCLES = (1 << 32) - 1

# The ratified extensions whose mnemonics the compiler knows.
_KNOWN_TO_THE_COMPILER = (*BASE_EXTENSIONS, "zbkc", "zkne", "zknd", "zknh", "zksed", "zksh")
_SOURCES = ("rs1", "rs2", "rs3")
_BYPASSES = ("memory", "writeback", "load")
# `Pattern::Trait` of rtl/rocket/sim/options.h.
_STACK_POINTER, _NO_DESTINATION, _ACCESSES_MEMORY, _READS_RD, _PAIR = 8, 16, 32, 64, 128


@dataclass(frozen=True)
class Fault:
    """A break in the integration that leaves the units right. Only tests make one.

    Ibex has the first two, since it has no bypasses and runs one instruction at a time.
    """

    swap_operands: bool = False
    # Results for this register are lost. No effect through RoCC.
    dropped_register: int = 0
    # This source misses this bypass: from the instruction one ahead ("memory"), or from the one
    # two ahead ("writeback", or "load" if that is a load). No effect through RoCC.
    missed_bypass: tuple[Literal["rs1", "rs2", "rs3"], Literal["memory", "writeback", "load"]] | None = None
    # A unit with state or memory runs an instruction that a branch squashed, or one that is replayed.
    runs_squashed: bool = False
    runs_replayed: bool = False
    # The core's loads and stores do not wait for a unit's.
    unordered_memory: bool = False


@dataclass(frozen=True)
class Slot:
    """One unit in a core."""

    name: str
    # The ISEs whose Sail it reuses, or else its own name.
    specifications: tuple[str, ...]
    table: InstructionSet
    library: Path
    model: Path
    # One of the core's ports, or "external" where a user's simulator does not say.
    port: str
    # In cycles, on the "pipelined" port.
    latency: int = 0
    # Whether traps compute its words, should a user's simulator lack them.
    emulated: bool = False


@dataclass(frozen=True)
class System:
    """A core and its units, ready to run. It can be pickled, and can stand in a cache key."""

    xlen: int
    simulator: Path
    slots: tuple[Slot, ...]
    fault: Fault | None = None
    # Set where `simulator` is the user's own. Programs must then be compiled with it.
    runtime: Runtime | None = None
    host: str = DEFAULT_CORE
    external: Simulator | None = None

    @property
    def is_traced(self) -> bool:
        """Whether runs have a trace and lock-step."""
        return self.external is None or self.external.traced is not None

    @property
    def input_address(self) -> int:
        """`isecheck_input`, on a core with a trace."""
        return 0x8800_0040 if self.external else 0x4800_0040

    @property
    def extensions(self) -> tuple[str, ...]:
        """For compile_program()."""
        present = {name for slot in self.slots for name in slot.specifications}
        return tuple(name for name in _KNOWN_TO_THE_COMPILER if name in present)

    @property
    def traps_custom_words(self) -> bool:
        """Whether an unclaimed word of a custom opcode traps. RoCC takes them all, and cannot."""
        if self.external:
            return self.external.traced is not None and self.external.traced.traps
        return all(slot.port != "rocc" for slot in self.slots)

    def slot_of(self, word: int) -> Slot | None:
        """The unit whose Sail decodes the word."""
        return next((slot for slot in self.slots if slot.table.find(word)), None)


def build(
    ises: Sequence[Ise],
    *,
    xlen: int | None = None,
    base: bool = True,
    rocc: Collection[str] = (),
    units: Mapping[str, Unit] | None = None,
    may_share: bool = False,
    fault: Fault | None = None,
    simulator: Simulator | None = None,
    icache_kib: int = ICACHE_KIB[0],
    host: str | None = None,
) -> System:
    """A core with these ISEs' units, in this order; `rocc` names any that must go through RoCC.

    With `base`, Zbkb and Zbkx follow, unless one of `ises` has their words. `units` stand in for
    the RTL of the ISEs that they name. With `may_share`, the caller vouches that a word which two
    ISEs have means the same in both. A user's `simulator` has the units already, so nothing is built.
    Without a `host`, the core is the default one, unless one of the ISEs asks for another.
    Raises InputError for ISEs that clash, and CannotAttach.
    """
    host = host or max((ise.core for ise in ises), key=list(CORES).index, default=DEFAULT_CORE)
    core = CORES[host]
    if core.has_caches and icache_kib not in core.icache_kib:
        sizes = ", ".join(map(str, core.icache_kib))
        raise InputError(f"the instruction cache cannot have {icache_kib} KiB; its sizes are {sizes}")
    xlen = xlen or (ises[0].xlen if ises else 32)
    if other := next((ise for ise in ises if ise.xlen != xlen), None):
        raise InputError(f"{other.name} is for RV{other.xlen}, so it cannot be in an RV{xlen} core")
    chosen = [(ise, sail.table(ise)) for ise in ises]
    for (one, first), (another, second) in combinations(chosen, 2):
        # Only one unit would run a shared word, and the other's state would fall behind.
        shareable = may_share and not (first.stateful or second.stateful)
        if not shareable and (word := _shared_word(first, second)) is not None:
            raise InputError(
                f"{one.name} and {another.name} cannot share a core: {word:#010x} is both "
                f"{first.disassemble(word)} and {second.disassemble(word)}"
            )
    if base:
        chosen += base_ises([table for _, table in chosen], xlen)
    if simulator:
        return _external(simulator, xlen, chosen, len(ises))
    _refuse_what_it_lacks(core, xlen, rocc, icache_kib)
    slots = tuple(
        _slot(ise, (units or {}).get(ise.name) or elaborate(ise), table, core, ise.name in rocc)
        for ise, table in chosen
    )
    wanted = {ise.register_file for ise in ises}.intersection(core.register_files)
    register_file = max(wanted, key=core.register_files.index, default=core.register_files[0])
    program = module_of(core).simulator(Configuration(xlen, icache_kib, register_file))
    return System(xlen, program, slots, fault, host=host)


def base_ises(tables: Sequence[InstructionSet], xlen: int) -> list[tuple[Ise, InstructionSet]]:
    """Those of Zbkb and Zbkx that join a core with these instructions."""
    ises = [load_ise(name if xlen == 32 else f"{name}-rv{xlen}") for name in BASE_EXTENSIONS]
    bases = [(ise, sail.table(ise)) for ise in ises]
    return [(ise, table) for ise, table in bases if all(_shared_word(table, t) is None for t in tables)]


def run(
    core: System,
    program: Program,
    *,
    input: bytes = b"",
    max_cycles: int = 100_000_000,
    lockstep: bool | Collection[str] = False,
    trace: bool | Literal["regions"] = False,
    timeout: float = process.BUILD_SECONDS,
) -> Outcome:
    """Run a program from reset. The same arguments give the same outcome. Raises ToolTimeout.

    `lockstep` checks every unit against its Sail C model, or the units that it names. A user's
    simulator without the exported trace has no lock-step, trace or cycle limit.
    """
    if len(input) > MAX_INPUT_BYTES:
        raise InputError(f"the core takes at most {MAX_INPUT_BYTES >> 20} MiB of input in one run")
    names = [slot.name for slot in core.slots]
    checked = (names if lockstep else []) if isinstance(lockstep, bool) else lockstep
    if unknown := set(checked) - set(names):
        raise ValueError(f"the core has no unit named {min(unknown)}")
    if core.external:
        limit = min(max_cycles, _MAX_TRACED_CYCLES)
        finished = htif.start(core.external, htif.with_input(program, input, limit), timeout)
        return (
            _followed(core, finished, checked, trace, limit)
            if core.is_traced
            else htif.read_outcome(finished)
        )
    command: list[str | Path] = [core.simulator, "--program", program.elf.absolute()]
    command += ["--max-cycles", str(max_cycles), "--input", "input", "--output", "output"]
    command += ["--report", "report", *_fault_options(core.fault or Fault())]
    command += ["--trace", "trace"] if trace else []
    command += ["--trace-regions-only"] if trace == "regions" else []
    for slot in core.slots:
        command += _slot_options(slot, slot.name in checked)
    with cache.scratch() as work:
        (work / "input").write_bytes(input)
        process.run(command, cwd=work, timeout=timeout)
        traced = (work / "trace").read_bytes() if trace else b""
        return read_outcome((work / "report").read_bytes(), names, (work / "output").read_bytes(), traced)


def _external(
    simulator: Simulator, xlen: int, chosen: Sequence[tuple[Ise, InstructionSet]], named: int
) -> System:
    """Those of `chosen` after the first `named` are the base extensions."""
    design = simulator.traced
    if design and design.xlen != xlen:
        raise CannotAttach(f"{simulator.path.name} has an RV{design.xlen} core, so it cannot run RV{xlen}")
    slots = []
    for index, (ise, table) in enumerate(chosen):
        if design and table.has_pair:
            raise CannotAttach(f"{ise.name} writes rd + 1, and that simulator's trace shows one result")
        ports = (port for words, port in (design.ports if design else ()) if table.find(words.match))
        library, emulated = sail.model(ise).library, index >= named
        names = ise.reuses or (ise.name,)
        slots.append(
            Slot(ise.name, names, table, simulator.path, library, next(ports, "external"), 0, emulated)
        )
    runtime = htif.runtime([ise for ise, _ in chosen[named:]], traced=design is not None)
    return System(xlen, simulator.path, tuple(slots), runtime=runtime, external=simulator)


def _followed(
    core: System,
    finished: process.Finished,
    checked: Collection[str],
    trace: bool | Literal["regions"],
    limit: int,
) -> Outcome:
    # Only the Sail tells which accesses are an instruction's.
    models = {
        slot.name: sail.Model(slot.name, slot.model, slot.table.stateful)
        for slot in core.slots
        if slot.name in checked or slot.table.has_memory
    }
    tables = {slot.name: slot.table for slot in core.slots}
    emulated = [slot.name for slot in core.slots if slot.emulated]
    outcome = follow(finished.stdout, tables, models, emulated, trace, limit)
    if outcome is None or (outcome.ok and finished.status):
        raise htif.failure(finished, has_ended=outcome is not None)
    return outcome


def _shared_word(first: InstructionSet, second: InstructionSet) -> int | None:
    return min((pattern.match for pattern in intersect(first.patterns, second.patterns)), default=None)


def _refuse_what_it_lacks(core: Core, xlen: int, rocc: Collection[str], icache_kib: int) -> None:
    if not core.simulated:
        raise CannotAttach(f"{core.title} has no simulator")
    if xlen not in core.xlens:
        raise CannotAttach(f"{core.title} is a {core.xlens[0]}-bit core, so it cannot run RV{xlen}")
    if rocc and not core.has_rocc:
        raise CannotAttach(f"{min(rocc)} cannot go through RoCC: its core is {core.title}, which has none")
    if icache_kib != ICACHE_KIB[0] and not core.has_caches:
        raise CannotAttach(f"its core is {core.title}, which has no instruction cache")


def _slot(ise: Ise, unit: Unit, table: InstructionSet, core: Core, rocc: bool) -> Slot:
    port, latency = module_of(core).choose_port(unit, table, rocc=rocc)
    library = verilator.build_unit(unit, rocc=port == "rocc")
    return Slot(ise.name, ise.reuses or (ise.name,), table, library, sail.model(ise).library, port, latency)


def _slot_options(slot: Slot, lockstep: bool) -> list[str | Path]:
    options: list[str | Path] = [f"--{slot.port}", slot.library]
    options += [str(slot.latency)] if slot.port == "pipelined" else []
    options += ["--model", slot.model] if lockstep else []
    for instruction in slot.table.instructions:
        for pattern in instruction.patterns:
            options += ["--pattern", hex(pattern.mask), hex(pattern.match), str(_traits(instruction))]
    return options


def _traits(instruction: Instruction) -> int:
    # An instruction waits only for the registers that it reads.
    traits = sum(1 << _SOURCES.index(source) for source in instruction.sources)
    traits |= _STACK_POINTER if instruction.implicit else 0
    traits |= _READS_RD if instruction.reads_rd else 0
    traits |= _PAIR if instruction.writes_pair else 0
    traits |= 0 if instruction.writes_rd else _NO_DESTINATION
    return traits | (_ACCESSES_MEMORY if instruction.has_memory else 0)


def _fault_options(fault: Fault) -> list[str]:
    switches = {"swap": fault.swap_operands, "unordered": fault.unordered_memory}
    switches |= {"squashed": fault.runs_squashed, "replayed": fault.runs_replayed}
    options = [f"--fault-{name}" for name, planted in switches.items() if planted]
    if fault.dropped_register:
        options += ["--fault-drop", str(fault.dropped_register)]
    if fault.missed_bypass:
        source, bypass = fault.missed_bypass
        options += ["--fault-stale", str(_SOURCES.index(source)), str(_BYPASSES.index(bypass) + 1)]
    return options
