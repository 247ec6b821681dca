import unicodedata

import pytest
from contents import values
from hypothesis import given
from hypothesis import strategies as st
from trees import parsed

from antecede import ModelError, shipped
from antecede.corpus.formats.parts.rows import find_cycle
from antecede.corpus.formats.plain import from_text
from antecede.corpus.reading import read_paths
from antecede.corpus.words import ROOT
from antecede.evaluation.metrics.attachment import attachment
from antecede.parsing.builtin.parser import BuiltinParser
from antecede.shipped import load_parser


@pytest.fixture(scope="module")
def parse():
    return lambda text: load_parser("builtin").parse(from_text(text, "a"))


def test_text_gets_sentences_lemmas_and_universal_dependencies(parse):
    document = parse("The vet met the farmers. They didn't talk.")
    assert [(s.start, s.end) for s in document.sentences] == [(0, 6), (6, 11)]
    farmers = document.words[4]
    assert (farmers.lemma, farmers.upos, farmers.feats) == ("farmer", "NOUN", "Number=Plur")
    assert (farmers.relation, document.words[farmers.head].form) == ("obj", "met")


def test_a_decomposed_accent_stays_with_its_word(parse):
    text = unicodedata.normalize("NFD", "We met Zoë.")
    assert [word.form for word in parse(text).words] == ["We", "met", text[7:-1], "."]


def test_given_words_and_sentences_are_kept():
    given = parsed("Don't/NN/0/root stop./NN/1/dep Go/NN/1/dep on/NN/1/dep")
    document = load_parser("builtin").parse(given)
    assert [word.form for word in document.words] == ["Don't", "stop.", "Go", "on"]
    assert [word.head for word in document.words].count(ROOT) == 1


@pytest.mark.parametrize("text", ["word " * 3_000, "!" * 20_000, "a" * 20_000], ids=range(3))
def test_text_without_punctuation_or_spaces_is_cut_into_sentences_of_bounded_length(parse, text):
    document = parse(text)
    assert max(sentence.end - sentence.start for sentence in document.sentences) <= 500
    assert "".join(word.form for word in document.words) == text.replace(" ", "")


@given(
    st.lists(
        st.sampled_from([*"a.’“( \n\t\u00a0\u0301\u200b\x1b😀ﬁ中", "It", "n't", "\n\n"]),
        max_size=20,
    )
)
def test_any_text_gives_words_in_order_and_one_tree_to_a_sentence(parse, pieces):
    document = parse("".join(pieces))
    edges = [edge for word in document.words for edge in (word.start, word.end)]
    assert edges == sorted(edges)
    assert all(word.form == document.text[word.start : word.end] != "" for word in document.words)
    for sentence in document.sentences:
        assert [w.head for w in document.words[sentence.start : sentence.end]].count(ROOT) == 1
        assert find_cycle(document.words.head, sentence) is None


def test_a_tree_does_not_depend_on_the_other_texts_in_its_batch(parse):
    texts = [
        "The vet met the farmer.",
        "",
        "A cat saw the bird. Why? 😀",
        "Rain fell on the hill.",
    ] * 3
    documents = [*(from_text(text, "a") for text in texts), parse("It is mine.")]
    together = load_parser("builtin").parse_all(documents)
    assert values(together) == values(map(load_parser("builtin").parse, documents))


def test_a_missing_parser_is_reported(tmp_path):
    with pytest.raises(ModelError, match="Install Antecede again"):
        BuiltinParser(tmp_path)


def test_the_parser_keeps_its_accuracy_on_gum(shared):
    documents = read_paths([shared / "corpora/gum/dev"])
    assert attachment((gold, load_parser("builtin").parse(gold)) for gold in documents)["las"] >= 89


def test_punctuated_text_is_not_cut_between_two_words():
    assert (
        len(load_parser("builtin").parse(from_text("Susan Walsh is a pilot.", "a")).sentences) == 1
    )


