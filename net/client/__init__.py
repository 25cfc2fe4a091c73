"""A guest PC's side of a room, with no I/O.

`Client` outlives any one connection. It keeps a `ResumeState`, which is all that is needed to find the room
again, to authenticate its host, and to take it over. While disconnected, `ReconnectPolicy` dials every
address that the room may have. While connected, `Backfill` exchanges what either end has missed.
"""
