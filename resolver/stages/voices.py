"""Rank the clues to who says each quotation, and to whom."""

from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate

import numpy as np

from antecede.classifiers.boosting.learner import Scores
from antecede.features.context import Context
from antecede.features.links.quotations import Clue, Speech, may_speak, sentences_off, speaks
from antecede.features.names import is_oath
from antecede.features.phrase import Phrase
from antecede.features.registry import FEATURES
from antecede.features.syntax.quotations import Quoted
from antecede.features.syntax.views import Listed, Views
from antecede.features.tables import Column, MentionTable, starts_of_runs
from antecede.resolver.model import Model
from antecede.resolver.rules.registry import each

_BEFORE, _AFTER, _TURNS_BEFORE, _TURNS_AFTER = 8, 4, 5, 2
_LIKELY_PERSON = 0.3
_SURE = 0.8

People = Mapping[Quoted | None, Sequence[Phrase]]
"""By the quotation that they are in. Only those near a speech are ever made views."""


class ClueTable:
    """A row for each quotation and clue."""

    def __init__(self, table: MentionTable) -> None:
        self.symbols, self.text = table.symbols, table.text
        self.speeches: list[Speech] = []
        self.clues: list[Clue] = []
        self.rows: dict[Phrase, int] = {}
        """Of the mentions that may be clues."""
        contexts = table.phrases.batch.contexts
        has_speech = [any(own.is_speech for own in context.quotations) for context in contexts]
        if any(has_speech):
            self._add_documents(table, has_speech)
        self.starts = starts_of_runs(np.fromiter((clue.speech for clue in self.clues), object))
        self._columns: dict[str, Column] = {}

    def __len__(self) -> int:
        return len(self.clues)

    def column(self, name: str) -> Column:
        if name not in self._columns:
            function, is_text = FEATURES[name].function, FEATURES[name].kind == "category"
            assert function
            values = map(function, self.clues)
            self._columns[name] = np.fromiter(
                map(self.symbols.__getitem__, values) if is_text else values,
                np.int32 if is_text else np.float32,
            )
        return self._columns[name]

    def _add_documents(self, table: MentionTable, has_speech: list[bool]) -> None:
        mentions, numbers = table.phrases, table.phrases.document_number
        likely = np.fmax(table.column("people_score"), table.column("personhood")).astype(float)
        is_wanted = np.array(has_speech)[numbers]
        people: dict[int, dict[Quoted | None, list[int]]] = {
            number: {} for number in dict.fromkeys(numbers[is_wanted].tolist())
        }
        is_wanted &= ~mentions.is_clause
        is_person, voices = likely >= _LIKELY_PERSON, mentions.batch.voices
        for (row,) in each(is_wanted & ~is_person & may_speak(mentions)):
            is_person[row] = speaks(table.mentions[row])
        for row, number, head in each(is_wanted & is_person, numbers, mentions.head.rows):
            people[number].setdefault(voices[head].quoted, []).append(row)
        views = Views(self._noted, table)
        for number, own in people.items():
            by_voice = {quoted: Listed(views, rows) for quoted, rows in own.items()}
            self._add(mentions.batch.contexts[number], by_voice, likely)

    def _noted(self, table: MentionTable, row: int) -> Phrase:
        self.rows[mention := table.mentions[row]] = row
        return mention

    def _add(self, context: Context, by_voice: People, likely: Column) -> None:
        paragraphs = _paragraphs(context)
        for speech in _speeches(context, by_voice, paragraphs):
            self.speeches.append(speech)
            self.clues += _from_quotations(speech)
            for mention, rank, between in _around(speech, by_voice.get(speech.quoted.within, [])):
                place = mention.start, mention.end, paragraphs[mention.sentence]
                score = likely.item(self.rows[mention])
                self.clues.append(Clue(speech, mention, None, *place, rank, between, score))


@dataclass(frozen=True, slots=True)
class Voices:
    clues: ClueTable
    speakers: Scores
    addressees: Scores
    """For each clue, the probability that it gives the right one."""

    def sure_speakers(self) -> list[tuple[Speech, int]]:
        """Those that a mention gives beyond doubt, with its row."""
        sure = np.flatnonzero(self.speakers >= _SURE)
        clues = (
            self.clues.clues[place]
            for place in sure[np.argsort(self.speakers[sure], kind="stable")]
        )
        rows = {clue.speech: self.clues.rows[clue.mention] for clue in clues if clue.mention}
        return [(speech, rows[speech]) for speech in self.clues.speeches if speech in rows]


def rank_voices(model: Model, table: MentionTable) -> Voices:
    """Each clue is judged by itself. In a softmax, a speech tag would share its probability with
    every other mention of the speaker, and lose to them where those are wrongly linked.
    """
    clues = ClueTable(table)
    if model.speaker.forest is None:
        return Voices(clues, _by_speech_tags(clues), np.zeros(len(clues)))
    speakers = model.speaker.probabilities(clues) * is_known_by_then(clues)
    return Voices(clues, speakers, model.addressee.probabilities(clues))


