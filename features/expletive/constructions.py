"""Features of *it* from what is said of it, and from the expletive patterns that this fits."""

from collections.abc import Callable

from antecede.corpus.lexicon import UNKNOWN
from antecede.features.expletive.bergsma import it_against_they
from antecede.features.expletive.frames import NEARLY_ALWAYS, OFTEN, extraposed_clause, frame_of
from antecede.features.phrase import Phrase
from antecede.features.registry import feature
from antecede.features.resources.counts import GAP, stem


def _first_fit(mention: Phrase) -> Callable[..., object] | None:
    if "fit" not in mention.kept:
        frame = frame_of(mention)
        mention.kept["fit"] = next((p for p in NEARLY_ALWAYS + OFTEN if p(mention, frame)), None)
    return mention.kept["fit"]


@feature(group="construction", source="Lappin and Leass 1994")
def construction(mention: Phrase) -> str:
    """The first of the usual expletive patterns that the words fit, if any."""
    fits = _first_fit(mention)
    return fits.__name__.lstrip("_") if fits else ""


@feature(group="construction")
def fits_a_construction(mention: Phrase) -> int:
    """2 for a pattern that is nearly always expletive, 1 for one that often is, else 0."""
    fits = _first_fit(mention)
    return 2 if fits in NEARLY_ALWAYS else int(fits in OFTEN)


@feature(group="construction")
def predicate_tag(mention: Phrase) -> str:
    """The tag of what is said of it."""
    predicate = frame_of(mention).predicate
    return predicate.xpos if predicate else ""


@feature(group="construction")
def words_from_predicate_to_clause(mention: Phrase) -> float:
    """Words between the predicate and a clause that follows it."""
    _, predicate, marker = frame_of(mention)
    return marker.index - predicate.index if predicate and marker else UNKNOWN


@feature(group="construction")
def has_clausal_subject(mention: Phrase) -> bool:
    """The parser gave its predicate a clause as a second subject, or a cleft's relative."""
    governor = mention.head.parent
    return governor is not None and governor.child("csubj", "advcl:relcl") is not None


@feature(group="construction")
def frame_words(mention: Phrase) -> list[str]:
    """The linking verb, predicate and clause marker, alone and together, and the tree around."""
    verb, predicate, marker = frame_of(mention)
    lemma, tag = (predicate.lemma, predicate.upos) if predicate else ("", "")
    opener, governor = marker.lower if marker else "", mention.head.parent or mention.head
    later = [word for word in governor.children if word.index > governor.index]
    return [
        f"predicate {lemma}",
        f"{lemma} {opener}",
        f"{verb} {tag} {opener}",
        f"pattern {construction(mention)}",
        f"{mention.head.relation} of {governor.lemma}",
        *[f"{mention.head.relation} {governor.upos} with {word.relation}" for word in later],
    ]


@feature(group="construction")
def later_clauses(mention: Phrase) -> list[str]:
    """The shape of each clause after the word that it depends on, however the parser labels it."""
    governor, shapes = mention.head.parent or mention.head, []
    determined = governor.child("det") is not None
    for clause in governor.children:
        if clause.index > governor.index and clause.is_clause:
            marker = clause.child("mark")
            has = [bool(clause.child(*found)) for found in (["nsubj"], ["obj", "ccomp", "xcomp"])]
            shape = f"{marker.lower if marker else ''} {clause.xpos} {has}"
            shapes += [
                f"{governor.upos} {clause.relation} {shape}",
                f"{governor.upos} {shape}",
                f"{governor.lemma} clause",
                f"{governor.lemma} {clause.relation}",
                f"{mention.head.relation} {governor.upos} {clause.relation} {determined}",
            ]
    return shapes


@feature(group="construction", source="Bergsma and Yarowsky 2011")
def it_to_they_in_frame(mention: Phrase) -> float:
    """The log ratio of *it* to *they* before the predicate and marker, adverbs left out."""
    verb, predicate, marker = frame_of(mention)
    stems = ["be"] * bool(verb) + [stem(word.form) for word in (predicate, marker) if word]
    return it_against_they(mention.context.counts.fillers([GAP, *stems]))


@feature(group="construction", source="Bergsma and Yarowsky 2011")
def predicate_takes_a_clause(mention: Phrase) -> float:
    """How often *to* or *that* follows "it is" and the predicate in raw text."""
    verb, predicate, _ = frame_of(mention)
    if predicate is None:
        return UNKNOWN
    counts, pattern = mention.context.counts, [GAP, *["be"] * bool(verb), stem(predicate.form)]
    with_clause = sum(counts.fillers([*pattern, opener]).it for opener in ("to", "that"))
    return with_clause / (counts.fillers(pattern).it + 2)


@feature(group="construction")
def signs_of_extraposition(mention: Phrase) -> int:
    """One each: a clause follows the predicate, raw text has only *it* there, the parser agrees."""
    verb, predicate, marker = frame_of(mention)
    if not (predicate and marker and predicate.upos in ("ADJ", "NOUN", "VERB")):
        return 0
    pattern = [GAP, *["be"] * bool(verb), stem(predicate.form), stem(marker.form)]
    counts = mention.context.counts.fillers(pattern)
    only_it = counts.it >= 3 and counts.it > 10 * counts.they and counts.it > 0.4 * counts.any
    return 1 + only_it + has_clausal_subject(mention)


@feature(group="construction")
def clause_length(mention: Phrase) -> int:
    """Words in the clause that it may stand in for."""
    clause = extraposed_clause(mention)
    return clause.last - clause.first + 1 if clause else 0


@feature(group="construction")
def clause_complements(mention: Phrase) -> float:
    """Phrases after that clause's verb. With none, the pronoun may be its missing object."""
    if (clause := extraposed_clause(mention)) is None:
        return UNKNOWN
    return sum(word.index > clause.index and word.upos != "PUNCT" for word in clause.children)


@feature(group="construction")
def its_before(mention: Phrase) -> int:
    """Uses of *it* in the last 25 words. One that refers is often taken up by another."""
    recent = mention.context.nodes[max(mention.position - 25, 0) : mention.position]
    return sum(word.lower in ("it", "its") for word in recent)


@feature(group="construction")
def predicate_class(mention: Phrase) -> str:
    """WordNet's class for a noun that is said of it: `time` for "it was *spring*"."""
    predicate = frame_of(mention).predicate
    is_noun = predicate is not None and predicate.upos in ("NOUN", "PROPN")
    return (
        mention.context.lexicon.entry(predicate.lemma).noun_class if predicate and is_noun else ""
    )
