"""Rooms, and how PCs discover and connect to them. No Qt and no storage.

Each package imports only those above it in this list.

- `protocol`: the messages, their encoding and limits, and the keys that authenticate them.
- `server`: the authoritative room. It takes a request and a time, and returns effects.
- `client`: a guest's connection state, reconnect policy and resume state, in the same style.
- `failover`: takeover and host election, in the same style.
- `transport`: executes the effects of those three with asyncio, TCP and TLS.
- `discovery`: this PC's addresses, mDNS, invites and diagnostics.

`server`, `client` and `failover` do no I/O and read no clock, so the fault simulator runs them as they ship.
"""
