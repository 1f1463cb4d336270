"""Copy everything into one file. The server may be running."""

import argparse

from campaigns.site.command import saving, startup
from campaigns.site.folder import DataFolder


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="the backup to write, such as ledger.zip")
    startup.add_data_option(parser)


def run(arguments: argparse.Namespace) -> None:
    from campaigns.backups import bundle

    folder = DataFolder.chosen(arguments.data)
    startup.open_any_age(folder)
    with startup.using(folder), saving.to(arguments.file, folder) as path:
        bundle.write(folder, path)
    print(f"Backed up to {path}. It holds the GMs’ secrets and sign-ins, so keep it private.")
