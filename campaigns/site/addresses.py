"""The addresses at which phones can reach this machine."""

from ipaddress import IPv4Address, IPv4Network

import ifaddr
from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port, validate_host

from campaigns.site.hosts import as_ip

# In the order in which home routers favour them.
HOME_NETWORKS = [IPv4Network("192.168.0.0/16"), IPv4Network("10.0.0.0/8"), IPv4Network("172.16.0.0/12")]
# Containers, virtual machines and VPNs have private addresses too, which no phone can reach.
VIRTUAL_ADAPTERS = (
    "br-", "bridge", "docker", "hyper-v", "lxc", "lxd", "podman", "tailscale", "tap", "tun", "utun", "vbox",
    "veth", "virbr", "virtualbox", "vmnet", "vmware", "wg", "wireguard", "zerotier", "zt",
)  # fmt: skip


def lan_addresses() -> list[str]:
    """This machine's IPv4 addresses, the likeliest to be the home network's first. No packet is sent."""
    found = [
        (_rank(adapter.nice_name, address), str(address))
        for adapter in ifaddr.get_adapters()
        for address in (IPv4Address(ip.ip) for ip in adapter.ips if isinstance(ip.ip, str))
        if not (address.is_loopback or address.is_link_local or address.is_unspecified)
    ]
    return list(dict.fromkeys(address for _, address in sorted(found)))


def address_for_phones(request: HttpRequest) -> str:
    """The address in the GM's browser, unless it works only on this machine and a better one exists."""
    if settings.PUBLIC_URL:
        return settings.PUBLIC_URL
    name, port = split_domain_port(request.get_host())
    if means_this_machine(name) and is_every_interface(settings.LISTEN_HOST) and (lan := lan_addresses()):
        return f"{request.scheme}://{lan[0]}" + (f":{port}" if port else "")
    return f"{request.scheme}://{request.get_host()}"


def is_every_interface(host: str) -> bool:
    address = as_ip(host)
    return address is not None and address.is_unspecified


def means_this_machine(name: str) -> bool:
    if (address := as_ip(name)) is None:
        return validate_host(name, [".localhost"])
    return address.is_loopback or address.is_unspecified


def _rank(adapter: str, address: IPv4Address) -> tuple[bool, int]:
    virtual = adapter.lower().startswith(VIRTUAL_ADAPTERS) or "vpn" in adapter.lower()
    return virtual, [*(address in network for network in HOME_NETWORKS), True].index(True)
