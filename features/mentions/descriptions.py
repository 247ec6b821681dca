"""The 25 definite description features of Poesio et al., in the order of their numbers.

The numbering is that of Uryupina, Kabadjov and Poesio 2016, section 13.4.1. Counts come from the
count table, not from the web, and each ratio adds one to both of its terms.
"""

from antecede.corpus.lexicon import UNKNOWN
from antecede.features import registry
from antecede.features.mentions.general import PHRASE_TYPES, phrase_type
from antecede.features.phrase import Phrase
from antecede.features.resources.counts import Articles

feature = registry.citing("Poesio et al. 2005")

NO_ANTECEDENT = -1


@feature(group="direct-anaphora")
def direct_anaphora(mention: Phrase) -> int:
    """Sentences back to the antecedent that direct anaphora proposes, or -1 for none."""
    return mention.sentence - mention.proposed.sentence if mention.proposed else NO_ANTECEDENT


@feature(group="predicative")
def apposition(mention: Phrase) -> bool:
    """In apposition: "Helen, *the guide*"."""
    return mention.head.relation == "appos"


@feature(group="predicative")
def copular(mention: Phrase) -> int:
    """1 on the left of a copula, 2 on its right, else 0: "*the cook* is *the thief*"."""
    head = mention.head
    if head.is_clause and head.child("cop"):
        return 2
    return 1 if head.relation == "nsubj" and head.parent and head.parent.child("cop") else 0


@feature(group="proper-name")
def capitalised_head(mention: Phrase) -> bool:
    """The head has a capital: "the *Senate*"."""
    return mention.head.form[0].isupper()


@feature(group="proper-name")
def capitalised_premodifier(mention: Phrase) -> bool:
    """A premodifier has a capital: "the *Danish* coast"."""
    return bool(mention.premodifiers) and any(w.form[0].isupper() for w in mention.premodifiers)


def _head_counts(mention: Phrase) -> Articles:
    return mention.context.counts.articles((mention.head.lower,))


def _phrase_counts(mention: Phrase) -> Articles:
    words = mention.words[1:5] if mention.words[0].upos == "DET" else mention.words[:4]
    return mention.context.counts.articles(tuple([word.lower for word in words]))


def _adjective_counts(mention: Phrase) -> Articles:
    adjective = next((word for word in mention.premodifiers if word.upos == "ADJ"), None)
    return mention.context.counts.articles((adjective.lower,)) if adjective else Articles()


def _ratio(counts: Articles, to: float) -> float:
    return (counts.the + 1) / (to + 1) if counts.any else UNKNOWN


@feature(group="functionality")
def the_to_a_head(mention: Phrase) -> float:
    """#"the H" / #"a H" for the head H: high for *sun*, low for *lot*."""
    return _ratio(counts := _head_counts(mention), to=counts.a)


@feature(group="functionality")
def the_share_head(mention: Phrase) -> float:
    """#"the H" / #H for the head H."""
    return _ratio(counts := _head_counts(mention), to=counts.any)


@feature(group="functionality")
def the_to_a_phrase(mention: Phrase) -> float:
    """#"the Y" / #"a Y" for the phrase Y without its determiner."""
    return _ratio(counts := _phrase_counts(mention), to=counts.a)


@feature(group="functionality")
def the_share_phrase(mention: Phrase) -> float:
    """#"the Y" / #Y for the phrase Y without its determiner."""
    return _ratio(counts := _phrase_counts(mention), to=counts.any)


@feature(group="functionality")
def the_to_a_adjective(mention: Phrase) -> float:
    """#"the A" / #"a A" for the first adjective A: high for *same*, low for *small*."""
    return _ratio(counts := _adjective_counts(mention), to=counts.a)


@feature(group="functionality")
def the_share_adjective(mention: Phrase) -> float:
    """#"the A" / #A for the first adjective A."""
    return _ratio(counts := _adjective_counts(mention), to=counts.any)


@feature(group="functionality")
def superlative(mention: Phrase) -> bool:
    """A premodifier is a superlative: "the *tallest* tower"."""
    return any(word.is_superlative for word in mention.premodifiers)


@feature(group="functionality")
def establishing_relative(mention: Phrase) -> int:
    """Postmodified by 1 a prepositional phrase, 2 a relative clause, 3 anything else; or 0."""
    if mention.words[-1] is mention.head:
        return 0
    after = {word.relation for word in mention.dependents if word.index > mention.position}
    after -= {"punct", "flat", "case", "conj"}
    return 2 if "acl:relcl" in after else 1 if "nmod" in after else 3 if after else 0


@feature(group="position")
def in_title(mention: Phrase) -> bool:
    """In a title or another heading."""
    return mention.context.sentences[mention.sentence].heading


@feature(group="position")
def in_first_paragraph(mention: Phrase) -> bool:
    """In the first paragraph that is not a heading."""
    context = mention.context
    return mention.paragraph == context.sentences[context.first_of_body].paragraph


@feature(group="position")
def in_first_sentence(mention: Phrase) -> bool:
    """In the first sentence that is not a heading."""
    return mention.sentence == mention.context.first_of_body


@feature(group="surface")
def has_premodifiers(mention: Phrase) -> bool:
    """Has premodifiers: "the *red* car"."""
    return bool(mention.premodifiers)


@feature(group="surface")
def embedded(mention: Phrase) -> bool:
    """Modifies another noun: "the roof of *the barn*"."""
    return mention.head.relation.startswith(("nmod", "compound"))


@feature(group="surface")
def length(mention: Phrase) -> int:
    """The number of words."""
    return mention.end - mention.start


@feature(group="direct-anaphora")
def premodifiers_in_antecedent(mention: Phrase) -> int:
    """The proposed antecedent has all of the premodifiers; -1 without one."""
    other = mention.proposed
    return set(mention.modifiers) <= set(other.modifiers) if other else NO_ANTECEDENT


@feature(group="direct-anaphora")
def antecedent_is_subsequent(mention: Phrase) -> int:
    """The proposed antecedent has an antecedent of its own; -1 without one."""
    return mention.proposed.proposed is not None if mention.proposed else NO_ANTECEDENT


@feature(group="direct-anaphora")
def antecedent_is_identical(mention: Phrase) -> int:
    """The proposed antecedent has the same words; -1 without one."""
    return mention.text == mention.proposed.text if mention.proposed else NO_ANTECEDENT


@feature(group="antecedent")
def antecedent_has_premodifiers(mention: Phrase) -> int:
    """The proposed antecedent has premodifiers; -1 without one."""
    return has_premodifiers(mention.proposed) if mention.proposed else NO_ANTECEDENT


@feature(group="antecedent")
def antecedent_is_embedded(mention: Phrase) -> int:
    """The proposed antecedent modifies another noun; -1 without one."""
    return embedded(mention.proposed) if mention.proposed else NO_ANTECEDENT


@feature(group="antecedent")
def antecedent_type(mention: Phrase) -> int:
    """The proposed antecedent's type of noun phrase, from 0 to 19; -1 without one."""
    return PHRASE_TYPES.index(phrase_type(mention.proposed)) if mention.proposed else NO_ANTECEDENT
