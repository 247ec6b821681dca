"""The words of a mention that can be said again: "a car that I rent" gives "the car"."""

import re
from typing import NamedTuple

from antecede.corpus.naming import PRONOUNS
from antecede.corpus.words import ROOT
from antecede.rewriting.reading import Reading

_LONGEST = 8
"""Words. A longer phrase loses its *of* phrase, and then its adjectives."""
_BINDING = frozenset("every each no any neither either which what whose whatever whichever".split())
_INDEFINITE = frozenset("a an some one many several few various certain numerous".split())
_HEDGES = frozenset("at least most as so too even far many more fewer less than up to".split())
_KEPT = frozenset("the this that these those".split())
_OWNERS = frozenset("my your our thy his her its their".split())
_DETERMINERS = _KEPT | _INDEFINITE | _OWNERS
_AMOUNTS = frozenset(
    "lot number couple bunch plenty majority kind sort type bit dozen hundred thousand million "
    "percent half rest variety range handful other one none someone somebody something".split()
)
"""Heads that name nothing without the rest of their phrase."""
_KINDS = frozenset("kind sort type variety range".split())
_OF_PORTIONS = frozenset(
    "add bake bring brew buy cook fetch make order pour prepare serve spill".split()
)
"""The object of one is a particular portion: "bought *milk*", unlike "studied *medicine*"."""
_OF_KINDS = frozenset("like love adore enjoy prefer hate dislike fear study invent ban".split())
"""The object of one is a whole kind: "always loved *dogs*", unlike "baked *buns*"."""
_JOINING = frozenset("of for and & the on upon de del della di da du la le van von der bin".split())
_PARTICLES = frozenset("al el bin ibn van von der de del della di da du".split())
_TITLES = frozenset(
    "mr mrs ms miss dr sir dame lord lady aunt uncle saint st madame madam monsieur".split()
)
_NO_NAMES = _TITLES | _JOINING | {"", "-"}
_AGE = re.compile(r"\b[\w-]+[- ](?:year|month|week)s?[- ]old,? (?=\w)")
_TIME = (
    "(?:january|february|march|april|may|june|july|august|september|october|november|december"
    "|(?:mon|tues|wednes|thurs|fri|satur|sun)day)"
)
_YEAR = r"(?:1[5-9]|20)\d\d"
_DATE = re.compile(
    rf"(?:(?:last|next|this) (?:{_TIME}|year|month|week|night)|yesterday|today"
    rf"|(?:\d\d? )?{_TIME}(?: \d\d?(?: ,)?)? {_YEAR}|\d\d? {_TIME}|{_TIME} \d\d?)(?: ,)? (?!'s )"
)
_BARE_DATE = re.compile(rf"(?:{_TIME}|{_YEAR})(?: ,)? ")
"""Only after a preposition, since these also begin names and kinds: "June Roy", "Sunday papers"."""
_PUNCTUATION = frozenset(("-", "‐", "–", ",", ".", "&", "'s", "'", "+", "%", "$", "£", "€"))


class Wording(NamedTuple):
    article: str
    """With its space. Where the mention has an `owner`, this stands in for that."""
    full: str
    short: str
    heads: frozenset[str]
    """In lower case: the head, or each word of a proper name."""
    is_proper: bool = False
    is_plural: bool = False
    owner: int | None = None
    """The possessive pronoun that opens it."""
    is_personal: bool = False
    """A person's own name."""


