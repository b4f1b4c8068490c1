"""An ISE's Sail as SystemVerilog, through Sail's own back end."""

import dataclasses
import re
from collections.abc import Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from isecheck.backends.sail.compiler import Workspace, own_digest
from isecheck.backends.sail.sources import SailFiles, sources
from isecheck.backends.sail.specification import step_function
from isecheck.backends.sail.step import cells
from isecheck.backends.sail.translation import instrument, modules
from isecheck.backends.sail.translation.editing import Place
from isecheck.backends.sail.translation.loops import Rounds, guessed_rounds
from isecheck.backends.sail.translation.matches import no_case
from isecheck.backends.sail.translation.parts import Part, parts
from isecheck.errors import InputError, ToolError
from isecheck.readers.sail.tokens import without_comments
from isecheck.records.instruction import InstructionSet
from isecheck.records.ise import Ise
from isecheck.resources import ROOT
from isecheck.runtime import cache, toolchain
from isecheck.runtime.templates import render

__all__ = ["Room", "verilog"]

_SPEC_TEMPLATE = ROOT / "formal" / "isecheck_spec.sv.j2"
_PRIMITIVES = ROOT / "formal" / "sail" / "primitives.sail"
# Its first two rewrites make the last binding of a primitive count.
_COMMANDS = _PRIMITIVES.with_name("translate.commands")
_SV_OPTIONS = (
    "--sv-comb", "--sv-nomem", "--sv-no-unions", "--sv-specialize", "2", "-D", "PRINT_EFFECTS",
    str(_PRIMITIVES.with_name("small_integers.sail")),
)  # fmt: skip
_MOST_BITS = 8192
# What Sail says of a length or an integer that has no room.
_NO_ROOM = re.compile(r"negative argument to split_after|Try increasing the maximum integer size")


@dataclass(frozen=True)
class Room:
    """What a translation allows for whatever is no constant. Its assertions tell if that is too little."""

    # At least so many for a bit vector. An integer has twice as many.
    bits: int = 128
    few_rounds: bool = True


_LEAST_ROOM = Room()


def _last_execute_clauses(part: Part) -> Iterator[str]:
    """One for each constructor whose own clauses may all fail to match."""
    clauses = part.step.clauses
    for constructor in clauses.constructors:
        name, arguments = constructor.name, ", ".join("_" * len(constructor.ports)) or "_"
        own = [execute for execute in clauses.executes if execute.pattern.constructor in (name, "")]
        if name in part.idle:
            yield f"function clause execute {name}({arguments}) = RETIRE_SUCCESS\n"
        elif not any(execute.pattern.exact and not execute.pattern.text for execute in own):
            yield f"function clause execute {name}(_) = {no_case(Place(*own[0].place))}\n"


@dataclass(frozen=True)
class _Workspace(Workspace):
    """One in which Sail reads the instrumented copies of a part."""

    edited: SailFiles
    last_clauses: str

    @property
    def files(self) -> SailFiles:
        return self.edited

    def write(self) -> tuple[list[str], list[str]]:
        types, clauses = super().write()
        (self.folder / "execute.sail").write_text(self.last_clauses)
        return types, [*clauses, "execute.sail"]

    def translate(self, options: list[str], step: str) -> str:
        self.run([*options, "--is", str(_COMMANDS)], step)
        if not (self.folder / "spec.sv").exists():
            # Sail exits with 0 after an error in a script, so only a plain run tells what it is.
            self.run([*options, "--sv", "-o", "plain"], step)
            raise ToolError("Sail cannot translate the specification to SystemVerilog, and gives no cause")
        return (self.folder / "spec.sv").read_text()


def _texts(part: Part, chosen: InstructionSet, rounds: Mapping[int, Rounds]) -> tuple[list[str], str, str]:
    """All that Sail reads of a part: the copies, the last execute clauses, and the step function."""
    edited = instrument.instrumented(part.files, rounds)
    (step,) = instrument.renamed(part.files, [part.step.in_sv(chosen)])
    return (
        edited.copies,
        "".join(_last_execute_clauses(part)),
        step + _PRIMITIVES.read_text() + edited.definitions,
    )


