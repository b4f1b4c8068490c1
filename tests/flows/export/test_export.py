"""The export command, and the formats that are plain text: opcodes and sail-riscv."""

import json
import re
import shutil
import sys

import pytest
from exports import DATA, MIXER, checkout, copy_of_mixer, edit, exported, succeed, tool

from isecheck.backends import sail
from isecheck.flows.export import FORMATS
from isecheck.flows.export.delivery import LEDGER
from isecheck.readers.manifest import builtin_names, load_ise
from isecheck.runtime import toolchain

OPCODES = "extensions/unratified/rv32_xsparkle"


def test_an_unknown_format_gets_a_suggestion(isecheck):
    run = isecheck("export", "chipyrad", "sparkle")
    assert run.status == 2
    assert 'did you mean "chipyard"' in run.stderr


def test_a_users_file_is_never_overwritten(isecheck, tmp_path):
    own = tmp_path / "x" / OPCODES
    own.parent.mkdir(parents=True)
    own.write_text("mine")
    run = isecheck("export", "opcodes", "sparkle", "--out", "x")
    assert (run.status, own.read_text()) == (2, "mine")
    assert "was not written by isecheck" in run.stderr
    assert [path for path in (tmp_path / "x").rglob("*") if path.is_file()] == [own]


def test_an_edited_export_is_kept(isecheck, tmp_path):
    out = exported(isecheck, tmp_path, "opcodes", "sparkle")
    edit(out / OPCODES, "sparkle.ell", "my.ell")
    run = isecheck("export", "opcodes", "sparkle", "--out", out)
    assert run.status == 2
    assert "has changed since it was exported" in run.stderr
    assert "my.ell" in (out / OPCODES).read_text()


def test_a_new_export_replaces_and_removes_only_its_own_files(isecheck, tmp_path):
    ise = copy_of_mixer(tmp_path)
    out = exported(isecheck, tmp_path, "opcodes", ise)
    (out / "notes.txt").write_text("mine")
    assert (out / "arg_lut_rv32_xmymixer.csv").is_file()
    edit(ise / "ise.toml", "[spec]", '[spec]\ninstructions = ["mixer.low"]')
    exported(isecheck, tmp_path, "opcodes", ise)
    assert "mixer.roll" not in (out / "extensions/unratified/rv32_xmymixer").read_text()
    assert {path.name for path in out.iterdir()} == {LEDGER, "extensions", "notes.txt"}


@pytest.mark.parametrize(
    ("name", "message"),
    [("x", "is not a folder"), ("x/extensions", "is not a folder"), (f"x/{LEDGER}", "delete it")],
)
def test_a_file_in_the_way_is_an_error(isecheck, tmp_path, name, message):
    (tmp_path / name).parent.mkdir(exist_ok=True)
    (tmp_path / name).write_text("[]")
    run = isecheck("export", "opcodes", "sparkle", "--out", "x")
    assert run.status == 2
    assert message in run.stderr


@pytest.mark.nightly
@pytest.mark.parametrize("format_name", FORMATS)
def test_every_format_takes_sparkle_and_a_new_ise(isecheck, tmp_path, format_name):
    assert isecheck("new", "fresh").status == 0
    for ise in ("sparkle", "fresh"):
        run = isecheck("export", format_name, ise)
        assert run.status == 0, run.stderr
        files = [tmp_path / line for line in run.stdout.splitlines()]
        assert files
        assert all(file.stat().st_size and str(tmp_path) not in file.read_text() for file in files)


def test_opcodes_have_the_fields_and_note_undefined_immediates(isecheck, tmp_path):
    out = exported(isecheck, tmp_path, "opcodes", MIXER)
    text = re.sub(" +", " ", (out / "extensions/unratified/rv32_xmixer").read_text())
    assert "\nmixer.high rd rs1 rs2 31..25=0x41 14..12=0x7 6..0=0x2b\n" in text
    assert "\nmixer.roll rd rs1 xmixer_imm_26_25 31..27=0x0 24..20=0x0 14..12=0x6 6..0=0x2b\n" in text
    assert "# mixer.roll also matches illegal words: 3 immediates are defined, bits 26..25 in 0..2." in text
    assert (out / "arg_lut_rv32_xmixer.csv").read_text() == '"xmixer_imm_26_25", 26, 25\n'


def test_opcodes_list_each_immediate_where_another_instruction_has_the_rest(isecheck, tmp_path):
    ise = copy_of_mixer(tmp_path, "mixer")
    edit(ise / "mixer.sail", " & imm != 0b11", "")
    clause = "mapping clause assembly = MIXER_ROLL("
    last = f'{clause}0b11, rs1, rd) <-> "mixer.last" ^ spc() ^ reg_name(rd) ^ sep() ^ reg_name(rs1)\n'
    edit(ise / "mixer.sail", clause, last + clause)
    text = (exported(isecheck, tmp_path, "opcodes", ise) / "extensions/unratified/rv32_xmixer").read_text()
    assert re.findall(r"^mixer\.roll\.(\d) +rd rs1 31..27=0x0 26..25=0x(\d)", text, re.MULTILINE) == [
        (n, n) for n in "012"
    ]


