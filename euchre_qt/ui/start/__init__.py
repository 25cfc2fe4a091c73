"""The start screen, with its table list, network diagnostics and database migration progress."""
