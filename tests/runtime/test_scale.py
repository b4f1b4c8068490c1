"""Shards and Dask give the verdicts of a local run."""

import json
import shutil
import socket
import subprocess
import sys
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

import pytest
from faulty_tools import HANG, WRONG, assert_all_gone, background, family, own_cache, wait_until, wrapped
from hypothesis import given
from hypothesis import strategies as st
from units import write_ise, xoodyak_unit
from users_kernels import own_algorithm

from isecheck.errors import SetupError
from isecheck.flows import prove
from isecheck.readers.manifest import load_ise
from isecheck.runtime.jobs import Settings
from isecheck.runtime.jobs.cluster import connect
from isecheck.runtime.jobs.shards import Shard, plan_digest
from isecheck.runtime.jobs.user_files import gather

LOOPBACK = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")
PROVE = ("prove", "xoodyak", "my ise", "--json")


@dataclass
class Costing:
    seconds: float

    def cost(self):
        return self.seconds


@given(st.lists(st.integers(0, 100)), st.integers(1, 9))
def test_each_job_is_in_one_shard_and_loads_are_even(costs, count):
    shares = [Shard(index + 1, count).share(list(map(Costing, costs))) for index in range(count)]
    assert sorted(job for share in shares for job in share) == list(range(len(costs)))
    loads = [sum(costs[job] for job in share) for share in shares]
    assert max(loads) - min(loads) <= max(costs, default=0)


def users_folder(folder):
    """A wrong unit, whose fault is in a file that only an include names."""
    write_ise(folder / "my ise", xoodyak_unit('`include "../far/result.svh"'))
    (folder / "far").mkdir()
    (folder / "far" / "result.svh").write_text(WRONG)
    return folder


def test_the_plan_follows_content_and_not_place(tmp_path):
    def plan(name):
        return plan_digest(prove.jobs_for(load_ise(str(tmp_path / name / "my ise"))))

    for name in ("here", "there"):
        users_folder(tmp_path / name)
    assert plan("here") == plan("there")
    (tmp_path / "there" / "far" / "result.svh").write_text("assign rd_o = right;")
    assert plan("here") != plan("there")


def test_files_that_only_a_manifest_names_travel_too(tmp_path):
    ise = load_ise(str(own_algorithm(tmp_path / "mine")))
    (tmp_path / "mine" / "password.txt").touch()
    names = {path.name for path in gather([*ise.kernels, *ise.algorithms], nearby=True).contents}
    assert names == {"kernels.toml", "algorithm.toml", "sigma_kernel.c", "sigma_ref.c"}


@pytest.mark.parametrize("shard", ["0/2", "3/2", "1", "1/0", "a/b"])
def test_a_bad_shard_is_refused(isecheck, shard):
    run = isecheck("prove", "xoodyak", "--shard", shard)
    assert (run.status, "wants I/N" in run.stderr) == (2, True)


def test_a_scheduler_that_does_not_answer_is_named(isecheck):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{deaf.getsockname()[1]}"
        run = isecheck("prove", "xoodyak", "--scheduler", address, "--timeout", 1)
    assert (run.status, f"cannot reach a Dask scheduler at {address}" in run.stderr) == (3, True)


def test_missing_dask_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(SetupError, match=r"isecheck\[dask\]"), connect("", Settings()):
        pass


def verdicts(checks):
    """All but times, and the counterexample's free bits, which depend on the engine that wins."""
    kept = ("ise", "name", "status", "summary", "files")
    return sorted(
        json.dumps(
            [*map(c.get, kept), c.get("counterexample", {}).get("rs1"), c.get("details", {}).get("rerun")]
        )
        for c in checks
    )


class LocalCluster:
    def __init__(self, folder, stack):
        self.folder, self.stack = folder, stack
        folder.mkdir()
        file = folder / "scheduler.json"
        scheduler = self._start("scheduler", "--port", 0, "--scheduler-file", file, env={})
        wait_until(lambda: file.exists() and file.read_text().rstrip().endswith("}"), scheduler)
        self.address = json.loads(file.read_text())["address"]

    def _start(self, *arguments, env):
        started = background(
            self.folder, *arguments, *LOOPBACK, env=env, module="dask", stderr=subprocess.DEVNULL
        )
        return self.stack.enter_context(started)

    def worker(self, env):
        env = {**env, "TMPDIR": self.folder}
        return self._start("worker", self.address, "--no-nanny", "--nthreads", 1, env=env)

    def holds(self, count):
        from distributed import Client

        client = self.stack.enter_context(Client(self.address, set_as_default=False))
        return lambda: client.run_on_scheduler(lambda dask_scheduler: len(dask_scheduler.tasks)) == count


