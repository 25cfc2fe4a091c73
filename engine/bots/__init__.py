"""The bots. Each maps a seat's view to a legal action; `levels.choose_action` dispatches by level.

`filters` excludes moves that no level should make, and `easy` and `normal` choose among the remaining moves
by heuristics. `hard` combines a neural network with a search, whose results are the plain data in `estimate`.
`steady` plays Normal's move unless Hard's network rates another clearly higher. `protocol` parses a line of
the bot protocol into a view. `lazy` defers the import of the modules that need numpy.
"""

from enum import StrEnum


class Level(StrEnum):
    EASY = "easy"
    NORMAL = "normal"
    STEADY = "steady"
    HARD = "hard"
