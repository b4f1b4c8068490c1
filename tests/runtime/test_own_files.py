"""isecheck replaces and removes only what it wrote."""

import json
import shlex
from dataclasses import dataclass, field

import pytest
from hypothesis import given
from hypothesis import strategies as st
from units import write_ise, xoodyak_unit

from isecheck.records.check import Check, Status
from isecheck.runtime.disk.owned import LEDGER, Ledger
from isecheck.runtime.jobs import Job, Settings, run_jobs


@dataclass(frozen=True)
class Writes(Job):
    files: dict = field(default_factory=dict)
    then: BaseException | None = None

    def expected_checks(self):
        return [Check("prove", "op")]

    def folder(self):
        return "job"

    def run(self, settings):
        folder = settings.out / "job"
        assert [path.name for path in folder.iterdir()] == [LEDGER]
        for name, text in self.files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_text(text)
        if self.then:
            raise self.then
        rerun = shlex.join(["cat", *(str(folder / name) for name in self.files)])
        return [Check("prove", "op", status=Status.PASS, details={"rerun": rerun})]


def run(out, files):
    (check,) = run_jobs([Writes(files)], Settings(out))
    assert check.passed, check.summary
    return check


def texts(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and path.name != LEDGER)
    return {str(path.relative_to(folder)): path.read_text() for path in files}


def test_old_evidence_goes_and_the_users_files_stay(tmp_path):
    job = tmp_path / "job"
    run(tmp_path, {"proof": "1", "a/trace": "1", "b/trace": "1", "b/case": "1"})
    mine = {"notes": "mine", "a/notes": "mine", "b/case": "edited", "proof_task/model/design": "by hand"}
    for name, text in mine.items():
        (job / name).parent.mkdir(parents=True, exist_ok=True)
        (job / name).write_text(text)
    (job / "empty").mkdir()
    for _ in range(2):
        run(tmp_path, {"proof": "2", "c/trace": "2"})
        assert texts(job) == {**mine, "proof": "2", "c/trace": "2"}
    run(tmp_path, {})
    assert texts(job) == mine
    assert ((job / "empty").is_dir(), (job / "c").exists()) == (True, False)


def test_what_is_in_the_way_is_renamed(tmp_path, capsys):
    job = tmp_path / "job"
    run(tmp_path, {"proof": "1"})
    for name in ("proof", "proof.kept-1", "trace", "a"):
        (job / name).write_text(f"my {name}")
    run(tmp_path, {"proof": "2", "trace": "2", "a/trace": "2"})
    assert texts(job) == {
        **{"proof": "2", "trace": "2", "a/trace": "2", "proof.kept-1": "my proof.kept-1"},
        **{"proof.kept-2": "my proof", "trace.kept-1": "my trace", "a.kept-1": "my a"},
    }
    assert "it is now proof.kept-2" in capsys.readouterr().err


def test_nothing_is_written_or_removed_through_a_link(tmp_path):
    job, far = tmp_path / "job", tmp_path / "far"
    run(tmp_path, {"proof": "1", "unit": "1", "a/trace": "1"})
    (job / "a").rename(far)
    (job / "a").symlink_to(far)
    (job / "proof").rename(far / "proof")
    (job / "proof").symlink_to(far / "proof")
    (far / "unit").hardlink_to(job / "unit")
    run(tmp_path, {"proof": "2", "unit": "2", "a/trace": "2"})
    assert texts(far) == {"trace": "1", "proof": "1", "unit": "1"}
    assert (job / "a.kept-1").readlink() == far
    assert (job / "a" / "trace").read_text() == "2"


@pytest.mark.parametrize("ledger", ["", "[]", '{"files": {"notes": 1}}'])
def test_without_a_readable_ledger_nothing_is_lost(tmp_path, ledger):
    job = tmp_path / "job"
    job.mkdir()
    for name, text in {LEDGER: ledger, "notes": "mine", "proof": "old", "spec": "same"}.items():
        (job / name).write_text(text)
    run(tmp_path, {"proof": "new", "spec": "same"})
    assert texts(job) == {"notes": "mine", "proof.kept-1": "old", "proof": "new", "spec": "same"}


def test_an_interrupted_runs_evidence_is_known_to_the_next(tmp_path):
    with pytest.raises(KeyboardInterrupt):
        run_jobs([Writes({"half": "1"}, KeyboardInterrupt())], Settings(tmp_path))
    assert texts(tmp_path) == {"job/half": "1"}
    run(tmp_path, {})
    assert texts(tmp_path) == {}


def test_commands_name_the_output_folder(tmp_path):
    out = tmp_path / "it's out"
    words = shlex.split(run(out, {"case": "1", "my case": "1"}).details["rerun"])
    assert words == ["cat", str(out / "job" / "case"), str(out / "job" / "my case")]


STEPS = st.tuples(st.sampled_from(["user", "write", "remove"]), st.sampled_from(["a", "b", "a/b", "a/b/c"]))


@given(st.lists(STEPS, max_size=12))
def test_no_order_of_writes_loses_a_users_text(tmp_path_factory, steps):
    folder = tmp_path_factory.mktemp("ledger")
    for number, (who, name) in enumerate(steps):
        path, mine = folder / name, {text for text in texts(folder).values() if text.startswith("mine")}
        if who == "write":
            Ledger(folder).write({name: b"%d" % number})
            assert path.read_text() == str(number)
        elif who == "remove":
            Ledger(folder).remove()
        elif not path.is_dir() and not any(parent.is_file() for parent in path.parents):
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(f"mine {number}")
            continue
        assert mine <= set(texts(folder).values())


def test_a_proof_neither_reads_nor_caches_the_users_files(isecheck, tmp_path):
    write_ise(tmp_path / "mine", xoodyak_unit())
    folder = tmp_path / "out" / "mine" / "prove"
    assert isecheck("prove", "mine").status == 0
    (folder / "unit.il").write_text("edited")
    (folder / "notes.txt").write_text("mine")
    assert isecheck("prove", "mine", "--no-cache").status == 0
    assert {"unit.il.kept-1": "edited", "notes.txt": "mine"}.items() <= texts(folder).items()
    assert isecheck("prove", "mine", "--out", "other").status == 0
    assert "mine/prove/notes.txt" not in texts(tmp_path / "other")


def test_results_and_reports_replace_only_their_own_kind(isecheck, tmp_path):
    names = ["results.json", "tests.xml", "report.html", "xoodyak.adoc", "merged.xml"]
    for name in names:
        (tmp_path / name).write_text(f"my {name}")
    for _ in range(2):
        assert isecheck("prove", "xoodyak", "--out", ".", "--junit", "tests.xml").status == 0
        assert isecheck("report", "results.json", "--asciidoc", ".", "--junit", "merged.xml").status == 0
    kept = {path.name: path.read_text() for path in tmp_path.glob("*.kept-*")}
    assert kept == {f"{name}.kept-1": f"my {name}" for name in names}
    assert json.loads((tmp_path / "results.json").read_text())["status"] == "pass"
    edited = "A note.\n" + (tmp_path / "xoodyak.adoc").read_text()
    (tmp_path / "xoodyak.adoc").write_text(edited)
    assert isecheck("report", "results.json", "--asciidoc", ".").status == 0
    assert (tmp_path / "xoodyak.adoc.kept-2").read_text() == edited
