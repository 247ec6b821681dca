"""Features of any mention: its form, its place in the tree, and what it denotes."""

from functools import lru_cache
from math import log
from operator import attrgetter
from sys import intern

from antecede.corpus.lexicon import UNKNOWN, Lexicon
from antecede.features.phrase import Phrase
from antecede.features.registry import feature
from antecede.features.resources.counts import GAP, stem
from antecede.features.resources.words import (
    CONTRASTING,
    DEMONSTRATIVES,
    NUMBERS,
    QUANTIFIERS,
    SPEECH_VERBS,
    UNIQUE,
)
from antecede.features.syntax.tree import Node

PHRASE_TYPES = (
    *("the-np", "the-name", "name", "a-np", "another-np", "this-np", "that-np", "possessed-np"),
    *("quantified-np", "numbered-np", "bare-np", "number", "coordination", "clause", "adverb"),
    *("personal-pronoun", "possessive-pronoun", "reflexive", "demonstrative", "other-pronoun"),
)
_BY_DETERMINER = (
    {"a": "a-np", "an": "a-np", "another": "another-np"}
    | {"this": "this-np", "these": "this-np", "that": "that-np", "those": "that-np"}
    | dict.fromkeys(QUANTIFIERS, "quantified-np")
)
_TELLING = ("det", "flat", "compound", "amod", "appos", "nmod:desc", "nsubj")
_NEGATIONS = frozenset("not n't no never".split())
_MODALS = frozenset("if can ca could may might must shall should will wo 'll would 'd".split())
_LOWER = attrgetter("lower")


def _has_any(words: list[Node], wanted: frozenset[str]) -> bool:
    return bool(words) and not wanted.isdisjoint(map(_LOWER, words))


@feature(group="form")
def phrase_type(mention: Phrase) -> str:
    """One of twenty types of phrase: `the-np`, `name`, `reflexive`..."""
    head = mention.head
    if mention.is_clause or mention.is_coordination:
        return "clause" if mention.is_clause else "coordination"
    if mention.is_pronoun:
        if head.lower in DEMONSTRATIVES:
            return "demonstrative"
        if head.lower.endswith(("self", "selves")):
            return "reflexive"
        return "possessive-pronoun" if head.relation == "nmod:poss" else "personal-pronoun"
    if head.upos in ("PRON", "DET", "ADV"):
        return "adverb" if head.upos == "ADV" else "other-pronoun"
    determiner = mention.dependent("det")
    if determiner and determiner.lower == "the":
        return "the-name" if mention.is_name else "the-np"
    if determiner:
        return _BY_DETERMINER.get(determiner.lower, "quantified-np")
    if mention.dependent("nmod:poss"):
        return "possessed-np"
    if mention.is_name or head.upos == "NUM":
        return "name" if mention.is_name else "number"
    return "numbered-np" if mention.dependent("nummod") else "bare-np"


@feature(group="form")
def pronoun_lemma(mention: Phrase) -> str:
    """Which pronoun it is, in any case: *she* for *her*."""
    return (
        mention.lemma if mention.is_pronoun or mention.head.upos in ("PRON", "DET", "ADV") else ""
    )


@feature(group="form")
def opening(mention: Phrase) -> str:
    """Its first word if that is a determiner or pronoun, or else that word's part of speech."""
    first = mention.words[0]
    return first.lower if first.upos in ("DET", "PRON") else first.upos


@feature(group="form")
def head_tag(mention: Phrase) -> str:
    """The head's Penn Treebank tag."""
    return mention.head.xpos


@feature(group="form")
def contrasting(mention: Phrase) -> bool:
    """A word sets it apart from an earlier thing: "the *other* boat"."""
    return _has_any(mention.dependents, CONTRASTING)


@feature(group="form", source="Vieira and Poesio 2000")
def unique_modifier(mention: Phrase) -> bool:
    """A premodifier picks out one thing: "the *only* road"."""
    return _has_any(mention.premodifiers, UNIQUE)


@feature(group="form")
def words_after_head(mention: Phrase) -> int:
    """The number of words that follow the head or the name."""
    return mention.end - mention.name[-1].index - 1


@feature(group="syntax")
def relation(mention: Phrase) -> str:
    """The head's dependency relation."""
    return mention.head.relation


@feature(group="syntax")
def clause_relation(mention: Phrase) -> str:
    """The relation of the clause that it is in: `root` for a main clause."""
    return mention.clause.relation


