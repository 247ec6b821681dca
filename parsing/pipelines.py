"""A spaCy or Stanza document as one of ours, with its own text, tokens and any trees."""

from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import replace
from itertools import groupby, pairwise
from typing import Any

from antecede.corpus.document import ROOT, Document
from antecede.corpus.formats.plain import from_text
from antecede.parsing.parser import Token, with_sentences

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
    sentences = (
        [t for token in sentence.tokens for t in words_of(token, 0)] for sentence in doc.sentences
    )
    return _document(doc.text, sentences, has_trees)


def _document(text: str, sentences: Iterable[list[Token]], has_trees: bool) -> Document:
    """Paragraphs, headings and speakers are read off the text, as they are for a plain file."""
    document = from_text(text, "text")
    ends = [paragraph.end for paragraph in document.paragraphs]

    def paragraph_of(token: Token) -> int:
        return min(bisect_right(ends, token.start), len(ends) - 1)

    placed = []
    for tokens in filter(None, sentences if ends else []):
        if has_trees:
            placed.append((paragraph_of(tokens[len(tokens) // 2]), tokens))
        else:
            bare = (
                Token("_", "_", "_", "_", ROOT, "_", token.start, token.end) for token in tokens
            )
            placed += [(number, list(part)) for number, part in groupby(bare, paragraph_of)]
    return with_sentences(document, placed) if placed else replace(document, paragraphs=[])
