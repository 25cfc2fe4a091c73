import asyncio
from asyncio.proactor_events import BaseProactorEventLoop
from types import SimpleNamespace

from euchre_qt.session.background import run_in_background
from euchre_qt.session.config import PlayerSetup
from euchre_qt.web.server import PageServer
from net.transport.server import open_listener

TIMEOUT_SECONDS = 20


class FailingAcceptLoop(asyncio.SelectorEventLoop):
    """Serves with the accept loop that asyncio uses on Windows. The first accept raises."""

    _start_serving = BaseProactorEventLoop._start_serving

    def __init__(self):
        super().__init__()
        self.accept_failed = asyncio.Event()
        self._accept_futures = {}
        self._proactor = SimpleNamespace(accept=lambda listener: self.create_task(self.sock_accept(listener)))

    async def sock_accept(self, listener):
        if not self.accept_failed.is_set():
            self.accept_failed.set()
            raise ConnectionResetError
        return await super().sock_accept(listener)


def test_page_server_keeps_listening_after_accept_error(data_dir):
    async def request_page(listener):
        address, port = listener.getsockname()
        server = PageServer(None, PlayerSetup(data_dir, "Host"))
        async with asyncio.timeout(TIMEOUT_SECONDS), run_in_background(server.serve_forever(listener)):
            await asyncio.get_running_loop().accept_failed.wait()
            reader, writer = await asyncio.open_connection(address, port)
            writer.write(f"GET / HTTP/1.1\r\nHost: {address}:{port}\r\nConnection: close\r\n\r\n".encode())
            response = await reader.read()
            writer.close()
        return response

    with open_listener("127.0.0.1", 0) as listener, asyncio.Runner(loop_factory=FailingAcceptLoop) as runner:
        assert runner.run(request_page(listener)).startswith(b"HTTP/1.1 200 OK")
