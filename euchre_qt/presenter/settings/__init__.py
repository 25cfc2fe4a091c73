"""Preferences and table options as rows of controls."""
