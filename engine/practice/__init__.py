"""Practice features: a luck-free rating, daily deals, and puzzles.

`rating` sums the losses of a seat's choices by the network's values, and `grades` compares that with the
bots. It also selects the costly moves, which `puzzles` turns into positions to solve, with the suits
permuted, and schedules at increasing intervals. `daily` derives a day's deals from its date, and computes
Hard's line on each of them as the par.

Only the functions that query the network import numpy, so a process can display results without loading it.
"""
