"""Fixtures for running the installed command as a user does."""

import json
import os
import subprocess
import sys
from dataclasses import dataclass

import pytest
from filelock import FileLock
from folders import REPOSITORY
from hypothesis import settings

from isecheck.runtime import toolchain

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


def pytest_runtest_setup(item):
    for name in (name for mark in item.iter_markers("from_debian") for name in mark.args):
        if not (toolchain.installed(name) or toolchain.has_source(name)):
            pytest.skip(f"{name} comes from Debian, and ISECHECK_DEBIAN_MIRROR names no mirror")


@dataclass
class Run:
    status: int
    stdout: str
    stderr: str

    @property
    def document(self):
        return json.loads(self.stdout)

    @property
    def checks(self):
        return self.document["checks"]

    def check(self, name, **keys):
        """The one check with this name and these other keys."""
        (found,) = (c for c in self.checks if c["name"] == name and keys.items() <= c.items())
        return found

    @property
    def statuses(self):
        return {check["name"]: check["status"] for check in self.checks}


@pytest.fixture
def isecheck(tmp_path):
    """Run `isecheck ARGUMENTS` in the test's own folder."""

    def run(*arguments, env=None):
        finished = subprocess.run(
            [sys.executable, "-m", "isecheck", *map(str, arguments)],
            cwd=tmp_path,
            env={**os.environ, **{name: str(value) for name, value in (env or {}).items()}},
            capture_output=True,
            text=True,
        )
        assert "Traceback" not in finished.stderr, finished.stderr
        crashes = [line for line in finished.stdout.splitlines() if "internal error" in line]
        assert not crashes
        return Run(finished.returncode, finished.stdout, finished.stderr)

    return run


@pytest.fixture
def shared():
    """Published vectors and known answers, which are not part of the project."""
    folder = REPOSITORY.parent / "shared"
    if not folder.is_dir():
        pytest.skip("the published vectors and known answers are not in ../shared")
    return folder


@pytest.fixture(scope="session")
def installed_isecheck(tmp_path_factory, worker_id):
    """The command of a new environment, into which pip has installed the last commit from its git URL."""
    base = tmp_path_factory.getbasetemp()
    # Parallel workers share one environment.
    environment = (base if worker_id == "master" else base.parent) / "installed"
    source = f"git+{REPOSITORY.as_uri()}" if (REPOSITORY / ".git").exists() else REPOSITORY
    with FileLock(f"{environment}.lock"):
        if not (environment / "bin" / "isecheck").exists():
            subprocess.run([sys.executable, "-m", "venv", environment], check=True)
            subprocess.run([environment / "bin" / "pip", "install", "--quiet", source], check=True)
    return environment / "bin" / "isecheck"
