"""Each assertion on a combinational unit has a fault that only it catches."""

import dataclasses

import pytest
from isolation import status, status_without
from test_mutate import spare_ise
from units import XORROL_CLAIM, write_ise, xoodyak_unit

from isecheck.backends import sail
from isecheck.backends.unit import elaborate
from isecheck.errors import ToolError
from isecheck.flows.mutate import MutateJob
from isecheck.flows.mutate.trial import MutantTarget
from isecheck.readers.manifest import load_ise
from isecheck.runtime.jobs import Settings
from isecheck.stages.prove.combinational import write_proof


def proof_of(folder, unit):
    ise = load_ise(str(write_ise(folder / "mine", unit)))
    return write_proof(ise, elaborate(ise), (), folder / "proof")


def assert_only(rule, config):
    assert (status(config, "all"), status_without([rule], config, "proof.sv", "all")) == ("FAIL", "PASS")


@pytest.mark.parametrize(
    ("rule", "unit"),
    [
        ("ClaimMatchesSpec", xoodyak_unit(claim=f"{XORROL_CLAIM} || insn_i == 32'h1234500b")),
        ("ResultMatchesSpec_0", xoodyak_unit("assign rd_o = right ^ (rs1_i == 32'hc0ffee);")),
    ],
    ids=["claim", "result"],
)
def test_a_wrong_unit_breaks_one_rule(tmp_path, rule, unit):
    assert_only(rule, proof_of(tmp_path, unit))


def test_a_table_that_lacks_words_breaks_one_rule(tmp_path, monkeypatch):
    table = sail.table(load_ise("xoodyak"))
    (whole,) = table.instructions
    lacking = dataclasses.replace(table, instructions=(dataclasses.replace(whole, mask=whole.mask | 1 << 7),))
    monkeypatch.setattr(sail, "table", lambda _: lacking)
    assert_only("TableCoversSpec", proof_of(tmp_path, xoodyak_unit()))


def test_an_instruction_that_is_never_claimed_misses_its_cover(tmp_path):
    # With all its words waived, IsReached_0 alone stands between this unit and a proof.
    ise = load_ise(str(write_ise(tmp_path / "mine", xoodyak_unit(claim="1'b0"))))
    config = write_proof(ise, elaborate(ise), sail.table(ise).patterns, tmp_path / "proof")
    assert (status(config, "all"), status(config, "cover")) == ("PASS", "FAIL")


@pytest.mark.nightly
def test_mutants_of_a_wrong_original_are_not_counted_as_killed(tmp_path, monkeypatch):
    # Every mutant fails with the original, which only OriginalHolds notices.
    monkeypatch.setattr(MutantTarget, "obstacle", lambda *arguments: None)
    with pytest.raises(ToolError, match="does not confirm that the original passes"):
        MutateJob(load_ise(str(spare_ise(tmp_path, "WRONG"))), 4).run(Settings(tmp_path / "out"))
