import pytest
from hypothesis import given
from hypothesis import strategies as st
from layouts import layout, turns

TURNS = [("Ann", "I came late."), ("Bo", "Did you run?"), ("Ann", "I walked.")]
FORMS = [
    "{name}: {words}\n",
    "{lower}: {words}\n",
    "{name}:\n{words}\n\n",
    "**{name}:** {words}\n\n",
    "**{name}**: {words}\n",
    "{name} (smiling): {words}\n",
    "[{name}] {words}\n",
    "[{name}]: {words}\n",
    "{name} - {words}\n",
    "[00:0{n}:15] {name}: {words}\n",
    "00:0{n}:15\n{name}: {words}\n",
    "[00:00:0{n} --> 00:00:09] {name}: {words}\n",
    "{name} (00:0{n}): {words}\n",
    "{name} [00:0{n}] {words}\n",
    "{name}: (00:0{n})\n{words}\n\n",
    "{name}  0:0{n}\n{words}\n\n",
    "{name}  9:0{n} AM\n{words}\n",
    "{name}\n9:0{n} AM\n{words}\n",
    "[9:0{n} AM] {name}\n{words}\n",
    "{name} — Today at 9:0{n} AM\n{words}\n",
    "{name}, [02.05.2023 09:0{n}]\n{words}\n\n",
    "5/2/23, 9:0{n}\u202fPM - {name}: {words}\n",
    "\u200e[02/05/2023, 09:0{n}:12] {name}: {words}\n",
    "2023-05-02 09:0{n}:01 UTC {name}: {words}\n",
    "09:0{n}:12 From {name} to Everyone:\n\t{words}\n",
    "09:0{n}:12\t From  {name} : {words}\n",
    "[09:0{n}] <{lower}> {words}\n",
    "<@{name}> {words}\n",
    "{n}\n00:00:0{n},000 --> 00:00:09,000\n{name}: {words}\n\n",
]


def transcript(form):
    return "".join(
        form.format(name=name, lower=name.lower(), words=words, n=n)
        for n, (name, words) in enumerate(TURNS, 1)
    )


@pytest.mark.parametrize("end", ["\n", "\r\n"])
@pytest.mark.parametrize("form", FORMS)
def test_every_form_of_transcript_has_the_same_turns(form, end):
    assert layout(transcript(form).replace("\n", end)) == TURNS


def test_a_title_has_no_speaker_and_hides_none():
    assert layout("Weekly meeting\n" + transcript(FORMS[0])) == [("", "Weekly meeting"), *TURNS]


@pytest.mark.parametrize(
    ("text", "speakers"),
    [
        ("Q: Where was it?\nA: At home.", ["Q", "A"]),
        ("Q. Where was it?\nA. At home.", ["Q", "A"]),
        ("Ann: The tap broke.\nBo: The tap was old.", ["Ann", "Bo"]),
        ("Zuri: I came.\nOkonkwo: So did I.", ["Zuri", "Okonkwo"]),
        ("Doctor: Sit down.\nPatient: All right.", ["Doctor", "Patient"]),
        ("Fox: I like you.\nCrow: Do you?\nFox: I do.", ["Fox", "Crow", "Fox"]),
        ("Ann: I came.\nANN: I did.\nBo:You did.", ["Ann", "Ann", "Bo"]),
        ("LEAR. I came.\nKENT. You did.\nLEAR. Yes.", ["LEAR", "KENT", "LEAR"]),
        (
            "INT. HALL\n\n  ANN\n I came.\n\n  BO (V.O.)\n Why?\n\nShe sits.\n\n  ANN\n No.",
            ["", "ANN", "BO", "", "ANN"],
        ),
        (
            "1/2/23, 9:00 - +1 555 0100: hi\nList: eggs\n1/2/23, 9:01 - Al added Mum\n"
            "1/2/23, 9:02 - Mum ❤️: ok",
            ["+1 555 0100", "+1 555 0100", "", "Mum ❤️"],
        ),
    ],
)
def test_speakers_are_found(text, speakers):
    assert [speaker for speaker, _ in layout(text)] == speakers


@pytest.mark.parametrize(
    "text",
    [
        "Aims: We counted owls.\nFindings: We saw few.\nLimitations: We slept.",
        "Osmosis: The movement of water.\nDiffusion: The spread of a gas.",
        "Anaphora: A reference back.\nCataphora: A reference ahead.",
        "Plaintiff: The party who sues.\nDefendant: The party who is sued.",
        "CPU: The part that computes.\nRAM: The part that stores.",
        "name: web\nport: 80\nname: db\nport: 90",
        "Monday: I swam.\nTuesday: I ran.",
        "John 3:16\nFor God so loved the world.",
        "A. Apples are red.\nB. Pears are not.",
        "DEAR JANE: I am well.",
        "JANE GREY: A LIFE",
        "9:30 suits me.\n10:30 does not.",
        "When the lamps had been lit along the quay she said to\nTom: I will stay here\nif the "
        "boat is late again, and then she turned round to\nAnn: I will\nnot.",
    ],
)
def test_other_labels_stay_words(text):
    assert turns(text) == [("", " ".join(text.split()))]


def test_what_stands_between_a_time_and_a_colon_need_not_be_a_name():
    assert layout("[0:05] I told Ann: wait.\n[0:09] She said: no.") == [
        ("", "I told Ann: wait. She said: no.")
    ]


def test_times_and_attachments_inside_a_turn_are_no_words():
    assert layout("Ann: I came [00:10] late.\nBo: <Media omitted> Why?") == [
        ("Ann", "I came late."),
        ("Bo", "Why?"),
    ]
    assert layout("0:00\nso I went to\n0:03\nthe shop") == [("", "so I went to the shop")]


@given(st.lists(st.sampled_from(["Ann: ", "BO", "[0:05] ", "9:00", "\n", "\n\n", " we sat. "])))
def test_no_word_of_a_turn_is_lost(pieces):
    text = "".join(pieces)
    assert " ".join(words for _, words in layout(text)).count("we sat") == text.count("we sat")


@pytest.mark.parametrize("form", FORMS[::7])
def test_each_speaker_has_an_i_of_their_own(resolve, form):
    result = resolve(transcript(form))
    assert result.find("I").entity is result.find("I", 1).entity is result.find("you").entity
    assert [m.text for m in result.mentions] == ["I", "you", "I"]


def test_a_spacy_document_has_no_labels_among_its_words():
    spacy = pytest.importorskip("spacy", reason="needs the extra `spacy`")

    from antecede.parsing.pipelines import document_of_spacy

    document = document_of_spacy(spacy.blank("en")(transcript(FORMS[9])), False, False)
    assert [(s.speaker, document.text_of([(s.start, s.end)])) for s in document.sentences] == TURNS
