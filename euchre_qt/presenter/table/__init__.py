"""The live table. state.py holds its state over time, and page.py builds the `TablePage` from that."""
