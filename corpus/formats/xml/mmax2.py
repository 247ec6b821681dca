"""MMAX2 projects, as ARRAU and ParCorFull use them: a `.mmax` file, its words and its levels."""

import glob
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from scipy.cluster.hierarchy import DisjointSet

from antecede.corpus.builder import DocumentBuilder, add_member, name_after
from antecede.corpus.document import Bridge, Document, Markable, Span, text_order
from antecede.corpus.formats.parts.brackets import joined
from antecede.corpus.formats.parts.sentence_breaks import find_sentences
from antecede.corpus.formats.xml.tree import Element, parse_xml
from antecede.corpus.io.decoding import read_text

_CHAINS = ("coref_set", "coref_class")
_ROLES = ("type", "nptype", "vptype", "clausetype")
"""Where ParCorFull says that a markable is an antecedent."""


def read(lines: Iterable[str], source: str, encoding: str | None = None) -> Iterator[Document]:
    project = _Project(parse_xml("".join(lines), source), encoding)
    builder = DocumentBuilder(name_after(source), source, "mmax2")
    sentences = {project.spans(m)[0][0]: m for m in project.levels.get("sentence", [])}
    for level in ("utterance", "turn"):
        sentences = sentences or {project.spans(m)[0][0]: m for m in project.levels.get(level, [])}
    paragraphs = {
        project.spans(element)[0][0]
        for name, elements in project.levels.items()
        for element in elements
        if "paragraph" in (name, element.attributes.get("type"))
    }
    forms = [word.text.strip() or "_" for word in project.words]
    starts = {*(sentences or (start for start, _ in find_sentences(forms))), *paragraphs}
    speaker = ""
    for index, word in enumerate(project.words):
        if builder.in_sentence and index in starts:
            builder.end_sentence(word.line).speaker = speaker
        if index in paragraphs:
            builder.new_paragraph()
        if index in sentences:
            speaker = _value(sentences[index], "speaker")
        builder.add_word(forms[index])
    if builder.in_sentence:
        builder.end_sentence(project.words[-1].line).speaker = speaker
    _read_mentions(project, builder.document)
    yield builder.finish()


def _value(element: Element, *names: str) -> str:
    values = (element.attributes.get(name, "") for name in names)
    return next((value for value in values if value not in ("", "empty")), "")


class _Project:
    def __init__(self, root: Element, encoding: str | None) -> None:
        self.folder, self.encoding = Path(root.source).parent, encoding
        settings = self.folder / "common_paths.xml"
        paths = self._parse(settings) if settings.exists() else Element("", {}, str(settings), 1)
        name = next((words.text.strip() for words in root.find("words")), "")
        if not name:
            raise root.fault("this names no <words> file. Give the project's .mmax file.")
        self.words = list(self._parse(self._folder(paths, "basedata", name) / name).find("word"))
        self.indices = {word.attributes.get("id"): n for n, word in enumerate(self.words)}
        self.levels: dict[str, list[Element]] = {}
        stem = name_after(root.source)
        folder = self._folder(paths, "markable", f"{glob.escape(stem)}_*_level.xml")
        files = {
            level.attributes.get("name", ""): folder / level.text.strip().replace("$", stem)
            for level in paths.find("level")
        }
        for file in sorted(folder.glob(f"{glob.escape(stem)}_*_level.xml")):
            level = file.name[len(stem) + 1 : -len("_level.xml")]
            if "_" not in level and file not in files.values():
                files.setdefault(level, file)
        for level, file in files.items():
            if file.exists() or "coref" in level:
                self.levels[level] = list(self._parse(file).find("markable"))

    def _folder(self, paths: Element, kind: str, pattern: str) -> Path:
        """The folder that `common_paths.xml` names, in any case, or else the usual one."""
        for named in paths.find(f"{kind}_path"):
            folder = self.folder / named.text.strip().replace("\\", "/")
            if folder.is_dir():
                return folder
        usual = (f for f in sorted(self.folder.iterdir()) if f.name.lower().startswith(kind))
        return next((f for f in usual if f.is_dir() and any(f.glob(pattern))), self.folder)

    def _parse(self, path: Path) -> Element:
        return parse_xml(read_text(path, self.encoding), str(path))

    def spans(self, element: Element) -> tuple[Span, ...]:
        text = element.attributes.get("span", "")
        if not (spans := self.parse_spans(text)):
            raise element.fault(f'the span "{text}" is not in the words file. Correct it.')
        return spans

    def parse_spans(self, text: str) -> tuple[Span, ...]:
        """Read "word_1..word_3,word_7"."""
        spans = []
        for part in text.split(","):
            first, _, last = part.strip().partition("..")
            start, end = self.indices.get(first), self.indices.get(last or first)
            if start is None or end is None or end < start:
                return ()
            spans.append((start, end + 1))
        return joined(spans)

    def coreference_level(self) -> str:
        """The level that has chains, whatever it is called, or else the likeliest by name."""

        def evidence(level: str) -> tuple[bool, bool, bool]:
            names = {name for element in self.levels[level] for name in element.attributes}
            linked = bool(names & {"single_phrase_antecedent", "reference"})
            is_named = bool(re.search("coref|phrase|markable", level))
            return bool(names & set(_CHAINS)), linked, is_named

        likely = (level for level in self.levels if any(evidence(level)))
        return max(likely, key=evidence, default="")


