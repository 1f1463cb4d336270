"""Browsers, as far as these tests need them. One can visit any of several servers."""

import os
import re
from contextlib import contextmanager
from urllib.parse import urlsplit

import httpx

from forcerules.prompts import new_id
from tests.pages import Page
from tests.servers import PATIENCE, forceledger

PASSWORD = "blue milk run"


def run(environment, *arguments, **options):
    return forceledger(*arguments, env=os.environ | environment, **options)


def path_of(link):
    return urlsplit(link.split()[-1]).path


class Visitor:
    """One that keeps its cookies as they were set, and can speak as a proxy does."""

    def __init__(self, headers=None):
        self.headers, self.cookies = headers or {}, {}

    def get(self, server, path):
        return self._send("GET", server, path)

    def post(self, server, path, **fields):
        token = next(value for name, value in self.cookies.items() if name.startswith("csrf"))
        return self._send("POST", server, path, data={"csrfmiddlewaretoken": token, "key": new_id()} | fields)

    def become_gm(self, server, link, name="Mara"):
        self.get(server, path_of(link))
        return self.post(server, path_of(link), username=name, password=PASSWORD)

    def start_campaign(self, server):
        self.get(server, "/")
        return self.post(server, "/campaigns/new/", name="Outer Rim", game="d6").headers["Location"]

    def join(self, server, gm, table):
        """Returns the path of the player's door."""
        invitation = re.search(r"/join/\w+/", gm.get(server, table + "invite/").text)[0]
        at = invitation + "new/"
        sheet = Page(None, at, self.get(server, at)).form().values | {"name": "Ana"}
        assert self.post(server, at, **sheet).status_code == 302
        return table.replace("/gm/", "/play/")

    @contextmanager
    def listening(self, server, door):
        with httpx.stream("GET", f"{server.url}{door}live/", **self._options()) as response:
            events = response.iter_bytes()
            assert b"data: changed" in next(events)
            yield events

    def _options(self):
        cookies = "; ".join(map("=".join, self.cookies.items()))
        headers = self.headers | ({"Cookie": cookies} if cookies else {})
        return {"headers": headers, "trust_env": False, "verify": False, "timeout": PATIENCE}

    def _send(self, method, server, path, **more):
        response = httpx.request(method, server.url + path, **self._options(), **more)
        for cookie in response.headers.get_list("Set-Cookie"):
            name, _, value = cookie.partition(";")[0].partition("=")
            self.cookies[name] = value
        return response
