"""Lessons, daily deals, retries, drills and ratings.

Each `*_screen` module holds a `ScreenPresenter`, and `home_screen` opens the others. They share a `context`,
whose `repository` is their only access to storage. `calendar`, `backfill` and `puzzle` are their parts, and
`display` holds their view models.

`daily`, `lessons` and `retry` are guides for an ordinary table, and `ratings` extends its game-over panel.
`table_navigation` selects the screen that a table's last panel opens.
"""