def phrase_of(
    words: Reading, start: int, end: int, head: int, *, of_person: bool
) -> Wording | None:
    """None for a clause, a pronoun, a quantifier or code, which name nothing."""
    named = [n for n in words.dependents(head, "flat") if head < n < end]
    # As in "anthropologist *Ken Lee*" and "mining firm *Acme*".
    if named and words.form[head].islower() and (of_person or _is_a_name(words, named[0])):
        is_particle = words.plain[head] in _PARTICLES
        start = head = head if is_particle else named[0]  # "al-Masri" and "van Dam" are whole.
    upos, relation = words.upos[head], words.relation[head]
    if (
        upos not in ("NOUN", "PROPN")
        or not any(map(str.isalpha, words.form[head]))
        or (words.plain[head] in PRONOUNS and not words.form[head].isupper())
        or words.is_verbatim(head)
        or (relation == "appos" and words.beside(start, -1) == "(")  # "the Union (*EU*)"
        or any(start <= n < end for n in words.dependents(head, "cop"))
        or (upos == "NOUN" and _is_an_amount(words, head))
        or (upos == "NOUN" and relation in ("compound", "vocative", "nmod:desc"))
    ):
        return None
    while start < head and _is_outside(words, start):
        start += 1
    start = _at_quantity(words, _after_date(words, start, head), head)
    if not _BINDING.isdisjoint(words.plain[start:head]) or words.plain[start] in (
        "most",
        "more",
    ):
        return None
    of_person |= bool(named) and upos == "PROPN" and words.plain[head - 1] != "the"
    last = _last_of_name(words, head, end, of_person)
    if any(map(words.is_verbatim, range(head + 1, last + 1))):
        return None
    if of_person and upos == "PROPN" and (name := _personal_name(words, start, head, last)):
        return name
    return _description(words, start, head, last, end, of_person)


def possible_heads(words: Reading, start: int, end: int, head: int) -> list[str]:
    """The words that may be among the `heads` of its wording. It is far quicker to tell."""
    may_go_on = head + 1 < end and (
        words.form[head + 1] == "-"
        or words.relation[head + 1] in ("flat", "goeswith")
        or words.dependents(head, "flat")
    )
    is_name = may_go_on or words.upos[head] == "PROPN"
    return words.plain[start:end] if is_name else [words.plain[head]]


def _is_outside(words: Reading, index: int) -> bool:
    """As in "*even* the vet", "*all* the boys" and "*such* a day"."""
    return (
        words.upos[index] in ("PUNCT", "CCONJ", "INTJ", "SYM")
        or words.relation[index] in ("det:predet", "case", "mark", "cc:preconj")
        or words.plain[index] in ("all", "both", "such", "than")
        or (words.upos[index] == "ADV" and words.upos[words.head[index]] not in ("ADJ", "VERB"))
    ) and words.form[index] not in "$£€"


def _is_a_name(words: Reading, index: int) -> bool:
    """Not the letter of "plan *B*"."""
    form = words.form[index]
    return words.upos[index] == "PROPN" and len(form) > 2 and form.istitle()


def _is_an_amount(words: Reading, head: int) -> bool:
    """As in "a *couple* of days", but not "the *couple*", "a red *variety*" or "a PIN *number*"."""
    lemma = words.lemma[head].lower()
    if lemma not in _AMOUNTS or words.beside(head, 1) == "of":
        return lemma in _AMOUNTS
    if lemma == "couple":
        return words.beside(head, -1) == "a"
    if lemma == "number":
        is_definite = any(words.plain[n] in _KEPT for n in words.dependents(head, "det"))
        return not (words.dependents(head, "compound") or is_definite)
    return not (lemma in _KINDS and words.dependents(head, "compound", "amod"))


def _after_date(words: Reading, start: int, head: int) -> int:
    """A parser often joins an opening date to the subject: "In *May 1990* miners struck"."""
    if start == head or words.plain[start] == "the":
        return start
    before = "".join(f"{word} " for word in words.plain[start:head])
    is_fronted = words.upos[head] == "NOUN" and words.beside(start, -1) in ("in", "on", "by")
    is_fronted &= words.relation[head].startswith("nsubj")
    date = _DATE.match(before) or (is_fronted and _BARE_DATE.match(before))
    # "This Friday meeting" and "this week plan" are one phrase.
    if not date or (before.startswith("this ") and words.xpos[head] == "NN"):
        return start
    return start + date[0].count(" ")


