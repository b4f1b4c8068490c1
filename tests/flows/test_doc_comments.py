"""Which doc comment belongs to an instruction, and how it is read."""

import dataclasses

import pytest
from hypothesis import given
from hypothesis import strategies as st
from sail_clauses import r_type
from units import write_ise

from isecheck.flows.describe.doc_comments import DocComment, _documented, doc_comment
from isecheck.readers.manifest import load_ise
from isecheck.records.instruction import Instruction

UNION, ENCDEC, ASSEMBLY, EXECUTE = r_type("mix", 1).splitlines()
OTHER = "/*! Another */\n" + r_type("mixer", 2)


def comment_in(folder, text):
    ise = load_ise(str(write_ise(folder / "ise", "module unit; endmodule", sail=text)))
    line = text.replace("\r", "").split("\n").index(EXECUTE) + 1
    found = doc_comment(ise, Instruction("x.mix", (), (), 0, 0, (), 0, line, EXECUTE))
    return found and dataclasses.astuple(found)


@pytest.mark.parametrize("before", [UNION, ENCDEC, ASSEMBLY, EXECUTE])
def test_a_comment_may_stand_before_any_clause(tmp_path, before):
    text = OTHER + r_type("mix", 1).replace(before, f"/*! Mix. */\n// plain\n$[attribute]\n{before}")
    assert comment_in(tmp_path, text) == ("Mix", "")


@pytest.mark.parametrize(
    "comment",
    [
        "/*! Mix\n    One\n    line.\n\n    Two /* é */. */",
        "/*!\r\n * Mix.\r\n *\r\n * One line.\r\n *\r\n * Two /* é */.\r\n */",
        "/// Mix\n/// One line.\n///\n/// Two /* é */.",
    ],
)
def test_the_first_line_is_the_synopsis(tmp_path, comment):
    assert comment_in(tmp_path, f"{comment}\n{r_type('mix', 1)}") == ("Mix", "One line.\nTwo /* é */.")


def test_the_mnemonics_own_comment_wins(tmp_path):
    arms = 'mapping names : op <-> string = {\n/*! Theirs */ A <-> "x.a",\n/*! Mine */ B <-> "x.mix",\n}\n'
    assert comment_in(tmp_path, f"/*! All names */\n{arms}/*! Shared */\n{r_type('mix', 1)}") == ("Mine", "")


@pytest.mark.parametrize(
    "before",
    [OTHER, "/* /*! Mix */ */\n", "// /*! Mix */\n", "/*! A helper */\nfunction f() = ()\n", "////\n"],
)
def test_no_other_comment_is_taken(tmp_path, before):
    assert comment_in(tmp_path, before + r_type("mix", 1)) is None


@given(
    st.lists(st.sampled_from(["/*!", "/*", "*/", "///", "\n", '"', "\\", " a ", "$[", UNION])).map("".join)
)
def test_any_text_is_read(text):
    assert all(isinstance(comment, DocComment) and comment.synopsis for comment, _, _ in _documented(text))
