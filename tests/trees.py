"""Small parsed documents, written as `form/TAG/head/relation` with a line to each sentence."""

from antecede.corpus.reading import read_string

UPOS = {
    **dict.fromkeys(["NN", "NNS"], "NOUN"),
    **dict.fromkeys(["NNP", "NNPS"], "PROPN"),
    **dict.fromkeys(["PRP", "PRP$", "WP", "EX"], "PRON"),
    **dict.fromkeys(["VB", "VBD", "VBZ", "VBP", "VBG", "VBN"], "VERB"),
    **dict.fromkeys(["JJ", "JJS"], "ADJ"),
    **dict.fromkeys([".", ",", "``", "''"], "PUNCT"),
    **{"DT": "DET", "IN": "ADP", "CC": "CCONJ", "TO": "PART", "RB": "ADV", "CD": "NUM"},
}
LEMMAS = {"is": "be", "was": "be", "were": "be", "said": "say", "believed": "believe"}


def conllu(text):
    """A line that begins with # is kept, and a fifth part of a word is its MISC column."""
    lines = []
    for sentence in map(str.strip, text.strip().splitlines()):
        if sentence.startswith("#"):
            lines.append(sentence)
            continue
        for number, word in enumerate(sentence.split(), 1):
            form, tag, head, relation, *misc = word.split("/", 4)
            upos = "AUX" if relation in ("cop", "aux", "aux:pass") else UPOS[tag]
            lemma = LEMMAS.get(form, form.lower().removesuffix("s" if tag == "NNS" else ""))
            columns = [number, form, lemma, upos, tag, "_", head, relation, "_", *(misc or "_")]
            lines.append("\t".join(map(str, columns)))
        lines.append("")
    return "\n".join(lines) + "\n"


def parsed(text):
    return next(read_string(conllu(text), "story.conllu"))


STORY = conllu("""
    # newdoc id = story
    # global.Entity = eid-etype-head-other
    # newpar
    # speaker = Ivy
    The/DT/2/det/Entity=(e1-person-2 vet/NN/3/nsubj/Entity=e1) met/VBD/0/root \
    Sam/NNP/3/obj/Entity=(e2-person-1)|SpaceAfter=No ././3/punct
    They/PRP/2/nsubj/Entity=(e3-person-1)|SplitAnte=e1<e3,e2<e3 saw/VBD/0/root \
    her/PRP$/4/nmod:poss/Entity=(e4-object-2(e1-person-1) van/NN/2/obj/Entity=e4) ././2/punct
    It/PRP/3/expl was/VBD/3/aux raining/VBG/0/root on/IN/6/case \
    the/DT/6/det/Bridge=e4<e5|Entity=(e5-object-2 roof/NN/3/obl/Entity=e5) ././3/punct
""")
