import pytest
from django.urls import reverse

from campaigns import play, seating, visible
from campaigns.models import Campaign, Entry
from characters.sheets import Sheet
from forcerules.refusal import Refusal
from tests.pages import Page, address, everything_stored, tap
from tests.tables import PlayedTable


def test_a_retired_character_keeps_their_history_and_takes_no_action(d6):
    ana = d6.add("Ana")
    phone = d6.phone(ana)
    d6.act("offer_favor", ana)
    d6.act("retire", ana)
    assert not seating.places(d6.campaign.id)
    assert not d6[ana].favors
    assert "Ana joins the party" in Page(phone, address(d6, "play", "sheet", ana, "log")).text
    with pytest.raises(Refusal, match="no longer in play"):
        d6.act("spend_force_point", ana)
    Page(d6.laptop(), address(d6, "gm", "party")).form("bring_back").submit()
    d6.act("spend_force_point", ana)
    assert d6[ana].force_points == 0


def test_an_archived_campaign_is_read_but_not_changed_or_joined(d6):
    ana = d6.add("Ana")
    phone = d6.phone(ana)
    tap(d6.laptop(), address(d6, "gm", "archive"))
    assert "archived" in Page(phone, address(d6, "play", "sheet", ana)).text
    assert phone.get(reverse("pick", args=[d6.campaign.join_code])).status_code == 404
    with pytest.raises(Refusal, match="archived"):
        d6.act("next_round")
    tap(d6.laptop(), address(d6, "gm", "archive"), reopen="")
    d6.act("next_round")
    assert visible.log(d6.gm).entries[0].action == "next_round"


def test_deleting_needs_the_name_and_takes_all_of_that_campaign_and_no_other(d6):
    d6.add("Ana")
    before = everything_stored()
    doomed = PlayedTable("d6", "Doomed")
    bo = doomed.add("Bo")
    doomed.player(bo)
    doomed.undo(doomed.act("spend_force_point", bo))
    play.edit(doomed.gm, bo, Sheet(portrait=b"a picture"))
    play.write_note(doomed.gm, "ship", "A freighter")
    form = Page(doomed.laptop(), address(doomed, "gm", "options")).form("delete")
    assert form.submit(name="doomed").status_code == 422
    assert Entry.objects.filter(campaign=doomed.campaign).exists()
    form.submit(name="Doomed")
    assert list(Campaign.objects.all()) == [d6.campaign]
    assert everything_stored() == before
