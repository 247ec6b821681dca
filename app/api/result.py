"""What the resolver found in one document, with offsets into its text."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

from antecede import shipped
from antecede.choices import OUTPUTS
from antecede.corpus.document import Document, Status
from antecede.corpus.errors import InputError
from antecede.corpus.formats import native
from antecede.corpus.reading import ALIASES, RECORDS
from antecede.corpus.records.fields import as_json_line, record_for
from antecede.corpus.records.table_writer import TableWriter
from antecede.corpus.rewriting import edits
from antecede.corpus.rewriting.options import Offsets, Rewriting
from antecede.corpus.rewriting.proposals import by_weakest_link
from antecede.corpus.writing import RESULT_WRITERS, REWRITTEN

if TYPE_CHECKING:
    from antecede.resolver.explain.explanation import Explanation
    from antecede.resolver.pipeline import Resolution

_AS_IN_JSON = ("text", "start", "end", "head", "status", "type", "score", "information_status")


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Entity:
    """A thing that the text refers to. A plural has the entities that it is made of as members."""

    id: int
    name: str
    mentions: list["Mention"] = field(default_factory=list)
    members: list["Entity"] = field(default_factory=list)

    def __repr__(self) -> str:
        members = f", members={[member.name for member in self.members]}" if self.members else ""
        return f"Entity({self.id}, {self.name!r}, mentions={len(self.mentions)}{members})"


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Mention:
    """`result.text[start:end]`, and what it refers to. `head` is where its head word starts."""

    text: str
    start: int
    end: int
    head: int | None
    status: Status
    type: str | None
    entity: Entity | None
    score: float | None
    information_status: str | None
    coordination: bool
    clause: tuple[int, int] | None

    def __repr__(self) -> str:
        entity = f", entity={self.entity.name!r}" if self.entity else ""
        return (
            f"Mention({self.text!r}, {self.start}:{self.end}, {self.type or self.status}{entity})"
        )


@dataclass(frozen=True, slots=True)
class Edit:
    """`text` goes in place of `result.text[start:end]`, and is right with probability `score`."""

    start: int
    end: int
    text: str
    entity: Entity
    score: float


def with_proposals(document: Document) -> Document:
    """Annotation and older results offer no replacements, so their links are made to give some."""
    if document.proposals:
        return document
    parsed = document
    if document.mentions and not document.has_trees:
        parsed = shipped.load_parser("builtin").parse(document)
    return replace(document, proposals=by_weakest_link(parsed, shipped.lexicon().is_person))


class Result:
    """A text with its mentions and entities. `print` shows it as the command does."""

    def __init__(
        self, document: Document, resolve_again: "Callable[[], Resolution] | None" = None
    ) -> None:
        self.document, self._resolve_again = document, resolve_again

    def __reduce__(self) -> tuple[type, tuple[Document]]:
        """A copy for another process does not drag the model along."""
        return Result, (self.document,)

    @property
    def id(self) -> str:
        return self.document.id

    @property
    def text(self) -> str:
        return self.document.text

    @property
    def mentions(self) -> list[Mention]:
        """In order of appearance, each before those nested in it."""
        return self._found[0]

    @property
    def entities(self) -> list[Entity]:
        """In order of first mention, so that `entities[n].id == n`."""
        return self._found[1]

    def find(self, text: str, occurrence: int = 0) -> Mention:
        """The first mention with exactly this text, or a later one."""
        found = [mention for mention in self.mentions if mention.text == text]
        if not -len(found) <= occurrence < len(found):
            raise KeyError(f"{len(found)} mentions have the text {text!r}. See result.mentions.")
        return found[occurrence]

    def to_dict(self) -> dict[str, Any]:
        """The object that `--to json` writes."""
        return native.result_record(self.document)

    def to(self, format: str) -> str:
        """The result as `--to FORMAT` writes it."""
        format = ALIASES.get(format, format)
        if format == "html":
            return self.to_html()
        if format in RECORDS:
            answer = record_for(self.document), {"resolved_text": self.resolved_text()}
            if format == "jsonl":
                return as_json_line(*answer)
            return TableWriter(list(answer[1]), lambda _: (), tabs=False)(answer, 0)
        if format not in RESULT_WRITERS:
            raise InputError(f'"{format}" cannot be written. Choose one of: {", ".join(OUTPUTS)}.')
        return RESULT_WRITERS[format](self._rewritable if format in REWRITTEN else self.document, 0)

    def edits(
        self,
        confidence: float | None = None,
        *,
        once_per: str | Offsets | None = None,
        name_form: str = "full",
        names: Mapping[str | int, str] | None = None,
    ) -> list[Edit]:
        """The replacements that make `resolved_text`, in order and without overlaps.

        `confidence` is how likely each must be to be right. With `once_per`, a "sentence", a
        "paragraph" or each chunk at these offsets gets a name only if it lacks it. `name_form` is
        "full" or "short". `names` gives your own, by an entity's id or by a phrase for it.
        """
        options = Rewriting(confidence, once_per, name_form, names or {})
        return [
            Edit(edit.start, edit.end, edit.text, self.entities[edit.entity], edit.score)
            for edit in edits.edits(self._rewritable, options)
        ]

    def resolved_text(
        self,
        confidence: float | None = None,
        *,
        once_per: str | Offsets | None = None,
        name_form: str = "full",
        names: Mapping[str | int, str] | None = None,
    ) -> str:
        """The text with names for its third-person pronouns. The options are those of `edits`."""
        options = Rewriting(confidence, once_per, name_form, names or {})
        return edits.resolved_text(self._rewritable, options)

    def resolved_chunks(
        self,
        offsets: Offsets,
        confidence: float | None = None,
        *,
        name_form: str = "full",
        names: Mapping[str | int, str] | None = None,
    ) -> list[str]:
        """The text at each (start, end), with the names that it needs to stand alone."""
        options = Rewriting(confidence, None, name_form, names or {})
        return edits.resolved_chunks(self._rewritable, offsets, options)

    def explain(self, mention: Mention | str, occurrence: int = 0) -> "Explanation":
        """Why the mention, or the one with that text, was resolved as it was."""
        from antecede.resolver.explain.explainer import explain

        found = self.find(mention, occurrence) if isinstance(mention, str) else mention
        if self.resolution is None:
            raise InputError(
                "only a learned resolver's own result can be explained, and this one was stored or "
                "made by rules. Resolve its text with antecede.load()."
            )
        (explanation,) = explain(self.resolution, [(found.start, found.end, found.head)])
        if explanation is None:
            raise KeyError(f"{found!r} is not a mention of this result.")
        return explanation

    def to_html(self, gold: "Result | None" = None) -> str:
        """A self-contained page. With `gold`, from `antecede.read`, it shows the differences."""
        from antecede.viewer.page import section_of, write

        return write(section_of(self.document, self.resolution, gold.document if gold else None))

    def _repr_html_(self) -> str:
        from antecede.viewer.page import framed

        return framed(self.to_html())

    @cached_property
    def _rewritable(self) -> Document:
        return with_proposals(self.document)

    @cached_property
    def resolution(self) -> "Resolution | None":
        """The record that explanations read. A stored result, or one made by rules, has none."""
        return self._resolve_again() if self._resolve_again else None

    @cached_property
    def _found(self) -> tuple[list[Mention], list[Entity]]:
        items, named, _ = native.found_in(self.document.without_empty_nodes())
        entities = [Entity(item["id"], item["name"]) for item in named]
        for entity, item in zip(entities, named, strict=True):
            entity.members.extend(entities[member] for member in item["members"])
        mentions = []
        for item in items:
            owner = None if item["entity"] is None else entities[item["entity"]]
            clause = (item["clause"]["start"], item["clause"]["end"]) if "clause" in item else None
            plain: dict[str, Any] = {key: item.get(key) for key in _AS_IN_JSON}
            mentions.append(
                Mention(**plain, entity=owner, coordination="coordination" in item, clause=clause)
            )
            if owner:
                owner.mentions.append(mentions[-1])
        return mentions, entities

    def __str__(self) -> str:
        return self.to("view").rstrip("\n")

    def __repr__(self) -> str:
        opening = self.text if len(self.text) <= 40 else self.text[:37] + "..."
        return f"Result({opening!r}, mentions={len(self.mentions)}, entities={len(self.entities)})"
