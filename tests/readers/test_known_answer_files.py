"""Known-answer files in each format, as people save them, and broken ones."""

import copy
import functools
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from isecheck.errors import InputError
from isecheck.readers import known_answers
from isecheck.readers.algorithm import load_algorithm
from isecheck.readers.known_answers import fields
from isecheck.records.call import Call, Operation
from isecheck.stages.kat import layout

KEY, NONCE, TAG = bytes(range(16)), bytes(range(16, 28)), bytes(range(240, 256))
EMPTY = (Call(Operation.ENCRYPT, b"", b"\xaa", KEY, NONCE), TAG)
SHORT = (Call(Operation.ENCRYPT, b"\x01\x02", b"", KEY, NONCE), b"\xc1\xc2" + TAG)
FORGED = (Call(Operation.DECRYPT, b"\xc1\xc2" + TAG, b"", KEY, NONCE), None)

algorithm = functools.cache(load_algorithm)


def nist(*records, name="aes-128-gcm"):
    return layout.file_text(algorithm(name), *zip(*records, strict=True))


CLEAN = nist(EMPTY, SHORT)


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    def read(content, name="aes-128-gcm", file="my answers.txt", **beside):
        folder = tmp_path_factory.mktemp("answers")
        for stem, document in beside.items():
            (folder / f"{stem}.json").write_text(json.dumps(document))
        text = content if isinstance(content, str | bytes) else json.dumps(content, indent=1)
        (folder / file).write_bytes(text if isinstance(text, bytes) else text.encode())
        return known_answers.read_known_answers(folder / file, algorithm(name))

    return read


def pairs(file):
    return [(record.call, record.output) for record in file.records]


SAVED = {
    "clean": CLEAN,
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "UTF-16": CLEAN.encode("utf-16"),
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "lower case": CLEAN.lower(),
    "upper case": CLEAN.upper(),
    "no spaces": CLEAN.replace(" ", ""),
    "spaces and tabs": CLEAN.replace(" = ", "\t=\t ").replace("\n", " \n  "),
    "semicolons": CLEAN.replace(" = ", ";"),
    "tabs": CLEAN.replace(" = ", "\t"),
    "through a spreadsheet": "sep=;\n" + "".join(f'"{line}";;\n' for line in CLEAN.splitlines()),
    "no blank lines": CLEAN.replace("\n\n", "\n").rstrip(),
    "double spaced": CLEAN.replace("\n", "\n\n"),
    "title": "Known answers for AES-GCM\nKey size: 128 bits\n=====\n\n" + CLEAN,
    "title that starts with a name": "Key: 128 bits, nonce: 96 bits\n" + CLEAN,
    "comments": "# Key = 00\n[Keylen = 128]\n" + CLEAN.replace("\n\n", "  # fine\n# next\n"),
    "reordered": "\n\n".join("\n".join(reversed(r.splitlines())) for r in CLEAN.split("\n\n")),
    "extra lines": CLEAN.replace("Nonce", "Comment = from the lab\nNonce"),
    "0x and spaced bytes": CLEAN.replace("= 0102", "= 0x01 02"),
}


@pytest.mark.parametrize("kind", SAVED)
def test_nist_text_as_saved_gives_the_clean_records(read, kind):
    assert pairs(read(SAVED[kind])) == [EMPTY, SHORT]


BROKEN = {
    "": "holds no cases",
    "# only a comment\n": "holds no cases",
    CLEAN[: CLEAN.rindex("CT")]: 'Count 2, line 8: the record has no "CT"',
    CLEAN.replace("AD = AA\n", ""): 'Count 1, line 1: the record has no "AD"',
    CLEAN + "Count = 3\n": 'Count 3, line 15: the record has no "Key"',
    CLEAN.rstrip()[:-2]: "line 13, CT: has 17 bytes, but aes-128-gcm needs 18",
    CLEAN.rstrip()[:-1]: "line 13, CT: .* odd number of digits",
    CLEAN.replace("Key = 00", "Key = ", 1): "line 2, Key: has 15 bytes",
    CLEAN.replace("Nonce", "Nounce"): 'line 3: unknown name "Nounce"; did you mean "Nonce"',
    CLEAN.replace("PT = 0102", "PT = 01O2"): 'line 11, PT: .* character 3 is "O"',
    CLEAN.replace("PT = 0102", "PT = 1.02E+02"): "line 11, PT: .* spreadsheet",
    CLEAN.replace("C1C2", "C1C2\n"): 'line 14: .* is not of the form "Name = value"',
    "Count = 1\nMsg = \nMD = 00\n": 'line 2: aes-128-gcm has no "Msg"',
}


