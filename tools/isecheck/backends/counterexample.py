"""A case on which hardware goes wrong, and all that a failed check shows of it.

A stage finds the steps and says what is wrong. The Sail's confirmation, the JSON, case.csv, the
cycle table and the command that repeats the failure are written here and nowhere else.
"""

import functools
import re
import shlex
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from isecheck.backends import sail
from isecheck.errors import ToolError
from isecheck.records.instruction import Instruction, InstructionSet, Operands
from isecheck.records.interface import Port, Role, UnitInterface
from isecheck.records.ise import Ise
from isecheck.records.sequence import Effect, Pins, Step, sequence_text
from isecheck.records.vector import vector_csv
from isecheck.records.words import differing_bits

__all__ = ["CASE_FILE", "Counterexample"]

CASE_FILE = "case.csv"
_SHOWN_CYCLES = 24

_Ports = Mapping[str, int]


@dataclass(frozen=True)
class Counterexample:
    """Build it from the steps, read `effects`, and add the values with `comparing`."""

    ise: Ise
    # From reset; the last is at fault. There are none if no instruction is to blame.
    steps: Sequence[Step] = ()
    # The sources of the last step to show. None stands for all that the unit has ports for.
    sources: Sequence[str] | None = None
    # What is compared, such as "rd" or "access 2", and its two values. Each is left out where None.
    what: str | None = None
    # A number is a register's value, and a text stands as it is.
    expected: int | str | None = None
    actual: int | str | None = None
    # The state before the first step, where that is not the one after reset.
    start: int | None = None

    def comparing(
        self, expected: int | str | None, actual: int | str | None, what: str | None = None
    ) -> "Counterexample":
        """Of two results with a value for rd + 1, that is shown only if they agree on rd."""
        if self.table.has_pair:
            parts = [
                self.table.result_parts(v) if isinstance(v, int) else {"rd": v} for v in (expected, actual)
            ]
            is_second = all("rd2" in one for one in parts) and parts[0]["rd"] == parts[1]["rd"]
            what = "rd2" if is_second else what
            expected, actual = (one["rd2" if is_second else "rd"] for one in parts)
        return Counterexample(self.ise, self.steps, self.sources, what, expected, actual, self.start)

    @property
    def table(self) -> InstructionSet:
        return sail.table(self.ise)

    @property
    def instruction(self) -> Instruction | None:
        """The one at fault. None if there is no step, or the Sail does not decode its word."""
        return self.table.find(self.steps[-1].operands.insn) if self.steps else None

    @property
    def location(self) -> str:
        """Where the Sail defines that instruction, or nothing."""
        return sail.location(self.ise, self.instruction) if self.instruction else ""

    @functools.cached_property
    def effects(self) -> list[Effect]:
        """What Sail's C model makes of each step."""
        return sail.model(self.ise).run(self.steps, self.start)

    def confirm(self, *, claimed: bool | None = None, rd: int | None = None, holds: bool = True) -> None:
        """Raise ToolError unless Sail's C model bears out a solver, which read another translation.

        `claimed` and `rd` are what the solver's specification gave at the last step; `rd` counts only
        for a claimed word. `holds` is any other comparison that the caller has made with `effects`.
        """
        if claimed is not None or rd is not None:
            last = self.effects[-1]
            holds = holds and claimed in (None, last.claimed) and (not last.claimed or rd in (None, last.rd))
        if not holds:
            raise ToolError(
                "Sail's C model does not confirm the counterexample, so Sail has mistranslated something\n"
                + self.sequence_text()
            )

    def to_json(self, *, with_steps: bool = False, **more: object) -> dict[str, object]:
        """The `counterexample` of a check: the last step, the values, all steps if asked, and `more`."""
        word = {"insn": f"{self.steps[-1].operands.insn:#010x}"} if self.steps else {}
        if with_steps:
            more["sequence"] = [self._step_json(*pair) for pair in zip(self.steps, self.effects, strict=True)]
        return {**word, **self.operands(), **self.values(), **more}

    def _step_json(self, step: Step, effect: Effect) -> dict[str, object]:
        table, word = self.table, step.operands.insn
        entry = {"insn": f"{word:#010x}", "text": table.disassemble(word), **_operands(table, step.operands)}
        loads = [table.hex(access.value) for access in effect.accesses if not access.write]
        return {**entry, **{key: value for key, value in (("loads", loads), ("reset", step.reset)) if value}}

    def operands(self) -> dict[str, str]:
        """The last step's sources as text, by name."""
        return _operands(self.table, self.steps[-1].operands, self.sources) if self.steps else {}

    def values(self) -> dict[str, str]:
        """`what`, `expected` and `actual` as bare text."""
        values = {"what": self.what, "expected": self.expected, "actual": self.actual}
        return {k: self.table.hex(v) if isinstance(v, int) else v for k, v in values.items() if v is not None}

    def instruction_lines(self, *, packed: bool = False) -> dict[str, str]:
        """The details `instruction`, `rs1` and so on. If `packed`, all sources are in the line `rs1`."""
        operands = self.operands()
        if packed:
            operands = {"rs1": operands.pop("rs1") + "".join(f"      {k}  {v}" for k, v in operands.items())}
        return {"instruction": self.table.disassemble(self.steps[-1].operands.insn), **operands}

    def value_lines(self, origin: str | None = None) -> dict[str, str]:
        """The details `expected`, with its `origin` or else the Sail's line, and `actual`, with its bits."""
        values, notes = self.values(), {"expected": self.location if origin is None else origin, "actual": ""}
        if isinstance(self.expected, int) and isinstance(self.actual, int):
            notes["actual"] = differing_bits(self.expected, self.actual)
        if self.what == "rd2":
            notes["actual"] = f"rd2_o {notes['actual']}"
        return {k: f"{values[k]:<10}      {note}".rstrip() for k, note in notes.items() if k in values}

    def sequence_text(self, most: int = 12) -> str:
        """The detail `sequence`: the last steps, one a line."""
        return sequence_text(self.table, self.steps, most)

    def cycle_table(self, cycles: Sequence[_Ports], *, loops: bool = False) -> str:
        """The detail `cycles`, from the values of a clocked unit's ports, by name, in each cycle.

        `loops` says that the unit ends in an earlier state, as where it never answers.
        """
        rows = [(str(number), *_cycle(self.table, ports)) for number, ports in enumerate(cycles)]
        return _columns(("", "request", "answer", "memory" if self.table.has_memory else ""), rows, loops)

    def pin_table(self, interface: UnitInterface, cycles: Sequence[_Ports], *, loops: bool = False) -> str:
        """Likewise for another interface, from the signals of its host: the pins that are high or in use."""
        rows = [(str(number), *_pins(self.table, interface, ports)) for number, ports in enumerate(cycles)]
        return _columns(("", "word", "core", "unit"), rows, loops)

    def write_case(self, folder: Path, cycles: Sequence[Pins] = ()) -> str:
        """Write CASE_FILE, with the Sail's effects, and return the command that replays it on the RTL.

        `cycles` are the unit's inputs from the first cycle after reset on, where the timing matters.
        """
        folder.mkdir(parents=True, exist_ok=True)
        text = vector_csv(self.table, self.steps, self.effects, cycles)
        (folder / CASE_FILE).write_text(text, encoding="utf-8")
        return self.replay(folder / CASE_FILE)

    def replay(self, file: Path, on: str = "rtl") -> str:
        return self.rerun("replay", str(file), "--on", on)

    def rerun(self, command: str, *arguments: str) -> str:
        """A command line for the same ISE and the same RTL, as in rerun("prove", "--core", "ibex")."""
        return shlex.join(["isecheck", command, self.ise.argument, *arguments, *self.ise.rtl.options])


