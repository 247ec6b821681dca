"""Tell a file's format from its start and its name."""

import re
from itertools import islice
from pathlib import PurePath

from antecede.corpus.builder import COMPRESSED
from antecede.corpus.formats import captions, html, markdown
from antecede.corpus.records import tables
from antecede.corpus.records.json_objects import Found, JsonObject, records

_JSON = re.compile(r'(\[\s*)?\{\s*"')
_CONLL_2012_ROW = re.compile(r"\S+\s+[0-9]+\s+[0-9]+\s+\S+\s.*[-_)0-9]$")
_NARROW_ROW = re.compile(r"(\S+\s+)?[0-9]+\s+\S+\s+([-_]|[(|)0-9]*[()][(|)0-9]*)$")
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
    if found := of_records(start, suffix, text_field):
        return found
    for name, module in _MARKUP.items():
        if suffix not in _BY_SUFFIX and module.recognises(start, suffix):
            return name
    if re.match(r"<(\?xml|!DOCTYPE (?!html)|mmax_project|gnomedoc)", start):
        return "mmax2" if "<mmax_project" in start else "mas-xml"
    default = "csv" if text_field and suffix not in _PROSE else "text"
    return _of_columns(start) or _BY_SUFFIX.get(suffix, default)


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


def _of_columns(start: str) -> str | None:
    lines = [line.strip() for line in islice(filter(str.strip, start.splitlines()), 200)]
    if any(re.match(r"#\s*begin document", line) for line in lines[:20]):
        return "conll-2012"
    if any(line.startswith("# global.columns") and "IDENTITY" in line for line in lines):
        return "conll-ua"
    rows = [line for line in lines if not line.startswith("#")][:5]
    if rows and all(map(_CONLL_2012_ROW.match, rows)) and rows[0].split()[2] == "0":
        return "conll-2012"
    if len(rows) > 2 and all(map(_NARROW_ROW.match, rows)):
        return "conll-2012"
    numbered = [row for row in rows if re.match(r"[0-9]+([-.][0-9]+)?[ \t]", row)]
    if rows and rows[0] in numbered and any(" _ " in row or "\t_\t" in row for row in numbered):
        widths = [len(row.split("\t") if "\t" in row else row.split()) for row in numbered]
        return "conll-ua" if min(widths) > 10 else "conllu"
    if any(re.match(r"# (newdoc\b|sent_id\s*=|global\.Entity\s*=)", line) for line in lines[:20]):
        return "conllu"
    return None
