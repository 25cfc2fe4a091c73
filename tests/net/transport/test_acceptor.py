import asyncio
import socket

from net.transport.acceptor import Acceptor


def test_acceptor_serves_blocking_listener_without_blocking_event_loop():
    async def accept_one_connection():
        addresses = asyncio.Queue()

        async def handle_connection(connection, address):
            connection.close()
            addresses.put_nowait(address)

        listener = socket.create_server(("127.0.0.1", 0))
        acceptor = Acceptor(listener, handle_connection)
        try:
            assert not listener.getblocking()  # otherwise the first `await` would hang
            with socket.create_connection(listener.getsockname()):
                return await addresses.get()
        finally:
            acceptor.close()

    assert asyncio.run(accept_one_connection()) == "127.0.0.1"