@pytest.mark.parametrize("frame", ["{}.", "Then {}.", "Aunt {}.", "{}, and we all smiled."])
@pytest.mark.parametrize(("verb", "lemma"), [("sang", "sing"), ("sat", "sit"), ("rose", "rise")])
@pytest.mark.parametrize("name", ["Mira", "Tom"])
def test_a_verb_that_looks_like_a_surname_is_a_verb(parse, frame, name, verb, lemma):
    (word,) = (word for word in parse(frame.format(f"{name} {verb}")).words if word.form == verb)
    assert (word.lemma, word.upos, word.relation) == (lemma, "VERB", "root")


@pytest.mark.parametrize("text", ["We met Mira Rose.", "She picked a Tudor rose."])
def test_a_surname_or_noun_that_looks_like_a_verb_is_none(parse, text):
    assert parse(text).words[-2].upos in ("PROPN", "NOUN")


def test_a_preposition_belongs_to_the_whole_of_a_name(parse):
    words = parse("The vet spoke to Helen Price.").words
    assert words[words[3].head].form == "Helen"


def sentences_of(document):
    return [document.text[slice(*document.offsets((s.start, s.end)))] for s in document.sentences]


@pytest.mark.parametrize(
    "sentences",
    [
        ["The medal went to Olga Brandt.[4]", " She wept.[5][6]"],
        ["The mill was sold.[citation needed]", " It burned in 1904.[b]"],
        ["Who rang the bell?", "He did."],
        ["We ordered a sofa.", "It never came."],
        ["the shop closed in 2019.", "it sold hats."],
        ["Nils lives on Harbour Rd.", " He cycles to school."],
        ["She founded Tarn Software Inc.", " It employs forty people."],
        ["The ferry leaves at 9 a.m.", " We must hurry."],
        ["Oda has a Ph.D.", " She teaches in Washington, D.C.", " The pay is good."],
        ["We switched to plan B.", " It worked."],
        ["They met Dr. Holm on St. Kilda in Jan. 1990."],
        ["The book by J. R. Tarn is sold by Amber Co. and its agents."],
    ],
)
def test_sentences_end_where_a_reader_ends_them(parse, sentences):
    assert sentences_of(parse("".join(sentences))) == [own.strip() for own in sentences]


@pytest.mark.parametrize("mark", ["[7]", "[c]", "[2, 3]", "[note 1]", "[citation needed]"])
def test_a_citation_mark_changes_no_tree_and_is_in_no_name(parse, resolve, mark):
    text = "The medal went to Olga Brandt{0}, a chemist.{0} She wept."
    marked, clean = (parse(text.format(own)).words for own in (mark, ""))
    assert [(w.form, w.relation) for w in marked if w.upos != "SYM"] == [
        (w.form, w.relation) for w in clean
    ]
    assert resolve(text.format(mark)).find("She").entity.name == "Olga Brandt"


@pytest.mark.parametrize("case", [str.lower, str.upper])
def test_a_chat_or_a_heading_has_the_tree_of_ordinary_text(parse, case):
    text = "The council closes the library in Leeds"
    assert [w.head for w in parse(case(text)).words] == [w.head for w in parse(text).words]


def test_a_spacy_parser_without_spacy_names_the_extra(monkeypatch):
    monkeypatch.setattr(shipped, "find_spec", lambda _: None)
    with pytest.raises(ModelError, match=r"\[spacy\]"):
        load_parser.__wrapped__("spacy:any")


@pytest.mark.parametrize(
    "sentences",
    [
        ["The gate opened.", '"Who is there?" Ida asked.', '"Hello!"', "She waited."],
        ['"I am cold."', "Ida sat down.", '"Me too," said Bo.'],
        ['The sign said "closed".', "We left the boys' bags."],
        ["Loved the room 😀", "The beds were soft"],
    ],
)
def test_quotation_marks_and_emoji_stay_with_their_own_sentence(parse, sentences):
    document = parse(" ".join(sentences))
    assert [document.text_of([(own.start, own.end)]) for own in document.sentences] == sentences
