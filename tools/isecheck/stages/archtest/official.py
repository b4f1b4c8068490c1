"""The official tests of a riscv-arch-test checkout, on a core with units in it, against Spike."""

import re
import shlex
import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from isecheck.backends import core, riscv_cc
from isecheck.backends.core import spike
from isecheck.errors import InputError, ToolError
from isecheck.records.check import Check, Status
from isecheck.resources import ROOT
from isecheck.runtime.jobs import Job, Settings
from isecheck.stages.archtest.core_choice import CoreChoice
from isecheck.stages.archtest.program_job import DEFAULT_SECONDS, STAGE

__all__ = ["OfficialJob"]

_TARGET = ROOT / "arch-tests" / "official"
_BASE_GROUPS, _CRYPTO_GROUPS = ("I", "M", "C"), ("B", "K")
_CASE = re.compile(r'^[ \t]*RVTEST_CASE\(\s*\d+\s*,\s*"([^"]*)"', re.MULTILINE)
_CONDITION = re.compile(r"check\s+ISA\s*:=\s*regex\((.*?)\)\s*(?:;|$)")
_DEFINITION = re.compile(r"\bdef\s+(\w+)\s*=\s*(\w+)")


def _find_suite(checkout: Path, xlen: int) -> Path:
    """The checkout's riscv-test-suite folder."""
    for suite in (checkout / "riscv-test-suite", checkout):
        if (suite / "env" / "arch_test.h").is_file() and any(suite.glob(f"rv{xlen}i_m/I/src/*.S")):
            return suite.absolute()
    if (checkout / "testplans").is_dir():
        raise InputError(f"--official: {checkout} is ACT4; check out the branch old-framework-3.x there")
    raise InputError(
        f"--official: {checkout} has no riscv-test-suite with env/arch_test.h and RV{xlen}I tests"
    )


def _isa(built: core.System) -> str:
    return "_".join([f"RV{built.xlen}IMCZicsr", "Zifencei", *map(str.capitalize, built.extensions)])


def _defines(source: Path, group: str, built: core.System) -> dict[str, str] | None:
    """What the test's RVTEST_CASE lines define, or None if it is not for this core."""
    cases = _CASE.findall(source.read_text(errors="replace"))
    if not cases:
        raise InputError(f"{source} has no RVTEST_CASE line")
    if group in _CRYPTO_GROUPS:
        # Their conditions take "Zk" anywhere in an ISA string to mean all of Zk, so go by the name.
        tables = [slot.table for slot in built.slots if set(slot.specifications) & set(built.extensions)]
        mnemonics = {instruction.mnemonic for table in tables for instruction in table.instructions}
        cases = cases if re.split("[-_]", source.stem)[0] in mnemonics else []
    else:
        try:
            cases = [c for c in cases if all(re.match(rule, _isa(built)) for rule in _CONDITION.findall(c))]
        except re.error as error:
            raise InputError(f"{source}: an RVTEST_CASE has a broken condition: {error}") from error
    return {name: value for case in cases for name, value in _DEFINITION.findall(case)} if cases else None


@dataclass(frozen=True)
class _TestJob(Job):
    check: Check
    core: core.System
    suite: Path
    source: Path
    defines: Mapping[str, str]
    rerun: str

    def expected_checks(self) -> list[Check]:
        return [self.check]

    def run(self, settings: Settings) -> list[Check]:
        seconds = settings.seconds(DEFAULT_SECONDS)
        try:
            program = riscv_cc.compile_program(
                [self.source],
                xlen=self.core.xlen,
                extensions=self.core.extensions,
                include_dirs=[_TARGET, self.suite / "env"],
                defines={"XLEN": self.core.xlen, **self.defines},
                # Relaxed alignment would pad with compressed instructions where the tests want none.
                options=["-w", "-mno-relax"],
            )
        except riscv_cc.CompileError as error:
            raise ToolError(str(error)) from error
        expected = spike.signature(program.elf, _isa(self.core).lower(), seconds)
        if not expected:
            return [self.check.verdict(Status.VACUOUS, "its signature is empty")]
        outcome = core.run(self.core, program, timeout=seconds)
        output = outcome.output
        actual = [int.from_bytes(output[at : at + 4], "little") for at in range(0, len(output), 4)]
        if outcome.ok and actual == expected:
            return [self.check.verdict(Status.PASS, f"{len(expected)} signature words equal Spike's")]
        details = {"program": str(self.source)}
        if not outcome.ok:
            return [self.check.verdict(Status.FAIL, outcome.summary, details=details | {"rerun": self.rerun})]
        pairs = enumerate(zip(expected, actual, strict=True))
        index, wanted, got = next((index, wanted, got) for index, (wanted, got) in pairs if wanted != got)
        details |= {"expected": f"{wanted:#010x}  from Spike", "actual": f"{got:#010x}", "rerun": self.rerun}
        return [self.check.verdict(Status.FAIL, f"signature word {index} differs", details=details)]


@dataclass(frozen=True)
class OfficialJob(Job):
    choice: CoreChoice
    checkout: Path

    def _check(self, name: str) -> Check:
        assumptions = tuple(assumption for ise in self.choice.ises for assumption in ise.assumptions)
        return Check(STAGE, name, "+".join(ise.name for ise in self.choice.ises), assumptions=assumptions)

    def expected_checks(self) -> list[Check]:
        return [self._check("official")]

    def run(self, settings: Settings) -> Sequence[Check | Job]:
        suite = _find_suite(self.checkout, self.choice.ises[0].xlen)
        spike.locate()
        try:
            built = self.choice.build()
        except core.CannotAttach as reason:
            return [check.verdict(Status.SKIPPED, str(reason)) for check in self.expected_checks()]
        rerun = shlex.join([*self.choice.command, "--official", str(self.checkout)])
        skipped = tomllib.loads((_TARGET / "skipped.toml").read_text())["tests"]
        results: list[Check | Job] = []
        left_out = []
        for group in (*_BASE_GROUPS, *_CRYPTO_GROUPS):
            for source in sorted(suite.glob(f"rv{built.xlen}i_m/{group}/src/*.S")):
                name = f"{group}/{source.stem}"
                check, defines = self._check(f"official/{name}"), _defines(source, group, built)
                if defines is None:
                    left_out.append(name)
                elif name in skipped:
                    results.append(check.verdict(Status.SKIPPED, skipped[name]))
                else:
                    results.append(_TestJob(check, built, suite, source, defines, rerun))
        if left_out:
            summary = f"{len(left_out)} tests are for instructions that this core lacks"
            others = self._check("official/others")
            results.append(others.verdict(Status.SKIPPED, summary, data={"left_out": left_out}))
        return results
