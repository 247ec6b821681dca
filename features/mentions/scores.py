"""What the learners that judge one mention at a time tell the later ones."""

from dataclasses import dataclass

from antecede.features.results import StageResult, declared, stage_result
from antecede.features.tables import Column


@stage_result("mention", group="stage")
@dataclass(frozen=True)
class MentionScores(StageResult):
    mention_score: Column = declared("The mention filter's probability.")


@stage_result("mention", group="stage")
@dataclass(frozen=True)
class Expletives(StageResult):
    expletive_score: Column = declared("The expletive detector's probability.")


@stage_result("mention", group="stage")
@dataclass(frozen=True)
class EntityTypes(StageResult):
    type_scores: Column
    """The probability of each type."""
    people_score: Column = declared("The probability that it is of a person or of people.")
    abstract_score: Column = declared(
        "The probability that it is of something abstract or of an event."
    )
    animal_score: Column = declared("The probability that it is of an animal.", group="fine-type")
    organisation_score: Column = declared(
        "The probability that it is of a firm, a team or the like.", group="fine-type"
    )
    likely_type: Column = declared(
        "Its likeliest type of entity: `person`, `place`, `event`...", kind="category"
    )


@stage_result("mention", group="stage")
@dataclass(frozen=True)
class ClauseScores(StageResult):
    clause_score: Column = declared(
        "The probability that *it*, *this* or *that* points at a clause."
    )


@stage_result("mention", group="stage")
@dataclass(frozen=True)
class WordingScores(StageResult):
    wording_score: Column = declared(
        "The log odds that a noun phrase is new, from its own sentence alone."
    )


@stage_result("mention", group="late-stage")
@dataclass(frozen=True)
class Newness(StageResult):
    discourse_new_score: Column = declared("The discourse-new detector's probability.")


@stage_result("mention", group="training")
@dataclass(frozen=True)
class LinkSource(StageResult):
    link_source: Column = declared(
        "In training, 1 for a corpus that marks fewer mentions, 2 for GAP and 3 for TNE."
    )


@stage_result("mention", group="training")
@dataclass(frozen=True)
class LabelSource(StageResult):
    from_treebank: Column = declared(
        "In training, the label is a treebank's `expl`, which leaves out idioms and times."
    )
