"""Files as people, Windows and spreadsheets save them."""

import codecs
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from isecheck.errors import InputError
from isecheck.readers.text import decoded

FILE = Path("ise.toml")
MARKS = {
    "utf-8": codecs.BOM_UTF8,
    "utf-16-le": codecs.BOM_UTF16_LE,
    "utf-16-be": codecs.BOM_UTF16_BE,
    "utf-32-le": codecs.BOM_UTF32_LE,
}
TEXT = st.text(st.characters(codec="utf-8", exclude_characters="\0\r\ufeff"), min_size=1)


@given(TEXT)
def test_utf_8_is_never_taken_for_anything_else(text):
    assert decoded(text.encode(), FILE) == text


@given(TEXT, st.sampled_from(sorted(MARKS)))
def test_a_byte_order_mark_decides_and_is_dropped(text, encoding):
    assert decoded(MARKS[encoding] + text.encode(encoding), FILE) == text


@pytest.mark.parametrize(
    ("raw", "text"),
    [
        ("# x ⊕ y ≪ 3".encode(), "# x ⊕ y ≪ 3"),
        (b'title = "M\xfcller"\r\n', 'title = "Müller"\n'),
        (b"# \x93quoted\x94 \x80\rnext", "# “quoted” €\nnext"),
        (b"# \x81 is in no Windows-1252", "# \x81 is in no Windows-1252"),
        (
            b'<?xml version="1.0" encoding="utf-7"?> +AGE- \xe9',
            '<?xml version="1.0" encoding="utf-7"?> +AGE- é',
        ),
        (b"", ""),
        (codecs.BOM_UTF8, ""),
    ],
)
def test_short_files_read_as_they_were_meant(raw, text, caplog):
    assert (decoded(raw, FILE), caplog.text) == (text, "")


def test_a_binary_file_is_refused():
    with pytest.raises(InputError, match=r"ise\.toml: is not a text file"):
        decoded(b"PK\3\4\0\0", FILE)
