"""Constructions that parsers get wrong, and that the words alone settle."""

import re
from collections.abc import Iterator

import numpy as np

from antecede.corpus.prose.english import is_first_name, is_person
from antecede.corpus.vocabulary import Integers
from antecede.corpus.words import ROOT, Words

_CLOSERS = {"(": ")", '"': '"', "“": "”", "'": "'", "‘": "’"}
_WORD_OF_A_NAME = re.compile(r"[^\W\d_a-z]\w*[a-z]\w*")
"""It has a capital, but is no acronym."""
_OF_A_HUSBAND = ("Mr", "Dr", "Prof", "Rev", "Lord", "Sir", "Captain", "Colonel", "Professor")
_OF_A_WIFE = ("Mrs", "Mrs.", "Ms", "Ms.", "Lady")
_FLAT, _TITLE = ("flat", "PROPN", "NNP"), ("nmod:desc", "PROPN", "NNP")

_Name = tuple[int, dict[int, tuple[str, str, str]]]
"""The row of its head, and each word's relation and tags."""


def repaired(words: Words) -> Words:
    names = [*_around_nicknames(words), *_couples(words)]
    words = _with_flat_lists(_with_whole_names(words, names) if names else words)
    return _with_names_of_people(words)


def _with_names_of_people(words: Words) -> Words:
    """In "the head of Tarn, Ida Holm", the name is the head's, since Tarn is no person."""
    form, relation, head = words.form, words.relation, words.head.copy()
    is_name = relation[1:-1].among(("appos", "flat")) & (relation[2:] == "flat")
    is_moved = np.zeros(len(words), bool)
    for name in (np.flatnonzero(is_name & (form[:-2] == ",")) + 1).tolist():
        near = head.item(name)
        if relation[near] == "nmod":
            above = head.item(near)
            is_someone = is_person(form[near]) or is_first_name(form[near])
            if is_first_name(form[name]) and is_person(form[above]) and not is_someone:
                head[name], is_moved[name] = above, True
                head[name + 1] = name if head[name + 1] == near else head[name + 1]
    if not is_moved.any():
        return words
    return words.with_columns(head=head, relation=relation.where(~is_moved, "appos"))


def _with_flat_lists(words: Words) -> Words:
    """In "Paul, Rita and Sam", Sam depends on Paul. In "Paul or Rita and Sam", he need not."""
    is_listed = (words.relation == "conj") & words.upos.among(("NOUN", "PROPN", "PRON"))
    is_middle, head = np.append(is_listed, False), words.head.copy()
    is_middle[head[words.relation == "cc"]] = False
    if not (is_listed & is_middle[head]).any():
        return words
    while (moves := is_listed & is_middle[head]).any():
        head[moves] = head[head[moves]]
    return words.with_columns(head=head)


def _around_nicknames(words: Words) -> Iterator[_Name]:
    """The words of each name such as 'Robert "Dusty" Kerrigan' or "Elizabeth (Libby) Stroud"."""
    after_a_name = words.form.among(tuple(_CLOSERS))[1:] & (words.upos == "PROPN")[:-1]
    for first in np.flatnonzero(after_a_name).tolist():
        near = [word for word in words[first : first + 6] if word.sentence == words.sentence[first]]
        forms, closer = [word.form for word in near], _CLOSERS[words.form[first + 1]]
        if closer in forms[3:-1]:
            given, opening, *nickname, _, surname = near[: forms.index(closer, 3) + 2]
            opens = given.end < opening.start and opening.end == nickname[0].start
            is_name = all(_WORD_OF_A_NAME.fullmatch(w.form) for w in (given, *nickname, surname))
            if opens and is_name and surname.upos == "PROPN":
                marks = ("-LRB-", "-RRB-") if opening.form == "(" else ("``", "''")
                left, right = (("punct", "PUNCT", mark) for mark in marks)
                labels = [_FLAT, left, *[_FLAT] * len(nickname), right, _FLAT]
                top = words.head.item(first) if given.relation == "flat" else first
                yield top, dict(enumerate(labels, first))


def _couples(words: Words) -> Iterator[_Name]:
    """Each name such as "Mr. and Mrs. Holm", which is a plural."""
    for wife in np.flatnonzero(words.form.among(_OF_A_WIFE)).tolist():
        if 2 <= wife < len(words) - 1:
            husband, joiner, _, name = words[wife - 2 : wife + 2]
            is_couple = husband.form.rstrip(".") in _OF_A_HUSBAND and joiner.form in ("and", "&")
            if is_couple and name.upos == "PROPN" and name.sentence == husband.sentence:
                labels = [_TITLE, ("cc", "CCONJ", "CC"), _TITLE, ("flat", "PROPN", "NNPS")]
                yield wife + 1, dict(enumerate(labels, wife - 2))


def _with_whole_names(words: Words, names: list[_Name]) -> Words:
    """Each one's head takes the place of its word that is nearest the root."""
    head, heads_of_names = words.head.copy(), np.append(np.arange(len(words)), ROOT)
    relation, upos, xpos = (own.tolist() for own in (words.relation, words.upos, words.xpos))
    for first, labels in names:
        top = min({first, *labels}, key=lambda row: (_depth(head, row), row))
        place = head[top], relation[top]
        for row, own in labels.items():
            head[row], (relation[row], upos[row], xpos[row]) = first, own
        (head[first], relation[first]), heads_of_names[list(labels)] = place, first
    return words.with_columns(head=heads_of_names[head], relation=relation, upos=upos, xpos=xpos)


def _depth(head: Integers, row: int) -> int:
    depth = 0
    while (row := head.item(row)) != ROOT:
        depth += 1
    return depth
