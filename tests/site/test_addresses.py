import ifaddr
import pytest

from campaigns.site import addresses
from campaigns.site.command import serving
from campaigns.site.folder import DataFolder


@pytest.fixture
def adapters(monkeypatch):
    adapters = {
        "lo": ["127.0.0.1"],
        "docker0": ["172.17.0.1"],
        "VirtualBox Host-Only Ethernet Adapter": ["192.168.56.1"],
        "eth1": ["169.254.3.4"],
        "eth0": ["203.0.113.9"],
        "wlan0": [("fe80::1", 0, 2), "10.0.0.7"],
    }

    def get_adapters():
        return [
            ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name) for ip in ips])
            for name, ips in adapters.items()
        ]

    monkeypatch.setattr(ifaddr, "get_adapters", get_adapters)
    return adapters


def test_the_home_network_comes_first(adapters):
    assert addresses.lan_addresses() == ["10.0.0.7", "203.0.113.9", "192.168.56.1", "172.17.0.1"]


@pytest.mark.parametrize(
    ("listening", "asked", "given"),
    [
        ("0.0.0.0", "localhost:8000", "10.0.0.7:8000"),
        ("0.0.0.0", "127.0.0.1:8123", "10.0.0.7:8123"),
        ("0.0.0.0", "0.0.0.0:8000", "10.0.0.7:8000"),
        ("0.0.0.0", "localhost", "10.0.0.7"),
        ("::", "[::1]:8000", "10.0.0.7:8000"),
        ("0.0.0.0", "192.168.1.5:8000", "192.168.1.5:8000"),
        ("0.0.0.0", "laptop.local:8000", "laptop.local:8000"),
        ("127.0.0.1", "localhost:8000", "localhost:8000"),
    ],
)
def test_the_address_for_phones(adapters, rf, settings, listening, asked, given):
    settings.LISTEN_HOST = listening
    assert addresses.address_for_phones(rf.get("/", headers={"Host": asked})) == f"http://{given}"


def test_with_no_network_the_address_stays(adapters, rf, settings):
    adapters.clear()
    settings.LISTEN_HOST = "0.0.0.0"
    assert addresses.address_for_phones(rf.get("/", headers={"Host": "localhost:1"})) == "http://localhost:1"


def test_the_console_gives_links_at_the_best_address(adapters, capsys, tmp_path):
    serving.announce("0.0.0.0", 8000, DataFolder(tmp_path), [("GM", "/in/abc")])
    printed = capsys.readouterr().out
    assert "Address: http://10.0.0.7:8000\n" in printed
    assert "\nGM: http://10.0.0.7:8000/in/abc\n" in printed
    assert "this computer only" not in printed


def test_the_console_says_when_phones_cannot_connect(adapters, capsys, tmp_path):
    adapters.clear()
    serving.announce("0.0.0.0", 8000, DataFolder(tmp_path), [])
    assert "this computer only" in capsys.readouterr().out
