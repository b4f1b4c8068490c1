"""Folders such as a user writes: the Ascon ISE with their own kernels, into which tests plant faults."""

import json
import shutil

from folders import TEST_DATA

from isecheck.resources import ROOT

DATA = TEST_DATA / "fuzz"
ALGORITHM = "ascon-128-v12"


def replace_once(path, old, new):
    text = path.read_text()
    assert text.count(old) == 1, f"{path.name} no longer has exactly one {old!r}"
    path.write_text(text.replace(old, new))


def _write_ise(folder, algorithm, sources, defines, extra="", algorithms=()):
    units = [str(ROOT / "rtl" / "units" / name) for name in ("ise_pkg.sv", "ascon_unit.sv")]
    (folder / "ise.toml").write_text(
        f'version = 1\nkernels = ["kernels.toml"]\nalgorithms = {json.dumps(algorithms)}\n'
        f'[spec]\nbuiltin = "ascon"\n[rtl]\nsources = {json.dumps(units)}\ntop = "ascon_unit"\n'
    )
    pairs = ", ".join(f"{name} = {value}" for name, value in defines.items())
    (folder / "kernels.toml").write_text(
        f'version = 1\n[[implementation]]\nalgorithm = "{algorithm}"\nise = "ascon"\n'
        f"sources = {json.dumps(sources)}\ndefines = {{ {pairs} }}\n{extra}\n"
    )
    return folder


def ascon_copy(folder, extra="", **faults):
    """Copies of the Ascon kernels, with the faults of planted.c that are named."""
    for family in ("ascon", "common"):
        shutil.copytree(ROOT / "arch-tests" / "kernels" / family, folder / family)
    shutil.copy(DATA / "planted.c", folder / "ascon")
    sources = [f"ascon/{name}" for name in ("planted.c", "permutation.S", "probe.c")]
    return _write_ise(folder, ALGORITHM, sources, {"USE_ISE": 1, "ASCON_V12": 1, **faults}, extra)


def wrong_round_constant(folder):
    replace_once(folder / "ascon" / "permutation.S", "0xf0-0x0f*", "0xf0-0x0e*")
    return folder


def own_algorithm(folder, extra="", **defines):
    """An algorithm "sigma" of one tiny kernel, which makes for quick runs."""
    (folder / "sigma").mkdir(parents=True)
    shutil.copy(DATA / "sigma_ref.c", folder / "sigma")
    shutil.copy(DATA / "sigma_kernel.c", folder)
    (folder / "sigma" / "algorithm.toml").write_text(
        'version = 1\nkind = "kernels"\nsources = ["sigma_ref.c"]\n'
        '[kernels.kernel]\nfunction = "sigma_bytes"\ninput_bytes = 8\noutput_bytes = 8\n'
    )
    return _write_ise(folder, "sigma", ["sigma_kernel.c"], defines, extra, ["sigma/algorithm.toml"])


def planted_sigmas(folder, kernels):
    """An algorithm "sigma" whose kernels are alike, but for some lines of assembly before their stores."""
    shutil.copytree(TEST_DATA / "equiv" / "sigma", own_algorithm(folder), dirs_exist_ok=True)
    functions = {name: name.replace("-", "_") for name in kernels} | {"kernel": "sigma"}
    texts = [f"begin {functions[name]}; {lines}; finish; " for name, lines in kernels.items()]
    (folder / "planted.h").write_text("".join(texts).replace("; ", "\n"))
    (folder / "probes.h").write_text("".join(f"PROBE({name})\n" for name in functions.values()))
    tables = [
        f'[kernels.{name}]\nfunction = "{functions[name]}_bytes"\nreference = "sigma_bytes"\n'
        "input_bytes = 8\noutput_bytes = 8\n"
        for name in kernels
    ]
    head = 'version = 1\nkind = "kernels"\nsources = ["sigma_ref.c"]\n'
    (folder / "sigma" / "algorithm.toml").write_text(head + "".join(tables))
    return _write_ise(folder, "sigma", ["sigma.S", "probe.c"], {}, "", ["sigma/algorithm.toml"])