def _at_quantity(words: Reading, start: int, head: int) -> int:
    """Past what only hedges it: "*at least* 40 monks", "*as* many guests", "*more than* two"."""
    numbers = (n for n in words.dependents(head) if start <= n < head)
    number = next((n for n in numbers if _is_a_quantity(words, n)), start)
    while number > start and words.upos[number - 1] in ("NUM", "SYM"):
        number -= 1
    return number if _HEDGES.issuperset(words.plain[start:number]) else start


def _is_a_quantity(words: Reading, index: int) -> bool:
    return words.relation[index] == "nummod" or words.plain[index] in ("many", "few", "more")


def _last_of_name(words: Reading, head: int, end: int, of_person: bool) -> int:
    """Where the head's own name ends, before any apposition, age or emphatic reflexive."""
    is_proper, last = words.upos[head] == "PROPN", head
    for index in range(head + 1, min(end, head + _LONGEST + 2)):
        form, between = words.form[index], words.plain[last + 1 : index]
        if form == "-" and words.is_glued(index):
            continue
        is_own = words.relation[index] in ("flat", "goeswith") or between == ["-"]
        if is_own or (is_proper and form[0].isupper() and words.upos[index] != "PRON"):
            is_role = of_person and last > head and {"of", "for", "and", "on"} & set(between)
            if is_role or not form[0].isalnum():
                break
            last = index
        elif not (is_proper and words.plain[index] in _JOINING):
            break
    return last


def _personal_name(words: Reading, start: int, head: int, last: int) -> Wording | None:
    """With a title, as in "*Mr.* Holm", but not a description: "*poor* Ann", "*lawyer* Ann Roy"."""
    first = head
    while first > start and _is_in_name(words, first - 1):
        first -= 1
    has_article = words.plain[start] in _DETERMINERS
    if has_article and (first == last or (first == start + 1 and words.plain[start] == "the")):
        return None  # "a Frenchman" and "the Duke of York" are worded as descriptions.
    is_ranked = (
        first == last > start and words.form[head - 1].istitle() and not words.opens(head - 1)
    )
    if _is_an_office(words, head, last) or (is_ranked and words.is_person(words.plain[head])):
        return None  # The "*Minister*" of "First Minister" is nobody's name.
    titles = [n for n in range(first, last) if words.plain[n].rstrip(".") in _TITLES]
    is_cut = first < head and min(words.dependents(first), default=first) < first
    if (last > head and head - first > 1) or is_cut:
        first = titles[0] if titles and titles[0] < head else head
    name = range(first, last + 1)
    own = [n for n in name if words.plain[n].rstrip(".") not in _NO_NAMES]
    full = words.written(name)
    is_plain = last > head and not titles and all(words.form[n].istitle() for n in name)
    is_plain &= words.plain[last].rstrip(".") not in ("jr", "sr") and len(words.plain[last]) > 1
    short = words.written([last]) if is_plain else full
    return Wording(
        "", full, short, frozenset(words.plain[n] for n in own), is_proper=True, is_personal=True
    )


def _is_an_office(words: Reading, head: int, last: int) -> bool:
    """As in "*Chair* of the Committee", but not "Joan of Arc"."""
    return last > head and words.plain[head + 1] == "of" and words.is_person(words.plain[head])


def _is_in_name(words: Reading, index: int, *, hyphened: bool = False) -> bool:
    if words.form[index] in ("-", "."):
        return words.is_glued(index) and index > 0 and _is_in_name(words, index - 1, hyphened=True)
    if hyphened or words.plain[index] in _PARTICLES:
        return words.form[index][0].isupper() or words.plain[index] in _PARTICLES
    is_title = words.plain[index].rstrip(".") in _TITLES
    return words.form[index][0].isupper() and (is_title or words.upos[index] == "PROPN")


