"""Features of an anaphor and a candidate antecedent, computed for whole columns of pairs."""

import numpy as np

from antecede.features.registry import pair_feature
from antecede.features.tables import Column, Mentions, same, shared, size


@pair_feature(group="distance")
def sentences_apart(anaphor: Mentions, candidate: Mentions) -> Column:
    """Sentence boundaries between the candidate and the anaphor."""
    return anaphor.sentence - candidate.sentence


@pair_feature(group="distance")
def mentions_apart(anaphor: Mentions, candidate: Mentions) -> Column:
    """How many mentions back the candidate is."""
    return anaphor.order - candidate.order


@pair_feature(group="distance")
def words_apart(anaphor: Mentions, candidate: Mentions) -> Column:
    """Words from the candidate's end to the anaphor; negative if the anaphor is inside it."""
    return anaphor.start - candidate.end


@pair_feature(group="distance")
def paragraphs_apart(anaphor: Mentions, candidate: Mentions) -> Column:
    """Paragraph boundaries between the two."""
    return anaphor.paragraph - candidate.paragraph


@pair_feature(group="distance")
def same_heads_between(anaphor: Mentions, candidate: Mentions) -> Column:
    """Phrases with their head noun between the two, or -1 if their heads differ."""
    between = anaphor.same_head_before - candidate.same_head_before - 1
    return np.where(anaphor.lemma == candidate.lemma, between, -1)


@pair_feature(group="distance")
def own_lemmas_between(anaphor: Mentions, candidate: Mentions) -> Column:
    """Mentions between the two that have the anaphor's lemma: another *it*, for *it*."""
    return anaphor.earlier_alike("lemma", anaphor.order) - anaphor.earlier_alike(
        "lemma", candidate.order + 1
    )


@pair_feature(group="distance")
def subjects_between(anaphor: Mentions, candidate: Mentions) -> Column:
    """Subjects between the two."""
    return anaphor.total_since(candidate, "is_subject")


@pair_feature(group="distance")
def rivals_between(anaphor: Mentions, candidate: Mentions) -> Column:
    """Mentions between the two, each counted as far as it agrees with the anaphor in gender."""
    return np.einsum("ij,ij->i", anaphor.genders, anaphor.total_since(candidate, "genders"))


@pair_feature(group="string")
def same_text(anaphor: Mentions, candidate: Mentions) -> Column:
    """The same words."""
    return same(anaphor.text, candidate.text)


@pair_feature(group="string")
def same_core(anaphor: Mentions, candidate: Mentions) -> Column:
    """The same premodifiers and head: "a red car ... the red car that we saw"."""
    return same(anaphor.core, candidate.core)


@pair_feature(group="string")
def head_match(anaphor: Mentions, candidate: Mentions) -> Column:
    """3 for the same head word, 2 for the same lemma, 1 for the same first letters."""
    by_prefix = same(anaphor.head_prefix, candidate.head_prefix) == 1
    by_lemma = np.where(anaphor.lemma == candidate.lemma, 2, by_prefix)
    return np.where(anaphor.head_form == candidate.head_form, 3, by_lemma)


@pair_feature(group="string")
def head_in_candidate(anaphor: Mentions, candidate: Mentions) -> Column:
    """The anaphor's head is a word of the candidate: "the city of Leeds ... Leeds"."""
    return shared(anaphor.lemma, candidate.content)


@pair_feature(group="string")
def head_in_anaphor(anaphor: Mentions, candidate: Mentions) -> Column:
    """The candidate's head is a word of the anaphor."""
    return shared(candidate.lemma, anaphor.content)


@pair_feature(group="string")
def words_new_in_anaphor(anaphor: Mentions, candidate: Mentions) -> Column:
    """The anaphor's content words that the candidate lacks."""
    return size(anaphor.content) - shared(anaphor.content, candidate.content)


