"""A whole campaign as one file.

Reading one needs neither a database nor Django's settings, so `write` and `restore` import the models late.
"""

from typing import TYPE_CHECKING

from campaigns.archive import checks, text
from campaigns.archive.cast import characters_in
from campaigns.archive.format import MOST_BYTES, CampaignFile
from campaigns.archive.text import is_campaign
from characters import importers
from characters.importers.reading import Reading

if TYPE_CHECKING:
    from django.contrib.auth.models import User

    from campaigns.models import Campaign

__all__ = [
    "MOST_BYTES",
    "CampaignFile",
    "characters_in",
    "is_campaign",
    "read",
    "read_characters",
    "restore",
    "write",
]


def write(campaign_id: str) -> bytes:
    """The same campaign gives the same bytes, wherever and whenever it is exported."""
    from campaigns.archive import exporting  # noqa: PLC0415

    return text.lay_out(exporting.snapshot(campaign_id))


def read(data: bytes) -> CampaignFile:
    """A file that is safe to restore, or a refusal that says why not."""
    file = text.parse(data)
    checks.check(file)
    return file


def read_characters(data: bytes) -> Reading:
    """The characters in any file, a campaign's among them."""
    return characters_in(read(data)) if is_campaign(data) else importers.read(data)


def restore(file: CampaignFile, gm: "User", name: str | None = None) -> "Campaign":
    """A new campaign under this GM, from what `read` gave."""
    from campaigns.archive import restoring  # noqa: PLC0415

    return restoring.restore(file, gm, name)
