"""isecheck replay, on the Sail, the RTL and the core."""

import collections
import random
import shlex

import pytest
from folders import REPOSITORY, TEST_DATA

from isecheck.backends import sail
from isecheck.backends.core import executor
from isecheck.readers.manifest import builtin_names, load_ise
from isecheck.readers.vectors import read_vectors
from isecheck.records.instruction import Operands
from isecheck.records.sequence import Effect, Step
from isecheck.records.vector import vector_csv
from isecheck.runtime.jobs import Settings, run_jobs
from isecheck.stages.replay import ReplayJob

UNITS = REPOSITORY / "rtl" / "units"
FAULTY = [UNITS / "ise_pkg.sv", UNITS / "ascon_unit.sv", TEST_DATA / "replay" / "faulty_ascon.sv"]
FAULTY_OPTIONS = [word for path in FAULTY for word in ("--rtl", path)] + ["--top", "faulty_ascon"]
TARGETS = ["sail", "rtl", "core"]

HEADER = "mnemonic,imm,insn,rs1,rs2,rd"
# By hand: bit 0 of word 0 goes to bits 0, 64-19 and 64-28; bit 0 of word 2 to bits 0, 63 and 58.
LOW = "ascon.sigma.lo,0,0x00f7762b,0x00000001,0x00000000,0x00000001"
HIGH = "ascon.sigma.hi,0,0x40f7762b,0x00000001,0x00000000,0x00002010"
HIGH_INTO_X13 = "ascon.sigma.hi,2,0x44f776ab,0x00000001,0x00000000,0x84000000"
IMM_5 = "illegal,0,0x0af7762b,0x00000001,0x00000000,illegal"


@pytest.fixture
def replay(isecheck, tmp_path):
    def run(rows, *options):
        (tmp_path / "my vectors.csv").write_text("\n".join([HEADER, *rows, ""]))
        return isecheck("replay", "ascon", "my vectors.csv", *options)

    return run


def replayed(name, path, on, out):
    ise = load_ise(name)
    rows = read_vectors(path, sail.table(ise), name)
    return run_jobs([ReplayJob(ise, path, tuple(rows), on)], Settings(out))


def random_file(name, path, count):
    """Rows from the Sail, whose register numbers often are x0 or equal."""
    ise, generator = load_ise(name), random.Random(1)
    table, rows = sail.table(ise), []
    for instruction in generator.choices(table.instructions, k=count):
        numbers = {r: generator.choice([0, 1, 2, generator.randrange(32)]) for r in instruction.registers}
        word = instruction.encode(generator.choice(instruction.variants), **numbers)
        rows.append(Operands(word, **{r: generator.getrandbits(ise.xlen) for r in instruction.sources}))
    steps = [Step(row) for row in rows]
    texts = [
        vector_csv(table, [step], [effect])
        for step, effect in zip(steps, sail.model(ise).run(steps), strict=True)
    ]
    path.write_text("".join(texts))
    return path


@pytest.mark.parametrize("on", TARGETS)
def test_right_rows_pass_and_are_all_counted(replay, on):
    run = replay([LOW, HIGH, LOW, IMM_5, HIGH_INTO_X13, LOW], "--on", on, "--json")
    assert run.status == 0
    assert {c["name"]: c["cases"] for c in run.checks} == {
        "ascon.sigma.lo": 3,
        "ascon.sigma.hi": 2,
        "illegal": 1,
    }
    assert {(check["stage"], check["status"]) for check in run.checks} == {("replay", "pass")}


@pytest.mark.parametrize("on", TARGETS)
def test_one_wrong_row_fails(replay, on):
    run = replay([LOW, HIGH, HIGH.replace("0x00002010", "0x80002010"), HIGH], "--on", on, "--json")
    assert (run.status, run.statuses) == (1, {"ascon.sigma.lo": "pass", "ascon.sigma.hi": "fail"})
    check = run.check("ascon.sigma.hi", cases=3, wrong=1, row=4)
    assert check["counterexample"] == {
        "insn": "0x40f7762b",
        "rs1": "0x00000001",
        "rs2": "0x00000000",
        "expected": "0x80002010",
        "actual": "0x00002010",
    }
    assert check["details"]["actual"].endswith("differs in bit 31")


@pytest.mark.parametrize("on", ["rtl", "core"])
def test_a_faulty_unit_is_blamed_and_the_rerun_command_fails_too(replay, isecheck, on):
    run = replay([LOW, HIGH, HIGH_INTO_X13, IMM_5], "--on", on, "--json", *FAULTY_OPTIONS)
    assert run.statuses == {"ascon.sigma.lo": "pass", "ascon.sigma.hi": "fail", "illegal": "fail"}
    assert "an illegal word is claimed" in run.check("illegal")["summary"]
    details = run.check("ascon.sigma.hi", row=4)["details"]
    assert "the hardware is wrong" in details["Sail"]
    again = isecheck(*shlex.split(details["rerun"])[1:])
    assert again.status == 1
    assert "ascon.sigma.hi a3, a4, a5, 2" in again.stdout


@pytest.mark.parametrize("on", TARGETS)
@pytest.mark.parametrize(
    ("row", "cause"),
    [
        (LOW.replace(".lo", ".hi"), "the word is ascon.sigma.lo, not ascon.sigma.hi"),
        (LOW.replace(",0,", ",1,"), "the word has imm 0, but the row says 1"),
        (LOW.replace("0x00f7762b", "0x00f70633"), "the Sail does not decode the word"),
        (LOW.replace(",0,0x00", ",5,0x0a"), "the Sail does not decode the word"),
        (IMM_5.replace("0x0a", "0x00"), "the file says illegal, but the Sail decodes ascon.sigma.lo"),
    ],
    ids=["mnemonic", "imm", "an add", "undefined imm", "legal word"],
)
def test_a_row_that_disagrees_with_its_word_never_passes(tmp_path, row, cause, on):
    (tmp_path / "v.csv").write_text(f"{HEADER}\n{row}\n")
    (check,) = replayed("ascon", tmp_path / "v.csv", on, tmp_path)
    assert (check.status, check.data["cases"]) == ("fail", 1)
    assert check.summary.endswith(cause)


