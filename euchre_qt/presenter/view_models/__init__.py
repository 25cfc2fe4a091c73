"""The plain data that front ends render, and the builders that several features share."""
