"""Duplicate matches between bots: every deal is played twice, with the sides swapped.

`duplicate` plays one such pair, which cancels most of the luck. `match` distributes pairs across processes.
Each side is a built-in level, or a program that `external_bot` runs and drives over the bot protocol.
"""
