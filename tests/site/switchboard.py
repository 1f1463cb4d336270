"""The real server with a few bare routes, so that streams can be tested apart from any campaign."""

import sys
import threading

from django.conf import settings
from django.db import transaction
from django.http import HttpResponse, JsonResponse
from django.urls import path
from django.views.decorators.csrf import csrf_exempt

from campaigns import live
from campaigns.site import command
from campaigns.site.command import serving

PROGRAM = [sys.executable, "-m", "tests.site.switchboard"]


def signal(request, channel):
    with transaction.atomic():
        live.signal([channel])
    return HttpResponse()


def hang_up(request, channel):
    with transaction.atomic():
        live.hang_up(channel)
    return HttpResponse()


urlpatterns = [
    path("stream/<channels>", lambda request, channels: live.stream(channels.split(","))),
    path("signal/<channel>", signal),
    path("hang-up/<channel>", hang_up),
    path("echo", csrf_exempt(lambda request: HttpResponse(request.body))),
    path("page", lambda request: HttpResponse("<p>A long time ago</p>" * 50)),
    path("crash", lambda request: 1 / 0),
    path("threads", lambda request: JsonResponse({"threads": threading.active_count()})),
]

if __name__ == "__main__":
    run_server = serving.run_server

    def run_with_these_routes(*arguments):
        settings.ROOT_URLCONF = __name__
        run_server(*arguments)

    serving.run_server = run_with_these_routes
    sys.exit(command.main())
