"""One TLS connection that carries framed messages.

It is an asyncio protocol rather than a stream, whose every read allocates 256 kB and costs a loop iteration.
"""

import asyncio
import socket
from collections.abc import Callable
from contextlib import suppress
from typing import Generic, cast

from net.protocol.codec import FrameReader, Message
from net.protocol.limits import MAX_UNSENT_BYTES

_CLOSE_TIMEOUT_SECONDS = 1.0
_READ_BUFFER_BYTES = 16384


class Channel(asyncio.BufferedProtocol, Generic[Message]):
    def __init__(self, reader: FrameReader[Message]) -> None:
        self._reader = reader
        self._buffer = memoryview(bytearray(_READ_BUFFER_BYTES))
        self._loop = asyncio.get_running_loop()
        self._closed_event = asyncio.Event()
        self._listener: tuple[Callable[[Message], None], asyncio.Future[Message]] | None = None

    async def receive_message(self) -> Message:
        """Return the next message. Raise OSError if the connection is lost, or WireError on invalid data."""
        future: asyncio.Future[Message] = self._loop.create_future()
        return await self._attach_listener(future.set_result, future)

    async def receive_all(self, on_message: Callable[[Message], None]) -> None:
        """Pass each message to `on_message`, until cancelled or until an error as in `receive_message`."""
        await self._attach_listener(on_message, self._loop.create_future())

    def send_frame(self, frame: bytes) -> None:
        """Write `frame` without blocking. Abort the connection if the peer has stopped reading."""
        if not self._transport.is_closing():
            self._transport.write(frame)
            if self._transport.get_write_buffer_size() > MAX_UNSENT_BYTES:
                self.abort()

    def abort(self) -> None:
        self._transport.abort()

    async def close(self) -> None:
        """Close the connection, waiting briefly for buffered data to be sent."""
        try:
            if not self._transport.is_closing():
                self._transport.close()
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._closed_event.wait(), _CLOSE_TIMEOUT_SECONDS)
        finally:
            self.abort()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        connection = transport.get_extra_info("socket")
        with suppress(OSError):  # it may have been reset already
            connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            # By default, the OS would buffer megabytes beyond the limit on unsent bytes.
            connection.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 64 * 1024)

    def get_buffer(self, sizehint: int) -> memoryview:
        return self._buffer

    def buffer_updated(self, nbytes: int) -> None:
        self._reader.feed_data(self._buffer[:nbytes])
        if self._listener and not self._listener[1].done():
            self._dispatch_messages()
        else:
            self._transport.pause_reading()

    def connection_lost(self, exc: Exception | None) -> None:
        self._closed_event.set()
        self._dispatch_messages()

    async def _attach_listener(
        self, on_message: Callable[[Message], None], completion: asyncio.Future[Message]
    ) -> Message:
        self._listener = on_message, completion
        self._loop.call_soon(self._dispatch_messages)  # messages buffered before this call
        self._transport.resume_reading()
        return await completion

    def _dispatch_messages(self) -> None:
        if self._listener is None:
            return
        on_message, completion = self._listener
        messages = self._reader.feed_data()
        try:
            while not completion.done() and (message := next(messages, None)) is not None:
                on_message(message)
            if self._closed_event.is_set():
                raise ConnectionResetError
        except Exception as error:
            if not completion.done():
                completion.set_exception(error)
