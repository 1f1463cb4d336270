"""Importing in the browser: a file or a paste, a pick among many, and a preview of each."""

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_http_methods

from campaigns import archive, importing, ledger, uploads, visible
from campaigns.access import may_import
from campaigns.models import Arrival, Upload
from campaigns.routes import at
from campaigns.viewer import Viewer
from campaigns.views.errors import refuse, refuse_form
from campaigns.views.pages import go_to, page
from characters import importers
from characters.forms import preview_form
from characters.games import AnyCharacter
from characters.importers.reading import Imported
from forcerules.cast import Role
from forcerules.refusal import Refusal

AT_A_TIME = 10


@may_import
@require_http_methods(["GET", "POST"])
def start(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    if request.method == "GET":
        return page(request, viewer, "import/start.html")
    file = request.FILES.get("file")
    data = file.read(importers.MOST_BYTES + 1) if file else request.POST.get("text", "").encode()
    if not data.strip():
        raise Refusal("Choose a file, or paste a character.")
    reading = importing.for_campaign(viewer, archive.read_characters(data))
    upload = uploads.keep(viewer, reading)
    alone = len(reading.characters) == 1
    return go_to(request, at(viewer, "arrival", upload.id, 0) if alone else at(viewer, "upload", upload.id))


@may_import
@require_http_methods(["GET", "POST"])
def pick(request: HttpRequest, viewer: Viewer, upload_id: str) -> HttpResponse:
    """A long pick comes in a few at a time, and each answer posts the rest, which shows the progress."""
    upload = uploads.find(viewer, upload_id)
    if request.method == "GET":
        there = {name.casefold() for who, name in visible.state(viewer).names.items() if viewer.plays(who)}
        rows = upload.arrivals.values("number", "name", "npc", "not_understood", "done")
        arrivals = [{**row, "there": row["name"].casefold() in there} for row in rows]
        return page(request, viewer, "import/pick.html", upload=_plain(upload), arrivals=arrivals)
    if not viewer.is_gm:
        raise PermissionDenied
    picked = " ".join(request.POST.getlist("picked")).split()
    numbers = [int(each) for each in picked if each.isdecimal() and len(each) < 7]
    if not numbers:
        raise Refusal("Tick those to bring in.")
    waiting = sorted(set(upload.arrivals.filter(done=False).values_list("number", flat=True)) & set(numbers))
    role = request.POST.get("role", "")
    for arrival in upload.arrivals.filter(number__in=waiting[:AT_A_TIME]):
        importing.bring_in(
            viewer, uploads.as_imported(viewer, arrival), importing.ROLES.get(role), arrival.key
        )
        _tick_off(arrival)
    if len(waiting) <= AT_A_TIME:
        return go_to(request, at(viewer, "table"))
    done = len(numbers) - len(waiting) + AT_A_TIME
    return page(request, viewer, "import/progress.html", numbers=numbers, done=done, role=role)


@may_import
@require_http_methods(["GET", "POST"])
def preview(request: HttpRequest, viewer: Viewer, upload_id: str, number: str) -> HttpResponse:
    upload = uploads.find(viewer, upload_id)
    arrival = get_object_or_404(upload.arrivals, number=int(number))
    if arrival.done:
        return _onward(request, viewer, upload)
    imported = uploads.as_imported(viewer, arrival)
    found = [] if "new" in request.GET else importing.namesakes(viewer, visible.state(viewer), arrival.name)
    if len(found) > 1:
        chosen = [each for each in found if each.id == request.GET.get("onto")]
        if not chosen:
            return page(request, viewer, "import/which.html", name=arrival.name, found=found)
        found = chosen
    if found:
        return _update(request, viewer, arrival, imported, found[0])
    return _create(request, viewer, arrival, imported)


def _create(request: HttpRequest, viewer: Viewer, arrival: Arrival, imported: Imported) -> HttpResponse:
    asked = importing.ROLES.get(request.GET.get("role", "")) if viewer.is_gm else None
    role = asked or importing.role_for(viewer, imported)
    shown = importing.completed(viewer, imported, role)
    form = preview_form(viewer.game, role, shown.sheet, request.POST if request.method == "POST" else None)
    if request.method == "GET":
        context = {
            "upload": _plain(arrival.upload),
            "notes": shown.not_understood,
            "npc": role is Role.HIDDEN,
        }
        return page(request, viewer, "edit.html", form=form, **context)
    if not form.is_valid():
        return refuse_form(request, form)
    importing.create(viewer, imported, role, form.sheet(), arrival.key)
    _tick_off(arrival)
    return _onward(request, viewer, arrival.upload)


def _update(
    request: HttpRequest, viewer: Viewer, arrival: Arrival, imported: Imported, character: AnyCharacter
) -> HttpResponse:
    if request.method == "GET":
        context = {"upload": _plain(arrival.upload), "notes": imported.not_understood}
        planned = importing.update(viewer, character, imported.sheet)
        return page(request, viewer, "import/update.html", update=planned, **context)
    with ledger.locked(viewer.campaign_id):
        character = viewer.game.character(visible.state(viewer), character.id)
        planned = importing.update(viewer, character, imported.sheet)
        if planned.price != request.POST.get("price"):
            return refuse(
                request, "Play has changed the sheet meanwhile. These are the differences now.", 409
            )
        planned.apply(viewer, request.POST.getlist("take"), arrival.key)
        _tick_off(arrival)
    return _onward(request, viewer, arrival.upload)


def _tick_off(arrival: Arrival) -> None:
    Arrival.objects.filter(id=arrival.id).update(done=True)


def _onward(request: HttpRequest, viewer: Viewer, upload: Upload) -> HttpResponse:
    more = viewer.is_gm and upload.arrivals.filter(done=False).exists()
    return go_to(request, at(viewer, "upload", upload.id) if more else at(viewer, "table"))


def _plain(upload: Upload) -> dict[str, object]:
    return {"id": upload.id, "format": upload.format, "left_out": upload.left_out}
