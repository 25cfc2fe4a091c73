"""The settings page, the solo setup page, the rules editor, and the name and PIN prompts."""
