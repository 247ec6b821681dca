"""Say how likely each name is to be the right replacement for a pronoun."""

from dataclasses import dataclass

from antecede.corpus.document import Document
from antecede.corpus.replacement import Proposals
from antecede.corpus.rewriting.candidates import Candidate, Candidates
from antecede.corpus.rewriting.proposals import by_weakest_link, propose
from antecede.corpus.rewriting.words import Words
from antecede.resolver.chains import ChainTable
from antecede.resolver.decisions import Prediction
from antecede.resolver.evidence import Evidence
from antecede.resolver.model import Model


@dataclass(frozen=True, slots=True)
class Options:
    """A result's candidate replacements."""

    words: Words
    linked: list[Candidate]
    """Those that a chain leads to, which are the rows of `table`."""
    table: ChainTable
    others: list[Candidate]
    """Split anaphors are too rare to learn from, and a nameless entity has no name to judge."""


def options_of(
    model: Model, found: Document, evidence: Evidence, prediction: Prediction
) -> Options:
    """`found` has the prediction's mentions, on the words that the evidence is of."""
    finder = Candidates(found, model.knowledge.lexicon.is_person)
    linked: list[Candidate] = []
    others: list[Candidate] = []
    for candidate in sorted(finder, key=lambda candidate: candidate.pronoun):
        (linked if candidate.phrases and not candidate.is_split else others).append(candidate)
    pairs = [(prediction.rows[each.pronoun], prediction.rows[each.source]) for each in linked]
    return Options(finder.words, linked, ChainTable(evidence, prediction, pairs), others)


def proposals_for(
    model: Model, found: Document, evidence: Evidence | None, prediction: Prediction
) -> Proposals:
    if evidence is None or model.replacement.forest is None:
        return by_weakest_link(found, model.knowledge.lexicon.is_person)
    options = options_of(model, found, evidence, prediction)
    scores = model.replacement.probabilities(options.table).tolist()
    scores += [candidate.weakest_link for candidate in options.others]
    candidates = options.linked + options.others
    return propose(options.words, candidates, scores, model.thresholds.replacement)