def is_known_by_then(clues: ClueTable) -> Column:
    """Speakers are chosen in order, so a later quotation's is no clue to one."""
    return np.array([own.mention is not None or own.rank < 0 for own in clues.clues], bool)


def _by_speech_tags(clues: ClueTable) -> Scores:
    """For a model that has not learned to rank them."""
    return np.array(
        [c.mention is not None and c.mention is c.speech.tag for c in clues.clues], float
    )


def _paragraphs(context: Context) -> list[int]:
    """Each sentence's. A speech's dash opens one, and so does any speech if the text marks none."""
    sentences, voices = context.sentences, context.voices
    dashed = (context.nodes[own.start] for own in context.quotations if own.is_dashed)
    turns = {word.sentence for word in dashed if not word.form[0].isalnum()}
    if turns or sentences[0].paragraph != sentences[-1].paragraph:
        added = turns - {*context.first_of_paragraph.values()} if turns else turns
        more = accumulate(int(number in added) for number in range(len(sentences)))
        return [sentence.paragraph + own for sentence, own in zip(sentences, more, strict=True)]

    def opens(number: int) -> bool:
        quoted, before = voices[sentences[number].start].quoted, sentences[number - 1]
        if not (number and quoted and quoted.start == before.end):
            return False
        # After '"No," said Ann.', it is likelier to be Ann who goes on.
        is_tag = any(voice.quoted for voice in voices[before.start : before.end])
        return voices[before.end - 1].quoted is not None or not is_tag

    return list(accumulate(map(int, map(opens, range(len(sentences))))))


def _speeches(context: Context, people: People, paragraphs: list[int]) -> list[Speech]:
    speeches: list[Speech] = []
    latest: dict[Quoted | None, Speech] = {}
    for quoted in (own for own in context.quotations if own.is_speech):
        paragraph, previous = (
            paragraphs[context.nodes[quoted.start].sentence],
            latest.get(quoted.within),
        )
        turn = (
            previous.turn + (previous.paragraph != paragraph and not quoted.continues)
            if previous
            else 0
        )
        vocatives = list(filter(_is_vocative, people.get(quoted, [])))
        speech = Speech(context, quoted, paragraph, turn, previous, None, None, vocatives)
        tags = [
            (abs(rank), -rank, mention)
            for mention, rank, _ in _around(speech, people.get(quoted.within, []))
            if abs(rank) < 4 and speaks(mention) and _adjoins(speech, mention)
        ]
        speech.tag = min(tags)[2] if tags else None
        if previous:
            previous.following = speech
        speeches.append(speech)
        latest[quoted.within] = speech
    return speeches


def _adjoins(speech: Speech, mention: Phrase) -> bool:
    """In one of its sentences. The parser may end a sentence at '"Why?"' before 'asked Ann'."""
    off = sentences_off(speech, mention.start, mention.end)
    following = speech.context.nodes[speech.quoted.end : speech.quoted.end + 1]
    return off == 0 or (off == 1 and following[0].form[0].islower())


def _is_vocative(mention: Phrase) -> bool:
    if mention.is_pronoun or mention.head.relation in ("nsubj", "conj") or mention.get(is_oath):
        return False
    edges = (mention.previous, mention.following)
    is_set_off = all(word is None or word.upos in ("PUNCT", "INTJ") for word in edges)
    return mention.head.relation == "vocative" or (is_set_off and mention.words[0].upos != "DET")


def _around(speech: Speech, people: Sequence[Phrase]) -> Iterator[tuple[Phrase, int, int]]:
    """The nearest on each side, with their ranks and the subjects that are nearer."""
    at = bisect_left(people, speech.quoted.start, key=lambda mention: mention.start)
    for side, near in (
        (-1, people[max(at - _BEFORE, 0) : at][::-1]),
        (1, people[at : at + _AFTER]),
    ):
        subjects = 0
        for rank, mention in enumerate(near, 1):
            yield mention, side * rank, subjects
            subjects += mention.head.relation == "nsubj"


def _from_quotations(speech: Speech) -> Iterator[Clue]:
    near, before, after = [(0, speech)], speech.previous, speech.following
    for rank in range(1, _TURNS_BEFORE + 1):
        if before:
            near.append((-rank, before))
            before = before.previous
        if after and rank <= _TURNS_AFTER:
            near.append((rank, after))
            after = after.following
    for rank, other in near:
        if rank:
            yield Clue(
                speech, None, other, other.quoted.start, other.quoted.end, other.paragraph, rank
            )
        for mention in other.vocatives[:2] if abs(rank) < 4 else ():
            yield Clue(speech, mention, other, mention.start, mention.end, other.paragraph, rank)
