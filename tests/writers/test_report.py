"""From real runs to the page in a browser, the AsciiDoc, and `report --check`."""

import csv
import hashlib
import html
import json
import re
import shutil
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

import pytest
from browser import browser_page, measured
from junitparser import JUnitXml
from stored_results import check, described, document, instruction, parsed, stored
from units import write_ise, xoodyak_unit

from isecheck.flows.describe import describe
from isecheck.readers.algorithm import load_algorithm
from isecheck.readers.results import read_results
from isecheck.readers.results.freshness import differences
from isecheck.records.check import Check, Status
from isecheck.resources import ROOT
from isecheck.stages.kat import KatJob
from isecheck.writers.report import write_chapters

NAME = "=<img/src=x.png/onerror=f()>,*b*|{x}"
REASON = '</td><script>f("é")</script> pass:[<blink>] +++<blink>+++ {docdir} (C) -- ]]> ' + "long" * 40
# What the preprocessor of AsciiDoc would obey, and what would end a listing.
COMMENT = "/*\n----\ninclude::ise.toml[]\n++++\n<blink>\n++++\n*/\n"


@dataclass
class Project:
    folder: Path

    def run(self, *arguments):
        command = [sys.executable, "-m", "isecheck", *arguments]
        finished = subprocess.run(command, cwd=self.folder, capture_output=True, text=True)
        assert "Traceback" not in finished.stderr, finished.stderr
        return finished

    def read(self, name):
        return (self.folder / name).read_text(encoding="utf-8")


@pytest.fixture(scope="module")
def hostile(tmp_path_factory):
    """The report of a failed proof. Its names hold markup, and its RTL has a list and an include."""
    project = Project(tmp_path_factory.mktemp("report"))
    sail = (ROOT / "specs/xoodyak/xoodyak.sail").read_text().replace('"xoodyak.xorrol"', f'"{NAME}"')
    unit = xoodyak_unit(
        "assign rd_o = right ^ `FAULT;",
        claim="(insn_i & 32'hfe00007f) == 32'h4000002b",
        before='`define FILE(stem) `"stem.svh`"\n`include `FILE(fault)',
    )
    waiver = f"[[waivers]]\nfinding = 'funct3 is ignored'\nreason = '{REASON}'"
    ise = write_ise(project.folder / "my <b>ise", unit, waiver, sail=sail + COMMENT)
    (ise / "fault.svh").write_text("`define FAULT 32'h80000002\n")
    (ise / "unit.f").write_text("unit.sv\n")
    assert (
        project.run("prove", ise.name, "--rtl", ise / "unit.f", "-j1", "--junit", "junit.xml").returncode == 1
    )
    assert project.run("report", "--asciidoc", "chapters").returncode == 1
    return project


def test_the_page_has_the_instruction_and_its_counterexample(hostile):
    page = parsed(hostile.read("out/report.html"))
    assert page.matrix["my <b>ise"]["Proof"].startswith("✗fail")
    (article,) = page.one("designs").all("article")
    assert f"{NAME} rd, rs1, rs2" in article.text
    assert "X(rs1)[31..0] <<< 5" in article.text
    assert "differs in bits 1, 31" in article.text
    assert len(article.all("mark")) == 4
    fields = [text.text for text in article.all("text") if "class" not in text.attributes]
    assert fields == ["0100000", "rs2", "rs1", "111", "rd", "0101011"]
    assert REASON in page.one("caveats").text


def test_markup_stays_text_in_junit_and_csv(hostile):
    (suite,) = JUnitXml.fromfile(str(hostile.folder / "junit.xml"))
    cases = {case.name: case for case in suite}
    assert REASON in cases["decode"].system_out
    assert cases[NAME].result
    (path,) = hostile.folder.glob("out/*/prove/*/case.csv")
    (row,) = csv.DictReader(line for line in path.read_text().splitlines() if not line.startswith("#"))
    assert row["mnemonic"] == f"'{NAME}"
    assert hostile.run("replay", "my <b>ise", path, "--out", "replayed").returncode == 0


def converted(chapter):
    if not shutil.which("asciidoctor"):
        pytest.skip("asciidoctor is not on the PATH")
    command = ["asciidoctor", "--embedded", "--failure-level=WARN", "--out-file=-", chapter]
    text = subprocess.run(command, capture_output=True, encoding="utf-8", check=True).stdout
    tags = set(re.findall(r"<(\w+)", text))
    plain = {"div", "p", "a", "h2", "h3", "h4", "dl", "dt", "dd", "ul", "li", "pre", "code", "em"}
    assert tags <= plain | {"table", "colgroup", "col", "thead", "tbody", "tr", "th", "td"}
    assert all(target.startswith("#") for target in re.findall('href="(.*?)"', text))
    return html.unescape(re.sub("<[^>]*>", "", text))


def test_the_chapter_converts_and_markup_stays_text(hostile):
    (chapter,) = (hostile.folder / "chapters").iterdir()
    fields = json.loads(chapter.read_text(encoding="utf-8").split("\n....\n")[1])["reg"]
    assert [tuple(field.values()) for field in fields] == [
        *((7, 0x2B), (5, "rd"), (3, 7), (5, "rs1"), (5, "rs2"), (7, 0x20))
    ]
    text = converted(chapter)
    for part in (f"{NAME} rd, rs1, rs2", REASON, COMMENT.strip(), "Synopsis", "Encoding", "Operation"):
        assert part in text