@pytest.mark.parametrize("name", ["sparkle", "gift-fs", "mp-reduced", "zbkb", str(MIXER)])
def test_riscv_opcodes_reads_the_same_encodings(isecheck, tmp_path, name):
    out = shutil.copytree(checkout("ISECHECK_RISCV_OPCODES"), tmp_path / "thé out")
    files = isecheck("export", "opcodes", name, "--out", out).stdout.splitlines()
    with (out / "arg_lut.csv").open("a") as table:
        table.writelines(added.read_text() for added in out.glob("arg_lut_*.csv"))
    wanted = [f"unratified/{files[0].rpartition('/')[2]}", "rv_i", "rv_m"]
    program = "import json, sys, riscv_opcodes.shared_utils as s\n"
    program += "print(json.dumps(s.create_inst_dict(sys.argv[1:])))"
    parsed = json.loads(succeed(sys.executable, "-c", program, *wanted, cwd=out / "src"))
    for instruction in sail.table(load_ise(name)).instructions:
        theirs = parsed[instruction.mnemonic.replace(".", "_")]
        assert (int(theirs["match"], 16), int(theirs["mask"], 16)) == (instruction.match, instruction.mask)


def test_sail_files_go_unchanged_and_types_come_first(isecheck, tmp_path):
    model = exported(isecheck, tmp_path, "sail-riscv", MIXER) / "model"
    for name in ("mixer.sail", "mixer_types.sail", "parts/salt.sail"):
        assert (model / "extensions/Xmixer/spec" / name).read_bytes() == (MIXER / name).read_bytes()
    stand_ins = "prelude {} core {} sys {} mops {} postlude {} unit_tests { after postlude }\n"
    (model / "all.sail_project").write_text(stand_ins + (model / "Xmixer.sail_project").read_text())
    listed = succeed(
        toolchain.require("sail").path, "all.sail_project", "--all-modules", "--list-files", cwd=model
    )
    names = [path.rpartition("/")[2] for path in listed.split()]
    assert names == ["mixer_types.sail", "mixer.sail", "xmixer_registration.sail", "xmixer_test.sail"]


def test_sail_for_one_width_limits_the_model_to_it(isecheck, tmp_path):
    ise = copy_of_mixer(tmp_path, "mixer")
    edit(ise / "mixer.sail", "let a = X(rs1)[31..0]", "let a : bits(32) = X(rs1)")
    model = exported(isecheck, tmp_path, "sail-riscv", ise) / "model"
    assert "\nconstraint xlen == 32\n" in (model / "extensions/Xmixer/xmixer_width.sail").read_text()
    assert "xmixer_width.sail" in (model / "Xmixer.sail_project").read_text()


def test_sail_riscv_refuses_what_it_has(isecheck, tmp_path):
    run = isecheck("export", "sail-riscv", "zkne", "--out", "x")
    assert run.status == 2
    assert "sail-riscv already has Zkne" in run.stderr
    assert not (tmp_path / "x").exists()


def run_in_the_official_model(tmp_path, export, tests):
    """It needs a configuration for RV32 too, which sail-riscv's build writes into build/config."""
    upstream, config = checkout("ISECHECK_SAIL_RISCV"), checkout("ISECHECK_SAIL_RISCV_CONFIG")
    model = shutil.copytree(upstream / "model", tmp_path / "thé out" / "model")
    export(model)
    with (model / "riscv.sail_project").open("a") as project:
        project.writelines(entry.read_text() for entry in sorted(model.glob("X*.sail_project")))
        project.write((DATA / "others.sail_project").read_text())
    shutil.copy(DATA / "others.sail", model)
    (model / "commands").write_text("".join(f"test_{name}()\n:run\n" for name in tests) + ":quit\n")
    command = [toolchain.require("sail").path, "--strict-var", "--strict-bitvector", "--strict-exponentials"]
    command += ["--memo-z3-path", upstream / "sail_smt_cache", "--config", config, "--is", "commands"]
    command += ["riscv.sail_project", "others", *(f"{e.stem}_tests" for e in model.glob("X*.sail_project"))]
    return tool(*command, cwd=model, env=toolchain.require("z3").env, timeout=3600).stdout


@pytest.mark.nightly
def test_the_official_model_checks_and_runs_the_exports(isecheck, tmp_path):
    def export(model):
        # Each of these shares a file with one that is exported.
        sharing = ("elephant", "gift-bs", "romulus-fs", "mp-reduced")
        assert isecheck("new", "fresh").status == 0
        # crisax-atomic would decode the words of those that are run, so the next test has it.
        custom = [n for n in builtin_names() if n[0] != "z" and n not in (*sharing, "crisax-atomic")]
        tables = {name: sail.table(load_ise(name)) for name in custom}
        for name in [*(n for n, t in tables.items() if not (t.has_memory or t.state)), "fresh", MIXER]:
            exported(isecheck, tmp_path, "sail-riscv", name)
        # The last test is made to fail, which shows that the others could.
        edit(model / "extensions/Xmixer/spec/parts/salt.sail", "0x5a5a1234", "0x5a5a1235")

    said = run_in_the_official_model(tmp_path, export, ("xsparkle", "xfresh", "xmixer"))
    assert re.search(r"xsparkle: \d+ results are as expected", said), said[-4000:]
    assert re.search(r"xfresh: \d+ results are as expected", said)
    assert "xmixer: wrong result" in said


@pytest.mark.nightly
def test_the_official_model_keeps_an_exported_state(isecheck, tmp_path):
    def export(model):
        for name in ("crisax-atomic", "hokster", "xacc"):
            exported(isecheck, tmp_path, "sail-riscv", name)
        edit(model / "extensions/Xacc/spec/xacc.sail", "sum = total[31..0]", "sum = ~(total[31..0])")

    said = run_in_the_official_model(tmp_path, export, ("xcrisaxatomic", "xhokster", "xacc"))
    assert re.search(r"xcrisaxatomic: \d+ results are as expected", said), said[-4000:]
    assert re.search(r"xhokster: \d+ results are as expected", said), said[-4000:]
    assert "xacc: wrong result" in said
