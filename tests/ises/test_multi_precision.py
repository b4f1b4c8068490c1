"""Operands in a manifest, fuzzing for carries, and the rows that `bench` offers. No RV64 core is needed."""

import itertools
import json
import random
import shutil

import pytest
from folders import TEST_DATA
from hypothesis import given
from hypothesis import strategies as st
from users_kernels import replace_once

from isecheck.backends.software import firmware, reference
from isecheck.errors import InputError
from isecheck.flows.bench import bench_jobs, long_jobs
from isecheck.readers.algorithm import load_algorithm, select
from isecheck.readers.manifest import load_ise
from isecheck.records.call import Call, Operation
from isecheck.records.operand import fitted
from isecheck.resources import ROOT
from isecheck.stages.fuzz.cases import plan

P = 2**255 - 19
UNIT = json.dumps([str(ROOT / "rtl" / "units" / name) for name in ("ise_pkg.sv", "ascon_unit.sv")])
SOURCES = json.dumps([str(path) for path in load_algorithm("x25519").sources])
MANIFEST = f"""version = 1
kind = "kernels"
sources = {SOURCES}
[arithmetic]
modulus = "{P:#x}"
radices = [32]
[operands]
number = {{ bytes = 32 }}
[kernels.mul]
function = "x25519_mul_bytes"
operands = ["number", "number"]
computes = "product"
output_bytes = 32
"""


def users_field(folder, drop_carry=0, manifest=MANIFEST):
    """A user's RV32 multiplication modulo 2^255 - 19."""
    (folder / "field").mkdir(parents=True)
    (folder / "field" / "algorithm.toml").write_text(manifest)
    shutil.copy(TEST_DATA / "multi_precision" / "mul25519.c", folder)
    (folder / "ise.toml").write_text(
        'version = 1\nkernels = ["kernels.toml"]\nalgorithms = ["field/algorithm.toml"]\n'
        f'[spec]\nbuiltin = "ascon"\n[rtl]\nsources = {UNIT}\ntop = "ascon_unit"\n'
    )
    (folder / "kernels.toml").write_text(
        'version = 1\n[[implementation]]\nalgorithm = "field"\nsources = ["mul25519.c"]\n'
        f"defines = {{ DROP_CARRY = {drop_carry} }}\n"
    )
    return folder


def vector(a, b, product):
    data, output = (a | b << 256).to_bytes(64, "little"), product.to_bytes(32, "little")
    fields = f'name = "{a} times {b}"\ninput = "{data.hex()}"\noutput = "{output.hex()}"\n'
    return f"[[kernels.mul.vectors]]\n{fields}"


def test_a_rare_dropped_carry_escapes_random_cases_but_not_fuzz(isecheck, tmp_path):
    (target,) = select(["field"], str(users_field(tmp_path / "faulty", drop_carry=1)))
    rng = random.Random(1)
    calls = [Call(Operation.KERNEL, rng.randbytes(64), kernel="mul") for _ in range(500)]
    on_core, expected = firmware.build(target).run(calls), reference.run(target.algorithm, calls)
    assert len(on_core.answers) == len(calls)
    assert [answer.output for answer in on_core.answers] == [answer.output for answer in expected.answers]

    run = isecheck("fuzz", "field", "--ise", "faulty", "--json")
    check = run.check("base/mul")
    assert (run.status, check["status"], check["blame"]) == (1, "fail", "kernel")
    assert check["cases"] < len(calls)


def test_the_same_kernel_passes_with_its_carry(isecheck, tmp_path):
    users_field(tmp_path / "sound")
    run = isecheck("fuzz", "field", "--ise", "sound", "--check", "mul", "--json")
    assert (run.status, run.statuses) == (0, {"base/mul": "pass"})


@pytest.mark.parametrize("on", ["ref", "core"])
def test_a_kernels_wrong_known_answer_fails(isecheck, tmp_path, on):
    users_field(tmp_path / "mine", manifest=MANIFEST + vector(2, 3, 6) + vector(6, 7, 41))
    run = isecheck("kat", "field", "--ise", "mine", "--on", on, "--json")
    (check,) = run.checks
    assert (run.status, check["cases"], check["wrong"]) == (1, 2, 1)
    assert check["counterexample"]["record"] == "6 times 7"


def test_a_slow_kernel_runs_only_when_named(isecheck, tmp_path):
    users_field(tmp_path / "mine", manifest=MANIFEST + "on_request = true\n" + vector(2, 3, 6))
    for command in (["fuzz"], ["kat", "--on", "core"]):
        run = isecheck(*command, "field", "--ise", "mine", "--json")
        assert (run.status, set(run.statuses.values())) == (3, {"skipped"})
    assert isecheck("fuzz", "field", "--ise", "mine", "--check", "mul", "--cases", 2).status == 0
    assert 'did you mean "mul"' in isecheck("fuzz", "field", "--ise", "mine", "--check", "mull").stderr