@feature(group="syntax")
def preposition(mention: Phrase) -> str:
    """The preposition that introduces it: "*with* Tom"."""
    return mention.marker


@feature(group="syntax")
def depth(mention: Phrase) -> int:
    """The number of steps from the head up to the root."""
    return mention.head.depth


@feature(group="syntax")
def governor_tag(mention: Phrase) -> str:
    """The part of speech of the word that it depends on."""
    return mention.head.parent.upos if mention.head.parent else ""


@feature(group="syntax")
def is_first_conjunct(mention: Phrase) -> bool:
    """Leaves out conjuncts that follow it: "*a nurse* and a porter"."""
    return not mention.is_coordination and mention.head.child("conj") is not None


@feature(group="syntax", source="Karttunen 1976")
def negated(mention: Phrase) -> bool:
    """Its clause is negated: "Bill does not have *a car*"."""
    return _has_any(mention.clause.children, _NEGATIONS)


@feature(group="syntax", source="Karttunen 1976")
def modal(mention: Phrase) -> bool:
    """Its clause has a modal verb or *if*: "she might buy *a car*"."""
    return _has_any(mention.clause.children, _MODALS)


@feature(group="syntax")
def says_something(mention: Phrase) -> bool:
    """The subject of a verb of speaking."""
    return mention.head.relation == "nsubj" and mention.clause.lemma in SPEECH_VERBS


@feature(group="syntax")
def words_into_sentence(mention: Phrase) -> int:
    """The number of words before it in its sentence."""
    return mention.start - mention.context.sentences[mention.sentence].start


@feature(group="meaning")
def plural(mention: Phrase) -> float:
    """1 if plural, 0 if singular, and unknown for *you*."""
    if mention.pronoun:
        return mention.pronoun.number == "plural" if mention.pronoun.number else UNKNOWN
    if mention.is_clause or mention.is_coordination:
        return mention.is_coordination
    return mention.head.xpos in ("NNS", "NNPS") or mention.head.lower in NUMBERS


@feature(group="meaning")
def noun_class(mention: Phrase) -> str:
    """WordNet's class for the head: `person`, `artifact`, `time`..."""
    return mention.entry.noun_class


@feature(group="meaning", source="Bergsma and Lin 2006")
def personhood(mention: Phrase) -> float:
    """How often *he* or *she* takes it up, rather than *it* or *they*."""
    return mention.genders[0] + mention.genders[1]


@feature(group="meaning", source="Bergsma and Lin 2006")
def neuter(mention: Phrase) -> float:
    """How often *it* takes it up."""
    return mention.genders[2]


@feature(group="meaning", source="Bergsma and Lin 2006")
def collective(mention: Phrase) -> float:
    """How often *they* takes it up: high for *team*."""
    return mention.genders[3]


@feature(group="meaning")
def singular_personhood(mention: Phrase) -> float:
    """Whether one of its kind is a person: high for *farmers*, low for *tulips*."""
    genders = mention.entry.genders
    return genders[0] + genders[1] if genders else UNKNOWN


@feature(group="meaning")
def stated_number(mention: Phrase) -> int:
    """How many it says there are: 2 for "*both* firms", or 0."""
    for word in (mention.head, *mention.dependents):
        if word.lower in NUMBERS:
            return NUMBERS[word.lower]
    return 0


@feature(group="meaning")
def head_frequency(mention: Phrase) -> float:
    """How common the head is in raw text. A rare word that recurs tends to mean one thing."""
    return mention.context.counts.articles((mention.head.lower,)).any


@feature(group="discourse")
def conversational(mention: Phrase) -> float:
    """The share of the document's words that are *I* or *you*."""
    return mention.context.conversational


@feature(group="discourse")
def in_quotation(mention: Phrase) -> bool:
    """Between quotation marks."""
    return mention.voice.quotation > 0


@feature(group="discourse")
def has_speaker(mention: Phrase) -> bool:
    """The text says who is speaking."""
    return bool(mention.voice.speaker)


@feature(group="discourse")
def same_head_earlier(mention: Phrase) -> int:
    """Earlier phrases with its head noun, up to ten."""
    return min(mention.same_head_before, 10)


@feature(group="discourse")
def same_head_later(mention: Phrase) -> int:
    """Later phrases with its head noun, up to ten."""
    return min(mention.same_head_after, 10)


@feature(group="extent")
def sentences_in_text(mention: Phrase) -> int:
    """Up to eight. A text of two sentences has other odds of "no antecedent" than a long one."""
    return min(len(mention.context.sentences), 8)


