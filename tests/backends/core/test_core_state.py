"""Rocket with units that have state or access memory: ordering, lock-step and the planted faults."""

import dataclasses
import functools
import random

import pytest

from isecheck.backends import core, sail
from isecheck.backends.riscv_cc import compile_program
from isecheck.errors import InputError
from isecheck.readers.manifest import load_ise

XACC, XPAIR = load_ise("xacc"), load_ise("xpair")


@functools.cache
def both():
    return core.build([XACC, XPAIR])


def word(mnemonic, **numbers):
    table = sail.table(load_ise(mnemonic.partition(".")[0]))
    instruction = next(each for each in table.instructions if each.mnemonic == mnemonic)
    return f".word {instruction.encode(instruction.variants[0], **numbers)}"


@pytest.fixture
def assemble(tmp_path):
    def program(*lines):
        source = tmp_path / "main.S"
        body = "\n".join(lines)
        source.write_text(f'#include "isecheck.h"\n.option norvc\n.globl main\nmain: {body}\nli a0, 0\nret\n')
        return compile_program([source])

    return program


def run_mixture(assemble, chosen):
    """Both units and Zbkb, among branches, cache misses and the core's own accesses to the same words."""
    draw = random.Random(1)
    lines = ["la s0, isecheck_input; mv s1, s0; mv s2, s0; li t0, 8; 1:"]
    for _ in range(500):
        d, a, b = (draw.randrange(10, 15) for _ in range(3))
        offset = draw.randrange(8)
        choices = [
            *(word(name, rd=d, rs1=a) for name in ("xacc.add", "xacc.swap", "xacc.overflow", "xpair.xor")),
            *(word(name, rs1=9) for name in ("xpair.load", "xpair.store")),
            f"lw x{d}, {offset & 4}(s1); sb x{a}, {offset}(s1)",
            f"sw x{a}, {offset & 4}(s1); lbu x{d}, {offset}(s1)",
            "addi s1, s1, 68",
            f"addi s2, s2, 1024; lw x{d}, 0(s2)",
            f"xnor x{d}, x{a}, x{b}",
            f"bltu x{a}, x{b}, 2f; {word('xacc.add', rs1=a)}; 2:",
        ]
        lines.append(draw.choice(choices))
    program = assemble(*lines, "addi t0, t0, -1; beqz t0, 3f; j 1b; 3:")
    return core.run(chosen, program, input=draw.randbytes(1 << 19), lockstep=True, trace=True)


@pytest.mark.nightly
def test_two_stateful_units_keep_program_order_beside_the_execute_stage(assemble):
    assert [slot.port for slot in both().slots] == ["rocc", "rocc", "execute", "execute"]
    outcome = run_mixture(assemble, both())
    assert outcome.ok, outcome.summary
    assert outcome.compared == sum(record.by_unit for record in outcome.trace) > 2000
    waits = {record.longest_wait for record in outcome.trace if record.accesses == 2}
    # Hits and misses.
    assert min(waits) == 2
    assert max(waits) > 20


@pytest.mark.parametrize(
    ("fault", "aspect"),
    [("runs_squashed", "state"), ("runs_replayed", "state"), ("unordered_memory", "memory")],
)
def test_lock_step_catches_a_broken_integration(assemble, fault, aspect):
    add, load = word("xacc.add", rs1=11), word("xpair.load", rs1=8)
    body = {
        "runs_squashed": f"beqz zero, 1f; {add}; nop; 1: {add}",
        "runs_replayed": f"lw a2, 0(s0); {add}; {add}; {add}",
        "unordered_memory": f"sw zero, 0(s0); nop; nop; nop; {load}; sw a1, 4(s0)",
    }[fault]
    program = assemble("la s0, isecheck_input; li a1, 5; .balign 64; nop", body, add)
    assert core.run(both(), program, lockstep=True).ok
    broken = dataclasses.replace(both(), fault=core.Fault(**{fault: True}))
    outcome = core.run(broken, program, lockstep=True)
    assert (outcome.verdict, outcome.difference.aspect) == ("mismatch", aspect)
    assert outcome.history[-1].operands.insn == outcome.at.insn


def test_instructions_without_rd_issue_one_a_cycle(assemble):
    region = ["1: slti x0, x0, ISECHECK_BEGIN", *[word("xacc.add", rs1=5)] * 40, "slti x0, x0, ISECHECK_END"]
    program = assemble("li t0, 4", *region, "addi t0, t0, -1; bnez t0, 1b")
    outcome = core.run(both(), program, lockstep=True)
    assert (outcome.compared, outcome.regions[-1].cycles) == (160, 40)


def test_a_units_addresses_count_in_a_region(assemble):
    region = ["slti x0, x0, ISECHECK_BEGIN", word("xpair.store", rs1=8), "slti x0, x0, ISECHECK_END"]
    program = assemble("la s0, isecheck_input; lw t0, 0(s0); add s0, s0, t0", *region)
    near, far = (core.run(both(), program, input=bytes([offset])).regions[0] for offset in (8, 16))
    assert near.pc_hash == far.pc_hash
    assert near.address_hash != far.address_hash


def test_an_access_outside_memory_ends_the_run(assemble):
    program = assemble("li s0, 16", f"here: {word('xpair.store', rs1=8)}")
    outcome = core.run(both(), program, lockstep=True)
    assert (outcome.verdict, outcome.at.pc) == ("trap", program.address("here"))
    assert "store outside memory (address 0x00000010)" in outcome.summary


def test_stateful_ises_cannot_share_a_word():
    with pytest.raises(InputError, match="xacc and twin cannot share a core"):
        core.build([XACC, dataclasses.replace(XACC, name="twin")], may_share=True)


def test_an_odd_size_of_instruction_cache_is_refused():
    with pytest.raises(InputError, match="cannot have 5 KiB"):
        core.build([], icache_kib=5)


def refills(assemble, chosen, before="nop"):
    """Of the last of several passes through 8 KiB of code."""
    region = "slti x0, x0, ISECHECK_BEGIN; .rept 2048; nop; .endr; slti x0, x0, ISECHECK_END"
    program = assemble(f"li t0, 30; 1: {before}", region, "addi t0, t0, -1; beqz t0, 2f; j 1b; 2:")
    return core.run(chosen, program).regions[-1].refills


def test_fence_i_makes_a_call_cold(assemble):
    assert refills(assemble, both()) == 0
    assert refills(assemble, both(), "fence.i") >= 128


@pytest.mark.nightly
def test_a_small_instruction_cache_misses(assemble):
    assert refills(assemble, core.build([], icache_kib=4)) > 64
