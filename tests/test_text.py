import pytest
from hypothesis import given
from hypothesis import strategies as st

from colosseum_survival.text import decode

PIECES = ["Zoë", "[3, 5]", " ", "\r\n", "def f(x):", *"éñüÅßœŠ€–“”…½§\xa0"]


def texts(pieces):
    return st.lists(st.sampled_from(pieces), max_size=8).map(lambda parts: "A " + "".join(parts))


@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
@given(text=texts([*PIECES, *"−∞α├─名И😀≥"]))
def test_unicode_is_never_misread(text, encoding, mark):
    assert decode((mark + text).encode(encoding)) == text


@given(texts([f" {piece}" for piece in PIECES]))
def test_windows_text_reads_right(text):
    assert decode(text.encode("cp1252")) == text


@given(st.binary(max_size=12) | st.sampled_from([b"", b"\xff\xfe", b"\xef\xbb\xbf", b"\x81", b"\xff\xfea"]))
def test_any_bytes_give_some_text(data):
    assert len(decode(data)) <= len(data)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_an_empty_file_is_empty_text(encoding, caplog):
    assert (decode("".encode(encoding)), caplog.records) == ("", [])
