"""What the cache must never serve, and pruning it."""

import json
import os
import time

import pytest
from faulty_tools import WRONG, background, own_cache, wait_until, wrapped
from units import write_ise, xoodyak_unit

from isecheck.runtime import cache, pruning

DAY = 86_400


@pytest.fixture
def env(tmp_path, tmp_path_factory):
    return own_cache(tmp_path / "cache", tmp_path_factory)


def served(run):
    assert run.status == 0
    return all(check.get("cached") for check in run.checks)


def test_damaged_entries_are_made_again(isecheck, tmp_path, env):
    assert not served(isecheck("prove", "xoodyak", "--json", env=env))
    assert served(isecheck("prove", "xoodyak", "--json", env=env))
    for pattern in ("verdicts/*/checks.json", "unit/*/unit.il", "spec-netlist/*/.seal.json"):
        (file,) = (tmp_path / "cache").glob(pattern)
        os.truncate(file, file.stat().st_size // 2)
    assert not served(isecheck("prove", "xoodyak", "--json", env=env))


def test_an_edit_to_an_included_file_is_seen_whatever_its_time(isecheck, tmp_path, env):
    write_ise(tmp_path / "mine", xoodyak_unit('`include "../far/result.svh"'))
    included = tmp_path / "far" / "result.svh"
    included.parent.mkdir()
    for text, status in (("assign rd_o = right;", 0), (WRONG, 1)):
        included.write_text(text.ljust(99))
        os.utime(included, (DAY, DAY))
        assert isecheck("prove", "mine", env=env).status == status


def test_a_new_tool_version_is_not_served_old_verdicts(isecheck, tmp_path, env):
    env |= wrapped(tmp_path, "bitwuzla")
    runs = [isecheck("prove", "xoodyak", "--json", env={**env, "VERSION": v}) for v in ("0.8", "0.8", "0.9")]
    assert list(map(served, runs)) == [False, True, False]
    assert runs[-1].document["tools"]["bitwuzla"] == "0.9"


def test_an_unwritable_cache_is_named(isecheck, tmp_path):
    (tmp_path / "file").touch()
    run = isecheck("prove", "xoodyak", env={"ISECHECK_CACHE": tmp_path / "file" / "cache"})
    assert run.status == 3
    assert "cannot write to" in run.stderr
    assert "ISECHECK_CACHE" in run.stderr


def test_pruning_spares_what_a_running_job_holds(isecheck, tmp_path, env):
    hanging, go = tmp_path / "hanging", tmp_path / "go"
    write_ise(tmp_path / "mine", xoodyak_unit(WRONG))
    env |= {
        **wrapped(tmp_path, "bitwuzla"),
        "FAULT": f"touch {hanging}; until [ -e {go} ]; do sleep 0.1; done",
    }
    with background(tmp_path, "prove", "mine", "--json", env=env) as run:
        wait_until(hanging.exists, run)
        pruned = isecheck("cache", "prune", "--max-size", "0", env=env)
        # The built-in unit is not in use.
        assert len(list((tmp_path / "cache").glob("unit/*/unit.il"))) == 1
        go.touch()
        checks = json.loads(run.communicate()[0])["checks"]
    assert "for running jobs" in pruned.stdout
    assert [check["status"] for check in checks] == ["fail", "proved"]
    isecheck("cache", "prune", "--max-size", "0", env=env)
    assert isecheck("cache", env=env).stdout.split()[-5:] == ["total", "0", "entries", "0", "B"]


def entry(root, days):
    made = cache.build(
        "kind", cache.digest(days), lambda folder: (folder / "x").write_bytes(bytes(10_000)), root
    )
    os.utime(made, (time.time() - days * DAY,) * 2)
    return made


def test_pruning_goes_by_last_use_and_leaves_strangers(isecheck, tmp_path):
    root = tmp_path / "cache"
    env, made = {"ISECHECK_CACHE": root}, [entry(root, days) for days in (1, 2, 3, 9)]
    elsewhere = entry(tmp_path / "elsewhere", 50)
    (root / "linked").symlink_to(elsewhere.parent)
    strangers = [
        root / "notes.txt",
        root / "kind" / ("a" * 32) / "thesis",
        root / "kind" / f"{'b' * 32}.json",
    ]
    for file in strangers:
        file.parent.mkdir(exist_ok=True)
        file.touch()
    for options, left in ((["--older-than", "5"], 3), (["--max-size", "25k"], 2), (["--older-than", "0"], 0)):
        assert isecheck("cache", "prune", *options, env=env).status == 0
        assert {one.folder for one in pruning.entries(root)} == set(made[:left])
    assert all(path.exists() for path in (*strangers, elsewhere))


@pytest.mark.parametrize(
    "options", [["prune", "--max-size", "lots"], ["prune", "--older-than=-1"], ["--max-size", "1G"]]
)
def test_bad_options_prune_nothing(isecheck, tmp_path, options):
    made = entry(tmp_path / "cache", 99)
    assert isecheck("cache", *options, env={"ISECHECK_CACHE": tmp_path / "cache"}).status == 2
    assert made.exists()
