"""One call of an algorithm, on the host or on the core, and what came of it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from isecheck.records.ise import Ise
from isecheck.records.sequence import Step

__all__ = ["Answer", "Batch", "Blame", "Call", "CallFault", "Offsets", "Operation", "Timing"]


class Operation(StrEnum):
    ENCRYPT = "encrypt"
    DECRYPT = "decrypt"
    # crypto_hash, crypto_xof or crypto_cxof, whichever the algorithm has.
    HASH = "hash"
    KERNEL = "kernel"


class Offsets(NamedTuple):
    """How far each buffer starts past a multiple of 16."""

    output: int = 0
    message: int = 0
    associated: int = 0
    nonce: int = 0
    key: int = 0


@dataclass(frozen=True)
class Call:
    operation: Operation
    # The plaintext; or the ciphertext and its tag; or the input of a hash or a kernel.
    message: bytes = b""
    # The associated data, or the customisation string.
    associated: bytes = b""
    key: bytes = b""
    nonce: bytes = b""
    # What an XOF is asked for. None stands for the algorithm's own length.
    output_bytes: int | None = None
    kernel: str | None = None
    offsets: Offsets = field(default_factory=Offsets)
    # The output starts where the message does.
    in_place: bool = False
    # An empty buffer is passed as NULL.
    null_if_empty: bool = False

    @property
    def size(self) -> int:
        return len(self.message) + len(self.associated) + (self.output_bytes or 0)


class Timing(NamedTuple):
    """The measured function, from before its call to after its return."""

    cycles: int
    instructions: int
    cache_refills: int
    pc_hash: int
    address_hash: int
    # On a user's simulator, the instructions that a trap computed.
    emulated: int = 0


@dataclass(frozen=True)
class Answer:
    # The value returned; 0 for a kernel.
    status: int
    # The whole output buffer afterwards, even of a call that failed.
    output: bytes
    # Whether that buffer is as it was before.
    untouched: bool = False
    # Each rule that the call broke, as a sentence: guard bytes, inputs, the length, saved registers.
    damage: tuple[str, ...] = ()
    # Whether the first stray write is past the end of the output.
    overran: bool = field(default=False, kw_only=True)
    # These two are for the core only.
    timing: Timing | None = None
    function: str | None = None

    @property
    def released(self) -> bool:
        """Whether the output buffer holds anything but zeros or what it held before."""
        return any(self.output) and not self.untouched


class Blame(StrEnum):
    KERNEL = "kernel"
    HARDWARE = "hardware"
    REFERENCE = "reference"


@dataclass(frozen=True)
class CallFault:
    """Why a call is wrong, or never returned."""

    blame: Blame
    # The same for two faults of one kind.
    kind: str
    summary: str
    details: Mapping[str, str] = field(default_factory=dict)
    # Of a trap: a load or a store had an address that its size does not divide.
    is_misaligned: bool = field(default=False, kw_only=True)
    # Of damage: as in Answer.
    overran: bool = field(default=False, kw_only=True)
    # The rest is for a unit that disagrees with its Sail.
    counterexample: Mapping[str, object] = field(default_factory=dict)
    # Its ISE and the step at fault; with state or memory, all that it was given.
    ise: Ise | None = None
    steps: tuple[Step, ...] = field(default=(), repr=False)


@dataclass(frozen=True)
class Batch:
    answers: tuple[Answer, ...]
    # Ended the batch, in the first call that has no answer.
    fault: CallFault | None = None
    # On the core: how often each word of a unit retired.
    retired: Mapping[int, int] = field(default_factory=dict)
