"""Which pronouns a name can stand in for, and what their place asks of it."""

import re
from itertools import takewhile

from antecede.corpus.document import Markable
from antecede.corpus.naming import PERSONAL, PLURAL
from antecede.corpus.replacement import Proposal
from antecede.corpus.words import ROOT
from antecede.rewriting.reading import Reading

_POSSESSIVE = ("his", "hers", "its", "their", "theirs")
_CONTRACTIONS = {"'re": "are", "'ve": "have", "'ll": "will", "'s": "is", "'d": "would"}
_SINGULAR = {"are": "is", "'re": "is", "have": "has", "'ve": "has"}
_AS_HAVE = {"'s": "has", "'d": "had"}
_AUXILIARIES = "be do have can could will would shall should must might may".split()
_IN_ITALICS = re.compile(r"(?<![*_])([*_])\w+\1(?![*_])|<(?:i|em)>\w+</")
_QUOTES = frozenset("\"'“”‘’")
_STYLES = frozenset(
    "majesty majesties highness highnesses excellency excellencies holiness eminence lordship "
    "lordships ladyship".split()
)
_CAPITAL_STYLES = frozenset(("Grace", "Honour", "Honor", "Worship", "Reverence"))
_QUANTIFIERS = frozenset("every each no any neither either none".split())
_ANYONE = frozenset("everyone everybody anyone anybody nobody whoever".split())
_BINDERS = _QUANTIFIERS | _ANYONE
_CLAUSES = ("parataxis", "conj")
_GIVING = frozenset("give hand lend offer prescribe owe award grant promise wish".split())
"""Verbs that are seldom used without someone who gets the thing."""
_GETTING = frozenset("bring buy send show teach serve tell ask pay sell deny cost charge".split())


def place_of(words: Reading, pronoun: Markable) -> Proposal | None:
    """A proposal that has no names yet, or None for a third-person pronoun that must stay."""
    index, form = pronoun.start, words.plain[pronoun.start]
    if pronoun.type or not pronoun.entity or any(stays(words, index) for stays in _EXCEPTIONS):
        return None
    possessive = (
        form in _POSSESSIVE or words.xpos[index] == "PRP$" or words.relation[index] == "nmod:poss"
    )
    verb = "" if possessive else _contracted(words, index)
    end = words.end[index + 1] if verb else words.end[index]
    if not verb and words.document.text[end : end + 1].isalnum():  # As in "hes", or "theyre".
        return None
    return Proposal(words.start[index], end, pronoun.entity, possessive, verb)


def _is_not_prose(words: Reading, index: int) -> bool:
    """In code or an address, cut by markup, or an abbreviation: "the *IT* desk"."""
    form = words.form[index]
    return (
        words.is_verbatim(index)
        or words.document.text[words.start[index] : words.end[index]] != form
        or (form.isupper() and not words.is_among_capitals(index))
        or words.upos[index] != "PRON"
    )


def _is_a_word_under_discussion(words: Reading, index: int) -> bool:
    """Alone in quotation marks or italics, after an article, or in a compound: "*she*-wolf"."""
    before, after = words.beside(index, -1), words.beside(index, 1)
    around = words.document.text[max(words.start[index] - 4, 0) : words.end[index] + 2]
    return (
        bool(_IN_ITALICS.search(around))
        or before in ("the", "a", "an", "every")
        or (before in _QUOTES and after in _QUOTES and words.is_glued(index))
        or (before == "-" and words.is_glued(index) and words.is_glued(index - 1))
        or (after == "-" and words.is_glued(index + 1) and words.beside(index, 2).isalpha())
    )


def _is_either_gender(words: Reading, index: int) -> bool:
    """As in "*his* or *her* own"."""
    return words.plain[index] in PERSONAL and any(
        words.beside(index, step) in ("or", "/") and words.beside(index, 2 * step) in PERSONAL
        for step in (-1, 1)
    )


def _is_modified(words: Reading, index: int) -> bool:
    """As in "*he* who waits", "saw *them* all" and "*it* all"."""
    after = words.beside(index, 1)
    return (after == "who" and words.plain[index] in ("he", "she", "they")) or (
        after in ("all", "both") and words.plain[index] in ("it", "them", "'em")
    )


