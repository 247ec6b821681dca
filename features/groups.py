"""Features of a whole set of entities that a plural anaphor may gather up."""

from itertools import product

import numpy as np

from antecede.features.registry import set_feature
from antecede.features.sets import Members
from antecede.features.tables import Column, Mentions, same

_LOOKED_BACK = range(1, 4)
"""Mentions of each member."""


def _differences(members: Members, name: str) -> Column:
    values = np.nan_to_num(members.pairs.column(name).astype(float), nan=0.5)
    return np.abs(values[members.one] - values[members.other])


def _ever_same(members: Members, name: str) -> Column:
    """For each two members, whether some recent mention of each has one value of a column."""
    recent = [getattr(members.pairs.entity.back(steps), name) for steps in _LOOKED_BACK]
    return np.any([a[members.one] == b[members.other] for a, b in product(recent, recent)], axis=0)


@set_feature(group="set-size")
def set_size(anaphor: Mentions, members: Members) -> Column:
    """The number of members."""
    return members.size


@set_feature(group="set-size")
def number_misfit(anaphor: Mentions, members: Members) -> Column:
    """How far that is from what the anaphor says: two for *both* and *the couple*."""
    return np.where(anaphor.stated_number > 0, np.abs(members.size - anaphor.stated_number), 0)


@set_feature(group="set-size")
def plural_members(anaphor: Mentions, members: Members) -> Column:
    """The share of the members that are plural themselves."""
    return members.each.mean(members.pairs.column("entity_plural_share"))


@set_feature(group="set-scores")
def members_score(anaphor: Mentions, members: Members) -> Column:
    """The sum of the members' log odds from the pairwise ranker."""
    return members.each.total(members.pairs.column("member_score"))


@set_feature(group="set-scores")
def weakest_member_score(anaphor: Mentions, members: Members) -> Column:
    """The lowest of those."""
    return members.each.least(members.pairs.column("member_score"))


@set_feature(group="set-likeness")
def alike_in_type(anaphor: Mentions, members: Members) -> Column:
    """How likely the least alike two are to be of one type of entity."""
    types = members.pairs.entity.share("type_scores")
    return members.each_two.least(np.einsum("ij,ij->i", types[members.one], types[members.other]))


@set_feature(group="set-likeness")
def unlike_in_animacy(anaphor: Mentions, members: Members) -> Column:
    """How far one member is a person and another not."""
    return members.each_two.most(_differences(members, "entity_is_people"))


@set_feature(group="set-likeness")
def unlike_in_number(anaphor: Mentions, members: Members) -> Column:
    """How far one member is plural and another not."""
    return members.each_two.most(_differences(members, "entity_plural_share"))


@set_feature(group="set-likeness")
def alike_in_form(anaphor: Mentions, members: Members) -> Column:
    """The share of their couples that have been one type of phrase: two names, two clauses..."""
    return members.each_two.mean(_ever_same(members, "phrase_type"))


@set_feature(group="set-likeness")
def alike_in_head(anaphor: Mentions, members: Members) -> Column:
    """The share of couples with one head: "the red *team* ... the blue *team*"."""
    return members.each_two.mean(_ever_same(members, "lemma"))


@set_feature(group="set-likeness")
def alike_in_meaning(anaphor: Mentions, members: Members) -> Column:
    """Word classes that their heads share, on average."""
    return members.each_two.mean(members.couples.column("same_word_class"))


@set_feature(group="set-likeness")
def alike_in_role(anaphor: Mentions, members: Members) -> Column:
    """The share of couples last mentioned in one grammatical relation."""
    return members.each_two.mean(members.couples.column("same_relation"))


@set_feature(group="set-likeness")
def alike_in_words(anaphor: Mentions, members: Members) -> Column:
    """The share of content words that two have in common, on average."""
    return members.each_two.mean(members.couples.column("word_overlap"))


@set_feature(group="set-likeness")
def alike_in_setting(anaphor: Mentions, members: Members) -> Column:
    """How many of their opening, preposition, governor and head's tag two share, on average."""
    one, other = members.couples.anaphor, members.couples.candidate
    names = ("opening", "preposition", "governor_lemma", "head_tag")
    shared = [same(getattr(one, name), getattr(other, name)) == 1 for name in names]
    return members.each_two.mean(np.sum(shared, axis=0))


