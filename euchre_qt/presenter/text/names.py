"""Text about players' names. The start screen imports it, so it imports nothing."""

BLANK_NAME = "A name cannot be empty. Please type one."
NAME_TAKEN_ON_PC = "Someone else on this PC has that name. Please type another."
