from contextlib import contextmanager

import pytest
from django.db import transaction


@pytest.fixture
def rolled_back(db):
    """`with rolled_back():` leaves the database as it found it."""

    @contextmanager
    def trial():
        with transaction.atomic():
            yield
            transaction.set_rollback(True)

    return trial
