"""Count which nouns go together, and which frames they fill."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from pathlib import Path

from antecede.corpus.benchmarks.tne import Article
from antecede.corpus.lexicon import Lexicon
from antecede.features.resources.associations import FRAME, LINKED, OF, PART, RELATIONAL, USES, save
from antecede.features.resources.counts import stem

_OF = re.compile(r"\b[Tt]he ([a-z]+)(?= (of (?:(?:the|an?|his|her|this|that|their) )?([a-z]+)|))")
_OWNED = re.compile(r"\b([a-z]+)['’]s ([a-z]+)")
_FEWEST = 2
_FEWEST_IN_A_FRAME = 3
_FEWEST_FRAMES = 30
_BE = frozenset("is are was were be been being".split())
_SKIPPED = (
    "is|are|was|were|be|been|being|has|have|had|do|does|did|will|would|can|could|may|might|must|"
    "shall|should|not|never|also|all|then|now|still|very|so|too|quite|an?|[a-z]{3,}ly"
)
_CONJUNCTIONS = frozenset(
    "and but that when while if as because then although after And But When If As Then".split()
)
_SMALL = frozenset(
    "the of in on at to for from with by and or but as that which who whom when while if into "
    "about than he she it they i we you his her its their".split()
)
_PHRASE = re.compile(
    r"\b(\w+)\W{1,4}(?:[Tt]he|[Aa]n?|[Hh]is|[Tt]heir|[Mm]y|[Ss]ome|[Tt]hese) ([a-z]+)"
    rf"(?=((?: (?:{_SKIPPED})\b)*) ?([a-z]*))"
)
"""A determiner and one word, with the word before, and the next that is no auxiliary or adverb."""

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

    counts, fillers = Counter[Key](), Counter[tuple[str, str]]()
    for text in texts:
        counts.update(_in_text(text, noun))
        fillers.update(_frames_in(text, noun))
    fillers.update({(f"_'s {stem(a)}", b): n for (kind, a, b), n in counts.items() if kind == OF})
    counts.update(key for article in articles for key in _in_article(article, noun))
    kept = {key: count for key, count in counts.items() if count >= _FEWEST and key[1]}
    kept |= _frame_counts(fillers, lexicon)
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


def _frames_in(text: str, noun: Callable[[str], str]) -> Iterator[tuple[str, str]]:
    """Without a parser, so only where the words around a noun leave little doubt of its role."""
    for found in _PHRASE.finditer(text):
        before, word, skipped, after = found.groups("")
        if not (filler := noun(word)):
            continue
        is_governed = before and text[found.end(1)] == " " and before not in _CONJUNCTIONS
        if is_governed and (skipped or not after or after in _SMALL):
            yield f"{stem(before)} _", filler
        elif not is_governed and after and after not in _SMALL:
            if not _BE.isdisjoint(skipped.split()):
                yield f"_ be {stem(after)}", filler
            elif skipped or after.endswith("ed") or not noun(after):
                yield f"_ {stem(after)}", filler


def _frame_counts(fillers: Counter[tuple[str, str]], lexicon: Lexicon) -> dict[Key, int]:
    """Of each noun and its classes, with the totals."""
    counts = Counter[Key]()
    for (frame, noun), count in fillers.items():
        entry = lexicon.entry(noun)
        for filler in ("", noun, *(f"={n}" for n in (entry.noun_class, *entry.word_classes[-1:]))):
            counts[FRAME, frame, filler] += count
            counts[FRAME, "", filler] += count
    return {
        key: count
        for key, count in counts.items()
        if count >= _FEWEST_IN_A_FRAME and counts[FRAME, key[1], ""] >= _FEWEST_FRAMES
    }


def _in_article(article: Article, noun: Callable[[str], str]) -> Iterator[Key]:
    """Two nouns once for each article, and each phrase. A base noun phrase ends in its head."""

    def head(place: range) -> str:
        return noun(article.text[place.start : place.stop].rpartition(" ")[2].lower())

    found = dict.fromkeys((LINKED, head(one), head(other)) for one, other in article.links)
    yield from (key for key in found if key[2])
    linked = {one for one, _ in article.links}
    for place, _ in article.phrases:
        yield LINKED, head(place), "" if place in linked else "-"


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
