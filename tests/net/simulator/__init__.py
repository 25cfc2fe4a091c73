"""The shipped session, participant, codec and storage in virtual time, under injected faults.

A `Simulation` has `Human`s, their devices, and the `Network` between the devices. A `Pc` runs the real
`NetworkTable` on a real data directory, with only the transport replaced. A `Phone` is a browser, reduced to
its tokens and its connection. Connections stall and are partitioned. PCs crash between any two effects, quit,
suspend and change address. Humans rename themselves, and move between their own devices and other people's.
The `referee` package observes all of it, and keeps its own account.

Any failure repeats from its seed. For a long run: python -m tests.net.simulator 10000 --processes 2
"""
