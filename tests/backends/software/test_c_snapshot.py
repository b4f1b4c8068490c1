"""C and assembly are built from a snapshot, and results name exactly that."""

import hashlib
import os
import shutil
from pathlib import Path

import pytest
from drop_ins import submission, toy_algorithm
from faulty_tools import wrapped
from hypothesis import given
from hypothesis import strategies as st
from units import write_ise, xoodyak_unit

from isecheck.backends.riscv_cc import CompileError, Program, compile_objects
from isecheck.backends.software import c_sources
from isecheck.backends.software.c_snapshot import CSources
from isecheck.flows.describe import pin
from isecheck.readers.algorithm import load_algorithm
from isecheck.runtime.disk import view
from isecheck.runtime.jobs.bundle import pack
from isecheck.stages.kat import KatJob

ARRAY = "char probe[SIZE] = {1};\n"
SIZED = ".data\nprobe: %s\n.size probe, . - probe\n"
STRING = "#define TEXT(x) #x\n#define STRING(x) TEXT(x)\n"
HEADER, BYTES, SPACE = (lambda n: f"#define SIZE {n}\n"), (lambda n: "x" * n), (lambda n: f".space {n}\n")
# A source, and the file that gives the size of its symbol `probe`.
WAYS = {
    "beside": ("k.c", f'#include "size.h"\n{ARRAY}', "src/size.h", HEADER),
    "path": ("k.c", f"#include <size.h>\n{ARRAY}", "second/size.h", HEADER),
    "parent": ("k.c", f'# /* a */ inc\\\nlude "../far/size.h"\n{ARRAY}', "far/size.h", HEADER),
    "after a link": ("k.c", f'#include "link/../size.h"\n{ARRAY}', "far/size.h", HEADER),
    "absolute": ("k.c", f'#include "HERE/far/size.h"\n{ARRAY}', "far/size.h", HEADER),
    "define": ("k.c", f"#include CHOSEN\n{ARRAY}", "far/chosen.h", HEADER),
    "pasted": ("k.c", f"{STRING}#define n 7\n#include STRING(../far/p-n.h)\n{ARRAY}", "far/p-7.h", HEADER),
    "include": ("k.S", SIZED % '.include "size.s"', "second/size.s", SPACE),
    "incbin": ("k.s", "# else\n" + SIZED % '.incbin "../far/t.bin"', "far/t.bin", BYTES),
    "macro": ("k.S", '.macro t f\n.incbin "\\f\\().bin"\n.endm\n' + SIZED % "t one", "src/one.bin", BYTES),
    "inline": ("k.c", '#define F "t.bin"\n__asm__(".data\\nprobe: .incbin \\"../far/" F "\\"\\n"\n'
               '".size probe, . - probe");\n', "far/t.bin", BYTES),
}  # fmt: skip


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    return path


def link(path, target):
    path.unlink(missing_ok=True)
    path.symlink_to(target)


def size(source, folders=(), defines=None, **options):
    (built,) = compile_objects([source], 32, (), folders, defines, **options)
    return next(symbol.size for symbol in Program(built).symbols if symbol.name == "probe")


@pytest.mark.parametrize(
    "compiler", ["clang", pytest.param("gcc", marks=pytest.mark.from_debian("riscv-gcc"))]
)
@pytest.mark.parametrize("way", WAYS)
def test_a_build_follows_the_snapshot_and_not_the_disk(tmp_path, way, compiler):
    name, text, included, content = WAYS[way]
    home = tmp_path / "my é"
    source = write(home / "src" / name, text.replace("HERE", str(home)))
    (home / "far" / "deep").mkdir(parents=True)
    link(home / "src" / "link", home / "far" / "deep")
    folders, defines = [home / "first", home / "second"], {"CHOSEN": f'"{home}/far/chosen.h"'}
    file = write(home / included, content(3))
    snapshot = CSources(view.View(), [source], folders, defines.values())
    assert size(source, folders, defines, compiler=compiler, snapshot=snapshot) == 3
    assert snapshot.snapshot.files[file] == content(3).encode()
    file.write_text(content(5))
    assert size(source, folders, defines, options=["-O1"], compiler=compiler, snapshot=snapshot) == 3
    assert size(source, folders, defines, compiler=compiler) == 5


