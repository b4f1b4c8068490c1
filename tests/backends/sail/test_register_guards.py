"""A guard on a register field reaches the table, show, archtest and the exports."""

import itertools
import re

import pytest
from exports import exported, succeed, tool
from folders import TEST_DATA
from hypothesis import given
from hypothesis import strategies as st

from isecheck.backends import core, riscv_cc, sail
from isecheck.backends.software.ise_header import header_text
from isecheck.flows.export.common import examples
from isecheck.readers.manifest import load_ise
from isecheck.records.instruction import Operands
from isecheck.runtime import toolchain
from isecheck.stages.archtest.plan import instruction_plan, undefined_plan

GUARDS = TEST_DATA / "guards"
WORDS = [
    funct7 << 25 | rs2 << 20 | rs1 << 15 | funct3 << 12 | rd << 7 | 0x0B
    for funct7, funct3 in ((0, 7), (1, 7), (2, 7), (0, 6))
    for rd, rs1, rs2 in itertools.product(range(32), range(32), (0, 1, 3, 4, 31))
]


@pytest.fixture(scope="module")
def ise():
    return load_ise(str(GUARDS))


@pytest.fixture(scope="module")
def table(ise):
    return sail.table(ise)


@pytest.fixture(scope="module")
def legal(ise):
    results = sail.model(ise).evaluate(list(map(Operands, WORDS)))
    return {word for word, result in zip(WORDS, results, strict=True) if result is not None}


def test_the_table_has_just_the_words_of_the_sail(table, legal):
    patterns = table.patterns
    assert {word for word in WORDS if table.find(word)} == legal
    assert {word for word in WORDS if any(word in pattern for pattern in patterns)} == legal
    assert table.instructions[1].operands == ("rd", "rs1", "rs2")


@given(st.integers(0, 3), st.fixed_dictionaries(dict.fromkeys(("rd", "rs1", "rs2"), st.integers(0, 31))))
def test_any_numbers_are_encoded_as_a_word_of_the_instruction(table, index, numbers):
    instruction = table.instructions[index]
    exact, word = (
        instruction.word(variant := instruction.variants[0], numbers),
        instruction.encode(variant, **numbers),
    )
    assert table.find(word) is instruction
    assert word == exact or not table.find(exact)


def test_show_gives_the_guards(isecheck):
    odd = isecheck("show", GUARDS, "--json").document["instructions"][0]
    assert (odd["match"], odd["mask"]) == ("0x0000f08b", "0xfe00f0ff")
    assert odd["registers"][0] == {"name": "rd", "defined": list(range(1, 32, 2))}
    assert "x.addi has rd only in 1..31, and only some combinations" in isecheck("show", GUARDS).stdout


def test_the_plans_keep_to_the_guards_and_try_what_they_forbid(ise, table):
    plan = instruction_plan(table.instructions[0], 32, sail.model(ise), (), 60)
    assert len(plan.bins["registers"]) == 16 + 16 + 32
    assert not plan.waived
    assert "x.odd with rd = x2" in [case.title for case in undefined_plan(table, (), ()).cases]
    assert {one.instruction.mnemonic for one in examples(ise)} == {i.mnemonic for i in table.instructions}


def test_archtest_hits_every_bin_that_the_guards_leave(isecheck):
    run = isecheck("archtest", GUARDS, "--json")
    assert list(run.statuses.values()) == ["pass"] * 5


def test_the_opcodes_match_no_illegal_word(isecheck, tmp_path, legal):
    assert isecheck("export", "opcodes", GUARDS, "--out", "out").status == 0
    matched = set()
    for line in (tmp_path / "out/extensions/unratified/rv32_xguards").read_text().splitlines():
        fixed = [
            (int(h), int(low or h), int(v, 0)) for h, low, v in re.findall(r"(\d+)(?:\.\.(\d+))?=(\w+)", line)
        ]
        mask, match = sum((2 << h) - (1 << low) for h, low, _ in fixed), sum(v << low for _, low, v in fixed)
        matched |= {word for word in WORDS if fixed and word & mask == match}
    assert matched == legal


@pytest.mark.parametrize(
    ("line", "status"),
    [("x.odd a1, a3, a0", 0), ("x.odd a0, a3, a0", 1), ("x.addi a0, x0, 1", 0), ("x.addi a0, x0, 0", 1)],
)
def test_the_assembler_macros_refuse_an_illegal_register(table, tmp_path, line, status):
    (tmp_path / "use.S").write_text(f"{header_text([table])}\n{line}\n")
    clang = toolchain.require("clang")
    finished = tool(clang.path, "--target=riscv32", "-c", "use.S", cwd=tmp_path, env=clang.env)
    assert (finished.returncode, "does not define" in finished.stdout) == (status, bool(status))


NESTED = """#include "isecheck_guards.h"
int main(void) {
  volatile unsigned long one = 1;
  unsigned long sum = isecheck_x_odd(isecheck_x_same(one, 2), isecheck_x_apart(4, isecheck_x_odd(8, 16)));
  return isecheck_x_addi(sum, 3) != 34 || one != 1;
}
"""


def test_the_intrinsics_use_legal_registers_and_the_fallback_agrees(isecheck, ise, tmp_path):
    out, cc = exported(isecheck, tmp_path, "headers", GUARDS), toolchain.require("cc")
    (out / "use.c").write_text(NESTED)
    succeed(cc.path, "-Wall", "-Werror", "use.c", "-o", "use", cwd=out, env=cc.env)
    succeed(out / "use")
    outcome = core.run(core.build([ise]), riscv_cc.compile_program([out / "use.c"], extensions=()))
    assert outcome.ok, outcome.summary


def test_latency_is_measured_with_legal_registers(isecheck):
    run = isecheck("bench", "--latency", GUARDS, "--json")
    assert list(run.statuses.values()) == ["pass"] * 4
