"""The application that uvicorn serves.

Django runs as WSGI on a few threads, each of which keeps its database connection. Its own ASGI handler would
open one for every request, and keep a thread for every stream.
"""

import gc
import os
from importlib import import_module
from typing import cast

from a2wsgi import WSGIMiddleware
from a2wsgi.wsgi_typing import WSGIApp
from django.conf import settings
from django.core.wsgi import get_wsgi_application

from campaigns.guards.encodings import utf8_only
from campaigns.site import store
from campaigns.site.folder import DataFolder
from campaigns.site.streams import StreamHolder

THREADS = 4
# Enough for the largest page or static file, so that a thread never waits for a slow phone to read.
QUEUED_CHUNKS = 256

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "campaigns.site.settings")
store.prepare(DataFolder.chosen())

application = StreamHolder(
    WSGIMiddleware(
        cast(WSGIApp, utf8_only(get_wsgi_application())), workers=THREADS, send_queue_size=QUEUED_CHUNKS
    )
)

# Load all the code now, and spare the collector from walking it: its pauses were the slowest taps.
import_module(settings.ROOT_URLCONF)
gc.collect()
gc.freeze()
gc.set_threshold(10_000)
