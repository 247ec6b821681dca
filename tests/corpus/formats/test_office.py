import io
import random
import struct
import sys
import zipfile
import zlib
from html import escape

import pytest

from antecede import InputError, InputWarning
from antecede.corpus import limits
from antecede.corpus.reading import read_paths

pytest.importorskip("anydoc", reason="needs the extra `documents`")
pytest.importorskip("pypdfium2", reason="needs the extra `documents`")

TITLE = "The Ferry"
FIRST = "Ida Holm ran the ferry, and the harbour committee thanked her. She was well-known."
SECOND = "The pilot sold <style> and pre- and post-war maps that he had found in the market."
SCHEMAS = "http://schemas.openxmlformats.org"


def archive(parts):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as file:
        for name, content in parts.items():
            file.writestr(name, content)
    return data.getvalue()


def docx(*paragraphs):
    heading = '<w:pPr><w:outlineLvl w:val="0"/></w:pPr>'
    body = "".join(
        f"<w:p>{heading * (text == TITLE)}<w:r><w:t>{text.replace('<', '&lt;')}</w:t></w:r></w:p>"
        for text in paragraphs
    )
    space = f'xmlns:w="{SCHEMAS}/wordprocessingml/2006/main"'
    return archive(
        {"word/document.xml": f"<w:document {space}><w:body>{body}</w:body></w:document>"}
    )


def odt():
    space = "urn:oasis:names:tc:opendocument:xmlns"
    body = f'<t:h t:outline-level="1">{TITLE}</t:h><t:p>{FIRST}</t:p><t:p>{escape(SECOND)}</t:p>'
    content = (
        f'<o:document-content xmlns:o="{space}:office:1.0" xmlns:t="{space}:text:1.0">'
        f"<o:body><o:text>{body}</o:text></o:body></o:document-content>"
    )
    return archive({"mimetype": "application/vnd.oasis.opendocument.text", "content.xml": content})


def doc():
    """Word 97: a header, the text and a table of its pieces, in two streams of one container."""
    text = f"{FIRST}\r{SECOND}\r".encode("utf-16-le")
    word, length = bytearray(4096), len(text) // 2
    struct.pack_into("<HH28xH28xH12xI", word, 0, 0xA5EC, 0xC1, 14, 22, length)
    struct.pack_into("<H264xII", word, 152, 93, 0, 21)
    word[2048 : 2048 + len(text)] = text
    table = struct.pack("<BIII2xI2x", 2, 16, 0, length, 2048).ljust(4096, b"\0")
    entries = [
        ("Root Entry", 5, -1, 1, -2, 0),
        ("WordDocument", 2, 2, -1, 2, 4096),
        ("0Table", 2, -1, -1, 10, 4096),
    ]
    folder = b"".join(
        struct.pack("<64sHBB", name.encode("utf-16-le"), 2 * len(name) + 2, kind, 1)
        + struct.pack("<iii36xiQ", left, -1, *rest)
        for name, kind, left, *rest in entries
    )
    chains = struct.pack("<128i", -3, -2, *range(3, 10), -2, *range(11, 18), -2, *[-1] * 110)
    head = struct.pack("<8s16x5H10x", bytes.fromhex("d0cf11e0a1b11ae1"), 62, 3, 0xFFFE, 9, 6)
    head += struct.pack("<117i", 1, 1, 0, 4096, -2, 0, -2, 0, 0, *[-1] * 108)
    return head + chains + folder.ljust(512, b"\0") + word + table


