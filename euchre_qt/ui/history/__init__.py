"""Renders the record book, whose state and text are in `presenter.history`.

`screen` shows one of three tabs: `game_list`, `statistics` with its `charts`, or `family` with its dialogs.
`context` creates its presenter.
"""
