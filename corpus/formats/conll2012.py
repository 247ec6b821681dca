"""CoNLL-2012, the format of OntoNotes and LitBank. Each part is a document."""

import re
from collections.abc import Iterable, Iterator

from antecede.corpus import limits
from antecede.corpus.builder import DocumentBuilder, name_after
from antecede.corpus.document import Document, Mention, text_order
from antecede.corpus.errors import InputError
from antecede.corpus.formats.brackets import Brackets, OpenBrackets, brackets_by_word
from antecede.corpus.formats.rows import Row, one_line

_BEGIN = re.compile(r"#\s*begin document\s*(?:\((.*)\)|([^;]*))\s*;?\s*(?:part\s+([0-9]{1,9}))?")
_BRACKET = re.compile(r"\(([^()|]+)(\))?|([^()|]+)\)")
_BLANK = ("-", "_", "")
_TAG, _TREE, _SPEAKER = 4, 5, 9


def read(lines: Iterable[str], source: str) -> Iterator[Document]:
    text = "".join(lines)
    part: _Part | None = None
    rows: list[Row] = []
    listed = list(enumerate(text.split("\n"), 1))
    for number, line in [*(listed if _BEGIN.search(text) else _with_headers(listed)), (0, "")]:
        stripped = line.strip(" \t\ufeff")
        if stripped and not stripped.startswith("#"):
            if part is None:
                raise InputError.at(
                    source,
                    number,
                    'this line is outside any document. Put "#begin document (name); part 0" '
                    "before it.",
                )
            rows.append((number, _columns(line)))
            continue
        if part and rows:
            part.add_sentence(rows)
            rows = []
        if begin := _BEGIN.match(stripped):
            if part:
                break
            name = (begin[1] or begin[2] or "").strip() or name_after(source)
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


def _with_headers(lines: list[tuple[int, str]]) -> Iterator[tuple[int, str]]:
    """Some tools leave the headers out. The first two columns still name each part."""
    part: list[str] = []
    for number, line in lines:
        if len(columns := line.split()) > 2 and columns[:2] != part and line[0] != "#":
            part = columns[:2]
            yield number, "#end document"
            yield number, f"#begin document ({part[0]}); part {part[1]}"
        yield number, line
    yield len(lines), "#end document"


def _columns(line: str) -> list[str]:
    columns = line.strip(" \t").split("\t") if "\t" in line else line.split()
    # LitBank leaves the last column empty where there is no mention.
    return [column.strip(" ") for column in columns] + [""] * line.rstrip(" ").endswith("_\t")


class _Part:
    def __init__(self, name: str, part: str, source: str, line: int) -> None:
        identifier = f"{name}_{int(part)}" if int(part or 0) else name
        self.builder = DocumentBuilder(identifier, source, "conll-2012")
        self.document = self.builder.document
        self.document.metadata = {"name": name, "part": part}
        self.open: OpenBrackets[int] = OpenBrackets(source)
        self.source, self.line = source, line

    def add_sentence(self, rows: list[Row]) -> None:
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
            word = self.builder.add_word(columns[3] if width > 4 and columns[3] else "_")
            if width > 4:  # A response for the scorer may have only a name and the brackets.
                word.columns["row"] = "\t".join(columns[:3] + columns[4:-1])
            if width > _TAG + 1 and columns[_TAG] not in _BLANK:
                word.xpos = columns[_TAG]
            self._read_brackets(columns[-1], line)
        sentence = self.builder.end_sentence(rows[0][0])
        if width > _SPEAKER + 1 and rows[0][1][_SPEAKER] not in _BLANK:
            sentence.speaker = rows[0][1][_SPEAKER]
        if width > _TREE + 1 and any("(" in columns[_TREE] for _, columns in rows):
            self._check_tree("".join(columns[_TREE] for _, columns in rows), rows[0][0])

    def _read_brackets(self, value: str, line: int) -> None:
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
        index = len(self.document.words) - 1
        for opening, single, closing in _BRACKET.findall(value):
            if opening:
                self.open.open(opening, index, line)
            if single or closing:
                start = self.open.close(opening or closing, line)
                self.document.mentions.append(Mention(((start, index + 1),), opening or closing))

    def _check_tree(self, brackets: str, line: int) -> None:
        from nltk import Tree  # Slow to import, and most files have no trees.

        try:
            too_deep = Tree.fromstring(brackets.replace("*", " * ")).height() > limits.NESTING
        except RecursionError:
            too_deep = True
        except ValueError:
            too_deep = brackets.count("(") == brackets.count(")") > limits.NESTING
            if not too_deep:
                raise InputError.at(
                    self.source,
                    line,
                    "the brackets of this sentence's tree do not balance. Correct column 6.",
                ) from None
        if too_deep:
            raise InputError.at(
                self.source,
                line,
                f"this sentence's tree is more than {limits.NESTING} levels deep, which is the "
                "limit. Split the sentence.",
            )

    def finish(self) -> Document:
        self.open.finish()
        self.document.mentions.sort(key=text_order)
        return self.builder.finish()


def write(document: Document, position: int = 0) -> str:
    document = document.without_empty_nodes()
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
    for sentence in document.sentences:
        for index in range(sentence.start, sentence.end):
            word = document.words[index]
            if own and "row" in word.columns:
                columns = word.columns["row"].split("\t")
            else:
                tag, speaker = word.xpos.replace("_", "-"), _cell(sentence.speaker)
                columns = [_cell(name).lstrip("#") or "-", "0", str(index - sentence.start)]
                columns += [_cell(tag), "*", "-", "-", "-", speaker, "*"]
            columns.insert(3, word.form if own else _cell(word.form))
            found = _spelled(brackets[index]) if index in brackets else own.get("blank", "-")
            lines.append("\t".join([*columns, found]))
        lines.append("")
    return "\n".join([*lines, "#end document\n"])


def _cell(value: str) -> str:
    return "_".join(value.split()) or "-"


def _spelled(brackets: Brackets[str]) -> str:
    opening = [f"({label}" for label in brackets.opening]
    single = [f"({label})" for label in brackets.single]
    closing = [f"{label})" for label in brackets.closing]
    return "|".join(closing + opening + single if opening else single + closing)
