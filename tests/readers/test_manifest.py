"""Manifests and file lists: the clean result however they were saved, or a message with the place."""

import contextlib

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from units import write_ise, xoodyak_unit

from isecheck.errors import InputError
from isecheck.readers.filelist import gather
from isecheck.readers.manifest import load_ise, with_parts

CLEAN = 'version = 1\ntitle = "Café"\n[spec]\nbuiltin = "xoodyak"\n[rtl]\nsources = ["unit.sv"]\n'
reusing_the_folder = settings(suppress_health_check=[HealthCheck.function_scoped_fixture])


@pytest.fixture
def load(tmp_path):
    folder = write_ise(tmp_path / "mine", xoodyak_unit())

    def read(content):
        (folder / "ise.toml").write_bytes(content if isinstance(content, bytes) else content.encode())
        return load_ise(str(folder))

    return read


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "latin-1"])
def test_any_encoding_and_line_end(load, encoding):
    assert load(CLEAN.replace("\n", "\r\n").encode(encoding)) == load(CLEAN)


BROKEN = [
    ("sources", "files", 'ise.toml: unknown key "rtl.files"; did you mean "rtl.sources"?'),
    ("title", "titel", 'did you mean "title"?'),
    ("version = 1\n", "", '"version" is missing'),
    ("version = 1", "version = 2", "reads up to 1"),
    ("version = 1", "version = true", "must be an integer"),
    ("title", "xlen = 16\ntitle", '"xlen" cannot be 16'),
    ("title", 'core = "ibx"\ntitle', 'did you mean "ibex"?'),
    ("title", 'parts = ["../gone"]\ntitle', "which is not a folder with an ise.toml"),
    ('"xoodyak"', '"xodyak"', 'did you mean "xoodyak"?'),
    ('"unit.sv"', '"unit.v"', 'no such file; did you mean "unit.sv"?'),
    ('["unit.sv"]', "[]", "names no RTL file"),
    ('["unit.sv"]', "[3]", "each item is a string"),
    ("[rtl]", "[rtl", "line 5"),
    ("[rtl]", '[rtl]\nparameters = { N = "1), .x(2" }', "must be a Verilog literal"),
    ("[rtl]", '[rtl]\ndefines = { A = "1\\nmodule" }', "one line of text"),
    ("[rtl]", '[[waivers]]\nfinding = "funct3 is ignored"\n[rtl]', "a waiver must say why"),
    ("[rtl]", "[decoder]\npasses = [{ opcode = 128 }]\n[rtl]", "must fit in 7 bits"),
    ("[rtl]", "[decoder]\npasses = [{}]\n[rtl]", 'must be "specified"'),
    ("[rtl]", "instructions = []\n[rtl]", "is empty"),
    ("[rtl]", "#" * (1 << 20) + "\n[rtl]", "limit of 1 MiB"),
]


@pytest.mark.parametrize(("old", "new", "message"), BROKEN, ids=[message for *_, message in BROKEN])
def test_a_broken_manifest_names_the_key_and_the_cause(load, old, new, message):
    with pytest.raises(InputError) as refusal:
        load(CLEAN.replace(old, new))
    assert message in str(refusal.value)
    assert "ise.toml" in str(refusal.value)


toml_values = st.sampled_from(
    ['""', '"x"', "-1", "1.5", "true", "[]", "[[]]", "{}", "[{ a = 1 }]", '"\\u0000"']
)
keys = st.sampled_from(
    [
        *("xlen", "algorithms", "decoder", "waivers", "decoder.passes", "spec.types", "spec.instructions"),
        *("rtl.top", "rtl.ports", "rtl.ports.a", "rtl.defines.A", "rtl.parameters.N", "rtl.include_dirs"),
    ]
)


@reusing_the_folder
@given(keys, toml_values)
def test_any_value_under_any_key_is_read_or_refused(load, key, value):
    text = f'version = 1\nspec.builtin = "xoodyak"\nrtl.sources = "unit.sv"\n{key} = {value}\n'
    try:
        assert load(text).name == "mine"
    except InputError as refusal:
        assert "ise.toml" in str(refusal)


names = st.lists(st.text("abé_ -", min_size=1, max_size=6).map("x{}.sv".format), min_size=1, unique=True)


@reusing_the_folder
@given(names, st.sampled_from(["\n", "\r\n", " ", "\t", " // note\n", "\n# note\n", " /* a\nb */ ", " \\\n"]))
def test_a_file_list_gives_its_files_in_order(tmp_path, files, separator):
    for name in files:
        (tmp_path / name).touch()
    (tmp_path / "list.f").write_text(separator.join(f'"{name}"' for name in files))
    assert [path.name for path in gather((tmp_path / "list.f",)).sources] == files


@reusing_the_folder
@given(st.text('-+fyID$({})"/*#\n .incdr', max_size=30))
def test_any_file_list_is_read_or_refused(tmp_path, text):
    (tmp_path / "list.f").write_text(text)
    with contextlib.suppress(InputError):
        assert all(path.is_file() for path in gather((tmp_path / "list.f",)).sources)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("\n-f list.f", r"list.f:2: .*includes itself"),
        ("$NO_SUCH_VARIABLE/a.sv", "list.f:1: the environment variable NO_SUCH_VARIABLE is not set"),
        ("\n\n--frobnicate", 'list.f:3: unknown option "--frobnicate"'),
        ("+incdir+nowhere", "list.f:1: .*no such folder"),
    ],
)
def test_a_broken_file_list_names_the_line(tmp_path, text, message):
    (tmp_path / "list.f").write_text(text)
    with pytest.raises(InputError, match=message):
        gather((tmp_path / "list.f",))


def test_parts_come_along_once_even_in_a_ring(tmp_path):
    for name, parts in {"a": '["../b", "../c"]', "b": '["../c", "../a"]', "c": "[]"}.items():
        folder = write_ise(tmp_path / name, xoodyak_unit())
        (folder / "ise.toml").write_text(f"parts = {parts}\n{CLEAN}")
    assert [ise.name for ise in with_parts([load_ise(str(tmp_path / "a"))])] == ["a", "b", "c"]
