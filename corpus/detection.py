"""Tell a file's format from its start and its name."""

import re
from itertools import islice, pairwise
from pathlib import PurePath

from antecede.corpus.builder import COMPRESSED
from antecede.corpus.formats import captions, html, mail, markdown, marked
from antecede.corpus.records import tables
from antecede.corpus.records.json_objects import Found, JsonObject, records

_JSON = re.compile(r'(\[\s*)?\{\s*"')
_CHAINS = r"([-_]|[|0-9]*[()][(|)0-9]*)"
_CONLL_2012_ROW = re.compile(rf"\S+\s+[0-9]+\s+(?P<number>[0-9]+)\s+\S+\s(.*\s)?{_CHAINS}$")
_NARROW_ROW = re.compile(rf"(\S+\s+)?(?P<number>[0-9]+)\s+\S+\s+{_CHAINS}$")
_WORD_NUMBER = re.compile(r"[0-9]+([-.][0-9]+)?\s")
_HEAD = re.compile("[0-9]+|_")
_MARKUP = {"captions": captions, "html": html, "markdown": markdown}
_BY_SUFFIX = {
    ".conllu": "conllu",
    ".conllua": "conll-ua",
    ".csv": "csv",
    ".tsv": "csv",
    ".json": "jsonl",
    ".jsonl": "jsonl",
    ".ndjson": "jsonl",
    ".jsonlines": "jsonlines",
}
MARKUP_SUFFIXES = (".md", ".markdown", ".html", ".htm", ".xhtml", ".srt", ".vtt")
_PROSE = (".txt", ".text", ".rst", *MARKUP_SUFFIXES)


def uncompressed(path: PurePath) -> PurePath:
    return path.with_suffix("") if path.suffix.lower() in COMPRESSED else path


def suffix_of(name: str | PurePath) -> str:
    """In lower case, and under any compression: `.json` for `all.JSON.gz`."""
    return uncompressed(PurePath(name)).suffix.lower()


def detect(start: str, source: str, text_field: str | None = None) -> str:
    """The format that the content shows. A file's name counts where the content does not."""
    start, suffix = start[:200_000].lstrip("\ufeff").lstrip(), suffix_of(source)
    if start.startswith("#FORMAT=WebAnno TSV"):
        return "webanno"
    if suffix == ".marked" or marked.recognises(start):
        return "marked"
    if mail.recognises(start, suffix):
        return "email"
    if found := of_records(start, suffix, text_field):
        return found
    for name, module in _MARKUP.items():
        if suffix not in _BY_SUFFIX and module.recognises(start, suffix):
            return name
    if re.match(r"<(\?xml|!DOCTYPE (?!html)|mmax_project|gnomedoc)", start):
        return "mmax2" if "<mmax_project" in start else "mas-xml"
    default = "csv" if text_field and suffix not in _PROSE else "text"
    return _of_columns(start, suffix) or _BY_SUFFIX.get(suffix, default)


def of_records(start: str, suffix: str, text_field: str | None) -> str | None:
    """The formats that show in a line or two, so that a pipe need not send more."""
    if _JSON.match(start):
        first = next((item for item in records([start], "") if isinstance(item, Found)), None)
        if first and (first.record.keys() & {"text", "sentences", text_field} or not suffix):
            return of_record(first.record, text_field)
        if suffix not in _PROSE or len(start.partition("\n")[0]) > 10_000:
            return "jsonl"
    return "csv" if suffix not in _PROSE and tables.recognises(start, text_field) else None


def of_record(record: JsonObject, text_field: str | None) -> str:
    keys = record.keys()
    if text_field in keys:
        return "jsonl"
    if {"format", "mentions", "entities"} <= keys:
        return "json"
    annotated = "text" not in keys or keys & {"clusters", "mention_clusters", "subtoken_map"}
    return "jsonlines" if "sentences" in keys and annotated else "jsonl"


def _of_columns(start: str, suffix: str) -> str | None:
    """A list, an exercise or a heading may look like one row, but not like a format's columns."""
    lines = [line.strip() for line in islice(filter(str.strip, start.splitlines()), 200)]
    rows = [line for line in lines if not line.startswith("#")][:5]
    has_chains = any(re.search(rf"\s{_CHAINS}$", row[-200:]) for row in rows[:1])
    begin = r"#\s*begin document" if has_chains else r"#begin document|#\s*begin document\s*\("
    if any(re.match(begin, line) for line in lines[:20]):
        return "conll-2012"
    if any(line.startswith("# global.columns") and "IDENTITY" in line for line in lines):
        return "conll-ua"
    if _are_words(rows, _CONLL_2012_ROW, "0"):
        return "conll-2012"
    if len(rows) > 2 and _are_words(rows, _NARROW_ROW, "01"):
        # "1 Emma (1815)" is as good a row as any, so a text file must show more.
        is_plain = suffix in ("", *_PROSE) and not all("\t" in row for row in rows)
        return None if is_plain else "conll-2012"
    widths = [width for row in rows if (width := _conllu_width(row))]
    if widths and _WORD_NUMBER.match(rows[0]):
        return "conll-ua" if min(widths) > 10 else "conllu"
    if any(
        re.match(r"# (newdoc|(newdoc id|sent_id|global\.Entity)\s*=.*)$", n) for n in lines[:20]
    ):
        return "conllu"
    return None


def _are_words(rows: list[str], pattern: re.Pattern[str], firsts: str) -> bool:
    """The rows fit the pattern, and their numbers count the words of sentences."""
    numbers = [found["number"] for row in rows if (found := pattern.match(row))]
    if len(numbers) < max(len(rows), 1) or (len(rows) == 1 and "\t" not in rows[0]):
        return False
    counted = all(b == numbers[0] or float(b) == float(a) + 1 for a, b in pairwise(numbers))
    return counted and numbers[0] in tuple(firsts) and len({*numbers}) >= min(len(rows), 2)


def _conllu_width(row: str) -> int:
    """0 unless the row has a word's number, and a head in its seventh column."""
    cells = row.split("\t") if "\t" in row else row.split()
    is_word = _WORD_NUMBER.match(row) and len(cells) >= 8 and _HEAD.fullmatch(cells[6])
    has_misc = len(cells) >= 10 and (cells[9] == "_" or "=" in cells[9])
    return len(cells) if is_word and (has_misc or "\t_\t" in row) else 0
