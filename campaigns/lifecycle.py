"""Putting a campaign away, and destroying one."""

from campaigns import channels, ledger, live
from campaigns.backups import automatic
from campaigns.models import Campaign
from campaigns.viewer import Viewer
from characters.models import Character
from forcerules.draft import Audience
from forcerules.refusal import Refusal


def set_archived(viewer: Viewer, archived: bool) -> None:
    """An archived campaign can be read by all who could before, and changed by nobody."""
    with ledger.locked(viewer.campaign_id):
        Campaign.objects.filter(id=viewer.campaign_id).update(archived=archived)
        live.signal(channels.for_audience(viewer.campaign_id, Audience.TABLE))


def delete(viewer: Viewer, typed_name: str) -> None:
    if typed_name.strip() != viewer.campaign_name:
        raise Refusal(f"To delete it, type its name exactly: {viewer.campaign_name}")
    with ledger.locked(viewer.campaign_id):
        automatic.before_deletion()
        Character.objects.filter(seat__campaign_id=viewer.campaign_id).delete()
        Campaign.objects.filter(id=viewer.campaign_id).delete()
        for channel in channels.for_audience(viewer.campaign_id, Audience.TABLE):
            live.hang_up(channel)
