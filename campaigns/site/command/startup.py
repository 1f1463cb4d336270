"""What the subcommands share: getting from a data folder to a running Django, or saying why not."""

import argparse
import os
from collections.abc import Iterator
from contextlib import contextmanager

from campaigns.site.folder import VARIABLE, DataFolder


class Stop(Exception):
    """The command can't go on. Its message is the one line that the user sees."""


def add_data_option(parser: argparse.ArgumentParser, default: str | None = None) -> None:
    default = default or str(DataFolder.chosen().path).replace("%", "%%")
    parser.add_argument("--data", metavar="DIR", help=f"the data folder (default: {default})")


@contextmanager
def using(folder: DataFolder) -> Iterator[None]:
    """Turn trouble with the folder or its database into one line."""
    from django.db import DatabaseError

    try:
        yield
    except OSError as error:
        raise Stop(
            f"Can't write to the data folder {folder.path} ({error.strerror}). Choose another with --data."
        ) from error
    except DatabaseError as error:
        raise Stop(f"Can't use the database {folder.database}: {error}.") from error


def create_or_upgrade(folder: DataFolder) -> None:
    from django.core.management import call_command

    with using(folder):
        _start_django(folder)
        if _migrations_pending():
            call_command("migrate", interactive=False, verbosity=0)


def open_existing(folder: DataFolder) -> None:
    with using(folder):
        if not folder.database.is_file():
            raise Stop(f"There is no Force Ledger database in {folder.path}. Name its folder with --data.")
        _start_django(folder)
        if _migrations_pending():
            raise Stop(
                f"The database in {folder.path} is from an older version. Serve it once to upgrade it."
            )


def _start_django(folder: DataFolder) -> None:
    import django

    folder.prepare()
    os.environ[VARIABLE] = str(folder.path)
    os.environ["DJANGO_SETTINGS_MODULE"] = "campaigns.site.settings"
    django.setup()


def _migrations_pending() -> bool:
    from django.db import connection
    from django.db.migrations.executor import MigrationExecutor

    executor = MigrationExecutor(connection)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))