def test_an_illegal_word_of_the_base_isa_is_not_run_on_the_core(tmp_path):
    jump_to_itself = IMM_5.replace("0x0af7762b", "0x0000006f")
    (tmp_path / "v.csv").write_text(f"{HEADER}\n{jump_to_itself}\n{IMM_5}\n")
    (check,) = replayed("ascon", tmp_path / "v.csv", "core", tmp_path)
    assert (check.status, check.data["cases"]) == ("pass", 2)
    assert check.details["unit alone"].startswith("row 2 ran")


def test_random_illegal_words_pass_on_the_core(tmp_path):
    table, generator = sail.table(load_ise("ascon")), random.Random(1)
    words = [word for _ in range(3000) if not table.find(word := generator.getrandbits(32) | 2)]
    (tmp_path / "v.csv").write_text(
        "".join(vector_csv(table, [Step(Operands(word))], [Effect(False, None)]) for word in words)
    )
    (check,) = replayed("ascon", tmp_path / "v.csv", "core", tmp_path)
    assert (check.status, check.data["cases"]) == ("pass", len(words)), check


def test_the_core_keeps_register_numbers_wherever_they_hold_the_values(tmp_path):
    rows = {
        "ascon.sigma.lo,0,0x0007772b,0x1,0x0,0x1": False,  # rs2 is x0 and 0; rd is rs1
        "ascon.sigma.lo,0,0x00e7762b,0x0,0x0,0x0": False,  # one register, one value
        "ascon.sigma.lo,0,0x00f0762b,0x1,0x0,0x1": True,  # rs1 is x0, but 1
        "ascon.sigma.lo,0,0x00e7762b,0x1,0x0,0x1": True,  # one register, two values
        "ascon.sigma.lo,0,0x00f7702b,0x1,0x0,0x1": True,  # rd is x0
    }
    (tmp_path / "v.csv").write_text("\n".join([HEADER, *rows]))
    (check,) = replayed("ascon", tmp_path / "v.csv", "core", tmp_path)
    assert check.status == "pass"
    assert check.details["renumbered"].startswith("rows 4..6 ran with other register numbers")


def test_a_file_of_several_programs_is_checked_to_its_last_row(tmp_path, monkeypatch):
    monkeypatch.setattr(executor, "_STEPS_PER_PROGRAM", 100)
    path = random_file("ascon", tmp_path / "v.csv", 250)
    with path.open("a") as file:
        file.write(LOW[:-1] + "3\n")
    checks = {check.name: check for check in replayed("ascon", path, "core", tmp_path)}
    assert sum(check.data["cases"] for check in checks.values()) == 251
    assert checks["ascon.sigma.hi"].status == "pass"
    assert (checks["ascon.sigma.lo"].data["wrong"], checks["ascon.sigma.lo"].data["row"]) == (1, 501)


@pytest.mark.parametrize("on", ["rtl", "core"])
@pytest.mark.parametrize("name", ["xclmul", pytest.param("sparkle-pipelined", marks=pytest.mark.nightly)])
def test_clocked_units(tmp_path, name, on):
    checks = replayed(name, random_file(name, tmp_path / "v.csv", 100), on, tmp_path)
    assert {check.status for check in checks} == {"pass"}
    assert sum(check.data["cases"] for check in checks) == 100


def test_a_unit_that_never_answers_fails_and_leaves_no_pass(replay):
    run = replay([LOW, HIGH], "--on", "rtl", "--json", "--rtl", TEST_DATA / "replay" / "mute_unit.sv")
    assert (run.status, run.statuses) == (1, {"ascon.sigma.lo": "fail", "ascon.sigma.hi": "error"})
    assert "gave no answer" in run.check("ascon.sigma.lo")["summary"]


def test_bad_input_and_usage_exit_2(replay, isecheck):
    for run, message in [
        (replay([LOW.replace("0x00000000", "1.2E+09")]), "my vectors.csv: row 2, column rs2"),
        (replay([]), "holds no cases"),
        (replay([LOW], *FAULTY_OPTIONS), "add --on rtl"),
        (isecheck("replay", "ascon", "my vector.csv"), 'did you mean "my vectors.csv"'),
    ]:
        assert (run.status, run.stdout) == (2, "")
        assert message in run.stderr


def published():
    for name in builtin_names():
        narrow = load_ise(name).xlen == 32 and name not in ("zknh", "zksed", "zksh", "pqc")
        for on in TARGETS:
            quick = name == "ascon" or (narrow and on != "core")
            yield pytest.param(name, on, marks=() if quick else pytest.mark.nightly)


@pytest.mark.parametrize(("name", "on"), list(published()))
def test_published_vectors(shared, tmp_path, name, on):
    path = shared / "vectors" / f"{name}.csv"
    if not path.exists():
        pytest.skip(f"no vectors are published for {name}")
    checks = replayed(name, path, on, tmp_path)
    assert [check.summary for check in checks if not check.passed] == []
    counts = collections.Counter(line.partition(",")[0] for line in path.read_text().splitlines()[1:])
    assert {check.name: check.data["cases"] for check in checks} == counts