def _operands(
    table: InstructionSet, operands: Operands, names: Sequence[str] | None = None
) -> dict[str, str]:
    if names is None:
        names = ("rs1", "rs2", "rs3") if table.has_rs3 else ("rs1", "rs2")
    return {name: table.hex(getattr(operands, name)) for name in names}


def _columns(heading: Sequence[str], cycles: Sequence[Sequence[str]], loops: bool) -> str:
    rows = [heading, *cycles[-_SHOWN_CYCLES:]]
    wide, narrow = (max(len(row[column]) for row in rows) for column in (1, 2))
    lines = [f"{n:>3}  {a:<{wide}}  {b:<{narrow}}  {c}".rstrip() for n, a, b, c in rows]
    if loops:
        lines.append("     and so on: the unit is back in an earlier state")
    return "\n".join(lines)


def _pins(table: InstructionSet, interface: UnitInterface, ports: _Ports) -> tuple[str, str, str]:
    if not ports["running_o"]:
        return "reset", "", ""
    values = {pin.name: ports.get(pin.net, 0) for pin in interface.pins}

    def text(pin: Port) -> str:
        # A field is named without its packet, which the valid before it stands for.
        name, value = (
            re.split(r"\.|_payload_|_bits_", pin.name)[-1] if pin.valid else pin.name,
            values[pin.name],
        )
        if pin.role is Role.WORD or not (
            values[pin.valid] if pin.valid else pin.bits == 1 or ports["active_o"]
        ):
            return ""
        if pin.bits == 1 or (pin.optional and pin.role is Role.DATA and not value):
            return name if value else ""
        return f"{name}={value:#x}" if value > 9 else f"{name}={value}"

    core, unit = (
        " ".join(filter(None, (text(pin) for pin in interface.pins if pin.direction == way and pin.shown)))
        or "-"
        for way in ("input", "output")
    )
    return table.disassemble(ports["word_o"]) if ports["active_o"] else "-", core, unit


def _cycle(table: InstructionSet, ports: _Ports) -> tuple[str, str, str]:
    if not ports["rst_ni"]:
        return "reset", "", ""
    request = answer = "-"
    if ports["req_valid_i"]:
        fate = "unclaimed" if not ports["claim_o"] else "taken" if ports["req_ready_o"] else "waits"
        request = f"{fate} {table.disassemble(ports['insn_i'])}"
        # With state or memory, the operands stand in the detail `sequence`.
        if fate == "taken" and not table.stateful:
            operands = Operands(0, *(ports.get(f"rs{n}_i", 0) for n in (1, 2, 3)))
            request += f": {' '.join(_operands(table, operands).values())}"
    if ports["rsp_valid_o"]:
        answer = table.hex(ports["rd_o"])
    if not ports["rsp_ready_i"] and (ports["rsp_valid_o"] or not table.stateful):
        answer += " (stalled)"
    elif ports["rsp_valid_o"] and not table.stateful:
        answer += " delivered"
    events = [text for port, text in (("mem_done_i", "done"), ("rd_clear_o", "clears rd")) if ports.get(port)]
    if ports.get("mem_valid_o"):
        kind = f"store {table.hex(ports['mem_wdata_o'])} at" if ports["mem_write_o"] else "load from"
        stall = "" if ports["mem_ready_i"] else " (stalled)"
        events.append(f"{kind} {table.hex(ports['mem_addr_o'])}{stall}")
    return request, answer, ", ".join(events)
