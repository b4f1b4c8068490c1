"""Manifests of algorithms and kernels, the cases that a seed gives, and saved cases."""

import contextlib
import itertools
import json

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from users_kernels import ALGORITHM, own_algorithm, replace_once

from isecheck.errors import InputError
from isecheck.readers.algorithm import (
    algorithm_names,
    all_implementations,
    implementations_for,
    load_algorithm,
    select,
)
from isecheck.readers.case import read_case
from isecheck.readers.manifest import load_ise
from isecheck.records.case import SavedCase
from isecheck.stages.fuzz.cases import plan

reusing_tmp_path = settings(suppress_health_check=[HealthCheck.function_scoped_fixture])


def first_cases(name, check, seed, count=40):
    planned = plan(load_algorithm(name), check, seed)
    return list(itertools.islice(itertools.chain(planned.essential, planned.further), count))


def test_the_same_seed_gives_the_same_cases():
    assert first_cases(ALGORITHM, "encrypt", 5) == first_cases(ALGORITHM, "encrypt", 5)
    assert first_cases(ALGORITHM, "encrypt", 5) != first_cases(ALGORITHM, "encrypt", 6)


@pytest.mark.parametrize("name", algorithm_names())
def test_the_essential_cases_cover_every_boundary_and_layout(name):
    algorithm = load_algorithm(name)
    for operation in algorithm.kind.operations:
        calls = [case.call for case in plan(algorithm, operation, 1).essential]
        wanted = {0} | {block + step for block in algorithm.block_bytes for step in (-1, 0, 1)}
        assert wanted <= {len(call.message) for call in calls}
        assert max(len(call.message) for call in calls) > 256
        assert {call.offsets.message % 4 == 0 for call in calls} == {True, False}
        if algorithm.kind == "aead":
            assert wanted <= {len(call.associated) for call in calls}
            assert len({(call.in_place, call.offsets.message % 4 == 0) for call in calls}) == 4


def test_ise_selects_implementations():
    def names(*arguments):
        return [(target.algorithm.name, target.implementation.name) for target in select(*arguments)]

    assert set(names([ALGORITHM], None)) >= {(ALGORITHM, "ascon"), (ALGORITHM, "base")}
    assert names([ALGORITHM], "base") == [(ALGORITHM, "base")]
    assert names([ALGORITHM], "zbkb") == [(ALGORITHM, name) for name in ("base", "base-asm", "base-c")]
    assert {("isap-a-128a", "ascon"), (ALGORITHM, "ascon")} < set(names([], "ascon"))
    assert {name for _, name in names([], "ascon")} == {"ascon"}


def test_a_folder_that_reuses_an_ise_gets_its_kernels_and_its_own(tmp_path):
    baseline = '[[implementation]]\nalgorithm = "sigma"\nsources = ["sigma_kernel.c"]'
    ise = load_ise(str(own_algorithm(tmp_path / "mine", baseline)))
    found = {(one.algorithm.name, one.name) for one in implementations_for(ise)}
    assert {(ALGORITHM, "ascon"), ("sigma", "ascon"), ("sigma", "base")} < found
    assert (ALGORITHM, "base") not in found


@pytest.mark.parametrize(
    ("names", "ise", "message"),
    [
        (["ascon-128-v2"], None, 'did you mean "ascon-128-v12"?'),
        (["ascon"], None, 'give "--ise ascon"'),
        ([ALGORITHM], "xoodyak", 'has no implementation for "xoodyak"; it has ascon, base'),
        ([ALGORITHM], "ascn", 'did you mean "ascon"?'),
    ],
)
def test_a_wrong_name_is_refused(names, ise, message):
    with pytest.raises(InputError) as error:
        select(names, ise)
    assert message in str(error.value)


