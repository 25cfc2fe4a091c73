"""The command line: one module per command, each with `add_arguments(parser)` and `run_command(args)`.

`main` lists the commands, imports only the requested one, and converts any failure to one plain message.
`options` defines the shared arguments.

`solo`, `daily`, `host` and `join` each build a session config, which `launcher` runs with or without a
window. `progress` prints its events as text or JSON, and `admission` lets a headless host approve joins.
"""
