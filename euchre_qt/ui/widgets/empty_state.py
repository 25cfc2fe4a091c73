"""The placeholder for a page that has no data."""

from PySide6.QtWidgets import QWidget

from engine.cards import parse_cards
from euchre_qt.graphics.style import DeckStyle
from euchre_qt.ui.widgets import Label, Panel
from euchre_qt.ui.widgets.card_row import CardRow


def create_empty_state(heading: str, text: str, deck: DeckStyle) -> QWidget:
    labels = Label(heading, "heading", centre=True), Label(text, wrap=True, centre=True)
    return Panel("", None, CardRow(parse_cards("Jd Jh Ah"), deck), *labels, None, margin=40)
