"""What the tests of the exports share."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest
from folders import TEST_DATA

DATA = TEST_DATA / "export"
MIXER = DATA / "mixer"


def copy_of_mixer(tmp_path, name="my mixér"):
    return Path(shutil.copytree(MIXER, tmp_path / name))


def edit(path, old, new):
    text = path.read_text()
    assert old in text
    path.write_text(text.replace(old, new))


def exported(isecheck, tmp_path, format_name, ise):
    run = isecheck("export", format_name, ise, "--out", "thé out")
    assert run.status == 0, run.stderr
    return tmp_path / "thé out"


def checkout(variable):
    if not os.environ.get(variable):
        pytest.skip(f"{variable} does not name a checkout")
    return Path(os.environ[variable])


def tool(*command, cwd=None, env=None, timeout=900):
    return subprocess.run(
        [*map(str, command)],
        cwd=cwd,
        env={**os.environ, **(env or {})},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        timeout=timeout,
    )


def succeed(*command, **options):
    finished = tool(*command, **options)
    assert finished.returncode == 0, finished.stdout[-4000:]
    return finished.stdout


def script(path, text):
    path.parent.mkdir(exist_ok=True)
    path.write_text(f"#!/bin/sh\n{text}\n")
    path.chmod(0o755)
    return path
