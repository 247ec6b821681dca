"""Build a document word by word, for the formats that have words but no running text."""

from collections.abc import Sequence
from pathlib import PurePath

from antecede.corpus import limits
from antecede.corpus.document import Document, Sentence, Word
from antecede.corpus.errors import InputError

COMPRESSED = (".gz", ".bz2", ".xz")


class DocumentBuilder:
    """Rebuilds the text: a space between words and sentences, a blank line between paragraphs."""

    def __init__(self, identifier: str, source: str, format: str) -> None:
        self.document = Document(identifier, "", format=format, source=source)
        self.words = self.document.words
        self._pieces: list[str] = []
        self._length = 0
        self._gap = ""
        self._paragraph = 0
        self._sentence_start = 0

    @property
    def in_sentence(self) -> bool:
        return len(self.words) > self._sentence_start

    def new_paragraph(self) -> None:
        if self._pieces and self._gap != "\n\n":
            self._paragraph += 1
            self._gap = "\n\n"

    def add_word(self, form: str, space_after: bool = True) -> Word:
        start = self._length + len(self._gap)
        self._pieces.append(self._gap + form)
        self._length = start + len(form)
        self._gap = " " if space_after else ""
        self.words.append(word := Word(form, start, self._length))
        return word

    def add_empty_node(self, form: str) -> Word:
        self.words.append(Word(form, self._length, self._length, empty=True))
        return self.words[-1]

    def end_sentence(self, line: int) -> Sentence:
        sentence = Sentence(self._sentence_start, len(self.words), self._paragraph)
        if sentence.end - sentence.start > limits.SENTENCE_WORDS:
            raise limits.long_sentence(self.document.source, line)
        limits.check_length(self._length, self.document.id, self.document.source, line)
        self.document.sentences.append(sentence)
        self._sentence_start = sentence.end
        return sentence

    def finish(self) -> Document:
        self.document.text = "".join(self._pieces)
        return self.document


def name_after(source: str, number: int = 1) -> str:
    """An identifier for the `number`-th document of a file that gives it none."""
    path = PurePath(source)
    stem = (path.with_suffix("") if path.suffix.lower() in COMPRESSED else path).stem
    return stem if number == 1 else f"{stem}-{number}"


def add_member(document: Document, plural: str, member: str) -> None:
    if member != plural and member not in document.members.setdefault(plural, []):
        document.members[plural].append(member)


def from_sentences(
    sentences: Sequence[Sequence[str]], speakers: Sequence[str] | None, identifier: str
) -> Document:
    """A document of the given words, with a space between each two."""
    if isinstance(speakers, str) or (speakers is not None and len(speakers) != len(sentences)):
        raise InputError(
            f"{identifier}: there are {len(sentences)} sentences. Give a speaker for each."
        )
    builder = DocumentBuilder(identifier, identifier, "words")
    for number, words in enumerate(sentences):
        if isinstance(words, str) or not all(isinstance(w, str) and w.strip() for w in words):
            raise InputError(
                f"{identifier}: sentence {number + 1} is not a list of words. Give each sentence "
                "as a list of strings, none of them blank."
            )
        speaker = speakers[number] if speakers else ""
        if builder.document.sentences and builder.document.sentences[-1].speaker != speaker:
            builder.new_paragraph()
        for word in words:
            builder.add_word(word)
        if words:
            builder.end_sentence(number + 1).speaker = speaker
    return builder.finish()
