"""A parsed document's words, as the rules of rewriting look at them."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable
from functools import cached_property

import numpy as np

from antecede.corpus.document import Document, Sentence
from antecede.corpus.words import ROOT
from antecede.rewriting.verbatim import edges_of_code, is_technical

_QUOTATION_MARK = re.compile(r"""["“”„«»‘`]|^'(?!(?:s|re|ve|ll|d|m|em)$)|\W'""")
_OPENS_SPEECH = re.compile(r"(?:^|\n)[ \t]*(?:[—–>]|--)[ \t>]*\Z|<blockquote\b[^\w<]*(?:<p>\s*)?\Z")

IsPerson = Callable[[str], bool]
"""Whether a noun's lemma is one for a person."""


def _plain(form: str) -> str:
    return form.lower().replace("’", "'")


def _is_quotation_mark(form: str) -> bool:
    return bool(_QUOTATION_MARK.search(_plain(form)))


class Reading:
    """The columns of a document that has trees and no empty nodes, to read a word at a time.

    The lists only point at the vocabulary's strings, and last while the document is reworded.
    """

    def __init__(self, document: Document, is_person: IsPerson) -> None:
        self.document, self.is_person, words = document, is_person, document.words
        self.form, self.plain = words.form.tolist(), words.form.changed(_plain).tolist()
        self.upos, self.relation = words.upos.tolist(), words.relation.tolist()
        self.xpos, self.lemma, self.feats = words.xpos.tolist(), words.lemma, words.feats
        self.head = words.head.data
        self.start, self.end = words.start.data, words.end.data
        self._sentences, self._verbatim = words.sentence.data, words.verbatim.data
        by_head = words.head.argsort(kind="stable")
        self._by_head = by_head.data
        self._bounds = words.head[by_head].searchsorted(np.arange(ROOT, len(words) + 1)).data

    def sentence(self, index: int) -> Sentence:
        return self.document.sentences[self._sentences[index]]

    def beside(self, index: int, step: int) -> str:
        """The word so many places on in its sentence, in lower case, or ""."""
        sentence = self.document.sentences[self._sentences[index]]
        return self.plain[index + step] if sentence.start <= index + step < sentence.end else ""

    def dependents(self, index: int, *relations: str) -> list[int]:
        found = self._by_head[self._bounds[index - ROOT] : self._bounds[index - ROOT + 1]].tolist()
        return [n for n in found if self.relation[n] in relations] if relations and found else found

    def is_verbatim(self, index: int) -> bool:
        start, end = self.start[index], self.end[index]
        if self._verbatim[index] or bisect_right(self._code, start) % 2:
            return True
        sentence = self.sentence(index)
        within = self.start[sentence.start], self.end[sentence.end - 1]
        return is_technical(self.document.text, start, end, self.form[index], within)

    def is_glued(self, index: int) -> bool:
        """No space stands between it and the word before."""
        if not index or self.document.text[self.end[index - 1] : self.start[index]] == " ":
            return False
        return not self.document.is_spaced(index - 1)

    def written(self, indices: Iterable[int]) -> str:
        """On one line, each word as it would be in the middle of a sentence."""
        pieces, last = [], None
        for index in indices:
            is_glued = self.xpos[index] == "POS" or (last == index - 1 and self.is_glued(index))
            is_spaced = last is not None and not is_glued
            pieces.append(" " * is_spaced + self.spelling(index))
            last = index
        return "".join(pieces)

    def spelling(self, index: int) -> str:
        """Without a capital that it has only for opening a sentence, or for being in a headline."""
        form = self.form[index]
        if not form[0].isupper():
            return form
        lower, xpos, sentence = form.lower(), self.xpos[index], self.sentence(index)
        is_shouted = len(form) > 1 and form.isupper() and self.is_among_capitals(index)
        if not (is_shouted or (form.istitle() and (sentence.heading or self.opens(index)))):
            return form
        if self.upos[index] in ("DET", "PRON", "ADP", "CCONJ"):
            return lower
        if xpos.startswith("NNP") and not (is_shouted or sentence.heading):
            return form
        if known := self._usual_spellings.get(lower):
            return known
        is_bare = (
            xpos == "NN"
            and self.relation[index] in ("nsubj", "nmod:poss")
            and all(self.relation[n] == "case" for n in self.dependents(index))
        )
        if is_bare and self.is_person(lower) and not (is_shouted or sentence.heading):
            return form  # It serves as a name: "*Tenant* shall pay", "*Mother* knows".
        return lower if self.lemma[index][:1].islower() and not xpos.startswith("NNP") else form

    def is_among_capitals(self, index: int) -> bool:
        sentence = self.sentence(index)
        near = range(max(index - 2, sentence.start), min(index + 3, sentence.end))
        others = [self.form[n] for n in near if n != index and self.form[n][0].isalpha()]
        return bool(others) and all(map(str.isupper, others))

    def same_voice(self, one: int, other: int) -> bool:
        """Whether *my* and *your* surely mean the same at both words."""
        first, second = self.sentence(one), self.sentence(other)
        if first.speaker != second.speaker or first.addressee != second.addressee:
            return False
        if first.paragraph == second.paragraph:
            return bisect_left(self._marks, one) == bisect_left(self._marks, other)
        return not first.speaker and self._is_narration(one) and self._is_narration(other)

    def _is_narration(self, index: int) -> bool:
        opening = self._openings[self.sentence(index).paragraph]
        start = self.start[opening]
        ends = (start, self.end[opening])
        return bisect_left(self._marks, opening) == bisect_left(self._marks, index) and not any(
            _OPENS_SPEECH.search(self.document.text[max(start - 40, 0) : end]) for end in ends
        )

    def opens(self, index: int) -> bool:
        """It stands where any word may have a capital."""
        before = self.beside(index, -1)
        return not before[-1:].isalnum() and before not in (",", "-", "&", "'s")

    @cached_property
    def entity_at(self) -> dict[int, str | None]:
        """Of each mention that is one word."""
        return {m.start: m.entity for m in self.document.mentions if m.end - m.start == 1}

    @cached_property
    def _code(self) -> list[int]:
        """A reader of markup has marked the code itself."""
        return [] if self.document.markup else edges_of_code(self.document.text)

    @cached_property
    def _marks(self) -> list[int]:
        words = self.document.words
        is_mark = words.form.map(_is_quotation_mark) & (words.xpos != "POS") & ~words.verbatim
        return np.flatnonzero(is_mark).tolist()

    @cached_property
    def _openings(self) -> dict[int, int]:
        """Each paragraph's first word."""
        return {s.paragraph: s.start for s in reversed(self.document.sentences)}

    @cached_property
    def _usual_spellings(self) -> dict[str, str]:
        """How the text spells each word inside a sentence; in lower case, if it ever does."""
        usual: dict[str, str] = {}
        for sentence in self.document.sentences:
            for index in range(sentence.start + 1, 0 if sentence.heading else sentence.end):
                form = self.form[index]
                if form.islower():
                    usual[form] = form
                elif form.istitle() and self.plain[index - 1][-1].isalpha():
                    usual.setdefault(form.lower(), form)
        return usual
