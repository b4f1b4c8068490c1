"""The software baselines: against the figures of Campos et al., published files and other libraries."""

import hashlib
import random
import tomllib

import pytest
from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes

from isecheck.backends.software import firmware, reference
from isecheck.flows import verify
from isecheck.flows.nightly import nightly_jobs
from isecheck.readers.algorithm import all_implementations, load_algorithm, select
from isecheck.readers.manifest import load_ise
from isecheck.records.call import Call, Operation
from isecheck.resources import ROOT
from isecheck.stages import fuzz

PAPER = tomllib.loads((ROOT / "arch-tests" / "published-baselines.toml").read_text(encoding="utf-8"))
del PAPER["version"]
TARGETS = {
    name: {work: row["ovpsim"]["figure"] for work, row in works.items() if "ovpsim" in row}
    for name, works in PAPER.items()
    if any("ovpsim" in row for row in works.values())
}
FASTEST = {
    "gimli-cipher": "base",
    "gimli-hash": "base",
    "saturnin-ctr-cascade": "base",
    "saturnin-hash": "base",
    "elephant-delirium": "base-x4",
}


def implementations_of(algorithm):
    return {
        one.name: one for one in all_implementations() if (one.algorithm.name, one.xlen) == (algorithm, 32)
    }


def plain_names_of(algorithm):
    return [name for name, one in implementations_of(algorithm).items() if "base-" in name and not one.needs]


def kernel_runner(algorithm, implementation):
    """Maps inputs to outputs, on the reference C if no implementation is named."""
    program = firmware.build(*select([algorithm], implementation)) if implementation else None

    def run(kernel, inputs):
        calls = [Call(Operation.KERNEL, data, kernel=kernel) for data in inputs]
        batch = program.run(calls) if program else reference.run(load_algorithm(algorithm), calls)
        assert batch.fault is None
        assert [answer.damage for answer in batch.answers] == [()] * len(calls)
        return [answer.output for answer in batch.answers]

    return run


def test_each_algorithm_of_the_paper_is_there_in_c_and_in_assembly():
    assert len(PAPER) == 12
    for algorithm in PAPER:
        assert {"base-c", "base-asm"} <= set(plain_names_of(algorithm))
    aes = implementations_of("aes-128")
    assert {name for name, one in aes.items() if one.lookup_tables} == {"base", "base-c", "base-asm"}
    assert {"base-bs-c", "base-bs-asm"} < set(aes)


def test_each_figure_is_in_the_paper(shared):
    text = (shared / "papers" / "campos-2020-assembly-or-c.txt").read_text(encoding="utf-8")
    rows = [row for works in PAPER.values() for row in works.values()]
    figures = [entry["figure"] for row in rows for entry in row.values()]
    assert [figure for figure in figures if str(figure) not in text] == []


@pytest.mark.parametrize("work", sorted({work for works in TARGETS.values() for work in works}))
def test_plain_rv32imc_retires_no_more_instructions_than_the_papers_best(isecheck, work):
    targets = {algorithm: works[work] for algorithm, works in TARGETS.items() if work in works}
    run = isecheck("bench", *targets, "--ise", "base-asm", "--isa", "plain", "--work", work, "--json")
    assert {(check["status"], check["isa"]) for check in run.checks} == {("pass", "plain")}
    ours = {check["algorithm"]: check["base_instructions"] for check in run.checks}
    assert {name: ours[name] for name, figure in targets.items() if ours[name] > figure} == {}


@pytest.mark.parametrize(
    ("implementation", "work", "names"),
    [
        ("base-c", "hash-33", ["gimli-hash", "saturnin-hash", "esch256", "xoodyak-hash"]),
        ("base-c", "encrypt-33", ["ascon-128-v12", "elephant-delirium"]),
        ("base-c-x2", "encrypt-33", ["saturnin-ctr-cascade"]),
    ],
)
def test_each_primitive_in_c_is_right_on_plain_rv32imc(isecheck, implementation, work, names):
    run = isecheck("bench", *names, "--ise", implementation, "--isa", "plain", "--work", work, "--json")
    assert {check["algorithm"]: check["status"] for check in run.checks} == dict.fromkeys(names, "pass")


