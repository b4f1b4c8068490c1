"""isecheck kat, on the reference C and on the core."""

import hashlib
import json
import random
import shlex
import shutil

import pytest
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from folders import REPOSITORY, TEST_DATA
from hypothesis import given
from hypothesis import strategies as st

from isecheck.backends import sail
from isecheck.backends.software import reference
from isecheck.readers.algorithm import algorithm_names, load_algorithm, select
from isecheck.readers.known_answers import read_known_answers
from isecheck.readers.manifest import load_ise
from isecheck.records.call import Call, Operation
from isecheck.runtime.jobs import Settings, run_jobs
from isecheck.stages import kat
from isecheck.stages.kat import KatJob
from isecheck.stages.kat.sampling import CycleBudget, spread

UNITS = REPOSITORY / "rtl" / "units"
PINNED = [name for name in algorithm_names() if load_algorithm(name).known_answers]
PUBLISHED = [name for name in PINNED if name not in ("aes-128-gcm", "sha-256", "sha-512", "sm3")]


def only_check(job, out):
    (check,) = run_jobs([job], Settings(out, use_cache=False))
    return check


def nist_text(encrypt, key_bytes, nonce_bytes):
    text, key, nonce = "", bytes(range(key_bytes)), bytes(range(nonce_bytes))
    for count in range(33 * 33):
        message, associated = bytes(range(count // 33)), bytes(range(count % 33))
        sealed = encrypt(key, nonce, message, associated)
        fields = {"Key": key, "Nonce": nonce, "PT": message, "AD": associated, "CT": sealed}
        text += (
            f"Count = {count + 1}\n" + "".join(f"{n} = {v.hex().upper()}\n" for n, v in fields.items()) + "\n"
        )
    return text


def gcm(key, nonce, message, associated):
    return AESGCM(key).encrypt(nonce, message, associated)


def toy(key, nonce, message, associated):
    ciphertext, tag = bytes(byte ^ key[n % 4] ^ nonce[(n + 1) % 4] for n, byte in enumerate(message)), 1
    for data in (associated, ciphertext):
        for byte in data:
            tag = tag * 33 + byte + 1
        tag = tag * 65599 % 2**32
    return ciphertext + tag.to_bytes(4, "little")


TOY_SHA256 = hashlib.sha256(nist_text(toy, 4, 4).encode()).hexdigest()


def toy_ise(tmp_path, reference="NONE", core="NONE", sha256=TOY_SHA256):
    """An ISE folder with the algorithm `toy`, whose two implementations have these faults."""
    folder = tmp_path / "my ise"
    (folder / "toy").mkdir(parents=True)
    source = (TEST_DATA / "kat" / "toy.c").read_text()
    (folder / "toy" / "toy.c").write_text(source.replace("= FAULT", f"= {reference}"))
    (folder / "core.c").write_text(source.replace("= FAULT", f"= {core}"))
    (folder / "toy" / "algorithm.toml").write_text(
        'version = 1\nkind = "aead"\nsources = ["toy.c"]\nblock_bytes = [4]\n'
        "key_bytes = 4\nnonce_bytes = 4\ntag_bytes = 4\n"
        + (f'[known_answers]\nsha256 = "{sha256}"\n' if sha256 else "")
    )
    (folder / "kernels.toml").write_text(
        'version = 1\n[[implementation]]\nalgorithm = "toy"\nise = "ascon"\nsources = ["core.c"]\n'
    )
    (folder / "ise.toml").write_text(
        'version = 1\nalgorithms = ["toy/algorithm.toml"]\nkernels = ["kernels.toml"]\n'
        '[spec]\nbuiltin = "ascon"\n[rtl]\nsources = ["ise_pkg.sv", "ascon_unit.sv"]\ntop = "ascon_unit"\n'
    )
    for name in ("ise_pkg.sv", "ascon_unit.sv"):
        shutil.copy(UNITS / name, folder)
    return folder


def toy_check(folder, on, sample=None):
    (target,) = select(["toy"], str(folder))
    job = KatJob(target.algorithm, target.arguments, target if on == "core" else None, sample=sample)
    return only_check(job, folder.parent / "out")


def test_every_built_in_mode_is_pinned():
    assert [n for n in algorithm_names() if n not in PINNED and load_algorithm(n).kind != "kernels"] == []


@pytest.mark.parametrize("name", PINNED)
def test_reference_gives_its_sha256_under_the_sanitizers(tmp_path, name):
    algorithm = load_algorithm(name)
    check = only_check(KatJob(algorithm, (name,), sanitize=True), tmp_path)
    assert check.status == "pass", check
    assert check.data["sha256"] == algorithm.known_answers.sha256
    assert check.data["cases"] == (1025 if algorithm.kind in ("hash", "xof") else 1089)
    if algorithm.kind == "aead":
        assert (check.data["decryptions"], check.data["forgeries"]) == (1089, 3 * 1089 - 33)


@pytest.mark.parametrize("name", PUBLISHED)
def test_the_pin_is_that_of_the_published_file_whose_records_match(shared, tmp_path, name):
    path, algorithm = shared / "kat" / f"{name}.txt", load_algorithm(name)
    if not path.exists():
        pytest.skip(f"no file is published for {name}")
    assert hashlib.sha256(path.read_bytes()).hexdigest() == algorithm.known_answers.sha256
    file = read_known_answers(path, algorithm)
    assert (len(file.records), file.unfit) == (path.read_text().count("Count"), ())
    check = only_check(KatJob(algorithm, (name,), file=(path, file), sample=50), tmp_path)
    assert (check.status, check.data["cases"]) == ("pass", 50)


def test_aes_gcm_agrees_with_an_independent_library():
    algorithm, generator = load_algorithm("aes-128-gcm"), random.Random(1)
    assert hashlib.sha256(nist_text(gcm, 16, 12).encode()).hexdigest() == algorithm.known_answers.sha256
    calls = [
        Call(Operation.ENCRYPT, *map(generator.randbytes, [*generator.choices(range(5000), k=2), 16, 12]))
        for _ in range(60)
    ]
    outputs = [answer.output for answer in reference.run(algorithm, calls).answers]
    assert outputs == [gcm(call.key, call.nonce, call.message, call.associated) for call in calls]


def test_a_file_passes_and_one_wrong_record_fails(isecheck, tmp_path):
    records = nist_text(gcm, 16, 12).split("\n\n")
    (tmp_path / "é.txt").write_text("\n\n".join(records))
    run = isecheck("kat", "aes-128-gcm", "--file", "é.txt", "--json")
    assert run.status == 0
    assert run.check("ref", stage="kat", algorithm="aes-128-gcm")["cases"] == 1089

    right = records[1000].rpartition(" ")[2]
    wrong = f"{int(right, 16) ^ 1:0{len(right)}X}"
    (tmp_path / "é.txt").write_text("\n\n".join(records).replace(right, wrong))
    run = isecheck("kat", "aes-128-gcm", "--file", "é.txt", "--json")
    check = run.check("ref", status="fail", cases=1089, wrong=1)
    assert (run.status, check["summary"]) == (1, "Count 1001, line 7001: encryption gives another result")
    assert (check["counterexample"]["expected"], check["counterexample"]["actual"]) == (
        wrong.lower(),
        right.lower(),
    )
    assert "first differs in byte 45" in isecheck(*shlex.split(check["details"]["rerun"])[1:]).stdout


def wycheproof(path, *cases):
    tests = []
    for number, (key_bytes, forged, result) in enumerate(cases, 1):
        key, nonce = bytes(key_bytes), bytes(12)
        sealed = gcm(key, nonce, b"text", b"other" if forged else b"")
        fields = {"key": key, "iv": nonce, "aad": b"", "msg": b"text", "ct": sealed[:4], "tag": sealed[4:]}
        tests.append({"tcId": number, "result": result, **{name: v.hex() for name, v in fields.items()}})
    path.write_text(json.dumps({"testGroups": [{"type": "AeadTest", "tests": tests}]}))
    return path


def test_invalid_cases_run_and_other_sizes_are_skipped(isecheck, tmp_path):
    def run(*cases):
        return isecheck("kat", "aes-128-gcm", "--json", "--file", wycheproof(tmp_path / "w.json", *cases))

    mixed = run((16, False, "valid"), (16, True, "invalid"), (32, False, "valid"))
    assert mixed.status == 0
    assert "the key is not of 128 bits" in mixed.check("ref", cases=2, skipped=1)["details"]["skipped"]
    accepted = run((16, False, "invalid"))
    assert (accepted.status, accepted.check("ref")["summary"]) == (1, "tcId 1: an invalid case is accepted")
    nothing = run((32, False, "valid"))
    assert (nothing.status, nothing.check("ref", cases=0)["status"]) == (3, "skipped")


@pytest.mark.parametrize(("flip", "status"), [(0, 0), (1, 1)])
def test_a_truncated_tag_is_compared_as_far_as_it_goes(isecheck, tmp_path, flip, status):
    sealed = gcm(bytes(16), bytes(12), b"text", b"")
    tag = (int.from_bytes(sealed[4:12]) ^ flip).to_bytes(8)
    fields = {"Key": bytes(16), "IV": bytes(12), "PT": b"text", "AAD": b"", "CT": sealed[:4], "Tag": tag}
    (tmp_path / "gcm.rsp").write_text(
        "[Taglen = 64]\n" + "".join(f"{n} = {v.hex()}\n" for n, v in fields.items())
    )
    run = isecheck("kat", "aes-128-gcm", "--file", "gcm.rsp", "--json")
    assert (run.status, run.check("ref")["cases"]) == (status, 1)


@pytest.mark.parametrize(("shared_secret", "status"), [(0, "pass"), (1, "fail")])
def test_wycheproofs_x25519_runs_its_acceptable_cases(isecheck, tmp_path, shared_secret, status):
    case = {
        "private": "07" * 32,
        "public": "00" * 32,
        "shared": f"{shared_secret:064x}",
        "result": "acceptable",
    }
    (tmp_path / "x.json").write_text(json.dumps({"testGroups": [{"type": "XdhComp", "tests": [case]}]}))
    assert isecheck("kat", "x25519", "--file", "x.json", "--json").check("ref", cases=1)["status"] == status


@pytest.mark.parametrize(("spoilt", "status"), [(0, "pass"), (1, "fail")])
def test_a_folder_may_give_an_xof_as_a_hash(isecheck, tmp_path, spoilt, status):
    loop = "for (unsigned i = 0; i < {}; i++) out[i] = (unsigned char)(i + n + (n ? in[0] : 0)); return 0;"
    inputs = "const unsigned char *in, unsigned long long n"
    files = {
        "toy/algorithm.toml": 'version = 1\nkind = "xof"\nsources = ["x.c"]\n'
        "output_bytes = 8\nblock_bytes = [4]\n",
        "toy/x.c": f"int crypto_xof(unsigned char *out, unsigned long long size, {inputs})"
        f"{{ {loop.format('size')} }}",
        "theirs/api.h": "#define CRYPTO_BYTES 8\n",
        "theirs/hash.c": f'#include "crypto_hash.h"\nint crypto_hash(unsigned char *out, {inputs})'
        f"{{ {loop.format(f'crypto_hash_BYTES - {spoilt}')} }}",
        "answers.txt": "Msg = \nMD = 0001020304050607\n\nMsg = \nMD = 0001\n",
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
    check = isecheck("kat", "toy", "--impl", "theirs", "--file", "answers.txt", "--json").check(
        "core", cases=1, skipped=1
    )
    assert (check["status"], check["assumptions"]) == (
        status,
        ["the output has 8 bytes, as crypto_hash gives it"],
    )
    fuzzed = isecheck("fuzz", "toy", "--impl", "theirs", "--check", "hash", "--cases", 12, "--json")
    assert fuzzed.statuses == {"hash": status}
    (tmp_path / "theirs" / "api.h").write_text("#define CRYPTO_BYTES 9\n")
    refused = isecheck("fuzz", "toy", "--impl", "theirs")
    assert (refused.status, "CRYPTO_BYTES is 9, but 8 for toy" in refused.stderr) == (2, True)


DECRYPTION_FAULTS = {
    "WRONG_PLAINTEXT": "decryption gives another result",
    "REJECTS_ALL": "a genuine message is rejected",
    "ACCEPTS_ALL": "a forgery with changed tag is accepted",
    "IGNORES_LAST_TAG_BYTE": "a forgery with changed tag is accepted",
    "RELEASES_PLAINTEXT": "is rejected, but its plaintext is released",
}


@pytest.mark.parametrize(
    ("fault", "on"),
    [
        *((fault, "ref") for fault in DECRYPTION_FAULTS),
        ("IGNORES_LAST_TAG_BYTE", "core"),
        ("RELEASES_PLAINTEXT", "core"),
    ],
)
def test_a_faulty_decryption_fails_though_the_sha256_is_right(tmp_path, fault, on):
    folder = toy_ise(tmp_path, **{"reference" if on == "ref" else "core": fault})
    check = toy_check(folder, on, sample=40 if on == "core" else None)
    assert check.status == "fail"
    assert check.summary.endswith(DECRYPTION_FAULTS[fault])


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ("IGNORES_ASSOCIATED_DATA", "Count 1: a forgery with changed associated data is accepted"),
        ("IGNORES_CIPHERTEXT", "Count 34: a forgery with changed ciphertext is accepted"),
        ("OVERRUNS", "Count 567: encryption overwrote guard byte 1 past the end of the output"),
        ("CRASHES", "Count 567: the reference C crashed"),
    ],
)
def test_a_faulty_reference_fails_even_with_no_pin(tmp_path, fault, cause):
    check = toy_check(toy_ise(tmp_path, reference=fault, sha256=None), "ref")
    assert (check.status, check.summary) == ("fail", cause)


def test_a_wrong_sha256_fails_and_leaves_the_file(isecheck, tmp_path):
    run = isecheck("kat", toy_ise(tmp_path, sha256="0" * 64) / "toy", "--json")
    check = run.check("ref", status="fail", cases=1089, sha256=TOY_SHA256)
    assert run.status == 1
    assert (tmp_path / "out" / check["files"]["generated"]).read_text() == nist_text(toy, 4, 4)


def test_with_no_pin_the_reference_is_skipped_and_the_core_is_compared_with_it(isecheck, tmp_path):
    folder = toy_ise(tmp_path, sha256=None)
    run = isecheck("kat", "toy", "--ise", folder, "--json")
    assert (run.status, run.statuses) == (3, {"ref": "skipped"})
    assert "has no known_answers.sha256" in run.check("ref")["summary"]
    check = toy_check(folder, "core", sample=10)
    assert check.status == "pass"
    assert (
        check.summary == "a sample of 10 of the 1089 records match the reference C, as no SHA-256 is pinned"
    )


def test_the_core_shows_the_first_record_that_differs(isecheck, tmp_path):
    run = isecheck(
        "kat", "toy", "--on", "core", "--ise", toy_ise(tmp_path, core="WRONG_AT_ONE_LENGTH"), "--json"
    )
    check = run.check("core", status="fail", cases=1089, wrong=1)
    assert (run.status, check["summary"]) == (1, "Count 567: encryption gives another result")
    assert check["details"]["actual"].endswith("first differs in byte 3")
    assert check["sha256"] != TOY_SHA256


def test_a_fault_shared_with_the_reference_does_not_pass_on_the_core(tmp_path):
    folder = toy_ise(tmp_path, reference="WRONG_AT_ONE_LENGTH", core="WRONG_AT_ONE_LENGTH")
    assert toy_check(folder, "core", sample=10).status == "error"
    whole = toy_check(folder, "core")
    assert (whole.status, whole.summary) == (
        "fail",
        "the SHA-256 of the generated file is not the pinned one",
    )


def test_a_trap_on_the_core_names_its_record(tmp_path):
    check = toy_check(toy_ise(tmp_path, core="CRASHES"), "core")
    assert (check.status, check.data["blame"], check.data["cases"]) == ("fail", "kernel", 567)
    assert check.details["record"] == "Count 567: encryption"


def test_a_faulty_unit_is_blamed_on_the_hardware(isecheck, tmp_path):
    unit = (UNITS / "ascon_unit.sv").read_text().replace("assign rd_o = ", "assign rd_o = 32'd4 ^ ")
    (tmp_path / "unit.sv").write_text(unit)
    rtl = ["--rtl", UNITS / "ise_pkg.sv", "--rtl", "unit.sv"]
    run = isecheck("kat", "ascon-128-v12", "--on", "core", "--ise", "ascon", "--json", *rtl)
    check = run.check("core", status="fail", blame="hardware")
    assert run.status == 1
    assert isecheck(*shlex.split(check["details"]["replay"])[1:]).status == 1


@pytest.mark.nightly
def test_every_implementation_runs_without_ise(isecheck):
    run = isecheck("kat", "ascon-128-v12", "--on", "core", "--sample", "8", "--json")
    assert run.status == 0
    assert {(c["cases"], c["sampled_from"]) for c in run.checks} == {(8, 1089)}
    assert {c["ise"] for c in run.checks} >= {"ascon", "base", "base-asm", "base-c"}
    assert len(run.checks) == len(select(["ascon-128-v12"], None))


def test_a_budget_chooses_a_stated_sample(tmp_path):
    check = toy_check(toy_ise(tmp_path), "core", CycleBudget(whole=100_000, sample=100_000))
    assert check.status == "pass"
    assert 4 < check.data["cases"] < 100
    assert check.summary.startswith(f"a sample of {check.data['cases']} of the 1089 records")


@pytest.mark.nightly
def test_verify_runs_ascon_whole_on_the_core(tmp_path):
    jobs = [job for job in kat.jobs_for(load_ise("ascon")) if job.algorithm.name == "ascon-128-v12"]
    checks = run_jobs(jobs, Settings(tmp_path))
    assert [(c.name, c.status, c.data["cases"]) for c in checks] == [
        ("ref", "pass", 1089),
        ("core", "pass", 1089),
    ]
    assert checks[1].data["sha256"] == jobs[1].algorithm.known_answers.sha256


def test_stimulus_holds_what_the_kernels_give_the_unit():
    ise = load_ise("tinyjambu")
    rows, table = kat.stimulus(ise, records=2), sail.table(ise)
    assert {table.find(row.insn) for row in rows} == set(table.instructions)
    assert len({row.rs1 for row in rows}) > 100


@given(st.integers(1, 2000), st.integers(1, 2000))
def test_a_sample_is_even(total, count):
    chosen = spread(total, count)
    assert chosen == sorted(set(chosen))
    assert (len(chosen), chosen[-1]) == (min(total, count), total - 1)
    gaps = [later - earlier for earlier, later in zip([0, *chosen], chosen, strict=False)]
    assert max(gaps) <= 2 * total / max(count - 2, 1) + 2


def test_bad_input_and_usage_exit_2(isecheck, tmp_path):
    (tmp_path / "empty.txt").touch()
    for arguments, message in [
        (["ascon-128-v21"], 'did you mean "ascon-128-v12"'),
        (["ascon-128-v12", "--file", "empty.txt"], "empty.txt: holds no cases"),
        (["--file", "empty.txt"], "exactly one ALGORITHM"),
        (["ascon-128-v12", "--sample", "3"], "add --on core"),
        (["ascon-128-v12", "--on", "core", "--ise", "grain"], "has no implementation"),
    ]:
        run = isecheck("kat", *arguments)
        assert (run.status, run.stdout) == (2, "")
        assert message in run.stderr


@pytest.mark.nightly
@pytest.mark.parametrize("name", [name for name in PUBLISHED if load_algorithm(name).kind == "aead"])
def test_published_aead_files_on_the_core(shared, tmp_path, name):
    path = shared / "kat" / f"{name}.txt"
    if not path.exists():
        pytest.skip(f"no file is published for {name}")
    every = select([name], None)
    # Gimli and Saturnin have baselines alone.
    targets = [target for target in every if target.ise] or every
    assert targets
    for target in targets:
        file = (path, read_known_answers(path, target.algorithm))
        check = only_check(KatJob(target.algorithm, target.arguments, target, file), tmp_path)
        assert (check.status, check.data["cases"]) == ("pass", 1089), check
