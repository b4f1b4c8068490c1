"""The X25519 and CSIDH-512 kernels on the RV64 core."""

import collections
import itertools
import json
import random
import shutil

import pytest
from users_kernels import replace_once

from isecheck.backends.software import firmware, reference
from isecheck.readers.algorithm import select
from isecheck.records.call import Call, Operation
from isecheck.resources import ROOT
from isecheck.stages.fuzz.cases import plan

pytestmark = pytest.mark.nightly

SLTU_MASK, SLTU = 0xFE00_707F, 0x0000_3033


def outputs(runner, calls):
    batch = runner.run(calls)
    assert batch.fault is None
    assert not any(answer.damage for answer in batch.answers)
    return [answer.output for answer in batch.answers]


def test_no_published_row_is_slower(isecheck):
    works = [word for work in ("field-mul", "scalar-mul", "ladder-step") for word in ("--work", work)]
    run = isecheck("bench", "x25519", "csidh-512", *works, "--json")
    assert (run.status, len(run.checks)) == (0, 10)
    for row in run.checks:
        assert row["form"] == f"{row['ise']}-two-stage"
        assert row["ise_cycles"] < row["base_cycles"] <= row["published_base_cycles"]
        assert row["ise_cycles"] <= row["published_ise_cycles"]


@pytest.mark.parametrize("ise", ["mp-full", "mp-reduced"])
def test_the_group_action_with_tiny_exponents(ise):
    (target,) = select(["csidh-512"], ise)
    exponents = bytes([6, 4, 6, *[5] * 70, 4])
    # The curve A = 6 is supersingular, and A = 1 is not.
    inputs = [key.to_bytes(64, "little") + exponents for key in (6, 1)]
    calls = [Call(Operation.KERNEL, data, kernel="group-action") for data in inputs]
    expected = outputs(reference.build(target.algorithm), calls)
    assert [output[64] for output in expected] == [1, 0]
    assert outputs(firmware.build(target), calls) == expected


@pytest.mark.parametrize(
    ("algorithm", "kernel"),
    [
        *(("x25519", f"field-{name}") for name in ("add", "sub", "mul", "sqr", "mul-a24")),
        *(("csidh-512", name) for name in ("field-add", "field-sub", "fast-reduction")),
        *(("csidh-512", name) for name in ("integer-mul", "integer-sqr", "montgomery-reduction")),
    ],
)
def test_the_first_cases_set_every_carry(algorithm, kernel):
    """In the base full-radix kernels, each carry is one sltu."""
    (target,) = select([algorithm], "base-full")
    program, cases = firmware.build(target), plan(target.algorithm, kernel, seed=1)
    results = collections.defaultdict(set)
    for case in (*cases.essential, *itertools.islice(cases.further, 130)):
        for step in program.trace([case.call]):
            if step.insn & SLTU_MASK == SLTU:
                results[program.program.locate(step.pc)].add(step.value)
        if results and all(len(values) == 2 for values in results.values()):
            return
    pytest.fail(f"never both set and clear: {[at for at, values in results.items() if len(values) < 2]}")


@pytest.mark.parametrize(
    ("form", "radix", "check", "old", "new"),
    [
        # The second wrap of a reduction, which random factors reach about once in 2^245.
        ("full", 64, "field-mul", "    r.add   SUM(0), SUM(0), \\amount\n", ""),
        # The scaled factor then overflows, but only if its limbs are unreduced.
        ("reduced", 51, "limbs-mul", "(5-5*USE_ISE)", "(1-USE_ISE)"),
    ],
)
def test_a_planted_fault_escapes_random_cases_but_not_fuzz(isecheck, tmp_path, form, radix, check, old, new):
    for family in ("x25519", "common"):
        shutil.copytree(ROOT / "arch-tests" / "kernels" / family, tmp_path / "mine" / family)
    replace_once(tmp_path / "mine" / "x25519" / f"field_{form}.S", old, new)
    unit = [
        str(ROOT / "rtl" / "units" / f"{name}.sv") for name in ("ise_pkg", "mp_full_terms", "mp_full_unit")
    ]
    (tmp_path / "mine" / "ise.toml").write_text(
        'version = 1\nkernels = ["x25519/kernels.toml"]\n[spec]\nbuiltin = "mp-full"\n'
        f'[rtl]\nsources = {json.dumps(unit)}\ntop = "mp_full_unit"\n'
    )
    (tmp_path / "mine" / "x25519" / "kernels.toml").write_text(
        'version = 1\n[[implementation]]\nalgorithm = "x25519"\nname = "mp-full"\nise = "mp-full"\n'
        f'sources = ["x25519.c", "bytes.c", "field_{form}.S", "probe.c"]\n'
        f"defines = {{ RADIX = {radix}, USE_ISE = {int(form == 'full')} }}\n"
    )
    (target,) = select(["x25519"], str(tmp_path / "mine"))
    rng = random.Random(1)
    calls = [Call(Operation.KERNEL, rng.randbytes(64), kernel="field-mul") for _ in range(500)]
    assert outputs(firmware.build(target), calls) == outputs(reference.build(target.algorithm), calls)

    run = isecheck("fuzz", "x25519", "--ise", "mine", "--check", check, "--json")
    assert (run.status, run.statuses, run.checks[0]["blame"]) == (1, {check: "fail"}, "kernel")


@pytest.mark.parametrize("ise", ["mp-full-two-stage", "mp-reduced-two-stage"])
def test_the_two_stage_units_give_the_vectors_of_rfc_7748(isecheck, ise):
    run = isecheck("kat", "x25519", "--on", "core", "--ise", ise, "--json")
    assert (run.status, run.checks[0]["cases"]) == (0, 7)
