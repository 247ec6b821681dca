"""Find the files under a path, tell their format from their content, and read them."""

import io
import re
from collections.abc import Iterable, Iterator
from functools import partial
from importlib import import_module
from itertools import islice
from pathlib import Path

from antecede.corpus.collector import collector_paused
from antecede.corpus.decoding import read_text
from antecede.corpus.document import Document
from antecede.corpus.errors import InputError
from antecede.corpus.formats.json_records import records
from antecede.corpus.formats.tables import find_header

# Named, not imported: a command loads only the readers that it needs.
READERS = {
    "text": ("plain", "read"),
    "conllu": ("conllu", "read"),
    "conll-2012": ("conll2012", "read"),
    "conll-ua": ("conllua", "read"),
    "jsonlines": ("jsonlines", "read_record"),
    "dali-plural": ("jsonlines", "read_record"),
    "json": ("native", "read_record"),
    "mmax2": ("mmax2", "read"),
    "mas-xml": ("masxml", "read"),
    "jsonl": ("tables", "read_record"),
    "csv": ("tables", "read_csv"),
}
ALIASES = {
    "txt": "text",
    "conll-u": "conllu",
    "corefud": "conllu",
    "conll": "conll-2012",
    "conll2012": "conll-2012",
    "conllua": "conll-ua",
    "mmax": "mmax2",
    "masxml": "mas-xml",
    "tsv": "csv",
}

_NOT_DOCUMENTS = re.compile(
    r"(?i)(licen[cs]e|readme|copying)(\.\w+)?|.*\.dtd|thumbs\.db|desktop\.ini"
)
_CONLL_2012_ROW = re.compile(r"\S+\s+[0-9]+\s+[0-9]+\s+\S+\s.*[-_)0-9]$")
_BY_SUFFIX = {
    ".conllu": "conllu",
    ".conllua": "conll-ua",
    ".csv": "csv",
    ".tsv": "csv",
    ".json": "jsonl",
    ".jsonl": "jsonl",
    ".jsonlines": "jsonlines",
}


def files_under(path: Path) -> list[Path]:
    """The path itself, or a folder's documents in order of name."""
    if not path.is_dir():
        return [path]
    files = [
        file
        for file in sorted(path.rglob("*"))
        if file.is_file()
        and not _NOT_DOCUMENTS.fullmatch(file.name)
        and not any(part.startswith(".") for part in file.relative_to(path).parts)
    ]
    # The other files beside and below a .mmax file are its words, levels and style sheets.
    projects = {file.parent for file in files if file.suffix == ".mmax"}
    files = [file for file in files if file.suffix == ".mmax" or projects.isdisjoint(file.parents)]
    if not files:
        raise InputError(f"{path}: this folder has no files to read. Check the path.")
    return files


def read_paths(paths: Iterable[Path], format: str | None = None) -> Iterator[Document]:
    for path in paths:
        for file in files_under(path):
            yield from read_string(read_text(file), str(file), format)


def read_string(text: str, source: str, format: str | None = None) -> Iterator[Document]:
    format = ALIASES.get(format or "", format) or detect(text, source)
    if format not in READERS:
        raise InputError(f'"{format}" is not a format. Choose one of: {", ".join(READERS)}.')
    if not text or text.isspace():
        format = "text"
    if format not in ("text", "csv") and "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    module, function = READERS[format]
    read = getattr(import_module(f"antecede.corpus.formats.{module}"), function)
    if function == "read_record":
        numbered = enumerate(records(text, source), 1)
        documents = (read(record, source, line, number) for number, (line, record) in numbered)
    else:
        documents = read(io.StringIO(text, newline=""), source)
    yield from iter(collector_paused()(partial(next, documents, None)), None)


def detect(text: str, source: str) -> str:
    """The format that the content shows. A file's name counts only where the content does not."""
    start = text[:200_000].lstrip()
    if re.match(r'(\[\s*)?\{\s*"', start):
        keys = next(records(text, source))[1].keys()
        if {"format", "mentions", "entities"} <= keys:
            return "json"
        return (
            "jsonlines"
            if {"sentences"} <= keys and ("text" not in keys or "clusters" in keys)
            else "jsonl"
        )
    if re.match(r"<(\?xml|!DOCTYPE (?!html)|mmax_project|gnomedoc)", start):
        return "mmax2" if "<mmax_project" in start else "mas-xml"
    lines = [line.strip() for line in islice(filter(str.strip, start.splitlines()), 200)]
    if any(re.match(r"#\s*begin document", line) for line in lines[:20]):
        return "conll-2012"
    if any(line.startswith("# global.columns") and "IDENTITY" in line for line in lines):
        return "conll-ua"
    rows = [line for line in lines if not line.startswith("#")][:5]
    if rows and all(map(_CONLL_2012_ROW.match, rows)) and rows[0].split()[2] == "0":
        return "conll-2012"
    numbered = [row for row in rows if re.match(r"[0-9]+([-.][0-9]+)?[ \t]", row)]
    if rows and rows[0] in numbered and any(" _ " in row or "\t_\t" in row for row in numbered):
        widths = [len(row.split("\t") if "\t" in row else row.split()) for row in numbered]
        return "conll-ua" if min(widths) > 10 else "conllu"
    if any(re.match(r"# (newdoc\b|sent_id\s*=|global\.Entity\s*=)", line) for line in lines[:20]):
        return "conllu"
    suffix = Path(re.sub(r"\.(gz|bz2|xz)$", "", source)).suffix.lower()
    header = find_header(start)
    if (
        header
        and header[0] == 0
        and len(lines) > 1
        and header[1] in lines[0]
        and header[1] in lines[1]
    ):
        return "csv"
    return _BY_SUFFIX.get(suffix, "text")
