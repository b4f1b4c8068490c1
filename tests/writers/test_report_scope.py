"""Each ISE's chain, and its one list of what was left out."""

import pytest
from stored_results import check, described, document, instruction, stored

from isecheck.readers.results import read_results
from isecheck.writers.report.caveats import caveats_of
from isecheck.writers.report.chain import chain_of
from isecheck.writers.report.designs import designs_of

PROOF = [check(), check("decode")]
ARCHTEST = check(status="pass", stage="archtest")
IN_ROCKET = check("rocket", "bounded", core="rocket", depth=9)


def code(stage, status, name="permute", **keys):
    return check(name, status, stage, algorithm="cipher", **keys)


FUZZED = code("fuzz", "pass", seed=1, cases=9)
WRONG_ANSWER = code("kat", "fail", "core", on="core", blame="kernel")


def design_of(folder, checks, **keys):
    results = read_results(stored(folder, document(*checks, **keys)))
    return next(design for design in designs_of(results) if design.name == "mine"), results


@pytest.mark.parametrize(
    ("checks", "marks"),
    [
        (PROOF, "absent absent proved absent"),
        ([check()], "absent absent tested absent"),
        ([check("decode")], "absent absent absent absent"),
        ([check(), check("decode", "skipped")], "absent absent proved absent"),
        ([check(), check("decode", "pass")], "absent absent bounded absent"),
        ([check(), check("decode", "fail")], "absent absent failed absent"),
        ([check(status="bounded", depth=5), check("decode")], "absent absent bounded absent"),
        ([check(status="bounded", depth=0), check("decode")], "absent absent absent absent"),
        ([check(status="timeout"), check("decode"), ARCHTEST], "absent absent tested tested"),
        ([check(status="pass", stage="replay", on="sail")], "absent absent absent absent"),
        ([*PROOF, check(status="fail", stage="replay", on="rtl")], "absent absent failed absent"),
        ([check(stage="compare"), check("decode", stage="compare")], "absent absent absent absent"),
        ([*PROOF, check("source-against-netlist", "pass", "archtest")], "absent absent proved absent"),
        ([*PROOF, check("source-against-netlist", "fail", "archtest")], "absent absent failed absent"),
        ([*PROOF, ARCHTEST, IN_ROCKET], "absent absent proved bounded"),
        ([*PROOF, ARCHTEST | {"status": "fail"}, IN_ROCKET], "absent absent proved failed"),
        ([*PROOF, check("rocc-adapter")], "absent absent proved absent"),
        ([*PROOF, ARCHTEST, check("rocc-adapter", "fail")], "absent absent proved failed"),
        ([code("kat", "pass", "ref", on="ref")], "absent absent absent absent"),
        ([code("kat", "pass", "core", on="core")], "tested tested absent tested"),
        ([FUZZED, code("equiv", "skipped")], "tested tested absent tested"),
        ([FUZZED, code("equiv", "proved")], "proved proved absent tested"),
        ([code("equiv", "proved", "constant-time")], "absent absent absent absent"),
        ([code("equiv", "proved"), code("equiv", "timeout", "encrypt")], "absent absent absent absent"),
        ([code("equiv", "proved"), code("fuzz", "pass", "encrypt")], "tested tested absent tested"),
        ([code("equiv", "proved"), WRONG_ANSWER], "failed absent absent absent"),
        ([FUZZED, code("equiv", "fail")], "failed absent absent tested"),
        ([code("fuzz", "fail", blame="hardware"), IN_ROCKET], "absent absent absent failed"),
    ],
)  # fmt: skip
def test_a_link_claims_no_more_than_its_checks(tmp_path, checks, marks):
    design, _ = design_of(tmp_path, checks)
    assert " ".join(link.mark for link in chain_of(design)) == marks


@pytest.mark.parametrize(
    ("one", "kind", "part"),
    [
        (check(undefined=["unit.sv:3: an x"]), "left free", "unit.sv:3"),
        (check(overlap="a takes words of b"), "not covered", "a takes words of b"),
        (check(translation_rows=9), "sampled", "C model"),
        (
            check(status="timeout", summary="the budget is spent", not_run=True),
            "not run",
            "the budget is spent",
        ),
        (check(status="vacuous", summary="too few words"), "no verdict", "vacuous: too few words"),
        (check("other"), "not run", "prove op"),
        (code("kat", "pass", "ref", skipped=7, details={"skipped": "short keys"}), "skipped", "short keys"),
        (code("kat", "pass", "core", cases=4, sampled_from=1089), "sampled", "4 of 1,089"),
        (code("fuzz", "pass", not_covered=["the tag sweep"]), "not covered", "the tag sweep"),
        (code("equiv", "bounded", lengths=[0, 1, 2, 9]), "bounded", "0..2, 9 bytes"),
        (ARCHTEST | {"unread": ["sum"]}, "not covered", "the state sum"),
        (FUZZED, "sampled", "fuzz cipher permute"),
        (check("mutate", "pass", "mutate", mutants=30, killed_by_simulation=4), "sampled", "4 planted"),
        (check(assumptions=["the host holds its request"]), "assumed", "the host holds"),
        (check(), "not run", "whole core"),
    ],
)
def test_the_list_leaves_nothing_out(tmp_path, one, kind, part):
    listed = caveats_of(*design_of(tmp_path, [one]))
    assert any(c.kind == kind and part in f"{c.text} {c.checks}" for c in listed)


def test_a_missing_shard_is_in_each_list_and_another_ises_skip_is_not(tmp_path):
    checks = [check(), check(status="skipped", ise="other", summary="not ours")]
    ises = {"mine": described(), "other": described(instruction("op", 0x2B))}
    shard = {"index": 1, "count": 2, "plan": "abc"}
    texts = " ".join(c.text for c in caveats_of(*design_of(tmp_path, checks, ises=ises, shard=shard)))
    assert "missing shard 2 of 2" in texts
    assert "not ours" not in texts
