"""Renders the screen "Ask about a hand"."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QPointF, QRectF, QSize
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QGridLayout

from engine.cards import Card
from euchre_qt.graphics.cards import CARD_ASPECT, render_card
from euchre_qt.graphics.colours import HINT
from euchre_qt.graphics.style import DeckStyle
from euchre_qt.presenter.analysis.position_editor import (
    CardRole,
    PositionEditorDisplay,
    PositionEditorPresenter,
    SituationRow,
)
from euchre_qt.ui import theme
from euchre_qt.ui.navigation import Navigator
from euchre_qt.ui.panels.explanation import ExplanationView
from euchre_qt.ui.screen_runner import attach_presenter
from euchre_qt.ui.widgets import (
    Button,
    Label,
    Page,
    Panel,
    Picker,
    ProgressBar,
    add_items,
    create_row,
)
from euchre_qt.ui.widgets.painting import CENTRE, TextStyle, fill_rounded_rect
from euchre_qt.ui.widgets.stepper import Stepper

_MIN_CARD_WIDTH = 46
_MAX_CARD_WIDTH = 80
_BORDER_WIDTH = 4
_SUIT_COUNT = 4


class CardButton(Button):
    def __init__(self, card: Card, deck: DeckStyle, on_click: Callable[[], object]) -> None:
        super().__init__("", on_click, "hotspot")
        self._card = card
        self._deck = replace(deck, large_index=True)
        self._role = CardRole.NONE
        self.setAccessibleName(card.label)

    def set_card_width(self, width: int) -> None:
        self.setFixedSize(
            QSize(width, round(width * CARD_ASPECT)) + QSize(2 * _BORDER_WIDTH, 2 * _BORDER_WIDTH)
        )

    def set_role(self, role: CardRole) -> None:
        self._role = role
        self.setAccessibleDescription(role.value)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        colour = HINT if self._role is CardRole.UPCARD else theme.BRASS
        bounds = QRectF(self.rect())
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if self._role:
                fill_rounded_rect(painter, bounds, colour, 8)
            face = render_card(
                self._card, self.width() - 2 * _BORDER_WIDTH, self.devicePixelRatioF(), self._deck
            )
            painter.drawPixmap(QPointF(_BORDER_WIDTH, _BORDER_WIDTH), face)
            if self._role:
                label_height = theme.scale_length(20)
                label_rect = QRectF(0, bounds.height() - label_height, bounds.width(), label_height)
                fill_rounded_rect(painter, label_rect, colour, 8)
                TextStyle(theme.scale_length(12), bold=True).draw_line(
                    painter, label_rect, self._role.value, theme.ON_BRASS, CENTRE
                )
        super().paintEvent(event)


class PositionEditorScreen(Page):
    def __init__(self, navigator: Navigator, presenter: PositionEditorPresenter) -> None:
        display = presenter.display
        super().__init__(display.title, 1100)
        self._driver = attach_presenter(navigator, self, presenter, self._show_display)
        self._selectors: dict[str, Picker | Stepper] = {}  # by choice id
        self._prompt_label = Label(role="strong", wrap=True)
        self._passes_label = Label(role="muted", wrap=True)
        self._title_label = Label(role="accent", wrap=True)
        self._outlook_label = Label(role="muted")
        self._progress_bar = ProgressBar("Thinking")
        self._explanation = ExplanationView(self._driver.press_control)
        heading = create_row(self._title_label, self._outlook_label)
        heading.setStretch(0, 1)
        input_panel = Panel(
            "",
            self._prompt_label,
            self._create_card_grid(display),
            *map(self._create_situation_row, display.situation),
            self._passes_label,
            None,
            margin=12,
        )
        input_panel.body.setSpacing(6)
        self._advice_panel = Panel("", heading, self._progress_bar, self._explanation, None)
        main_layout = create_row(input_panel, self._advice_panel, spacing=12)
        main_layout.setStretch(1, 1)
        reset_button = Button(display.reset.label, partial(self._driver.press_control, display.reset.id))
        add_items(self.header, reset_button)
        add_items(self.body, main_layout, None)
        theme.follow_text_scale(self, self._update_scale)
        self._driver.update_screen()

    def _create_card_grid(self, display: PositionEditorDisplay) -> QGridLayout:
        grid = QGridLayout()
        grid.setSpacing(2)
        self._card_buttons = [
            CardButton(option.card, display.deck, partial(self._driver.press_control, option.control.id))
            for option in display.cards
        ]
        for index, button in enumerate(self._card_buttons):
            grid.addWidget(button, *divmod(index, len(display.cards) // _SUIT_COUNT))
        return grid

    def _create_situation_row(self, row: SituationRow) -> QBoxLayout:
        choice = row.choice
        selector = (Stepper if row.is_numeric else Picker)(choice.label, dict(choice.options))
        selector.value_selected.connect(partial(self._driver.select_value, choice.id))
        self._selectors[choice.id] = selector
        return create_row(Label(row.label), None, selector)

    def _show_display(self, display: PositionEditorDisplay) -> None:
        for button, option in zip(self._card_buttons, display.cards, strict=True):
            button.set_role(option.role)
        for row in display.situation:
            self._selectors[row.choice.id].set_value(row.choice.value)
        self._prompt_label.setText(display.prompt)
        self._passes_label.setText(display.passes_text)
        self._title_label.setText(display.advice.title)
        self._outlook_label.setText(display.advice.outlook)
        self._progress_bar.setVisible(display.advice.is_thinking)
        self._explanation.show_explanation(display.advice.explanation, display.deck)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._update_scale()

    def _update_scale(self) -> None:
        theme.enlarge_widget(self._advice_panel, min(self.width() / 1100, 1.3))
        available_width = min((self.height() - 350) // 6, self.width() // 15)
        for button in self._card_buttons:
            button.set_card_width(
                max(min(available_width, _MAX_CARD_WIDTH), theme.scale_length(_MIN_CARD_WIDTH))
            )
