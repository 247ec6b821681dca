"""How a mention and its entity's latest earlier mention came to be in one entity."""

from dataclasses import dataclass

from antecede.features.results import StageResult, declared, stage_result
from antecede.features.tables import Column


@stage_result("pair", group="link-record")
@dataclass(frozen=True)
class LinkRecord(StageResult):
    link_strength: Column = declared("The probability with which the mention was linked.")
    link_maker: Column = declared("The rule or learner that linked it.", kind="category")
    ranked_probability: Column = declared("The ranker's probability for the two as a pair.")
    entity_probability: Column = declared("The same, summed over the entity's mentions.")
    weakest_between: Column = declared("The lowest strength of a link on the way between the two.")
    links_between: Column = declared("The number of those links, up to eight.")
