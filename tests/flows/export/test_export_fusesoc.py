"""The exported core file, run by FuseSoC itself."""

import os
import shlex
import sys

import pytest
from exports import MIXER, copy_of_mixer, edit, script, tool
from units import write_ise, xoodyak_unit

pytest.importorskip("fusesoc")


@pytest.fixture
def fusesoc(isecheck, tmp_path):
    """Export an ISE; the result runs one target of it."""
    script(tmp_path / "bin" / "isecheck", f'exec {shlex.quote(sys.executable)} -m isecheck "$@"')
    path = os.pathsep.join(
        [str(tmp_path / "bin"), isecheck("doctor", "--path").stdout.strip(), os.environ["PATH"]]
    )
    # FuseSoC keeps a cache and reads a configuration in the user's folders.
    (tmp_path / "own.conf").write_text("[main]\ncache_root = fusesoc-cache\n")

    def export(ise, name):
        run = isecheck("export", "fusesoc", ise, "--out", "cores")
        assert run.status == 0, run.stderr
        command = [
            sys.executable,
            "-m",
            "fusesoc.main",
            "--config",
            "own.conf",
            "--cores-root",
            "cores",
            "run",
        ]
        return lambda target: tool(
            *command,
            "--clean",
            "--target",
            target,
            f"isecheck:ise:{name}",
            cwd=tmp_path,
            env={"PATH": path},
        )

    return export


def passes(finished):
    assert finished.returncode == 0, finished.stdout[-3000:]
    return finished.stdout


def test_a_users_unit_lints_and_proves_until_it_is_broken(fusesoc, tmp_path):
    run = fusesoc(copy_of_mixer(tmp_path), "my_mixer")
    passes(run("lint"))
    assert "DONE (PASS" in passes(run("formal"))
    sources = tmp_path / "cores/isecheck_my_mixer/isecheck_my_mixer_sources.sv"
    edit(sources, "$signed(a) < $signed(b);", "a < b;\n  wire idle;")
    lint, formal = run("lint"), run("formal")
    assert lint.returncode and "idle" in lint.stdout
    assert formal.returncode and "DONE (FAIL" in formal.stdout


@pytest.mark.nightly
@pytest.mark.parametrize("target", ["lint", "formal", "cover"])
def test_sparkle_passes_each_target(fusesoc, target):
    passes(fusesoc("sparkle", "sparkle")(target))


@pytest.mark.nightly
def test_a_unit_with_a_clock_is_proved_by_isecheck(fusesoc, tmp_path):
    run = fusesoc("sparkle-pipelined", "sparkle_pipelined")
    passes(run("lint"))
    passes(run("formal"))
    edit(
        tmp_path / "cores/isecheck_sparkle_pipelined/sparkle_pipelined/spec/common/alzette.sail",
        "0xB7E15162",
        "0xB7E15163",
    )
    formal = run("formal")
    assert formal.returncode and "FAIL" in formal.stdout


def test_rtl_that_tells_tools_apart_is_refused(isecheck, tmp_path):
    ise = copy_of_mixer(tmp_path)
    edit(ise / "rtl/mixer.sv", "  wire less", "`ifdef __slang__\n  wire less = a < b;\n`else\n  wire less")
    edit(ise / "rtl/mixer.sv", "  assign mine", "`endif\n  assign mine")
    run = isecheck("export", "fusesoc", ise)
    assert run.status == 2
    assert "mixer.sv:14: from here on, slang reads another circuit" in run.stderr


def test_rtl_given_on_the_command_line_is_what_is_exported(isecheck, tmp_path):
    other = tmp_path / "other.v"
    other.write_text((MIXER / "rtl/mixer.sv").read_text().replace("less", "smaller"))
    assert isecheck("export", "fusesoc", MIXER, "--rtl", other, "--out", "x").status == 0
    assert "smaller" in (tmp_path / "x/isecheck_mixer/isecheck_mixer_sources.sv").read_text()


def test_rtl_that_yosys_alone_would_misread_is_proved_by_isecheck(fusesoc, tmp_path):
    """As a memory, the table's addresses would wrap around, and the unit would pass."""
    table = """(* rom_style = "block" *) logic m[4]; initial m = '{default: 0};"""
    write_ise(tmp_path / "rom", xoodyak_unit(f"{table} assign rd_o = right ^ m[rs1_i[2:0]];"))
    formal = fusesoc("rom", "rom")("formal")
    assert formal.returncode and "result differs from the specification" in formal.stdout
