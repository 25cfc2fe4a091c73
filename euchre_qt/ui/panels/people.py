"""A card for each person or bot, in a list or around the lobby's table."""

from collections.abc import Sequence

from PySide6.QtCore import QMarginsF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from engine.board import SEATS
from engine.cards import SUITS
from euchre_qt.graphics.avatars import render_avatar
from euchre_qt.graphics.suits import make_pip
from euchre_qt.presenter.view_models.display import PersonRow
from euchre_qt.ui import theme
from euchre_qt.ui.panels.controls import ControlRow, PressHandler, WidgetPool
from euchre_qt.ui.widgets import ElidedLabel, Label, Panel, add_items, create_column, create_row


class Avatar(QWidget):
    def __init__(self, size: int, name: str = "", portrait: str = "") -> None:
        super().__init__()
        self.setFixedSize(size, size)
        self.show_player(name, portrait)

    def show_player(self, name: str, portrait: str) -> None:
        self._player = name, portrait
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, render_avatar(*self._player, self.width(), self.devicePixelRatioF()))


class PersonCard(Panel):
    """Laid out vertically if `stacked`, for the lobby's ring, or else on one line, for a list."""

    def __init__(self, on_press: PressHandler, stacked: bool) -> None:
        super().__init__(variant="card" if stacked else "row", margin=8)
        self._is_stacked = stacked
        self._avatar = Avatar(36)
        self._name_label = ElidedLabel(role="strong")
        self._detail_label = Label(role="muted", wrap=True)
        self._levels = ControlRow(on_press, spacing=3, column_count=2 if stacked else 4)
        self._links = ControlRow(on_press)
        self._buttons = ControlRow(on_press, spacing=3)
        title_row = create_row(self._name_label, self._links, spacing=2)
        title_row.setStretch(0, 1)
        identity_row = create_row(
            self._avatar, create_column(None, title_row, self._detail_label, None, spacing=0)
        )
        identity_row.setStretch(1, 1)
        self.body.setSpacing(4)
        add_items(self.body, identity_row)
        add_items(self.body if stacked else identity_row, self._levels, self._buttons)

    def show_person(self, person: PersonRow) -> None:
        self._avatar.show_player(person.name, person.portrait)
        self._name_label.setText(person.name)
        self._detail_label.setText(person.detail)
        self.setAccessibleName(f"{person.name}: {person.detail}")
        if self._is_stacked:
            self.set_variant("chosen" if person.is_me else "card")
        self._levels.show_controls(person.levels)
        self._links.show_controls([button for button in person.buttons if button.style == "link"])
        self._buttons.show_controls([button for button in person.buttons if button.style != "link"])


class PeopleList(QWidget):
    def __init__(self, on_press: PressHandler) -> None:
        super().__init__()
        layout = create_column(spacing=4)
        self.setLayout(layout)
        self._cards = WidgetPool(lambda: PersonCard(on_press, stacked=False), layout.addWidget)

    def show_people(self, people: Sequence[PersonRow]) -> None:
        for card, person in zip(self._cards.set_count(len(people)), people, strict=True):
            card.show_person(person)
        self.setVisible(bool(people))


class SeatRing(QWidget):
    """The four seats clockwise from the bottom, so that partners face each other."""

    def __init__(self, on_press: PressHandler) -> None:
        super().__init__()
        self._cards = [PersonCard(on_press, stacked=True) for _ in SEATS]
        south, west, north, east = self._cards
        rows = (
            create_row(None, north, None),
            None,
            create_row(west, None, east),
            None,
            create_row(None, south, None),
        )
        self.setLayout(create_column(*rows, spacing=2))
        self.setMinimumWidth(420)
        theme.follow_text_scale(self, self._resize_cards)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def show_seats(self, seats: Sequence[PersonRow]) -> None:
        for card, person in zip(self._cards, seats, strict=True):
            card.show_person(person)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._resize_cards()

    def _resize_cards(self) -> None:
        for card in self._cards:
            card.setFixedWidth(min(theme.scale_length(270), self.width() // 2 - 4))

    def paintEvent(self, event: QPaintEvent) -> None:
        card = self._cards[0]
        x_margin = card.width() * 0.3
        y_margin = 40
        table_rect = QRectF(self.rect()) - QMarginsF(x_margin, y_margin, x_margin, y_margin)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setBrush(QColor(0, 0, 0, 14))
            for colour, width in (("#50000000", 20), ("#4a2c17", 14), ("#6e4526", 8)):
                painter.setPen(QPen(QColor(colour), width))
                painter.drawEllipse(table_rect)
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.setPen(QPen(QColor(theme.BRASS), 1))
            painter.drawEllipse(table_rect - QMarginsF(8, 8, 8, 8))
            size = min(30, (self.width() - 2 * card.width()) / 6)
            for index, suit in enumerate(SUITS if size > 12 else ()):
                shape = make_pip(
                    suit, table_rect.center().x() + (index - 1.5) * size * 1.2, table_rect.center().y(), size
                )
                painter.fillPath(shape, QColor(224, 179, 84, 150))
