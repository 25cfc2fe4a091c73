"""Serves the presenter's output to browsers: phones that play, and a TV that shows the table. No Qt.

The page (resources/page) opens one stream of server-sent events, and posts the player's input. There is no
other traffic, and neither needs a secure context.

- `server` is the HTTP layer: the routes, and middleware that checks Host, Origin and rate. `connections`
  limits idle and surplus sockets. `assets` caches the page's files.
- `requests` parses a browser's requests. A browser's key is the SHA-256 of a token that it generates.
- `welcome` decides whether a browser must be asked who holds it.
- `browser_session` is one open stream, which the room treats like a PC's connection. It runs its own
  `Presenter`, and sends the `diff` of the display, and cues, over an `event_stream`.
- `records` adds the player's own games, rating and drills to a session.

Each stream starts with the whole display, so waking, reloading and rejoining a resumed table share one
code path, and no state remains from another table.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from socket import socket

    from euchre_qt.session.config import PlayerSetup
    from net.transport.participant_runner import ParticipantRunner


async def serve_browsers(listener: "socket", runner: "ParticipantRunner", setup: "PlayerSetup") -> None:
    import asyncio

    # aiohttp takes a quarter of a second to import, which must not block the launch or a game.
    await asyncio.to_thread(import_module, "aiohttp.web")
    from euchre_qt.web.server import PageServer

    await PageServer(runner, setup).serve_forever(listener)
