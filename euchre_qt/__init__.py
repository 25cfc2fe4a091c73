"""The application layer, between the rules (`engine`), the network (`net`) and the players.

`cli` parses the command line into a session config. `session` runs that config on its own thread, persists
state through `storage`, and reports each update. `presenter` converts updates to view models, which `ui`
renders in the window and `web` sends to phones. Both take their images from `graphics`. `tasks` runs
background work. `arena` plays bots against each other without a table.
"""

__version__ = "0.3.0"
