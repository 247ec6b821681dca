"""jsonlines as BERT-based resolvers keep it: segments of word pieces, with maps back to words."""

import re
from itertools import accumulate, chain, groupby
from typing import Any

from antecede.corpus.records.json_objects import JsonObject, index, string

_SPECIAL = ("[CLS]", "[SEP]", "[PAD]", "<s>", "</s>", "<pad>")
_MARK = re.compile("^(?:##(?=.)|[▁Ġ])")
_MAPS = ("subtoken_map", "sentence_map", "tokens")
_CLUSTERS = ("clusters", "predicted_clusters")


def has_word_pieces(record: JsonObject) -> bool:
    first = record["sentences"][:1]
    return "subtoken_map" in record or bool(first and first[0][:1] == ["[CLS]"])


def with_whole_words(record: JsonObject) -> JsonObject:
    """The record as e2e-coref would have it, with spans that count words."""
    pieces = [string(piece) for piece in chain(*record["sentences"])]

    def for_each_piece(key: str, values: Any) -> list[Any]:
        if len(values := list(values)) != len(pieces):
            raise ValueError(f'"{key}" has {len(values)} items for {len(pieces)} word pieces')
        return values

    begun = accumulate(not piece.startswith("##") for piece in pieces)
    segments = (n for n, segment in enumerate(record["sentences"]) for _ in segment)
    word_of = for_each_piece("subtoken_map", record.get("subtoken_map", begun))
    sentence_of = for_each_piece("sentence_map", record.get("sentence_map", segments))
    speaker_of = for_each_piece("speakers", chain(*record.get("speakers") or [["-"] * len(pieces)]))
    real = [place for place, piece in enumerate(pieces) if piece not in _SPECIAL]
    words = [list(places) for _, places in groupby(real, word_of.__getitem__)]
    forms = [_joined([pieces[place] for place in places]) for places in words]
    if len(record.get("tokens", ())) == len(words):  # Pieces lose case, accents and rare letters.
        forms = record.get("tokens", [])
    number_of = {place: number for number, places in enumerate(words) for place in places}

    def word_at(place: object) -> int:
        if (found := index(place, len(pieces))) not in number_of:
            raise ValueError(f"a mention begins or ends on {pieces[found]}, which is no word")
        return number_of[found]

    numbers = range(len(words))
    sentences = [list(own) for _, own in groupby(numbers, lambda n: sentence_of[words[n][0]])]
    return {key: value for key, value in record.items() if key not in _MAPS} | {
        "sentences": [[forms[n] for n in sentence] for sentence in sentences],
        "speakers": [[speaker_of[words[n][0]] for n in sentence] for sentence in sentences],
        **{
            key: [[[*map(word_at, span[:2])] for span in cluster] for cluster in record[key]]
            for key in _CLUSTERS
            if key in record
        },
    }


def _joined(pieces: list[str]) -> str:
    first = pieces[0] if pieces[0].startswith("##") else _MARK.sub("", pieces[0])
    return first + "".join(_MARK.sub("", piece) for piece in pieces[1:])
