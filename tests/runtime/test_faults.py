"""Tools that crash or hang, interrupted runs, full disks and runs that meet."""

import json
import shlex
import signal
import subprocess
import sys
import time

import pytest
from faulty_tools import (
    HANG,
    WRONG,
    assert_all_gone,
    background,
    environment,
    own_cache,
    wait_until,
    wrapped,
)
from test_prove import sail_of
from units import write_ise, xoodyak_unit

from isecheck.errors import ToolError, ToolKilled
from isecheck.runtime import process

OUT_OF_MEMORY = "kill -KILL $$"
PROVED = {"xoodyak.xorrol": "proved", "decode": "proved"}


@pytest.fixture
def env(tmp_path, tmp_path_factory):
    write_ise(tmp_path / "mine", xoodyak_unit())
    return {**own_cache(tmp_path / "cache", tmp_path_factory), "HANGING": tmp_path / "hanging"}


def statuses(run, ise):
    return {check["status"] for check in run.checks if check["ise"] == ise}


def until_xoodyak(tmp_path):
    return f"[ ! -e {tmp_path}/out/xoodyak ]"


@pytest.mark.parametrize(
    ("tool", "fault", "status"),
    [
        ("yosys", "exit 1", "error"),
        ("yosys", "echo 'ERROR: std::bad_alloc' >&2; exit 1", "error"),
        ("bitwuzla", OUT_OF_MEMORY, "error"),
        # SymbiYosys is the parent of the shell that starts an engine, and leads its session.
        ("bitwuzla", "kill -KILL $(cut -d' ' -f6 /proc/$$/stat); exec sleep 600", "error"),
    ],
    ids=["silent", "bad_alloc", "solver", "sby"],
)
def test_a_broken_tool_costs_only_the_checks_that_need_it(tmp_path, env, tool, fault, status):
    env |= {**wrapped(tmp_path, tool), "FAULT": fault, "FAULT_WHILE": until_xoodyak(tmp_path)}
    with background(tmp_path, "prove", "mine", "xoodyak", "-j1", "--json", env=env) as run:
        checks = json.loads(run.communicate()[0])["checks"]
        assert_all_gone(run)
    assert run.returncode == 3
    assert [(c["ise"], c["status"]) for c in checks] == [("mine", status)] * 2 + [("xoodyak", "proved")] * 2
    assert len(list((tmp_path / "cache" / "verdicts").glob("*/checks.json"))) == 1


@pytest.mark.parametrize("task", ["obligations_", "prove_"])
def test_a_hung_solver_times_out_and_is_ended(tmp_path, env, task):
    env |= {**wrapped(tmp_path, "bitwuzla"), "FAULT": HANG}
    env["FAULT_WHILE"] = f'case "${{PWD##*/}}" in {task}*) ;; *) false ;; esac'
    sail = sail_of("{ assert((X(rs1) + X(rs2)) - X(rs2) == X(rs1)); X(rs1) }")
    write_ise(tmp_path / "asserting", xoodyak_unit("assign rd_o = rs1_i;"), sail=sail)
    name = "xoodyak" if task == "prove_" else "asserting"
    with background(tmp_path, "prove", name, "--timeout", 4, "--json", env=env) as run:
        checks = json.loads(run.communicate()[0])["checks"]
        assert_all_gone(run)
    assert (run.returncode, {check["status"] for check in checks}) == (3, {"timeout"})
    assert not (tmp_path / "cache" / "verdicts").exists()


def test_a_dead_engine_proves_nothing_of_a_wrong_unit(isecheck, tmp_path, env):
    write_ise(tmp_path / "mine", xoodyak_unit(WRONG))
    env |= {**wrapped(tmp_path, "yosys"), "FAULT": OUT_OF_MEMORY}
    env["FAULT_WHILE"] = 'case "$0 $*" in *abc*bmc3*) ;; *) false ;; esac'
    run = isecheck("prove", "mine", "--json", env=env)
    assert run.statuses["xoodyak.xorrol"] in ("error", "fail")
    assert run.statuses["decode"] == "proved"


