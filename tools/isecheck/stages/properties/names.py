"""Looks up in the Sail what the [properties] of a manifest name."""

from collections.abc import Mapping
from dataclasses import dataclass

from isecheck.backends import sail
from isecheck.errors import InputError, suggestion
from isecheck.records.instruction import Field, Instruction, InstructionSet, StateRegister
from isecheck.records.ise import Ise, NoOverwrite, RoundTrip, Seed
from isecheck.resources import shown

__all__ = ["Pair", "pair_of", "protected_instructions"]


@dataclass(frozen=True)
class Pair:
    table: InstructionSet
    store: Instruction
    load: Instruction
    seed: StateRegister | None
    # By mnemonic, the field with which an instruction selects a seed. Empty if there is but one seed.
    indices: Mapping[str, Field]

    @property
    def seed_writers(self) -> list[Instruction]:
        """The instructions that may change the seed that they name."""
        others = [i for i in self.table.instructions if i not in (self.store, self.load)]
        return [i for i in others if not self.indices or i.mnemonic in self.indices]


def _refusal(ise: Ise, key: str, cause: str) -> InputError:
    return InputError(f'{shown(ise.manifest)}: "properties.{key}": {cause}')


def _instruction(ise: Ise, key: str, mnemonic: str) -> Instruction:
    known = {instruction.mnemonic: instruction for instruction in sail.table(ise).instructions}
    if mnemonic not in known:
        raise _refusal(ise, key, f'the Sail has no instruction "{mnemonic}"{suggestion(mnemonic, known)}')
    return known[mnemonic]


def _seed(ise: Ise, seed: Seed, users: list[Instruction]) -> tuple[StateRegister, dict[str, Field]]:
    table = sail.table(ise)
    known = {register.name: register for register in table.state}
    if (register := known.get(seed.register)) is None:
        cause = f'the Sail has no register "{seed.register}"{suggestion(seed.register, known)}'
        raise _refusal(ise, "round-trip.seed.register", cause)
    key = "round-trip.seed.index"
    if (register.elements is None) != (seed.index is None):
        raise _refusal(ise, key, f"a vector needs one, and only a vector; this is {register.sail_type}")
    indices = {}
    for instruction in table.instructions:
        fields = [f for f in instruction.fields if f.kind == "immediate" and f.name == seed.index]
        if len(fields) == 1 and 1 << fields[0].width <= (register.elements or 0):
            indices[instruction.mnemonic] = fields[0]
        elif seed.index and instruction in users:
            cause = f'has no immediate "{seed.index}", in one piece, that selects among the seeds'
            raise _refusal(ise, key, f"{instruction.mnemonic} {cause}")
    return register, indices


def pair_of(ise: Ise, trip: RoundTrip) -> Pair:
    store = _instruction(ise, "round-trip.store", trip.store)
    load = _instruction(ise, "round-trip.load", trip.load)
    if not store.has_memory or "rs2" not in store.sources:
        raise _refusal(ise, "round-trip.store", f"{store.mnemonic} must access memory, and have an rs2")
    if not load.has_memory or not load.writes_rd or load == store:
        raise _refusal(ise, "round-trip.load", f"{load.mnemonic} must load from memory into an rd")
    seed, indices = _seed(ise, trip.seed, [store, load]) if trip.seed else (None, {})
    return Pair(sail.table(ise), store, load, seed, indices)


def protected_instructions(ise: Ise, promise: NoOverwrite) -> list[Instruction]:
    return [_instruction(ise, "no-overwrite.instructions", name) for name in promise.instructions]
