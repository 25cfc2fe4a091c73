"""Mouse, touch and keyboard input on the player's hand."""

from collections.abc import Callable

from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QApplication, QWidget

from engine.cards import Card
from euchre_qt.presenter.view_models.controls import Control, Gesture
from euchre_qt.ui.panels.controls import ControlButton, WidgetPool
from euchre_qt.ui.table.canvas import TableCanvas
from euchre_qt.ui.table.cards import PointerState
from euchre_qt.ui.table.pointer import is_touch

_PLAY_DRAG_DISTANCE = 60  # upwards; a shorter drag returns the card to the hand


def make_invisible_proxy(widget: QWidget) -> None:
    """Make `widget` an unpainted proxy for a canvas item, used only by the keyboard and screen readers."""
    widget.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
    widget.setUpdatesEnabled(False)


class HandInput:
    def __init__(
        self, table: QWidget, canvas: TableCanvas, on_press: Callable[[str, Gesture], object]
    ) -> None:
        self._table = table
        self._canvas = canvas
        self._on_press = on_press
        self.controls: dict[Card, Control] = {}  # from the left
        self._hovered_card: Card | None = None
        self._pressed_card: Card | None = None
        self._press_position = QPoint()
        self._is_dragging = False
        self.is_focus_visible = False
        self._buttons = WidgetPool(
            lambda: ControlButton(lambda id: on_press(id, Gesture.CLICK), table), make_invisible_proxy
        )

    @property
    def buttons(self) -> list[ControlButton]:
        return self._buttons.visible_widgets

    def sync_with_canvas(self) -> None:
        previous_controls = self.controls
        piles = self._canvas.page.view_model.piles
        self.controls = {
            card.face: card.button for pile in piles for card in pile.cards if card.face and card.button
        }
        if self._pressed_card and (
            self._pressed_card not in self.controls
            or self.controls[self._pressed_card].id != previous_controls[self._pressed_card].id
        ):
            self.cancel_press()
        exposed_rects = self._canvas.cards.get_exposed_rects()
        for button, (card, control) in zip(
            self._buttons.set_count(len(exposed_rects)), self.controls.items(), strict=True
        ):
            button.control = control
            button.setAccessibleName(control.accessible_text)
            button.setGeometry(exposed_rects[card])
        self.update_pointer_state()

    def update_pointer_state(self) -> None:
        if self._hovered_card in self.controls and self.controls[self._hovered_card].enabled:
            self._table.setCursor(Qt.CursorShape.PointingHandCursor)
        else:
            self._table.unsetCursor()
        focus = self._table.focusWidget() if self.is_focus_visible else None
        focused = (card for card, button in zip(self.controls, self.buttons, strict=True) if button is focus)
        self._canvas.set_pointer_state(PointerState(self._hovered_card, next(focused, None)))

    def find_pressable_card(self, point: QPointF) -> Card | None:
        """Return the card at `point` if it is enabled or has a rejection reason, or else None."""
        card = self._canvas.cards.find_card_at(point)
        return (
            card if card and (self.controls[card].enabled or self.controls[card].rejection_reason) else None
        )

    def handle_press(self, event: QMouseEvent) -> None:
        self._pressed_card = self.find_pressable_card(event.position())
        self._press_position = event.position().toPoint()

    def handle_move(self, event: QMouseEvent) -> None:
        offset = event.position().toPoint() - self._press_position
        if self._pressed_card:
            drag_threshold = QApplication.startDragDistance() * (2 if is_touch(event) else 1)
            self._is_dragging |= offset.manhattanLength() > drag_threshold
            if self._is_dragging:
                self._canvas.cards.drag_card(self._pressed_card, offset)
        elif not is_touch(event):
            self.set_hovered_card(self._canvas.cards.find_card_at(event.position()))

    def set_hovered_card(self, card: Card | None) -> None:
        if card != self._hovered_card:
            self._hovered_card = card
            self.update_pointer_state()

    def handle_release(self, event: QMouseEvent) -> None:
        if self._pressed_card is None:
            return
        id = self.controls[self._pressed_card].id
        to_pixels = self._canvas.table_geometry.to_pixels
        offset = event.position().toPoint() - self._press_position
        if -offset.y() > to_pixels(_PLAY_DRAG_DISTANCE):
            self._on_press(id, Gesture.DRAG)
        elif is_touch(event) and not self._is_dragging:
            self._on_press(id, Gesture.TAP)
        elif not is_touch(event) and (not self._is_dragging or offset.manhattanLength() < to_pixels(20)):
            self._on_press(id, Gesture.CLICK)  # a click tolerates slight mouse movement
        self.cancel_press()

    def cancel_press(self) -> None:
        was_dragging = self._is_dragging
        self._pressed_card = None
        self._is_dragging = False
        if was_dragging:
            self._canvas.reset_card_positions()
