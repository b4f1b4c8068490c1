"""Vector files as sequences: reading them, and replaying them on the Sail, the unit and the core."""

import pytest
from hypothesis import given, strategies
from sequences import DATA, FOREIGN, random_steps, sequence_file, step

from isecheck.backends import sail
from isecheck.errors import InputError
from isecheck.readers.manifest import load_ise
from isecheck.readers.vectors import read_vectors
from isecheck.records.instruction import Operands
from isecheck.records.sequence import Access, Effect, Pins, Step
from isecheck.records.vector import vector_csv
from isecheck.resources import ROOT

FAULTY = (
    "--rtl",
    ROOT / "rtl/examples/xpair_unit.sv",
    "--rtl",
    DATA / "faulty_xpair.sv",
    "--top",
    "faulty_xpair",
)
HEADER = "mnemonic,imm,insn,rs1,rs2,rd,reset,memory,state_pair\n"
ROW = "xpair.load,0,0x8802a02b,0x00001000,0,,0,load 0x1000=0x07 load 0x1004=0x09,0x07 0x09\n"


@pytest.fixture(scope="module")
def file(tmp_path_factory):
    return tmp_path_factory.mktemp("sequences") / "rows.csv"


def read(file, text):
    file.write_text(text)
    return read_vectors(file, sail.table(load_ise("xpair")), "xpair")


WORDS, FLAGS = strategies.integers(0, 2**32 - 1), strategies.booleans()
ACCESSES = strategies.lists(strategies.builds(Access, FLAGS, WORDS.map(lambda a: a & ~3), WORDS), max_size=4)
ROWS = strategies.tuples(
    strategies.integers(0, 3), WORDS, WORDS, strategies.integers(0, 2**64 - 1), ACCESSES, FLAGS
)
PINS = strategies.builds(Pins, *[WORDS] * 5, *[FLAGS] * 5)


@given(strategies.lists(ROWS, min_size=1, max_size=5), strategies.lists(PINS, max_size=7))
def test_what_is_written_is_read(file, rows, cycles):
    table, steps, effects = sail.table(load_ise("xpair")), [], []
    for index, rs1, rd, state, accesses, reset in rows:
        one = (*table.instructions, None)[index]
        loads = tuple(access.value for access in accesses if not access.write)
        steps.append(Step(Operands(one.variants[-1].word if one else 0x13, rs1), loads, reset))
        effects.append(Effect(bool(one), rd if one and one.writes_rd else None, state, tuple(accesses)))
    found = read(file, vector_csv(table, steps, effects, cycles))
    assert [(row.step, row.effect) for row in found] == list(zip(steps, effects, strict=True))
    assert [pins for row in found for pins in row.cycles] == cycles


@given(strategies.integers(0, len(HEADER + ROW)), strategies.integers(0, 12), strategies.text(max_size=6))
def test_any_damage_is_read_or_refused(file, start, length, text):
    whole = HEADER + ROW
    try:
        assert read(file, whole[:start] + text + whole[start + length :])
    except InputError as error:
        assert "rows.csv" in str(error)


def test_a_file_as_a_spreadsheet_saves_it(file):
    text = "State Pair;RD;Memory;Reset;rs2;rs1;insn;imm;mnemonic;note\r\n"
    text += '"0x7, 9";-;"LOAD 0x1001 = 7; Load 0x1004 = 9";0.0;;0x1000;0x8802a02b;0;xpair.load;first\r\n'
    assert read(file, text) == read(file, HEADER + ROW)


