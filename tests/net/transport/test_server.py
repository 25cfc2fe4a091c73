import asyncio
import socket

from net.transport.server import TlsServer, open_listener


def test_server_closes_cleanly_with_pending_connection():
    async def close_with_pending_connection():
        errors = []
        asyncio.get_running_loop().set_exception_handler(lambda _, context: errors.append(context))
        listener = open_listener("127.0.0.1", 0)
        server = TlsServer(listener, None, None, lambda _: False)
        await asyncio.sleep(0)
        with socket.create_connection(listener.getsockname()):
            await asyncio.sleep(0)
            await server.close()
        return errors, listener.fileno()

    assert asyncio.run(close_with_pending_connection()) == ([], -1)
