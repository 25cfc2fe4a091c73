"""Drivers that the tests and the tools share. They import neither.

`games` plays seeded games, and `stored_data` saves them to a data directory. `presenter` makes a player's
moves in virtual time, and `table_view` makes them through widgets.
"""
