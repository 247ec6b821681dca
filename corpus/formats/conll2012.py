"""CoNLL-2012, the format of OntoNotes and LitBank. Each part is a document."""

import re
from collections.abc import Iterable, Iterator
from itertools import accumulate, chain, count

from antecede.corpus import limits
from antecede.corpus.builder import DocumentBuilder, name_after
from antecede.corpus.document import Document, Markable, text_order
from antecede.corpus.errors import InputError
from antecede.corpus.formats.parts.brackets import OpenBrackets, brackets_by_word
from antecede.corpus.formats.parts.rows import Row, one_line
from antecede.corpus.formats.parts.sentence_breaks import find_sentences, warn_of_crossing

_BEGIN = re.compile(r"#\s*begin document\s*(?:\((.*)\)|([^;]*))\s*;?\s*(?:part\s+([0-9]{1,9}))?")
_BRACKET = re.compile(r"\(([^()|]+)(\))?|([^()|]+)\)")
_BLANK = ("-", "_", "")
_WORD, _TAG, _TREE, _SPEAKER = 3, 4, 5, 9
_NARROW = 4
"""So few columns cannot be the standard ones: name, part, number, word and coreference."""


def read(lines: Iterable[str], source: str) -> Iterator[Document]:
    part: _Part | None = None
    unnamed = count(1)
    for number, line in _with_headers(lines):
        stripped = line.strip(" \t\ufeff")
        if _is_row(stripped):
            if part is None:
                raise InputError.at(
                    source,
                    number,
                    'this line is outside any document. Put "#begin document (name); part 0" '
                    "before it.",
                )
            part.add_row(number, _columns(line))
            continue
        if part:
            part.end_block()
        if begin := _BEGIN.match(stripped):
            if part:
                break
            name = (begin[1] or begin[2] or "").strip()
            name = name or name_after(source, 1 if begin[3] else next(unnamed))
            part = _Part(name, begin[3] or "", source, number)
        elif part and re.match(r"#\s*end document", stripped):
            yield part.finish()
            part = None
    if part:
        raise InputError.at(
            source,
            part.line,
            'this document has no "#end document". The file may have been cut off; if not, add it.',
        )


def _is_row(line: str) -> bool:
    return bool(line) and not line.startswith("#")


def _with_headers(lines: Iterable[str]) -> Iterator[tuple[int, str]]:
    """Some tools leave the headers out. The first two columns still name each part."""
    numbered = ((number, line.rstrip("\r\n")) for number, line in enumerate(lines, 1))
    header, number = "", 0
    for number, line in numbered:
        stripped = line.strip(" \t\ufeff")
        if _BEGIN.match(stripped):
            yield from [(number, "#end document"), (number, line)]
            yield from numbered
            return
        if _is_row(stripped):
            columns = stripped.split()
            named = "({}); part {}".format(*columns) if len(columns) > _NARROW else ""
            if not header or (named and header != f"#begin document {named}"):
                header = f"#begin document {named}"
                yield from [(number, "#end document"), (number, header)]
        yield number, line
    yield number, "#end document"


def _columns(line: str) -> list[str]:
    columns = line.strip(" \t").split("\t") if "\t" in line else line.split()
    # LitBank leaves the last column empty where there is no mention.
    return [column.strip(" ") for column in columns] + [""] * (
        len(columns) > _NARROW and line.rstrip(" ").endswith("_\t")
    )


