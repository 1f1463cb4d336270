"""Fifty taps at once, each on a connection of its own."""

import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

from tests.faults.remote import Visitor, entries_with, new_key, stored

CLIENTS = 50


def race(tap, keys):
    start = threading.Barrier(len(keys))

    def run(number):
        start.wait()
        response = tap(number, keys[number])
        return "done" if response.status_code == 200 else response.text

    with ThreadPoolExecutor(len(keys)) as pool:
        return Counter(pool.map(run, range(len(keys))))


def test_the_last_light_point(server):
    gm = Visitor(server, "GM", "FFG")
    phones = [Visitor(server, name, "FFG") for name in ("Sefa", "Corvin", "Nyx", "Dol")]
    gm.set("table", "light", 1)
    dark, keys = stored(server, gm, "table", "dark"), [new_key() for _ in range(CLIENTS)]

    def flip(number, key):
        phone = phones[number % len(phones)]
        return phone.tap(f"do/spend_destiny/{phone.who}/", key)

    assert race(flip, keys) == {"done": 1, "No Light Destiny Point is left.": CLIENTS - 1}
    assert [stored(server, gm, "table", side) for side in ("light", "dark")] == [0, dark + 1]
    assert entries_with(server, keys) == 1


def test_the_last_character_point(server):
    gm, tam = Visitor(server, "GM", "D6"), Visitor(server, "Tam", "D6")
    gm.set(tam.who, "character_points", 1)
    keys = [new_key() for _ in range(CLIENTS)]
    answers = race(lambda number, key: (gm, tam)[number % 2].tap(f"do/spend_at_table/{tam.who}/", key), keys)
    assert answers == {"done": 1, "Tam Oriel has 0 Character Points.": CLIENTS - 1}
    assert (stored(server, gm, tam.who, "character_points"), entries_with(server, keys)) == (0, 1)


def test_the_same_form(server):
    gm, joss = Visitor(server, "GM", "D6"), Visitor(server, "Joss", "D6")
    gm.set(joss.who, "character_points", 60)
    keys = [new_key()] * CLIENTS
    assert race(lambda _, key: joss.tap(f"do/spend_at_table/{joss.who}/", key), keys) == {"done": CLIENTS}
    assert (stored(server, gm, joss.who, "character_points"), entries_with(server, keys)) == (59, 1)
