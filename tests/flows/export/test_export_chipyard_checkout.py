"""The edit of Rocket and runs in lock-step, on the user's own Chipyard."""

import shutil

import pytest
from conftest import Run
from exports import MIXER, checkout, edit

from isecheck.cli.main import main
from isecheck.flows.export.chipyard import generator, rocket_core

# Made up. It has the places of the insertions and nothing else of Rocket.
SMALL = "class Core {\r\n  val id_rs = a\r\n  // val rf_wdata = b\r\n  val rf_wdata =\r\n    c(d)\r\n"
SMALL += "  val coreMonitorBundle = e\r\n}\r\n"


@pytest.fixture(params=["made up", "real"])
def core(request, tmp_path, monkeypatch):
    """RocketCore.scala, in a checkout at `cy`."""
    (file := tmp_path / "cy" / rocket_core.FILE).parent.mkdir(parents=True)
    if request.param == "real":
        file.write_text(rocket_core.unhooked(checkout("ISECHECK_CHIPYARD")))
    else:
        file.write_bytes(SMALL.encode())
        names = ("id_rs", "rf_wdata", "coreMonitorBundle")
        monkeypatch.setattr(rocket_core, "KNOWN", {name: rocket_core.digest(SMALL, name) for name in names})
    return file


def files(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file() and path.name[0] != "."}


@pytest.fixture
def export(tmp_path, monkeypatch, capsys):
    """In this process, which knows the made-up Rocket."""
    monkeypatch.chdir(tmp_path)

    def run(*words):
        return Run(main(["export", "chipyard", *map(str, words), "--out", "cy"]), *capsys.readouterr())

    return run


def test_the_edit_can_be_repeated_and_undone(export, core, tmp_path):
    before = files(tmp_path / "cy")
    assert export(MIXER, "--pipeline").status == 0
    once, date = files(tmp_path / "cy"), core.stat().st_mtime_ns
    assert core.read_text().count("isecheckHook") == 3
    assert export(MIXER, "--pipeline").status == 0
    assert (files(tmp_path / "cy"), core.stat().st_mtime_ns) == (once, date)
    assert export(MIXER, "--undo").status == 0
    assert files(tmp_path / "cy") == before
    assert not (tmp_path / "cy/generators/isecheck_mixer").exists()


def test_the_edit_stays_while_a_design_needs_it(export, core, tmp_path):
    before, other = core.read_bytes(), shutil.copytree(MIXER, tmp_path / "other")
    for ise in (MIXER, other):
        assert export(ise, "--pipeline").status == 0
    assert export(MIXER, "--undo").status == 0
    assert core.read_bytes() != before
    assert (tmp_path / "cy" / generator.HOOK).exists()
    # Through RoCC it needs none.
    assert export(other).status == 0
    assert core.read_bytes() == before
    assert not (tmp_path / "cy" / generator.HOOK).exists()


@pytest.mark.parametrize("new", ["val rf_wdata = 1.U | ", "val renamed = "])
def test_an_unknown_rocket_is_refused_and_left_alone(export, core, tmp_path, new):
    core.write_bytes(core.read_bytes().replace(b"\n  val rf_wdata =", f"\n  {new}".encode()))
    before = files(tmp_path / "cy")
    run = export(MIXER, "--pipeline")
    assert (run.status, files(tmp_path / "cy")) == (2, before)
    assert 'does not recognise this version of Rocket: "rf_wdata"' in run.stderr


def test_the_users_own_changes_survive(export, core):
    assert export(MIXER, "--pipeline").status == 0
    core.write_bytes(b"// mine\n" + core.read_bytes())
    assert export(MIXER, "--undo").status == 0
    assert core.read_text().startswith("// mine\n")
    assert export(MIXER, "--pipeline").status == 0
    edit(core, "/* isecheck { */", "")
    run = export(MIXER, "--undo")
    assert (run.status, "insertion was edited" in run.stderr) == (2, True)


@pytest.mark.parametrize(
    ("words", "message"),
    [(["--pipeline"], "must be a Chipyard checkout"), (["--undo"], "has no export of mixer")],
)
def test_without_a_checkout_nothing_is_written(export, tmp_path, words, message):
    run = export(MIXER, *words)
    assert (run.status, message in run.stderr, (tmp_path / "cy").exists()) == (2, True, False)


@pytest.mark.nightly
def test_a_built_simulator_passes_in_lock_step(isecheck):
    """It must be built from `export chipyard sparkle xpair`."""
    simulator = checkout("ISECHECK_CHIPYARD_SIMULATOR").absolute()
    run = isecheck("archtest", "xpair", "--json", "--simulator", simulator, "--timeout", "3600")
    assert run.status == 0
    assert "coverage" in run.check("xpair.load")
