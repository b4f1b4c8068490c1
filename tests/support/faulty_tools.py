"""Real tools that break on demand, caches of a test's own, and runs in the background."""

import os
import shutil
import signal
import subprocess
import sys
import time
import uuid
from contextlib import contextmanager, suppress
from pathlib import Path

from folders import TEST_DATA

from isecheck.resources import cache_folder
from isecheck.runtime import toolchain

HANG = 'touch "$HANGING"; exec sleep 600'
WRONG = "assign rd_o = right ^ {31'b0, rs1_i == 32'hdeadbeef};"
# Only ends a test that would never end.
PATIENCE = 600


def wrapped(folder, *tools):
    """The environment in which faults/tool.sh stands in front of these tools."""
    env = {}
    (folder / "bin").mkdir(parents=True, exist_ok=True)
    for name in tools:
        tool = toolchain.require(name)
        for real in [tool.path, *([tool.sibling("yosys-abc")] if name == "yosys" else [])]:
            script = folder / "bin" / real.name
            shutil.copy(TEST_DATA / "faults" / "tool.sh", script)
            script.chmod(0o755)
            script.with_name(f"{real.name}.real").symlink_to(real)
        env[f"ISECHECK_{name.upper()}"] = folder / "bin" / tool.path.name
    return env


def environment(env):
    return {**os.environ, **{name: str(value) for name, value in env.items()}}


def own_cache(folder, tmp_path_factory):
    """A cache with the builds for Xoodyak and no verdict."""
    base = tmp_path_factory.getbasetemp()
    template = (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / "xoodyak-cache"
    with template.with_suffix(".lock").open("w") as lock:
        os.lockf(lock.fileno(), os.F_LOCK, 0)
        if not (template / "verdicts").is_dir():
            for kind in ("sail-runtime", "z3-memo"):
                with suppress(OSError):
                    shutil.copytree(cache_folder() / kind, template / kind)
            command = [sys.executable, "-m", "isecheck", "prove", "xoodyak", "--out", f"{template}-out"]
            subprocess.run(command, env=environment({"ISECHECK_CACHE": template}), check=True)
    shutil.copytree(template, folder, ignore=shutil.ignore_patterns("verdicts"))
    return {"ISECHECK_CACHE": folder}


def wait_until(condition, *needed):
    """Fails if one of the `needed` processes ends first."""
    deadline = time.monotonic() + PATIENCE
    while not condition():
        for one in needed:
            assert one.poll() is None, one.communicate()
        assert time.monotonic() < deadline
        time.sleep(0.1)


def family(started):
    """The living processes that came from one that `background` started."""
    found = []
    for entry in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            if started.token.encode() in (entry / "environ").read_bytes():
                found.append(int(entry.name))
    return found


@contextmanager
def background(folder, *arguments, env, module="isecheck", stderr=subprocess.PIPE):
    token = uuid.uuid4().hex
    with subprocess.Popen(
        [sys.executable, "-m", module, *map(str, arguments)],
        cwd=folder,
        env=environment({**env, "STARTED_BY_TEST": token}),
        stdout=subprocess.PIPE,
        stderr=stderr,
        text=True,
        # A shell that starts the tests in the background has them ignore Ctrl-C.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as started:
        started.token = token
        try:
            yield started
        finally:
            for pid in family(started):
                with suppress(OSError):
                    os.kill(pid, signal.SIGKILL)


def assert_all_gone(started):
    """A killed process takes a moment to go; one that was missed sleeps for ten minutes."""
    deadline = time.monotonic() + PATIENCE / 10
    while family(started) and time.monotonic() < deadline:
        time.sleep(0.1)
    assert not family(started)