@pair_feature(group="string")
def words_dropped(anaphor: Mentions, candidate: Mentions) -> Column:
    """The candidate's content words that the anaphor lacks."""
    return size(candidate.content) - shared(candidate.content, anaphor.content)


@pair_feature(group="string")
def word_overlap(anaphor: Mentions, candidate: Mentions) -> Column:
    """The share of their content words that both have."""
    total = size(anaphor.content) + size(candidate.content)
    return 2 * shared(anaphor.content, candidate.content) / np.maximum(total, 1)


@pair_feature(group="string")
def modifiers_new_in_anaphor(anaphor: Mentions, candidate: Mentions) -> Column:
    """The anaphor's premodifiers that the candidate lacks: "the red car ... the *blue* car"."""
    return size(anaphor.modifiers) - shared(anaphor.modifiers, candidate.content)


@pair_feature(group="string")
def modifiers_dropped(anaphor: Mentions, candidate: Mentions) -> Column:
    """The candidate's premodifiers that the anaphor lacks."""
    return size(candidate.modifiers) - shared(candidate.modifiers, anaphor.content)


@pair_feature(group="string")
def adjectives_clash(anaphor: Mentions, candidate: Mentions) -> Column:
    """Each has an adjective that the other lacks; 2 if the two are alternatives, as colours are."""
    common = shared(anaphor.adjectives, candidate.adjectives)
    differ = (size(anaphor.adjectives) > common) & (size(candidate.adjectives) > common)
    return differ * (1 + (same(anaphor.contrast_set, candidate.contrast_set) == 1))


@pair_feature(group="string")
def name_included(anaphor: Mentions, candidate: Mentions) -> Column:
    """The share of the shorter name that is in the longer: "Irene Walsh ... Dr. Walsh"."""
    shorter = np.minimum(size(anaphor.proper_words), size(candidate.proper_words))
    common = shared(anaphor.proper_words, candidate.proper_words)
    return np.where(shorter > 0, common / np.maximum(shorter, 1), -1)


@pair_feature(group="string")
def same_last_name(anaphor: Mentions, candidate: Mentions) -> Column:
    """Both are names that end in the same word."""
    return same(anaphor.last_name, candidate.last_name)


@pair_feature(group="string")
def acronym(anaphor: Mentions, candidate: Mentions) -> Column:
    """One is the other's initials."""
    return (anaphor.head_form == candidate.initials) | (anaphor.initials == candidate.head_form)


@pair_feature(group="string")
def same_numerals(anaphor: Mentions, candidate: Mentions) -> Column:
    """Both have numbers, and the same ones."""
    return same(anaphor.numerals, candidate.numerals)


@pair_feature(group="string")
def same_possessor(anaphor: Mentions, candidate: Mentions) -> Column:
    """Both have a possessor, and the same word for it."""
    return same(anaphor.possessor, candidate.possessor)


@pair_feature(group="agreement")
def number_difference(anaphor: Mentions, candidate: Mentions) -> Column:
    """0 if they agree in number, 1 if only the anaphor is plural, -1 if only the candidate is."""
    return anaphor.plural.astype(float) - candidate.plural


@pair_feature(group="agreement", source="Bergsma and Lin 2006")
def gender_fit(anaphor: Mentions, candidate: Mentions) -> Column:
    """How likely the same pronoun is to take both up."""
    return np.einsum("ij,ij->i", anaphor.genders, candidate.genders)


@pair_feature(group="agreement")
def personhood_difference(anaphor: Mentions, candidate: Mentions) -> Column:
    """How far one is a person and the other not."""
    return np.abs(anaphor.personhood - candidate.personhood)


@pair_feature(group="agreement")
def type_fit(anaphor: Mentions, candidate: Mentions) -> Column:
    """How likely the two are to be of one type of entity: "Norway ... the country"."""
    return np.einsum("ij,ij->i", anaphor.type_scores, candidate.type_scores)


@pair_feature(group="kinship")
def same_word_class(anaphor: Mentions, candidate: Mentions) -> Column:
    """1 if the heads are in one broad class of words, and 2 if in one narrow class as well."""
    return shared(anaphor.word_classes, candidate.word_classes)


