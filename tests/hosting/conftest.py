import psycopg
import pytest

from forcerules.prompts import new_id
from tests.postgres import Postgres, programs


@pytest.fixture(scope="module")
def postgres():
    if not programs():
        pytest.skip("PostgreSQL is not installed")
    with Postgres() as postgres:
        yield postgres


@pytest.fixture
def hosted(postgres):
    """The environment of an installation on an empty database."""
    name = f"club_{new_id()}"
    with psycopg.connect(postgres.url(), autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
    return {"DATABASE_URL": postgres.url(name)}
