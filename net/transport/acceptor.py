"""The accept loop of a listening socket.

`loop.create_server` is not used: on Windows it closes the listening socket at any accept error, such as a
client that resets early (cpython issue 93821).
"""

import asyncio
import socket
from collections.abc import Awaitable, Callable
from contextlib import suppress

_RETRY_SECONDS = 0.05

ConnectionHandler = Callable[[socket.socket, str], Awaitable[None]]


class Acceptor:
    """Passes each connection and its peer's address to `handle_connection`, from construction to `close`."""

    def __init__(self, listener: socket.socket, handle_connection: ConnectionHandler) -> None:
        listener.setblocking(False)  # `sock_accept` would otherwise block the whole event loop
        self._listener = listener
        self._handle_connection = handle_connection
        self._task = asyncio.create_task(self._accept_connections())

    def close(self) -> None:
        """Close the listening socket at once. Accepted connections stay open."""
        # A selector loop may have an accept callback queued, which fails if the task is cancelled first.
        with suppress(NotImplementedError):  # the proactor loop on Windows has no readers
            asyncio.get_running_loop().remove_reader(self._listener)
        self._task.cancel()
        self._listener.close()

    async def _accept_connections(self) -> None:
        loop = asyncio.get_running_loop()
        while True:
            try:
                connection, (address, *_) = await loop.sock_accept(self._listener)
                await self._handle_connection(connection, address)
            except OSError:  # the client reset the connection, or the system is out of sockets
                await asyncio.sleep(_RETRY_SECONDS)
            await asyncio.sleep(0)  # sock_accept does not yield while the backlog is non-empty