class _Part:
    def __init__(self, name: str, part: str, source: str, line: int) -> None:
        identifier = f"{name}_{int(part)}" if int(part or 0) else name
        self.builder = DocumentBuilder(identifier, source, "conll-2012")
        self.document = self.builder.document
        self.document.metadata = {"name": name, "part": part}
        self.open: OpenBrackets[int] = OpenBrackets(source)
        self.source, self.line = source, line
        self.rows: list[Row] = []
        self.narrow: list[list[Row]] = []
        """Blocks that wait for the whole part to show which column holds the words."""
        self.characters = 0
        self.tags: list[str] = []

    def add_row(self, line: int, columns: list[str]) -> None:
        if self.rows and _counts_anew(columns, self.rows[-1][1], self.rows[0][1]):
            self.end_block()
        self.rows.append((line, columns))
        if len(columns) > _NARROW and len(self.rows) > limits.SENTENCE_WORDS:
            raise limits.long_sentence(self.source, self.rows[0][0])
        if len(columns) <= _NARROW:
            self.characters += len(columns[-2:][0]) + 1
            limits.check_length(self.characters, self.document.id, self.source, line)

    def end_block(self) -> None:
        rows, self.rows = self.rows, []
        if any(len(columns) > _NARROW for _, columns in rows):
            self._add_narrow()
            self._add_sentence(rows, _WORD)
        elif rows:
            self.narrow.append(rows)

    def _add_narrow(self) -> None:
        blocks, self.narrow = self.narrow, []
        column = _word_column([columns for _, columns in chain(*blocks)])
        if len(blocks) == 1 and not self.builder.forms:
            forms = [_form(columns, column) for _, columns in blocks[0]]
            blocks = [blocks[0][start:end] for start, end in find_sentences(forms)]
        for rows in blocks:
            self._add_sentence(rows, column)

    def _add_sentence(self, rows: list[Row], word_column: int | None) -> None:
        width = max(2, *(len(columns) for _, columns in rows))
        for line, columns in rows:
            if len(columns) == width - 1 > _SPEAKER and columns[-1] == "_":
                columns.append("")
            if len(columns) < width:
                raise InputError.at(
                    self.source,
                    line,
                    f"this line has {len(columns)} columns where {width} are needed. It may have "
                    'been cut off. Write "-" in an empty column.',
                )
            index = self.builder.add_word(_form(columns, word_column))
            if width > _NARROW:
                self.builder.extras["row"][index] = "\t".join(columns[:3] + columns[4:-1])
            has_tag = width > _TAG + 1 and columns[_TAG] not in _BLANK
            self.tags.append(columns[_TAG] if has_tag else "_")
            self._read_brackets(columns[-1], index, line)
        sentence = self.builder.end_sentence(rows[0][0])
        if width > _SPEAKER + 1 and rows[0][1][_SPEAKER] not in _BLANK:
            sentence.speaker = rows[0][1][_SPEAKER]
        if width > _TREE + 1 and any("(" in columns[_TREE] for _, columns in rows):
            self._check_tree("".join(columns[_TREE] for _, columns in rows), rows[0][0])

    def _read_brackets(self, value: str, index: int, line: int) -> None:
        if value in _BLANK:
            self.document.metadata.setdefault("blank", value)
            return
        if _BRACKET.sub("", value).strip("|"):
            raise InputError.at(
                self.source,
                line,
                f'the last column should hold coreference, such as "(1", "1)" or "-", and not '
                f'"{value}". The line may have been cut off.',
            )
        for opening, single, closing in _BRACKET.findall(value):
            if opening:
                self.open.open(opening, index, line)
            if single or closing:
                start = self.open.close(opening or closing, line)
                self.document.mentions.append(Markable(((start, index + 1),), opening or closing))

    def _check_tree(self, brackets: str, line: int) -> None:
        depths = [*accumulate(1 if sign == "(" else -1 for sign in brackets if sign in "()")]
        if depths[-1] or min(depths[:-1]) < 1:
            message = "the brackets of this sentence's tree do not balance. Correct column 6."
            raise InputError.at(self.source, line, message)
        if max(depths) >= limits.NESTING:
            raise InputError.at(
                self.source,
                line,
                f"this sentence's tree is more than {limits.NESTING} levels deep, which is the "
                "limit. Split the sentence.",
            )

    def finish(self) -> Document:
        self._add_narrow()
        self.open.finish()
        self.document.mentions.sort(key=text_order)
        return self.builder.finish(xpos=self.tags)


def _counts_anew(*rows: list[str]) -> bool:
    """Where blank lines are missing, a word's number goes back to that of a sentence's first."""
    own, last, first = ((row[2] if len(row) > _NARROW else "".join(row[-3:-2])) for row in rows)
    return own == first != last and own in ("0", "1") and last.isdigit()


def _word_column(rows: list[list[str]]) -> int | None:
    """The last that holds neither numbers nor one name. A response may have no words at all."""
    columns = [set(cells) for cells in zip(*(row[:-1] for row in rows if row[1:]), strict=False)]
    for place, cells in reversed([*enumerate(columns)]):
        if (place or len(cells) > 1) and not all(map(str.isdigit, cells)):
            return place
    return None


def _form(columns: list[str], place: int | None) -> str:
    return "_" if place is None or place >= len(columns) else columns[place] or "_"


def write(document: Document, position: int = 0) -> str:
    document = document.without_empty_nodes()
    warn_of_crossing(document, "CoNLL-2012")
    own = document.metadata if document.format == "conll-2012" else {}
    name, part = own.get("name", one_line(document.id)), own.get("part", "000")
    entities = document.entities()
    keep_labels = all(re.fullmatch("[0-9]+", entity) for entity in entities)
    brackets = brackets_by_word(
        ((mention.start, mention.end), entity if keep_labels else str(number))
        for number, (entity, mentions) in enumerate(entities.items())
        for mention in mentions
    )
    lines = [f"#begin document ({name});" + f" part {part}" * bool(part)]
    rows = document.words.extras.get("row", {}) if own else {}
    forms, tags = document.words.form.tolist(), document.words.xpos.tolist()
    for sentence in document.sentences:
        for index in range(sentence.start, sentence.end):
            if index in rows:
                columns = rows[index].split("\t")
            else:
                tag, speaker = tags[index].replace("_", "-"), _cell(sentence.speaker)
                columns = [_cell(name).lstrip("#") or "-", "0", str(index - sentence.start)]
                columns += [_cell(tag), "*", "-", "-", "-", speaker, "*"]
            columns.insert(3, forms[index] if own else _cell(forms[index]))
            found = brackets[index].spelled(str, str) if index in brackets else []
            lines.append("\t".join([*columns, "|".join(found) or own.get("blank", "-")]))
        lines.append("")
    return "\n".join([*lines, "#end document\n"])


def _cell(value: str) -> str:
    return "_".join(value.split()) or "-"
