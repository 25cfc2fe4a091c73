"""Formats the text that players read."""
