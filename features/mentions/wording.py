"""What a phrase's own sentence says of whether it is new: "the *region*" seldom is."""

from antecede.features.mentions import general
from antecede.features.phrase import Phrase
from antecede.features.registry import feature

_OPENERS = ("det", "nmod:poss", "nsubj")
_SMALL_WORDS = ("AUX", "PART", "SCONJ", "DET", "ADV", "PRON")


@feature(group="wording")
def wording(mention: Phrase) -> list[str]:
    """Its head, modifiers, neighbours and governor, as words and as classes of words."""
    head, first, entry = mention.head, mention.words[0], mention.context.lexicon.entry
    opening = general.opening(mention)
    goes_on = mention.words[-1] is not head
    shape = f"{opening} {'... ' * bool(mention.premodifiers)}_{' ...' * goes_on}"
    role = f"{head.relation} {mention.marker}"
    previous, following = mention.previous, mention.following
    items = [
        f"form {head.form}",
        f"first {first.form} {'and' * mention.is_coordination}",
        f"tag {opening} {head.xpos} {'capital' * head.form[0].isupper()}",
        f"{role} {head.lemma}",
        f"role {role} {opening}",
        f"after {previous.lower if previous else ''}",
        f"before {following.lower if following else ''}",
    ]
    for name in (head.lemma, *entry(head.lower).word_classes):
        items += (f"head {name}", f"{shape} {name}")
    for word in mention.dependents:
        link = f"{word.relation} {m.lower}" if (m := word.child("case", "mark")) else word.relation
        items += (f"{opening} with {link} {word.xpos}", f"{head.lemma} with {link}")
        if word.relation != "det":
            items += (f"with {word.relation} {word.lemma}", f"{word.lemma} + {head.lemma}")
            items += [f"with {word.relation} {name}" for name in entry(word.lower).word_classes]
            if opener := word.child(*_OPENERS):
                items.append(f"with {word.relation} opened by {opener.lemma}")
    if governor := head.parent:
        names = (
            governor.lemma,
            governor.xpos,
            governor.relation,
            *entry(governor.lower).word_classes,
        )
        items += [f"{role} of {name}" for name in names]
        items += [
            f"{head.relation} beside {w.relation} {w.lemma if w.upos in _SMALL_WORDS else w.upos}"
            for w in governor.children[:8]
            if w is not head
        ]
    return items
