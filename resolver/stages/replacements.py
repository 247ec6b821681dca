"""Say how likely each name is to be the right replacement for a pronoun."""

from antecede.corpus.document import Document
from antecede.corpus.replacement import Proposals
from antecede.corpus.rewriting.candidates import Candidates
from antecede.corpus.rewriting.proposals import by_weakest_link, propose
from antecede.resolver.model import Model
from antecede.resolver.stages.chains import ChainTable
from antecede.resolver.stages.entities import Partition
from antecede.resolver.stages.ranking import Ranking


def propose_names(
    model: Model, found: Document, ranking: Ranking, partition: Partition
) -> Proposals:
    """`found` has a mention for each of the partition's rows."""
    is_person = model.knowledge.lexicon.is_person
    if model.replacement.forest is None:
        return by_weakest_link(found, is_person)
    finder = Candidates(found, is_person)
    candidates = list(finder)
    linked = [candidate for candidate in candidates if candidate.is_linked]
    scores = model.replacement.probabilities(ChainTable(ranking, partition, linked)).tolist()
    # Split anaphors are too rare to learn from, and a nameless entity has no name to judge.
    others = [candidate for candidate in candidates if not candidate.is_linked]
    scores += [candidate.weakest_link for candidate in others]
    return propose(finder.words, linked + others, scores, model.thresholds.replacement)
