"""Other names that a text gives to people: 'Charles Whitlow, known as "Chip"'."""

import re

from antecede.features.phrase import Phrase
from antecede.features.syntax.quotations import MARKS
from antecede.features.syntax.tree import Node
from antecede.features.syntax.views import NOWHERE
from antecede.features.tables import Indices, MentionTable

_CUE = re.compile(
    r"(?<!\S)(known( to( \w+){1,2}| \w+ly)? as|nicknamed|(?P<abbreviation>a\.?k\.?a ?\.?|alias)"
    r"|(go|goes|going|went) by( the (nick)?name( of)?)?|call(s|ed)? (?P<pronoun>him|her|me)"
    r"|(?P<relative>whom( \w+){1,2}|who (everyone|everybody|we|they)) call(s|ed)?)$"
)
"""The words before the nickname, without quotation marks."""
_LAST_WORDS = frozenset(
    "as nicknamed aka a.k.a a.k.a. alias by name nickname of him her me call calls called".split()
)
_LONGEST = 7
"""Words of a cue."""


def stated_nicknames(table: MentionTable, by_head: Indices) -> dict[int, int]:
    """The row of each, with the row of whoever bears it."""
    mentions, found = table.phrases, {}
    last = mentions.previous
    last = last.previous.only(last.form.among(MARKS)).otherwise(last)
    may_be = mentions.is_simple & mentions.head.is_capitalised & ~mentions.is_pronoun
    may_be &= mentions.head.relation != "nmod:poss"  # Not: they call him "*Ida's* husband".
    for row in (may_be & last.lower.among(_LAST_WORDS)).nonzero()[0].tolist():
        word = _bearer(table.mentions[row])
        if word and (other := by_head.item(word.row)) not in (NOWHERE, row):
            is_personal = table.mentions[other].lemma in ("he", "she", "i")
            if is_personal or table.column("people_score")[other] > 0.5:
                found[row] = other
    return found


def _bearer(nickname: Phrase) -> Node | None:
    words = nickname.context.before(nickname.words[0], _LONGEST)
    words = [word for word in words if word.form not in MARKS]
    if not (cue := _CUE.search(" ".join(word.lower for word in words))):
        return None
    first = words[-len(cue[0].split())]
    verb = first.parent if cue["relative"] else first
    if cue["abbreviation"] or not verb:
        return nickname.head.parent
    if any(word.lemma in ("not", "never") for word in verb.children):
        return None
    if cue["pronoun"]:
        # "I called her Monday", and "she called her Uncle Tom".
        return words[-1] if nickname.head.relation == "xcomp" else None
    if first.lemma == "go" and cue[0].endswith("by") and nickname.previous is words[-1]:
        return None  # "She went by Harrods".
    return verb.parent if verb.relation.startswith("acl") else verb.subject
