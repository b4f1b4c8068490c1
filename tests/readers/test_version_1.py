"""Files of version 1 still open whole.

Release 0.1.0 wrote the results, the case and the export, and accepts the manifests. Only the results'
paths were edited. Never rewrite a sample to suit a change: users keep such files.
"""

import json
import shutil

import pytest
from folders import TEST_DATA

from isecheck.errors import InputError
from isecheck.flows.export.delivery import deliver
from isecheck.readers.algorithm import all_implementations, load_algorithm
from isecheck.readers.case import read_case
from isecheck.readers.latencies import PublishedLatency, load_latencies
from isecheck.readers.manifest import load_ise
from isecheck.readers.results import read_results
from isecheck.records.algorithm import Kernel, Kind, KnownAnswers
from isecheck.records.call import Call, Offsets, Operation
from isecheck.records.case import Forgery, FuzzCase, SavedCase
from isecheck.records.ise import NoOverwrite, Properties, RoundTrip, SailSources, Seed, Waiver
from isecheck.records.operand import Arithmetic, Operand, Relation
from isecheck.records.words import WordPattern
from isecheck.writers.report import write_report

SAMPLES = TEST_DATA / "version_1"
SOURCES = ("types.sail", "insts.sail", "unit.sv", "fast.c", "round.S", "toy/ref.c", "field/ref.c")


@pytest.fixture
def project(tmp_path):
    folder = shutil.copytree(SAMPLES / "project", tmp_path.resolve() / "project")
    for name in SOURCES:
        (folder / name).touch()
    return folder


@pytest.fixture
def ise(project):
    return load_ise(str(project))


def test_ise_toml(ise, project):
    assert (ise.title, ise.xlen, ise.core) == ("Every key of version 1", 32, "ibex")
    assert ise.register_file == "renaming"
    subset = ("my.sw", "my.lw", "my.xor")
    assert ise.sail == SailSources((project / "types.sail",), (project / "insts.sail",), subset)
    rtl = ise.rtl
    assert (rtl.sources, rtl.top, rtl.include_dirs) == ((project / "unit.sv",), "my_unit", (project / "toy",))
    assert (rtl.defines, rtl.parameters) == ({"FAST": "1", "STYLE": "flat"}, {"Width": "32", "Mask": "8'hff"})
    assert rtl.ports == {"insn": "insn_i", "hit": "claim_o"}
    assert ise.decoder.passes == (WordPattern(0x0400102B, 0xFE00707F), WordPattern(0x0B, 0x7F))
    assert ise.waivers == (Waiver("reserved-immediate", "the core traps it first", "my.xor"),)
    assert (ise.parts, ise.bench_form) == ((str(project / "form"),), str(project / "form"))
    assert not ise.bench_area
    trip = RoundTrip("my.sw", "my.lw", Seed("seeds", "imm"))
    assert ise.properties == Properties(trip, NoOverwrite(("my.xor", "my.sw"), masked=True))
    assert load_ise(ise.bench_form).reuses == ("xoodyak",)


def test_algorithm_toml_of_a_mode(ise, project):
    toy = load_algorithm("toy", ise)
    assert (toy.title, toy.kind, toy.sources) == ("A toy AEAD", Kind.AEAD, (project / "toy" / "ref.c",))
    assert (toy.key_bytes, toy.nonce_bytes, toy.tag_bytes, toy.block_bytes) == (2, 3, 4, (8, 16))
    assert toy.kernels == (Kernel("kernel", "one round", "toy_round", "toy_round_ref", 2, 5),)
    digest = "00112233445566778899aabbccddeeff" * 2
    assert toy.known_answers == KnownAnswers(digest, "the submission", {"Key": 16, "PT": 32})


