"""What the page says of given results."""

import itertools
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from stored_results import check, described, document, instruction, parsed, stored

from isecheck.readers.results import read_results
from isecheck.resources import ROOT
from isecheck.writers.report import write_report
from isecheck.writers.report.geometry import Box, log_axis, place_labels

DECODE = check("decode")


@pytest.fixture
def page(tmp_path):
    def write(*documents):
        write_report(read_results(stored(tmp_path, *documents)), tmp_path / "report.html")
        return parsed((tmp_path / "report.html").read_text(encoding="utf-8"))

    return write


def on_kernels(name, stage, status="pass", **keys):
    return check(name, status, stage, algorithm="cipher", **keys)


def test_what_did_not_run_is_absent_in_words(page):
    shown = page(document(check(), DECODE))
    row = shown.matrix["mine"]
    assert row.pop("Proof") == "✓proved 2 checks"
    assert list(row) == ["Mutation score", "Architectural tests", "Known answers", "Fuzzing", "Constant time"]
    assert set(row.values()) == {"○not run"}
    assert "Evidence is absent or partial in 1 of 1 row" in shown.one("verdict").text


@pytest.mark.parametrize(
    ("checks", "column", "text"),
    [
        ([check()], "Proof", "◐partial 1 check not run"),
        ([DECODE], "Proof", "◐partial 1 check not run"),
        ([check(status="bounded", depth=9), DECODE], "Proof", "?bounded 1 of 2 checks"),
        ([check("rocket", "bounded", core="rocket", depth=9)], "Proof", "○not run"),
        ([check("rocket", "bounded", core="rocket", depth=9)], "Whole core", "✓bounded depth 9"),
        (
            [check(), check("decode", "pass", assumptions=["waived: a, because b"])],
            "Proof",
            "✓pass 2 checks, with waivers",
        ),
        ([on_kernels("ref", "kat", on="ref", cases=9)], "Known answers", "◐reference only"),
        (
            [on_kernels("core", "kat", on="core", cases=9, sampled_from=99)],
            "Known answers",
            "✓pass 9 records, sampled",
        ),
        ([on_kernels("constant-time", "fuzz", "skipped")], "Constant time", "○skipped"),
        ([on_kernels("base/constant-time", "fuzz", "fail")], "Constant time", "✗fail 1 of 1 check"),
        ([on_kernels("constant-time", "fuzz", cases=4)], "Fuzzing", "○not run"),
        (
            [on_kernels("a", "fuzz", cases=4), on_kernels("b", "fuzz", "skipped")],
            "Fuzzing",
            "✓pass 4 cases, 1 skipped",
        ),
        (
            [check("m", "fail", "mutate", mutants=10, killed=7, equivalent=2)],
            "Mutation score",
            "✗fail 7 of 8 killed, 7 by proof or simulation",
        ),
        (
            [check("m", "pass", "mutate", mutants=9, killed=9, killed_by_proof=3, killed_by_simulation=6)],
            "Mutation score",
            "✓pass 9 of 9 killed, 3 by proof, 6 by simulation only",
        ),
        ([check("new", "fail", "a-later-stage")], "Other", "✗fail 1 of 1 check"),
    ],
)
def test_a_cell_claims_no_more_than_its_checks(page, checks, column, text):
    assert page(document(*checks)).matrix["mine"][column] == text


def test_failures_come_first(page):
    checks = [check(ise="a"), check(ise="b", status="timeout"), check(ise="c", status="fail")]
    assert list(page(document(*checks)).matrix) == ["c", "b", "a"]


def test_evidence_for_one_unit_is_not_credited_to_another(page):
    tested = document(check(stage="archtest", status="pass"), ises={"mine": described(rtl=["one.sv"])})
    proved = document(check(), DECODE, rtl="module b", ises={"mine": described(rtl=["two.sv"])})
    matrix = page(tested, proved).matrix
    assert matrix["mine (one.sv)"]["Proof"] == matrix["mine (two.sv)"]["Architectural tests"] == "○not run"


