"""A channel over real TLS on loopback."""

import asyncio
from contextlib import asynccontextmanager

import pytest

from net.protocol.codec import create_request_reader, encode_frame, encode_request
from net.protocol.errors import WireError
from net.protocol.requests import Say
from net.transport.channel import Channel
from net.transport.tls import get_client_context, make_certificate, read_certificate

MESSAGES = [Say(text) for text in ("one", "two", "three")]
ENCODED_MESSAGES = b"".join(map(encode_request, MESSAGES))


@pytest.fixture
def open_channel(tmp_path):
    """Return a context manager that yields a channel and a stream writer connected to it."""
    (tmp_path / "identity.pem").write_bytes(make_certificate())
    context = read_certificate(tmp_path / "identity.pem").context

    @asynccontextmanager
    async def connect_channel():
        writers = asyncio.Queue()
        server = await asyncio.start_server(
            lambda _, stream_writer: writers.put_nowait(stream_writer), "127.0.0.1", ssl=context
        )
        _, channel = await asyncio.get_running_loop().create_connection(
            lambda: Channel(create_request_reader()),
            *server.sockets[0].getsockname(),
            ssl=get_client_context(),
        )
        writer = await writers.get()
        try:
            yield channel, writer
        finally:
            channel.abort()
            writer.transport.abort()
            server.close()

    return connect_channel


@pytest.mark.parametrize(
    ("trailing_bytes", "error_type"), [(b"", ConnectionResetError), (encode_frame("junk"), WireError)]
)
def test_channel_delivers_buffered_messages_before_raising(open_channel, trailing_bytes, error_type):
    async def receive_messages():
        async with open_channel() as (channel, writer):
            writer.write(ENCODED_MESSAGES)
            received = [await channel.receive_message()]
            writer.write(ENCODED_MESSAGES + trailing_bytes)
            writer.close()
            async with asyncio.timeout(10):
                while channel._transport.is_reading():  # it pauses once data arrives with no listener
                    await asyncio.sleep(0)
            with pytest.raises(error_type):
                await channel.receive_all(received.append)
            return received

    assert asyncio.run(receive_messages()) == MESSAGES * 2


def test_channel_stops_dispatch_when_listener_is_cancelled(open_channel):
    async def receive_messages():
        async with open_channel() as (channel, writer):
            received = []
            receive_task = asyncio.create_task(
                channel.receive_all(lambda message: (received.append(message), receive_task.cancel()))
            )
            writer.write(ENCODED_MESSAGES)
            await asyncio.wait([receive_task])
            return received

    assert asyncio.run(receive_messages()) == MESSAGES[:1]


def test_channel_applies_backpressure_without_listener(open_channel):
    async def send_flood():
        async with open_channel() as (_, writer):
            for _ in range(64):
                writer.write(bytes(2**20))
                await asyncio.wait_for(writer.drain(), 1)

    with pytest.raises(TimeoutError):
        asyncio.run(send_flood())
