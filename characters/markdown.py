"""Notes as HTML. Markup in them stays text, and they load nothing."""

from functools import lru_cache

import nh3
from markdown_it import MarkdownIt

_PARSER = MarkdownIt("js-default", {"breaks": True}).disable("image")
_TAGS = {
    *("p", "br", "hr", "em", "strong", "s", "code", "pre", "blockquote", "a", "ul", "ol", "li", "h3"),
    *("table", "thead", "tbody", "tr", "th", "td"),
}


@lru_cache(maxsize=256)
def as_html(text: str) -> str:
    tokens = _PARSER.parse(text)
    for token in tokens:
        if token.type.startswith("heading_"):
            token.tag = "h3"  # a note lies under its panel's heading
    html = _PARSER.renderer.render(tokens, _PARSER.options, {})
    allowed = {"a": {"href"}, "ol": {"start"}}
    return nh3.clean(html, tags=_TAGS, attributes=allowed, url_schemes={"http", "https", "mailto"})
