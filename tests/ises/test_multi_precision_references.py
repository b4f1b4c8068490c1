"""The reference C of X25519 and CSIDH-512, against other implementations and big integers."""

import math
import random

import pytest
from cryptography.hazmat.primitives.asymmetric.x25519 import X25519PrivateKey, X25519PublicKey

from isecheck.backends.software import reference
from isecheck.readers.algorithm import load_algorithm
from isecheck.records.call import Call, Operation
from isecheck.stages.fuzz.cases import plan

Q = 2**255 - 19
PRIMES = [n for n in range(3, 374) if all(n % d for d in range(2, n))] + [587]
P = 4 * math.prod(PRIMES) - 1
# The u-coordinates of the points of order 2, 4 and 8, on the curve and its twist.
LOW_ORDER = [
    *(0, 1, Q - 1),
    325606250916557431795983626356110631294008115727848805560023387167927233504,
    39382357235489614581723060781553021112529911719440698176882885853963445705823,
]


def encode(size, *numbers):
    return b"".join(number.to_bytes(size, "little") for number in numbers)


def decode(size, data):
    return [int.from_bytes(data[at : at + size], "little") for at in range(0, len(data), size)]


def run(algorithm, kernel, inputs, sanitize=False):
    calls = [Call(Operation.KERNEL, data, kernel=kernel) for data in inputs]
    batch = reference.run(load_algorithm(algorithm), calls, sanitize)
    assert batch.fault is None
    assert not any(answer.damage for answer in batch.answers)
    return [answer.output for answer in batch.answers]


def fuzzed(algorithm, kernel):
    cases = plan(load_algorithm(algorithm), kernel, seed=3)
    return [case.call.message for case in (*cases.essential, *(next(cases.further) for _ in range(150)))]


def library_x25519(scalar, u):
    try:
        return X25519PrivateKey.from_private_bytes(scalar).exchange(X25519PublicKey.from_public_bytes(u))
    except ValueError:
        # The library refuses to give out the secret that is all zeros.
        return bytes(32)


def test_kat_runs_the_vectors_of_rfc_7748(isecheck):
    (check,) = isecheck("kat", "x25519", "--json").checks
    assert (check["status"], check["cases"]) == ("pass", 7)
    for _, data, output in load_algorithm("x25519").kernel("scalar-mul").vectors:
        assert library_x25519(data[:32], data[32:]) == output


def test_x25519_matches_the_library_on_awkward_points():
    rng = random.Random(1)
    low = [u + extra for u in LOW_ORDER for extra in (0, 2**255)] + [Q, Q + 1, Q + 2**255]
    non_canonical = [u + top for u in range(Q + 2, 2**255) for top in (0, 2**255)]
    inputs = [rng.randbytes(32) + encode(32, u) for u in low + non_canonical]
    inputs += [rng.randbytes(64) for _ in range(30)] + fuzzed("x25519", "scalar-mul")[:50]
    outputs = run("x25519", "scalar-mul", inputs)
    assert outputs == [library_x25519(data[:32], data[32:]) for data in inputs]
    assert set(outputs[: len(low)]) == {bytes(32)}
    assert bytes(32) not in outputs[len(low) : len(low) + len(non_canonical)]


FIELD = {
    "add": lambda a, b: a + b,
    "sub": lambda a, b: a - b,
    "mul": lambda a, b: a * b,
    "sqr": lambda a: a * a,
    "mul-a24": lambda a: 121665 * a,
}


@pytest.mark.parametrize("name", FIELD)
def test_the_field_of_x25519_in_both_radices(name):
    def limbs(data):
        return sum(limb << 51 * n for n, limb in enumerate(decode(8, data)))

    def numbers(kernel, data):
        raw = kernel.startswith("limbs")
        return [limbs(data[at : at + 40]) for at in range(0, len(data), 40)] if raw else decode(32, data)

    for kernel in (f"field-{name}", f"limbs-{name}"):
        inputs = fuzzed("x25519", kernel)
        expected = [encode(32, FIELD[name](*numbers(kernel, data)) % Q) for data in inputs]
        assert run("x25519", kernel, inputs, sanitize=True) == expected


@pytest.mark.parametrize(
    ("kernel", "size", "function"),
    [
        *((f"field-{name}", 64, FIELD[name]) for name in ("add", "sub", "mul", "sqr")),
        ("integer-mul", 64, FIELD["mul"]),
        ("integer-sqr", 64, FIELD["sqr"]),
        ("fast-reduction", 64, int),
        ("montgomery-reduction", 128, int),
    ],
)
def test_the_field_of_csidh(kernel, size, function):
    inputs = fuzzed("csidh-512", kernel)
    exact = [function(*decode(size, data)) for data in inputs]
    expected = [encode(128, n) if kernel.startswith("integer") else encode(64, n % P) for n in exact]
    assert run("csidh-512", kernel, inputs, sanitize=True) == expected


