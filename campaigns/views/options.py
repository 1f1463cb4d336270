"""A campaign's options, and its end."""

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST

from campaigns import lifecycle, play, screens, seating
from campaigns.access import behind_the_screen, gm_only, owner_only
from campaigns.forms import OPTIONS_FORMS
from campaigns.routes import at
from campaigns.viewer import Viewer
from campaigns.views.errors import refuse_form
from campaigns.views.pages import go_to, key_of, page
from forcerules.draft import TABLE


@behind_the_screen
@require_http_methods(["GET", "POST"])
def options(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    posted = request.POST if request.method == "POST" else None
    form = OPTIONS_FORMS[viewer.game.name](screens.board_for(viewer), viewer.campaign_name, posted)
    if request.method == "GET":
        return page(request, viewer, "options.html", form=form, owns=seating.owns(viewer))
    if not form.is_valid():
        return refuse_form(request, form)
    play.edit(viewer, TABLE, form.sheet(), key=key_of(request))
    if "name" in form.changed_data:
        play.rename_campaign(viewer, form.cleaned_data["name"])
    return go_to(request, at(viewer, "table"))


@gm_only
@require_POST
def archive(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    lifecycle.set_archived(viewer, "reopen" not in request.POST)
    return go_to(request, at(viewer, "table"))


@owner_only
@require_POST
def delete(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    lifecycle.delete(viewer, request.POST.get("name", ""))
    return go_to(request, reverse("front"))
