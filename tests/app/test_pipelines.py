import pytest

import antecede
from antecede import InputError, ModelError
from antecede.corpus.formats.plain import from_text
from antecede.shipped import load_parser

spacy = pytest.importorskip("spacy", reason="needs the extra `spacy`")
Doc = spacy.tokens.Doc

TEXT = "Maria  Lopez is a pilot.\n\nShe visited Robert. They cooked dinner. It was raining."


@pytest.fixture(scope="module")
def small():
    return pytest.importorskip("en_core_web_sm", reason="needs spaCy's en_core_web_sm").load()


@pytest.mark.parametrize("reparse", [False, True])
def test_it_annotates_the_users_own_tokens(small, reparse):
    plain = small(TEXT)
    small.add_pipe("antecede", config={"reparse": reparse})
    try:
        doc = small(TEXT)
    finally:
        small.remove_pipe("antecede")
    assert [(t.text, t.dep_) for t in doc] == [(t.text, t.dep_) for t in plain]
    for copy in (doc, Doc(small.vocab).from_bytes(doc.to_bytes())):
        assert [span.text for span in copy.spans["antecede_0"]] == [
            "Maria  Lopez",
            "a pilot",
            "She",
        ]
        they = next(token for token in copy if token.text == "They")
        assert they._.antecede.entity.name == "Maria Lopez and Robert"
        assert [s.text for s in copy.spans["antecede"] if s.label_ == "expletive"] == ["It"]
        assert copy[:3]._.antecede is copy._.antecede.mentions[0]


def test_a_word_that_is_broken_at_a_line_end_is_joined(small):
    text = "The commit-\ntee met a well-\n  known ac\u00ad\ntor. The committee hired him."
    blank = spacy.blank("en")
    component = blank.add_pipe("antecede")
    for doc in (component(blank.make_doc(text)), component(small(text))):
        assert [own.name for own in doc._.antecede.entities] == [
            "The committee",
            "a well-known actor",
        ]
        assert [own.text for own in doc.spans["antecede_0"]] == [
            "The commit-\ntee",
            "The committee",
        ]
        assert doc[1]._.antecede is doc[:4]._.antecede is doc._.antecede.mentions[0]


@pytest.mark.parametrize("text", ["", " \n", "yes " * 500])
def test_a_pipeline_without_sentences_takes_any_text(text):
    nlp = spacy.blank("en")
    nlp.add_pipe("antecede")
    assert nlp(text)._.antecede.text == text


def test_clear_style_trees_become_universal(small):
    text = "Dr. Irene Walsh is a friend of Tom, Ann and Bo, who live in Leeds."
    words = load_parser("spacy:en_core_web_sm").parse(from_text(text, "a")).words
    edges = {word.form: (word.relation, words[word.head].form) for word in words}
    assert [
        edges[form] for form in ("Irene", "Walsh", "is", "of", "Tom", "Bo", "and", "Leeds")
    ] == [
        *[("nsubj", "friend"), ("flat", "Irene"), ("cop", "friend"), ("case", "Tom")],
        *[("nmod", "friend"), ("conj", "Tom"), ("cc", "Bo"), ("obl", "live")],
    ]


def test_any_spacy_pipeline_can_be_the_parser(small):
    assert (
        antecede.load(parser="spacy:en_core_web_sm").resolve(TEXT).find("She").entity.name
        == "Maria Lopez"
    )
    with pytest.raises(ModelError, match="python -m spacy download absent"):
        antecede.load(parser="spacy:absent").resolve(TEXT)


def test_given_words_are_kept_and_anything_else_is_refused(resolver):
    result = resolver.resolve_sentences([["The", "co-pilot", "said", "he", "was", "tired"], []])
    assert (len(result.to_dict()["words"]), result.find("he").entity.name) == (6, "The co-pilot")
    with pytest.raises(InputError, match="sentence 1 is not a list of words"):
        resolver.resolve_sentences(["It", "rained"])
    with pytest.raises(InputError, match="a speaker for each"):
        resolver.resolve_sentences([["Hi"]], speakers=["Al", "Bo"])
