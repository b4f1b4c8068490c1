"""isecheck new, and the guide as a newcomer follows it with the installed package."""

import hashlib
import itertools
import re
import shlex
import subprocess
import zlib
from pathlib import Path

import pytest
from folders import REPOSITORY
from hypothesis import given, strategies

from isecheck.flows.new import identifier
from isecheck.readers.algorithm import implementations_for
from isecheck.readers.manifest import builtin_names, load_ise

GUIDE = REPOSITORY / "docs" / "guide"
# The commands that each page runs, so that none drops out unnoticed. A "!" marks one that exits with 1.
COMMANDS = {
    "1-first-proof.md": "show prove",
    "2-your-rtl.md": "prove! prove",
    "3-new-instruction.md": "new verify prove! replay! replay verify mutate",
    "4-clock-and-state.md": "prove new show prove! replay! prove",
    "5-test-on-a-core.md": "archtest kat fuzz equiv replay",
    "6-measure.md": "bench",
    "7-report-and-export.md": "prove kat report report export",
    "8-ci.md": "prove prove report",
    "9-your-interface.md": "prove! prove",
    "10-chipyard.md": "prove export",
}
# What a solver, a clock or a tool's version may change.
UNSTABLE = [
    r"0x[0-9a-f]+",
    r"(?<=differs in bit).*",
    r"(?<=instruction  crc\.byte).*",
    r"(?<=crcreg\.[gs]et )[a-z]\w+ *",
    r"( \(\d+ from the cache\))? in [\d.]+ s",
    r"\d+(?= (tests|of \d+ bins|bins|cases|killed|equivalent|input files))",
    r"(?<=would kill )\d+",
    r"(?<=cycles: ).*(?= \(published)",
    r"[\d.]+(?=x the fastest)",
]


def stable(line):
    return re.sub("|".join(UNSTABLE), "#", line)


def apply_edit(block, folder):
    header, *lines = block.splitlines()
    path = folder / header.removeprefix("--- ")
    old, new = ("".join(f"{line[1:]}\n" for line in lines if line[:1] != sign) for sign in "+-")
    text = path.read_text()
    assert text.count(old) == 1, f"{path.name} does not have exactly once:\n{old}"
    path.write_text(text.replace(old, new))


def run_session(block, program, folder):
    """A command must succeed unless `echo $?` follows it. The lines shown may come in any order."""
    steps = [step.splitlines() for step in re.split(r"^\$ ", block, flags=re.MULTILINE)[1:]]
    for (command, *shown), following in itertools.pairwise([*steps, [""]]):
        if command == "echo $?":
            continue
        name, *arguments = shlex.split(command)
        assert name == "isecheck"
        done = subprocess.run([program, *arguments], cwd=folder, capture_output=True, text=True, timeout=3000)
        said = f"$ {command}\n{done.stdout}{done.stderr}"
        assert done.returncode == (int(following[1]) if following[0] == "echo $?" else 0), said
        printed = [stable(line) for line in done.stdout.splitlines()]
        assert shown and not [line for line in shown if line != "..." and stable(line) not in printed], said
        yield f"{arguments[0]}!" if done.returncode == 1 else arguments[0]


def follow(text, program, folder):
    """Each block is a file with its name after the language, an edit, a session, or marked as not run."""
    ran = []
    for kind, name, block in re.findall(r"^```(\w*) ?(\S*)\n(.*?)^```$", text, re.MULTILINE | re.DOTALL):
        if name:
            (folder / name).parent.mkdir(exist_ok=True)
            (folder / name).write_text(block)
        elif kind == "diff":
            apply_edit(block, folder)
        elif kind == "console":
            ran += run_session(block, program, folder)
        else:
            assert block.startswith("# Not run in CI"), block
    return ran


@pytest.mark.parametrize("page", sorted(page.name for page in GUIDE.glob("*.md")))
def test_the_guide(installed_isecheck, tmp_path, page):
    assert follow((GUIDE / page).read_text(), installed_isecheck, tmp_path) == COMMANDS[page].split()


def test_a_block_that_is_neither_run_nor_marked_is_found(tmp_path):
    with pytest.raises(AssertionError, match="isecheck list"):
        follow("```sh\nisecheck list\n```\n", "isecheck", tmp_path)


@pytest.mark.nightly
def test_a_new_stateful_folder_verifies(isecheck):
    isecheck("new", "crcreg", "--stateful")
    run = isecheck("verify", "crcreg", "--json")
    assert run.status == 0
    passed = {check["stage"] for check in run.checks if check["status"] in ("proved", "pass")}
    assert passed == {"prove", "archtest", "kat", "fuzz", "equiv"}


AWKWARD = [
    "deep/er/Ünï-2",
    "3des",
    "module",
    "function",
    "int",
    'it\'s "a" \\ $name',
    "暗号",
    "isecheck",
    "ZBKB",
]


@pytest.mark.parametrize("name", AWKWARD)
def test_any_name_gives_a_folder_that_loads(isecheck, tmp_path, name):
    run = isecheck("new", name)
    assert run.status == 0
    assert shlex.split(run.stdout.splitlines()[-1]) == ["next:", "isecheck", "verify", name]
    ise = load_ise(str(tmp_path / name))
    assert {one.ise for one in implementations_for(ise)} == {None, Path(name).name}


@pytest.mark.nightly
@pytest.mark.parametrize("name", AWKWARD)
def test_any_name_verifies(isecheck, name):
    isecheck("new", name)
    run = isecheck("verify", name, "--json")
    assert run.status == 0
    assert {check["stage"] for check in run.checks} == {"prove", "archtest", "kat", "fuzz", "equiv"}
    assert {check["status"] for check in run.checks} == {"proved", "bounded", "pass"}


@given(strategies.text())
def test_identifiers_are_plain(name):
    assert re.fullmatch(r"[a-z][a-z0-9_]{0,26}", identifier(name))


def test_the_pinned_known_answers_are_zlibs(isecheck, tmp_path):
    isecheck("new", "crc")
    messages = (bytes(n % 256 for n in range(size)) for size in range(1025))
    text = "".join(
        f"Count = {len(m) + 1}\nMsg = {m.hex().upper()}\nMD = {zlib.crc32(m):08X}\n\n" for m in messages
    )
    assert hashlib.sha256(text.encode()).hexdigest() in (tmp_path / "crc/crc32/algorithm.toml").read_text()


def test_the_template_is_no_built_in_ise():
    assert "template" not in builtin_names()


def test_an_empty_folder_is_filled_and_anything_else_is_kept(isecheck, tmp_path):
    (tmp_path / "mine").mkdir()
    assert isecheck("new", "mine").status == 0
    (tmp_path / "mine/mine.sail").write_text("my work")
    (tmp_path / "file").write_text("my file")
    before = {path: path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()}
    for name, message in (
        ("mine", "not an empty folder"),
        ("file", "already there"),
        ("file/x", "cannot write"),
    ):
        run = isecheck("new", name)
        assert run.status == 2 and message in run.stderr
    assert before == {path: path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("ascon", "is a built-in ISE"),
        ("work/xclmul", "is a built-in ISE"),
        ("base", "built-in kernels"),
        ("", "is empty"),
        ("a\nb", "printable"),
        ("work/" + "x" * 300, "cannot write"),
    ],
    ids=lambda value: value[:12],
)
def test_unusable_names_are_refused(isecheck, tmp_path, name, message):
    run = isecheck("new", name)
    assert run.status == 2 and message in run.stderr
    assert not list(tmp_path.iterdir())