def _description(
    words: Reading, start: int, head: int, last: int, end: int, of_person: bool
) -> Wording | None:
    upos, opening = words.upos[head], words.plain[start] if start < head else ""
    article, owner, first = "", None, start + 1
    if opening in _KEPT:
        article = words.written([start])
    elif opening == "another":
        article = "the other"
    elif opening in _INDEFINITE or opening in _OWNERS:
        article, owner = "the", start if opening in _OWNERS else None
        first += first < head and words.plain[first] in ("few", "own", "certain")
    else:
        first = start
        is_counted = bool(opening) and words.relation[start] == "nummod"
        is_office = _is_an_office(words, head, last) and opening.rstrip(".") not in _TITLES
        is_role = of_person and (words.form[head].islower() or is_office)
        is_owned = any(words.xpos[n] == "POS" for n in range(start, head))
        article = "the" if (is_counted or is_role) and not is_owned else ""
    while first < head and words.upos[first] == "PUNCT":
        first += 1
    bare = head
    while bare > first and _is_in_compound(words, bare - 1):
        bare -= 1
    if last - first >= _LONGEST or not all(_can_be_copied(words, n) for n in range(first, head)):
        if upos == "PROPN" and not article:
            return None
        first, article = bare, article or "the"
    whole = _last_of_complement(words, last, head, end)
    whole = whole if whole - first < _LONGEST else last
    is_plural = words.xpos[head] in ("NNS", "NNPS") or "Number=Plur" in words.feats[head]
    is_bare = not article and words.spelling(head).islower() and "POS" not in words.xpos[first:head]
    if is_bare and _is_particular(words, head, range(first, whole + 1), is_plural):
        article = "the"
    is_proper = upos == "PROPN" and not (of_person and words.is_person(words.plain[head]))
    full = _AGE.sub("", words.written(range(first, whole + 1)))
    is_shorter = upos == "NOUN" and article == "the"
    short = words.written(range(bare, last + 1)) if is_shorter else full
    heads = frozenset(words.plain[n] for n in (head, last))
    return Wording(article and f"{article} ", full, short, heads, is_proper, is_plural, owner)


def _is_particular(words: Reading, head: int, kept: range, is_plural: bool) -> bool:
    """Said again without *the*, it would be the whole kind: "Ida has *twins*. Twins are six."."""
    narrowing = words.dependents(head, "acl", "acl:relcl", "nmod", "det:predet")
    is_narrowed = any(n not in kept and words.beside(n, -1) != "," for n in narrowing)
    if is_plural and (is_narrowed or words.beside(kept[0], -1) == "both"):
        return True
    if (verb := words.head[head]) == ROOT:
        return False
    if words.relation[head] != "obj":
        return is_plural and bool(words.dependents(verb, "expl"))
    lemma = words.lemma[verb].lower()
    is_event = words.xpos[verb] in ("VBD", "VBN") and lemma not in _OF_KINDS
    return lemma in _OF_PORTIONS or (is_plural and (is_event or lemma == "have"))


def _is_in_compound(words: Reading, index: int) -> bool:
    """As in "*ice* cream" and "*vice-*chair"."""
    is_joined = words.is_glued(index + 1) and words.xpos[index] != "POS"
    return (is_joined or words.relation[index] == "compound") and _can_be_copied(words, index)


def _can_be_copied(words: Reading, index: int) -> bool:
    form = words.plain[index]
    is_word = any(map(str.isalnum, form)) and form not in PRONOUNS
    is_word &= words.relation[index] not in ("discourse", "reparandum") and form[-1] != "-"
    is_wrong_article = form in ("a", "an") and words.upos[index] == "DET"
    return (is_word or form in _PUNCTUATION) and not (is_wrong_article or words.is_verbatim(index))


def _last_of_complement(words: Reading, last: int, head: int, end: int) -> int:
    """As in "the edge *of the lake*". Other phrases are too often attached wrongly."""
    if last + 2 >= end or words.plain[last + 1] != "of" or words.upos[head] == "PROPN":
        return last
    noun = words.head[last + 1]
    if not last + 1 < noun < end or words.upos[noun] not in ("NOUN", "PROPN"):
        return last
    whole = _last_of_complement(words, _last_of_name(words, noun, end, False), noun, end)
    is_clean = all(_can_be_copied(words, n) for n in range(last + 2, whole + 1))
    return whole if is_clean and not words.dependents(noun, "conj") else last
