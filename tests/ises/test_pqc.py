"""The pqc ISE, and the transforms of ML-KEM and ML-DSA that run on it."""

import random

import pytest
from units import planted

from isecheck.backends import sail
from isecheck.backends.software import reference
from isecheck.readers.algorithm import load_algorithm
from isecheck.readers.manifest import load_ise
from isecheck.records.call import Call, Operation
from isecheck.records.instruction import Operands

# The modulus, the root of unity, the layers, and the bytes of a coefficient: FIPS 203 and 204.
RINGS = {"ml-kem-ntt": (3329, 17, 7, 2), "ml-dsa-ntt": (8380417, 1753, 8, 4)}
MEANINGS = {
    "add": lambda a, b, c: a + b,
    "sub": lambda a, b, c: a - b,
    "mul": lambda a, b, c: a * b,
    "muladd": lambda a, b, c: c + a * b,
    "mulsub": lambda a, b, c: c - a * b,
    "submul": lambda a, b, c: (a - b) * c,
}


def called(name, kernel, *polynomials):
    size = RINGS[name][3]
    data = b"".join(c.to_bytes(size, "little") for f in polynomials for c in f)
    (answer,) = reference.run(load_algorithm(name), [Call(Operation.KERNEL, data, kernel=kernel)]).answers
    return [int.from_bytes(answer.output[at : at + size], "little") for at in range(0, 256 * size, size)]


def drawn(q, seed):
    return random.Random(seed).choices(range(q), k=256)


@pytest.mark.parametrize("name", RINGS)
def test_the_transform_gives_the_remainders_that_the_standard_defines(name):
    q, root, layers, _ = RINGS[name]
    f, degree, expected = drawn(q, 1), 256 >> layers, []
    for i in range(1 << layers):
        gamma = pow(root, 2 * int(f"{i:0{layers}b}"[::-1], 2) + 1, q)
        expected += [sum(c * pow(gamma, j, q) for j, c in enumerate(f[k::degree])) % q for k in range(degree)]
    assert called(name, "ntt", f) == expected
    assert called(name, "inverse-ntt", expected) == f


@pytest.mark.parametrize("name", RINGS)
def test_the_three_kernels_multiply_in_the_ring(name):
    q = RINGS[name][0]
    f, g = drawn(q, 2), drawn(q, 3)
    product = [sum(f[i] * g[k - i] * (1 if i <= k else -1) for i in range(256)) % q for k in range(256)]
    transformed = called(name, "pointwise", called(name, "ntt", f), called(name, "ntt", g))
    assert called(name, "inverse-ntt", transformed) == product


def test_the_sail_agrees_with_pythons_integers():
    ise, draw = load_ise("pqc"), random.Random(4)
    instructions = sail.table(ise).instructions
    assert len(instructions) == 2 * len(MEANINGS)
    for instruction in instructions:
        ring, operation = instruction.mnemonic.split(".")
        q, pitch = {"kem": (3329, 16), "dsa": (8380417, 32)}[ring]
        word, mask = instruction.encode(instruction.variants[0]), (1 << q.bit_length()) - 1
        rows = [[draw.choice([0, 2**64 - 1, *[draw.getrandbits(64)] * 4]) for _ in "abc"] for _ in range(60)]
        expected = [
            sum(MEANINGS[operation](*(v >> at & mask for v in row)) % q << at for at in range(0, 64, pitch))
            for row in rows
        ]
        assert sail.model(ise).evaluate([Operands(word, *row) for row in rows]) == expected


@pytest.mark.nightly
def test_it_goes_through_the_whole_chain_and_is_faster(isecheck):
    assert isecheck("verify", "pqc").status == 0
    run = isecheck("bench", *RINGS, "--no-area", "--json")
    assert len(run.checks) == 6
    assert all(check["ise_cycles"] < check["base_cycles"] for check in run.checks)


@pytest.mark.nightly
def test_a_remainder_that_may_equal_the_modulus_is_refuted(isecheck, tmp_path):
    run = isecheck(
        "prove", "pqc", *planted(tmp_path, "pqc", {"value >= sum_t'(Q)": "value > sum_t'(Q)"}), "--json"
    )
    assert run.statuses["dsa.add"] == run.statuses["kem.mul"] == "fail"