@pytest.mark.parametrize("text", BROKEN, ids=BROKEN.values())
def test_broken_nist_text_is_refused_with_place_and_cause(read, text):
    with pytest.raises(InputError, match=f"my answers.txt: .*{BROKEN[text]}"):
        read(text)


def test_a_record_with_another_key_size_is_unfit(read):
    file = read(CLEAN.replace("Key = ", "Key = " + "00" * 16, 1))
    assert pairs(file) == [SHORT]
    assert [(unfit.name, unfit.reason) for unfit in file.unfit] == [
        ("Count 1, line 1", "the key is not of 128 bits")
    ]


def test_an_xof_record_sets_the_length_but_one_cut_off_is_refused(read):
    text = "Msg = \nMD = 0011\n\nMsg = 00\nMD = 22"
    assert [r.call.output_bytes for r in read(text + "\n", "ascon-xof128").records] == [2, 1]
    with pytest.raises(InputError, match="line 4: the file ends within MD"):
        read(text, "ascon-xof128")
    with pytest.raises(InputError, match="line 2, MD: has 0 bytes"):
        read("Msg = \nMD = \n", "ascon-xof128")


def cavp(tag_bits=128, last="PT = 0102"):
    sizes = {"Keylen": 128, "IVlen": 96, "PTlen": 16, "AADlen": 0, "Taglen": tag_bits}
    section = "".join(f"[{name} = {bits}]\n" for name, bits in sizes.items())
    fields = f"Key = {KEY.hex()}\nIV = {NONCE.hex()}\nCT = c1c2\nAAD = \nTag = {TAG[: tag_bits // 8].hex()}"
    return f"{section}\nCount = 0\n{fields}\n{last}\n\n"


CAVP = "# CAVS 14.0\n" + cavp(last="FAIL") + cavp() + cavp(32, "FAIL") + cavp(32)
TRUNCATED = (SHORT[0], b"\xc1\xc2" + TAG[:4])


@pytest.mark.parametrize("saved", [str, str.lower, lambda text: text.replace("\n", "\r\n")])
def test_cavp_with_failures_and_short_tags(read, saved):
    file = read(saved(CAVP))
    assert pairs(file) == [FORGED, SHORT, TRUNCATED]
    assert [record.truncated for record in file.records] == [False, False, True]
    assert ["FAIL record's tag is truncated" in unfit.reason for unfit in file.unfit] == [True]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (cavp().replace("feff", ""), r"line 12, Tag: has 112 bits, but its section says \[Taglen = 128\]"),
        (cavp(32).replace("[Taglen = 32]", ""), r"line 12, Tag: has 4 bytes.*write \[Taglen = 32\]"),
        (cavp(last="PT = 0102\nFAIL"), "line 14, FAIL: the record has a PT too"),
        (cavp(last=""), 'the record has no "PT"'),
    ],
    ids=range(4),
)
def test_broken_cavp_is_refused_with_place_and_cause(read, text, message):
    with pytest.raises(InputError, match=message):
        read(text)


@given(st.integers(0, len(CAVP)))
def test_cavp_cut_anywhere_never_gives_a_changed_record(read, length):
    try:
        found = pairs(read(CAVP[:length]))
    except InputError as error:
        assert "my answers.txt" in str(error)
    else:
        assert found == [FORGED, SHORT, TRUNCATED][: len(found)]


