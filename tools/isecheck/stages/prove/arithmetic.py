"""The proof of an instruction with a product, a quotient or a long sum, in which several methods race."""

import random
from collections.abc import Sequence

from isecheck.backends import sail
from isecheck.backends.arithmetic.miter import Findings, Miter, Proof, Witness, read_miter
from isecheck.backends.arithmetic.race import race
from isecheck.backends.arithmetic.smt import Deadline
from isecheck.backends.formal import ProofDir, Proved, Refuted, Task, TaskOutcome
from isecheck.backends.netlist.yosys import FORMAL
from isecheck.errors import ToolTimeout
from isecheck.records.check import Check, Status
from isecheck.records.instruction import Instruction, Operands
from isecheck.records.ise import Ise
from isecheck.records.sequence import Step

__all__ = ["has_carryless_product", "sample_words", "solve_arithmetic"]

_REPLAY_SECONDS = 60.0
_ADVICE = (
    "raise --timeout; or write the product as one `*` or one tree of adders, "
    "and a reduction with `+`, `-`, `*` by a constant, slices and comparisons"
)


def sample_words(instruction: Instruction) -> list[int]:
    return [instruction.encode(v, rd=13, rs1=14, rs2=15, rs3=16) for v in instruction.variants]


def has_carryless_product(ise: Ise) -> bool:
    """Whether an instruction is linear in rs1 over GF(2), and one bit of that lets many of rs2 through."""
    seeded, ones = random.Random(0), (1 << ise.xlen) - 1
    a, b, c, bit = *(seeded.getrandbits(ise.xlen) for _ in range(3)), 1 << ise.xlen // 2 - 3
    rows = [(a, c), (b, c), (a ^ b, c), (0, c), (bit, ones), (bit, 0), (0, ones), (0, 0)]
    words = [sample_words(instruction)[0] for instruction in sail.table(ise).instructions]
    effects = sail.model(ise).run([Step(Operands(word, *row)) for word in words for row in rows])
    results = [effect.rd or 0 for effect in effects]
    sums = [w ^ x ^ y ^ z for w, x, y, z in zip(*(results[n::4] for n in range(4)), strict=True)]
    return any(not bent and mixed.bit_count() >= 4 for bent, mixed in zip(sums[::2], sums[1::2], strict=True))


def _no_verdict(check: Check, findings: Findings, seconds: float) -> Check:
    learnt = [f"{findings.simulated:,} simulated cases pass", *findings.lemmas]
    if findings.low_bits:
        learnt.append(f"bits {findings.low_bits - 1}..0 of the result are proved")
    details = {"learnt": "\n".join(learnt), "obstacle": "\n".join(findings.obstacles), "hint": _ADVICE}
    return check.verdict(
        Status.TIMEOUT,
        f"no verdict within {seconds:.3g} s",
        details={label: text for label, text in details.items() if text},
        data={**check.data, "cases": findings.simulated, "proved_low_bits": findings.low_bits},
    )


def _replayed(proof: ProofDir, task: Task, index: int, xlen: int, witness: Witness) -> TaskOutcome:
    """The real harness on these inputs, which gives the waveform, and leaves each x to the solver."""
    replay, name = ProofDir(proof.folder, _REPLAY_SECONDS), f"{task.name}_case"
    template = FORMAL / "arithmetic" / "case.sby.j2"
    replay.render(f"{name}.sby", template, index=index, xlen=xlen, witness=witness)
    return replay.solve(Task(name, "case"))


def _with_scripts(check: Check, proof: ProofDir, task: Task, scripts: Sequence[tuple[str, str]]) -> Check:
    for solver in dict(scripts):
        text = "(reset)\n".join(script for name, script in scripts if name == solver)
        check = proof.attach(
            check, solver, proof.keep(f"arithmetic/{task.name}.{solver}.smt2", text.encode())
        )
    return check


def solve_arithmetic(
    check: Check, ise: Ise, index: int, harness: str, proof: ProofDir, task: Task, as_gates: Task
) -> tuple[Check, TaskOutcome | None]:
    """The check with its evidence, and the outcome. With None, the check says what was learnt.

    `harness` has the input `planted`. `as_gates` suits an instruction that turns out to have no product.
    """
    instruction = sail.table(ise).instructions[index]
    files = {name: proof.folder / name for name in ("spec.il", "unit.il")}
    assertion, fixed = f"ResultMatchesSpec_{index}", (instruction.match, instruction.mask)
    netlist = read_miter({**files, "proof.sv": harness}, assertion, *fixed, proof.seconds_left)
    miter = Miter(netlist, sample_words(instruction), Deadline(proof.deadline))
    rival = proof.until(miter.deadline.decided.is_set)
    result = race(miter, lambda: rival.solve(task if miter.multiplies else as_gates))
    if isinstance(result, Proof):
        proved = Proved(config=proof.config(task), engine=result.engine)
        return _with_scripts(check, proof, task, result.scripts), proved
    if isinstance(result, Witness):
        if isinstance(replayed := _replayed(proof, task, index, ise.xlen, result), Refuted):
            return check, replayed
        # The word graph leaves free what it does not know, such as a division by a variable.
        try:
            return check, proof.solve(task)
        except ToolTimeout:
            result, miter.findings = None, Findings()
    return (_no_verdict(check, miter.findings, proof.seconds) if result is None else check), result
