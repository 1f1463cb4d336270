"""Which screens hear of what. A secret wakes only those who may know it."""

from campaigns.viewer import Viewer
from forcerules.draft import Audience


def for_audience(campaign_id: str, audience: str, subject: str = "") -> set[str]:
    woken = {f"{campaign_id}:{Audience.GM}"}
    if audience == Audience.TABLE:
        woken.add(f"{campaign_id}:{Audience.TABLE}")
    elif audience == Audience.OWNER:
        woken.add(f"{campaign_id}:{subject}")
    return woken


def for_player(player_id: str) -> str:
    return f"player:{player_id}"


def for_gm(campaign_id: str, name: str) -> str:
    return f"{campaign_id}:gm:{name}"


def heard_by(viewer: Viewer) -> set[str]:
    campaign_id = viewer.campaign_id
    if viewer.is_gm:
        return {f"{campaign_id}:{Audience.GM}", for_gm(campaign_id, viewer.name)}
    heard = {*viewer.subjects, Audience.TABLE} if viewer.subjects else set()
    return {f"{campaign_id}:{each}" for each in heard} | {for_player(viewer.player_id)}