def _read_mentions(project: _Project, document: Document) -> None:
    level = project.coreference_level()
    elements = {m.attributes.get("id", str(m.line)): m for m in project.levels.get(level, [])}
    # ARRAU's releases differ in whether the pointers are on the coref or the phrase level.
    for other in project.levels.get("phrase", []) if level != "phrase" else []:
        same = elements.get(other.attributes.get("id", ""))
        if same and same.attributes.get("span") == other.attributes.get("span"):
            same.attributes = other.attributes | same.attributes

    def pointers(element: Element, name: str) -> list[str]:
        found = [item.strip().rpartition(":") for item in _value(element, name).split(";")]
        targets = [
            target for prefix, _, target in found if target and prefix in ("", level, "phrase")
        ]
        for target in set(targets) - set(elements):
            raise element.fault(
                f'{name} points to "{target}", which is not on this level. Correct it.'
            )
        return targets

    mentions = {name: _mention(project, element) for name, element in elements.items()}
    chains = DisjointSet(elements)
    first_of: dict[str, str] = {}
    members = _members_by_class(elements)
    apart = {name for names in members.values() for name in names}
    for name, element in elements.items():
        if name in apart:
            continue
        if chain := _value(element, *_CHAINS):
            chains.merge(first_of.setdefault(chain, name), name)
        else:
            for target in pointers(element, "single_phrase_antecedent")[:1]:
                chains.merge(target, name)
    # A member that also has a chain of its own is marked twice, once in each class.
    at_span = {mentions[name].spans: name for name in mentions if name not in apart}
    repeated = set()
    for name in sorted(apart):
        if (original := at_span.setdefault(mentions[name].spans, name)) != name:
            chains.merge(original, name)
            repeated.add(name)
    for name, mention in mentions.items():
        if mention.status != "non-referring" or chains.subset_size(name) > 1:
            mention.entity = chains[name]
    single = {name: mention for name, mention in mentions.items() if name not in repeated}
    document.mentions = sorted(single.values(), key=text_order)
    numbers = {mention: number for number, mention in enumerate(document.mentions)}
    for name, mention in single.items():
        targets = pointers(elements[name], "multiple_phrase_antecedents")
        if _is_split_reference(elements[name]):
            in_class = members.get(_value(elements[name], *_CHAINS), [])
            targets += sorted(in_class, key=lambda member: text_order(mentions[member]))
        for target in targets:
            member = mentions[target].entity
            if mention.entity and member and member != mention.entity:
                mention.status = "split"
                add_member(document, mention.entity, member)
        for target in pointers(elements[name], "related_phrase"):
            if anchor := mentions[target].entity:
                relation = _value(elements[name], "related_rel")
                document.bridges.append(Bridge(numbers[mention], anchor, relation))


def _is_split_reference(element: Element) -> bool:
    return _value(element, "split") == "split reference" and not _is_antecedent(element)


def _is_antecedent(element: Element) -> bool:
    return any(element.attributes.get(role) == "antecedent" for role in _ROLES)


def _members_by_class(elements: dict[str, Element]) -> dict[str, list[str]]:
    """ParCorFull puts the antecedents of a split reference into the plural's own class."""
    classes: dict[str, list[str]] = {
        _value(element, *_CHAINS): [] for element in filter(_is_split_reference, elements.values())
    }
    for name, element in elements.items():
        if _is_antecedent(element) and (chain := _value(element, *_CHAINS)) in classes:
            classes[chain].append(name)
    return {chain: names for chain, names in classes.items() if chain and len(names) > 1}


def _mention(project: _Project, element: Element) -> Markable:
    attributes = {key: value for key, value in element.attributes.items() if key != "span"}
    mention = Markable(project.spans(element), attributes=attributes)
    minimal = project.parse_spans(_value(element, "min_ids"))
    if minimal and mention.start <= minimal[0][0] and minimal[-1][1] <= mention.end:
        mention.minimal = (minimal[0][0], minimal[-1][1])
    if _value(element, "reference") == "non_referring":
        kind = _value(element, "non_ref_type") or "unknown"
        mention.status, mention.coordination = "non-referring", kind == "coordination"
        mention.type = None if mention.coordination else kind
    elif _value(element, "type") == "pleonastic":
        mention.status, mention.type = "non-referring", "expletive"
    return mention
