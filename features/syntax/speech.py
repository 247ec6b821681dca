"""Who is speaking, and to whom, at each word."""

from dataclasses import dataclass
from itertools import groupby

from antecede.corpus.document import Sentence
from antecede.features.resources.words import SPEECH_VERBS
from antecede.features.syntax.tree import Node


@dataclass(slots=True)
class Voice:
    """A speaker's turn, or a quotation inside one."""

    speaker: str
    addressee: str
    turn: int
    quotation: int = 0
    """Counts from 1; 0 outside quotation marks."""
    source: Node | None = None
    """The word that says whose quotation this is: "...," said *Helen*."""

    @property
    def party(self) -> str:
        """A name for whoever says *I* here."""
        if self.quotation:
            return f"quoted {self.source.lower if self.source else self.quotation}"
        return self.speaker or "the narrator"


def find_voices(nodes: list[Node], sentences: list[Sentence]) -> list[Voice]:
    """Each word's voice. A quotation ends with its paragraph, if not before."""
    turns = _turns(sentences)
    voices: list[Voice] = []
    count = 0
    for _, group in groupby(range(len(sentences)), key=lambda n: sentences[n].paragraph):
        words = [node for n in group for node in nodes[sentences[n].start : sentences[n].end]]
        quotation, quotations = None, []
        for node in words:
            turn = turns[node.sentence]
            if node.form == '"' and quotation is None:
                count += 1
                quotation = Voice(turn.speaker, "", turn.turn, count)
                quotations.append((node.index, quotation))
            voices.append(quotation or turn)
            if node.form == '"' and quotations[-1][0] != node.index:
                quotation = None
        sources = _sources([node for node in words if not voices[node.index].quotation], voices)
        for start, voice in quotations:
            while len(sources) > 1 and _nearer(sources[1], sources[0], nodes[start]):
                sources.pop(0)
            voice.source = sources[0] if sources else None
    return voices


def _sources(narration: list[Node], voices: list[Voice]) -> list[Node]:
    """The subjects of verbs of speaking. A parser may take "said Helen" for a verb and object."""
    verbs = (node for node in narration if node.lemma in SPEECH_VERBS and node.upos == "VERB")
    subjects = (verb.subject or verb.child("obj") for verb in verbs)
    return [node for node in subjects if node and not voices[node.index].quotation]


def _nearer(later: Node, earlier: Node, quotation: Node) -> bool:
    return abs(later.sentence - quotation.sentence) < abs(
        earlier.sentence - quotation.sentence
    ) or (later.index < quotation.index)


def _turns(sentences: list[Sentence]) -> list[Voice]:
    """Where no addressee is given, a speaker addresses the one before, or else the next."""
    groups = [(name, list(group)) for name, group in groupby(sentences, key=lambda s: s.speaker)]
    voices = []
    for turn, (speaker, group) in enumerate(groups):
        neighbours = groups[max(turn - 1, 0) : turn + 2]
        other = next((name for name, _ in neighbours if name != speaker), "") if speaker else ""
        voices += [Voice(speaker, sentence.addressee or other, turn) for sentence in group]
    return voices
