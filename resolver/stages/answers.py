"""Part the prediction for a table into what was found in each of its documents."""

from dataclasses import dataclass, field
from sys import intern

from antecede.corpus.document import Bridge, Markable, Profile, Quotation
from antecede.features.context import Context
from antecede.features.syntax.quotations import Quoted
from antecede.resolver.stages.attribution import Party
from antecede.resolver.stages.profiles import profiles_of, speakers_of
from antecede.resolver.stages.statuses import Prediction


@dataclass(slots=True)
class Answer:
    """Its fields are a `Document`'s."""

    mentions: list[Markable] = field(default_factory=list)
    members: dict[str, list[str]] = field(default_factory=dict)
    profiles: dict[str, Profile] = field(default_factory=dict)
    quotations: list[Quotation] = field(default_factory=list)
    names: dict[str, str] = field(default_factory=dict)
    bridges: list[Bridge] = field(default_factory=list)
    bridging: bool = False


def answers_of(prediction: Prediction) -> dict[Context, Answer]:
    """For each document that has a mention."""
    partition = prediction.splits.partition
    phrases, entities = partition.table.mentions, partition.links.entities
    starts = partition.table.document_starts.tolist()
    answers = {
        phrases[start].context: Answer(bridging=prediction.bridges is not None)
        for start in dict.fromkeys(starts)
    }

    def label(entity: int) -> str:
        return intern(str(entity - starts[entity]))

    def of_party(party: Party | None) -> str | None:
        return label(entities[party.row]) if party and entities[party.row] >= 0 else None

    for entity, profile in profiles_of(partition).items():
        answers[phrases[entity].context].profiles[label(entity)] = profile
    for plural, members in prediction.groups.items():
        answers[phrases[plural].context].members[label(plural)] = list(map(label, members))
    quoted: dict[Quoted | None, str | None] = {}
    for own in partition.attributions:
        context, place = own.speech.context, own.speech.quoted
        quoted[place], score = of_party(own.speaker), own.speaker and own.speaker.score
        answers[context].quotations.append(
            Quotation(
                *context.document.offsets((place.start, place.end)),
                quoted[place],
                of_party(own.addressee),
                score and round(score, 3),
            )
        )
    labelled = {key: label(entity) for key, entity in speakers_of(partition).items()}
    for context, answer in answers.items():
        for name in dict.fromkeys(sentence.speaker for sentence in context.sentences):
            if name:
                speaker = labelled.setdefault((context, name), f"speaker {name}")
                answer.names[speaker] = name.lstrip("#") or name
                answer.profiles.setdefault(speaker, Profile("person"))
    bridges = prediction.bridges.links if prediction.bridges else {}
    reported = zip(partition.rows, prediction.mentions, strict=True) if bridges else ()
    referring = {entities[row] for row, found in reported if found.entity}
    for row, found in zip(partition.rows, prediction.mentions, strict=True):
        context, voice = phrases[row].context, phrases[row].voice
        if voice.is_quoted_speech:
            found.speaker = quoted[voice.quoted]
        elif voice.speaker:
            found.speaker = labelled[context, voice.speaker]
        if (
            found.status == "new"
            and (link := bridges.get(row))
            and entities[link.anchor] in referring
        ):
            number, anchor = len(answers[context].mentions), label(entities[link.anchor])
            answers[context].bridges.append(
                Bridge(number, anchor, link.type, score=round(link.score, 3))
            )
        answers[context].mentions.append(found)
    return answers
