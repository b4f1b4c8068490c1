"""The ratified scalar crypto ISEs, and the algorithms that they are for."""

import hashlib
import json
import random

import pytest
from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes
from isolation import edited

from isecheck.backends.software import reference
from isecheck.errors import InputError
from isecheck.readers.algorithm import implementations_for, load_algorithm
from isecheck.readers.manifest import load_ise
from isecheck.records.call import Call, Operation
from isecheck.stages.kat import layout

EXTENSIONS = ("zbkb", "zbkc", "zbkx", "zknd", "zkne", "zknh", "zksed", "zksh")
RATIFIED = [f"{name}{suffix}" for name in EXTENSIONS for suffix in ("", "-rv64")]
HASHES = {"sha-256": "sha256", "sha-512": "sha512", "sm3": "sm3"}
# NIST's examples for FIPS 180-4, and annex A of GB/T 32905.
EXAMPLES = [
    ("sha-256", b"abc", "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"),
    (
        "sha-256",
        b"abcdbcdecdefdefgefghfghighijhijkijkljklmklmnlmnomnopnopq",
        "248d6a61d20638b8e5c026930c3e6039a33ce45964ff2167f6ecedd419db06c1",
    ),
    (
        "sha-512",
        b"abc",
        "ddaf35a193617abacc417349ae20413112e6fa4e89a97ea20a9eeee64b55d39a"
        "2192992a274fc1a836ba3c23a3feebbd454d4423643ce80e2a9ac94fa54ca49f",
    ),
    ("sm3", b"abc", "66c7f0f462eeedd9d1f2d46bdc10e4e24167c4875cf2f7a2297da02b8f4ba8e0"),
    ("sm3", b"abcd" * 16, "debe9ff92275b8a138604889c18e5a4d6fdb70e5387e5765293dcba39c0c5732"),
]


def outputs(algorithm, calls):
    batch = reference.run(load_algorithm(algorithm), calls)
    assert batch.fault is None
    return [answer.output for answer in batch.answers]


@pytest.mark.parametrize(("name", "message", "digest"), EXAMPLES)
def test_a_hash_gives_the_example_of_its_standard(name, message, digest):
    assert outputs(name, [Call(Operation.HASH, message)]) == [bytes.fromhex(digest)]


@pytest.mark.parametrize("name", HASHES)
def test_a_hash_and_its_pin_agree_with_hashlib(name):
    if HASHES[name] not in hashlib.algorithms_available:
        pytest.skip(f"this Python's hashlib lacks {name}")
    algorithm, seeded = load_algorithm(name), random.Random(1)

    def digests(calls):
        return [hashlib.new(HASHES[name], call.message).digest() for call in calls]

    pinned = layout.inputs(algorithm)
    assert (
        layout.sha256(layout.file_text(algorithm, pinned, digests(pinned))) == algorithm.known_answers.sha256
    )
    calls = [Call(Operation.HASH, seeded.randbytes(seeded.randrange(20_000))) for _ in range(50)]
    assert outputs(name, calls) == digests(calls)


@pytest.mark.parametrize(
    ("name", "kernel", "cipher", "way"),
    [
        ("sm4", "kernel", algorithms.SM4, Cipher.encryptor),
        ("sm4", "inverse", algorithms.SM4, Cipher.decryptor),
        ("aes-128-decrypt", "kernel", algorithms.AES, Cipher.decryptor),
    ],
    ids=["sm4", "sm4-inverse", "aes-128-decrypt"],
)
def test_a_block_cipher_agrees_with_an_independent_library(name, kernel, cipher, way):
    seeded = random.Random(1)
    inputs = [seeded.randbytes(32) for _ in range(200)]
    expected = [way(Cipher(cipher(data[16:]), modes.ECB())).update(data[:16]) for data in inputs]
    assert outputs(name, [Call(Operation.KERNEL, data, kernel=kernel) for data in inputs]) == expected


@pytest.mark.parametrize("name", RATIFIED)
def test_each_has_kernels_of_its_own_width(name):
    ise = load_ise(name)
    assert {one.xlen for one in implementations_for(ise)} == {64 if name.endswith("-rv64") else 32}


def test_a_users_rv64_unit_gets_the_rv64_kernels(tmp_path):
    (tmp_path / "ise.toml").write_text('version = 1\nxlen = 64\n[spec]\nbuiltin = "zknh"\n')
    found = [(one.algorithm.name, one.name) for one in implementations_for(load_ise(str(tmp_path)))]
    assert found == [("sha-256", "zknh-rv64"), ("sha-512", "zknh-rv64")]


