"""The exported headers: the portable C against the Sail C model, and the instructions on the core."""

import ctypes
import json
import random
import shutil
import struct

import pytest
from exports import DATA, MIXER, copy_of_mixer, edit, exported, succeed, tool

from isecheck.backends import core, riscv_cc, sail
from isecheck.backends.netlist import straight_c, yosys
from isecheck.backends.software.ise_header import entry
from isecheck.flows.export.common import identifier
from isecheck.readers.manifest import builtin_names, load_ise
from isecheck.records.instruction import REGISTER_FIELDS, Operands
from isecheck.runtime import toolchain
from isecheck.runtime.templates import render

STRICT = ("-Wall", "-Wextra", "-Werror")
QUICK = ("sparkle", str(MIXER))
NAMES = [*QUICK, *(pytest.param(n, marks=pytest.mark.nightly) for n in builtin_names() if n not in QUICK)]


def write_rows(ise, out, count):
    """Write rows.c beside the headers, and return what it must output."""
    if sail.table(ise).stateful:
        pytest.skip(
            "its instructions are no functions of their operands; test_export_state.py has such headers"
        )
    seeded, ones = random.Random(1), (1 << ise.xlen) - 1
    rows = [(0, 0, 0), (ones,) * 3, (1 << ise.xlen - 1, 1, ones)]
    rows += [tuple(seeded.getrandbits(ise.xlen) for _ in range(3)) for _ in range(count)]
    # Table look-ups give zero unless their indices are small.
    rows += [(a, b & ones // 0xFF * 0x03, c) for a, b, c in rows[-4:]]
    calls, words = [], []
    for one in sail.table(ise).instructions:
        for variant in one.variants:
            numbers = iter(variant.immediates)
            given = [n if n in REGISTER_FIELDS else str(next(numbers)) for n in one.operands if n != "rd"]
            calls.append(f"{entry(one, native=False).intrinsic}({', '.join(given)})")
            words.append(one.encode(variant, rd=1, rs1=2, rs2=3, rs3=4))
    header = f"isecheck_{identifier(ise)}.h"
    (out / "rows.c").write_text(render(DATA / "rows.c.j2", header=header, rows=rows, calls=calls))
    return sail.model(ise).evaluate([Operands(word, *row) for row in rows for word in words])


def host_build(compiler, out, *options):
    cc, chosen = toolchain.require("cc"), toolchain.require(compiler)
    sysroot = succeed(cc.path, "-print-sysroot", env=cc.env).strip()
    options = (*options, f"--sysroot={sysroot}") if sysroot else options
    compiled = tool(chosen.path, *STRICT, *options, "-c", "rows.c", cwd=out, env=chosen.env)
    return compiled if compiled.returncode else tool(cc.path, "rows.o", "-o", "rows", cwd=out, env=cc.env)


@pytest.mark.parametrize("name", NAMES)
def test_the_portable_c_equals_the_sail_under_gcc_and_clang(isecheck, tmp_path, name):
    out = exported(isecheck, tmp_path, "headers", name)
    expected = write_rows(load_ise(name), out, 100)
    for compiler in ("cc", "clang"):
        built = host_build(compiler, out, "-std=c99", "-pedantic", "-fPIC", "-O1", "-fno-inline")
        assert built.returncode == 0, built.stdout[-3000:]
        assert list(map(int, succeed(out / "rows").split())) == expected


@pytest.mark.parametrize("language", ["c", "c++"])
def test_an_undefined_immediate_does_not_compile(isecheck, tmp_path, language):
    out, clang = exported(isecheck, tmp_path, "headers", MIXER), toolchain.require("clang")
    command = [clang.path, *STRICT, "-ffreestanding", "-nostdlibinc", "-c", "-x", language, "use.c"]
    (out / "use.c").write_text(
        '#include "isecheck_mixer.h"\nunsigned f(unsigned x) { return isecheck_mixer_roll(x, N); }\n'
    )
    for target, message in [
        ((), "undefined_immediate"),
        (("--target=riscv32",), "does not define this immediate"),
    ]:
        succeed(*command, *target, "-DN=2", cwd=out, env=clang.env)
        assert message in tool(*command, *target, "-DN=3", cwd=out, env=clang.env).stdout
    assert "are for RV32" in tool(*command, "--target=riscv64", "-DN=2", cwd=out, env=clang.env).stdout


@pytest.mark.parametrize("compiler", ["clang", "gcc", "portable"])
@pytest.mark.parametrize("name", ["sparkle", pytest.param(str(MIXER), marks=pytest.mark.nightly)])
def test_the_intrinsics_give_the_sails_results_on_the_core(isecheck, tmp_path, name, compiler):
    gcc = shutil.which("riscv64-unknown-elf-gcc")
    if compiler == "gcc" and not gcc:
        pytest.skip("riscv64-unknown-elf-gcc is not on the PATH")
    ise, out = load_ise(name), exported(isecheck, tmp_path, "headers", name)
    expected, rocket = write_rows(ise, out, 4), core.build([ise])
    if compiler == "gcc":
        options = ["-march=rv32imc_zicsr", "-mabi=ilp32", "-O2", "-ffreestanding", "-nostdlib", *STRICT]
        runtime = [f"-I{riscv_cc.RUNTIME}", "-T", riscv_cc.RUNTIME / "link.ld", riscv_cc.RUNTIME / "crt0.S"]
        succeed(gcc, *options, *runtime, "rows.c", "-o", "rows.elf", cwd=out)
        program = riscv_cc.Program(out / "rows.elf")
    else:
        defines = {"ISECHECK_PORTABLE": 1} if compiler == "portable" else {}
        program = riscv_cc.compile_program([out / "rows.c"], extensions=(), defines=defines)
    outcome = core.run(rocket, program, lockstep=True)
    assert outcome.ok, outcome.summary
    assert [value for (value,) in struct.iter_unpack("<Q", outcome.output)] == expected
    assert outcome.compared == (0 if compiler == "portable" else len(expected))


def test_mnemonics_with_one_c_name_are_refused(isecheck, tmp_path):
    ise = copy_of_mixer(tmp_path)
    edit(ise / "mixer.sail", '"mixer.high"', '"mixer_low"')
    run = isecheck("export", "headers", ise)
    assert run.status == 2
    assert "would both be isecheck_mixer_low" in run.stderr


def signed(value, width):
    return (value + (1 << width - 1)) % (1 << width) - (1 << width - 1)


def bits(*flags):
    return int("".join(str(int(bool(flag))) for flag in flags), 2)


def operators(a, b):
    """The width and the value of each module of operators.v."""
    p, q, ones = (a & 3) << 128 | b << 64 | a, (b & 3) << 128 | (a ^ b) << 64 | b, (1 << 64) - 1
    return {
        "add_wide": (130, p + q),
        "sub_wide": (130, p - q),
        "neg_wide": (130, -p),
        "mul_wide": (130, p * q),
        "mul_signed": (100, signed(a, 40) * signed(b, 64)),
        "add_signed": (50, signed(a, 10) + signed(b, 21)),
        "xnor_wide": (130, ~(p ^ q)),
        "mux_wide": (130, p if a & 1 else q),
        "left_wide": (130, p << b % 256),
        "right_wide": (130, p >> b % 512),
        "left_narrow": (24, a << b % 64),
        "right_narrow": (64, a >> b % 128),
        "right_signed": (40, signed(a, 40) >> b % 128),
        "unsigned_tests": (6, bits(p < q, p <= q, a > b, a >= b, a == b, p != q)),
        "signed_tests": (2, bits(signed(a, 64) < signed(b, 10), signed(a, 64) >= signed(b, 64))),
        "reductions": (6, bits(a == ones, p, not b, a and b, a % 16 or b % 16, a.bit_count() % 2)),
    }


def test_each_kind_of_cell_becomes_the_right_c(tmp_path):
    shutil.copy(DATA / "operators.v", tmp_path)
    yosys.run_script(
        "read_verilog operators.v\ntechmap t:$reduce_xor\nopt_clean\nwrite_json all.json", tmp_path
    )
    modules = json.loads((tmp_path / "all.json").read_text())["modules"]
    functions = [
        f"uint64_t {name}(uint64_t a, uint64_t b) {{ {' '.join(straight_c.statements(module, 'y'))} }}"
        for name, module in modules.items()
    ]
    (tmp_path / "all.c").write_text("\n".join(["#include <stdint.h>", *functions]))
    cc = toolchain.require("cc")
    succeed(cc.path, "-shared", "-fPIC", "all.c", "-o", "all.so", cwd=tmp_path, env=cc.env)
    library, seeded = ctypes.CDLL(str(tmp_path / "all.so")), random.Random(0)
    corners = [0, 1, 63, 64, 1 << 63, (1 << 32) - 1, (1 << 64) - 1]
    rows = [(a, b) for a in corners for b in corners]
    for a, b in rows + [(seeded.getrandbits(64), seeded.getrandbits(64)) for _ in range(300)]:
        assert operators(a, b).keys() == modules.keys()
        for name, (width, value) in operators(a, b).items():
            function = ctypes.CFUNCTYPE(*[ctypes.c_uint64] * 3)((name, library))
            value %= 1 << width
            assert function(a, b) == (value ^ value >> 64 ^ value >> 128) % (1 << 64), (name, a, b)
