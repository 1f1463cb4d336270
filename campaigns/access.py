"""Who is this? Every view of a campaign opens with one of these decorators, and gets a `Viewer`.

The first part of the address, the door, says as whom the browser comes: so one browser can hold the
dashboard in one tab and a player's sheet in the next.
"""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.conf import settings
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from campaigns import links, seating
from campaigns.models import Campaign, Player
from campaigns.viewer import Viewer
from campaigns.views.errors import refuse
from forcerules.refusal import Refusal

View = Callable[..., HttpResponse]
LONGEST_COOKIE_AGE = 400 * 24 * 60 * 60  # browsers allow no more


def at_door(view: View) -> View:
    """Anyone whom the campaign knows, a phone that still waits for the GM included.

    The view stays at hand as `for_viewer`, for the answer to an action, whose viewer is known already.
    """

    @wraps(view)
    def guarded(request: HttpRequest, door: str, campaign: str, **arguments: Any) -> HttpResponse:
        viewer = _gm(request, campaign) if door == "gm" else _player(request, campaign)
        if viewer is None:
            return _turn_away(request, door)
        try:
            response = view(request, viewer, **arguments)
        except Refusal as refusal:
            response = refuse(request, str(refusal))
        response.setdefault("Cache-Control", "no-store")
        return response

    guarded.for_viewer = view  # type: ignore[attr-defined]
    return guarded


def at_table(view: View) -> View:
    """A GM, or a player who has a character."""
    return _only(view, lambda viewer: viewer.is_gm or bool(viewer.subjects))


def gm_only(view: View) -> View:
    return _only(view, lambda viewer: viewer.is_gm)


def _only(view: View, admits: Callable[[Viewer], bool]) -> View:
    @wraps(view)
    def checked(request: HttpRequest, viewer: Viewer, **arguments: Any) -> HttpResponse:
        if not admits(viewer):
            raise PermissionDenied
        return view(request, viewer, **arguments)

    return at_door(checked)


def _gm(request: HttpRequest, campaign_id: str) -> Viewer | None:
    if not request.user.is_authenticated:
        return None
    campaign = Campaign.objects.filter(id=campaign_id, gms=request.user).first()
    if campaign is None:
        raise Http404
    return Viewer.gm(campaign, request.user.get_username())


def _player(request: HttpRequest, campaign_id: str) -> Viewer | None:
    player = player_of(request, campaign_id)
    return seating.viewer_of(player) if player else None


def _turn_away(request: HttpRequest, door: str) -> HttpResponse:
    if request.method == "GET" and not request.headers.get("HX-Request"):
        return redirect_to_login(request.get_full_path()) if door == "gm" else redirect("join")
    response = refuse(request, "You are no longer signed in at this table.", 403)
    response["HX-Redirect"] = reverse("sign-in" if door == "gm" else "join")
    return response


def player_cookie(campaign_id: str) -> str:
    return f"{settings.PLAYER_COOKIE}_{campaign_id}"


def token_of(request: HttpRequest, campaign_id: str) -> str:
    return request.COOKIES.get(player_cookie(campaign_id), "")


def player_of(request: HttpRequest, campaign_id: str) -> Player | None:
    token_hash = links.hashed(token_of(request, campaign_id))
    return (
        Player.objects.select_related("campaign")
        .filter(campaign_id=campaign_id, token_hash=token_hash)
        .first()
    )


def players_of(request: HttpRequest) -> list[Player]:
    """This browser's places, at every table that it has joined."""
    prefix = player_cookie("")
    hashes = [links.hashed(token) for name, token in request.COOKIES.items() if name.startswith(prefix)]
    return list(Player.objects.select_related("campaign").filter(token_hash__in=hashes))


def remember(response: HttpResponse, campaign_id: str, token: str) -> HttpResponse:
    response.set_cookie(
        player_cookie(campaign_id),
        token,
        max_age=LONGEST_COOKIE_AGE,
        httponly=True,
        samesite="Lax",
        secure=settings.SESSION_COOKIE_SECURE,
    )
    return response
