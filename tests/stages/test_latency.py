"""isecheck bench --latency, and the file of published latencies."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from test_core import FILES

from isecheck.errors import InputError
from isecheck.readers.latencies import PublishedLatency, load_latencies

# Table 9.4 of Hao Cheng's thesis.
OPERATIONS = ("and", "andi", "or", "ori", "xor", "xori", "slli", "srli", "lw", "sw")
BASE = (1, 1, 1, 1, 1, 1, 1, 1, 2, 2)
EXTENDED = {"eliminate": (1, 1, 1, 1, 1, 1, 1, 1, 2, 2), "eliminate-area": (2, 2, 2, 2, 2, 2, 2, 2, 6, 4)}


def write_blend(folder, row, core="ibex", unit="blend_unit"):
    """An ISE folder whose one instruction has this row. The staged unit answers after two cycles."""
    folder.mkdir()
    sources = [str(FILES / "blend" / f"{name}.sv") for name in dict.fromkeys(["blend_unit", unit])]
    (folder / "ise.toml").write_text(
        f'version = 1\ncore = "{core}"\nbench.latencies = "latencies.toml"\n'
        f"spec.sources = {json.dumps([str(FILES / 'blend' / 'blend.sail')])}\n"
        f'[rtl]\nsources = {json.dumps(sources)}\ntop = "{unit}"\n'
        + ("" if unit == "blend_unit" else "parameters = { STAGES = 2, FAULT = 0 }\n")
    )
    (folder / "latencies.toml").write_text(f"version = 1\n[instructions]\nblend = {{ {row} }}\n")
    return folder


def test_table_9_4_is_reproduced(isecheck, tmp_path):
    run = isecheck("bench", "--latency", "eliminate", "--json")
    assert run.status == 0
    for ise, row in EXTENDED.items():
        checks = [run.check(f"latency of sec.{operation}", ise=ise) for operation in OPERATIONS]
        assert tuple(check["base"].split()[0] for check in checks) == OPERATIONS
        for prefix in ("", "published_"):
            assert tuple(check[f"{prefix}ise_cycles"] for check in checks) == row
            assert tuple(check[f"{prefix}base_cycles"] for check in checks) == BASE
        assert not any("least_ise_cycles" in check for check in checks)
    assert isecheck("report", tmp_path / "out" / "results.json").status == 0


@pytest.mark.parametrize("core", ["ibex", "rocket"])
def test_a_slower_unit_is_reported(isecheck, tmp_path, core):
    row = 'cycles = 1, base = "lw rd, 0(rs1)"'
    quick = write_blend(tmp_path / "quick", row, core)
    slow = write_blend(tmp_path / "slow", row, core, "blend_staged_unit")
    run = isecheck("bench", "--latency", quick, slow)
    assert run.status == 1
    assert "latency of blend  cycles: 1 (published: 1), lw 2" in run.stdout
    assert "slower than published; cycles: 3 (published: 1)" in run.stdout
    table = [line.split()[:5] for line in run.stdout.splitlines()[-2:]]
    assert table == [["quick", core, "blend", "1", "1"], ["slow", core, "blend", "3", "1"]]


def test_a_slower_counterpart_is_reported(isecheck, tmp_path):
    ise = write_blend(tmp_path / "ise", 'base = "mul rd, rs1, rs2", base_cycles = 1')
    (check,) = isecheck("bench", "--latency", ise, "--json").checks
    assert (check["status"], check["base_cycles"]) == ("fail", 3)


def test_a_wrong_unit_gets_no_figure(isecheck, tmp_path):
    ise = write_blend(tmp_path / "ise", "cycles = 1")
    right = FILES / "blend" / "blend_unit.sv"
    (ise / "unit.sv").write_text(right.read_text().replace("+ 1)", "+ 2)"))
    (ise / "ise.toml").write_text((ise / "ise.toml").read_text().replace(str(right), "unit.sv"))
    (check,) = isecheck("bench", "--latency", ise, "--json").checks
    assert (check["status"], "ise_cycles" in check) == ("fail", False)
    assert "differs from the specification" in check["summary"]


@pytest.mark.parametrize(
    ("base", "status", "complaint"),
    [("frob rd, rs1", 2, 'a "base" does not assemble'), ("lw rd, 0(zero)", 3, "load outside memory")],
)
def test_a_counterpart_that_cannot_run_is_no_pass(isecheck, tmp_path, base, status, complaint):
    run = isecheck("bench", "--latency", write_blend(tmp_path / "ise", f'base = "{base}"'))
    assert run.status == status
    assert complaint in run.stdout + run.stderr


def test_options_about_algorithms_are_refused(isecheck):
    run = isecheck("bench", "--latency", "eliminate", "--work", "kernel")
    assert run.status == 2
    assert "--work does not go with --latency" in run.stderr


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ('"sec.xro" = { cycles = 1 }', 'did you mean "instructions.sec.xor"'),
        ("sec.xor = { cycles = 1 }", "put quotes around"),
        ('"sec.xor" = 1', "must be a table"),
        ('"sec.xor" = { cycles = 0 }', "must be from 1 to"),
        ('"sec.xor" = { base_cycles = 1 }', 'needs "base"'),
        ('"sec.xor" = { base = "nop; nop" }', "must be one instruction"),
        ('"sec.xor" = { base = ".incbin x" }', "must be one instruction"),
    ],
)
def test_a_bad_row_names_its_place(tmp_path, row, cause):
    (tmp_path / "latencies.toml").write_text(f"version = 1\n[instructions]\n{row}\n")
    with pytest.raises(InputError, match=f"latencies.toml: .*{cause}"):
        load_latencies(tmp_path / "latencies.toml", ["sec.xor"])


@given(st.integers(-2, 200_000), st.text('lw rd,0()\t\n;#.:\\"', max_size=16))
def test_a_row_is_read_as_written_or_refused(tmp_path_factory, cycles, base):
    file = tmp_path_factory.mktemp("rows") / "latencies.toml"
    file.write_text(f"version = 1\n[instructions]\nop = {{ cycles = {cycles}, base = {json.dumps(base)} }}\n")
    try:
        rows = load_latencies(file, ["op"])
    except InputError:
        return
    assert rows == {"op": PublishedLatency(cycles, " ".join(base.split()))}
    assert cycles > 0
    assert not set(rows["op"].base) & set('\n;#:\\"')
