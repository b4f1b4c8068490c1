"""NIST's files for AES and its Monte Carlo tests, in their layout but with answers from other libraries."""

import functools
import hashlib
import json
import random

import pytest
from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes
from hypothesis import given
from hypothesis import strategies as st
from test_known_answer_files import CLEAN, KEY, NONCE, TAG, read  # noqa: F401 - a fixture

from isecheck.backends.software import reference
from isecheck.errors import InputError
from isecheck.readers.algorithm import load_algorithm
from isecheck.stages.kat.evidence import from_file
from isecheck.stages.kat.trials import Session

# ruff: noqa: F811

IV, PLAIN = b"\xff" * 16, random.Random(1).randbytes(48)


def xor(one, other):
    return bytes(a ^ b for a, b in zip(one, other, strict=True))


def sealed(mode, plain=PLAIN):
    if mode in ("ECB", "CBC", "CTR"):
        chosen = modes.ECB() if mode == "ECB" else getattr(modes, mode)(IV)
        return Cipher(algorithms.AES(KEY), chosen).encryptor().update(plain)
    blocks, fed = [], IV
    for start in range(0, len(plain), 16):
        stream = sealed("ECB", fed)
        blocks.append(xor(stream, plain[start : start + 16]))
        fed = stream if mode == "OFB" else blocks[-1]
    return b"".join(blocks)


def aesvs(mode, plain=PLAIN, cipher=None, kind="MMT"):
    key = f"COUNT = 0\nKEY = {KEY.hex()}\n" + (f"IV = {IV.hex()}\n" if mode != "ECB" else "")
    texts = f"PLAINTEXT = {plain.hex()}\n", f"CIPHERTEXT = {(cipher or sealed(mode, plain)).hex()}\n"
    title = f"# CAVS 11.1\n# AESVS {kind} test data for {mode}\n# Key Length : 128\n\n"
    return f"{title}[ENCRYPT]\n\n{key}{texts[0]}{texts[1]}\n[DECRYPT]\n\n{key}{texts[1]}{texts[0]}"


def wrong(file, name="aes-128"):
    session = Session(reference.build(load_algorithm(name), False), 600)
    from_file(session, "file", file, None)
    return [finding.trial.record.name for finding in session.findings]


def changed(text, value):
    """One digit of the value's first place."""
    digits = value.hex()
    return text.replace(digits, digits[:-1] + "01"[digits[-1] == "0"], 1)


@pytest.mark.parametrize("mode", ["ECB", "CBC", "CFB128", "OFB", "CTR"])
def test_each_mode_passes_and_a_changed_digit_fails(read, mode):
    file = read(("\ufeff" + aesvs(mode).replace("\n", "\r\n")).encode("utf-8"), "aes-128")
    assert (len(file.records), wrong(file)) == (6, [])
    (name,) = wrong(read(changed(aesvs(mode), sealed(mode)), "aes-128"))
    assert name == "Count 0, line 7, block 3"


def test_acvp_for_aes(read):
    def vectors(algorithm, cipher):
        test = {"tcId": 1, "key": KEY.hex(), "iv": IV.hex(), "pt": PLAIN.hex(), "ct": cipher.hex()}
        groups = [
            {"tgId": 1, "keyLen": 128, "tests": [test]},
            {"tgId": 2, "testType": "MCT", "tests": [test]},
        ]
        return read({"vsId": 1, "algorithm": algorithm, "testGroups": groups}, "aes-128")

    file = vectors("ACVP-AES-CBC", sealed("CBC"))
    assert (len(file.records), len(file.unfit), wrong(file)) == (3, 1, [])
    assert wrong(vectors("ACVP-AES-OFB", sealed("CBC")))
    with pytest.raises(InputError, match='is for "CBC-CS1"'):
        vectors("ACVP-AES-CBC-CS1", sealed("CBC"))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (aesvs("OFB").replace("for OFB", "for CFB8"), "is for CFB8"),
        (aesvs("OFB").replace("for OFB", ""), "has IVs but names no mode"),
        (aesvs("CBC").replace("for CBC", "for ECB"), "an IV of 16 bytes does not suit ECB"),
        (aesvs("ECB", PLAIN[:20], PLAIN[:20]), "line 7: 20 bytes are not whole blocks"),
        (aesvs("ECB").replace(KEY.hex(), KEY.hex()[2:]), "the key has 15 bytes"),
    ],
)
def test_a_file_that_cannot_be_understood_is_refused(read, text, message):
    with pytest.raises(InputError, match=message):
        read(text, "aes-128")


@given(st.integers(0, len(aesvs("CBC"))))
def test_a_file_cut_anywhere_never_gives_a_changed_record(read, length):
    whole = read(aesvs("CBC"), "aes-128").records
    try:
        records = read(aesvs("CBC")[:length], "aes-128").records
    except InputError:
        return
    assert records == whole[: len(records)]


def test_a_monte_carlo_test_of_a_cipher_runs_a_thousand_calls(read):
    last = functools.reduce(lambda block, _: sealed("ECB", block), range(1000), PLAIN[:16])
    text = aesvs("ECB", PLAIN[:16], last, "MCT")
    assert wrong(read(changed(text, last), "aes-128")) == ["Count 0, line 7"]
    assert not read(aesvs("CBC", kind="MCT"), "aes-128").records


@pytest.mark.parametrize(("title", "copies"), [("SHA-256", 3), ("SHA3-256", 1)])
def test_a_monte_carlo_test_of_a_hash_goes_on_from_each_checkpoint(read, title, copies):
    checkpoints = [bytes(range(32))]
    for _ in range(2):
        digests = [checkpoints[-1]] * copies
        for _ in range(1000):
            digests.append(hashlib.sha256(b"".join(digests[-copies:])).digest())
        checkpoints.append(digests[-1])
    text = f'#  "{title} Monte" information for "x"\n\n[L = 32]\n\nSeed = {checkpoints[0].hex()}\n\n'
    text += "".join(f"COUNT = {n}\nMD = {one.hex()}\n\n" for n, one in enumerate(checkpoints[1:]))
    records = read(text, "ascon-hash256").records
    for record in records:
        while record.calls > 1:
            record = record.after(hashlib.sha256(record.call.message).digest())
        assert hashlib.sha256(record.call.message).digest() == record.output
    assert len(records) == 2
    with pytest.raises(InputError, match="Count: must be 1"):
        read(text.replace("COUNT = 1", "COUNT = 2"), "ascon-hash256")


def test_a_field_that_changes_a_records_meaning_is_never_ignored(read):
    assert read(CLEAN.replace("Count = 2", "Count = 2\nComment = short")).records
    with pytest.raises(InputError, match='"Result" changes what a record means'):
        read(CLEAN.replace("Count = 2", "Count = 2\nResult = Fail"))
    gcm = f"Key = {KEY.hex()}\nIV = {NONCE.hex()}\nAAD =\nCT =\nPT =\nTag = {TAG.hex()}\nResult = F (1)\n"
    assert [record.output for record in read(gcm).records] == [None]

    def acvp(**more):
        test = {"key": KEY.hex(), "iv": NONCE.hex(), "aad": "5a11", "pt": "", "ct": "", "tag": TAG.hex()}
        file = read(json.dumps({"vsId": 1, "testGroups": [{"tests": [test | more]}]}))
        return [record.reason for record in file.unfit]

    assert acvp(aadBits=16, comment="whole", deferred=False) == []
    assert acvp(aadBits=13) == ['the field "aadbits" is not understood']
    assert acvp(salt="00" * 12) == ['the field "salt" is not understood']