def epub(locked):
    page = '<html xmlns="http://www.w3.org/1999/xhtml"><body>{}</body></html>'.format
    parts = {
        "mimetype": "application/epub+zip",
        "META-INF/container.xml": '<container xmlns="urn:oasis:names:tc:opendocument:xmlns:'
        'container"><rootfiles><rootfile full-path="book.opf"/></rootfiles></container>',
        "META-INF/encryption.xml": f'<encryption><CipherReference URI="{locked}"/></encryption>',
        "book.opf": '<package xmlns="http://www.idpf.org/2007/opf"><manifest>'
        '<item id="a" href="a.xhtml" media-type="application/xhtml+xml"/>'
        '<item id="b" href="b.xhtml" media-type="application/xhtml+xml"/></manifest>'
        '<spine><itemref idref="b"/><itemref idref="a"/></spine></package>',
        "a.xhtml": page(f"<p>{SECOND.replace('<', '&lt;')}</p>"),
        "b.xhtml": page(f"<h1>{TITLE}</h1><p>{FIRST}</p>".replace(" and ", "\n  and ")),
    }
    return archive(parts)


def pdf(*pages, trailer=""):
    """A page is a list of (size, place, line), or None for a picture. A place is y or (x, y)."""
    kids = " ".join(f"{4 + 2 * number} 0 R" for number in range(len(pages)))
    objects = [
        "<< /Type /Catalog /Pages 2 0 R >>",
        f"<< /Type /Pages /Count {len(pages)} /Kids [{kids}] >>",
        "<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica >>",
    ]
    for page in pages:
        ink = "q 600 0 0 780 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI Q" * (page is None)
        for size, place, line in page or []:
            x, y = place if isinstance(place, tuple) else (72, place)
            ink += f"BT /F {size} Tf {x} {y} Td ({line}) Tj ET\n"
        objects += [
            "<< /Type /Page /Parent 2 0 R /MediaBox [0 0 612 792] /Resources << /Font << /F 3 0 R "
            f">> >> /Contents {len(objects) + 2} 0 R >>",
            f"<< /Length {len(ink)} >>\nstream\n{ink}\nendstream",
        ]
    body, table = "%PDF-1.4\n", f"xref\n0 {len(objects) + 1}\n0000000000 65535 f \n"
    for number, content in enumerate(objects, 1):
        table += f"{len(body):010} 00000 n \n"
        body += f"{number} 0 obj\n{content}\nendobj\n"
    end = f"trailer\n<< /Size {len(objects) + 1} /Root 1 0 R {trailer} >>\nstartxref\n{len(body)}"
    return f"{body}{table}{end}\n%%EOF\n".encode()


PAGES = (
    [
        (20, 720, TITLE),
        (11, 690, "Ida Holm ran the ferry, and the harbour commit-"),
        (11, 676, "tee thanked her. She was well-"),
        (11, 662, "known."),
        (11, 630, "The pilot sold <style> and pre- and post-war maps"),
        (9, 40, "1"),
    ],
    [(11, 720, "that he had found in the market."), (9, 40, "2")],
)
FILES = {
    "docx": docx(TITLE, FIRST, SECOND),
    "pdf": pdf(*PAGES),
    "epub": epub("font.otf"),
    "odt": odt(),
    "rtf": rb"{\rtf1{\header Draft\par}{\outlinelevel0 %b\par}\pard %b\par %b\par}"
    % (TITLE.encode(), FIRST.encode(), SECOND.encode()),
}
LOCK = f"/Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O <{'ab' * 32}> /U <{'cd' * 32}> >>"


@pytest.fixture
def read(tmp_path):
    def saved(data, name="a", format=None):
        (tmp_path / name).write_bytes(data)
        (document,) = read_paths([tmp_path / name], format)
        return document

    return saved


def shown(document):
    return [(document.visible or document).text[p.start : p.end] for p in document.paragraphs]


@pytest.mark.parametrize("kind", FILES)
def test_each_kind_gives_the_paragraphs_of_a_clean_text(read, kind):
    for document in read(FILES[kind]), read(FILES[kind], "a.txt", kind):
        assert shown(document) == [TITLE, FIRST, SECOND]
        assert [own.heading for own in document.paragraphs] == [True, False, False]


def test_an_old_word_file_is_read(read):
    assert shown(read(doc())) == [FIRST, SECOND]


def test_a_sentence_on_a_line_of_its_own_is_no_heading(read):
    assert read(pdf([(11, 700, "The pilot lost her map.")])).text == "The pilot lost her map.\n"


