"""The text with its third-person pronouns replaced by what they stand for."""

from bisect import bisect_left

from antecede.corpus.document import Document, Mention, Word
from antecede.corpus.naming import is_pronoun, naming_mentions

CONFIDENCE = 0.3

_PLURAL = ("they", "them", "their", "theirs", "'em")
_POSSESSIVE = ("his", "hers", "its", "their", "theirs")
_REPLACED = frozenset(("he", "him", "she", "her", "it", *_PLURAL, *_POSSESSIVE))
_CONTRACTIONS = {"'re": "are", "'ve": "have", "'ll": "will", "'s": "is", "'d": "would"}
_AS_HAVE = {"'s": "has", "'d": "had"}
_LONGEST_NAME = 8
"""Words. A longer phrase is cut after its head."""


def write(document: Document, position: int = 0, confidence: float = CONFIDENCE) -> str:
    return "\n" * bool(position) + resolved_text(document, confidence).removesuffix("\n") + "\n"


def resolved_text(document: Document, confidence: float = CONFIDENCE) -> str:
    """A pronoun whose link has a lower score than `confidence` stays."""
    document = document.without_empty_nodes().with_heads()
    return _Rewriter(document, confidence).text(0, len(document.text))


def _plain(word: Word) -> str:
    return word.form.lower().replace("’", "'")


