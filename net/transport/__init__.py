"""Runs rooms and participants in real time, on asyncio.

`TableRunner` executes a room's effects and ticks it at each deadline; solo play needs nothing else.
`ParticipantRunner` adds the network: a `TlsServer` for the guests of a room hosted here, and `dial_endpoint`
for outgoing connections. Each connection is a `Channel` of framed messages over TLS.
"""
