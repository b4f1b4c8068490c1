"""What the Sail says of a store and a load: that the load undoes the store, and what lies between them."""

import dataclasses
import random
from abc import abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar

from isecheck.backends import sail
from isecheck.backends.counterexample import Counterexample
from isecheck.backends.formal import Bounded, ProofDir, Refuted, Task, sby
from isecheck.backends.netlist import yosys
from isecheck.backends.sail.translation.netlist import spec_netlist
from isecheck.errors import ToolError
from isecheck.records.check import Check, Status
from isecheck.records.instruction import InstructionSet, Operands
from isecheck.records.ise import Ise, RoundTrip
from isecheck.records.sequence import MAX_ACCESSES, Effect, Step
from isecheck.runtime.jobs import Job, Settings
from isecheck.stages.properties.names import Pair, pair_of

__all__ = ["MaskJob", "RoundTripJob"]

_HARNESS = yosys.FORMAL / "round-trip"
# The instructions in the longest cover that is looked for.
_DEPTH = 8
_DEFAULT_SECONDS = 900.0
_SAMPLES = 2000
_SUMMARIES = {
    "StoreWritesAndLoadReads": "the store does not end with a write, or the load with a read",
    "OnlyTheNamedSeedChanges": "an instruction changes a seed that it has no reason to",
    "LoadReturnsWhatWasStored": "the load does not return what was stored",
    "AccessComesAlone": "a masked load or store makes more than one access",
    "MaskFollowsWordAndSeed": "a store and a load with one address and seed have different masks",
}

_Signals = Mapping[str, int]


def _step(table: InstructionSet, signals: _Signals, prefix: str) -> Step:
    operands = Operands(*(signals[prefix + name] for name in Operands._fields))
    loads = [signals[f"{prefix}loads"] >> k * table.xlen & (1 << table.xlen) - 1 for k in range(MAX_ACCESSES)]
    return Step(operands, tuple(loads))


def _line(table: InstructionSet, step: Step, effect: Effect) -> str:
    instruction = table.find(step.operands.insn)
    sources = instruction.sources if instruction else ()
    given = [f"{name} {table.hex(getattr(step.operands, name))}" for name in sources]
    done = [
        f"{'stores' if write else 'loads'} {table.hex(value)} at {table.hex(address)}"
        for write, address, value in effect.accesses
    ]
    result = [] if effect.rd is None else [f"gives {table.hex(effect.rd)}"]
    return f"{table.disassemble(step.operands.insn):<32} {', '.join([*given, *done, *result])}".rstrip()


@dataclass(frozen=True)
class _PairJob(Job):
    ise: Ise
    trip: RoundTrip

    name: ClassVar[str]
    assertions: ClassVar[tuple[str, ...]]
    cover: ClassVar[str]
    # Whether the proof starts in any state, rather than at reset.
    anywhere: ClassVar[bool]

    def expected_checks(self) -> list[Check]:
        assumption = "the unit follows the Sail, which is what the checks of its instructions prove"
        return [Check("prove", self.name, self.ise.name, assumptions=(*self.ise.assumptions, assumption))]

    def folder(self) -> str:
        return f"{self.ise.name}/prove-{self.name}"

    def inputs(self) -> object:
        return spec_netlist(self.ise, allow_state=True), sail.model(self.ise), self.trip, sby.tools()

    def _write(self, pair: Pair, proof: ProofDir) -> Path:
        proof.copy(renamed={"spec.il": spec_netlist(self.ise, allow_state=True).netlist})
        values = {field.name: getattr(pair, field.name) for field in dataclasses.fields(pair)}
        proof.render("proof.sv", _HARNESS / "proof.sv.j2", **values, seed_writers=pair.seed_writers)
        values = {name: getattr(self, name) for name in ("name", "assertions", "cover", "anywhere")}
        return proof.render(f"{self.name}.sby", _HARNESS / "proof.sby.j2", depth=_DEPTH, **values)

    def run(self, settings: Settings) -> Sequence[Check]:
        pair = pair_of(self.ise, self.trip)
        proof = ProofDir(settings.out / self.folder(), settings.seconds(_DEFAULT_SECONDS), settings.out)
        check = proof.attach(self.expected_checks()[0], "proof", self._write(pair, proof))
        result = proof.solve(Task(self.name, "prove"))
        if isinstance(result, Bounded):
            raise ToolError("SymbiYosys ended with neither a proof nor a counterexample")
        if isinstance(result, Refuted):
            check = proof.attach(check, "waveform", proof.keep("waveform.vcd", result.waveform))
            failed = next(label for label in self.assertions if label in result.failed)
            details, values = self._evidence(pair, result.cycles(), failed)
            found = Counterexample(self.ise)
            data = {"assertion": failed, "counterexample": found.to_json(with_steps=False, **values)}
            details = {**details, "rerun": found.rerun("prove")}
            return [check.verdict(Status.FAIL, _SUMMARIES[failed], details=details, data=data)]
        if not (cover := proof.solve(Task(self.name, "cover")).reached.get(self.cover)):
            return [check.verdict(Status.VACUOUS, f"no {pair.load.mnemonic} ever meets a stored value")]
        return [self._proved(proof.attach(check, "cover", proof.keep("cover.vcd", cover)), pair)]

    @abstractmethod
    def _evidence(
        self, pair: Pair, trace: Sequence[_Signals], failed: str
    ) -> tuple[dict[str, str], dict[str, object]]:
        """The details and the JSON of a counterexample, as Sail's C model runs it."""

    @abstractmethod
    def _proved(self, check: Check, pair: Pair) -> Check:
        """The verdict once the assertions hold and the cover is reached."""


