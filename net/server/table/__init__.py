"""One game: dealing, the bot scheduler, the turn timer and take-backs."""