def test_state_that_is_not_given_is_not_expected(file):
    (row,) = read(file, HEADER.replace(",state_pair", "") + ROW.replace(",0x07 0x09", ""))
    assert (row.state_mask, row.step.loads) == (0, (7, 9))


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("state_pair", "state_pairs", 'would not be checked; did you mean "state_pair"'),
        ("state_pair", "pair", 'did you mean "state_pair"'),
        ("state_pair", "state", "would not be checked"),
        ("reset", "resets", 'did you mean "reset"'),
        ("memory", "mem", 'row 2, column mnemonic: .* needs the column "memory"'),
        (",0,,0,", ",0,0x1,0,", "row 2, column rd: .* xpair.load has no rd"),
        (",0,,0,", ",0,,2,", "column reset: .* must be 1"),
        ("load 0x1004=", "read 0x1004=", "column memory: .* no list of accesses"),
        ("load 0x1004=0x09", "load 0x4=0x9 " * 4, "limit of 4 accesses"),
        ("0x07 0x09", "0x07", "the 2 elements of pair"),
        ("0x07 0x09", "0x07 0x100000000", "does not fit in 32 bits"),
        ("0x07 0x09", "0x07 19", "could be hexadecimal or decimal"),
        ("0x07 0x09\n", "0x07 0x0", "is it cut short"),
    ],
)
def test_a_broken_file_is_refused_with_its_place(file, old, new, message):
    with pytest.raises(InputError, match=message):
        read(file, (HEADER + ROW).replace(old, new))


def test_a_plain_vector_file_suits_the_instructions_that_need_no_more(isecheck, file):
    rows = "mnemonic,imm,insn,rs1,rs2,rd\n"
    rows += "".join(f"sec.ori,{imm},0xff07368b,0x12345678,0,0xfffffff8\n" for imm in (-16, 4080))
    file.write_text(rows)
    (check,) = isecheck("replay", "eliminate-area", file, "--json").checks
    assert (check["status"], check["cases"]) == ("pass", 2)
    file.write_text(rows.replace("4080", "240"))
    assert "the word has imm -16, but the row says 240" in isecheck("replay", "eliminate-area", file).stdout
    file.write_text(rows + "sec.lw,0 0,0x000706ab,0x1000,0,0x0\n")
    refused = isecheck("replay", "eliminate-area", file)
    assert refused.status == 2
    assert 'row 4, column mnemonic: "sec.lw" needs the column "rs3"' in refused.stderr


def nightly(*values):
    return pytest.param(*values, marks=pytest.mark.nightly)


@pytest.mark.parametrize(
    ("name", "on"),
    [
        *(("xpair", on) for on in ("sail", "rtl", "core")),
        *(
            nightly(name, on)
            for name in ("xacc", "hokster", "eliminate", "eliminate-area")
            for on in ("rtl", "core")
        ),
    ],
)
def test_a_sequence_passes_and_one_wrong_value_fails(isecheck, tmp_path, name, on):
    path = sequence_file(tmp_path, name, random_steps(name, 60))
    run = isecheck("replay", name, path, "--on", on, "--json")
    assert (run.status, sum(check["cases"] for check in run.checks)) == (0, 60), run.stdout
    assert not [c for c in run.checks if c["name"] != "illegal" and "unit alone" in c.get("details", {})]

    lines = path.read_text().splitlines()
    row = max(n for n, line in enumerate(lines) if line[-1] in "0123456789abcdef" and "illegal" not in line)
    lines[row] = lines[row][:-1] + f"{int(lines[row][-1], 16) ^ 1:x}"
    path.write_text("\n".join(lines) + "\n")
    run = isecheck("replay", name, path, "--on", on, "--json")
    assert (run.status, min(c["row"] for c in run.checks if c["status"] == "fail")) == (1, row + 1)


def test_a_missing_reset_changes_the_verdict(isecheck, tmp_path):
    steps = [step("xacc", "xacc.add", 5), step("xacc", "xacc.swap", reset=True)]
    path = sequence_file(tmp_path, "xacc", steps)
    assert isecheck("replay", "xacc", path).status == 0
    path.write_text(path.read_text().replace("0x00000001,1,", "0x00000001,0,"))
    check = isecheck("replay", "xacc", path, "--json").check("xacc.swap")
    assert (check["counterexample"]["actual"], check["details"]["sequence"][:11]) == (
        "0x00000006",
        "xacc.add a1",
    )


def with_fault(number, mnemonic, **keys):
    return step("xpair", mnemonic, 0x0BAD0000 | number << 4, **keys)