@pytest.mark.from_debian("riscv-gcc")
def test_a_retargeted_link_and_a_new_header_are_built_anew(tmp_path):
    text = '#include "size.h"\n#if __has_include("twice.h")\nchar probe[2 * SIZE] = {1};\n#else\n'
    source, folders = write(tmp_path / "k.c", f"{text}{ARRAY}#endif\n"), [tmp_path / "a", tmp_path / "b"]
    for number in (1, 2):
        write(tmp_path / f"v{number}" / "size.h", HEADER(number))
        link(tmp_path / "b", f"v{number}")
        assert size(source, folders) == number
    write(tmp_path / "a" / "size.h", "#include_next <size.h>\n#undef SIZE\n" + HEADER(3))
    assert size(source, folders) == 3
    write(tmp_path / "twice.h", "")
    assert size(source, folders, compiler="gcc") == 6


def test_messages_and_programs_name_the_users_file(tmp_path):
    source = write(tmp_path / "k.c", "char probe[] = __FILE__;\n")
    assert size(source) == len(str(source)) + 1
    with pytest.raises(CompileError, match=f"\n{source}:1:"):
        size(write(source, "broken"))


NAMES = st.sampled_from(["a", "b", "c", "..", "."])
PATHS = st.lists(NAMES, min_size=1, max_size=3).map("/".join)


@given(st.lists(st.tuples(PATHS, st.sampled_from(["folder", "file"]) | PATHS, st.booleans()), max_size=10))
def test_a_view_and_its_copy_lead_where_the_disk_does(tmp_path_factory, entries):
    top = tmp_path_factory.mktemp("tree")
    home = top.joinpath(*"0123456789")
    home.mkdir(parents=True)
    for number, (name, kind, absolute) in enumerate(entries):
        path = home / name
        if path.parent.is_dir() and not os.path.lexists(path) and path.parent.resolve().is_relative_to(top):
            if kind == "folder":
                path.mkdir()
            elif kind == "file":
                path.write_text(str(number))
            else:
                path.symlink_to(home / kind if absolute else kind)
    disk, tree, copy = view.View(), view.Tree(), tmp_path_factory.mktemp("copy") / "root"
    asked = [home / first / second for first, _, _ in entries for second, _, _ in [(".", 0, 0), *entries]]
    disk.extend(tree, asked)
    tree.write(copy, lambda _, content: content)
    for path in asked:
        assert disk.is_file(path) == path.is_file() == view.under(copy, path).is_file()
        if path.is_file():
            assert (disk.real(path), view.under(copy, path).read_bytes()) == (
                path.resolve(),
                path.read_bytes(),
            )


@given(
    st.lists(st.sampled_from([*'#"<>\\\n/*[ \0\xff', "include", ".incbin", "A", "a.h", ".."]), max_size=30)
)
def test_any_text_gives_a_snapshot(tmp_path_factory, pieces):
    source = write(tmp_path_factory.mktemp("text") / "k.c", "".join(pieces))
    assert CSources(view.View(), [source], []).snapshot.files[source] == source.read_bytes()


@pytest.fixture
def toy(tmp_path):
    """An algorithm whose header, a link, says whether it is right."""
    folder = tmp_path / toy_algorithm(tmp_path)
    text = (folder / "toy.c").read_text().replace("= NONE", "= CHOICE")
    (folder / "toy.c").write_text(f'#include "choice.h"\n#include "crypto_api.h"\n{text}')
    write(tmp_path / "right.h", "#define CHOICE NONE\n")
    write(tmp_path / "wrong.h", "#error wrong\n")
    link(folder / "choice.h", "../right.h")
    return folder


def stale(isecheck):
    found = isecheck("report", "--check", "--json").document["differences"]
    return {one["file"]: one["kind"] for one in found}