def test_the_manifests_have_the_right_primes():
    assert [load_algorithm(name).arithmetic.modulus for name in ("x25519", "csidh-512")] == [Q, P]


def chord_and_tangent(a, first, second):
    """The group law in affine x and y. None is the point at infinity."""
    if first is None or second is None:
        return first or second
    (x1, y1), (x2, y2) = first, second
    if x1 == x2 and (y1 + y2) % P == 0:
        return None
    rise, span = (3 * x1 * x1 + 2 * a * x1 + 1, 2 * y1) if x1 == x2 else (y2 - y1, x2 - x1)
    slope = rise * pow(span, -1, P) % P
    x = (slope * slope - a - x1 - x2) % P
    return x, (slope * (x1 - x) - y1) % P


def times(a, k, point):
    result = None
    for bit in f"{k:b}":
        result = chord_and_tangent(a, result, result)
        result = chord_and_tangent(a, result, point) if bit == "1" else result
    return result


def random_point(a, rng):
    while True:
        x = rng.randrange(P)
        y = pow(square := (x**3 + a * x * x + x) % P, (P + 1) // 4, P)
        if y * y % P == square:
            return x, y


def test_csidhs_curve_arithmetic_is_the_group_law():
    rng = random.Random(2)

    def projective(value):
        scale = rng.randrange(1, P)
        return encode(64, value * scale % P, scale)

    def affine(kernel, *parts):
        numbers = decode(64, run("csidh-512", kernel, [b"".join(map(projective, parts))])[0])
        return [x * pow(z, -1, P) % P for x, z in zip(numbers[::2], numbers[1::2], strict=True)]

    for a in (0, 6, *(rng.randrange(P) for _ in range(4))):
        p, q = random_point(a, rng), random_point(a, rng)
        twice, total, difference = (chord_and_tangent(a, p, r)[0] for r in (p, q, (q[0], -q[1] % P)))
        assert affine("point-double", p[0], a) == [twice]
        assert affine("point-add", p[0], q[0], difference) == [total]
        assert affine("ladder-step", p[0], q[0], difference, a) == [twice, total]


def act(a, exponents):
    (output,) = run("csidh-512", "group-action", [encode(64, a) + bytes(e + 5 for e in exponents)])
    return decode(64, output[:64])[0] if output[64] else None


@pytest.mark.parametrize("prime", [3, 587])
def test_one_step_of_the_action_is_velus_isogeny(prime):
    """Vélu's formulas for y^2 = x^3 + x give a curve y^2 = x^3 + ax + b, with the same j-invariant."""
    rng, generator = random.Random(prime), None
    while generator is None:
        generator = times(0, (P + 1) // prime, random_point(0, rng))
    a, b, point = 1, 0, generator
    for _ in range(prime // 2):
        x, y = point
        a, b = a - 5 * (6 * x * x + 2), b - 7 * (4 * y * y + x * (6 * x * x + 2))
        point = chord_and_tangent(0, point, generator)
    step = [int(other == prime) for other in PRIMES]
    image = act(0, step)
    velus = 1728 * 4 * a**3 * pow(4 * a**3 + 27 * b * b, -1, P)
    assert (256 * (image**2 - 3) ** 3 * pow(image**2 - 4, -1, P) - velus) % P == 0
    # The twist has that j-invariant too. Twisting changes whether ab is a square.
    short_a, short_b = (3 - image**2) * pow(3, -1, P), image * (2 * image**2 - 9) * pow(27, -1, P)
    assert pow(a * b * short_a * short_b, (P - 1) // 2, P) == 1
    assert act(0, [-e for e in step]) == P - image


def test_two_parties_reach_one_secret():
    rng = random.Random(3)
    alice, bob = ([rng.randint(-5, 5) for _ in PRIMES] for _ in range(2))
    public = act(0, alice), act(0, bob)
    secret = act(public[0], bob)
    assert secret == act(public[1], alice)
    assert len({0, None, secret, *public}) == 5
    assert times(secret, P + 1, random_point(secret, rng)) is None


@pytest.mark.parametrize("key", [1, 2, P - 2, P, P + 6, 2**512 - 1])
def test_an_invalid_public_key_is_refused(key):
    assert act(key, [0] * len(PRIMES)) is None