def _generate(ise: Ise, part: Part, chosen: InstructionSet, bits: int, rounds: Mapping[int, Rounds]) -> str:
    top = "isecheck_step_with_state" if part.step.clauses.stateful else "isecheck_step"
    top = "isecheck_step_with_pair" if chosen.has_pair else top
    # An integer has room for the product of two sums of bit vectors.
    sizes = ["--sv-bits-size", str(bits), "--sv-int-size", str(2 * bits + 32)]
    copies, last_clauses, step = _texts(part, chosen, rounds)
    with cache.scratch() as folder:
        workspace = _Workspace(ise, folder, dataclasses.replace(part.files, copies=copies), last_clauses)
        try:
            return workspace.translate([*_SV_OPTIONS, "--sv-toplevel", top, *sizes], step)
        except InputError as error:
            _, is_sails, cause = str(error).partition("\n")
            if not is_sails:
                raise
            # The specification has passed the type checker, so this is the back end's limit.
            raise ToolError(f"Sail cannot translate the specification to SystemVerilog\n{cause}") from error
        except ToolError as error:
            if type(error) is not ToolError or not chosen.state or "sv_analysis" not in str(error):
                raise
            raise ToolError(
                "Sail's SystemVerilog back end stops where a register has the name of a "
                "function's parameter, such as x or a in the prelude; give the registers longer names"
            ) from error


def _written_widths(text: str) -> Iterator[int]:
    """The room that types and literals ask for. To Sail, an integer that fills its room is negative."""
    code = without_comments(text)
    yield from map(int, re.findall(r"\bbits\((\d{1,4})\)", code))
    yield from (4 * len(digits.replace("_", "")) for digits in re.findall(r"\b0x(\w+)", code))
    yield from (len(digits) * 5 // 3 for digits in re.findall(r"\b\d+\b", code))
    yield from (int(exponent) // 2 for exponent in re.findall(r"\b2\s*\^\s*(\d{1,4})\b", code))


def _translate(ise: Ise, part: Part, chosen: InstructionSet, room: Room) -> str:
    written = [width for text in part.files.copies for width in _written_widths(text)]
    widest = max([room.bits, *written, *(register.element_width for register in chosen.state)])
    rounds: dict[int, Rounds] = {}
    while True:
        # Sail counts leading zeros only in a power of two.
        bits = 1 << (widest - 1).bit_length()
        try:
            generated = _generate(ise, part, chosen, bits, rounds)
        except ToolError as error:
            if bits >= _MOST_BITS or not _NO_ROOM.search(str(error)):
                raise
            widest = 4 * bits
            continue
        # A loop's first translation has one round, and shows its bounds.
        more = {} if rounds else guessed_rounds(modules.reached(generated), few=room.few_rounds)
        widest, rounds = max(bits, modules.widest_vector(generated)), rounds | more
        if widest == bits and not more:
            return modules.fitted(generated, _PRIMITIVES.with_suffix(".sv").read_text(), part.files)


def _part_text(ise: Ise, part: Part, chosen: InstructionSet, room: Room, tools: str) -> str:
    def fill(entry: Path) -> None:
        (entry / "part.sv").write_text(_translate(ise, part, chosen, room))

    copies, *rest = _texts(part, chosen, {})
    # An edit elsewhere in a file moves these lines, and only an assertion's message knows its line.
    lines = [[line for line in text.split("\n") if line.strip()] for text in copies]
    key = cache.digest(tools, ise.xlen, len(ise.sail.types), len(ise.sail.sources), lines, rest, room)
    return (cache.build("sail-part", key, fill) / "part.sv").read_text()


def verilog(ise: Ise, room: Room = _LEAST_ROOM, workers: int = 1) -> Path:
    """The file of the module `isecheck_spec`. It means what the C model does wherever its assertions hold."""
    step, chosen = step_function(ise)
    tools = cache.digest(_PRIMITIVES.parent, toolchain.require("sail"))

    def fill(entry: Path) -> None:
        own = cache.digest(tools, own_digest())
        with ThreadPoolExecutor(workers) as pool:
            texts = pool.map(lambda part: _part_text(ise, part, chosen, room, own), parts(sources(ise), step))
            text = render(
                _SPEC_TEMPLATE,
                xlen=ise.xlen,
                result_bits=chosen.result_bits,
                parts=list(texts),
                stateful=step.clauses.stateful,
                state_bits=chosen.state_bits,
                has_memory=chosen.has_memory,
                cells=cells(chosen.state),
            )
        (entry / "isecheck_spec.sv").write_text(text)

    key = cache.digest(step.digest, ise.sail.subset, _SPEC_TEMPLATE, tools, room)
    return cache.build("sail-verilog", key, fill) / "isecheck_spec.sv"
