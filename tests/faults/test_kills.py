from tests.faults.killing import WRITERS, survive_kills


def test_ten_kills_under_writes_lose_nothing():
    # Each kill leaves every writer with one tap to repeat, and comes after at least one answer.
    assert survive_kills(10) >= 10 * (WRITERS + 1)
