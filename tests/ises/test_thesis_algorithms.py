"""The arithmetic of NTRU Prime, ThreeBears and SIKE, against Python's integers and on the core."""

import itertools
import random

import pytest

from isecheck.backends.software import reference
from isecheck.readers.algorithm import load_algorithm
from isecheck.records.call import Call, Operation
from isecheck.stages.fuzz.carries import Carries

DEGREE, X, BEAR, SIKE = 653, 2**1560, 2**3120 - 2**1560 - 1, 2**250 * 3**159 - 1


def numbers(data, size):
    return [int.from_bytes(data[at : at + size], "little") for at in range(0, len(data), size)]


def ring_product(f, g, modulus):
    """As one product of integers, with 64 bits to a coefficient."""
    left, right = (sum(c % modulus << 64 * i for i, c in enumerate(one)) for one in (f, g))
    high, low = divmod(left * right, 1 << 64 * DEGREE)
    return [c % modulus for c in numbers((low + high + (high << 64)).to_bytes(8 * DEGREE, "little"), 8)]


def mac(r, a, b):
    return [(r + a * b * pow(X, -1, BEAR)) % BEAR]


def fp2_product(a0, a1, b0, b1):
    return [part * pow(2, -510, SIKE) % SIKE for part in (a0 * b0 - a1 * b1, a0 * b1 + a1 * b0)]


MEANINGS = {
    ("sntrup653", "rq-mul"): (
        2,
        lambda data: ring_product(numbers(data[:-DEGREE], 2), [c - 1 for c in data[-DEGREE:]], 4621),
    ),
    ("sntrup653", "r3-mul"): (1, lambda data: ring_product(data[:DEGREE], data[DEGREE:], 3)),
    ("threebears", "mac"): (390, lambda data: mac(*numbers(data, 390))),
    ("sikep503", "fp2-mul"): (64, lambda data: fp2_product(*numbers(data, 64))),
    ("sikep503", "fp2-sqr"): (64, lambda data: fp2_product(*numbers(data, 64) * 2)),
}


@pytest.mark.parametrize(("name", "kernel"), MEANINGS)
def test_the_reference_agrees_with_pythons_integers(name, kernel):
    algorithm, (size, meaning) = load_algorithm(name), MEANINGS[name, kernel]
    cases = Carries(algorithm.arithmetic, algorithm.kernel(kernel), random.Random(1))
    inputs = [*cases.corners(), *itertools.islice(cases.endless(), 24)]
    batch = reference.run(algorithm, [Call(Operation.KERNEL, data, kernel=kernel) for data in inputs])
    assert [numbers(answer.output, size) for answer in batch.answers] == list(map(meaning, inputs))


def test_the_manifests_have_the_primes():
    assert [load_algorithm(name).arithmetic.modulus for name in ("threebears", "sikep503")] == [BEAR, SIKE]


@pytest.mark.nightly
@pytest.mark.parametrize("name", ["sntrup653", "threebears", "sikep503"])
def test_the_kernels_pass_and_the_ise_is_faster(isecheck, name):
    assert isecheck("fuzz", name).status == 0
    run = isecheck("bench", name, "--json")
    assert run.status == 0
    assert all(check["ise_cycles"] < check["base_cycles"] for check in run.checks)
