"""Whatever a file calls text, as text that can be stored and shown."""

import html
import re
import unicodedata

import nh3

from forcerules.refusal import Refusal

MOST_TAGS = 5_000  # an HTML parser's time grows with the square of the nesting
_UNSTORABLE = re.compile("\x1b\\[[0-9;]{0,20}m|[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")
_BREAK = re.compile(r"<(?:br|/?(?:p|div|li|tr|h[1-6]))\b[^<>]*>|\[(?:BR|P)\]", re.IGNORECASE)
_OGGDUDE_MARK = re.compile(r"\[(?:[BIU]|H[1-4])\]", re.IGNORECASE)
_FOUNDRY_LINK = re.compile(r"@\w{1,20}\[[^\[\]]{0,200}\]\{([^{}]{0,200})\}")


def storable(text: str) -> str:
    return _UNSTORABLE.sub("", text)


def one_line(text: str) -> str:
    return " ".join(storable(text).split())


def quoted(text: object, longest: int = 60) -> str:
    line = one_line(str(text)[: 4 * longest])
    return f"“{line[:longest]}…”" if len(line) > longest else f"“{line}”"


def without_markup(text: str) -> str:
    text = _BREAK.sub("\n", unicodedata.normalize("NFC", storable(text)))
    text = _FOUNDRY_LINK.sub(r"\1", _OGGDUDE_MARK.sub("", text))
    if text.count("<") > MOST_TAGS:
        raise Refusal(f"One text has more than {MOST_TAGS:,} HTML tags, which is the limit.")
    if "<" in text or "&" in text:
        text = html.unescape(nh3.clean(text, tags=set()))
    return "\n".join(filter(None, map(one_line, text.splitlines())))
