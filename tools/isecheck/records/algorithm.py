"""An algorithm with its reference C, and its implementations for the core."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path

from isecheck.records.bench_settings import Build
from isecheck.records.call import Operation
from isecheck.records.case import CONSTANT_TIME, FORGERY
from isecheck.records.core import Platform
from isecheck.records.ise import Ise
from isecheck.records.operand import Arithmetic, Operand, Relation

__all__ = [
    "BASE",
    "DROP_IN_CYCLES",
    "Algorithm",
    "Direction",
    "Implementation",
    "Kernel",
    "Kind",
    "KnownAnswers",
    "Rule",
    "Target",
]

# The default name of an implementation that needs no more than the base ISA.
BASE = "base"
# The default `max_cycles` of a folder that is dropped in. Reference code is slow.
DROP_IN_CYCLES = 5_000_000


class Kind(StrEnum):
    AEAD = "aead"
    HASH = "hash"
    XOF = "xof"
    CXOF = "cxof"
    # No mode around the kernels.
    KERNELS = "kernels"

    @property
    def operations(self) -> tuple[Operation, ...]:
        if self is Kind.AEAD:
            return (Operation.ENCRYPT, Operation.DECRYPT)
        return () if self is Kind.KERNELS else (Operation.HASH,)


class Direction(StrEnum):
    ENCRYPT = "encrypt"
    DECRYPT = "decrypt"


class Rule(StrEnum):
    """What isecheck asks of an implementation, though many that follow the NIST API do not keep to it."""

    ALIGNMENT = "alignment"
    IN_PLACE = "in-place"
    WITHHOLDING = "withholding"
    TRUNCATION = "truncation"
    OVERRUN = "overrun"

    @property
    def if_waived(self) -> str:
        return {
            Rule.ALIGNMENT: "every buffer is aligned to 16 bytes",
            Rule.IN_PLACE: "the output does not overlap the input",
            Rule.WITHHOLDING: "the caller discards the plaintext of a rejected forgery",
            Rule.TRUNCATION: "no ciphertext is shorter than a tag",
            Rule.OVERRUN: "the buffer for a plaintext is as long as its ciphertext",
        }[self]


@dataclass(frozen=True)
class Kernel:
    """A primitive, as `void function(uint8_t *out, const uint8_t *in)`."""

    name: str
    about: str
    function: str
    # The function of the reference C that gives the same bytes.
    reference: str
    input_bytes: int
    output_bytes: int
    # What the input is made of. Without them, it is any bytes.
    operands: tuple[Operand, ...] = ()
    computes: Relation | None = None
    # The constant of a multiple.
    factor: int = 0
    # Roughly what a call takes, if that is long.
    cycles: int = 0
    # Too slow to run on the core unless it is named.
    on_request: bool = False
    # Why it is not constant-time by design.
    variable_time: str | None = None
    # Known answers: a name, the input and the output.
    vectors: tuple[tuple[str, bytes, bytes], ...] = ()
    # For one direction of a block cipher, whose input is a block and then the key.
    block_cipher: Direction | None = None

    @property
    def optional(self) -> bool:
        """A step of another kernel, such as a key schedule, which not every implementation sets apart."""
        return self.reference != self.function


@dataclass(frozen=True)
class KnownAnswers:
    """The published known-answer file."""

    sha256: str
    source: str
    # The first byte of each field that does not count up from zero.
    first_bytes: Mapping[str, int] = field(default_factory=dict)


@dataclass(frozen=True)
class Algorithm:
    name: str
    title: str
    kind: Kind
    sources: tuple[Path, ...]
    manifest: Path = field(compare=False)
    key_bytes: int = 0
    nonce_bytes: int = 0
    tag_bytes: int = 0
    # Of a hash; for an XOF, the length in its known-answer file.
    output_bytes: int = 0
    # The input lengths at whose multiples the algorithm does something else.
    block_bytes: tuple[int, ...] = ()
    kernels: tuple[Kernel, ...] = ()
    known_answers: KnownAnswers | None = None
    arithmetic: Arithmetic | None = None

    def kernel(self, name: str) -> Kernel:
        return next(kernel for kernel in self.kernels if kernel.name == name)


@dataclass(frozen=True)
class Implementation:
    algorithm: Algorithm
    name: str
    # None for a base implementation.
    ise: str | None
    sources: tuple[Path, ...]
    manifest: Path = field(compare=False)
    xlen: int = 32
    also_needs: tuple[str, ...] = ()
    # The base implementation that `bench` sets beside this one.
    baseline: str = BASE
    defines: Mapping[str, str] = field(default_factory=dict)
    # Why it is not constant-time by design.
    lookup_tables: str | None = None
    # A call on short input that takes longer has hung.
    max_cycles: int = 1_000_000
    # Those of Zbkb and Zbkx that it cannot be built without.
    needs: tuple[str, ...] = ()
    # A countermeasure, such as "masked". Only implementations with the same one compete in `bench`.
    protection: str = ""
    # A folder with the NIST/SUPERCOP API. Its `manifest` is its api.h, and it has no kernels.
    dropped_in: bool = False
    waived: tuple[Rule, ...] = ()
    # Such a folder may give an XOF as crypto_hash, with only the algorithm's usual length of output.
    fixed_output: bool = False
    # For such a folder: the words of a command line that name its algorithm.
    algorithm_words: tuple[str, ...] = field(default=(), compare=False)


@dataclass(frozen=True)
class Target:
    """An implementation, and the ISE whose unit is under test with it. Other units are the built-in ones."""

    implementation: Implementation
    ise: Ise | None = None
    platform: Platform = field(default_factory=Platform)
    build: Build = field(default_factory=Build)

    @property
    def algorithm(self) -> Algorithm:
        return self.implementation.algorithm

    @property
    def ise_name(self) -> str:
        """What the results give as `ise`."""
        return self.ise.name if self.ise else self.implementation.name

    @property
    def host(self) -> str:
        """The core that it runs on."""
        if self.platform.simulator:
            return "simulator"
        return self.ise.core if self.ise else self.platform.host

    @property
    def folder_name(self) -> str:
        """Sets its evidence apart from that of other implementations and builds."""
        return "-".join([self.implementation.name, *self.build.options[1::2]])

    @property
    def assumptions(self) -> tuple[str, ...]:
        if self.ise is None:
            waived = tuple(rule.if_waived for rule in self.implementation.waived)
            if self.implementation.fixed_output:
                waived += (f"the output has {self.algorithm.output_bytes} bytes, as crypto_hash gives it",)
            return (*waived, *(self.platform.assumptions if self.platform.simulator else ()))
        return (*self.ise.assumptions, *self.platform.assumptions)

    @property
    def arguments(self) -> tuple[str, ...]:
        """The words of a command line that select it."""
        own, settings = self.implementation, (*self.platform.options, *self.build.options)
        if own.dropped_in:
            waivers = (word for rule in own.waived for word in ("--waive", rule.value))
            limit = ("--max-cycles", str(own.max_cycles)) if own.max_cycles != DROP_IN_CYCLES else ()
            return (*own.algorithm_words, "--impl", str(own.manifest.parent), *waivers, *limit, *settings)
        if self.ise is None:
            return (self.algorithm.name, "--ise", own.name, *settings)
        return (self.algorithm.name, "--ise", self.ise.argument, *self.ise.rtl.options, *settings)

    def check_names(self, kernels: Sequence[Kernel]) -> list[str]:
        """Those of `fuzz` and `equiv`, for an implementation with these kernels."""
        kind = self.algorithm.kind
        names = [] if self.implementation.dropped_in else [kernel.name for kernel in kernels]
        names += [operation.value for operation in kind.operations]
        return [*names, FORGERY, CONSTANT_TIME] if kind is Kind.AEAD else [*names, CONSTANT_TIME]

    def check_name(self, name: str, settings: str | None = None) -> str:
        """Names the implementation too, where the ISE's name does not, and any settings but the usual."""
        own = self.implementation.name
        if settings or self.build != Build():
            name = f"{name} [{settings or self.build}]"
        return (
            name if self.ise is None or own in (self.ise.name, *self.ise.builtin_names) else f"{own}/{name}"
        )
