"""Copying an NPC, and the GM's library."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_http_methods, require_POST

from campaigns import library, play, screens, visible
from campaigns.access import behind_the_screen
from campaigns.viewer import Viewer
from campaigns.views.pages import answer, key_of, page
from characters.sheets import Sheet
from forcerules.cast import Role


@behind_the_screen
@require_POST
def copy(request: HttpRequest, viewer: Viewer, who: str) -> HttpResponse:
    _bring_in(request, viewer, _sheet_of(viewer, who))
    return answer(request, viewer)


@behind_the_screen
@require_POST
def keep(request: HttpRequest, viewer: Viewer, who: str) -> HttpResponse:
    library.keep(viewer, _sheet_of(viewer, who))
    return _shelf(request, viewer)


@behind_the_screen
@require_http_methods(["GET", "POST"])
def shelf(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    if request.method == "GET":
        return _shelf(request, viewer)
    if "forget" in request.POST:
        library.shelf(viewer).filter(id=_id_in(request, "forget")).delete()
        return _shelf(request, viewer)
    _bring_in(request, viewer, library.take(viewer, _id_in(request, "take")))
    return answer(request, viewer)


def _id_in(request: HttpRequest, name: str) -> str:
    return "".join(filter(str.isalnum, request.POST.get(name, "")))


def _shelf(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    kept = library.shelf(viewer).order_by("name").values("id", "name")
    return page(request, viewer, "library.html", kept=list(kept))


def _sheet_of(viewer: Viewer, who: str) -> Sheet:
    return visible.sheet(viewer, screens.card_for(viewer, screens.board_for(viewer), who))


def _bring_in(request: HttpRequest, viewer: Viewer, sheet: Sheet) -> None:
    sheet.prose["name"] = library.numbered(sheet.prose["name"], visible.state(viewer).names.values())
    play.create_character(viewer, sheet, Role.HIDDEN, key=key_of(request))
