"""Links to learn from in corpora that label a part of each text: GAP's pronouns, TNE's nouns."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from antecede.corpus.benchmarks.gap import NameChoice
from antecede.corpus.benchmarks.tne import Article
from antecede.corpus.document import Document
from antecede.features.mentions.scores import LinkSource
from antecede.features.phrase import Phrase
from antecede.features.tables import starts_of_runs
from antecede.resolver.model import Model
from antecede.resolver.options import DEFAULTS
from antecede.resolver.stages.detection import detect_expletives
from antecede.resolver.stages.mentions import find_mentions, phrase_table
from antecede.resolver.training.data.known_links import KnownLinks

Partial = tuple[NameChoice | Article, Document]
"""The labels, and their text with trees."""

_SOURCES = {NameChoice: 2.0, Article: 3.0}
_TO_A_TABLE = 50


class _Label(NamedTuple):
    entity: str | None = None
    is_anaphor: bool = False
    is_known: bool = True


def partial_links(model: Model, texts: Sequence[Partial]) -> Iterator[KnownLinks]:
    """The model has the stages before the ranker."""
    for kind, source in _SOURCES.items():
        own = [text for text in texts if isinstance(text[0], kind)]
        for start in range(0, len(own), _TO_A_TABLE):
            if len((found := _links(model, own[start : start + _TO_A_TABLE], source)).table):
                yield found


def _links(model: Model, texts: Sequence[Partial], source: float) -> KnownLinks:
    phrases = phrase_table([document for _, document in texts], model.knowledge)
    table = find_mentions(model, DEFAULTS, phrases)
    table = table.after(
        detect_expletives(model, DEFAULTS, table), LinkSource(np.full(len(table), source))
    )
    labels: list[_Label] = []
    for first, end in pairwise([*starts_of_runs(table.document_starts).tolist(), len(table)]):
        marked, document = texts[table.column("document_number")[first]]
        heads = {m: document.words[m.position].start for m in table.mentions[first:end]}
        labels += (
            _of_article(marked, heads) if isinstance(marked, Article) else _of_choice(marked, heads)
        )
    firsts: dict[tuple[int, str], int] = {}
    entities = [
        row if label.entity is None else firsts.setdefault((start, label.entity), row)
        for row, (label, start) in enumerate(
            zip(labels, table.document_starts.tolist(), strict=True)
        )
    ]
    anaphors, known = [own.is_anaphor for own in labels], [own.is_known for own in labels]
    return KnownLinks(table, np.array(entities), np.array(anaphors), np.array(known))


def _of_choice(choice: NameChoice, heads: dict[Phrase, int]) -> list[_Label]:
    """Another *he* or a description may be the same person, and so is left out."""
    right, wrong = choice.names if choice.answers[0] else choice.names[::-1]
    named = [m for m, head in heads.items() if head in right and not m.is_coordination]
    pronoun = next((m for m, head in heads.items() if head == choice.pronoun.start), None)
    if not (any(choice.answers) and pronoun and named):
        return [_Label()] * len(heads)

    later = max(pronoun, named[0], key=lambda mention: mention.start)

    def label(mention: Phrase) -> _Label:
        if mention is pronoun or mention in named:
            return _Label("meant", mention is later)
        may_be = (
            mention.lemma == pronoun.lemma
            or not set(named[0].proper_words).isdisjoint(mention.proper_words)
            or (mention.head.xpos == "NN" and mention.entry.noun_class == "person")
        )
        return _Label(is_known=heads[mention] in wrong or not may_be)

    return list(map(label, heads))


def _of_article(article: Article, heads: dict[Phrase, int]) -> list[_Label]:
    """A marked phrase is the outermost mention whose head it holds. The rest are not known."""
    labels = dict.fromkeys(heads, _Label(is_known=False))
    for place, entity in article.phrases:
        inside = (m for m, head in heads.items() if head in place)
        nouns = [m for m in inside if not (m.is_clause or m.is_coordination)]
        if nouns:
            labels[min(nouns, key=lambda mention: mention.head.depth)] = _Label(entity, True)
    return list(labels.values())
