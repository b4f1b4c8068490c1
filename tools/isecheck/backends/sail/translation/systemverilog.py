"""An ISE's Sail as SystemVerilog, through Sail's own back end."""

import re
import shutil
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from isecheck.backends.sail.clauses import Clauses
from isecheck.backends.sail.compiler import Workspace
from isecheck.backends.sail.sources import sources, without_comments
from isecheck.backends.sail.specification import step_function
from isecheck.backends.sail.step import StepFunction, cells
from isecheck.backends.sail.translation import instrument, modules
from isecheck.backends.sail.translation.editing import Place
from isecheck.backends.sail.translation.matches import no_case
from isecheck.errors import InputError, ToolError
from isecheck.records.instruction import InstructionSet
from isecheck.records.ise import Ise
from isecheck.resources import ROOT
from isecheck.runtime import cache, toolchain
from isecheck.runtime.templates import render

__all__ = ["verilog"]

_SPEC_TEMPLATE = ROOT / "formal" / "isecheck_spec.sv.j2"
_PRIMITIVES = ROOT / "formal" / "sail" / "primitives.sail"
# Its first two rewrites make the last binding of a primitive count.
_COMMANDS = _PRIMITIVES.with_name("translate.commands")
_SV_OPTIONS = (
    "--sv-comb", "--sv-nomem", "--sv-no-unions", "--sv-specialize", "2", "-D", "PRINT_EFFECTS",
    str(_PRIMITIVES.with_name("small_integers.sail")),
)  # fmt: skip
_FEWEST_BITS, _MOST_BITS = 128, 8192
# What Sail says of a length or an integer that has no room.
_NO_ROOM = re.compile(r"negative argument to split_after|Try increasing the maximum integer size")


def _last_execute_clauses(clauses: Clauses) -> Iterator[str]:
    """One for each constructor whose own clauses may all fail to match."""
    for name in (constructor.name for constructor in clauses.constructors):
        own = [execute for execute in clauses.executes if execute.pattern.constructor in (name, "")]
        if not any(execute.pattern.exact and not execute.pattern.text for execute in own):
            yield f"function clause execute {name}(_) = {no_case(Place(*own[0].place))}\n"


@dataclass(frozen=True)
class _Workspace(Workspace):
    """One in which Sail reads the instrumented copies."""

    step: StepFunction
    run_time_loops: set[Place] = field(default_factory=set)

    @property
    def own_files(self) -> list[str]:
        names, files = super().own_files, sources(self.ise)
        edited = instrument.instrumented(files, self.run_time_loops, self.step.unused)
        for index, text in enumerate(edited.copies):
            (self.folder / files.name(index)).write_text(text, encoding="utf-8")
        (self.folder / "execute.sail").write_text("".join(_last_execute_clauses(self.step.clauses)))
        return [*names, "execute.sail"]

    def translate(self, options: list[str], step: str) -> str:
        (step,) = instrument.renamed(sources(self.ise), [step])
        last = step + _PRIMITIVES.read_text() + instrument.instrumented(sources(self.ise), ()).definitions
        shutil.copy(_COMMANDS, self.folder)
        output, scripted = self.folder / "spec.sv", [*options, "--is", _COMMANDS.name]
        output.unlink(missing_ok=True)
        self.run(scripted, last)
        if not output.exists():
            # Sail exits with 0 after an error in a script, so only a plain run tells what it is.
            while self._finds_a_loop([*options, "--sv", "-o", "plain"], last):
                pass
            self.run(scripted, last)
        if not output.exists():
            raise ToolError("Sail cannot translate the specification to SystemVerilog, and gives no cause")
        return output.read_text()

    def _finds_a_loop(self, options: list[str], last: str) -> bool:
        """Note the first foreach whose bounds are not literals, unless all are noted."""
        try:
            self.run(options, last)
        except InputError as error:
            files, said = sources(self.ise), str(error)
            found = {
                Place(file, int(line))
                for file in range(len(files.paths))
                for line in re.findall(rf"^{re.escape(files.place(file, 0))}:(\d+)\.", said, re.MULTILINE)
            }
            if "unroll attribute" not in said or found <= self.run_time_loops:
                raise
            self.run_time_loops.update(found)
            return True
        return False


def _generate(ise: Ise, step: StepFunction, chosen: InstructionSet, bits: int) -> str:
    top = "isecheck_step_with_state" if step.clauses.stateful else "isecheck_step"
    # An integer has room for the product of two sums of bit vectors.
    sizes = ["--sv-bits-size", str(bits), "--sv-int-size", str(2 * bits + 32)]
    with cache.scratch() as folder:
        try:
            return _Workspace(ise, folder, step).translate(
                [*_SV_OPTIONS, "--sv-toplevel", top, *sizes], step.in_sv(chosen)
            )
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


def _translate(ise: Ise, step: StepFunction, chosen: InstructionSet, fewest_bits: int) -> str:
    written = [width for text in sources(ise).copies for width in _written_widths(text)]
    widest, bits = max([fewest_bits, *written, *(register.element_width for register in chosen.state)]), 0
    while bits < widest:
        # Sail counts leading zeros only in a power of two.
        bits = 1 << (widest - 1).bit_length()
        try:
            generated = _generate(ise, step, chosen, bits)
        except ToolError as error:
            if bits >= _MOST_BITS or not _NO_ROOM.search(str(error)):
                raise
            widest = 4 * bits
        else:
            widest = modules.widest_vector(generated)
    return modules.fitted(generated, _PRIMITIVES.with_suffix(".sv").read_text(), sources(ise))


def verilog(ise: Ise, fewest_bits: int = _FEWEST_BITS) -> Path:
    """The file of the module `isecheck_spec`. It means what the C model does wherever its assertions hold.

    A bit vector whose width is no constant has room for at least `fewest_bits`.
    """
    step, chosen = step_function(ise)

    def fill(entry: Path) -> None:
        text = render(
            _SPEC_TEMPLATE,
            xlen=ise.xlen,
            generated=_translate(ise, step, chosen, fewest_bits),
            stateful=step.clauses.stateful,
            state_bits=chosen.state_bits,
            has_memory=chosen.has_memory,
            cells=cells(chosen.state),
        )
        (entry / "isecheck_spec.sv").write_text(text)

    own = [_SPEC_TEMPLATE, _PRIMITIVES.parent]
    key = cache.digest(step.digest, own, fewest_bits, toolchain.require("sail"))
    return cache.build("sail-verilog", key, fill) / "isecheck_spec.sv"
