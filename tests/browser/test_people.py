"""The kit's own alarm, on which every other browser test relies."""

from tests.browser.people import Room


def test_a_policy_violation_is_noted(browser, server):
    room = Room(browser, server)
    page = room.gm().page
    with page.context.expect_event("weberror"):
        page.evaluate("document.body.setAttribute('style', 'color: red')")
    assert "style-src" in room.faults.pop()
    room.close()
