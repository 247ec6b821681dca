"""What features know about a document and about English."""

import re
from dataclasses import dataclass, replace
from pathlib import Path

from antecede.corpus.document import Document
from antecede.corpus.lexicon import Lexicon
from antecede.features.resources import associations, counts
from antecede.features.resources.cast import NO_CAST, NONBINARY, Cast
from antecede.features.stated_pronouns import going_by_they
from antecede.features.syntax.quotations import find_quoted
from antecede.features.syntax.speech import find_voices
from antecede.features.syntax.tree import Node, build_trees

LEXICON_FILE = "lexicon.tsv.gz"
KNOWLEDGE_FILES = (LEXICON_FILE, *counts.FILES, associations.FILE)


@dataclass(frozen=True, slots=True)
class Knowledge:
    """The word lists and counts that come from outside the training corpus."""

    lexicon: Lexicon
    counts: counts.CountTable
    associations: associations.Associations
    cast: Cast = NO_CAST
    """What the user says of names. It is not stored with a model."""

    @classmethod
    def load(cls, folder: Path) -> "Knowledge":
        return cls(
            Lexicon(folder / LEXICON_FILE),
            counts.CountTable(folder),
            associations.Associations(folder / associations.FILE),
        )

    def files(self) -> list[Path]:
        optional = [self.associations.path] * self.associations.path.exists()
        return [self.lexicon.path, *(self.counts.folder / name for name in counts.FILES), *optional]


class Context:
    """A document's trees and layout. It holds none of the document's annotation."""

    def __init__(self, document: Document, knowledge: Knowledge) -> None:
        self.lexicon, self.counts, self.cast = knowledge.lexicon, knowledge.counts, knowledge.cast
        self.associations = knowledge.associations
        self.nodes = build_trees(document)
        if stated := dict.fromkeys(going_by_they(document.text, self.nodes), NONBINARY):
            self.cast = replace(self.cast, genders={**stated, **self.cast.genders})
        self.text, self.sentences = document.text, document.sentences
        self.document = replace(document, mentions=[], members={}, bridges=[])
        """For offsets and excerpts. Features read the nodes."""
        self.quotations = find_quoted(document, self.nodes)
        self.voices = find_voices(self.nodes, self.sentences, self.quotations)
        self.quoted = {voice.source for voice in self.voices if voice.source}
        self.first_of_body = next((n for n, s in enumerate(self.sentences) if not s.heading), 0)
        self.first_of_paragraph: dict[int, int] = {}
        for number, sentence in enumerate(self.sentences):
            self.first_of_paragraph.setdefault(sentence.paragraph, number)
        personal = sum([node.lower in ("i", "you") for node in self.nodes])
        self.conversational = round(personal / (len(self.nodes) + 50), 2)
        labels = (label for s in self.sentences for label in (s.speaker, s.addressee))
        self.speakers_by_name = {
            name.lower(): label
            for label in dict.fromkeys(labels)
            if "," not in label
            for name in re.findall(r"[A-Z]?[a-z]{2,}|[A-Z]{3,}", label)
        }

    def word_at(self, place: int) -> Node | None:
        """A negative place is nowhere."""
        return self.nodes[place] if place >= 0 else None

    def sentence_of(self, node: Node) -> list[Node]:
        sentence = self.sentences[node.sentence]
        return self.nodes[sentence.start : sentence.end]

    def before(self, node: Node, count: int) -> list[Node]:
        """Up to `count` words before the node, in its sentence."""
        first, start = self.sentences[node.sentence].start, node.index - count
        return self.nodes[start if start > first else first : node.index]

    def after(self, node: Node, count: int) -> list[Node]:
        last, end = self.sentences[node.sentence].end, node.index + 1 + count
        return self.nodes[node.index + 1 : end if end < last else last]
