"""Serve your campaigns to the home network."""

import argparse

from campaigns.site.command import serving, startup
from campaigns.site.folder import DataFolder


def add_arguments(parser: argparse.ArgumentParser) -> None:
    startup.add_data_option(parser)
    serving.add_address_options(parser)


def run(arguments: argparse.Namespace) -> None:
    folder = DataFolder.chosen(arguments.data)
    with startup.using(folder):
        if folder.demo_mark.exists():
            raise startup.Stop(
                f"{folder.path} holds a demo, whose sign-in links never run out. "
                "Open it with `forceledger demo`, or choose another folder with --data."
            )
    with serving.listen(arguments.host, arguments.port) as listener, startup.alone_in(folder):
        startup.create_or_upgrade(folder)

        from campaigns.links import setup_path

        path = setup_path()
        serving.run_server(listener, folder, [("Set up your GM account (works once)", path)] if path else [])
