"""The record book.

`screen` holds its `ScreenPresenter`, which shows one tab at a time: `games`, `statistics` or `family`.
`repository` is their only access to storage. The view models are in `display` and `statistics_display`.
"""
