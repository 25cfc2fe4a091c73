"""The authoritative room, with no I/O. Solo is the same room with no remote peer.

`RoomServer` is the entry point. Each method takes an input and the time, and returns `effects` to execute.

- `state` holds everything that must survive a crash.
- `room/` holds people and devices, admission, presence and seating.
- `table/` holds one game. A `Table` is given its seats, and returns a result.
- `permissions` decides which requests a peer may make, and `request_handler` executes them. Every update
  carries the same permissions, so no screen derives them.

No component saves or sends directly. They queue messages in the `Outbox`. After each step `Publisher` saves
the state if it has changed, then sends the updates, then the queue.
"""
