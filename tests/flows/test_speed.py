"""The speed benchmark runs, and times only proofs that pass. No time is asserted."""

import pytest
from units import write_ise, xoodyak_unit

from isecheck.errors import ToolError
from isecheck.flows.speed import plain
from isecheck.readers.manifest import load_ise


def test_both_ways_are_timed_in_one_run(isecheck):
    figures = isecheck("speed", "xoodyak", "--json").document["figures"]
    assert figures.keys() == {
        "sail",
        "prove",
        "processor",
        "memory",
        "rerun",
        "plain",
        "plain_unfinished",
        "speed_up",
        "edit",
    }
    ratio = figures["plain"]["value"] / figures["prove"]["value"]
    assert figures["speed_up"]["value"] == pytest.approx(ratio, rel=0.05)


def test_the_plain_way_checks_the_same_property(tmp_path):
    wrong = write_ise(tmp_path / "wrong", xoodyak_unit("assign rd_o = right ^ (rs1_i == 42);"))
    cover, decode, result = plain.write_tasks([load_ise(str(wrong))], tmp_path / "plain")
    assert plain.finishes(*cover, 300)
    assert plain.finishes(*decode, 300)
    with pytest.raises(ToolError, match="ended with FAIL"):
        plain.finishes(*result, 300)