@pytest.mark.parametrize("algorithm", ["x25519", "csidh-512"])
def test_cases_keep_within_their_operands_and_reach_the_largest(algorithm):
    for kernel in load_algorithm(algorithm).kernels:
        cases = plan(load_algorithm(algorithm), kernel.name, seed=1)
        inputs = [case.call.message for case in (*cases.essential, *itertools.islice(cases.further, 100))]
        assert all(len(data) == kernel.input_bytes for data in inputs)
        assert all(fitted(kernel.operands, data) == data for data in inputs)
        assert fitted(kernel.operands, b"\xff" * kernel.input_bytes) in inputs


def test_factors_that_look_random_give_products_on_edges():
    cases = plan(load_algorithm("csidh-512"), "field-mul", seed=1)
    p, small = load_algorithm("csidh-512").arithmetic.modulus, set()
    for case in itertools.islice(cases.further, 200):
        a, b = (int.from_bytes(half, "little") for half in (case.call.message[:64], case.call.message[64:]))
        if all(200 < factor.bit_count() < 310 for factor in (a, b)):
            small |= {bits for bits in (512, 513) if 0 < a * b * pow(2, -bits, p) % p < 2**12}
    assert small == {512, 513}


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"number", "number"', '"number", "numbr"', 'did you mean "number"'),
        ('"number", "number"', '"number"', "needs 2 operands"),
        ("bytes = 32 }", 'bytes = 1, largest = "0x100" }', "does not fit in 1 bytes"),
        ("bytes = 32 }", "bytes = 32, largest = -1 }", "operands.number.largest"),
        ("bytes = 32 }", "bytes = 4096 }", "more than the limit"),
        ('modulus = "0x', 'modulus = "', "arithmetic.modulus"),
        ("radices = [32]", "radices = [0]", "arithmetic.radices"),
        ('"product"', '"product"\ninput_bytes = 60', "not the 64 bytes"),
        ('"product"', '"product"\nfactor = 3', "kernels.mul.factor"),
        ('"product"', '"product"\nvectors = [{ input = "00", output = "00" }]', "must be 64 bytes"),
    ],
)
def test_a_bad_manifest_names_the_key(tmp_path, old, new, message):
    replace_once(users_field(tmp_path) / "field" / "algorithm.toml", old, new)
    with pytest.raises(InputError, match=message):
        load_algorithm(str(tmp_path / "field"))


@given(
    modulus=st.integers(3, 2**130),
    largest=st.integers(0, 2**64 - 1) | st.integers(0, 3),
    count=st.integers(1, 3),
    radix=st.integers(8, 64),
    computes=st.sampled_from(["sum", "difference", "product", "square", "remainder"]),
    montgomery=st.booleans(),
)
def test_any_manifest_that_loads_gives_cases(
    tmp_path_factory, modulus, largest, count, radix, computes, montgomery
):
    path = tmp_path_factory.mktemp("field") / "algorithm.toml"
    operands = ["n"] * (1 if computes in ("square", "remainder") else 2)
    path.write_text(
        f'version = 1\nkind = "kernels"\nsources = {SOURCES}\n'
        f'[arithmetic]\nmodulus = "{modulus:#x}"\nradices = [{radix}]\n'
        f"montgomery = {json.dumps(montgomery)}\n"
        f'[operands.n]\nbytes = 8\nlargest = "{largest:#x}"\ncount = {count}\nradix = {radix}\n'
        f'[kernels.k]\nfunction = "f"\noperands = {operands}\ncomputes = "{computes}"\noutput_bytes = 1\n'
    )
    algorithm = load_algorithm(str(path))
    cases = plan(algorithm, "k", seed=1)
    for case in (*cases.essential, *itertools.islice(cases.further, 30)):
        assert fitted(algorithm.kernels[0].operands, case.call.message) == case.call.message


def rows(jobs):
    return [check.to_json() for job in jobs for check in job.expected_checks()]


def test_bench_names_the_form_and_leaves_the_group_action_until_asked():
    usual, every = (rows(bench_jobs(["csidh-512"], "mp-full", every=flag)) for flag in (False, True))
    assert [row["work"] for row in usual] == ["field-mul", "ladder-step"]
    assert len(every) == 11
    assert {(row["ise"], row["form"]) for row in every} == {("mp-full", "mp-full-two-stage")}
    (job,) = long_jobs(load_ise("mp-reduced"))
    assert (list(job.sides), job.rivals) == (["ise"], ())
    (action,) = rows([job])
    assert (action["work"], action["published_ise_cycles"]) == ("group-action", 411_100_000)
    assert long_jobs(load_ise("ascon")) == []


def test_a_form_must_have_the_same_specification(tmp_path):
    other = json.dumps(str(ROOT / "specs" / "examples" / "sparkle-pipelined"))
    with (users_field(tmp_path) / "ise.toml").open("a") as manifest:
        manifest.write(f"[bench]\nform = {other}\n")
    with pytest.raises(InputError, match="another specification"):
        bench_jobs(["ascon-128-v12"], str(tmp_path))
