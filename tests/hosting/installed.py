"""`python -m tests.hosting.installed PROGRAM`: does this `forceledger` serve a demo with all its files?"""

import os
import re
import sys
from pathlib import Path

import httpx

from tests.servers import Server


def check(program):
    with (
        Server("demo", program=[program]) as server,
        httpx.Client(base_url=server.url, follow_redirects=True, trust_env=False) as web,
    ):
        for link in server.links.values():
            page = web.get(link).raise_for_status().text
            files = set(re.findall(r'(?:href|src)="(/static/[^"]+)"', page))
            kinds = {web.get(file).raise_for_status().headers["Content-Type"].split(";")[0] for file in files}
            assert {"text/css", "text/javascript"} <= kinds, f"A page has only {kinds}"
        print(
            f"{len(server.links)} pages came with their styles and scripts, {len(files)} files in the last."
        )


if __name__ == "__main__":
    os.chdir(Path(sys.argv[1]).parent)  # Away from the checkout.
    check(sys.argv[1])
