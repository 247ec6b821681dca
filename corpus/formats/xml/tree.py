"""XML with line numbers. Entities are not expanded, and nothing is fetched for a DTD."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from xml.parsers import expat

from antecede.corpus import limits
from antecede.corpus.errors import InputError


@dataclass(slots=True)
class Element:
    tag: str
    attributes: dict[str, str]
    source: str
    line: int
    content: list["Element | str"] = field(default_factory=list)

    @property
    def text(self) -> str:
        return "".join(item if isinstance(item, str) else item.text for item in self.content)

    def fault(self, message: str) -> InputError:
        return InputError.at(self.source, self.line, message)

    def find(self, tag: str) -> Iterator["Element"]:
        """Every element below this one that has the tag."""
        for item in self.content:
            if isinstance(item, Element):
                if item.tag == tag:
                    yield item
                yield from item.find(tag)


def parse_xml(text: str, source: str) -> Element:
    """An element above the file's root."""
    parser = expat.ParserCreate()
    parser.buffer_text = True
    stack = [Element("", {}, source, 1)]

    def refuse(message: str) -> InputError:
        return InputError.at(source, parser.CurrentLineNumber, message)

    def start(tag: str, attributes: dict[str, str]) -> None:
        if len(stack) > limits.NESTING:
            raise refuse(
                f"elements are nested more than {limits.NESTING} deep, which is the limit. Check "
                "that each is closed."
            )
        element = Element(tag, attributes, source, parser.CurrentLineNumber)
        stack[-1].content.append(element)
        stack.append(element)

    def declare(name: str, *_: object) -> None:
        raise refuse(
            f'the file declares the XML entity "{name}", and entities are not expanded. Put its '
            "text in place, and remove the declaration."
        )

    parser.StartElementHandler = start
    parser.EndElementHandler = lambda _: stack.pop()
    parser.CharacterDataHandler = lambda data: stack[-1].content.append(data)
    parser.SkippedEntityHandler = lambda name, _: stack[-1].content.append(f"&{name};")
    parser.EntityDeclHandler = declare
    stripped = text.lstrip()
    try:
        parser.Parse(stripped, True)
    except expat.ExpatError as error:
        line = error.lineno + text.count("\n", 0, len(text) - len(stripped))
        cause = expat.ErrorString(error.code)
        message = f"the XML is broken ({cause}). Repair it, or copy it again."
        raise InputError.at(source, line, message) from None
    return stack[0]