def _is_mistyped(words: Reading, index: int) -> bool:
    """It is typed for an *it's* that may be expletive, which no detector sees: "*its* easy to"."""
    if words.plain[index] != "its" or not (after := words.beside(index, 1)):
        return False
    is_judged = words.upos[index + 1] == "ADJ" and words.beside(index, 2) in ("to", "that")
    return is_judged or after == "is"


def _is_a_tag(words: Reading, index: int) -> bool:
    """As in "The bus is late, isn't *it*?"."""
    if words.beside(index, 1) not in ("?", "not", ",", ".", "!"):
        return False
    verb = -2 if words.beside(index, -1) == "n't" else -1
    return (
        words.beside(index, verb - 1) in (",", "-", "--", "—", "")
        and bool(words.beside(index, verb))
        and words.upos[index + verb] in ("AUX", "VERB")
        and words.lemma[index + verb] in _AUXILIARIES
        and words.plain[index] in ("he", "she", "it", "they")
    )


def _is_short_cleft(words: Reading, index: int) -> bool:
    """It says who or which, as in "*It* was Ann", and does not describe: "It is a small town"."""
    head = predicate_of(words, index) if words.plain[index] == "it" else None
    if head is None or words.dependents(head, "case"):
        return False
    if words.upos[head] != "NOUN":
        return words.upos[head] in ("PROPN", "PRON")
    opening = words.dependents(head, "det", "nmod:poss")
    is_definite = any(words.plain[n] not in ("a", "an", "no") for n in opening)
    is_described = words.dependents(head, "amod", "nmod", "acl")
    return (
        (words.is_person(words.lemma[head].lower()) and not words.dependents(head, "nmod"))
        or words.xpos[head] == "NNS"
        or (is_definite and not is_described)
    )


def _is_in_a_title(words: Reading, index: int) -> bool:
    """As in "*Her* Royal Highness", "saw *Her* Last Summer" and "*It* Happened in Leeds won"."""
    is_owner = words.plain[index] in _POSSESSIVE or words.plain[index] == "her"
    sentence = words.sentence(index)
    following = words.form[index + 1 : min(index + 4, sentence.end)]
    capitals = [*takewhile(lambda form: form[0].isupper() and form != "I", following)]
    if is_owner and any(
        form.lower() in _STYLES or form in _CAPITAL_STYLES for form in (*following[:1], *capitals)
    ):
        return True
    if not words.form[index].istitle() or sentence.heading:
        return False
    if not words.opens(index):  # A subject may open a sentence whose stop is missing.
        is_subject = words.relation[index].startswith("nsubj")
        return bool(capitals) or not (is_owner or is_subject)
    if not is_owner:
        return bool(capitals) and capitals[0].istitle()
    return len(capitals) > 1 and words.form[words.head[index]][0].isupper()


def _is_in_a_turn_of_phrase(words: Reading, index: int) -> bool:
    """It only marks a change of subject, whom the clause then names: "For *her* part, Ida left"."""
    around = words.beside(index, -1), words.beside(index, 1)
    return around in (("for", "part"), ("in", "turn")) and words.beside(index, 2) not in (
        "in",
        "of",
    )


def binder_of(words: Reading, index: int) -> int | None:
    """A quantified subject above it that may bind it: "Neither firm admits *its* part"."""
    if _BINDERS.isdisjoint(words.plain[words.sentence(index).start : index]):
        return None
    is_object, own = words.relation[index] in ("obj", "iobj", "obl"), index
    while (head := words.head[own]) != ROOT:
        subjects = [n for n in words.dependents(head, "nsubj", "nsubj:pass") if n != own]
        for subject in () if is_object else subjects:
            if subject < index and _can_bind(words, subject, index):
                return subject
        if words.relation[head] in _CLAUSES and words.dependents(head, "nsubj", "nsubj:pass"):
            return None
        # An object is not its own clause's subject, but may be one further up.
        own, is_object = head, is_object and not subjects
    return None


def _can_bind(words: Reading, subject: int, pronoun: int) -> bool:
    noun, form = words.plain[subject], words.plain[pronoun]
    if noun in _ANYONE or (noun == "one" and words.beside(subject, -1) == "no"):
        return form not in ("it", "its")
    if not _has_quantifier(words, subject):
        return False
    if noun in _QUANTIFIERS or form in PLURAL:
        return True
    is_someone = noun == "party" or words.is_person(words.lemma[subject].lower())
    return words.xpos[subject] != "NNS" and (form == "its" or is_someone == (form in PERSONAL))


