from campaigns import library, play, visible
from campaigns.models import LibraryNpc
from campaigns.viewer import Viewer
from characters.sheets import Sheet
from forcerules.cast import Role
from forcerules.d6.codes import Code
from tests.pages import Page, address, tap
from tests.tables import PlayedTable


def test_a_copy_has_the_sheet_and_none_of_the_play(d6):
    guard = d6.add("Guard", {"skills:blaster": Code(4)}, role=Role.NPC)
    d6.act("roll", guard, trait="blaster")
    for _ in range(2):
        tap(d6.laptop(), address(d6, "gm", "copy", guard))
    names = visible.state(d6.gm).names
    assert list(names.values()) == ["Guard", "Guard 2", "Guard 3"]
    copy = d6[list(names)[1]]
    assert (copy.role, copy.skills["blaster"], copy.roll) == (Role.HIDDEN, Code(4), None)


def test_a_kept_npc_comes_into_the_gms_other_campaign_with_its_portrait(d6):
    guard = d6.add("Guard", {"skills:blaster": Code(4)}, role=Role.HIDDEN)
    play.edit(d6.gm, guard, Sheet({"gm_notes": "Bribable"}, portrait=b"a picture"))
    for _ in range(2):
        tap(d6.laptop(), address(d6, "gm", "keep", guard))
    kept = LibraryNpc.objects.get()
    d6.campaign = play.create_campaign(d6.user, "The sequel", "d6")
    d6.gm = Viewer.gm(d6.campaign, d6.user.username)
    Page(d6.laptop(), address(d6, "gm", "library")).form().submit(take=kept.id)
    [who] = visible.state(d6.gm).names
    sheet = visible.sheet(d6.gm, d6[who])
    assert sheet.values["skills:blaster"] == Code(4)
    assert (sheet.prose["gm_notes"], sheet.portrait) == ("Bribable", b"a picture")


def test_another_gm_can_neither_take_nor_remove_it(d6):
    library.keep(d6.gm, Sheet({"name": "Guard"}))
    other, kept = PlayedTable("d6"), LibraryNpc.objects.get()
    assert tap(other.laptop(), address(other, "gm", "library"), take=kept.id).status_code == 422
    tap(other.laptop(), address(other, "gm", "library"), forget=kept.id)
    assert LibraryNpc.objects.count() == 1
    tap(d6.laptop(), address(d6, "gm", "library"), forget=kept.id)
    assert LibraryNpc.objects.count() == 0


def test_a_numbered_name_still_fits():
    assert library.numbered("x" * 60, ["x" * 60]) == "x" * 55 + " 2"
