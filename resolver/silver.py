"""Silver examples for the expletive detector, mined from raw text by precise rules.

Positives are sentences that fit a pattern which is nearly always expletive. Negatives are sentences
with *they*, which always refers, rewritten: "They are ready to go" as "It is ready to go".
"""

import random
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from antecede.corpus.document import Document, Mention
from antecede.corpus.formats.plain import from_text
from antecede.features.constructions import fits_a_construction
from antecede.features.context import Knowledge
from antecede.parsing.parser import Parser
from antecede.resolver.evidence import mention_table

_SENTENCE = re.compile(r'(?<=[.!?] )[A-Z][^.!?\n“”"]{20,160}[.]')
_PRONOUN = re.compile(r"(?i)\b(?:it|they|them|their)\b")
_IT = re.compile(r"\b[Ii]t (?:is|was|seem|took|take|rain|snow|would|will|ha|appear|turn)")
_THEY = re.compile(r"\b([Tt])hey (are|were|seemed|took|would|will|had|appeared)\b")
_SINGULAR = {"are": "is", "were": "was"}
_SENTENCES_TO_A_DOCUMENT = 100
_NEARLY_ALWAYS = 2


def mine_expletives(
    texts: Iterable[str], parser: Parser, knowledge: Knowledge, *, seed: int, most: int = 3_000
) -> Iterator[Document]:
    """A treebank in which each *it* is `expl` or refers. About one in seven with *it* is kept."""
    with_it, with_they = [], []
    for sentence in (found for text in texts for found in _SENTENCE.findall(text)):
        if len(_PRONOUN.findall(sentence)) == 1:
            with_it += [sentence] * bool(_IT.search(sentence))
            with_they += [_THEY.sub(_singular, sentence)] * bool(_THEY.search(sentence))
    chance = random.Random(seed)
    for sentences, size, is_expletive in ((with_it, 2 * most, True), (with_they, most, False)):
        sample = chance.sample(sentences, min(size, len(sentences)))
        for start in range(0, len(sample), _SENTENCES_TO_A_DOCUMENT):
            text = "\n\n".join(sample[start : start + _SENTENCES_TO_A_DOCUMENT])
            parsed = parser.parse(from_text(text, f"silver-{is_expletive}-{start}"))
            yield _labelled(parsed, knowledge, is_expletive)


def _singular(found: re.Match[str]) -> str:
    return f"{'It' if found[1] == 'T' else 'it'} {_SINGULAR.get(found[2], found[2])}"


def _labelled(document: Document, knowledge: Knowledge, is_expletive: bool) -> Document:
    """Only the sentences where the patterns agree with the label."""
    words = list(document.words)
    given = [Mention(((n, n + 1),)) for n, word in enumerate(words) if word.form.lower() == "it"]
    keep = [False] * len(words)
    for it in mention_table(document, knowledge, given).mentions:
        if (fits_a_construction(it) == _NEARLY_ALWAYS) == is_expletive and it.head.parent:
            relation = "expl" if is_expletive else it.head.relation
            words[it.position] = replace(words[it.position], relation=relation)
            for node in it.context.sentence_of(it.head):
                keep[node.index] = True
    return replace(document, words=words).keeping(keep)
