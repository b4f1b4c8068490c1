"""Sail reads a copy of the snapshot, so what is derived from it belongs to the files in the key."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from sail_clauses import r_type
from units import write_ise, xoodyak_unit

from isecheck.backends import sail
from isecheck.backends.sail.sources import snapshot
from isecheck.errors import InputError
from isecheck.readers.manifest import load_ise
from isecheck.readers.sail.tokens import without_comments
from isecheck.records.instruction import Operands

SWITCHED = """$include "conf/first.sail" // Sail itself stops at this comment.
$ifdef ABSENT
$include "absent.sail"
$option --splice absent.sail
$endif
$ifdef FLIP
let mask : xlenbits = ones()
$else
let mask : xlenbits = zeros()
$endif
""" + r_type("flip", 0, "X(rd) = X(rs1) ^ mask")


def written(folder, files):
    write_ise(folder, xoodyak_unit(), spec='sources = ["s.sail"]')
    for name, text in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_bytes(text.replace("\n", "\r\n").encode("utf-8-sig"))
    return str(folder)


def result(ise):
    return sail.model(ise).evaluate([Operands(sail.table(ise).instructions[0].match)])[0]


def test_a_define_behind_a_link_counts_and_an_edit_during_a_run_does_not(tmp_path):
    files = {"s.sail": SWITCHED, "conf/first.sail": '$include "../link.sail"\n'}
    folder = written(tmp_path, files | {"v/plain.sail": "$define PLAIN", "v/flip.sail": "$define FLIP\n"})
    (link := tmp_path / "link.sail").symlink_to("v/plain.sail")
    running = load_ise(folder)
    assert list(snapshot(running).hashes) == [tmp_path / name for name in (*files, "link.sail")]
    link.unlink()
    link.symlink_to("v/flip.sail")
    assert result(running) == 0
    assert result(load_ise(folder)) == 0xFFFFFFFF


def test_dots_after_a_linked_folder_lead_where_they_do_for_sail(tmp_path):
    written(tmp_path, {"s.sail": '$include "link/../x.sail"\n', "x.sail": "wrong", "far/x.sail": "right"})
    (tmp_path / "far/inner").mkdir()
    (tmp_path / "link").symlink_to("far/inner")
    assert list(snapshot(load_ise(str(tmp_path))).files)[1:] == [tmp_path / "far/x.sail"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('$include "absent.sail"', "absent.sail: no such file"),
        ("$include absent.sail", r'write \$include "FILE"'),
        ("$include <../../mine.sail>", r'write \$include "FILE"'),
        ("$option --lem-extern-type t --splice other.sail", "could read a file"),
        ("$iftarget isla systemverilog\n$endif", "could differ"),
        ("let k : bits(2) = 0b1", "Type error"),
    ],
)
def test_a_refusal_names_the_line_of_the_included_file(tmp_path, text, message):
    files = {
        "s.sail": '$include "in/a.sail"\n',
        "in/a.sail": '$include "b.sail"\n',
        "in/b.sail": f"\n{text}\n",
    }
    with pytest.raises(InputError, match=message) as refusal:
        sail.table(load_ise(written(tmp_path, files)))
    assert f"{tmp_path}/in/b.sail:2" in str(refusal.value)


def test_an_include_in_a_comment_or_a_string_is_none(tmp_path):
    text = '/* /* */\n$include "a"\n*/ // $include "a"\nlet s = "\\"$include /*" $include "b"\n'
    ise = load_ise(written(tmp_path, {"s.sail": text, "a": "", "b": ""}))
    assert [path.name for path in snapshot(ise).files] == ["s.sail", "b"]


@given(st.text('/*"\\\n a$'))
def test_blanking_comments_keeps_every_place(text):
    blanked = without_comments(text)
    assert all(new == old or (new == " " and old != "\n") for old, new in zip(text, blanked, strict=True))
