"""An independent account of a simulation, from what humans did and what devices were sent.

It shares no logic with the scoresheet or the election. `referee` routes observations to the other modules:

- `custody`: which device may hold each human's cards, and who saw each card.
- `tally`: who played each hand, and the totals that follow.
- `election`: which of two copies of a room may be demoted.
"""
