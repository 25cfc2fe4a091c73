"""Renders finished tricks as a grid of cards, and two lines of play side by side."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QWidget

from engine.board import HAND_SIZE
from euchre_qt.graphics.cards import CARD_ASPECT
from euchre_qt.graphics.colours import HINT
from euchre_qt.graphics.style import DeckStyle
from euchre_qt.presenter.practice.comparison_screen import ComparisonPresenter
from euchre_qt.presenter.text.formatting import format_signed
from euchre_qt.presenter.view_models.line_comparison import (
    SAT_OUT_TEXT,
    TRICK_GRID_LEGEND,
    LineComparison,
    PlayLine,
    TrickGrid,
)
from euchre_qt.ui import theme
from euchre_qt.ui.navigation import Navigator
from euchre_qt.ui.panels.hand_grid import draw_played_card
from euchre_qt.ui.widgets import Label, Page, Panel, add_items, create_column, create_row
from euchre_qt.ui.widgets.painting import CENTRE, Chart, TextStyle, fill_rounded_rect, with_opacity

_NAME_COLUMN_WIDTH = 74
_GAP = 12
_MAX_CARD_WIDTH = 60


class TrickGridView(Chart):
    """Scales its cards so that `column_count` of them fill its width."""

    def __init__(self, grid: TrickGrid, deck: DeckStyle, column_count: int = HAND_SIZE) -> None:
        super().__init__(grid.accessible_text, 0)
        self._grid = grid
        self._deck = deck
        self._column_count = column_count

    @property
    def _card_width(self) -> int:
        return min((self.content_width - _NAME_COLUMN_WIDTH) // self._column_count - _GAP, _MAX_CARD_WIDTH)

    @property
    def _row_height(self) -> int:
        return round(self._card_width * CARD_ASPECT) + _GAP

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.set_content_height(max(self._row_height, 0) * len(self._grid.rows))

    def draw_content(self, painter: QPainter) -> None:
        width = self._card_width
        row_height = self._row_height
        left = self.content_width - self._column_count * (width + _GAP)
        for row_index, (name, cards) in enumerate(zip(self._grid.names, self._grid.rows, strict=True)):
            row_rect = QRectF(0, row_height * row_index, self.content_width, row_height - 2)
            fill_rounded_rect(
                painter, row_rect, with_opacity(theme.RAISED, 0.3 if row_index % 2 else 0.75), 8
            )
            TextStyle(13, bold=True).draw_line(
                painter, QRectF(8, row_rect.top(), left - 14, row_rect.height()), name
            )
            if not cards:
                TextStyle(13).draw_line(
                    painter, row_rect.adjusted(left, 0, 0, 0), SAT_OUT_TEXT, theme.MUTED, CENTRE
                )
            for index, card in enumerate(cards):
                area = QRectF(left + index * (width + _GAP) + 2, row_rect.top() + 5, width, row_height - _GAP)
                if card.face and card.face == self._grid.diverging_card:
                    fill_rounded_rect(painter, area.adjusted(-6, -5, 6, 5), HINT, 8)
                draw_played_card(painter, card, area, self._deck)


def _create_line_panel(line: PlayLine, deck: DeckStyle) -> Panel:
    heading = create_row(
        Label(line.heading, "heading", wrap=True), Label(format_signed(line.points), "title")
    )
    heading.setStretch(0, 1)
    calling = Label(line.calling, wrap=True)
    calling.setAlignment(Qt.AlignmentFlag.AlignTop)
    panel = Panel("", heading, calling, TrickGridView(line.tricks, deck), margin=12)
    panel.body.setSpacing(4)
    panel.body.setStretchFactor(calling, 1)
    panel.setAccessibleName(line.heading)
    return panel


def create_comparison_layout(comparison: LineComparison, deck: DeckStyle, *tools: QWidget) -> QBoxLayout:
    panels = create_row(spacing=12)
    for line in comparison.lines:
        panels.addWidget(_create_line_panel(line, deck), 1)
    summary_row = create_row(
        create_column(
            Label(comparison.divergence_text, wrap=True),
            Label(TRICK_GRID_LEGEND, "muted", wrap=True),
            spacing=2,
        ),
        *tools,
    )
    summary_row.setStretch(0, 1)
    return create_column(Panel("", summary_row, margin=12), panels, spacing=10)


class ComparisonScreen(Page):
    """It has no controls and its display never changes, so it needs no driver."""

    def __init__(self, navigator: Navigator, presenter: ComparisonPresenter) -> None:
        display = presenter.display
        super().__init__(display.title, 1000)
        add_items(self.body, create_comparison_layout(display.comparison, display.deck), None)