@pytest.mark.parametrize(
    ("name", "signed", "wrong"),
    [
        ("zksh", "signed'(result)", {"sm3p0", "sm3p1"}),
        pytest.param("zksed", "signed'(result)", {"sm4ed", "sm4ks"}, marks=pytest.mark.nightly),
        pytest.param(
            *("zknh", "signed'(terms256[t])", {"sha256sig0", "sha256sig1", "sha256sum0", "sha256sum1"}),
            marks=pytest.mark.nightly,
        ),
    ],
)
def test_an_rv64_unit_that_does_not_extend_the_sign_is_refuted(isecheck, tmp_path, name, signed, wrong):
    *packages, unit = load_ise(name).rtl.sources
    text = edited(unit.read_text(), {signed: f"un{signed}", "XLEN = 32": "XLEN = 64"})
    (tmp_path / "unit.sv").write_text(text)
    files = [word for file in (*packages, "unit.sv") for word in ("--rtl", file)]
    run = isecheck("prove", f"{name}-rv64", *files, "--json")
    assert {check for check, status in run.statuses.items() if status != "proved"} == wrong
    for check in wrong:
        found = run.check(check)["counterexample"]
        assert int(found["expected"], 16) == int(found["actual"], 16) | 0xFFFF_FFFF << 32


@pytest.mark.nightly
@pytest.mark.parametrize("name", [name for name in RATIFIED if name != "zbkb"])
def test_the_whole_chain_passes(isecheck, name):
    run = isecheck("verify", name, "--json")
    assert run.status == 0
    passed = {check["stage"] for check in run.checks if check["status"] in ("pass", "proved")}
    assert passed >= {"prove", "archtest", "kat", "fuzz"}


def several(folder, names, head=""):
    (folder / "ise.toml").write_text(f"version = 1\n{head}\n[spec]\nbuiltin = {json.dumps(names)}\n")
    return load_ise(str(folder))


def test_a_list_of_built_in_ises_has_each_file_once_and_all_their_kernels(tmp_path):
    ise = several(tmp_path, ["zkne-rv64", "zknd-rv64", "zksh-rv64"])
    assert (ise.xlen, ise.reuses) == (64, ("zkne", "zknd", "zksh"))
    assert [file.stem for file in ise.sail.sources][2:] == ["aes_key_schedule", "zkne", "zknd", "zksh"]
    assert {one.algorithm.name for one in implementations_for(ise)} >= {"aes-128", "aes-128-decrypt", "sm3"}


@pytest.mark.parametrize(
    ("names", "cause"),
    [
        ([], '"spec.builtin" is empty'),
        (["zkne", "zknhh"], 'did you mean "zknh"'),
        (["zkne", "zknd-rv64"], '"xlen" is missing, and the ISEs under "spec.builtin" differ'),
    ],
)
def test_a_bad_list_is_refused(tmp_path, names, cause):
    with pytest.raises(InputError, match=cause):
        several(tmp_path, names)


@pytest.mark.nightly
def test_one_unit_for_several_ises_goes_through_the_chain(isecheck, tmp_path):
    names = ["zbkx", "zksh"]
    several(tmp_path, names)
    (tmp_path / "both.sv").write_text(
        "module both(input [31:0] insn_i, rs1_i, rs2_i, output claim_o, output [31:0] rd_o);\n"
        "  wire [1:0] claims; wire [31:0] x, h;\n"
        "  zbkx_unit zbkx(.*, .claim_o(claims[0]), .rd_o(x));\n"
        "  zksh_unit zksh(.*, .claim_o(claims[1]), .rd_o(h));\n"
        "  assign claim_o = |claims, rd_o = claims[0] ? x : h;\nendmodule\n"
    )
    files = dict.fromkeys([*(file for name in names for file in load_ise(name).rtl.sources), "both.sv"])
    options = [word for file in files for word in ("--rtl", file)]
    run = isecheck("prove", ".", *options, "--top", "both", "--json")
    assert run.statuses == dict.fromkeys(["xperm4", "xperm8", "sm3p0", "sm3p1", "decode"], "proved")
    run = isecheck("prove", ".", *options, "--top", "zksh_unit", "--json")
    assert {name for name, status in run.statuses.items() if status == "proved"} == {"sm3p0", "sm3p1"}
    assert isecheck("kat", "sm3", "--on", "core", "--ise", ".", *options, "--top", "both").status == 0
