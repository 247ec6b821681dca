"""Two kinds of wrong tree for a name, which the network gives and a rule can tell."""

from collections.abc import Mapping

from antecede.corpus.document import ROOT

Analysis = tuple[str, str, str, str, int, str]
"""A word's lemma, two tags, features, head and relation."""

PLAIN_VERB = "arrived"
"""It stands in for a verb that was taken for a surname, when its sentence is parsed again."""


def with_whole_names(words: list[Analysis]) -> list[Analysis]:
    """A word before a name belongs to the name's first word, which heads it, and to no later one.

    Otherwise *to* would be a part of the mention in "to Ida Holm".
    """
    for place, word in enumerate(words):
        if word[4] > place and word[5] != "punct":
            first, link = words[word[4]][4:]
            if link == "flat" and place < first:
                words[place] = (*word[:4], first, word[5])
    return words


def verbs_in_names(forms: list[str], words: list[Analysis], lemmas: Mapping[str, str]) -> set[int]:
    """The past tenses in lower case that were joined to a name with a capital.

    The encoder sees no capitals, and so may read "Ida rose." as it does "Ida Rose."
    """
    return {
        place
        for place, form in enumerate(forms[1:], 1)
        if words[place - 1][1] == "PROPN"
        and forms[place - 1].istitle()
        and lemmas.get(f"VBD {form}", form) != form
        and _is_in_name(place, words)
    }


def _is_in_name(place: int, words: list[Analysis]) -> bool:
    _, upos, _, _, head, relation = words[place]
    if upos == "PROPN" or relation in ("flat", "goeswith"):
        return True
    below = {link for *_, above, link in words if above == place}
    return head == ROOT and "compound" in below and below <= {"compound", "punct", "advmod"}
