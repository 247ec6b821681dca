"""A spaCy or Stanza document as one of ours, with its own text, tokens and any trees."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, groupby, pairwise
from typing import Any

from antecede.corpus.document import Document
from antecede.corpus.formats.plain import as_plain
from antecede.corpus.prose.hyphenation import Hyphenation
from antecede.corpus.words import ROOT
from antecede.parsing.parser import finished, with_words
from antecede.parsing.tokens import Token, table_of

_LONGEST_SENTENCE = 200
"""Words, where a pipeline has not found the sentences."""


def document_of_spacy(doc: Any, is_clear: bool, reparse: bool) -> Document:
    from spacy.pipeline import Sentencizer

    from antecede.parsing.spacy_parser import tokens_of

    has_trees = doc.has_annotation("DEP") and doc.has_annotation("POS") and not reparse
    if doc.has_annotation("SENT_START"):
        spans = list(doc.sents)
    else:
        firsts = [n for n, is_first in enumerate(Sentencizer().predict([doc])[0]) if is_first]
        cuts = [
            *(
                n
                for a, b in zip(firsts, [*firsts[1:], len(doc)], strict=False)
                for n in range(a, b, _LONGEST_SENTENCE)
            ),
            len(doc),
        ]
        spans = [doc[start:end] for start, end in pairwise(cuts)]
    return _document(
        doc.text, (tokens_of(span, is_clear and has_trees) for span in spans), has_trees
    )


def document_of_stanza(doc: Any) -> Document:
    from antecede.parsing.stanza_parser import words_of

    has_trees = all(
        word.deprel and word.upos for sentence in doc.sentences for word in sentence.words
    )
    text, starts = _text_of_stanza(doc)
    sentences = (
        [word for token in sentence.tokens for word in words_of(token, next(starts))]
        for sentence in doc.sentences
    )
    return _document(text, sentences, has_trees)


def _text_of_stanza(doc: Any) -> tuple[str, Iterator[int]]:
    """With where each token starts. A document made from CoNLL-U has its tokens and no text."""
    tokens = list(doc.iter_tokens())
    if isinstance(doc.text, str) and all(token.start_char is not None for token in tokens):
        return doc.text, (token.start_char for token in tokens)
    pieces = [token.text + token.spaces_after for token in tokens]
    return "".join(pieces).rstrip(), accumulate(map(len, pieces), initial=0)


def _document(text: str, sentences: Iterable[list[Token]], has_trees: bool) -> Document:
    """Paragraphs, headings and speakers are read off the text, as they are for a plain file.

    Labels and times are no words, and a sentence that runs into another's turn is cut there.
    Trees over the parts of a broken word are wrong, so such a text is left to the built-in parser.
    """
    document = as_plain(text, "text")
    paragraphs = document.paragraphs
    ends = [paragraph.end for paragraph in paragraphs]
    hyphenation = Hyphenation(text)
    breaks = [span for own in paragraphs for span in hyphenation.breaks(own.start, own.end)]
    if breaks:
        sentences, has_trees = _rejoined(text, sentences, breaks), False

    def paragraph_of(token: Token) -> int | None:
        number = bisect_right(ends, token.start)
        if number == len(ends) or token.end <= paragraphs[number].start:
            return None
        gaps = paragraphs[number].gaps
        gap = bisect_right(gaps, (token.start, len(text)))
        return None if gap and token.end <= gaps[gap - 1][1] else number

    parts, middles = [], []
    for tokens in sentences:
        if not has_trees:
            tokens = [Token("_", "_", "_", "_", ROOT, "_", t.start, t.end) for t in tokens]
        kept = [(place, n) for place, t in enumerate(tokens) if (n := paragraph_of(t)) is not None]
        for _, group in groupby(kept, lambda p: paragraphs[p[1]].speaker if has_trees else p[1]):
            places, numbers = zip(*group, strict=True)
            parts.append(_part(tokens, places))
            middles.append(numbers[len(numbers) // 2])
    forms = [text[token.start : token.end] for part in parts for token in part]
    if left_out := {n for span in breaks for n in range(*span)}:
        letters = (range(token.start, token.end) for part in parts for token in part)
        forms = ["".join(text[n] for n in own if n not in left_out) for own in letters]
    words = finished(table_of(parts).with_columns(form=forms))
    return with_words(document, words, [*map(len, parts)], middles)


def _rejoined(
    text: str, sentences: Iterable[list[Token]], breaks: list[tuple[int, int]]
) -> list[list[Token]]:
    """The parts of a broken word become one token, and two sentences that it is in become one."""
    within = {n for start, end in breaks for n in range(start - text[start].isspace(), end + 1)}
    joined: list[list[Token]] = []
    for tokens in sentences:
        for place, token in enumerate(tokens):
            if joined and token.start in within:
                joined[-1][-1] = joined[-1][-1]._replace(end=token.end)
            elif place:
                joined[-1].append(token)
            else:
                joined.append([token])
    return joined


def _part(tokens: list[Token], places: Sequence[int]) -> list[Token]:
    """Some of a sentence's tokens. One whose head is not among them becomes a root."""
    moved = {old: new for new, old in enumerate(places)}
    return [tokens[old]._replace(head=moved.get(tokens[old].head, ROOT)) for old in places]
