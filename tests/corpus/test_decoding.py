import gzip

import pytest

from antecede import InputError
from antecede.corpus import limits
from antecede.corpus.decoding import decode, read_text

TEXT = "Zoë said “hello”.\r\nShe left."


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_every_usual_encoding_gives_the_same_text(encoding):
    assert decode(TEXT.encode(encoding), "a.txt") == TEXT


def test_a_compressed_file_is_read_and_a_cut_one_is_refused(tmp_path):
    path = tmp_path / "a.txt.gz"
    path.write_bytes(gzip.compress(TEXT.encode(), mtime=0))
    assert read_text(path) == TEXT
    path.write_bytes(path.read_bytes()[:-9])
    with pytest.raises(InputError, match="damaged or cut off"):
        read_text(path)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"%PDF-1.7\n", "a PDF file"),
        (b"PK\x03\x04word/document.xml", "a Word file"),
        (b"\xd0\xcf\x11\xe0", "a Word"),
        (bytes(range(256)), "binary data"),
    ],
)
def test_what_is_not_text_is_named(data, cause):
    with pytest.raises(InputError, match=f"a.txt:1: this is {cause}.*Save or export"):
        decode(data, "a.txt")


def test_utf8_with_a_broken_character_is_not_taken_for_windows_1252():
    with pytest.raises(InputError, match=r"a\.txt:2: the file is UTF-8"):
        decode("Zoë met Chloé.\nRené".encode()[:-1], "a.txt")


def test_the_size_limit_holds_after_decompression(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "FILE_BYTES", 1_000)
    (tmp_path / "a.gz").write_bytes(gzip.compress(b"a" * 1_001, mtime=0))
    with pytest.raises(InputError, match="limit for one file"):
        read_text(tmp_path / "a.gz")
