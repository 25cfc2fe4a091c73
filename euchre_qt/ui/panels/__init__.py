"""Shared widgets that each render one part of the presenter's display, outside the table canvas.

Each has a `show_…` method that takes its view model, and calls `on_press` with the id of a pressed control.
They hold no policy. Widgets are reused and relabelled instead of recreated, so that the keyboard focus
survives an update; `WidgetPool` holds one for each item of a list.
"""
