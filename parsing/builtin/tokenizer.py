"""Cut text into tokens, as the Universal Dependencies treebanks of English do."""

import re

from antecede.corpus.prose.english import OPENERS, any_of, is_word
from antecede.parsing.spelling import EMOJI

Offsets = list[tuple[int, int]]


CLOSING_ABBREVIATIONS = "Ave Blvd Bros Co Corp Dept Esq Inc Jr Ltd Rd Sr St etc"
"""Those that often end a sentence, whose stop they then share."""
TITLE = any_of(
    "Adm Capt Col Dr Drs Fr Gen Gov Hon Lt Maj Messrs Mr Mrs Ms Mt Mx Pres Prof Rep Rev Sen Sgt "
    "MR MRS DR mr mrs"
)
_ABBREVIATION = any_of(
    f"{CLOSING_ABBREVIATIONS} {TITLE} Ft INC LTD dr Jan Feb Apr Aug Sept? Oct Nov Dec "
    r"Calif Fla Ph\.D al approx ca cf ext pp vs? [Vv]ol"
)
_NUMBERED = any_of("[Nn]os? [Ff]igs? Art Ch Sec Mar Jun Jul [cp]")
"""Abbreviations only before a number: "No. 5"."""
OPENER = any_of(OPENERS)
"""Before one of these, a stop has ended a sentence: "vitamin D. It helps"."""
_TYPED_OPENER = any_of(
    f"{OPENERS.lower()} all also am anyway are because can could did do dont every everyone "
    "everything great had has have hes im is ive just later maybe most never nobody not nothing "
    "now ok one please shes should since some someone still thanks thats very was were where "
    "which while who why will would yes [a-z]{3,20}(?:ed|ly)"
)
_GLUED = re.compile(rf"\.(?={_TYPED_OPENER}(?![\w@/(=-]|\.\w))")
"""A stop that may lack only its space: "a lamp.it broke", but not "notes.txt"."""
_COUNTRY = re.compile(r"(?![hw]e)[a-z]{2}\b")
"""After what is no English word, two letters end an address: "corriere.it"."""
_BEFORE_A_STOP = re.compile(r"(?<![\w.@/\\])\w+\Z")
_SUFFIX = any_of("COM CSV DOCX? EXE GIF HTML? JPE?G JS MD MP[34] NET ORG PDF PNG TXT XLSX? XML ZIP")
_PREFIX = any_of(
    "anti bi co counter cross de e ex extra hyper inter intra macro micro mid mini mis multi neo "
    "non over pan post pre pro pseudo quasi re semi sub super trans tri ultra un vice x"
)
_NEGATED = any_of("ai are ca could did does do had has have is should was were wo would")
_CLITIC = any_of("s m d re ve ll")
_CITATION = (
    r"\[\d{1,3}(?:[-–,] ?\d{1,3}){0,20}\]|(?<=\S)\[[a-z]\](?!\w)|\[(?:note|nb) \d{1,3}\]"
    r"|\[(?:[a-z]{1,20} ){1,3}needed\]|\[(?:who|when|which|where|why|by whom)\?\]|\[edit\]"
)
SILENT = re.compile(f"{EMOJI.pattern}|{_CITATION}")
"""Emoji and citation marks, which say nothing of syntax."""

_PART = r"[^\W_]{1,200}"
"""Every repetition is bounded, so that a long run without spaces takes no quadratic time."""
_TOKENS = (
    r"(?i:can(?=not\b)|gon(?=na\b)|wan(?=na\b)|got(?=ta\b))",
    # Contractions without their apostrophe: "dont", "im", "thats".
    rf"(?i:{_NEGATED}(?=nt\b)|(?:he|she|that|there|what)(?=s\b)|(?:they|you)(?=[rv]e\b))",
    r"[Ii](?=m\b|ve\b)",
    r"[A-Za-z]{1,200}(?= |, )",  # Most words end here.
    r"(?:[a-z]{2,10}://|www\.)[^\s<>\"]{0,200}[\w/]",
    r"[\w.+-]{1,64}@\w[\w-]{0,63}(?:\.[a-z0-9-]{1,63}){1,5}",
    r"(?:[A-Za-z]\.){2,9}(?![a-z])|[A-Z](?:\.[A-Z]){1,9}\b",
    rf"{_ABBREVIATION}\.(?![.a-z])|{_NUMBERED}\.(?= ?\d)",
    rf"[A-HJ-Z]\.(?! ?{OPENER}\b(?!\.))(?= ?[^\W\d_])",
    rf"(?i:{_PART}(?=n't\b)|n't\b|(?<=[\w.])'{_CLITIC}\b|'(?:em|til)\b|[bw]/[co]\b)",
    r"'\d\ds?\b|\d{1,2}/\d{1,2}(?:/\d{2,4})?\b|\d{3,4}(?:-\d{2,4}){2}\b",
    r"\d{1,20}(?:[.,:]\d{1,20}){0,9}(?=(?i:[ap]\.?m|[ckm]?m|[km]?g|[kmg]b|ft|lbs?|mph|ml|oz)\b)",
    r"[A-Za-z]?\d{1,20}(?:[.,:]\d{1,20}){1,9}|(?<![\w.])\.\d{1,20}",
    # A word, with what holds together inside it: "re-use", "O'Neil", "AT&T", "notes.txt".
    rf"(?:(?i:{_PREFIX})-(?=[^\W\d_])|[@#](?=[A-Za-z]))?{_PART}"
    rf"(?:(?:_|(?<=[A-Z])&|'(?!(?i:{_CLITIC})\b)|\.(?=[a-z]|{_SUFFIX}\b)){_PART}){{0,9}}",
    r"[:;=]-?[()DP](?![\w(])(?<!\w[:;][()])|<3\b",
    r"\.{2,200}|[?!]{1,200}|-{2,200}|\*{2,200}|_{2,200}|={2,200}|''|``|\S",
)
_TOKEN = re.compile(rf"\s*(?:(?P<silent>{SILENT.pattern})|({'|'.join(_TOKENS)}))")
_PIECE = re.compile(r"\S+")


def _parted(stop: re.Match[str]) -> str:
    """A stop between two sentences becomes a mark that no word holds."""
    before = _BEFORE_A_STOP.search(stop.string, max(stop.start() - 30, 0), stop.start())
    if not before or re.fullmatch(_ABBREVIATION, word := before[0]):
        return "."
    is_country = _COUNTRY.match(stop.string, stop.end())
    return "." if is_country and not (word.isdigit() or word.istitle() or is_word(word)) else "|"


def tokenize(text: str) -> tuple[Offsets, set[int]]:
    """Where each token is, and where those start that are `SILENT`."""
    offsets, silent = [], set[int]()
    for token in _TOKEN.finditer(_GLUED.sub(_parted, text.rstrip())):
        if token.lastgroup:
            pieces = [piece.span() for piece in _PIECE.finditer(text, *token.span())]
            offsets += pieces
            silent.update(start for start, _ in pieces)
        else:
            offsets.append(token.span(2))
    return offsets, silent