def test_no_punctuation_is_markup_in_a_chapter(tmp_path):
    marks = [chr(code) for code in range(33, 127) if not chr(code).isalnum()]
    texts = [f"{m}a{m} {m * 2}b{m * 2} c{m * 3} {m}" for m in marks] + [
        "a@b.org http://c.org ((d)) (TM) e->f"
    ]
    ise = described(instruction("NOTE:"), assumptions=texts)
    (chapter,) = write_chapters(
        read_results(stored(tmp_path, document(check(), ises={"mine": ise}))), tmp_path
    )
    text = converted(chapter)
    assert [one for one in [*texts, "imm, in bits 31 to 12: 0 to 4"] if one not in text] == []


def test_in_a_browser(hostile, tmp_path):
    crowd = [
        check(
            "kernel", "pass", "bench", f"ise-{n}", algorithm=f"{NAME}{n}", luts=100 + n, base_cycles=900 + n
        )
        | {"ise_cycles": 300, "published_ise_cycles": 310 + n}
        for n in range(6)
    ]
    (benchmarks,) = stored(tmp_path, document(*crowd))
    assert hostile.run("report", "out", benchmarks, "--out", tmp_path).returncode == 1
    assert not re.search(r"url\(|@import", (tmp_path / "report.html").read_text(encoding="utf-8"))
    with browser_page() as page:
        narrow, wide = (measured(page, tmp_path / "report.html", width) for width in (340, 1280))
    for seen in (narrow, wide):
        assert (seen["overflow"], seen["plots"]) == (0, 2)
        assert seen["requests"] == seen["deadLinks"] == seen["overlaps"] == []
        assert not {"script", "img", "blink", "link", "iframe"} & set(seen["tags"])
        assert not {"src", "onerror"} & set(seen["attributes"])
        assert NAME in seen["text"]
        assert REASON in seen["text"]
    assert wide["matrixBottom"] < 800


def test_check_names_each_changed_or_missing_file(hostile, tmp_path):
    moved = Project(shutil.copytree(hostile.folder, tmp_path / "elsewhere"))
    assert moved.run("report", "--check").returncode == 0
    assert Project(tmp_path).run("report", "--check", hostile.folder / "out").returncode == 0
    edited = [f"my <b>ise/{name}" for name in ("fault.svh", "ise.toml", "spec.sail", "unit.f")]
    for name in edited:
        (moved.folder / name).write_text(moved.read(name) + "\n")
    (moved.folder / "my <b>ise/unit.sv").unlink()
    finished = moved.run("report", "--check")
    assert finished.returncode == 1
    named = [line.split(maxsplit=1) for line in finished.stdout.splitlines()[:-1]]
    assert named == [*(["changed", name] for name in edited), ["missing", "my <b>ise/unit.sv"]]


def test_reference_c_is_hashed_with_its_headers_and_without_sail(isecheck, tmp_path):
    results = isecheck("kat", "xoodyak-aead", "--json").document
    assert list(results["tools"]) == ["cc"]
    for name in ("xoodyak-aead/algorithm.toml", "xoodyak-aead/encrypt.c", "common/xoodoo.h"):
        digest = hashlib.sha256((ROOT / "ref-models" / name).read_bytes()).hexdigest()
        assert results["inputs"][f"isecheck:ref-models/{name}"] == digest
    results["inputs"]["isecheck:ref-models/common/xoodoo.h"] = "0" * 64
    (difference,) = differences(read_results(stored(tmp_path, results)))
    assert (difference.kind, difference.file) == ("changed", "isecheck:ref-models/common/xoodoo.h")


def test_a_file_that_changed_during_the_run_is_never_current(tmp_path):
    job = KatJob(load_algorithm("xoodyak-aead"), (), file=(tmp_path / "answers.txt", None))
    (tmp_path / "answers.txt").write_text("Count = 1")
    checks = [Check("kat", "ref", algorithm="xoodyak-aead", status=Status.PASS, data={"on": "ref"})]

    def kinds(since):
        run = document(check(), **describe([job], checks, since))
        return [one.kind for one in differences(read_results(stored(tmp_path, run)))]

    written = (tmp_path / "answers.txt").stat().st_mtime
    assert kinds(time.time()) == []
    assert kinds(written - 0.001) == ["unknown"]


@pytest.mark.parametrize(
    "run", [{"schema": 1, "checks": [check()]}, document(), document(check(), inputs={})]
)
def test_results_without_hashes_or_checks_are_never_current(tmp_path, run):
    assert [one.kind for one in differences(read_results(stored(tmp_path, run)))] == ["unknown"]


def test_the_installed_package_has_the_templates_and_the_limits(installed_isecheck, tmp_path):
    (path,) = stored(tmp_path, document(check()))
    subprocess.run([installed_isecheck, "report", path, "--asciidoc", "."], cwd=tmp_path, check=True)
    assert parsed((tmp_path / "report.html").read_text(encoding="utf-8")).one("limits").all("li")
