"""Background execution of analysis and storage work."""
