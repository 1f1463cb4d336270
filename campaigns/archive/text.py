"""A campaign file's bytes: recognising, parsing and laying them out."""

import codecs
import re

import msgspec

from campaigns.archive.format import FORMAT, MOST_BYTES, VERSION, CampaignFile
from characters.importers.decoding import decode
from forcerules.refusal import Refusal

_OPENING = re.compile(rb"\s*\{")
_MARK = re.compile(rb'"format"\s*:\s*"%s"' % FORMAT.encode())
_NUL = re.compile(rb"(?<!\\)(?:\\\\)*\\u0000")
# Editors take these for line ends, which would break a string in two.
_ESCAPED = "\x85\u2028\u2029"

_encoder = msgspec.json.Encoder(order="deterministic")


class Header(msgspec.Struct):
    """All that every version has."""

    format: str
    version: int


def is_campaign(data: bytes) -> bool:
    """Whether this claims to be a campaign file. It may still be damaged."""
    try:
        return _has_mark(_as_utf8(data))
    except Refusal:
        return False


def parse(data: bytes) -> CampaignFile:
    if len(data) > MOST_BYTES:
        raise Refusal(f"A campaign file may be up to {MOST_BYTES // 2**20} MB.")
    data = _as_utf8(data)
    if not _has_mark(data):
        raise Refusal("This is not a campaign file of Force Ledger.")
    try:
        version = msgspec.json.decode(data, type=Header).version
        if version > VERSION:
            raise Refusal(
                f"This campaign is from a newer version of Force Ledger: its format is {version}, and this "
                f"version reads up to {VERSION}. Upgrade, then import it again."
            )
        if b"\\u0000" in data and _NUL.search(data):
            raise damaged("a text in it holds a null character")
        return msgspec.json.decode(data, type=CampaignFile)
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise damaged(str(error)) from None
    except RecursionError:
        raise damaged("it is nested too deeply") from None


def damaged(why: str) -> Refusal:
    return Refusal(f"This campaign file is damaged, so nothing was imported: {why[:300].rstrip('.')}.")


def lay_out(file: CampaignFile) -> bytes:
    """One character or entry to a line, so that two exports can be compared with ordinary tools."""
    fields = (
        b'"%s": %s' % (name.encode(), _value(value)) for name, value in msgspec.structs.asdict(file).items()
    )
    data = b"{%s}\n" % b",\n".join(fields)
    for letter in _ESCAPED:
        data = data.replace(letter.encode(), b"\\u%04x" % ord(letter))
    return data


def _value(value: object) -> bytes:
    if isinstance(value, list) and value:
        return b"[\n%s\n]" % b",\n".join(map(_encoder.encode, value))
    return _encoder.encode(value)


def _has_mark(data: bytes) -> bool:
    return bool(_OPENING.match(data) and _MARK.search(data))


def _as_utf8(data: bytes) -> bytes:
    """UTF-8 stays as it is, which spares a large file a pass over its line ends."""
    data = data.removeprefix(codecs.BOM_UTF8)
    if b"\0" not in data[:64]:
        try:
            data.decode()
        except UnicodeDecodeError:
            pass
        else:
            return data
    return decode(data).encode()