@pytest.mark.parametrize(
    ("fault", "mnemonic", "said", "timing"),
    [
        (1, "xpair.store", "access 1 differs from the file", "no stalls"),
        (2, "xpair.load", "access 1 differs from the file", "no stalls"),
        (3, "xpair.load", "withdraws a memory access", "stalls and noise"),
        (4, "xpair.xor", "changes an answer", "stalls and noise"),
        (5, "xpair.xor", "state changed with no request: pair[0]", "stalls and noise"),
        (8, "xpair.xor", "no answer in 100000 cycles", "no stalls"),
        (9, "xpair.xor", "answer that no request is waiting for", "no stalls"),
        (10, "xpair.load", "with no request in hand", "no stalls"),
    ],
)
def test_a_fault_of_the_unit_is_told(isecheck, tmp_path, fault, mnemonic, said, timing):
    path = sequence_file(tmp_path, "xpair", [with_fault(fault, mnemonic)])
    run = isecheck("replay", "xpair", path, "--on", "rtl", *FAULTY, "--json")
    (check,) = run.checks
    assert (run.status, said in check["summary"], timing in check["details"]["timing"]) == (1, True, True), (
        check
    )
    assert "the hardware is wrong" in check["details"]["Sail"]


def test_state_that_a_reset_spoils(isecheck, tmp_path):
    path = sequence_file(tmp_path, "xpair", [with_fault(6, "xpair.xor"), FOREIGN._replace(reset=True)])
    run = isecheck("replay", "xpair", path, "--on", "rtl", *FAULTY, "--json")
    assert "after reset, pair[0] is 0x00000001, not 0x00000000" in run.check("illegal")["summary"]


def test_exact_cycles_show_what_noise_misses_and_pass_on_a_right_unit(isecheck, tmp_path):
    only = with_fault(7, "xpair.xor")
    cycles = [Pins(*only.operands, req_valid=True), Pins(rsp_ready=True), Pins(), Pins(rs1=0x1234ABCD)]
    assert (
        isecheck("replay", "xpair", sequence_file(tmp_path, "xpair", [only]), "--on", "rtl", *FAULTY).status
        == 0
    )
    path = sequence_file(tmp_path, "xpair", [only], cycles)
    run = isecheck("replay", "xpair", path, "--on", "rtl", *FAULTY, "--json")
    assert (run.status, run.checks[0]["details"]["timing"]) == (1, "the file's cycles")
    assert isecheck("replay", "xpair", path, "--on", "rtl").status == 0
    # Cycles that were recorded on a unit with another timing are no fault of this one.
    for foreign in ([Pins(mem_done=True)], [cycles[0], cycles[0]._replace(rsp_ready=True), cycles[1]]):
        assert (
            isecheck(
                "replay", "xpair", sequence_file(tmp_path, "xpair", [only], foreign), "--on", "rtl"
            ).status
            == 0
        )


@pytest.mark.nightly
def test_a_wrong_store_fails_on_the_core(isecheck, tmp_path):
    wrong = (
        (ROOT / "rtl/examples/xpair_unit.sv")
        .read_text()
        .replace("wdata_o  = pair_q[index_q]", "wdata_o = pair_q[0]")
    )
    (tmp_path / "wrong.sv").write_text(wrong)
    steps = [step("xpair", "xpair.load", 8, loads=(1, 2)), step("xpair", "xpair.store", 16)]
    run = isecheck(
        "replay",
        "xpair",
        sequence_file(tmp_path, "xpair", steps),
        "--on",
        "core",
        "--rtl",
        "wrong.sv",
        "--json",
    )
    assert run.statuses == {"xpair.load": "pass", "xpair.store": "fail"}


def test_the_manuals_example_replays(isecheck, tmp_path):
    page = (ROOT / "docs" / "reference" / "files.md").read_text().partition("### Sequences")[2]
    (tmp_path / "rows.csv").write_text(page.split("```")[1].removeprefix("csv"))
    assert isecheck("replay", "xpair", "rows.csv", "--json").statuses == dict.fromkeys(
        ("xpair.load", "xpair.xor", "xpair.store"), "pass"
    )