def _has_quantifier(words: Reading, head: int) -> bool:
    own = (head, *words.dependents(head, "det", "cc:preconj"))
    return any(words.plain[n] in _QUANTIFIERS for n in own) and not words.dependents(head, "conj")


def is_quantified(words: Reading, mention: Markable) -> bool:
    """By the resolver's label, or by its own words."""
    return mention.type == "quantifier" or (
        words.plain[mention.spans[0][0]] in _BINDERS
        and mention.head is not None
        and (words.plain[mention.head] in _ANYONE or _has_quantifier(words, mention.head))
    )


def _is_either_case(words: Reading, index: int) -> bool:
    """It may own the thing or get it, and a parser seldom knows which: "gave *her* advice"."""
    if words.plain[index] != "her" or words.relation[index] != "nmod:poss":
        return False
    verb = words.head[noun := words.head[index]]
    if verb != index - 1 or words.relation[noun] != "obj" or words.beside(index, 1) == "own":
        return False
    has_recipient = words.beside(noun, 1) == "to" or words.dependents(verb, "iobj", "compound:prt")
    stems = {words.lemma[verb].lower(), words.plain[verb][:-1]}  # A rare verb's lemma may be wrong.
    verbs = _GIVING | _GETTING if words.xpos[noun] == "NNS" else _GIVING
    return not (has_recipient or verbs.isdisjoint(stems))


_EXCEPTIONS = (
    *(_is_not_prose, _is_a_word_under_discussion, _is_either_gender, _is_either_case),
    _is_mistyped,
    *(_is_modified, _is_a_tag, _is_short_cleft, _is_in_a_title, _is_in_a_turn_of_phrase),
)


def predicate_of(words: Reading, index: int) -> int | None:
    """What a copula says its subject is. A parser may take *be* for the head."""
    head = words.head[index]
    if head == ROOT or not words.relation[index].startswith(("nsubj", "expl")):
        return None
    if words.dependents(head, "cop"):
        return head
    if words.lemma[head] != "be":
        return None
    others = words.dependents(head, "nsubj", "obj", "xcomp")
    return next((other for other in others if other != index), None)


def has_plural_verb(words: Reading, subject: int) -> bool:
    """As in "a student knows when they *are* wrong", where a singular name would not agree."""
    head = words.head[subject]
    verbs = [] if head == ROOT else [head, *words.dependents(head, "conj")]
    verbs += [n for verb in verbs for n in words.dependents(verb, "aux", "aux:pass", "cop")]
    verbs += range(max(subject - 1, 0), min(subject + 2, len(words.form)))
    return any(
        words.xpos[n] == "VBP" or words.plain[n] in ("were", "are", "'re", "'ve") for n in verbs
    )


def in_the_singular(words: Reading, subject: int, place: Proposal) -> Proposal | None:
    """The place of "they are" or "they have" with its verb, as the name of one firm needs it."""
    head, verb = words.head[subject], _SINGULAR.get(words.beside(subject, 1))
    if not verb or head == ROOT or words.beside(subject, 2) in ("n't", "all", "both", "each"):
        return None
    clause = [head, *words.dependents(head)]
    is_spaced = words.document.text[words.end[subject] : words.start[subject + 1]] in ("", " ")
    if not is_spaced or words.xpos[head] in ("NNS", "NNPS") or words.dependents(head, "conj"):
        return None
    if any(words.plain[n] in ("themselves", "together") for n in clause):
        return None
    return place._replace(end=words.end[subject + 1], verb=verb)


def _contracted(words: Reading, pronoun: int) -> str:
    index = pronoun + 1
    form = words.beside(pronoun, 1)
    if form not in _CONTRACTIONS:
        return ""
    following = range(index + 1, min(index + 4, len(words.form)))
    verb = next((n for n in following if words.upos[n] not in ("ADV", "PART")), index)
    is_perfect = (
        words.plain[verb] in ("been", "got", "had")
        or (form == "'d" and words.beside(index, 1) == "better")
        or (
            words.xpos[verb] in ("VBN", "VBD")
            and (form == "'d" or words.relation[index] != "aux:pass")
        )
    )
    return _AS_HAVE[form] if form in _AS_HAVE and is_perfect else _CONTRACTIONS[form]