class _Rewriter:
    def __init__(self, document: Document, confidence: float) -> None:
        self.document, self.words = document, document.words
        self.names = naming_mentions(document)
        self.apostrophe = "’" if document.text.count("’") > document.text.count("'") else "'"
        self.sentence_starts = {sentence.start for sentence in document.sentences}
        self.pronouns: list[Mention] = []
        for first, *later in document.entities().values():
            # A quantifier has no name: "every farmer sold every farmer's cow" says another thing.
            for mention in [first, *later] if first.type != "quantifier" else []:
                # A pronoun that comes first is as sure as the link that later takes it up.
                link = (
                    later[0] if mention is first and first.status != "split" and later else mention
                )
                is_sure = link.score is None or link.score >= confidence
                is_word = mention.end - mention.start == 1 and not mention.type
                if is_sure and is_word and _plain(self.words[mention.start]) in _REPLACED:
                    self.pronouns.append(mention)
        self.pronouns.sort(key=lambda mention: mention.start)
        self.offsets = [self.words[mention.start].start for mention in self.pronouns]

    def text(self, start: int, end: int, within: tuple[str, ...] = ()) -> str:
        """Part of the text. The pronouns in a name are replaced too, but not those in theirs."""
        pieces = []
        for pronoun in self.pronouns[
            bisect_left(self.offsets, start) : bisect_left(self.offsets, end)
        ]:
            word = self.words[pronoun.start]
            if (
                len(within) < 2
                and word.start >= start
                and (found := self._replaced(pronoun, within))
            ):
                pieces += [self.document.text[start : word.start], found[0]]
                start = found[1]
        return "".join([*pieces, self.document.text[start:end]])

    def _replaced(self, pronoun: Mention, within: tuple[str, ...]) -> tuple[str, int] | None:
        """What stands in for it, and where in the text that ends."""
        word, entity = self.words[pronoun.start], pronoun.entity or ""
        if entity in within or not (name := self._name(entity, pronoun, within)):
            return None
        named = self.names[entity]
        is_many = self._is_many(named)
        if _plain(word) == "they" and not is_many and self._has_plural_verb(pronoun):
            return None
        end = word.end
        if _plain(word) in _POSSESSIVE or word.xpos == "PRP$" or word.relation == "nmod:poss":
            ends_in_plural = is_many and name[-1] == "s" and self.words[named.end - 1].xpos != "NNP"
            name += self.apostrophe + "s" * (not ends_in_plural or is_pronoun(self.document, named))
        elif _plain(word) == "her" and word.upos == "_":
            return None  # Without tags, "her map" cannot be told from "gave her maps".
        elif verb := self._contracted(pronoun.end):
            name, end = f"{name} {verb}", self.words[pronoun.end].end
        if word.form.isupper():
            name = name.upper()
        elif word.form[0].isupper() and not within:
            name = name[0].upper() + name[1:]
        joined = self.document.text[word.start - 1 : word.start].isalnum()  # As in "get'em".
        return " " * joined + name, end

    def _name(self, entity: str, pronoun: Mention, within: tuple[str, ...]) -> str:
        """As it is written inside a sentence; or "" for a clause, or where there is no name."""
        mention = self.names[entity]
        if is_pronoun(self.document, mention) or mention.type:
            members = [
                m for m in self.document.members.get(entity, []) if m not in (*within, entity)
            ]
            names = [self._phrase(m, pronoun, (*within, m)) for m in members]
            return (
                f"{', '.join(names[:-1])} and {names[-1]}" if len(names) > 1 and all(names) else ""
            )
        return self._phrase(entity, pronoun, (*within, entity))

    def _phrase(self, entity: str, pronoun: Mention, within: tuple[str, ...]) -> str:
        mention = self.names[entity]
        head = mention.end - 1 if mention.head is None else mention.head
        words = self.words[mention.start : mention.end]
        has_copula = any(word.relation == "cop" and word.head == head for word in words)
        if (
            is_pronoun(self.document, mention)
            or has_copula
            or self.words[head].upos in ("VERB", "AUX", "ADV")
        ):
            return ""
        has_clause = any(word.relation == "acl:relcl" for word in words)
        is_around = mention.start <= pronoun.start < mention.end
        if is_around or (not mention.coordination and (has_clause or len(words) > _LONGEST_NAME)):
            flat = (
                n
                for n in range(head, mention.end)
                if self.words[n].head == head and self.words[n].relation == "flat"
            )
            words = self.words[mention.start : max(flat, default=head) + 1]
            if mention.start <= pronoun.start < mention.start + len(words):
                return ""
        if len(words) > 1 and _plain(words[-1]) in ("'s", "'"):
            words = words[:-1]
        phrase = " ".join(self.text(words[0].start, words[-1].end, within).split())
        return (
            phrase[0].lower() + phrase[1:] if self._loses_capital(mention.start, phrase) else phrase
        )

    def _loses_capital(self, index: int, phrase: str) -> bool:
        """It has one only because it opens a sentence or a quotation."""
        word = self.words[index]
        if word.form in ("The", "A", "An"):
            return True
        opens = index in self.sentence_starts or not self.words[index - 1].form[-1].isalnum()
        is_common = word.upos not in ("PROPN", "X", "_") and word.lemma[:1].islower()
        return (
            opens
            and is_common
            and word.form != "I"
            and word.form.istitle()
            and phrase.startswith(word.form)
        )

    def _is_many(self, mention: Mention) -> bool:
        head = self.words[mention.end - 1 if mention.head is None else mention.head]
        is_plural = head.xpos in ("NNS", "NNPS", "CD") or "Number=Plur" in head.feats
        return is_plural or mention.coordination or mention.entity in self.document.members

    def _has_plural_verb(self, subject: Mention) -> bool:
        """As in "a student knows when they are wrong", where the name would not agree."""
        near = self.words[max(subject.start - 1, 0) : subject.end + 2]
        return any(
            word.xpos == "VBP" or _plain(word) in ("were", "are", "'re", "'ve") for word in near
        )

    def _contracted(self, index: int) -> str:
        """The verb in full: "*they're*" would leave "the vet and the farmer're"."""
        if index == len(self.words) or (form := _plain(self.words[index])) not in _CONTRACTIONS:
            return ""
        following = (
            word for word in self.words[index + 1 : index + 4] if word.upos not in ("ADV", "PART")
        )
        verb = next(following, self.words[index])
        is_perfect = _plain(verb) in ("been", "got", "had") or (
            verb.xpos in ("VBN", "VBD")
            and (form == "'d" or self.words[index].relation != "aux:pass")
        )
        return _AS_HAVE[form] if form in _AS_HAVE and is_perfect else _CONTRACTIONS[form]
