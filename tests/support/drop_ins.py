"""A small algorithm of a user's, and folders with the NIST API that implement it."""

import json
import shutil

from folders import TEST_DATA

from isecheck.resources import ROOT


def toy_algorithm(tmp_path):
    folder = tmp_path / "toy"
    folder.mkdir()
    (folder / "toy.c").write_text((TEST_DATA / "kat" / "toy.c").read_text().replace("= FAULT", "= NONE"))
    (folder / "algorithm.toml").write_text(
        'version = 1\nkind = "aead"\nsources = ["toy.c"]\nblock_bytes = [4]\n'
        "key_bytes = 4\nnonce_bytes = 4\ntag_bytes = 4\n"
    )
    return "toy"


def submission(folder, *faults):
    shutil.copytree(TEST_DATA / "drop_in", folder)
    (folder / "fault.h").write_text("".join(f"#define {fault}\n" for fault in faults))
    return folder


def toy_ise(tmp_path):
    """An ISE whose implementation of the toy only retires one of its instructions, beside a slow baseline."""
    toy_algorithm(tmp_path)
    folder = tmp_path / "mine"
    folder.mkdir()
    source = (tmp_path / "toy" / "toy.c").read_text()
    waste = '#include "isecheck_ise.h"\n' + source.replace("  (void)nsec;\n", "  (void)nsec;\n  WASTE;\n", 1)
    (folder / "core.c").write_text(waste)
    units = [str(ROOT / "rtl" / "units" / name) for name in ("ise_pkg.sv", "ascon_unit.sv")]
    (folder / "ise.toml").write_text(
        'version = 1\nkernels = ["kernels.toml"]\nalgorithms = ["../toy/algorithm.toml"]\n'
        f'[spec]\nbuiltin = "ascon"\n[rtl]\nsources = {json.dumps(units)}\ntop = "ascon_unit"\n'
    )
    shared = '[[implementation]]\nalgorithm = "toy"\nsources = ["core.c"]\n'
    (folder / "kernels.toml").write_text(
        f'version = 1\n{shared}ise = "ascon"\ndefines.WASTE = "*c = isecheck_ascon_sigma_lo(*k, 0, 0)"\n'
        f'{shared}defines.WASTE = "for (volatile int n = 0; n < 500; n++)"\n'
    )
    return folder
