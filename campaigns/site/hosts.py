"""Which Host headers are answered.

ALLOWED_HOSTS can't say "any IP address", and a laptop's changes from week to week. Other people's domain
names must still be refused: a web page could point one at the laptop and read the answers (DNS rebinding).
"""

from collections.abc import Callable
from ipaddress import IPv4Address, IPv6Address, ip_address

from django.conf import settings
from django.http import HttpRequest, HttpResponseBadRequest, HttpResponseBase
from django.http.request import split_domain_port, validate_host

Handler = Callable[[HttpRequest], HttpResponseBase]


def as_ip(name: str) -> IPv4Address | IPv6Address | None:
    try:
        return ip_address(name.strip("[]"))
    except ValueError:
        return None


def home_network_only(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        name, _port = split_domain_port(request.get_host())
        if as_ip(name) is not None or validate_host(name, settings.HOST_NAMES):
            return get_response(request)
        return HttpResponseBadRequest(
            "Force Ledger doesn't answer to this name. Use the address that it printed when it started.",
            content_type="text/plain; charset=utf-8",
        )

    return middleware
