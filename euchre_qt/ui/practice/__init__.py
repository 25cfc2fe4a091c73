"""Renders the Learn and practise screens, whose state and text are in `presenter.practice`.

`home` shows the `calendar` of daily deals, `day` a completed day, `rating` the rating with its `charts`, and
`drills` a puzzle. `comparison` renders two lines of play, and `progress` the rating of stored games.
`context` creates the presenters' dependencies, and `table_navigation` opens these screens from a table.
"""
