import re

import pytest
from django.test import Client
from django.urls import reverse

from campaigns import seating
from tests.pages import Page, address, tap, text_of


@pytest.fixture
def ana(d6):
    return d6.add("Ana")


def pick(table, who):
    phone = Client()
    Page(phone, reverse("pick", args=[table.campaign.join_code])).form().submit(who=who)
    return phone


def plays(phone, table, who):
    return phone.get(address(table, "play", "edit", who)).status_code == 200


def test_a_code_typed_loosely_finds_the_table(d6, client):
    code = d6.campaign.join_code.lower()
    response = client.get(reverse("join"), {"code": f" {code[:3]}-{code[3:]}"}, follow=True)
    assert d6.campaign.name in text_of(response)


def test_a_free_character_is_taken_at_once(d6, ana):
    assert plays(pick(d6, ana), d6, ana)


@pytest.mark.parametrize(("button", "admitted"), [("admit", True), ("refuse", False)])
def test_a_taken_character_needs_the_gms_tap(d6, ana, button, admitted):
    old, new = pick(d6, ana), pick(d6, ana)
    assert "Waiting for the GM" in Page(new, address(d6, "play", "table")).text
    assert not plays(new, d6, ana)
    Page(d6.laptop(), address(d6, "gm", "table")).form("claim").submit({button: ""})
    assert (plays(new, d6, ana), plays(old, d6, ana)) == (admitted, not admitted)
    assert not seating.claims(d6.campaign.id)


def test_a_seat_link_survives_a_preview_and_works_once(d6, ana, client):
    dead = pick(d6, ana)
    path = re.search(r"/link/[\w-]+/", text_of(tap(d6.laptop(), address(d6, "gm", "seat-link", ana))))[0]
    assert Client().get(path).status_code == 200
    Page(client, path).form().submit()
    assert Client().post(path).status_code == 404
    assert (plays(client, d6, ana), plays(dead, d6, ana)) == (True, False)


def test_a_renewed_code_shuts_out_newcomers_only(d6, ana):
    phone, old = pick(d6, ana), d6.campaign.join_code
    tap(d6.laptop(), address(d6, "gm", "renew-code"))
    d6.campaign.refresh_from_db()
    for route in ("pick", "join-new"):
        assert Client().get(reverse(route, args=[old])).status_code == 404
        assert Client().get(reverse(route, args=[d6.campaign.join_code])).status_code == 200
    assert plays(phone, d6, ana)


def test_a_removed_player_is_out_and_their_character_is_not_free_for_the_taking(d6, ana):
    phone = pick(d6, ana)
    tap(d6.laptop(), address(d6, "gm", "remove-player", ana))
    assert phone.get(address(d6, "play", "table")).url == reverse("join")
    assert not plays(pick(d6, ana), d6, ana)
    assert len(seating.claims(d6.campaign.id)) == 1
