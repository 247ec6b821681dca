"""Lemmas, from a treebank's table of words and, for other words, from their endings."""

import json
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from dataclasses import asdict, dataclass
from os.path import commonprefix
from pathlib import Path

_LONGEST_ENDING = 4
_INFLECTED = ("NNS", "NNPS", "VBD", "VBG", "VBN", "VBZ", "JJR", "JJS", "RBR", "RBS")

Rule = tuple[int, str]
"""How many letters to take off, and what to put in their place."""


@dataclass(frozen=True, slots=True)
class Lemmatizer:
    """Keys are a Penn Treebank tag, a space, and a word or an ending in lower case."""

    words: dict[str, str]
    endings: dict[str, list[Rule]]
    """The commonest rule first."""

    @classmethod
    def fit(cls, words: Iterable[tuple[str, str, str]]) -> "Lemmatizer":
        """Learn from (form, tag, lemma)."""
        lemmas: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
        for form, tag, lemma in words:
            if lemma != "_" and tag != "NNP":
                lemmas[tag, form.lower()][lemma] += 1
        table, rules = {}, defaultdict[str, Counter[Rule]](Counter)
        for (tag, form), counts in lemmas.items():
            lemma = counts.most_common(1)[0][0]
            if tag in _INFLECTED or (lemma != form and counts[lemma] > 1):
                table[f"{tag} {form}"] = lemma
            if tag in _INFLECTED:
                kept = len(commonprefix([form, lemma.lower()]))  # noqa: RUF071
                for size in range(len(form) - kept, min(len(form), _LONGEST_ENDING + 1)):
                    ending = form[len(form) - size :]
                    rules[f"{tag} {ending}"][len(form) - kept, lemma.lower()[kept:]] += 1
        endings = {
            key: [rule for rule, _ in counts.most_common(3)]
            for key, counts in rules.items()
            if counts.total() > 2
        }
        return cls(table, endings)

    def with_irregular(self, words: Iterable[tuple[str, str, str]]) -> "Lemmatizer":
        """With (form, tag, lemma) from a dictionary, for the words that the treebank lacks."""
        listed = {f"{tag} {form}": lemma for form, tag, lemma in words}
        return Lemmatizer(listed | self.words, self.endings)

    @classmethod
    def load(cls, path: Path) -> "Lemmatizer":
        return cls(**json.loads(path.read_bytes()))

    def save(self, path: Path) -> None:
        path.write_bytes(json.dumps(asdict(self)).encode())

    def lemma(self, form: str, tag: str, known: Collection[str]) -> str:
        """Where several rules fit, one that gives a `known` word wins: *hoping* and *hopping*."""
        lower = form.lower()
        if found := self.words.get(f"{tag} {lower}"):
            return found
        word = form if tag.startswith("NNP") else lower
        if tag not in _INFLECTED:
            return word
        guesses = [
            word[: len(word) - cut] + added
            for size in range(min(len(lower) - 1, _LONGEST_ENDING), 0, -1)
            for cut, added in self.endings.get(f"{tag} {lower[-size:]}", ())
        ]
        changed = (guess for guess in guesses if guess != word and guess.lower() in known)
        return next(changed, guesses[0] if guesses else word)
