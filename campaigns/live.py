"""Live updates: telling screens to fetch again. No game data passes through here.

Request threads call `signal` and `hang_up`. The streams themselves are held by `campaigns.site.streams`,
and `campaigns.relay` reaches those of another process.
"""

import asyncio
import json
import threading
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager

from django.db import transaction
from django.dispatch import Signal, receiver
from django.http import HttpResponse

from campaigns import relay
from campaigns.news import News

CHANNELS_HEADER = "X-Live-Channels"

# Both are sent after the commit, with `channels`, a frozenset of names.
signalled = Signal()
hung_up = Signal()


def signal(channels: Iterable[str]) -> None:
    """Once the transaction commits, wake each stream that listens on any of these channels."""
    _send_on_commit(signalled, frozenset(channels))


def hang_up(channel: str) -> None:
    """Once the transaction commits, end the streams on this channel. Their screens must ask anew."""
    _send_on_commit(hung_up, frozenset([channel]))


def stream(channels: Iterable[str]) -> HttpResponse:
    """The answer of a view that has authorised a stream.

    The ASGI layer sees the header and holds the connection. Without that layer this body is all there is,
    and the browser polls.
    """
    return HttpResponse(
        "retry: 2000\ndata: changed\n\n",
        content_type="text/event-stream",
        headers={CHANNELS_HEADER: json.dumps(sorted(set(channels))), "Cache-Control": "no-store"},
    )


def _send_on_commit(news: Signal, channels: frozenset[str]) -> None:
    if channels:
        if relay.chosen().waits_for_commit:
            relay.chosen().send(News(channels, hang_up=news is hung_up))
        # Robust, since the action is saved by then and must not be reported as failed.
        transaction.on_commit(lambda: news.send(sender=None, channels=channels), robust=True)


class Listener:
    """One open stream. It has flags and no queue, so signals coalesce and nothing piles up unread."""

    def __init__(self) -> None:
        self.loop = asyncio.get_running_loop()
        self.changed = asyncio.Event()
        self.ended = asyncio.Event()


class Hub:
    """The open streams of this process, by channel. Any thread may wake or end them."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._listeners: dict[str, set[Listener]] = {}
        self._closed = False
        self.hang_ups = 0

    @contextmanager
    def listen(self, channels: Iterable[str], hang_ups: int) -> Iterator[Listener]:
        """Subscribe. `hang_ups` is the count from before the stream was authorised.

        If it has moved, the hang-up may have been meant for this stream, which ends and has to ask again.
        """
        listener, names = Listener(), set(channels)
        with self._lock:
            for name in names:
                self._listeners.setdefault(name, set()).add(listener)
            if self._closed or hang_ups != self.hang_ups or not names:
                listener.ended.set()
        try:
            yield listener
        finally:
            with self._lock:
                for name in names:
                    self._listeners[name].remove(listener)
                    if not self._listeners[name]:
                        del self._listeners[name]

    def channels(self) -> set[str]:
        with self._lock:
            return set(self._listeners)

    def wake(self, channels: Iterable[str]) -> None:
        with self._lock:
            for listener in self._on(channels):
                listener.loop.call_soon_threadsafe(listener.changed.set)

    def end(self, channels: Iterable[str]) -> None:
        with self._lock:
            self.hang_ups += 1
            for listener in self._on(channels):
                listener.loop.call_soon_threadsafe(listener.ended.set)

    def close(self) -> None:
        """End every stream, and any that opens from now on."""
        self._closed = True
        self.end(self.channels())

    def _on(self, channels: Iterable[str]) -> set[Listener]:
        return {listener for name in channels for listener in self._listeners.get(name, ())}


hub = Hub()


def hearing_other_processes() -> AbstractContextManager[None]:
    return relay.chosen().listening(_deliver, _catch_up)


def _catch_up() -> None:
    """A hang-up may have been missed too, so every screen asks for its stream anew, which also wakes it."""
    hub.end(hub.channels())


def _deliver(news: News) -> None:
    (hub.end if news.hang_up else hub.wake)(news.channels)


@receiver([signalled, hung_up])
def _spread(signal: Signal, channels: frozenset[str], **_: object) -> None:
    news = News(channels, hang_up=signal is hung_up)
    _deliver(news)
    if not relay.chosen().waits_for_commit:
        relay.chosen().send(news)