@feature(group="extent")
def sentences_before(mention: Phrase) -> int:
    """The sentences before its own, up to eight."""
    return min(mention.sentence, 8)


@feature(group="neighbours")
def tag_before(mention: Phrase) -> str:
    """The tag of the word before it."""
    return mention.previous.xpos if mention.previous else ""


@feature(group="neighbours")
def tag_after(mention: Phrase) -> str:
    """The tag of the word after it."""
    return mention.following.xpos if mention.following else ""


@feature(group="vocabulary")
def phrase_words(mention: Phrase) -> list[str]:
    """Its head, alone and with its type, relation, governor and neighbours."""
    head, previous = mention.head, mention.previous
    kind = "and" if mention.is_coordination else "clause" if mention.is_clause else ""
    lemma, governor = f"{mention.lemma} {kind}", head.parent.lemma if head.parent else ""
    after = mention.words[-1] is head and mention.following
    words = [
        f"head {lemma}",
        f"form {head.lower} {head.relation}",
        f"first {mention.words[0].lower} {lemma}",
        f"governor {governor} {head.relation} {'pronoun' if mention.is_pronoun else ''}",
        f"under {governor} {lemma}",
        f"after {previous.lower if previous else ''} {lemma}",
        f"before {after.lower if after else ''} {lemma}",
    ]
    if mention.same_head_before:
        words.append(f"again {lemma}")
    for modifier in mention.modifiers:
        words.append(f"modifier {modifier}")
    return words


@feature(group="said-of", source="Bergsma et al. 2008")
def said_of_things(mention: Phrase) -> float:
    """For *they*, the log ratio of *it* to *he* or *I* with its predicate: high for *ripe*."""
    head, predicate = mention.head, mention.head.parent
    if mention.lemma != "they" or not predicate or head.relation not in ("nsubj", "obj"):
        return UNKNOWN
    word = stem(predicate.form)
    if head.relation == "obj":
        pattern = [word, GAP]
    elif predicate.child("cop", "aux:pass") or predicate.xpos == "VBG":
        pattern = [GAP, "be", word]
    else:
        pattern = [GAP, word]
    found = mention.context.counts.fillers(pattern)
    return log((found.it + 1) / (found.pronoun + 1)) if found.it + found.pronoun else UNKNOWN


@feature(group="type-clues")
def type_clues(mention: Phrase) -> list[str]:
    """What hints at its type of entity: its head, name and modifiers, and what is said of it."""
    head, lexicon = mention.head, mention.context.lexicon
    kind = "clause" if mention.is_clause else "name" if mention.is_name else "noun"
    kind = mention.lemma if mention.is_pronoun else kind
    place = f"{head.relation} {mention.marker}"
    clues = [f"{kind} {place}", *_of_head(lexicon, kind, mention.lemma)]
    if head.parent:
        clues.append(f"{place} of {head.parent.lemma}")
        clues += _of_neighbour(lexicon, "under", head.relation, head.parent.lemma)
    if mention.lemma == "they":
        clues.append(f"they as things {said_of_things(mention) // 1.5}")
    if mention.is_pronoun or mention.is_clause:
        return clues
    if mention.is_name:
        masculine, feminine, neuter, _ = mention.genders
        clues.append(f"name {masculine + feminine:.1f} {neuter:.1f}")
    for word in head.children:
        if word.relation in _TELLING:
            clues += _of_neighbour(lexicon, kind, word.relation, word.lemma)
    return clues


@lru_cache(maxsize=5_000)
def _of_head(lexicon: Lexicon, kind: str, lemma: str) -> list[str]:
    clues, entry = [kind, f"{kind} head {lemma}"], lexicon.entry(lemma)
    if kind in ("name", "noun"):
        masculine, feminine, neuter, _ = entry.genders or (UNKNOWN,) * 4
        clues += [f"head {lemma}", f"{kind} ending {lemma[-3:]}", f"{kind} {entry.noun_class}"]
        clues += [f"{kind} word {masculine + feminine:.1f} {neuter:.1f}"]
        clues += [f"{kind} {name}" for name in entry.word_classes]
        clues += [intern(f"is a {sense}") for sense in entry.senses + entry.hypernyms]
    return clues


@lru_cache(maxsize=5_000)
def _of_neighbour(lexicon: Lexicon, kind: str, relation: str, lemma: str) -> list[str]:
    names = (lemma, *lexicon.entry(lemma).word_classes)
    return [f"{kind} {relation} {name}" for name in names]