@set_feature(group="set-likeness")
def unlike_in_length(anaphor: Mentions, members: Members) -> Column:
    """The ratio of the longest member's words to the shortest's."""
    lengths = members.pairs.column("candidate.length") + 1
    return members.each.most(lengths) / members.each.least(lengths)


@set_feature(group="set-fit")
def fit_to_head(anaphor: Mentions, members: Members) -> Column:
    """How likely the worst member is to be of the anaphor's type: firms for *the two firms*."""
    return members.each.least(members.pairs.column("entity_type_fit"))


@set_feature(group="set-fit")
def we_without_speaker(anaphor: Mentions, members: Members) -> Column:
    """The anaphor is *we*, and the speaker is no member."""
    return anaphor.is_we & ~members.each.most(members.pairs.column("is_the_speaker"))


@set_feature(group="set-fit")
def they_with_speaker(anaphor: Mentions, members: Members) -> Column:
    """The anaphor is not *we*, and yet the speaker is a member."""
    return ~anaphor.is_we & members.each.most(members.pairs.column("is_the_speaker"))


@set_feature(group="set-syntax")
def co_arguments(anaphor: Mentions, members: Members) -> Column:
    """The share of couples that have been in one clause: "*Ann* met *Bo*"."""
    return members.each_two.mean(_ever_same(members, "clause_place"))


@set_feature(group="set-syntax")
def joined_by_with(anaphor: Mentions, members: Members) -> Column:
    """Two were last in one clause, and one after *with*: "*Ann* left with *Bo*"."""
    couples = members.couples
    after_with = couples.anaphor.follows_with | couples.candidate.follows_with
    return members.each_two.most(couples.column("same_clause") & after_with)


@set_feature(group="set-syntax")
def grouped_before(anaphor: Mentions, members: Members) -> Column:
    """The share of couples that have been conjuncts of one coordination."""
    return members.each_two.mean(_ever_same(members, "conjunct_of"))


@set_feature(group="set-syntax")
def conjuncts_left_out(anaphor: Mentions, members: Members) -> Column:
    """Conjuncts of the members that are no members."""
    inside = members.each_two.total(
        members.couples.anaphor.conjunct_of == members.couples.candidate.conjunct_of
    )
    return members.each.total(members.pairs.column("fellow_conjuncts")) - 2 * inside


@set_feature(group="set-syntax")
def one_inside_another(anaphor: Mentions, members: Members) -> Column:
    """One member's phrase is in another's, and is not its possessor as in "*his* sister"."""
    inner = members.couples.anaphor
    is_possessor = members.couples.candidate.possessor_place == inner.position
    return members.each_two.most(
        members.couples.column("nested") & ~(is_possessor & (inner.people_score > 0.5))
    )


@set_feature(group="set-syntax")
def one_possesses_another(anaphor: Mentions, members: Members) -> Column:
    """Two are people, and one is named by way of the other: "*his* sister"."""
    inner, outer = members.couples.anaphor, members.couples.candidate
    are_people = np.minimum(inner.people_score, outer.people_score) > 0.5
    return members.each_two.most((outer.possessor_place == inner.position) & are_people)


@set_feature(group="set-likeness")
def likeness_left_out(anaphor: Mentions, members: Members) -> Column:
    """Likely entities that are no members, though they have a member's form, role and type."""
    columns = (members.couples.column(n) for n in ("same_relation", "type_fit", "sentences_apart"))
    role, fit, apart = columns
    form = members.couples.anaphor.phrase_type == members.couples.candidate.phrase_type
    alike = form * (role == 1) * fit / (1 + apart)
    size = len(members.pairs)
    own = np.bincount(members.one, alike, size) + np.bincount(members.other, alike, size)
    return (members.each.total(own) - 2 * members.each_two.total(alike)).round(4)


@set_feature(group="set-syntax")
def sentences_spanned(anaphor: Mentions, members: Members) -> Column:
    """Sentence boundaries between the first member's last mention and the last member's."""
    return members.each_two.most(members.couples.column("sentences_apart"))
