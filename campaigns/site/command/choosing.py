"""Finding the campaign that somebody names on the command line."""

import unicodedata
from collections.abc import Iterable
from typing import TYPE_CHECKING

from campaigns.site.command.startup import Stop

if TYPE_CHECKING:
    from campaigns.models import Campaign


def campaign_named(name: str) -> "Campaign":
    """By its name in any letter case, or by its id."""
    from campaigns.models import Campaign

    campaigns = list(Campaign.objects.select_related("owner").order_by("created"))
    found = [each for each in campaigns if each.id == name.strip().lower()]
    found = found or [each for each in campaigns if _folded(each.name) == _folded(name)]
    if len(found) == 1:
        return found[0]
    if found:
        raise Stop(f"“{name}” is ambiguous: {len(found)} campaigns have that name. Give an id:{_list(found)}")
    if campaigns:
        raise Stop(f"No campaign is named “{name}”. Give one of these names or ids:{_list(campaigns)}")
    raise Stop(f"No campaign is named “{name}”: there are none here yet.")


def _folded(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).casefold().replace("’", "'").split())


def _list(campaigns: Iterable["Campaign"]) -> str:
    return "".join(f"\n  {each.id}  {each.name} ({each.game.upper()}, GM {each.owner})" for each in campaigns)
