"""CrISA-X's Generic-Atomic level."""

import pytest

from isecheck.readers.manifest import load_ise, with_parts


def test_the_level_takes_its_wide_part_along():
    assert [ise.name for ise in with_parts([load_ise("crisax-atomic")])] == [
        "crisax-atomic",
        "crisax-atomic-wide",
    ]


@pytest.mark.nightly
def test_the_published_faults_of_xoror_and_xornotor_are_refuted_and_the_rest_is_proved(isecheck, tmp_path):
    package, unit = load_ise("crisax-atomic").rtl.sources
    text = unit.read_text()
    for meant, published in [
        ("rs1_i ^ (rs3_i | rs2_i)", "rs1_i ^ rs2_i | rs3_i"),
        ("rs1_i ~^ (rs3_i | rs2_i)", "rs1_i ~^ (rs3_i | rs1_i)"),
    ]:
        assert text.count(meant) == 1
        text = text.replace(meant, published)
    (tmp_path / "unit.sv").write_text(text)

    run = isecheck("prove", "crisax-atomic", "--rtl", package, "--rtl", "unit.sv", "--json")
    unproved = {name: status for name, status in run.statuses.items() if status != "proved"}
    assert (run.status, unproved) == (1, {"crisax.xoror": "fail", "crisax.xornotor": "fail"})
    found = {key: int(value, 16) for key, value in run.check("crisax.xoror")["counterexample"].items()}
    assert found["expected"] == found["rs1"] ^ (found["rs2"] | found["rs3"])
    assert found["actual"] == (found["rs1"] ^ found["rs2"]) | found["rs3"]