def test_a_conflict_is_on_the_first_screen(page):
    verdict = page(document(check(status="fail")), document(check(), minute=1)).one("verdict").text
    assert "FAIL" in verdict
    assert "mine prove op both fails and passes" in verdict


@pytest.mark.parametrize(
    ("expected", "actual", "marks", "caption"),
    [
        ("0x80000000", "0x00000001", ["1", "0", "0", "1"], "differs in bits 0, 31"),
        ("0x0000010000000000", "0x0000000000000000", ["1", "0"], "differs in bit 40"),
        ("00" * 9 + "ab", "00" * 9 + "ac", ["ab", "ac"], "differs in byte 9"),
        ("rejected", "ab", [], "rejected"),
    ],
)
def test_only_what_differs_is_marked(page, expected, actual, marks, caption):
    shown = page(document(check(status="fail", counterexample={"expected": expected, "actual": actual})))
    for section in map(shown.one, ("findings", "designs")):
        assert [mark.text for mark in section.all("mark")] == marks
        assert caption in section.text


def test_collisions_need_a_common_word_on_one_base_and_two_definitions(page):
    ises = {
        "a": described(instruction("one")),
        "a-too": described(instruction("one")),
        "b": described(instruction("two", file="b.sail")),
        "apart": described(instruction("three", 0x2B)),
        "wide": described(instruction("four"), xlen=64),
    }
    text = page(document(*(check(ise=name) for name in ises), ises=ises)).one("collisions").text
    assert "2 pairs collide" in text
    assert text.count("0x0000000b one and two") == 2


def test_a_failed_benchmark_is_not_plotted(page):
    figures = {"base_cycles": 90, "ise_cycles": 30, "published_ise_cycles": 60, "luts": 50}
    shown = page(
        document(on_kernels("kernel", "bench", **figures), on_kernels("b", "bench", "fail", **figures))
    )
    assert [t.text for t in shown.one("speed-against-area").all("title")] == [
        "cipher on mine, kernel: 3.00\u00d7 for 50 LUTs"
    ]
    (mark,) = shown.one("against-published").all("circle")
    (half,) = (text for text in shown.one("against-published").all("text") if text.text == "0.5")
    assert mark.attributes["cx"] == half.attributes["x"]


def test_the_scope_and_the_means_to_reproduce_are_stated(page):
    run = document(
        check(status="bounded", depth=12, assumptions=["a decoder filter"]),
        on_kernels("constant-time", "fuzz", "skipped", summary="it uses tables", seed=77),
        ises={"mine": described(waivers=[{"finding": "funct3 is ignored", "reason": "never emitted"}])},
    )
    shown = page(run)
    for text in (
        "a decoder filter",
        "to depth 12",
        "it uses tables",
        "funct3 is ignored, because never emitted",
    ):
        assert text in shown.one("caveats").text
    for text in ("isecheck prove 'my ise'", "fuzz 77", "yosys 0.69", f"unit.sv {run['inputs']['unit.sv']}"):
        assert text in shown.one("provenance").text
    leads = re.findall(r"^\d+\. \*\*(.*?)\*\*", (ROOT / "docs" / "limits.md").read_text(), re.MULTILINE)
    assert len(leads) >= 10
    assert [item.all("strong")[0].text for item in shown.one("limits").all("li")] == leads


@given(st.lists(st.floats(1e-15, 1e15), min_size=1, max_size=4))
def test_an_axis_holds_its_values(values):
    axis = log_axis(values, 0, 100)
    assert all(0 <= axis.at(value) <= 100 for value in values)
    assert 2 <= len(axis.ticks) <= 10


@given(
    st.lists(
        st.tuples(st.integers(0, 60), st.integers(0, 60), st.text("ab", min_size=1, max_size=20)), max_size=12
    )
)
def test_labels_of_crowded_points_keep_apart(points):
    frame = Box(0, 0, 650, 340)
    boxes = [box for box in place_labels(points, frame) if box]
    assert len(boxes) >= min(len(points), 3)
    assert all(map(frame.holds, boxes))
    assert not any(one.meets(other) for one, other in itertools.combinations(boxes, 2))
