"""uvicorn, made to stop at once although streams are open."""

import asyncio
import socket
from collections.abc import Callable

import uvicorn

from campaigns import live
from campaigns.site import hosting

GRACE_SECONDS = 0.5


class Server(uvicorn.Server):
    def __init__(self, application: str, on_ready: Callable[[], None]) -> None:
        config = uvicorn.Config(
            application,
            interface="asgi3",
            lifespan="off",
            ws="none",
            log_config=None,
            access_log=False,
            server_header=False,
            proxy_headers=bool(hosting.proxies()),
            forwarded_allow_ips=hosting.proxies(),
            timeout_keep_alive=75,  # Taps are a minute apart, and a new connection is slow on Wi-Fi.
            timeout_graceful_shutdown=2,
        )
        super().__init__(config)
        self.on_ready = on_ready

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        self.on_ready()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        live.hub.close()
        asyncio.get_running_loop().call_later(GRACE_SECONDS, self._drop_stragglers)
        await super().shutdown(sockets)

    def _drop_stragglers(self) -> None:
        for connection in list(self.server_state.connections):
            connection.transport.abort()
