"""Stanza's English pipeline as the parser: more accurate than the built-in one, and slower."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any

from antecede.corpus.errors import ModelError, how_to_install
from antecede.parsing.tokens import LibraryParser, Token, passages_of


class StanzaParser(LibraryParser):
    def __init__(self) -> None:
        try:
            import stanza
        except ImportError:
            raise ModelError(
                f"--parser stanza needs Stanza, which is not installed. {how_to_install('stanza')}"
            ) from None
        self._stanza = stanza

    def _pipeline(self, **options: Any) -> Any:
        try:
            return self._stanza.Pipeline(
                "en",
                processors="tokenize,pos,lemma,depparse",
                download_method=None,
                logging_level="CRITICAL",
                **options,
            )
        except Exception as error:  # Stanza has a different error for each missing file.
            raise ModelError(
                f"Stanza's English models are missing or damaged ({type(error).__name__}). Fetch "
                "them with: python -c \"import stanza; stanza.download('en')\""
            ) from error

    @cached_property
    def _for_text(self) -> Any:
        return self._pipeline()

    @cached_property
    def _for_words(self) -> Any:
        return self._pipeline(tokenize_pretokenized=True)

    def tokens_for(self, sentences: Sequence[list[str]]) -> Iterator[list[Token]]:
        for sentence in self._for_words(list(sentences)).sentences:
            yield [_token(word, 0, 0) for word in sentence.words]

    def tokens_in(self, texts: Sequence[str]) -> Iterator[tuple[int, list[Token]]]:
        passages = passages_of(texts)
        if not passages:
            return
        spaced = [re.sub(r"\s", " ", found[0]) for _, found in passages]
        for (number, found), parsed in zip(
            passages, self._for_text.bulk_process(spaced), strict=True
        ):
            for sentence in parsed.sentences:
                yield (
                    number,
                    [
                        word
                        for token in sentence.tokens
                        for word in words_of(token, found.start() + token.start_char)
                    ],
                )


def words_of(token: Any, start: int) -> Iterator[Token]:
    """A token's words, which share its characters out: "can" and "not" for "cannot"."""
    is_placed = token.start_char is not None and token.end_char is not None
    last = start + (token.end_char - token.start_char if is_placed else len(token.text))
    for still_to_come, word in zip(reversed(range(len(token.words))), token.words, strict=True):
        end = (
            max(start, min(start + len(word.text), last - still_to_come)) if still_to_come else last
        )
        yield _token(word, start, end)
        start = end


def _token(word: Any, start: int, end: int) -> Token:
    return Token(
        word.lemma, word.upos, word.xpos, word.feats, (word.head or 0) - 1, word.deprel, start, end
    )
