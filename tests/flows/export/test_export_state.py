"""Each export either carries an ISE with state or memory, or says why it cannot."""

import re
import shutil

import pytest
from exports import DATA, edit, exported, succeed, tool
from sequences import WIDE

from isecheck.backends import core, riscv_cc, sail
from isecheck.readers.manifest import load_ise, with_rtl
from isecheck.resources import ROOT
from isecheck.runtime import toolchain


@pytest.mark.parametrize(
    ("target", "name", "reason"),
    [
        ("riscv-formal", "xacc", "it has state"),
        ("arch-test", "xacc", "it has state"),
        ("sail-riscv", "xpair", "xpair.load accesses memory"),
    ],
)
def test_a_refusal_gives_the_reason(isecheck, tmp_path, target, name, reason):
    run = isecheck("export", target, name)
    assert (run.status, reason in run.stderr) == (2, True)
    assert not (tmp_path / "out").exists()


def test_the_compiler_keeps_every_instruction_and_split_immediates_assemble(isecheck, tmp_path):
    out, clang = exported(isecheck, tmp_path, "headers", WIDE), toolchain.require("clang")
    offsets = (0, 31, 32, 0xA5, 254)
    (out / "use.c").write_text(
        '#include "isecheck_wide.h"\n'
        "void f(long a0) { isecheck_stir(); (void)isecheck_get(a0); isecheck_stir();\n"
        + "".join(f"isecheck_spill({offset} + N, a0);" for offset in offsets)
        + "}\n"
    )
    command = [clang.path, "-Wall", "-Werror", "-O2", "-c", "use.c", "--target=riscv64", "-march=rv64i"]
    succeed(*command, "-DN=0", "-fomit-frame-pointer", cwd=out, env=clang.env)
    data, table = (out / "use.o").read_bytes(), sail.table(load_ise(WIDE))
    start = data.index(b"\x0b\0\0\0")
    words = [int.from_bytes(data[at : at + 4], "little") for at in range(start, start + 32, 4)]
    said = [re.sub(r",? [at]\d", "", table.disassemble(word)) for word in words]
    assert said == ["stir", "get", "stir", *(f"spill {offset}" for offset in offsets)]
    assert "does not define this immediate" in tool(*command, "-DN=1", cwd=out, env=clang.env).stdout
    assert "no portable fallback" in tool(*command[:-2], "-DN=0", cwd=out, env=clang.env).stdout


@pytest.mark.nightly
def test_the_chipyard_test_is_a_sequence_that_a_wrong_unit_fails(isecheck, tmp_path):
    out = exported(isecheck, tmp_path, "chipyard", "xacc") / "generators/isecheck_xacc"
    verilator, box = toolchain.require("verilator"), "isecheck_xacc_rocc"
    shutil.copy(out / f"src/main/resources/vsrc/{box}.sv", tmp_path / "box.sv")
    succeed(verilator.path, "--lint-only", "--top-module", box, "box.sv", cwd=tmp_path, env=verilator.env)

    sources = [out / "software/test.c", DATA / "htif_on_the_core.c"]
    program = riscv_cc.compile_program(sources, extensions=(), include_dirs=[out / "software"])
    assert core.run(core.build([load_ise("xacc")]), program).output == b"PASS: 16 results equal the Sail's\n"
    edit(
        wrong := shutil.copy(ROOT / "rtl/examples/xacc_unit.sv", tmp_path / "wrong.sv"),
        "<= total",
        "<= rs1_i",
    )
    assert core.run(core.build([with_rtl(load_ise("xacc"), [wrong], None)]), program).exit_code == 1


@pytest.mark.nightly
def test_fusesoc_gets_a_folder_that_proves(isecheck, tmp_path):
    out = exported(isecheck, tmp_path, "fusesoc", "xpair") / "isecheck_xpair"
    # As FuseSoC lays the files out.
    shutil.copytree(out / "xpair", tmp_path / "build/xpair")
    shutil.copytree(out, tmp_path / "build/src/isecheck_ise_xpair_0/isecheck_xpair")
    assert set(isecheck("prove", "build/xpair", "--json").statuses.values()) == {"proved"}


@pytest.mark.nightly
def test_sail_riscv_gets_a_test_that_runs_instructions_without_rd(isecheck, tmp_path):
    test = exported(isecheck, tmp_path, "sail-riscv", "xacc") / "model/extensions/Xacc/xacc_test.sail"
    assert (test.read_text().count("    xacc_retire(0x"), test.read_text().count("    xacc_expect(0x")) == (
        8,
        16,
    )


def test_opcodes_fix_the_register_fields_that_an_instruction_lacks(isecheck, tmp_path):
    text = (exported(isecheck, tmp_path, "opcodes", "xacc") / "extensions/unratified/rv32_xacc").read_text()
    assert re.search(r"xacc.add +rs1 31..25=0x40 24..20=0x0 14..12=0x2 11..7=0x0 6..0=0x2b", text)
