"""Behind an HTTPS proxy, whose part the visitors' headers play."""

import os
import subprocess
import sys

import pytest

from campaigns.site import assets
from tests.hosting.visitors import Visitor, path_of, run
from tests.servers import Server

ADDRESS = "https://ledger.example.org"
HOSTED = {"FORCELEDGER_URL": ADDRESS}
PROXIED = {"Host": "ledger.example.org", "X-Forwarded-Proto": "https", "Origin": ADDRESS}


@pytest.fixture(scope="module")
def server():
    with Server(environment=HOSTED) as server:
        yield server


def test_from_the_first_gm_to_an_invited_one(server):
    gm, guest = Visitor(PROXIED), Visitor(PROXIED)
    assert f"Address: {ADDRESS}" in server.lines
    assert server.link("Set up").startswith(f"{ADDRESS}/link/")
    welcome = gm.become_gm(server, server.link("Set up"))
    assert {"Secure" in cookie for cookie in welcome.headers.get_list("Set-Cookie")} == {True}
    assert "max-age=15552000" in welcome.headers["Strict-Transport-Security"]
    table = gm.start_campaign(server)
    assert f"{ADDRESS}/join/" in gm.get(server, table + "invite/").text
    assert "Secure" in gm.post(server, table + "secrets/").headers["Set-Cookie"]

    invitation = run(HOSTED, "invite", "--data", server.data).stdout
    assert f"{ADDRESS}/link/" in invitation
    assert gm.post(server, path_of(invitation)).status_code == 200  # Trying it out doesn't use it up.
    assert guest.become_gm(server, invitation, "Wedge").status_code == 302
    assert guest.start_campaign(server) != table
    assert guest.get(server, table).status_code != 200
    assert Visitor(PROXIED).get(server, path_of(invitation)).status_code == 404

    gm.headers = PROXIED | {"Origin": "https://elsewhere.example.org"}
    assert gm.post(server, "/sign-out/").status_code == 403


@pytest.mark.parametrize("host", ["elsewhere.example.org", "127.0.0.1", "localhost"])
def test_other_names_get_only_the_health_check(server, host):
    assert Visitor(PROXIED | {"Host": host}).get(server, "/").status_code == 400
    assert Visitor({"Host": host}).get(server, "/healthz").status_code == 200


def test_plain_http_is_sent_on(server):
    assert Visitor({"Host": PROXIED["Host"]}).get(server, "/join/").headers["Location"] == f"{ADDRESS}/join/"


def test_only_a_known_proxy_is_believed():
    with Server(environment=HOSTED | {"FORCELEDGER_PROXIES": "192.0.2.0/24"}) as server:
        response = Visitor(PROXIED).get(server, "/")
    assert (response.status_code, "FORCELEDGER_PROXIES" in response.text) == (400, True)


def test_djangos_deployment_checks_find_nothing(tmp_path, monkeypatch):
    monkeypatch.delenv("DJANGO_ALLOW_ASYNC_UNSAFE", raising=False)  # The browser tests set it.
    own = {"FORCELEDGER_DATA": str(tmp_path), "DJANGO_SETTINGS_MODULE": "campaigns.site.settings"}
    command = [sys.executable, assets.ROOT / "manage.py", "check", "--deploy"]
    said = subprocess.check_output(command, env=os.environ | own | HOSTED, text=True)
    assert "no issues (0 silenced)" in said
