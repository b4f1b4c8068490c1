"""What `equiv` trusts: its checkers, the Sail of the base ISA, and the cores' traits."""

import itertools
import random
import shutil
import subprocess

import pytest
from folders import TEST_DATA
from users_kernels import replace_once

from isecheck.backends import core
from isecheck.backends.equiv import engine
from isecheck.backends.equiv.task import Premises, subject_of
from isecheck.backends.riscv_cc import compile_program
from isecheck.backends.software import firmware
from isecheck.readers.algorithm import select
from isecheck.readers.cores import CORES
from isecheck.readers.manifest import load_ise
from isecheck.stages.equiv.calls import calls_for

nightly = pytest.mark.nightly
PLAIN = "add sub slt sltu xor or and sll srl sra"
MULTIPLY, DIVIDE = "mul mulh mulhsu mulhu", "div divu rem remu"
ON_WORDS = {PLAIN: "addw subw sllw srlw sraw", MULTIPLY: "mulw", DIVIDE: "divw divuw remw remuw"}


def mnemonics(group, xlen):
    return f"{group} {ON_WORDS[group] if xlen == 64 else ''}".split()


def corners(xlen):
    top = 1 << xlen - 1
    return [0, 1, 2 * top - 1, top, top - 1, 0x80000000, 0xFFFFFFFF, 31, 32, 0x1234567 << xlen - 27 | 0x89]


def test_the_checkers_accept_only_what_sat_confirms():
    program = engine.build(TEST_DATA / "equiv" / "checkers.cpp")
    lines = subprocess.run([program], capture_output=True, text=True, check=True).stdout.splitlines()
    tallies = {name: tuple(map(int, counts)) for name, *counts in map(str.split, lines)}
    assert tallies.keys() == {
        "rewriting",
        "truth-table",
        "adders",
        "left-over",
        "bytes",
        "arithmetic",
        "tables",
    }
    for name, (cases, accepted, wrong) in tallies.items():
        assert (name, wrong) == (name, 0)
        assert accepted > cases / 10


def every_instruction(xlen):
    """Lines of assembly with each base instruction, on corner and random values. All have a0 to a5."""
    draw, wide = random.Random(xlen), xlen == 64
    values = [*corners(xlen), *(draw.getrandbits(xlen) for _ in range(4))]

    def number(low, high, step=1):
        return draw.choice(
            [low, high - step, draw.randrange(low, high, step), draw.randrange(low, high, step)]
        )

    def skip():
        return f"1f; .fill {draw.randrange(100)}, 2, 1; 1:"

    for _ in range(24):
        shift, small = number(1, xlen), number(-32, 32) or 1
        word, double = number(0, 128, 4), number(0, 256, 8)
        lines = [f"{name} a0, a1, a2" for group in ON_WORDS for name in mnemonics(group, xlen)]
        immediate = "addi slti sltiu xori ori andi" + " addiw" * wide
        lines += [f"{name} a0, a1, {number(-2048, 2048)}" for name in immediate.split()]
        lines += [f"{name} a0, a1, {shift}" for name in ("slli", "srli", "srai")]
        lines += [f"{name} a0, a1, {shift % 32}" for name in ("slliw", "srliw", "sraiw") if wide]
        lines += [f"{name} a0, {number(0, 1 << 20)}" for name in ("lui", "auipc")]
        lines += [f"{name} a1, a2, {skip()}" for name in ("beq", "bne", "blt", "bge", "bltu", "bgeu")]
        lines += [f"jal a0, {skip()}", "la a3, 1f - 7; jalr a0, 8(a3); nop; 1:", "fence", "fence.i"]
        accesses = {"sb": "lb lbu", "sh": "lh lhu", "sw": "lw" + " lwu" * wide} | (
            {"sd": "ld"} if wide else {}
        )
        for size, (store, loads) in enumerate(accesses.items()):
            at = number(-2048, 2048, 1 << size)
            lines += [f"la a3, area; {store} a1, {at}(a3); {load} a0, {at}(a3)" for load in loads.split()]
        short = [f"c.{name} a1, a2" for name in ("mv add sub xor or and" + " addw subw" * wide).split()]
        short += [f"c.{name} a1, {small}" for name in ("addi li andi" + " addiw" * wide).split()]
        short += [f"c.{name} a1, {shift}" for name in ("slli", "srli", "srai")]
        short += [f"c.{name} a1, {skip()}" for name in ("beqz", "bnez")]
        short += [
            f"c.lui a1, {small % (1 << 20)}",
            f"c.j {skip()}",
            "c.nop",
            f"c.addi4spn a0, sp, {number(4, 1024, 4)}",
        ]
        short += [f"la a3, 1f; {name} a3; c.nop; 1:" for name in ("c.jr", "c.jalr")]
        short += [] if wide else [f"c.jal {skip()}"]
        step = number(16, 512, 16)
        short += [f"c.addi16sp sp, {-step}; c.addi16sp sp, {step}"]
        for kind, at in [("w", word), *[("d", double)] * wide]:
            # Each short access meets a long one, so that a wrong offset shows.
            for base, suffix, offset in (("a3", "", at), ("sp", "sp", 2 * at)):
                place = f"{offset}({base})"
                short += [f"la a3, area; c.s{kind}{suffix} a1, {place}; LONG l{kind} a0, {place}"]
                short += [f"la a3, area; LONG s{kind} a1, {place}; c.l{kind}{suffix} a0, {place}"]
        for line, option in [*((line, "norvc") for line in lines), *((line, "rvc") for line in short)]:
            a = draw.choice(values)
            yield f".option {option}; li a1, {a}; li a2, {draw.choice([a, *values])}; {line}"