def test_an_engine_may_lose_the_race_before_its_model_is_written(isecheck, tmp_path, env):
    write_ise(tmp_path / "mine", xoodyak_unit(WRONG))
    env |= {**wrapped(tmp_path, "yosys"), "FAULT": f": > design_aiger.ywa; {HANG}"}
    env["FAULT_WHILE"] = 'case "$PWD $*" in *xoodyak_xorrol*design_aiger.ys*) ;; *) false ;; esac'
    run = isecheck("prove", "mine", "--json", env=env)
    assert env["HANGING"].exists()
    assert run.statuses == {"xoodyak.xorrol": "fail", "decode": "proved"}


@pytest.mark.parametrize(
    ("tool", "fault", "command"),
    [
        ("sail", "exit 1", ["prove", "xoodyak"]),
        ("z3", OUT_OF_MEMORY, ["prove", "tinyjambu"]),
        (
            "cc",
            "echo 'gcc: fatal error: Killed signal terminated program cc1' >&2; exit 1",
            ["kat", "xoodyak-hash"],
        ),
    ],
    ids=["sail", "z3", "cc"],
)
def test_a_crashed_compiler_is_not_blamed_on_the_input(isecheck, tmp_path, env, tool, fault, command):
    run = isecheck(*command, "--json", env={**env, **wrapped(tmp_path, tool), "FAULT": fault})
    assert (run.status, set(run.statuses.values())) == (3, {"error"})


def test_only_a_programs_own_signals_count_as_its_crash():
    with pytest.raises(ToolKilled):
        process.run(["sh", "-c", OUT_OF_MEMORY])
    with pytest.raises(ToolError) as crash:
        process.run(["sh", "-c", "ulimit -c 0; kill -SEGV $$"])
    assert not isinstance(crash.value, ToolKilled)


def test_quoted_source_does_not_make_a_refusal_a_crash():
    assert process.Finished(1, b"", b'a.c:3: error: no puts\n    3 | puts("out of memory");').refused()


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM], ids=lambda number: number.name)
def test_an_interrupted_run_leaves_no_process_and_resumes(isecheck, tmp_path, env, number):
    env |= wrapped(tmp_path, "bitwuzla")
    hang = {"FAULT": HANG, "FAULT_WHILE": f"[ -e {tmp_path}/out/mine ]"}
    with background(tmp_path, "prove", "xoodyak", "mine", "-j1", env=env | hang) as run:
        wait_until(env["HANGING"].exists, run)
        # They go on arriving while the run winds down, and while Python exits.
        # They stop short of the five seconds after which one would be heard again.
        end = time.monotonic() + 4
        while run.poll() is None and time.monotonic() < end:
            run.send_signal(number)
            time.sleep(0.0005)
        assert "Traceback" not in run.communicate()[1]
        assert_all_gone(run)
    assert run.returncode == 130
    stored = json.loads((tmp_path / "out" / "results.json").read_text())
    assert stored["ended_early"] == f"it was interrupted by {number.name}"
    assert [check["status"] for check in stored["checks"]] == ["proved", "proved", "error"]
    again = isecheck("prove", "xoodyak", "mine", "--json", env=env)
    assert again.status == 0
    assert {(c["ise"], c.get("cached", False)) for c in again.checks} == {("xoodyak", True), ("mine", False)}


def test_two_runs_on_one_cache_and_folder_each_get_their_own_verdict(tmp_path, env):
    write_ise(tmp_path / "wrong" / "mine", xoodyak_unit(WRONG))
    go, log = tmp_path / "go", tmp_path / "log"
    env |= wrapped(tmp_path, "bitwuzla")
    held = {"FAULT": f'touch "$HANGING"; until [ -e {go} ]; do sleep 0.1; done'}
    with (
        background(tmp_path, "prove", "wrong/mine", "--json", env=env | held) as wrong,
        log.open("w") as said,
    ):
        wait_until(env["HANGING"].exists, wrong)
        with background(tmp_path, "prove", "mine", "--json", env=env, stderr=said) as right:
            wait_until(lambda: "waiting for another run" in log.read_text(), right)
            go.touch()
            documents = [json.loads(run.communicate()[0]) for run in (wrong, right)]
    assert [document["status"] for document in documents] == ["fail", "pass"]


