import re

from django.contrib.auth.models import User
from django.test import Client
from django.urls import reverse

from campaigns import links, seating
from tests.factories import PASSWORD
from tests.pages import Page, address, tap, text_of


def test_the_set_up_link_survives_previews_and_a_weak_password_then_works_once(db, client):
    path = links.setup_path()
    assert [Client().get(path).status_code, Client().head(path).status_code] == [200, 200]
    form = Page(client, path).form()
    assert "too short" in text_of(form.submit(username="mara", password="short"))
    form.submit(username="mara", password=PASSWORD)
    assert Page(client, reverse("front")).forms_to(reverse("new-campaign"))
    assert Client().post(path, {"username": "late", "password": PASSWORD}).status_code == 404
    assert [user.username for user in User.objects.all()] == ["mara"]
    assert links.setup_path() is None


def test_signing_in_leads_back_to_the_table_and_signing_out_shuts_it(d6, client):
    home = address(d6, "gm", "table")
    form = Page(client, client.get(home).url).form()
    form.submit(username=d6.user.username, password="not the password")
    assert client.get(home).status_code == 302
    assert form.submit(username=d6.user.username, password=PASSWORD).url == home
    assert client.get(home).status_code == 200
    client.post(reverse("sign-out"))
    assert client.get(home).status_code == 302


def test_a_co_gm_comes_by_a_link_and_can_be_removed(d6, client):
    path = re.search(r"/link/[\w-]+/", text_of(tap(d6.laptop(), address(d6, "gm", "invite-co-gm"))))[0]
    home = Page(client, path).form().submit(username="helper", password=PASSWORD).url
    assert client.get(home).status_code == 200
    assert Client().get(path).status_code == 404
    Page(d6.laptop(), address(d6, "gm", "people")).form("co-gm/remove").submit(name="helper")
    assert client.get(home).status_code == 404


def test_the_owner_cannot_be_removed(d6):
    assert tap(d6.laptop(), address(d6, "gm", "remove-co-gm"), name=d6.user.username).status_code == 422
    assert seating.gm_names(d6.campaign.id) == [d6.user.username]
