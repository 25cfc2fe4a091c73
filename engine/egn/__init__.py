"""Euchre Game Notation (.egn), the open format in which tournament games are shared.

A file may omit cards, or give only a rank or a suit, so reading is a constraint search. `document` parses the
bytes into type-checked JSON. For each deal, `parsed_deal` extracts the file's statements, `steps` replays
them through the rules to assign each move to a seat, and `placement` finds a deck consistent with every step,
using the solver in `matching`. If there is none, `contradiction` names the offending card. Cards that the
file does not determine are marked as placeholders, and `known` masks them for display.

`writer` serializes a record. Both directions use `notation` for cards, and `metadata` for rules and players.
"""

from engine.egn.document import MAX_BYTES, EgnError
from engine.egn.reader import ImportedGame, Notes, read_egn
from engine.egn.source_metadata import SourceMetadata
from engine.egn.writer import write_egn

__all__ = ["MAX_BYTES", "EgnError", "ImportedGame", "Notes", "SourceMetadata", "read_egn", "write_egn"]
