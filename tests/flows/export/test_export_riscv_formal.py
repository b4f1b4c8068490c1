"""`isecheck export riscv-formal`: the models against the Sail, and in riscv-formal's own flow."""

import os
import random
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from folders import TEST_DATA
from units import write_ise, xoodyak_unit

from isecheck.backends import sail
from isecheck.backends.formal import sby
from isecheck.backends.netlist import aig, yosys
from isecheck.readers.manifest import load_ise
from isecheck.records.instruction import REGISTER_FIELDS, Operands

BLEND = TEST_DATA / "core" / "blend"


def simulate_model(file, xlen, absent, rows, work):
    """Read a model as riscv-formal's flow does, and evaluate it."""
    shutil.copy(file, work / "model.v")
    defines = f"read -define RISCV_FORMAL_XLEN={xlen} RISCV_FORMAL_ILEN=32"
    read = f"{defines}\nread -sv model.v\nprep -flatten -top rvfi_{file.stem}"
    # The gates' map leaves constant outputs out, so those are proved instead.
    zeros = " ".join(f"-prove spec_{name} 0" for name in ("trap", "mem_rmask", "mem_wmask", *absent))
    script = f"{read}\nsat -verify {zeros}\ntechmap\n{aig.export('model')}"
    yosys.run_script(script, work)
    fixed = {"rvfi_valid": 1, "rvfi_pc_rdata": 0x100, "rvfi_mem_rdata": 0}
    ports = [fixed | {"rvfi_insn": r.insn, "rvfi_rs1_rdata": r.rs1, "rvfi_rs2_rdata": r.rs2} for r in rows]
    return aig.simulate(work / "model.aig", ports, 60)


@pytest.mark.parametrize(
    ("name", "isa"),
    [
        ("sparkle", "rv32iXsparkle"),
        ("zbkx-rv64", "rv64iXzbkxrv64"),
        pytest.param("gift-fs", "rv32iXgiftfs", marks=pytest.mark.nightly),
    ],
)
def test_the_models_agree_with_the_sail(isecheck, tmp_path, name, isa):
    assert isecheck("export", "riscv-formal", name, "--out", "export").status == 0
    ise, insns, seeded = load_ise(name), tmp_path / "export" / "insns", random.Random(0)
    table = sail.table(ise)
    assert (tmp_path / "export" / "cores").is_dir() == (ise.xlen == 32)
    listed = (insns / f"isa_{isa}.txt").read_text().split()
    for model, instruction in zip(listed, table.instructions, strict=True):
        words = [
            instruction.encode(variant, rd=rd, rs1=seeded.randrange(32), rs2=seeded.randrange(32))
            for variant in instruction.variants
            for rd in (0, 1, 13, 31)
        ]
        words += [word ^ 1 << bit for word in (words[1], words[-1]) for bit in range(32)]
        rows = [Operands(word, seeded.getrandbits(ise.xlen), seeded.getrandbits(ise.xlen)) for word in words]
        absent = [f"{name}_addr" for name in ("rs1", "rs2") if name not in instruction.registers]
        outputs = simulate_model(insns / f"insn_{model}.v", ise.xlen, absent, rows, tmp_path)
        for row, output, result in zip(rows, outputs, sail.model(ise).evaluate(rows), strict=True):
            assert output["spec_valid"] == (table.find(row.insn) is instruction)
            if output["spec_valid"]:
                for register in instruction.registers:
                    assert output[f"spec_{register}_addr"] == row.insn >> REGISTER_FIELDS[register] & 31
                assert output["spec_rd_wdata"] == (result if output["spec_rd_addr"] else 0)
                assert output["spec_pc_wdata"] == 0x104


def test_a_users_ise_gets_names_that_tools_take(isecheck, tmp_path):
    folder = write_ise(tmp_path / "my-isé", xoodyak_unit())
    assert isecheck("export", "riscv-formal", folder, "--out", "export").status == 0
    insns = tmp_path / "export" / "insns"
    assert (insns / "isa_rv32iXmyise.txt").read_text() == "my_ise_xoodyak_xorrol\n"
    assert "module rvfi_insn_my_ise_xoodyak_xorrol " in (insns / "insn_my_ise_xoodyak_xorrol.v").read_text()
    assert "isa rv32iXmyise" in (tmp_path / "export" / "README.md").read_text()


def test_a_third_source_is_refused(isecheck, tmp_path):
    run = isecheck("export", "riscv-formal", BLEND, "--out", "export")
    assert run.status == 2
    assert "RVFI has no rs3" in run.stderr
    assert not list(tmp_path.glob("export/**/*.v"))


@pytest.mark.nightly
@pytest.mark.parametrize(("fault", "verdict"), [("0", "PASS"), ("(rs1_i == 32'hc0ffee)", "FAIL")])
def test_upstreams_flow_judges_a_unit_on_picorv32(isecheck, tmp_path, fault, verdict):
    if not (checkout := os.environ.get("ISECHECK_RISCV_FORMAL")):
        pytest.skip("ISECHECK_RISCV_FORMAL does not name a checkout of riscv-formal")
    (tmp_path / "unit.sv").write_text(xoodyak_unit(f"assign rd_o = right ^ {fault};"))
    assert isecheck("export", "riscv-formal", "xoodyak", "--rtl", "unit.sv", "--out", "tree").status == 0
    shutil.copytree(Path(checkout, "checks"), tmp_path / "tree" / "checks")
    core, check = tmp_path / "tree" / "cores" / "picorv32_xoodyak", "insn_xoodyak_xorrol_ch0"
    subprocess.run([sys.executable, "../../checks/genchecks.py"], cwd=core, check=True)
    # Bitwuzla is slow to give a whole waveform, so Yosys simulates its witness instead.
    config = core / "checks" / f"{check}.sby"
    config.write_text(config.read_text().replace("[options]", "[options]\nvcd_sim on"))
    environment = os.environ | sby.environment()
    subprocess.run([*sby.launcher(), f"{check}.sby"], cwd=core / "checks", env=environment, check=True)
    assert (core / "checks" / check / "status").read_text().split()[0] == verdict
    if verdict == "FAIL":
        waveform = (core / "checks" / check / "engine_0" / "trace.vcd").read_text()
        assert f"b{0xC0FFEE:032b} " in waveform
