"""Features of two entities that may be one, from all of their mentions."""

import numpy as np

from antecede.corpus.lexicon import UNKNOWN
from antecede.features.links.merge_table import MergeTable, Sides
from antecede.features.registry import merge_feature
from antecede.features.tables import Column, ranks_within


def _genders(side: Sides) -> Column:
    totals = side.total("genders")
    known = totals.sum(axis=1, keepdims=True)
    return totals / np.where(known > 0, known, UNKNOWN)


def _share_found(merges: MergeTable, name: str, theirs: str = "") -> Column:
    counts, found = merges.later.overlap(name, merges.earlier, theirs)
    return found / np.where(counts > 0, counts, UNKNOWN)


@merge_feature(group="merge-support")
def own_support(merges: MergeTable) -> Column:
    """The ranker's probability that the later entity's first mention is of the earlier entity."""
    return merges.own_support


@merge_feature(group="merge-support")
def own_support_share(merges: MergeTable) -> Column:
    """That, as a share of its probability of having any antecedent."""
    return merges.own_support / np.maximum(merges.anaphoricity[merges.later.entities], 1e-6)


@merge_feature(group="merge-support")
def later_support(merges: MergeTable) -> Column:
    """The sum of the ranker's probabilities from its other mentions to the earlier entity."""
    return (merges.support - merges.own_support - merges.reverse_support).round(6)


@merge_feature(group="merge-support")
def reverse_support(merges: MergeTable) -> Column:
    """The sum from the earlier entity's mentions to it."""
    return merges.reverse_support


@merge_feature(group="merge-support")
def support_per_mention(merges: MergeTable) -> Column:
    """The sum between the two, for each mention of the smaller."""
    return merges.support / np.minimum(merges.later.size, merges.earlier.size)


@merge_feature(group="merge-support")
def support_rank(merges: MergeTable) -> Column:
    """How many earlier entities have more support."""
    return ranks_within(merges.support, merges.later.entities)


@merge_feature(group="merge-support")
def supporting_pairs(merges: MergeTable) -> Column:
    """The pairs between the two that the first pass kept."""
    return merges.pair_count


@merge_feature(group="merge-size")
def later_size(merges: MergeTable) -> Column:
    """The later entity's mentions, up to twenty."""
    return np.minimum(merges.later.size, 20)


@merge_feature(group="merge-size")
def earlier_size(merges: MergeTable) -> Column:
    """The earlier entity's mentions, up to twenty."""
    return np.minimum(merges.earlier.size, 20)


@merge_feature(group="merge-size")
def later_pronouns(merges: MergeTable) -> Column:
    """The share of the later entity's mentions that are pronouns."""
    return merges.later.share("is_pronoun")


@merge_feature(group="merge-size")
def earlier_pronouns(merges: MergeTable) -> Column:
    """The same for the earlier entity."""
    return merges.earlier.share("is_pronoun")


@merge_feature(group="merge-size")
def both_named(merges: MergeTable) -> Column:
    """1 if the earlier has a name, 2 if the later has, and 3 if both have."""
    return (merges.earlier.total("is_name") > 0) + 2 * (merges.later.total("is_name") > 0)


@merge_feature(group="merge-size")
def earlier_goes_on(merges: MergeTable) -> Column:
    """The earlier entity's mentions after the later's first, up to ten."""
    return np.minimum(merges.earlier.size - merges.earlier.before(merges.later)[0], 10)


@merge_feature(group="merge-size")
def sentences_since_earlier(merges: MergeTable) -> Column:
    """Sentences from the later entity's first mention back to the earlier entity."""
    return merges.later.first.sentence - merges.earlier.before(merges.later)[1].sentence


@merge_feature(group="merge-attributes")
def types_agree(merges: MergeTable) -> Column:
    """How likely the two are to be of one type."""
    return np.einsum("ij,ij->i", *(s.share("type_scores") for s in (merges.later, merges.earlier)))


@merge_feature(group="merge-attributes")
def genders_agree(merges: MergeTable) -> Column:
    """How likely the same pronoun is to take both up."""
    return np.einsum("ij,ij->i", _genders(merges.later), _genders(merges.earlier))


@merge_feature(group="merge-attributes")
def numbers_differ(merges: MergeTable) -> Column:
    """The difference between their shares of plural mentions."""
    return np.abs(merges.later.share("plural") - merges.earlier.share("plural"))


@merge_feature(group="merge-attributes")
def people_differ(merges: MergeTable) -> Column:
    """How far one is of people and the other not."""
    return np.abs(merges.later.share("people_score") - merges.earlier.share("people_score"))


@merge_feature(group="merge-words")
def heads_in_common(merges: MergeTable) -> Column:
    """The share of the later entity's head words that the earlier has."""
    return _share_found(merges, "lemma")


@merge_feature(group="merge-words")
def heads_it_lacks(merges: MergeTable) -> Column:
    """The number of those that it lacks."""
    counts, found = merges.later.overlap("lemma", merges.earlier)
    return counts - found


@merge_feature(group="merge-words")
def words_in_common(merges: MergeTable) -> Column:
    """The share of the later entity's content words that the earlier has."""
    return _share_found(merges, "content")


@merge_feature(group="merge-words")
def modifiers_in_common(merges: MergeTable) -> Column:
    """The share of the later entity's premodifiers that the earlier has among its words."""
    return _share_found(merges, "modifiers", "content")


@merge_feature(group="merge-words")
def names_in_common(merges: MergeTable) -> Column:
    """The share of the words of the later entity's names that are in the earlier's."""
    return _share_found(merges, "proper_words")


@merge_feature(group="merge-words")
def clauses_in_common(merges: MergeTable) -> Column:
    """The clauses that mention both."""
    return merges.later.overlap("clause_number", merges.earlier)[1]
