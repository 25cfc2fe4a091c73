"""Renders the presenters in `presenter.analysis`: review, replay, export and the position editor."""