@pair_feature(group="agreement")
def is_hypernym(anaphor: Mentions, candidate: Mentions) -> Column:
    """The anaphor's head is a synonym or a wider term: "a spaniel ... the dog"."""
    return shared(anaphor.senses, candidate.hypernyms) + 2 * shared(
        anaphor.senses, candidate.senses
    )


@pair_feature(group="agreement")
def shared_hypernyms(anaphor: Mentions, candidate: Mentions) -> Column:
    """Wider terms that both heads have."""
    return shared(anaphor.hypernyms, candidate.hypernyms) + shared(
        candidate.senses, anaphor.hypernyms
    )


@pair_feature(group="binding")
def nested(anaphor: Mentions, candidate: Mentions) -> Column:
    """The anaphor is inside the candidate: "a picture of *it*"."""
    return anaphor.end <= candidate.end


@pair_feature(group="binding")
def same_governor(anaphor: Mentions, candidate: Mentions) -> Column:
    """Both depend on one word: "*Ann* saw *her*"."""
    return (anaphor.governor == candidate.governor) & (anaphor.governor >= 0)


@pair_feature(group="binding")
def disjoint(anaphor: Mentions, candidate: Mentions) -> Column:
    """An object that is not reflexive, and its own subject: "*Ann* saw *her*"."""
    return anaphor.is_plain_object & (anaphor.local_subject == candidate.position)


@pair_feature(group="binding")
def same_clause(anaphor: Mentions, candidate: Mentions) -> Column:
    """Both are in one clause."""
    return np.equal(anaphor.clause_place, candidate.clause_place)


@pair_feature(group="binding")
def candidate_is_local_subject(anaphor: Mentions, candidate: Mentions) -> Column:
    """The candidate is the subject of the anaphor's clause: "*the pilot* lost her map"."""
    return np.equal(anaphor.local_subject, candidate.position)


@pair_feature(group="binding")
def is_anticipated(anaphor: Mentions, candidate: Mentions) -> Column:
    """The candidate is a pronoun in an opening clause, and the anaphor the main subject."""
    return np.equal(candidate.anticipates, anaphor.position)


@pair_feature(group="binding")
def describes_candidate(anaphor: Mentions, candidate: Mentions) -> Column:
    """The anaphor is predicated of the candidate: "*Helen* is a guide"."""
    return (anaphor.described == candidate.position) | (candidate.described == anaphor.position)


@pair_feature(group="parallelism")
def same_relation(anaphor: Mentions, candidate: Mentions) -> Column:
    """The same dependency relation."""
    return same(anaphor.relation, candidate.relation)


@pair_feature(group="parallelism")
def same_governor_lemma(anaphor: Mentions, candidate: Mentions) -> Column:
    """They depend on the same word: "wash *the rice* ... wash *it* again"."""
    return same(anaphor.governor_lemma, candidate.governor_lemma)


@pair_feature(group="speech")
def same_speaker(anaphor: Mentions, candidate: Mentions) -> Column:
    """One speaker says both."""
    return same(anaphor.speaker, candidate.speaker)


@pair_feature(group="speech")
def turns_apart(anaphor: Mentions, candidate: Mentions) -> Column:
    """Changes of speaker between the two."""
    return anaphor.turn - candidate.turn


@pair_feature(group="speech")
def same_participant(anaphor: Mentions, candidate: Mentions) -> Column:
    """Both stand for one party to the conversation: my *I* and your *you*."""
    return same(anaphor.participant, candidate.participant)


@pair_feature(group="speech")
def one_quotes_the_other(anaphor: Mentions, candidate: Mentions) -> Column:
    """One is inside a quotation whose speaker is the other: "'*I* am tired,' said *Helen*"."""
    return (anaphor.quoted_speaker == candidate.position) | (
        candidate.quoted_speaker == anaphor.position
    )