def test_cavp_lengths_of_a_hash_are_in_bits(read):
    text = "[Outputlen = 16]\n" + "".join(f"Len = {n}\nMsg = 00\nOutput = aabb\n" for n in (0, 5, 8))
    file = read(text, "ascon-xof128")
    assert [(r.call.message, r.output) for r in file.records] == [(b"", b"\xaa\xbb"), (b"\0", b"\xaa\xbb")]
    assert len(file.unfit) == 1
    with pytest.raises(InputError, match="line 9, Msg: has 1 bytes, but Len is 24 bits"):
        read(text.replace("Len = 8", "Len = 24"), "ascon-xof128")


def test_wycheproof_xdh_runs_on_the_scalar_multiplication(read):
    case = {"private": "01" * 32, "public": "02" * 32, "shared": "03" * 32}
    tests = [{"tcId": n, **case, "result": r} for n, r in enumerate(["valid", "acceptable", "invalid"])]
    document = {"testGroups": [{"type": "XdhComp", "tests": tests}]}
    file = read(document, "x25519")
    assert (
        pairs(file)
        == [(Call(Operation.KERNEL, b"\1" * 32 + b"\2" * 32, kernel="scalar-mul"), b"\3" * 32)] * 2
    )
    assert [unfit.name for unfit in file.unfit] == ["tcId 2"]
    with pytest.raises(InputError, match="but aes-128 has none"):
        read(document, "aes-128")
    with pytest.raises(InputError, match="x25519 has only kernels"):
        read(CLEAN, "x25519")


def test_acvp_under_its_earlier_names(read):
    sealed = {"key": KEY.hex(), "nonce": KEY.hex(), "ad": "5a11", "pt": "01", "ct": "c1", "tag": TAG.hex()}
    lengths = [{}, {"adBitLength": 13}, {"payloadBitLength": 7}, {"tagLength": 127}]
    tests = [{"tcId": n, **sealed, **stated} for n, stated in enumerate(lengths)]
    assert [record.name for record in read(acvp({"tests": tests}), "ascon-aead128").records] == ["tcId 0"]
    hashed = {"message": "01", "customizationString": "02", "digest": "03"}
    lengths = [{}, {"messageBitLength": 7}, {"customizationStringBitLength": 7}, {"digestBitLength": 7}]
    tests = [{"tcId": n, **hashed, **stated} for n, stated in enumerate(lengths)]
    assert pairs(read(acvp({"tests": tests}), "ascon-cxof128")) == [
        (Call(Operation.HASH, b"\1", b"\2", output_bytes=1), b"\3")
    ]


def test_limits(read, monkeypatch, tmp_path):
    with (tmp_path / "huge.txt").open("wb") as file:
        file.truncate(known_answers.MAX_BYTES + 1)
    with pytest.raises(InputError, match="limit of 64 MiB"):
        known_answers.read_known_answers(tmp_path / "huge.txt", algorithm("aes-128-gcm"))
    with pytest.raises(InputError, match="line 5, AD: longer than the limit of 1 MiB"):
        read(CLEAN.replace("AD = AA", "AD = " + "AA" * (2**20 + 1)))
    monkeypatch.setattr(fields, "MAX_RECORDS", 1)
    for content in (CLEAN, WYCHEPROOF):
        with pytest.raises(InputError, match="limit of 1 records"):
            read(content)


@given(st.lists(st.tuples(*[st.binary(max_size=40)] * 2, st.binary(min_size=1, max_size=70)), min_size=1))
def test_what_is_written_reads_back(read, fields):
    records = [(Call(Operation.HASH, m, z, output_bytes=len(md)), md) for m, z, md in fields]
    assert pairs(read(nist(*records, name="ascon-cxof128"), "ascon-cxof128")) == records


@given(st.integers(0, len(CLEAN)))
def test_text_cut_anywhere_never_gives_a_changed_record(read, length):
    try:
        found = pairs(read(CLEAN[:length]))
    except InputError as error:
        assert "my answers.txt" in str(error)
    else:
        assert found in ([EMPTY], [EMPTY, SHORT])


