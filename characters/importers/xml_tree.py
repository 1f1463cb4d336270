"""XML as nested records. No entity is expanded and nothing is fetched."""

from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring

from characters.importers.limits import MOST_LEVELS, MOST_XML_TAGS, at_most
from characters.importers.node import Node
from forcerules.refusal import Refusal


def parse(text: str) -> tuple[str, Node]:
    """The root's tag, and what it holds."""
    at_most(MOST_XML_TAGS, text.count("<"), "XML tags")
    document = text.lstrip()
    try:
        root = fromstring(document, forbid_dtd=True)
    except DefusedXmlException:
        raise Refusal(
            "This XML declares a document type or entities, which no character file does."
        ) from None
    except ParseError as error:
        line = error.position[0] + text.count("\n", 0, len(text) - len(document))
        cause = str(error).partition(":")[0]
        raise Refusal(f"This XML is broken or cut short at line {line}: {cause}.") from None
    return _tag(root), Node(_content(root, 1))


def _tag(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def _content(element: Element, level: int) -> object:
    at_most(MOST_LEVELS, level, "levels of nesting")
    if len(element) == 0:
        return element.text
    record: dict[str, object] = {}
    for place, child in enumerate(element, 1):
        tag = _tag(child)
        record[f"{tag}[{place}]" if tag in record else tag] = _content(child, level + 1)
    return record