def test_a_header_that_is_edited_and_changed_back_leaves_no_trace(isecheck, tmp_path, toy):
    right, env = tmp_path / "right.h", {"ISECHECK_CACHE": tmp_path / "cache", **wrapped(tmp_path, "cc")}
    digest = hashlib.sha256(right.read_bytes()).hexdigest()
    swap = f'cp {right} {right}.old; cp {tmp_path}/wrong.h {right}; "$(readlink "$0.real")" "$@"; status=$?'
    run = isecheck(
        "kat", "toy", "--json", env={**env, "FAULT": f"{swap}; cp {right}.old {right}; exit $status"}
    )
    assert (run.checks[0]["decryptions"] > 0, run.document["inputs"]["right.h"]) == (True, digest)
    assert stale(isecheck) == {}
    edits = f"cp {tmp_path}/wrong.h {right}; echo '#' >> {toy}/algorithm.toml"
    edited = isecheck("kat", "toy", "--json", env={**env, "FAULT": edits})
    assert (edited.statuses, edited.document["inputs"]) == (run.statuses, run.document["inputs"])
    assert stale(isecheck) == {"right.h": "changed", "toy/algorithm.toml": "changed"}
    assert isecheck("kat", "toy", env=env).status == 2


def test_check_notices_other_files_under_the_same_names(isecheck, tmp_path, toy):
    link(tmp_path / "current", "toy")
    isecheck("kat", "current")
    assert stale(isecheck) == {}
    shutil.copytree(toy, tmp_path / "next")
    link(tmp_path / "current", "next")
    link(toy / "choice.h", "../wrong.h")
    write(toy / "crypto_api.h", "")
    assert stale(isecheck) == {"current": "changed", "toy/choice.h": "changed", "toy/crypto_api.h": "new"}


def test_check_notices_a_new_source_in_a_folder(isecheck, tmp_path):
    folder = submission(tmp_path / "ref32")
    run = isecheck("kat", toy_algorithm(tmp_path), "--impl", "ref32", "--sample", 1, "--json")
    assert (run.checks[0]["cases"], "ref32/fault.h" in run.document["inputs"]) == (1, True)
    assert stale(isecheck) == {}
    for name in ("more.c", "notes.txt"):
        write(folder / name, "")
    assert stale(isecheck) == {"ref32/more.c": "new"}


def test_check_notices_a_header_that_shadows_the_units(isecheck, tmp_path):
    folder = write_ise(tmp_path / "mine", xoodyak_unit('`include "rd.svh"'), 'include_dirs = ["a", "b"]')
    write(folder / "a" / "README", "")
    write(folder / "b" / "rd.svh", "assign rd_o = right;")
    assert isecheck("prove", "mine").status == 0
    assert stale(isecheck) == {}
    write(folder / "a" / "rd.svh", "assign rd_o = 0;")
    assert stale(isecheck) == {"mine/a/rd.svh": "new"}


def test_a_units_header_behind_a_link_has_its_name_on_disk(isecheck, tmp_path):
    folder = write_ise(tmp_path / "mine", xoodyak_unit('`include "outer.svh"'))
    link(folder / "outer.svh", write(tmp_path / "far" / "outer.svh", '`include "inner.svh"\n'))
    inner = write(tmp_path / "far" / "inner.svh", "assign rd_o = right;")
    assert isecheck("prove", "mine").status == 0
    assert stale(isecheck) == {}
    inner.write_text("assign rd_o = 0;")
    assert stale(isecheck) == {"far/inner.svh": "changed"}


def test_a_parcel_holds_the_snapshot_with_its_links(tmp_path, toy, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("ISECHECK_CACHE", str(tmp_path / "cache"))
    write(tmp_path / "far" / "deep" / "README", "")
    link(toy / "link", tmp_path / "far" / "deep")
    write(tmp_path / "right.h", '#define NAME "link/../table.dat"\n#include NAME\n')
    table = write(tmp_path / "far" / "table.dat", "first")
    with view.pinned():
        job = KatJob(load_algorithm("toy"), ())
        files = pin([job])
        table.write_text("second")
        parcel = pack(job, files)
    table.unlink()
    there, _ = parcel.open()
    assert Path.cwd() != tmp_path
    found = c_sources.sources(there.algorithm).snapshot.files
    assert [content for path, content in found.items() if path.name == table.name] == [b"first"]
