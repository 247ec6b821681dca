"""An e-mail is its decoded body, and its sender says it."""

import mailbox
from email.message import EmailMessage

import pytest
from hypothesis import given
from hypothesis import strategies as st

import antecede
from antecede import InputError, InputWarning
from antecede.corpus.formats import mail

BODY = "I met Zoë at the café. “Hello,” she said.\n"


def letter(body=BODY, sender="Ida Holm <ida@example.org>", **options):
    message = EmailMessage()
    message["From"], message["Subject"] = sender, "News"
    message.set_content(body, **options)
    return message


def read(message, encoding=None):
    [found] = mail.read([bytes(message)], "a", "a.eml", encoding)
    if isinstance(found, InputError):
        raise found
    return found


def said(message):
    document = read(message)
    return [
        (own.speaker, " ".join(document.text[own.start : own.end].replace(">", "").split()))
        for own in document.paragraphs
    ]


@given(
    st.text(alphabet="aé€ =.\n", max_size=120).map("A{}z\n".format),
    st.sampled_from(["utf-8", "windows-1252", "iso-8859-15"]),
    st.sampled_from(["8bit", "base64", "quoted-printable"]),
)
def test_the_body_is_decoded_however_it_was_sent(body, charset, transfer):
    assert read(letter(body, charset=charset, cte=transfer)).text == body


@pytest.mark.parametrize(
    ("header", "name"),
    [
        ("Ida Holm <ida@example.org>", "Ida Holm"),
        ('"Holm, Ida" <ida@example.org>', "Ida Holm"),
        ('"Acme, Inc." <post@example.org>', "Acme, Inc."),
        ("=?iso-8859-2?q?Micha=B3?=\n Nowak <m@example.org>", "Michał Nowak"),
        ("Zoë <zoe@example.org>", "Zoë"),
        ("ida@example.org (Ida Holm)", "Ida Holm"),
        ("<ida@example.org>", "ida@example.org"),
        ("", ""),
    ],
)
def test_the_sender_is_the_speaker(header, name):
    assert said(f"From: {header}\n\nHi.".encode()) == [(name, "Hi.")]


def test_a_charset_that_is_missing_or_wrong_follows_the_rule_for_files():
    assert read("From: Al\n\nCafé".encode()).text == "Café"
    with pytest.warns(InputWarning, match="Windows-1252"):
        assert read(b"From: Al\n\nCaf\xe9").text == "Café"
    wrong = b"Content-Type: text/plain; charset=utf-8\n\nDvo\xf8\xe1k"
    assert read(wrong, "cp1250").text == "Dvořák"
    with pytest.raises(InputError, match="--encoding"):
        read(wrong)


@pytest.mark.parametrize(("plain", "text"), [("Plain.\n", "Plain.\n"), ("\n", "Rich.")])
def test_one_of_the_alternatives_is_read(plain, text):
    (message := letter(plain)).add_alternative("<p>Rich.</p>", subtype="html")
    assert read(message).text == text


def test_a_body_in_html_gives_the_text_that_shows():
    page = "<style>p {}</style><p>Tom &amp; <b>Al</b>\nleft.</p><div>I stayed.</div>"
    assert read(letter(page, subtype="html")).text == "Tom & Al left.\n\nI stayed."


def test_text_around_a_picture_is_read_and_an_attachment_is_named():
    message = letter("Before.\n")
    message.add_attachment(b"\0", "image", "png", disposition="inline", cid="<1>")
    message.add_attachment("After.\n", disposition="inline")
    message.add_attachment("Not this.", filename="notes.txt")
    with pytest.warns(InputWarning, match="skipped the attachment notes.txt") as caught:
        assert (read(message).text, len(caught)) == ("Before.\n\nAfter.\n", 1)


def test_a_message_that_is_cut_off_is_refused():
    (message := letter()).add_alternative("<p>Rich.</p>", subtype="html")
    with pytest.raises(InputError, match=r"a\.eml:1: this e-mail is damaged or cut off"):
        read(bytes(message)[:-60])


@pytest.mark.parametrize(
    "quoted",
    [
        "On Fri, 3 May 2024 at 09:15, Bo Lund <bo2@example.org> wrote:\n> I am\n> late.\n",
        "On 5/3/24 9:15 AM, Bo Lund <\nbo@example.org> wrote:\n\n> I am late.\n",
        "On Fri, May 3, 2024 at 9:15\u202fAM Bo\nLund <bo@example.org>\nwrote:\n> I am late.\n",
        "> On May 3, 2024, at 9:15 AM, Bo Lund <bo@example.org> wrote:\n>\n> I am late.\n",
        "-----Original Message-----\nFrom: Lund, Bo\nSent: Friday\nSubject: Hi\n\nI am late.\n",
        "*From:* Bo Lund <bo@x.org>\n*To:* Al;\nCy <cy@x.org>\n*Subject:* Hi\n\nI am late.",
        "Von: Lund, Bo\nGesendet: Freitag, 3. Mai 2024 09:15\nAn: Ida\nBetreff: Hi\n\nI am late.",
        "De : Bo Lund <bo@x.org>\n\nEnvoyé : vendredi\n\nObjet : Hi\n\nI am late.",
        "> Am 03.05.2024 um 09:15 schrieb Bo Lund <bo@example.org>:\n>\n> I am late.",
        *(
            f"{line}:\n> I am late."
            for line in [
                "Bo Lund <bo@x.org> writes",
                "On Fri, May 03, 2024 at 09:15:00AM +0200, Bo Lund wrote",
                "Am Fr., 3. Mai 2024 um 09:15 Uhr schrieb Bo Lund <\nbo@x.org>",
                "Am 03.05.24 um 09:15 schrieb Lund, Bo",
                "Le ven. 3 mai 2024 à 09:15, Bo Lund <bo@x.org> a\nécrit\xa0",
                "El 3/5/24 a las 9:15 a.m., Bo Lund escribió",
                'Op 3 mei 2024 om 09:15 heeft "Lund, Bo" <bo@x.org> het volgende geschreven',
                "Bo Lund kirjoitti 3.5.2024 klo 9.15",
                "Bo Lund <bo@x.org> ezt írta (időpont: 2024. máj. 3., P, 9:15)",
                "03.05.2024 09:15, Bo Lund пишет",
                "2024年5月3日(金) 9:15 Bo Lund <bo@x.org>",
                "在 2024/5/3 9:15, Bo Lund 写道",
            ]
        ),
    ],
)
def test_a_quoted_message_is_its_own_writers(quoted):
    assert said(letter(f"I can wait.\n\n{quoted}")) == [
        ("Ida Holm", "I can wait."),
        ("Bo Lund", "I am late."),
    ]


