"""Installing tools, and using one's own."""

import os
import socket
import subprocess
import sys
import time

import pytest

from isecheck.runtime import toolchain

REQUIRE_Z3 = [
    sys.executable,
    "-c",
    "from isecheck.runtime import toolchain; print(toolchain.require('z3').path)",
]


def states(run):
    return {tool["name"]: tool for tool in run.document["tools"]}


def test_doctor_shows_versions_and_installs_nothing(isecheck, tmp_path):
    version = toolchain.require("yosys").version
    assert states(isecheck("doctor", "--json"))["yosys"]["version"] == version
    run = isecheck("doctor", "--json", env={"ISECHECK_TOOLS": tmp_path / "tools"})
    assert states(run)["yosys"]["state"] == "missing"
    assert not (tmp_path / "tools").exists()


@pytest.mark.parametrize(
    ("script", "complaint"),
    [("echo Yosys 0.9", "is version 0.9; isecheck needs 0.69"), ("exit 1", "does not run")],
)
def test_doctor_says_what_is_wrong_with_a_named_tool(isecheck, tmp_path, script, complaint):
    (tmp_path / "yosys").write_text(f"#!/bin/sh\n{script}\n")
    (tmp_path / "yosys").chmod(0o755)
    run = isecheck("doctor", "--json", env={"ISECHECK_YOSYS": tmp_path / "yosys"})
    assert run.status == 3
    assert complaint in states(run)["yosys"]["note"]


def test_tools_on_the_path_are_used_on_request_and_prove_needs_no_others(isecheck, tmp_path):
    folders = [str(toolchain.require(name).path.parent) for name in ("sail", "z3", "cc", "yosys", "bitwuzla")]
    env = {"ISECHECK_TOOLS": tmp_path / "tools", "ISECHECK_USE_PATH": 1}
    run = isecheck("prove", "xoodyak", "--json", env=env | {"PATH": os.pathsep.join([*folders, os.defpath])})
    assert run.status == 0
    assert not (tmp_path / "tools").exists()


@pytest.mark.parametrize("source", ["Debian mirror", "conda-forge"])
def test_a_missing_network_gives_one_message(isecheck, tmp_path, source):
    with socket.socket() as closed:
        # Bound but not listening, so connections are refused.
        closed.bind(("127.0.0.1", 0))
        nowhere = f"http://127.0.0.1:{closed.getsockname()[1]}/debian"
        env = {"ISECHECK_DEBIAN_MIRROR": nowhere, "ISECHECK_CONDA_CHANNEL": nowhere, "no_proxy": "127.0.0.1"}
        if source == "conda-forge":
            env["ISECHECK_SAIL"] = toolchain.require("sail").path
        run = isecheck("prove", "ascon", "xoodyak", "-j1", env=env | {"ISECHECK_TOOLS": tmp_path / "tools"})
    assert run.status == 3
    (error,) = (line for line in run.stderr.splitlines() if not line.startswith("isecheck: "))
    assert error.startswith("error: cannot install")
    assert f"{source} cannot be reached" in error


def test_an_interrupted_install_resumes_and_two_at_once_install_once(tmp_path):
    env = os.environ | {"ISECHECK_TOOLS": str(tmp_path), "ISECHECK_USE_PATH": "0", "ISECHECK_Z3": ""}
    first = subprocess.Popen(REQUIRE_Z3, env=env, stderr=subprocess.DEVNULL)
    while first.poll() is None and not list(tmp_path.glob("z3-*/*")):
        time.sleep(0.005)
    first.kill()
    assert first.wait() != 0
    assert not list(tmp_path.glob("z3-*/installed-version"))

    both = [subprocess.Popen(REQUIRE_Z3, env=env, stdout=-1, stderr=-1, text=True) for _ in range(2)]
    (path, progress), (same_path, other_progress) = (process.communicate() for process in both)
    assert path == same_path
    assert (progress + other_progress).count("installing z3 ...") == 1
    assert "Z3 version" in subprocess.check_output([path.strip(), "--version"], text=True)
