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


def repaired(words: Words) -> Words:
    names = list(_around_nicknames(words))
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


def _around_nicknames(words: Words) -> Iterator[range]:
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
                yield range(first, first + len(nickname) + 4)


def _with_whole_names(words: Words, names: list[range]) -> Words:
    """Each one's first word heads it, and takes the place of the word that is nearest the root."""
    head, heads_of_names = words.head.copy(), np.append(np.arange(len(words)), ROOT)
    relation, upos, xpos = (own.tolist() for own in (words.relation, words.upos, words.xpos))
    for name in names:
        first = head.item(name.start) if relation[name.start] == "flat" else name.start
        top = min({first, *name}, key=lambda row: (_depth(head, row), row))
        place, is_quoted = (head[top], relation[top]), words.form[name[1]] != "("
        for row in name:
            head[row], relation[row], upos[row], xpos[row] = first, "flat", "PROPN", "NNP"
        for row, tags in ((name[1], ("-LRB-", "``")), (name[-2], ("-RRB-", "''"))):
            relation[row], upos[row], xpos[row] = "punct", "PUNCT", tags[is_quoted]
        (head[first], relation[first]), heads_of_names[name] = place, first
    return words.with_columns(head=heads_of_names[head], relation=relation, upos=upos, xpos=xpos)


def _depth(head: Integers, row: int) -> int:
    depth = 0
    while (row := head.item(row)) != ROOT:
        depth += 1
    return depth