@pytest.mark.parametrize(
    "quoted",
    [
        '<div>{}</div><blockquote class="gmail_quote"><p>I am late.</p></blockquote>',
        "<BLOCKQUOTE type=cite>{}<br><blockquote>I am late.</blockquote></BLOCKQUOTE>",
    ],
)
def test_an_answer_below_a_quoted_message_in_html_is_the_senders(quoted):
    page = quoted.format("On 5/3/24 9:15 AM, Bo Lund wrote:") + "<blockquote>I can wait."
    assert said(letter(page, subtype="html")) == [
        ("Bo Lund", "I am late."),
        ("Ida Holm", "I can wait."),
    ]


@pytest.mark.parametrize(
    "own",
    [
        "From: Oslo\nTo: Bergen\nDate: 3 May 2024\nLeaves: 09:15",
        "Bo sent this on 3 May 2024 at 09:15:\n> Why?",
        "Timetable for 3 May 2024, 09:15:",
        "Bo: book a room.\nAnn: bring a cake.",
    ],
)
def test_the_senders_own_lines_are_read_and_change_no_later_speaker(own):
    found = said(letter(f"Hello.\n\n{own}\n\nI can wait."))
    assert found[-1] == ("Ida Holm", "I can wait.")
    assert own.split()[1] in found[1][1]


def test_a_signature_is_no_part_of_the_last_sentence():
    assert said(letter("see you\n-- \nida\n")) == [("Ida Holm", "see you"), ("Ida Holm", "ida")]


@pytest.mark.parametrize(("delsp", "end"), [("no", " \n"), ("yes", "  \n")])
def test_flowed_lines_are_joined(delsp, end):
    body = f"> I am{end}> late.{end}I came{end} From Oslo.\n-- \nIda\n"
    message = letter(body, params={"format": "flowed", "delsp": delsp})
    assert read(message).text == "> I am late. \nI came From Oslo.\n-- \nIda\n"


def test_an_answer_between_quotations_is_the_senders():
    assert said(letter("> I am late.\nI can wait.\n>> Why?\n")) == [
        ("Unnamed 1", "I am late."),
        ("Ida Holm", "I can wait."),
        ("Unnamed 2", "Why?"),
    ]


@pytest.mark.parametrize("name", ["a.eml", "1714.host"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_saved_message_is_found_by_its_name_or_its_headers(tmp_path, name, encoding):
    (tmp_path / name).write_bytes(bytes(letter()).decode().replace("\n", "\r\n").encode(encoding))
    assert [result.text for result in antecede.read(tmp_path / name)] == [BODY]


def test_the_command_writes_the_body_with_its_senders_name(run, tmp_path):
    (tmp_path / "a.eml").write_bytes(bytes(letter("I sold the car.\n", cte="base64")))
    done = run("resolve", "a.eml", "--to", "text", "--speakers", "--confidence", "0")
    assert done.stdout == "Ida Holm sold the car.\n"


def mailbox_of(path, *messages):
    box = mailbox.mbox(path)
    for message in messages:
        box.add(message)
    box.close()
    return path


@pytest.mark.parametrize("name", ["sent.mbox", "sent"])
def test_each_message_of_a_mailbox_is_a_document(tmp_path, name):
    bodies = [BODY, "From here it is a mile.\n", "Yes.\n"]
    results = list(antecede.read(mailbox_of(tmp_path / name, *map(letter, bodies))))
    assert [own.text.rstrip() + "\n" for own in results] == bodies
    assert [own.id for own in results] == ["sent", "sent-2", "sent-3"]


@pytest.mark.parametrize("size", [1, 7, 10_000])
def test_a_damaged_message_of_a_mailbox_costs_only_itself(tmp_path, size):
    damaged = b"From: Bo\nContent-Type: multipart/mixed; boundary=x\n\n--x\n\nIt is cut"
    data = mailbox_of(
        tmp_path / "a", letter(), damaged, letter("Yes.", "Al <a@b.org>")
    ).read_bytes()
    blocks = [data[start : start + size] for start in range(0, len(data), size)]
    first, fault, last = mail.read(blocks, "a", "a.mbox", None)
    line = data[: data.index(b"From: Bo")].count(b"\n")
    assert str(fault).startswith(f"a.mbox:{line}: this e-mail is damaged")
    assert [own.paragraphs[0].speaker for own in (first, last)] == ["Ida Holm", "Al"]