FIELDS = {"key": KEY.hex(), "iv": NONCE.hex(), "aad": "", "ct": "c1c2", "tag": TAG.hex()}
WYCHEPROOF = {
    "algorithm": "AES-GCM",
    "testGroups": [
        {
            "type": "AeadTest",
            "keySize": 128,
            "tagSize": 128,
            "tests": [
                {"tcId": 1, **FIELDS, "msg": "0102", "result": "valid"},
                {"tcId": 2, **FIELDS, "msg": "0102", "result": "invalid"},
                {"tcId": 3, **FIELDS, "msg": "0102", "result": "acceptable"},
                {"tcId": 4, **FIELDS, "iv": "", "msg": "0102", "result": "invalid"},
            ],
        }
    ],
}


@pytest.mark.parametrize(
    "saved",
    [str, str.upper, lambda text: text.encode("utf-16"), lambda text: f"# AES-GCM\r\n\r\n{text}"],
    ids=["clean", "upper case", "UTF-16", "comment"],
)
def test_wycheproof(read, saved):
    file = read(saved(json.dumps(WYCHEPROOF, indent=1)))
    assert pairs(file) == [SHORT, FORGED]
    assert {unfit.name: unfit.reason for unfit in file.unfit} == {
        "tcId 3": "the file allows either outcome",
        "tcId 4": "the nonce is not of 96 bits",
    }


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"valid"', '"vaild"', 'tcId 1: "result" is "vaild"; did you mean "valid"'),
        ('"aad"', '"aadd"', 'tcId 1: has no "aad"; there is "aadd"'),
        ('"0102"', "102", 'tcId 1: "msg" must be text'),
        ('"c1c2"', '"c1"', 'tcId 1: "ct" has 1 bytes'),
        ('"000102', '"', 'tcId 1: "key" has 104 bits'),
        ('"tcId": 1', '"result": "invalid"', 'gives "result" two values'),
        ("AeadTest", "MacTest", "only Wycheproof's AeadTest"),
        ("testGroups", "testGroup", 'has no "testGroups"; there is "testgroup"'),
        ("}]}]}", "}]", "line 1, column .* is the file cut short"),
        ('"AES-GCM"', "[" * 100_000, "nested too deeply"),
    ],
    ids=range(10),
)
def test_broken_json_is_refused_with_place_and_cause(read, old, new, message):
    with pytest.raises(InputError, match=message):
        read(json.dumps(WYCHEPROOF).replace(old, new, 1))


def test_json_numbers_as_other_programs_write_them(read):
    text = json.dumps({**WYCHEPROOF, "numberOfTests": float("nan")}).replace("128", '"128"', 1)
    assert pairs(read("```json\n" + text.replace(": 128", ": 128.0") + "\n```\n")) == [SHORT, FORGED]


def acvp(*groups):
    numbered = [{"tgId": number, **group} for number, group in enumerate(groups, 1)]
    return {"vsId": 7, "algorithm": "ACVP-AES-GCM", "testGroups": numbered}


SIZES = {"testType": "AFT", "keyLen": 128, "ivLen": 96, "payloadLen": 16, "aadLen": 0, "tagLen": 128}
QUESTION = {"key": KEY.hex(), "iv": NONCE.hex(), "aad": ""}
PROMPT = acvp(
    {**SIZES, "direction": "encrypt", "tests": [{"tcId": 1, **QUESTION, "pt": "0102"}]},
    {**SIZES, "direction": "decrypt", "tests": [{"tcId": 2, **FIELDS}, {"tcId": 3, **FIELDS}]},
    {**SIZES, "direction": "encrypt", "tagLen": 32, "tests": [{"tcId": 4, **QUESTION, "pt": "0102"}]},
)
RESULTS = acvp(
    {"tests": [{"tcId": 1, "ct": "C1C2", "tag": TAG.hex()}]},
    {"tests": [{"tcId": 3, "testPassed": False}, {"tcId": 2, "pt": "0102"}]},
    {"tests": [{"tcId": 4, "ct": "C1C2", "tag": "00112233"}]},
)
PROJECTION = copy.deepcopy(PROMPT)
for asked, answered in zip(PROJECTION["testGroups"], RESULTS["testGroups"], strict=True):
    for one in asked["tests"]:
        one |= {"testPassed": True} | next(a for a in answered["tests"] if a["tcId"] == one["tcId"])


