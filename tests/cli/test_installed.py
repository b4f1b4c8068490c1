"""The main job as a newcomer runs it: installed from a git URL, in another folder."""

import json
import subprocess


def test_verify_ascon(installed_isecheck, tmp_path):
    command = [installed_isecheck, "verify", "ascon", "--json", "--junit", "junit.xml"]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert run.returncode == 0, run.stdout + run.stderr
    checks = json.loads(run.stdout)["checks"]
    assert {check["stage"] for check in checks} == {"prove", "archtest", "kat", "fuzz", "equiv"}
    assert {check["status"] for check in checks} == {"proved", "bounded", "pass"}
    assert all(("cases" in check) == (check["stage"] in ("kat", "fuzz")) for check in checks)
    whole_files = [c for c in checks if c["stage"] == "kat" and c["algorithm"] == "ascon-128-v12"]
    assert [check["cases"] for check in whole_files] == [1089, 1089]
    assert (tmp_path / "junit.xml").read_text().count("<testcase ") == len(checks)
