"""Brennan, Friedman and Pollard: "A centering approach to pronouns", ACL 1987.

An utterance's forward-looking centres (Cf) are its entities, ranked by role, and the first is its
preferred centre (Cp). Its backward-looking centre (Cb) is the highest of the last utterance's Cf
that it mentions. The reading with the smoothest transition wins.

Departures: an utterance is a sentence. Its pronouns are resolved one by one, so only its words up
to the pronoun count. The paper has no links inside a sentence, so a candidate there is taken
first, by its role, and earlier sentences are the last resort. An undefined Cb counts as the same.
"""

from antecede.features.phrase import Phrase
from antecede.resolver.classic.framework import (
    Discourse,
    Steps,
    agreeing,
    objection,
    role_rank,
    said,
)

TRANSITIONS = ("continue", "retain", "smooth shift", "rough shift")


def centering(pronoun: Phrase, discourse: Discourse, steps: Steps) -> Phrase | None:
    entity, now = discourse.entities, pronoun.sentence
    earlier, last, own = (_ranked(discourse.by_sentence.get(now - back, [])) for back in (2, 1, 0))
    last_cb = _backward([entity[m] for m in earlier], [entity[m] for m in last])
    steps.append(
        f"Last sentence: Cf = {', '.join(map(said, last)) or 'none'}; Cb = {_named(last_cb)}."
    )
    readings = []
    for place, candidate in enumerate(m for m in last if not objection(pronoun, m)):
        meant = {mention: entity[mention] for mention in own} | {pronoun: entity[candidate]}
        centres = [meant[mention] for mention in _ranked([*own, pronoun])]
        cb = _backward([entity[m] for m in last], centres)
        # Rule 1: if anything from the last sentence is a pronoun, the Cb is.
        if not any(meant[m] is cb and m.is_pronoun for m in (*own, pronoun)):
            steps.append(f"  {said(candidate)}: no, Cb = {_named(cb)} would not be a pronoun.")
            continue
        transition = 2 * (last_cb not in (None, cb)) + (cb is not centres[0])
        centred = f"Cb = {_named(cb)}, Cp = {said(centres[0])}"
        steps.append(f"  {said(candidate)}: {centred}: {TRANSITIONS[transition]}.")
        readings.append((transition, place, candidate))
    inside = [mention for mention in own if not objection(pronoun, mention)]
    if readings and not inside:
        return min(readings)[2]
    others = sorted(agreeing(pronoun, discourse), key=lambda m: (now - m.sentence, role_rank(m)))
    if others:
        steps.append(f"Outside the paper: {said(others[0])} ranks highest among the nearest.")
    return others[0] if others else None


def _ranked(mentions: list[Phrase]) -> list[Phrase]:
    return sorted(mentions, key=lambda mention: (role_rank(mention), mention.start))


def _backward(before: list[Phrase], now: list[Phrase]) -> Phrase | None:
    return next((entity for entity in before if entity in now), None)


def _named(entity: Phrase | None) -> str:
    return said(entity) if entity else "none"
