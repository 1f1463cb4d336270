"""Two campaigns in mid-play, with invented characters. Everything in them goes through `play`."""

from django.contrib.auth.models import User
from django.utils.crypto import salted_hmac

from campaigns import ledger, links, seating
from campaigns.demo import d6, ffg
from campaigns.models import Campaign, Link, Seat

GM_NAME = "demo"


def build() -> list[tuple[str, str]]:
    """Play the demo, unless it is there already. Returns a label and a path for each way in."""
    gm, is_new = User.objects.get_or_create(username=GM_NAME, defaults={"password": "!"})
    if is_new:
        d6.stage(gm)
        ffg.stage(gm)
    campaigns = Campaign.objects.filter(owner=gm).order_by("created")
    ways = [
        (f"GM of {each.name} ({each.game.upper()})", links.make(Link.Purpose.DEMO, each.id))
        for each in campaigns
    ]
    for campaign in campaigns:
        for place in seating.places(campaign.id):
            seat = seating.seat_of(campaign.id, place.subject)
            seat_visitor(seat)
            path = links.make(Link.Purpose.DEMO, campaign.id, seat)
            ways.append((f"Player {place.name} ({campaign.game.upper()})", path))
    return ways


def seat_visitor(seat: Seat) -> str:
    """Every visitor to a character gets the same token, so none of them unseats another."""
    token = salted_hmac("demo", f"{seat.campaign_id} {seat.subject}").hexdigest()
    with ledger.locked(seat.campaign_id):
        player = seating.player_for(seat.campaign_id, token)
        if seat.player_id != player.id:
            seating.hand_over(seat, player)
    return token