OPEN = "The ferry left the harbour at noon, and it was seen by"
CLOSE = "Ida Holm, who was mending her nets on the far pier."
OTHER = "Nobody else on the island had looked out that morning."


@pytest.mark.parametrize(
    "margins",
    [
        [[(11, 750, "Annual report"), (11, 60, f"Draft. Page {n} of 2")] for n in (1, 2)],
        [[(11, 750, "14 Ida Holm")], [(11, 750, "The Ferry 15")]],
        [[(11, 752, "Harbour Office"), (11, 740, "Not for sale.")]] * 2,
        [[(11, 130, "- 1 -")], []],
        [[(8, 770, "3/5/24, 9:15 AM"), (8, (300, 770), "The Ferry")], []],
    ],
)
def test_headers_footers_and_page_numbers_are_left_out(read, margins):
    first, second = [(11, 700, OPEN), *margins[0]], [*margins[1], (11, 700, CLOSE)]
    assert shown(read(pdf(first, second))) == [f"{OPEN} {CLOSE}"]


def test_chapter_titles_and_footnotes_stay_and_interrupt_no_sentence(read):
    first = [(16, 720, "Chapter 1"), (11, 690, OPEN), (8, 80, "1 See above.")]
    second = [(11, 720, CLOSE), (8, 80, "2 See above.")]
    assert shown(read(pdf(first, second, [(16, 720, "Chapter 2")]))) == [
        "Chapter 1",
        f"{OPEN} {CLOSE}",
        "1 See above.",
        "2 See above.",
        "Chapter 2",
    ]


@pytest.mark.parametrize("leading", [13, 26])
@pytest.mark.parametrize("indent", [0, 18])
def test_an_indent_begins_a_paragraph_however_lines_are_spaced(read, leading, indent):
    lines = [(72, OPEN), (72, CLOSE), (72 + indent, OTHER)]
    page = [(11, (x, 700 - leading * n), line) for n, (x, line) in enumerate(lines)]
    assert read(pdf(page)).text == f"{OPEN} {CLOSE}" + ("\n\n" if indent else " ") + f"{OTHER}\n"


def test_two_speakers_lines_stay_apart_though_the_first_is_full(read):
    lines = ['"Who is out there on the pier?" she asked.', '"It is only the pilot," he said.']
    assert shown(read(pdf([(11, 700, lines[0]), (11, 687, lines[1])]))) == lines


def test_columns_are_read_in_turn_and_short_lines_and_cells_stay_apart(read):
    left = [(9, 700, "Dear Bo,"), (9, 689, OPEN)]
    right = [(9, (320, 700), CLOSE), (9, (320, 670), "High tide"), (9, (450, 670), "at noon")]
    assert shown(read(pdf(left + right))) == ["Dear Bo,", f"{OPEN} {CLOSE}", "High tide", "at noon"]


def test_a_bold_title_on_every_page_is_no_header(read):
    data = pdf(
        *([(11, 700, f"Ticket {n}"), (11, 670, line)] for n, line in enumerate([CLOSE, OTHER]))
    )
    found = shown(read(data.replace(b"/Helvetica", b"/Arial-Bold")))
    assert found == ["Ticket 0", CLOSE, "Ticket 1", OTHER]


def test_a_turned_page_is_read_and_a_watermark_is_not(read):
    lines = [(11, 700, OPEN), (40, 400, "DRAFT"), (11, 687, CLOSE)]
    level = pdf(lines)
    turned = level.replace(b"72 700 Td", b"0 1 -1 0 99 72 Tm")
    turned = turned.replace(b"72 687 Td", b"0 1 -1 0 112 72 Tm")
    for data in turned, level.replace(b"72 400 Td", b".7 .7 -.7 .7 72 400 Tm"):
        assert shown(read(data)) == [f"{OPEN} {CLOSE}"]