def test_algorithm_toml_of_arithmetic(ise):
    field = load_algorithm("field", ise)
    assert (field.kind, field.arithmetic) == (Kind.KERNELS, Arithmetic(0x7FED, (8, 16), montgomery=True))
    assert field.kernels == (
        Kernel(
            *("triple", "triple", "triple", "triple", 2, 2),
            operands=(Operand(1, 200, count=2, radix=7),),
            computes=Relation.MULTIPLE,
            factor=3,
            cycles=900,
            on_request=True,
            variable_time="it is public",
            vectors=(("one", b"\1\0", b"\3\0"),),
        ),
    )


def test_kernels_toml(ise, project):
    fast, tables = (one for one in all_implementations(ise) if one.algorithm.name == "toy")
    assert (fast.name, fast.ise, fast.xlen, fast.baseline) == ("fast", "project", 32, "tables")
    assert (fast.also_needs, fast.needs) == (("xoodyak",), ("zbkb",))
    assert fast.sources == (project / "fast.c", project / "round.S")
    assert fast.defines == {"UNROLL": "2", "NAME": "fast"}
    assert (fast.max_cycles, fast.protection) == (12345, "masked")
    assert (tables.name, tables.ise, tables.lookup_tables) == ("tables", None, "the S-box")


def test_latencies_toml(ise):
    expected = {"my.lw": PublishedLatency(6, "lw rd, 0(rs1)", 2), "my.xor": PublishedLatency(1)}
    assert load_latencies(ise.latencies, ise.sail.subset) == expected


def test_a_saved_fuzz_case(ise):
    placed = {"offsets": Offsets(1, 2, 3, 4, 5), "in_place": True, "null_if_empty": True}
    call = Call(Operation.DECRYPT, b"\1\2", b"\3", b"\4\5", b"\6\7\x08", **placed)
    forged = FuzzCase(call, Forgery("tag", 2, b"\x80"))
    one, other = (
        FuzzCase(Call(Operation.KERNEL, data, kernel="kernel", output_bytes=5))
        for data in (b"\xaa\xbb", b"\0\0")
    )
    expected = SavedCase("toy", "fast", "constant-time", (forged, one), (forged, other))
    assert read_case(SAMPLES / "case.json", load_algorithm("toy", ise)) == expected


@pytest.mark.parametrize(("name", "more"), [("run.json", {}), ("merged.json", {"ref": "pass"})])
def test_results(name, more, tmp_path):
    file = SAMPLES / "results" / name
    results, stored = read_results([file]), json.loads(file.read_bytes())
    statuses = {check.name: check.status for check in results.checks}
    assert (results.status, statuses) == ("fail", {"xoodyak.xorrol": "fail", "decode": "proved", **more})
    (failure,) = (check for check in results.checks if not check.passed)
    assert [int(failure.data["counterexample"][operand], 16) for operand in ("rs1", "rs2")] == [5, 7]

    def without(keys, values):
        return {key: value for key, value in values.items() if key not in keys}

    assert [check.to_json() for check in results.checks] == [without(["run"], c) for c in stored["checks"]]
    runs = [without(["schema", "status", "checks"], run) for run in stored.get("runs", [stored])]
    assert [run.about for run in results.runs] == runs
    write_report(results, tmp_path / "report.html")
    assert failure.summary in (tmp_path / "report.html").read_text()


@pytest.mark.parametrize("is_edited", [False, True])
def test_the_export_record_tells_an_exported_file_from_an_edited_one(tmp_path, is_edited):
    folder, staging = shutil.copytree(SAMPLES / "export", tmp_path / "checkout"), tmp_path / "staging"
    (exported,) = folder.rglob("rv32_xoodyak")
    name = exported.relative_to(folder)
    (staging / name).parent.mkdir(parents=True)
    (staging / name).write_text("newer")
    if is_edited:
        exported.write_text("mine")
        with pytest.raises(InputError, match="has changed since it was exported"):
            deliver("opcodes xoodyak", staging, [name], folder)
    else:
        deliver("opcodes xoodyak", staging, [name], folder)
    assert exported.read_text() == ("mine" if is_edited else "newer")
