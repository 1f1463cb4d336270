"""The FFG tap budgets, each counted from that person's home screen."""

import re
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect


@contextmanager
def budget(person, taps):
    expect(person.dialog).to_be_hidden()
    before = person.taps
    yield
    assert person.taps - before <= taps


@pytest.fixture
def table(room):
    """Sefa has a phone. Dol has none, and is the GM's to play."""
    gm = room.gm()
    gm.start_campaign("ffg")
    gm.add_character("Dol")
    sefa = room.phone(gm.read_code())
    sefa.create("Sefa", {"Force rating": 2, "Force powers": "Move"})
    return gm, sefa


def roll_for_destiny(gm, sefa):
    gm.tap("Start session")
    with budget(sefa, 1):
        sefa.roll("LL", "Roll for Destiny", sefa.prompt("The session begins"))
    expect(sefa.prompt("Your Destiny die").get_by_role("img", name="2 light")).to_be_visible()
    expect(gm.prompt("Destiny for session").get_by_role("img", name="2 light")).to_be_visible()
    gm.roll("D", "Roll for Dol", gm.prompt("Destiny for session"))


def test_the_destiny_roll_the_choice_about_conflict_a_check_and_a_destiny_point(table):
    gm, sefa = table
    gm.tap("Conflict", gm.card("Dol"))
    gm.type("Amount", 3)
    gm.tap("Add it")
    roll_for_destiny(gm, sefa)

    with budget(gm, 2):
        gm.sees("Spend 2: 0 Light, 3 Dark Force Conflict")
        gm.tick("Spend 1: 1 Light, 2 Dark")
        gm.tap("Show the pool")
    gm.sees("Unspent Conflict 2")
    sefa.sees_pool(light=1, dark=2)

    with budget(sefa, 3):
        sefa.tap(re.compile("^Athletics"))
        sefa.tick("Easy 1")
        expect(sefa.dialog.locator(".total")).to_have_text("58% (295/512)")
        sefa.roll("SS A F", "Roll")
    expect(sefa.prompt("Athletics: success")).to_contain_text("2 successes against 1 failure")

    with budget(sefa, 2):
        sefa.tap("Spend Destiny")
        sefa.tap("Spend it")
    gm.sees_pool(light=0, dark=3)


def test_a_power_and_its_disturbance(table):
    gm, sefa = table
    roll_for_destiny(gm, sefa)
    gm.tap("Show the pool")
    sefa.sees_pool(light=2, dark=1)

    with budget(sefa, 2):
        sefa.tap("Use a power")
        sefa.roll("L D", "Roll 2 Force dice")
    for name in ("Flip", "Strain: ", "Both", "Spend and finish"):
        expect(sefa.prompt("Move").get_by_role("button", name=re.compile(f"^{name}"))).to_be_in_viewport(
            ratio=1
        )
    gm.sees("Sefa on the phone: Move")
    expect(gm.page.get_by_role("button", name="Spend and finish")).to_be_hidden()

    with budget(sefa, 1):
        sefa.tap(re.compile("^Both"))
    sefa.has(Strain=2)

    with budget(gm, 1):
        gm.roll("1 3", "Roll the Disturbance", gm.prompt("Sefa has disturbed the Force"))
    with budget(gm, 1):
        gm.tick("Dol", gm.prompt("Power Tax"))
    with budget(gm, 1):
        gm.tap("Apply")
    sefa.has(Strain=3)
    expect(gm.card("Dol")).to_contain_text("Strain 1/12")

    with budget(sefa, 3):
        sefa.tick("2", sefa.page.get_by_role("radiogroup", name="Light points"))
        sefa.tick("3", sefa.page.get_by_role("radiogroup", name="Dark points"))
        sefa.tap("Spend and finish")
    gm.sees("spends 2 light and 3 dark on Move")
    gm.sees("Unspent Conflict 3")
