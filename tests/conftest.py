from pathlib import Path

import pytest

from tests.tables import PlayedTable


def pytest_addoption(parser):
    parser.addoption(
        "--cases", type=Path, default=Path(__file__).parent / "cases", help="the folder of rule cases to play"
    )


@pytest.fixture
def d6(db):
    return PlayedTable("d6")


@pytest.fixture
def ffg(db):
    """In a running session, with 2 Light and 2 Dark."""
    return PlayedTable("ffg").open_session(light=2, dark=2)