@pytest.fixture
def cluster(tmp_path):
    with ExitStack() as stack:
        yield LocalCluster(tmp_path / "cluster", stack)


@pytest.mark.nightly
def test_local_sharded_and_dask_runs_agree(isecheck, tmp_path, tmp_path_factory, cluster):
    user = users_folder(tmp_path / "user")
    for name in ("my ise", "far"):
        shutil.copytree(user / name, tmp_path / name)
    local = isecheck(*PROVE, "--out", "out")
    assert local.check("xoodyak.xorrol", ise="my ise")["counterexample"]["rs1"] == "0xdeadbeef"

    shards = [isecheck(*PROVE, "--shard", f"{index}/3").document for index in (1, 2, 3)]
    assert verdicts(check for shard in shards for check in shard["checks"]) == verdicts(local.checks)
    assert [shard["shard"]["index"] for shard in shards] == [1, 2, 3]
    assert len({shard["shard"]["plan"] for shard in shards}) == 1
    assert (shards[2]["checks"], shards[2]["status"]) == ([], "inconclusive")

    env = {**own_cache(tmp_path / "workers-cache", tmp_path_factory), **wrapped(tmp_path, "bitwuzla")}
    env |= {"VERSION": "1.2.3", "HANGING": tmp_path / "hanging"}
    with background(user, *PROVE, "--scheduler", cluster.address, env={}) as run:
        wait_until(cluster.holds(2), run)
        # From here on, no path that the jobs were made with leads anywhere.
        moved = user.rename(tmp_path / "moved")
        doomed = cluster.worker({**env, "FAULT": HANG})
        wait_until(env["HANGING"].exists, run, doomed)
        doomed.kill()
        assert_all_gone(doomed)
        cluster.worker(env)
        printed, said = run.communicate()
    assert run.returncode == 1, said
    remote = json.loads(printed)
    assert verdicts(remote["checks"]) == verdicts(local.checks)
    assert remote["tools"]["bitwuzla"] == "1.2.3"
    assert "workers-cache" not in printed
    (failure,) = (check for check in remote["checks"] if check["status"] == "fail")
    assert all((moved / "out" / file).stat().st_size for file in failure["files"].values())
    assert "deadbeef" in Path(moved, "out", failure["files"]["case"]).read_text()
    assert not user.exists()


def test_an_interrupted_run_ends_its_tools_on_the_workers(tmp_path, tmp_path_factory, cluster):
    env = {**own_cache(tmp_path / "cache", tmp_path_factory), **wrapped(tmp_path, "bitwuzla")}
    hanging = tmp_path / "hanging"
    worker = cluster.worker({**env, "FAULT": f"echo $$ > {hanging}; exec sleep 3600"})
    with background(
        tmp_path, "prove", "xoodyak", "--timeout", 3600, "--scheduler", cluster.address, env={}
    ) as run:
        wait_until(lambda: hanging.exists() and hanging.read_text(), run, worker)
        run.terminate()
        assert (run.communicate()[0], run.returncode) == ("", 130)
    wait_until(lambda: family(worker) == [worker.pid], worker)


def test_no_worker_or_one_with_another_isecheck_gives_no_verdict(tmp_path, cluster, monkeypatch):
    (job,), settings = prove.jobs_for(load_ise("xoodyak")), Settings(tmp_path / "out")
    with connect(cluster.address, settings) as remote:
        checks = remote.execute(job, Settings(settings.out, timeout=1))
        assert {(c.status, c.summary) for c in checks} == {
            ("error", "the Dask scheduler has had no worker for 1 s")
        }
        cluster.worker({})
        monkeypatch.setattr(
            "isecheck.runtime.jobs.worker.installation", lambda: "with an edited built-in unit"
        )
        with pytest.raises(SetupError, match="install the same one on all workers"):
            remote.execute(job, settings)


@pytest.mark.nightly
def test_kernels_and_bad_input_on_dask(isecheck, tmp_path, cluster):
    cluster.worker({})
    own_algorithm(tmp_path / "mine", LANE=1)
    fuzz = ("fuzz", "sigma", "--ise", "mine", "--cases", 3, "--json")
    local, remote = isecheck(*fuzz), isecheck(*fuzz, "--scheduler", cluster.address)
    assert (remote.status, verdicts(remote.checks)) == (1, verdicts(local.checks))

    write_ise(tmp_path / "broken", xoodyak_unit("assign rd_o = ;"))
    local, remote = isecheck("prove", "broken"), isecheck("prove", "broken", "--scheduler", cluster.address)
    assert (remote.status, remote.stderr.endswith(local.stderr[local.stderr.index("error: ") :])) == (2, True)