def test_pages_without_text_cost_nothing_and_only_pictures_are_named(read):
    with pytest.warns(InputWarning, match="only a picture on these pages: 1, 4. If"):
        assert shown(read(pdf(None, [], PAGES[0], None, PAGES[1]))) == [TITLE, FIRST, SECOND]


REFUSED = {
    "has no text. If it holds scans.*OCR": pdf(None),
    "has no text. If": docx(),
    "is encrypted": pdf(*PAGES, trailer=LOCK),
    "is encrypted. Open": b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"),
    "encrypted. Open": epub("a.xhtml"),
    "damaged": FILES["pdf"][:300],
    "damaged or": FILES["docx"][:-30],
    "damaged or cut": FILES["docx"][:70] + b"junk" + FILES["docx"][74:],
    "damaged or cut off": b"",
    "file is damaged": FILES["rtf"][:-40],
    "is damaged": b"\xd0\xcf\x11\xe0" + "WordDocument".encode("utf-16-le"),
    "an Office file, but no text document": b"\xd0\xcf\x11\xe0",
    "no text document. Unpack": archive({"a.txt": "Hi."}),
}


@pytest.mark.parametrize("message", REFUSED)
def test_a_file_without_readable_text_is_refused_with_its_cause(read, message):
    with pytest.raises(InputError, match=f"a.pdf: .*{message}"):
        read(REFUSED[message], "a.pdf")


@pytest.mark.parametrize(
    ("limit", "data"),
    [
        ("PACKED_BYTES", FILES["pdf"] + b"stream\n%bendstream\n" % zlib.compress(b" " * 3_000) * 2),
        ("PACKED_BYTES", docx("a " * 5_000)),
        ("PACKED_MARKUP_BYTES", docx("a " * 5_000)),
    ],
    ids=range(3),
)
def test_a_file_that_unpacks_to_too_much_is_refused(read, monkeypatch, limit, data):
    monkeypatch.setattr(limits, limit, 5_000)
    with pytest.raises(InputError, match="to more than 5,000 bytes, which is the limit"):
        read(data)


def test_the_content_decides_and_a_wrong_format_is_named(read):
    assert read(b"Bo left.", "a.docx").text == "Bo left."
    with pytest.raises(InputError, match="this is not a PDF file"):
        read(FILES["docx"], "a.pdf", "pdf")
    for data in (FILES["pdf"], FILES["docx"], b"\xd0\xcf\x11\xe0"):
        with pytest.raises(InputError, match=r"a:1: this is a (PDF|Word) .*not plain text. Save"):
            read(data, "a", "text")


@pytest.mark.parametrize(("kind", "library"), [("epub", "anydoc"), ("pdf", "pypdfium2")])
def test_the_extra_is_named(read, monkeypatch, kind, library):
    monkeypatch.setitem(sys.modules, library, None)
    with pytest.raises(InputError, match=r'pip install "\.\[documents\]"'):
        read(FILES[kind])


@pytest.mark.parametrize("kind", FILES)
def test_damage_gives_a_document_or_a_message(read, kind):
    chance = random.Random(kind)
    for _ in range(60):
        data = bytearray(FILES[kind])
        data[chance.randrange(5, len(data))] = chance.randrange(256)
        try:
            assert read(data).paragraphs
        except InputError as error:
            assert "a: " in str(error)


def test_a_folder_is_rewritten_beside_its_sources(run, tmp_path):
    (folder := tmp_path / "notes").mkdir()
    files = {f"{kind}.{kind}": data for kind, data in FILES.items()} | {"scan.pdf": pdf(None)}
    for name, data in files.items():
        (folder / name).write_bytes(data)
    done = run("resolve", "notes", "--to", "text", "-o", "notes")
    assert (done.returncode, "scan.pdf: this file has no text" in done.stderr) == (1, True)
    assert all("Ida Holm was well-known" in (folder / f"{k}.txt").read_text() for k in FILES)
    assert run("resolve", "notes/pdf.pdf", "--to", "text", "-o", "notes/pdf.pdf").returncode == 2
    assert {name: (folder / name).read_bytes() for name in files} == files
