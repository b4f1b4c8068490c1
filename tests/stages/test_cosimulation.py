"""`verify` simulates the user's source beside the proved netlist, in case the front end has misread it."""

import dataclasses

import pytest
from units import write_ise, xoodyak_unit

from isecheck.backends.unit import elaborate
from isecheck.readers.manifest import load_ise
from isecheck.runtime.jobs import Settings, run_jobs
from isecheck.stages import cosimulation


def simulated(ise, out):
    (check,) = run_jobs([cosimulation.CosimulationJob(ise)], Settings(out, use_cache=False))
    return check


@pytest.mark.parametrize(
    "name",
    [
        "xoodyak",
        "xacc",
        *(pytest.param(n, marks=pytest.mark.nightly) for n in ("xpair", "sparkle-pipelined")),
    ],
)
def test_a_source_agrees_with_its_own_netlist(tmp_path, name):
    check = simulated(load_ise(name), tmp_path)
    assert (check.status, check.data["rows"] > 500) == ("pass", True)


def test_a_source_that_is_not_the_proved_netlist_fails(isecheck, tmp_path, monkeypatch):
    """No known RTL gets past the front end, so the wrong source is given the right unit's netlist."""
    ise = load_ise(str(write_ise(tmp_path / "mine", xoodyak_unit("assign rd_o = right ^ (rs1_i == '1);"))))
    misread = dataclasses.replace(elaborate(ise), netlist=elaborate(load_ise("xoodyak")).netlist)
    monkeypatch.setattr(cosimulation, "elaborate", lambda _: misread)
    check = simulated(ise, tmp_path / "out")
    assert (check.status, "another rd from the source" in check.summary) == ("fail", True)
    assert "rs1 = 0xffffffff" in check.details["sequence"].splitlines()[-1]
    assert int(check.details["source"], 16) == int(check.details["netlist"], 16) ^ 1
    assert isecheck(*check.details["rerun"].split()[1:]).status == 1
