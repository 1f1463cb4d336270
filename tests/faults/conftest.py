import pytest

from tests.servers import Server


@pytest.fixture(scope="package")
def server():
    with Server("demo") as running:
        yield running
