"""Build a view from bot protocol fields. Seat 3 deals."""

from engine.bots.protocol import parse_view


def create_test_view(seat, upcard, hand, calls="", plays="", score=(0, 0), discard=None):
    """Return the view. `calls` has the form "pass, h alone", and `plays` has the form "0Ah 19h"."""
    fields = {
        "seat": seat,
        "dealer": 3,
        "upcard": upcard,
        "hand": hand.split(),
        "calls": [call.strip() for call in calls.split(",") if call],
        "discard": discard,
        "plays": [[int(play[0]), play[1:]] for play in plays.split()],
        "score": list(score),
        "target": 10,
    }
    return parse_view(fields)