def aes(key, mode, data):
    return Cipher(algorithms.AES(key), mode).encryptor().update(data)


@pytest.mark.parametrize("implementation", [None, *implementations_of("aes-128")])
def test_aes_agrees_with_an_independent_library(implementation):
    run, randbytes = kernel_runner("aes-128", implementation), random.Random(1).randbytes
    inputs = [bytes(32), b"\xff" * 32, *(randbytes(32) for _ in range(4))]
    expected = [aes(data[16:], modes.ECB(), data[:16]) for data in inputs]
    assert run("kernel", inputs) == run("key-schedule", inputs) == expected

    # The counter carries through three bytes.
    first, key, text = randbytes(13) + b"\xff\xff\xfe", randbytes(16), randbytes(2048)
    assert run("ctr-2048", [first + key + text]) == [aes(key, modes.CTR(first), text)]

    # Its 32 bits wrap without a carry, where the library's 128 would not.
    counters = b"".join(first[:12] + (n % 2**32).to_bytes(4, "big") for n in range(-1, 3))
    assert run("ctr-64", [counters[:16] + key + bytes(64)]) == [aes(key, modes.ECB(), counters)]


def sponge(permute, rate, suffix, message, size):
    padded = bytearray(message + bytes([suffix]) + bytes(-(len(message) + 1) % rate))
    padded[-1] ^= 0x80
    state = bytes(200)
    for at in range(0, len(padded), rate):
        block = padded[at : at + rate].ljust(200, b"\0")
        state = permute(bytes(a ^ b for a, b in zip(state, block, strict=True)))
    output = state[:rate]
    while len(output) < size:
        state = permute(state)
        output += state[:rate]
    return output[:size]


@pytest.mark.parametrize("implementation", [None, *implementations_of("keccak-f1600")])
def test_sha3_and_shake_over_our_keccak_agree_with_hashlib(implementation):
    run, message = kernel_runner("keccak-f1600", implementation), random.Random(1).randbytes(140)

    def permute(state):
        return run("kernel", [state])[0]

    assert sponge(permute, 136, 0x06, message, 32) == hashlib.sha3_256(message).digest()
    assert sponge(permute, 168, 0x1F, message, 336) == hashlib.shake_128(message).digest(336)


@pytest.mark.nightly
@pytest.mark.parametrize(("algorithm", "implementation"), FASTEST.items())
def test_whole_files_on_the_core(isecheck, algorithm, implementation):
    run = isecheck("kat", algorithm, "--on", "core", "--ise", implementation, "--json")
    (check,) = run.checks
    assert (check["status"], check["sha256"]) == ("pass", load_algorithm(algorithm).known_answers.sha256)


@pytest.mark.nightly
@pytest.mark.parametrize(
    "compiler", ["clang", pytest.param("gcc", marks=pytest.mark.from_debian("riscv-gcc"))]
)
@pytest.mark.parametrize("algorithm", PAPER)
def test_plain_builds_pass_fuzzing_in_constant_time(isecheck, algorithm, compiler):
    for name in plain_names_of(algorithm):
        run = isecheck("fuzz", algorithm, "--ise", name, "--isa", "plain", "--compiler", compiler, "--json")
        has_tables = bool(implementations_of(algorithm)[name].lookup_tables)
        others = [(check["status"], check["name"]) for check in run.checks if check["status"] != "pass"]
        assert [status for status, _ in others] == ["skipped"] * has_tables
        assert all("constant-time" in check for _, check in others)
        assert any("constant-time" in check["name"] for check in run.checks)


def test_verify_leaves_the_rival_baselines_to_the_night(tmp_path):
    def names(jobs):
        return {job.target.implementation.name for job in jobs if isinstance(job, fuzz.FuzzJob)}

    zbkb = load_ise("zbkb")
    by_day, by_night = names(verify.jobs_on_the_core(zbkb)), names(nightly_jobs([zbkb], 1, tmp_path))
    assert {"base", "base-fs"} <= by_day <= by_night
    assert {"base-asm", "base-c"} <= by_night - by_day