def _compared(
    found: Counterexample, lines: list[str], values: Sequence[int] = ()
) -> tuple[dict[str, str], dict[str, object]]:
    """`values` are the expected and the actual one, if there are such."""
    if values:
        found.confirm(holds=values[0] != values[1])
        found = found.comparing(values[0], values[1])
    return {"sequence": "\n".join(lines), **found.value_lines("")}, {"sequence": lines, **found.values()}


@dataclass(frozen=True)
class RoundTripJob(_PairJob):
    name = "round-trip"
    assertions = ("StoreWritesAndLoadReads", "OnlyTheNamedSeedChanges", "LoadReturnsWhatWasStored")
    cover = "LoadFollowsLater"
    anywhere = False

    def _evidence(
        self, pair: Pair, trace: Sequence[_Signals], failed: str
    ) -> tuple[dict[str, str], dict[str, object]]:
        steps = [_step(pair.table, signals, "store_" if signals["stores"] else "") for signals in trace]
        effects = (found := Counterexample(self.ise, steps)).effects
        lines = [_line(pair.table, *both) for both in zip(steps, effects, strict=True) if both[1].claimed]
        if failed != "LoadReturnsWhatWasStored":
            return _compared(found, lines)
        found.confirm(holds=found.instruction == pair.load)
        return _compared(found, lines, [trace[-1]["store_rs2"], effects[-1].rd or 0])

    def _proved(self, check: Check, pair: Pair) -> Check:
        same = "address and seed" if pair.seed else "address"
        summary = f"{pair.load.mnemonic} returns what {pair.store.mnemonic} stored with the same {same}"
        between = "nothing stores to the word in between, not even the load itself"
        return check.verdict(Status.PROVED, summary, assumptions=(*check.assumptions, between))


@dataclass(frozen=True)
class MaskJob(_PairJob):
    """Memory holds share xor mask, where the mask is a function of the address and the seed."""

    name = "memory-mask"
    assertions = ("StoreWritesAndLoadReads", "AccessComesAlone", "MaskFollowsWordAndSeed")
    cover = "MaskIsReused"
    anywhere = True

    def _evidence(
        self, pair: Pair, trace: Sequence[_Signals], failed: str
    ) -> tuple[dict[str, str], dict[str, object]]:
        table, lines, masks = pair.table, [], []
        masks_differ = failed == "MaskFollowsWordAndSeed"
        for prefix in ("store_", "") if masks_differ else ("",):
            step, state = _step(table, trace[-1], prefix), trace[-1][f"{prefix}state"]
            (effect,) = sail.model(self.ise).run([step], state)
            parts = [part for register in table.state for part in register.parts(register.of(state)).items()]
            lines += ["with " + ", ".join(f"{name} {value}" for name, value in parts)]
            lines += [_line(table, step, effect)]
            if masks_differ:
                masks += [effect.accesses[-1].value ^ (step.operands.rs2 if prefix else effect.rd or 0)]
        return _compared(Counterexample(self.ise), lines, masks)

    def _flip_rates(self, pair: Pair) -> list[float]:
        """For each bit of the mask, how often it differs between two random seeds at one random address."""
        table, chance = pair.table, random.Random(0)
        # A state can be given only at the start of a run, so each has many addresses.
        seeds, addresses = _SAMPLES // 50, 50
        word, flips = pair.store.encode(pair.store.variants[0]), []
        assert pair.seed
        for _ in range(seeds):
            steps = [Step(Operands(word, chance.getrandbits(table.xlen))) for _ in range(addresses)]
            first, second = (
                sail.model(self.ise).run(steps, chance.getrandbits(pair.seed.width) << pair.seed.low)
                for _ in range(2)
            )
            flips += [a.accesses[0].value ^ b.accesses[0].value for a, b in zip(first, second, strict=True)]
        return [sum(flip >> bit & 1 for flip in flips) / len(flips) for bit in range(table.xlen)]

    def _proved(self, check: Check, pair: Pair) -> Check:
        # The assertions would hold of a mask that is always zero.
        rates = self._flip_rates(pair)
        if bare := sum(1 << bit for bit, rate in enumerate(rates) if not 0.125 <= rate <= 0.875):
            details = {"bits": pair.table.hex(bare), "rerun": Counterexample(self.ise).rerun("prove")}
            return check.verdict(Status.FAIL, "bits of the mask hardly depend on the seed", details=details)
        sampled = (
            f"a fresh seed flips each bit of it in {min(rates):.0%} to {max(rates):.0%} of {_SAMPLES} samples"
        )
        summary = "memory holds a share xor a mask that only the address and the seed determine"
        return check.verdict(Status.PROVED, summary, details={"the mask": sampled})