def test_acvp_in_each_of_its_forms(read):
    for file in [
        read(PROJECTION),
        read([{"acvVersion": "1.0"}, PROJECTION]),
        read(PROMPT, file="prompt.json", expectedResults=RESULTS),
        read(PROMPT, file="gcm-prompt.json", **{"gcm-expectedResults": RESULTS}),
        read(RESULTS, file="expectedResults.json", prompt=PROMPT),
    ]:
        assert pairs(file) == [SHORT, SHORT, FORGED]
        assert [unfit.reason for unfit in file.unfit] == ["the tag is not of 128 bits"]


def test_an_acvp_prompt_needs_its_own_results(read):
    with pytest.raises(InputError, match=r"put expectedResults\.json beside it"):
        read(PROMPT, file="prompt.json")
    with pytest.raises(InputError, match="not one pair"):
        read(PROMPT, expectedResults={**RESULTS, "vsId": 8})
    with pytest.raises(InputError, match="has no result for tcId 4"):
        read(PROMPT, expectedResults={**RESULTS, "testGroups": RESULTS["testGroups"][:2]})


def test_acvp_ascon_masks_the_nonce_and_skips_bit_lengths(read):
    test = {"key": KEY.hex(), "nonce": "0f" * 16, "ad": "", "pt": "01", "ct": "c1", "tag": TAG.hex()}
    test |= {"payloadLen": 8, "adLen": 0, "tagLen": 128, "secondKey": "ff" * 16}
    tests = [{"tcId": 1, **test}, {"tcId": 2, **test, "payloadLen": 7}, {"tcId": 3, **test, "tagLen": 127}]
    file = read(acvp({"direction": "encrypt", "supportsNonceMasking": True, "tests": tests}), "ascon-aead128")
    assert pairs(file) == [(Call(Operation.ENCRYPT, b"\1", b"", KEY, b"\xf0" * 16), b"\xc1" + TAG)]
    assert [unfit.name for unfit in file.unfit] == ["tcId 2", "tcId 3"]


def test_acvp_hashes(read):
    test = {"tcId": 1, "msg": "AB", "len": 8, "cs": "CD", "csLen": 8, "outLen": 16, "md": "0011"}
    document = acvp({"tests": [test, {**test, "outLen": 15}, {**test, "csLen": 3}, {**test, "len": 1}]})
    file = read(document, "ascon-cxof128")
    assert pairs(file) == [(Call(Operation.HASH, b"\xab", b"\xcd", output_bytes=2), b"\0\x11")]
    assert len(file.unfit) == 3
    with pytest.raises(InputError, match='ascon-xof128 has no "cs"'):
        read(document, "ascon-xof128")
    with pytest.raises(InputError, match="is not a test of aes-128-gcm's kind"):
        read(document)
    with pytest.raises(InputError, match='"md" has 1 bytes, but "outLen" is 16 bits'):
        read(acvp({"tests": [{**test, "md": "00"}]}), "ascon-cxof128")
    plain = acvp({"tests": [{"tcId": 1, "msg": "", "len": 0, "md": "11" * 32}]})
    assert pairs(read(plain, "ascon-hash256")) == [(Call(Operation.HASH), b"\x11" * 32)]


JSON_VALUES = st.none() | st.booleans() | st.integers() | st.text(max_size=4) | st.just([]) | st.just([{}, 1])


@given(st.sampled_from([WYCHEPROOF, PROJECTION]), st.integers(0, 2), JSON_VALUES, st.data())
def test_any_value_in_any_place_is_read_or_refused(read, original, depth, value, data):
    document = copy.deepcopy(original)
    holder = [document, document["testGroups"][0], document["testGroups"][0]["tests"][0]][depth]
    holder[data.draw(st.sampled_from(sorted(holder)))] = value
    try:
        file = read(document)
    except InputError as error:
        assert "my answers.txt" in str(error)
    else:
        assert all((len(r.call.key), len(r.call.nonce)) == (16, 12) for r in file.records)