def in_shell(tmp_path, env, before, *arguments, prefix=()):
    command = shlex.join([sys.executable, "-m", "isecheck", *arguments, "--json"])
    return subprocess.run(
        [*prefix, "sh", "-ec", f"{before}; exec {command}"],
        cwd=tmp_path,
        env=environment(env),
        capture_output=True,
        text=True,
    )


def on_small_disk(tmp_path, env, before, *arguments):
    """Run with 20 MiB at small/, in a mount namespace of the run's own."""
    (tmp_path / "small").mkdir()
    mount, prefix = "mount -t tmpfs -o size=20m none small", ("unshare", "--map-root-user", "--mount")
    if subprocess.run(f"{shlex.join(prefix)} {mount}", shell=True, cwd=tmp_path).returncode:
        pytest.skip("this system gives no mount namespace for a small disk")
    return in_shell(tmp_path, env, f"{mount}; {before}", *arguments, prefix=prefix)


def test_a_short_write_on_a_full_disk_does_not_enter_the_cache(isecheck, tmp_path, env):
    env |= wrapped(tmp_path, "yosys")
    # The disk fills up under Yosys, which loses half of the netlist and exits with 0.
    short = '"$(readlink "$0.real")" "$@"; truncate -s 1000 unit.il; cat /dev/zero > filler; exit 0'
    fault = {"FAULT": short, "FAULT_WHILE": "grep -qs prepare_unit script.ys", "TMPDIR": tmp_path / "small"}
    run = on_small_disk(tmp_path, env | fault, "true", "prove", "mine")
    (summary,) = {check["summary"] for check in json.loads(run.stdout)["checks"]}
    assert (run.returncode, "is full" in summary) == (3, True)
    assert isecheck("prove", "mine", "--json", env=env).statuses == PROVED


def test_a_limit_on_file_size_does_not_poison_the_cache(isecheck, tmp_path, env):
    env |= wrapped(tmp_path, "yosys")
    run = in_shell(tmp_path, {**env, "FAULT": "trap '' XFSZ"}, "ulimit -f 16", "prove", "mine")
    assert (run.returncode, {c["status"] for c in json.loads(run.stdout)["checks"]}) == (3, {"error"})
    assert isecheck("prove", "mine", "--json", env=env).statuses == PROVED


def test_a_verdict_is_reported_though_the_cache_is_full(tmp_path, env):
    (tmp_path / "cache" / "verdicts").symlink_to(tmp_path / "small")
    run = on_small_disk(tmp_path, env, "cat /dev/zero > small/filler || true", "prove", "xoodyak")
    assert (run.returncode, json.loads(run.stdout)["status"]) == (0, "pass")
    assert "verdicts are not being cached: there is no room" in run.stderr


def test_results_that_cannot_be_written_are_shown_but_are_no_pass(isecheck, env):
    run = isecheck("prove", "xoodyak", "--json", "--junit", "/dev/full", env=env)
    assert (run.status, run.statuses) == (3, PROVED)
    assert "cannot write /dev/full: No space left" in run.stderr


def test_a_users_folder_is_never_emptied(isecheck, tmp_path):
    notes = write_ise(tmp_path / "mine", xoodyak_unit()) / "prove" / "notes.txt"
    notes.parent.mkdir()
    notes.write_text("mine")
    run = isecheck("prove", "mine", "--out", ".")
    assert (run.status, notes.read_text()) == (2, "mine")
    assert "did not write mine/prove/notes.txt" in run.stderr
