"""The framework of every screen away from a live table. No Qt.

A `ScreenPresenter` (outputs.py) owns one screen's state and text. A `ScreenDriver` (driver.py) passes input
to it, runs its tasks, and gives its display and its other `outputs` to a front end. The front end keeps its
open screens in a `NavigationStack` (navigation.py). errors.py converts storage errors to outputs.
"""
