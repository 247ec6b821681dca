"""Write WebAnno TSV 3.3 with INCEpTION's built-in coreference layer."""

import re
import warnings
from collections import defaultdict
from collections.abc import Iterator

from antecede.corpus.document import Document, Markable, text_order
from antecede.corpus.errors import InputWarning
from antecede.corpus.formats.parts.webanno_labels import labels_of, sentence_id
from antecede.corpus.formats.parts.webanno_layers import java_length

_HEADER = (
    "#FORMAT=WebAnno TSV 3.3\n#T_CH=de.tudarmstadt.ukp.dkpro.core.api.coref.type.CoreferenceLink"
    "|referenceType|referenceRelation\n\n"
)
_LAYOUT = re.compile(r"[\t-\r]")


def write(document: Document, position: int = 0) -> str:
    if position == 1:
        warnings.warn(
            "this WebAnno file has several documents, and INCEpTION imports only one from a file. "
            "Give -o a folder, where each gets a file of its own.",
            InputWarning,
            stacklevel=2,
        )
    return _HEADER + "".join(f"{line}\n" for line in _lines(document.without_empty_nodes()))


def _lines(document: Document) -> Iterator[str]:
    """The text is made of the words, since the format can hold nothing between two sentences."""
    forms = [_LAYOUT.sub(" ", form).strip() or "_" for form in document.words.form.tolist()]
    links, offset, paragraph = _links(document), 0, None
    sentences = (own for own in document.sentences if own.start < own.end)
    for number, sentence in enumerate(sentences, 1):
        if paragraph is not None:
            offset += 2 if sentence.paragraph != paragraph else _gap(document, sentence.start)
        paragraph, text, rows = sentence.paragraph, [], []
        for place, index in enumerate(range(sentence.start, sentence.end), 1):
            gap = _gap(document, index) if place > 1 else 0
            start, offset = offset + gap, offset + gap + java_length(forms[index])
            kinds, relations = map("|".join, zip(*links.get(index, [("_", "_")]), strict=True))
            text.append(" " * gap + forms[index])
            rows.append(
                f"{number}-{place}\t{start}-{offset}\t{forms[index]}\t{kinds}\t{relations}\t"
            )
        yield ""
        yield f"#Sentence.id={_escaped(sentence_id(sentence, number, document.id))}"
        yield f"#Text={_escaped(''.join(text))}"
        yield from rows


def _gap(document: Document, index: int) -> int:
    return int(document.is_spaced(index - 1))


def _escaped(text: str) -> str:
    """In a sentence's header, INCEpTION unescapes no bracket or underscore."""
    return _LAYOUT.sub(" ", text).replace("\\", "\\\\")


def _links(document: Document) -> dict[int, list[tuple[str, str]]]:
    """For each word, the `referenceType` and `referenceRelation` of each mention that it is in."""
    chains: dict[object, list[Markable]] = defaultdict(list)
    for mention in sorted(document.mentions, key=text_order):
        chains[mention if mention.entity is None else mention.entity].append(mention)
    labels, links = labels_of(document), defaultdict(list)
    for number, chain in enumerate(chains.values(), 1):
        for place, mention in enumerate(chain, 1):
            link = f"{' '.join(labels[mention]) or '*'}[{number}]", f"*->{number}-{place}"
            for index in range(mention.start, mention.end):
                links[index].append(link)
    return links
