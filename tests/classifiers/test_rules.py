import pytest

from antecede.classifiers import rules
from antecede.corpus.formats.plain import from_text
from antecede.features.expletive.constructions import construction
from antecede.resolver.stages.mentions import mention_table
from antecede.shipped import load_parser


@pytest.fixture(scope="module")
def marked(knowledge):
    """The mention in [brackets], through the built-in parser."""

    def find(text):
        words = text[text.index("[") + 1 : text.index("]")].lower()
        document = load_parser("builtin").parse(
            from_text(text.replace("[", "").replace("]", ""), "a")
        )
        return next(m for m in mention_table(document, knowledge).mentions if m.text == words)

    return find


@pytest.mark.parametrize(
    ("pleonastic", "referring"),
    [
        ("[It] is necessary to leave.", "[It] is ready to leave."),
        ("[It] is unlikely that he left.", "[It] is unlikely."),
        ("[It] is believed that he left.", "[It] is believed to be old."),
        ("[It] seems that he left.", "[It] seems broken."),
        ("The map makes [it] easy to find the way.", "The map makes [it] easy."),
        ("[It] is time to go.", "[It] is time."),
    ],
)
def test_lappin_and_leass(marked, pleonastic, referring):
    assert rules.lappin_leass(marked(pleonastic))
    assert not rules.lappin_leass(marked(referring))


@pytest.mark.parametrize(
    ("name", "fits", "does_not"),
    [
        ("weather", "[It] rained all day.", "[It] grew all day."),
        ("time", "[It] is 6:30 now.", "[It] is a long night."),
        ("idiom", "We finally made [it]!", "We made [it] last year."),
        ("cost", "[It] takes an hour to walk there.", "[It] takes pictures."),
        ("cleft", "[It] was the cook who left.", "[It] was a book that I liked."),
    ],
)
def test_constructions(marked, name, fits, does_not):
    assert construction(marked(fits)) == name != construction(marked(does_not))


@pytest.mark.parametrize(
    ("kind", "has_it", "refers"),
    [
        ("quantifier", "[Every farmer] came.", "[The farmer] came."),
        ("predicate", "She is [a vet].", "She is with [a vet]."),
        ("idiom", "By [the way], he left.", "He knows [the way]."),
    ],
)
def test_types(marked, kind, has_it, refers):
    assert (rules.any_type(marked(has_it)), rules.any_type(marked(refers))) == (kind, "referring")


def test_a_phrase_that_is_broken_off_is_incomplete(mention):
    assert rules.any_type(mention("the/DT/2/det bi-/NN/0/root", "the bi-")) == "incomplete"


@pytest.mark.parametrize(
    "text", ["Bill does not have [a car].", "Bill might buy [a car].", "Bill wants to buy [a car]."]
)
def test_karttunens_contexts_license_no_anaphora_for_an_indefinite(marked, text):
    assert not rules.licenses_anaphora(marked(text))
    assert rules.licenses_anaphora(marked(text.replace("[a ", "[the ")))
    assert rules.licenses_anaphora(marked("Bill bought [a car]."))
