"""The built-in software is proved, on every ISE that has some of its own."""

import json
import shutil

import pytest
from users_kernels import replace_once

from isecheck.resources import ROOT

pytestmark = pytest.mark.nightly

UNITS = ["ise_pkg.sv", "eliminate_pkg.sv", "eliminate_area_unit.sv"]
LIGHTWEIGHT = ["elephant", "gift-bs", "gift-fs", "grain", "photon", "romulus-fs", "romulus-tb", "sparkle"]
LIGHTWEIGHT += ["tinyjambu", "xoodyak"]
# Constants in a sum, an S-box behind its inverse, masks, and a word below sp.
HARDER = ["zknh", "zknh-rv64", "zksh", "zknd", "eliminate", "eliminate-area"]


@pytest.mark.parametrize("ise", [*LIGHTWEIGHT, *HARDER])
def test_kernels_are_proved_and_modes_bounded(isecheck, ise):
    run = isecheck("equiv", "--ise", ise, "--json")
    statuses = {(check["name"], check["status"]) for check in run.checks}
    assert run.status == 0
    assert ("kernel", "proved") in statuses
    assert {status for _, status in statuses} <= {"proved", "bounded"}


def test_only_the_instruction_that_wrote_below_sp_may_read_there(isecheck, tmp_path):
    for family in ("masked-xoodyak", "common"):
        shutil.copytree(ROOT / "arch-tests" / "kernels" / family, tmp_path / family)
    replace_once(
        tmp_path / "masked-xoodyak/permutation.S", "    beqz    CONSTANT", "lw t0, -4(sp)\nbeqz CONSTANT"
    )
    units = [str(ROOT / "rtl/units" / name) for name in UNITS]
    (tmp_path / "ise.toml").write_text(
        'version = 1\nkernels = ["masked-xoodyak/kernels.toml"]\n[spec]\nbuiltin = "eliminate-area"\n'
        f"[rtl]\nsources = {json.dumps(units)}\n"
    )
    run = isecheck("equiv", "xoodyak-aead", "--ise", tmp_path, "--check", "kernel", "--json")
    assert "below sp" in run.check("kernel", status="fail")["summary"]
