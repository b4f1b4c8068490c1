"""Verilator's lint on every shipped unit."""

import subprocess

import pytest

from isecheck.readers.manifest import builtin_names, example_names, load_ise
from isecheck.resources import ROOT
from isecheck.runtime import toolchain

UNITS = {name: load_ise(name).rtl for name in builtin_names() + example_names()}


def lint(*arguments):
    verilator = toolchain.require("verilator")
    command = [verilator.path, "--lint-only", "-Wall", *arguments]
    return subprocess.run(command, env=verilator.env, capture_output=True, text=True, check=False)


@pytest.mark.parametrize("rtl", UNITS.values(), ids=UNITS)
def test_a_unit_is_clean(rtl):
    parameters = [f"-G{name}={value}" for name, value in rtl.parameters.items()]
    linted = lint("--top-module", rtl.top, *parameters, *rtl.sources)
    assert (linted.returncode, linted.stderr) == (0, "")


def test_every_unit_file_belongs_to_a_linted_unit():
    shipped = {file for folder in ("units", "examples") for file in (ROOT / "rtl" / folder).glob("*.sv")}
    assert shipped <= {source for rtl in UNITS.values() for source in rtl.sources}


def test_the_lint_can_fail(tmp_path):
    (tmp_path / "narrow.sv").write_text(
        "module narrow(input [3:0] a, output [2:0] y); assign y = a; endmodule\n"
    )
    assert "WIDTHTRUNC" in lint(tmp_path / "narrow.sv").stderr