def kernel_of(folder, xlen, lines):
    shutil.copytree(TEST_DATA / "equiv" / "stream", folder)
    (folder / "stream.h").write_text("\n".join(lines).replace("; ", "\n") + "\n")
    replace_once(folder / "kernels.toml", "xlen = 32", f"xlen = {xlen}")
    name = "zbkx-rv64" if xlen == 64 else "zbkx"
    sources = [str(source) for source in load_ise(name).rtl.sources]
    (folder / "ise.toml").write_text(
        'version = 1\nkernels = ["kernels.toml"]\nalgorithms = ["stream/algorithm.toml"]\n'
        f'xlen = {xlen}\n[spec]\nbuiltin = "{name}"\n[rtl]\nsources = {sources}\n'
        f"parameters = {{ XLEN = {xlen} }}\n"
    )
    (target,) = select(["stream"], str(folder))
    return target


@pytest.mark.parametrize("xlen", [32, pytest.param(64, marks=nightly)])
def test_the_sail_of_the_base_isa_runs_in_lock_step_with_rocket(tmp_path, xlen):
    target = kernel_of(tmp_path / "mine", xlen, every_instruction(xlen))
    code = firmware.build(target)
    calls = calls_for(target.implementation, code.kernels, ["kernel"])
    printed = engine.run("trace", subject_of(code, None, target.build), calls, Premises(), 600)
    on_the_core = code.trace([calls[0].call])[2:-1]
    steps = [(int(pc), value) for pc, value in map(str.split, printed.splitlines())]
    steps = list(itertools.dropwhile(lambda step: step[0] != on_the_core[0].pc, steps))[: len(on_the_core)]
    assert len(steps) == len(on_the_core) > 5000
    # The two have their stacks at other places. The first instruction shows by how much.
    shift = int(steps[0][1]) - on_the_core[0].value
    for (pc, value), retired in zip(steps[:-3], on_the_core, strict=False):
        opcode, is_on_stack = retired.expanded & 0x7F, retired.expanded >> 15 & 31 == 2
        expected = retired.value + shift * (opcode == 0x13 and is_on_stack)
        assert pc == retired.pc
        if retired.rd and opcode not in (0x23, 0x63):
            assert (hex(retired.insn), value) == (hex(retired.insn), str(expected))


@pytest.mark.parametrize(
    ("host", "xlen"),
    [("rocket", 32), pytest.param("rocket", 64, marks=nightly), pytest.param("ibex", 32, marks=nightly)],
)
def test_just_the_instructions_that_the_traits_name_vary_in_latency(tmp_path, host, xlen):
    names = [name for group in ON_WORDS for name in mnemonics(group, xlen)]
    pairs = list(itertools.product(corners(xlen), repeat=2))
    defines = {"MNEMONICS": ",".join(names), "OPERANDS": ",".join(str(n) for pair in pairs for n in pair)}
    program = compile_program([TEST_DATA / "equiv" / "latencies.S"], xlen=xlen, defines=defines)
    trace = list(core.run(core.build([], xlen=xlen, host=host), program, trace=True).trace)

    def varies(name):
        at = program.address(f"timed_{name}")
        cycles = [
            trace[n + 1].cycle - trace[n - 1].cycle for n, retired in enumerate(trace) if retired.pc == at
        ]
        # The first pass warms the caches.
        assert len(cycles) == 2 * len(pairs)
        return len(set(cycles[len(pairs) :])) > 1

    traits = CORES[host]
    assert {group: any(map(varies, mnemonics(group, xlen))) for group in ON_WORDS} == {
        PLAIN: False,
        MULTIPLY: xlen not in traits.fixed_multiplier_xlens,
        DIVIDE: xlen not in traits.fixed_divider_xlens,
    }
    assert any(retired.is_misaligned for retired in trace) != traits.allows_misaligned