@pytest.mark.parametrize(
    ("file", "old", "new", "message"),
    [
        ("kernels.toml", '"sigma"', '"sigmo"', 'did you mean "sigma"?'),
        ("kernels.toml", "sources", "files", 'did you mean "implementation[1].sources"?'),
        ("kernels.toml", "sigma_kernel.c", "sigma_kernal.c", "no such file"),
        ("kernels.toml", "defines = {", 'defines = { "A B" = 1', "is not a C name"),
        ("kernels.toml", "defines", 'also_needs = "zbck"\ndefines', "not a built-in ISE"),
        ("kernels.toml", "defines", 'lookup_tables = ""\ndefines', "must say which tables"),
        ("sigma/algorithm.toml", '"kernels"', '"hash"', '"block_bytes" is missing'),
        ("sigma/algorithm.toml", "input_bytes = 8", "input_bytes = 0", "must be from 1 to 4096"),
        ("sigma/algorithm.toml", '"sigma_bytes"', '"f) KERNEL(g"', "is not a C name"),
        ("sigma/algorithm.toml", "kernels.kernel", 'kernels."../up"', "must be named with letters"),
        ("sigma/algorithm.toml", "version = 1", "version = 2", "reads up to 1"),
    ],
)
def test_a_wrong_manifest_is_refused_by_file_and_cause(tmp_path, file, old, new, message):
    folder = own_algorithm(tmp_path / "mine")
    replace_once(folder / file, old, new)
    with pytest.raises(InputError) as error:
        select([], str(folder))
    assert file in str(error.value)
    assert message in str(error.value)


@reusing_tmp_path
@given(st.sampled_from(["kernel", "encrypt", "forgery"]), st.integers())
def test_a_saved_case_reads_back_the_same(tmp_path, check, seed):
    saved = SavedCase(ALGORITHM, "ascon", check, tuple(first_cases(ALGORITHM, check, seed, 3)))
    (tmp_path / "case.json").write_text(saved.text())
    assert read_case(tmp_path / "case.json", load_algorithm(ALGORITHM)) == saved


JUNK = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text("0af g", max_size=4),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(["key", "part"]), inner),
    max_leaves=3,
)


@reusing_tmp_path
@given(st.data(), JUNK)
def test_a_damaged_case_is_read_or_refused(tmp_path, data, junk):
    stored = json.loads(
        SavedCase(ALGORITHM, "ascon", "forgery", (*first_cases(ALGORITHM, "forgery", 1, 1),)).text()
    )
    table = data.draw(st.sampled_from([stored, stored["calls"][0], stored["calls"][0]["forgery"]]))
    table[data.draw(st.sampled_from(sorted(table)))] = junk
    (tmp_path / "case.json").write_text(json.dumps(stored))
    with contextlib.suppress(InputError):
        (case,) = read_case(tmp_path / "case.json", load_algorithm(ALGORITHM)).calls
        assert (len(case.call.key), len(case.call.nonce)) == (16, 16)


@reusing_tmp_path
@given(st.data(), st.sampled_from(["0", "-1", "true", '"x"', "[]", "[[]]", "{}", "1.5", "{ a = [] }"]))
def test_a_damaged_algorithm_is_read_or_refused(tmp_path, data, junk):
    original = load_algorithm(ALGORITHM)
    lines = original.manifest.read_text().splitlines()
    lines = [f'sources = ["{original.sources[0]}"]' if line.startswith("sources") else line for line in lines]
    at = data.draw(st.sampled_from([n for n, line in enumerate(lines) if " = " in line]))
    lines[at] = f"{lines[at].split()[0]} = {junk}"
    (tmp_path / "algorithm.toml").write_text("\n".join(lines))
    with contextlib.suppress(InputError):
        read = load_algorithm(str(tmp_path))
        assert min(read.key_bytes, read.tag_bytes, *read.block_bytes) >= 1


@pytest.mark.parametrize(("name", "xlen"), [("zbkb", 32), ("zbkb-rv64", 64)])
def test_every_base_kernel_is_verified_with_the_zbkb_of_its_width(name, xlen):
    bases = [one for one in all_implementations() if one.ise is None and one.xlen == xlen]
    assert bases
    assert implementations_for(load_ise(name)) == bases
