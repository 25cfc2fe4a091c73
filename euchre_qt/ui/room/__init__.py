"""The screens of a table session.

`session` is the screen for the whole session. It passes reports to the presenter, and shows one of three
views: `connecting`, `lobby` or `game`. The other modules are panels that only these views use.
"""
