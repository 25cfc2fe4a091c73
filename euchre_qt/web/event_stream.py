"""Server-sent events, compressed. Consecutive messages are similar, so they shrink to about a tenth."""

import asyncio
import json
import zlib
from collections.abc import Mapping

from aiohttp import web

_WRITE_TIMEOUT_SECONDS = 5.0
_GZIP_WBITS = 16 + zlib.MAX_WBITS


def accepts_gzip(request: web.BaseRequest) -> bool:
    return "gzip" in request.headers.get("Accept-Encoding", "")


class EventStream(web.StreamResponse):
    """An event stream that flushes each event, which aiohttp's own compression would buffer."""

    def __init__(self, request: web.BaseRequest, headers: Mapping[str, str]) -> None:
        super().__init__(headers={**headers, "Content-Type": "text/event-stream"})
        self._gzip = zlib.compressobj(wbits=_GZIP_WBITS) if accepts_gzip(request) else None
        if self._gzip:
            self.headers["Content-Encoding"] = "gzip"

    async def send_event(self, message: object) -> None:
        """Send `message` as JSON. Raise TimeoutError if the browser has stopped reading."""
        event = f"data:{json.dumps(message, separators=(',', ':'))}\n\n".encode()
        if self._gzip:
            event = self._gzip.compress(event) + self._gzip.flush(zlib.Z_SYNC_FLUSH)
        async with asyncio.timeout(_WRITE_TIMEOUT_SECONDS):
            await self.write(event)

    async def end_stream(self) -> None:
        await self.write_eof(self._gzip.flush() if self._gzip else b"")
