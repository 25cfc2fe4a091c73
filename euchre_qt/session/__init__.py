"""Runs one session at a table on its own thread. No Qt.

`Session` in `runner` runs a `config` and emits `reports`. A `local_table` (solo or practice) is only a
`net.server` table, and the `daily_table` is one with fixed deals. A `network_table` wraps a participant,
which decides when to reconnect, follow, take over or demote itself; this package only supplies its network
and storage. `network_player` chooses the player's id and token, `memberships` finds their existing
memberships, and `profile_tracker` stores what a host confirms. `autopilot` sends the requests that the
command line asked for. `backfill` rates stored games.
"""
