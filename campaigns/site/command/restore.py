"""Put a backup in the place of everything here. What it replaces is kept."""

import argparse
from pathlib import Path

from campaigns.site.command import startup
from campaigns.site.folder import DataFolder
from forcerules.refusal import Refusal


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a backup, made by hand or automatically")
    startup.add_data_option(parser)


def run(arguments: argparse.Namespace) -> None:
    from campaigns.backups import bundle, restoring

    folder, backup = DataFolder.chosen(arguments.data), Path(arguments.file).expanduser()
    startup.start_django(folder)
    try:
        with bundle.unpacked(backup) as source:
            if startup.is_newer(source):
                raise Refusal(bundle.NEWER)
            with startup.alone_in(folder), startup.using(folder):
                kept = restoring.replace(folder, source)
    except Refusal as refusal:
        raise startup.Stop(f"{refusal} Nothing has changed.") from refusal
    except OSError as error:
        raise startup.Stop(f"Can't read {backup} ({error.strerror}).") from error
    print(f"Restored {backup} into {folder.path}.")
    if kept:
        print(f"What was there before is kept in {kept}")
