"""Tiny files with the names that the manual's examples use without showing them."""

import gzip
import io
import json
import zipfile
from itertools import count

import toy_corpus
from places import ROOT, STORED

from antecede.resolver.training.split.labelled_plurals import checksum

STORY = "Ida Holm met Tom at the pier. She was late, so they took a taxi.\n"
PARAGRAPH = "Ida Holm bought the boat. She said that it was heavy."
BOOK = (
    f"{STORY}\nSusan met Robert at the pier. The two became friends.\n\n" + f"{PARAGRAPH}\n\n" * 14
)
MARKED = "[Ida]#1 met [[her]#1 brother]#2. [It]:expletive was late, so [he]#2 left.\n"
TOY = toy_corpus.document(20)

VARIABLES = {"gum": "gum", "codi": "corpus", "everyday": "package/everyday"}
VARIABLES |= {"gumbridge": "CORPORA/gumbridge", "ontogum": "corpus"}
"""What they hold in a page that does not set them."""
PLACEHOLDERS = {"COMMAND": "resolve", "PATH": "corpus/test", "SETTING": "raw-text"}
PLACEHOLDERS |= {"TASK": "pronoun", "NAME": "hobbs"}


def _docx():
    space = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
    body = f"<w:body><w:p><w:r><w:t>{STORY}</w:t></w:r></w:p></w:body>"
    with zipfile.ZipFile(data := io.BytesIO(), "w") as file:
        file.writestr("word/document.xml", f'<w:document xmlns:w="{space}">{body}</w:document>')
    return data.getvalue()


def _corpus(name, suffix, document, train):
    parts = {"train": range(train), "dev": [train], "test": [train + 1]}
    return {
        f"{name}/{part}/toy{number}{suffix}": document(number)
        for part, numbers in parts.items()
        for number in numbers
    }


def _scene(number):
    """Its *it* is an expletive if the number is even."""
    found = (toy_corpus.document(n, scenes=1) for n in count(100 * number))
    return next(own for own in found if ("expl" in own) != number % 2)


def _bridged(number):
    """In WebAnno, as GUMBridge is."""
    words = f"{[*toy_corpus.NAMES][number % 6]} bought a car but the roof leaked .".split()
    marks = dict.fromkeys([2, 3], "object[1]\t_\t_") | dict.fromkeys([5, 6], "object[2]\t_\t_")
    marks |= {0: "person\t_\t_", 2: "object[1]\tbridge:entity-meronomy\t1-6[2_1]"}
    lines = ["#FORMAT=WebAnno TSV 3.2", "#T_SP=webanno.custom.Referent|entity"]
    lines += ["#T_RL=webanno.custom.Coref|type|BT_webanno.custom.Referent\n\n"]
    for n, word in enumerate(words):
        start, mark = sum(map(len, words[:n])) + n, marks.get(n, "_\t_\t_")
        lines.append(f"1-{n + 1}\t{start}-{start + len(word)}\t{word}\t{mark}")
    return "\n".join(lines) + "\n"


def _litbank():
    words, marks = '" I left , " said Susan .'.split(), {1: "(7)", 6: "(7)"}
    rows = (f"tale 0 {n} {word} {'_ ' * 8}{marks.get(n, '-')}" for n, word in enumerate(words))
    return "\n".join(["#begin document (tale); part 0", *rows, "", "#end document\n"])


def _tne():
    phrases = [{"id": f"np{n}", "first_char": 8 * n, "last_char": 8 * n + 3} for n in range(2)]
    links = {"coref": [{"members": ["np0", "np1"]}], "np_relations": []}
    name = (ROOT / "rebuild/articles.txt").read_text().split()[0]
    return json.dumps({"id": name, "text": "Ida saw Ida.", "nps": phrases, **links}).encode()


def _table(*rows):
    return "".join("\t".join(map(str, row)) + "\n" for row in rows)


_WORDNET = {
    **{f"{kind}.{part}": "" for kind in ("data", "index") for part in ("adj", "adv", "verb")},
    **dict.fromkeys(["adj.exc", "adv.exc", "index.sense"], ""),
    "lexnames": "00 noun.artifact 1\n",
    "data.noun": "00000000 00 n 01 boat 0 000 | it floats\n",
    "index.noun": "boat n 1 0 1 0 00000000\n",
    "noun.exc": "geese goose\n",
    "verb.exc": "bought buy\n",
}
_CORPORA = {
    **_corpus("gum", ".conllu", _scene, train=2),
    **_corpus("gumbridge", ".tsv", _bridged, train=5),
    "ewt/train.conllu": _scene(22),
    "litbank/tale.conll": _litbank(),
    "litbank-quotations/tale.ann": "QUOTE\tQ1\t0\t0\t0\t4\tx\nATTRIB\tQ1\tSusan-0\n",
    "gap/gap-development.tsv": _table(
        "ID Text Pronoun Pronoun-offset A A-offset A-coref B B-offset B-coref URL".split(),
        ["a", "Susan met Robert. He left.", "He", 18, "Susan", 0, "FALSE", "Robert", 10, "TRUE", 0],
    ),
    "tne/train.jsonl.gz": gzip.compress(_tne()),
    "text/books-1.txt": BOOK,
    "gender-number/gender.data.gz": gzip.compress(b"boat\t1 9 90 2\nida !\t1 90 2 3\n"),
    **{f"wordnet/corpora/wordnet/{name}": text for name, text in _WORDNET.items()},
    "novels/Tale/novel_text.txt": '"I am cold," said Susan.',
    "novels/Tale/character_info.csv": "Main Name,Aliases\nSusan,['Susan']\n",
    "novels/Tale/quotation_info.csv": 'quoteByteSpans,speaker\n"[[1, 11]]",Susan\n',
}
_PACKAGE = {
    "plurals.tsv": _table([checksum(STORY[:50]), len(STORY), checksum(STORY), "47=0+13"]),
    "everyday/real.tsv": _table(
        "id split source document start end checksum marks members".split(),
        ["a", "train", "text", "books-1:0", 0, 43, checksum(STORY[:43]), "0[ 8]#1 30[ 33]#1", ""],
    ),
    "everyday/train/written.marked": "".join(map(toy_corpus.report, range(3))),
    "everyday/dev/written.marked": MARKED,
}
"""The package's own data, which is too long to train on here, or is places in the real texts."""

FILES = {
    **dict.fromkeys("story.txt novel.txt notes/a.txt more/a.txt".split(), STORY),
    "books/a.txt": BOOK,
    **dict.fromkeys(["corrected/a.marked", "ann.marked", "bo.marked"], MARKED),
    **dict.fromkeys(["annotated.conllu", "OTHER_CORPUS/a.conllu"], TOY),
    **dict.fromkeys(["mine.conllu", "theirs.conllu"], _scene(11)),
    **_corpus("gum", ".conllu", _scene, train=10),
    "gum/dev/GUM_news_iodine.conllu": _scene(21),
    **_corpus("corpus", ".conllu", _scene, train=3),
    **{f"CORPORA/{path}": text for path, text in _CORPORA.items()},
    **{f"package/{path}": text for path, text in _PACKAGE.items()},
    "notes.jsonl": json.dumps({"text": STORY, "chunks": [[0, 29], [30, 64]]}) + "\n",
    "result.json": (STORED / "result-format-1.json").read_bytes(),
    "web1t/4gm-0000": "said it was late\t400\n",
    "czech.txt": "Mr. Dvořák left.\n".encode("cp1250"),
    "report.docx": _docx(),
}


def write_into(folder):
    for name, content in FILES.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
