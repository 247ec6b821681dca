"""Find the phrases that may be mentions. A learned filter then chooses among them."""

from collections.abc import Iterable, Iterator

from antecede.corpus.document import Markable
from antecede.features.context import Context
from antecede.features.mentions.direct_anaphora import propose_antecedents
from antecede.features.phrase import Phrase
from antecede.features.resources.words import PRO_ADVERBS
from antecede.features.syntax.tree import Node

_NOUNS = frozenset(("NOUN", "PROPN", "PRON", "NUM"))
_STAND_ALONE = frozenset(("ADJ", "DET", "SYM", "X"))
"""As in "the poor", "some of them" and "50 %"."""
_PARTS_OF_A_WORD = ("flat", "fixed", "goeswith", "punct")
_ARGUMENTS = ("nsubj", "obj", "iobj", "obl", "nmod", "appos")
_MAIN_CLAUSES = ("root", "conj", "ccomp", "parataxis")
_POINTERS = frozenset("it this that these those".split())
_REACH = 2
"""Sentences from a clause to a word that points at it."""
_INSIDE = frozenset(
    "det det:predet amod compound nummod nmod nmod:poss nmod:desc nmod:unmarked nmod:npmod "
    "nmod:tmod flat flat:name fixed goeswith acl acl:relcl".split()
)
_CLOSERS = {"(": ")", "[": "]", '"': '"'}
_CLOSING = frozenset(_CLOSERS.values())


def find_candidates(context: Context) -> list[Phrase]:
    """Every noun phrase and coordination, and the main clauses that *it* or *that* may point at."""
    pointers = [n for n in context.nodes if n.lower in _POINTERS and n.upos in ("PRON", "DET")]
    in_reach = {node.sentence - back for node in pointers for back in range(_REACH + 1)}
    mentions = []
    for node in context.nodes:
        if node.lower == "it":
            mentions.append(Phrase(context, node, node.index, node.index + 1))
        if _is_nominal(node):
            mentions += _phrases(node, context)
        elif node.is_clause and node.relation in _MAIN_CLAUSES and node.sentence in in_reach:
            mentions.append(Phrase(context, node, *clause_span(node, context), is_clause=True))
    return _in_order(mentions)


def from_given(context: Context, given: Iterable[tuple[Markable, int]]) -> list[Phrase]:
    """The given spans, each with its head in the context's trees, in the same order."""
    mentions = []
    for mention, head in given:
        node = context.nodes[head]
        inside = [child for child in node.children if mention.start <= child.index < mention.end]
        is_clause = node.is_clause and (
            node.upos in ("VERB", "AUX") or any(child.relation == "cop" for child in inside)
        )
        conjoined = not is_clause and any(child.relation == "conj" for child in inside)
        mentions.append(
            Phrase(
                context,
                node,
                mention.start,
                mention.end,
                is_coordination=conjoined,
                is_clause=is_clause,
            )
        )
    propose_antecedents(mentions)
    return mentions


def _in_order(mentions: Iterable[Phrase]) -> list[Phrase]:
    """One for each span. Of two that cross, which brackets cannot write, the later is left out."""
    ordered: list[Phrase] = []
    around: list[Phrase] = []
    for mention in sorted(mentions, key=lambda m: (m.start, -m.end)):
        while around and around[-1].end <= mention.start:
            around.pop()
        if not around or (mention.end, -mention.start) < (around[-1].end, -around[-1].start):
            ordered.append(mention)
            around.append(mention)
    propose_antecedents(ordered)
    return ordered


def _phrases(node: Node, context: Context) -> Iterator[Phrase]:
    start, end = _phrase_span(node, context) if node.children else (node.index, node.index + 1)
    # "a nurse and a porter", but not "he is a nurse and she is a porter"
    conjuncts = [
        c
        for c in node.children
        if c.relation == "conj" and c.index > node.index and not c.is_clause
    ]
    if conjuncts:
        whole = _trimmed(context, start, max(end, conjuncts[-1].last + 1), node)
        _, end = _trimmed(context, start, max(min(end, conjuncts[0].first), node.index + 1), node)
    if node.lower != "it":
        yield Phrase(context, node, start, end)
    if conjuncts:
        yield Phrase(context, node, *whole, is_coordination=True)


def _is_nominal(node: Node) -> bool:
    if node.upos in _NOUNS:
        # Neither the "who" of "the cook who left" nor the "there" of "there is" refers.
        is_nominal = "PronType=Rel" not in node.feats and node.xpos != "EX"
    elif node.upos == "ADV":  # The tagger takes the subject of "Neither came" for one.
        is_nominal = node.lower in PRO_ADVERBS or node.relation.startswith("nsubj")
    elif node.upos in _STAND_ALONE and node.relation.startswith(_ARGUMENTS):
        is_nominal = True
    else:
        is_nominal = bool(node.children and node.child("det", "nmod:poss"))
    return is_nominal and not node.relation.startswith(_PARTS_OF_A_WORD)


def _phrase_span(head: Node, context: Context) -> tuple[int, int]:
    """The head with its modifiers: without its preposition, its copula or an apposition."""
    copula = head.child("cop")
    edge = copula.index if copula and copula.index < head.index else -1
    start, end = head.index, head.index + 1
    for child in head.children:
        if (child.relation in _INSIDE and child.first > edge) or child.xpos == "POS":
            start, end = min(start, child.first), max(end, child.last + 1)
    return _trimmed(context, start, end, head)


def clause_span(head: Node, context: Context) -> tuple[int, int]:
    """The clause without its conjunction or the clauses that are joined to it."""
    start, end = head.index, head.index + 1
    for child in head.children:
        if child.relation not in ("cc", "conj", "parataxis", "discourse", "punct"):
            start, end = min(start, child.first), max(end, child.last + 1)
    return _trimmed(context, start, end, head)


def _trimmed(context: Context, start: int, end: int, head: Node) -> tuple[int, int]:
    """Without punctuation at its edges, except to close a bracket or quotation that it opens."""
    nodes = context.nodes
    while start < head.index and nodes[start].upos == "PUNCT":
        start += 1
    while end > head.index + 1 and nodes[end - 1].upos == "PUNCT":
        end -= 1
    if end < context.sentences[head.sentence].end and (mark := nodes[end].form) in _CLOSING:
        end += sum(_CLOSERS.get(word.form, word.form) == mark for word in nodes[start:end]) % 2
    return start, end
