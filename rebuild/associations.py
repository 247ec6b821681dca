"""Count which nouns go together, for the features of bridging."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from pathlib import Path

from antecede.corpus.benchmarks.tne import Article
from antecede.corpus.lexicon import Lexicon
from antecede.features.resources.associations import LINKED, OF, PART, RELATIONAL, USES, save

_OF = re.compile(r"\b[Tt]he ([a-z]+)(?= (of (?:(?:the|an?|his|her|this|that|their) )?([a-z]+)|))")
_OWNED = re.compile(r"\b([a-z]+)['’]s ([a-z]+)")
_FEWEST = 2

Key = tuple[int, str, str]


def build_associations(
    texts: Iterable[str],
    articles: Iterable[Article],
    lexicon: Lexicon,
    path: Path,
    *,
    with_wordnet: bool,
) -> None:
    @cache
    def noun(word: str) -> str:
        """Its singular, or "" if it is no noun."""
        forms = (
            word.removesuffix("s"),
            word,
            word.removesuffix("es"),
            word[:-3] + "y" * word.endswith("ies"),
        )
        return next((own for own in forms if len(own) > 2 and lexicon.entry(own).noun_class), "")

    counts = Counter(key for text in texts for key in _in_text(text, noun))
    counts.update(key for article in articles for key in _in_article(article, noun))
    kept = {key: count for key, count in counts.items() if count >= _FEWEST and key[1]}
    save(path, kept | dict.fromkeys(_in_wordnet() if with_wordnet else (), 1))


def _in_text(text: str, noun: Callable[[str], str]) -> Iterator[Key]:
    """ "The X of Y", and "Y's X"."""
    for word, complement, other in _OF.findall(text):
        yield USES, noun(word), ""
        if complement:
            yield RELATIONAL, noun(word), ""
        if complement and noun(other):
            yield OF, noun(word), noun(other)
    yield from (
        (OF, noun(word), noun(owner)) for owner, word in _OWNED.findall(text) if noun(owner)
    )


def _in_article(article: Article, noun: Callable[[str], str]) -> Iterator[Key]:
    """Once for each article. A base noun phrase ends in its head."""

    def head(place: range) -> str:
        return noun(article.text[place.start : place.stop].rpartition(" ")[2].lower())

    found = dict.fromkeys((LINKED, head(one), head(other)) for one, other in article.links)
    return (key for key in found if key[2])


def _in_wordnet() -> Iterator[Key]:
    """Each part or member with its whole, and with the kinds of that whole."""
    from nltk.corpus import wordnet

    for whole in wordnet.all_synsets("n"):
        parts = [*whole.part_meronyms(), *whole.member_meronyms(), *whole.substance_meronyms()]
        wholes = (
            [name for own in (whole, *whole.hyponyms()) for name in own.lemma_names()]
            if parts
            else []
        )
        for part in (name for own in parts for name in own.lemma_names() if name.isalpha()):
            yield from ((PART, part.lower(), own.lower()) for own in wholes if own.isalpha())
