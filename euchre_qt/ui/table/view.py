"""The card table as one widget: it takes pages and cues, and emits presses."""

from PySide6.QtCore import QEvent, QObject, QPoint, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QLabel, QSizePolicy, QWidget

from euchre_qt.presenter.view_models.controls import Gesture
from euchre_qt.presenter.view_models.cues import Celebrate, ShakeCard
from euchre_qt.presenter.view_models.display import Appearance, TablePage
from euchre_qt.ui import theme
from euchre_qt.ui.panels.controls import ControlButton, ControlRow, WidgetPool
from euchre_qt.ui.panels.dialog import DialogView
from euchre_qt.ui.table.canvas import TableCanvas
from euchre_qt.ui.table.focus import Key, can_take_focus, move_focus
from euchre_qt.ui.table.geometry import TableGeometry
from euchre_qt.ui.table.hand_input import HandInput, make_invisible_proxy
from euchre_qt.ui.table.plates import WIDTH as PLATE_WIDTH
from euchre_qt.ui.table.prompt import PromptPanel
from euchre_qt.ui.widgets import ACTIVATION_KEYS, Overlay
from euchre_qt.ui.widgets.keyboard import get_shortcut_key

_RESIZE_EVENTS = (QEvent.Type.Show, QEvent.Type.Resize, QEvent.Type.DevicePixelRatioChange)
_TAB_FOCUS_REASONS = (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason)
_IGNORED_MODIFIERS = Qt.KeyboardModifier.KeypadModifier | Qt.KeyboardModifier.ShiftModifier


class TableView(QWidget):
    pressed = Signal(str, object)  # a control's id, and the Gesture

    def __init__(self, appearance: Appearance) -> None:
        super().__init__()
        self.setAccessibleName("Card table")
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.setMouseTracking(True)
        self.setMinimumSize(400, 280)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self._appearance = appearance
        self._focused_prompt_id = ""  # the id of the prompt or panel that last took the focus
        self.canvas = TableCanvas(self)
        self._accessible_labels = WidgetPool(lambda: QLabel(self), make_invisible_proxy)
        self.prompt = PromptPanel(self, self._emit_click)
        self.hand = HandInput(self, self.canvas, self.pressed.emit)
        self.side_buttons = ControlRow(self._emit_click, spacing=4, column_count=1)
        self.side_buttons.setParent(self)
        self.side_buttons.setProperty("on_felt", True)
        self.side_buttons.hide()
        self._panel: DialogView | None = None
        theme.follow_text_scale(self, lambda: self._rebuild_layout() if self.isVisible() else None)

    @property
    def page(self) -> TablePage:
        return self.canvas.page

    @property
    def _is_awaiting_answer(self) -> bool:
        """Whether the prompt can be answered with a card or a button."""
        prompt = self.page.prompt
        return prompt is not None and (prompt.expects_card or bool(prompt.buttons))

    def show_page(self, page: TablePage, appearance: Appearance) -> None:
        previous_page = self.page
        appearance_changed = appearance != self._appearance
        self._appearance = appearance
        if not self.isVisible():
            self.canvas.page = page  # drawn once it has its size
            return
        if appearance_changed or page.view_model.is_spectator != previous_page.view_model.is_spectator:
            self.canvas.page = page
            self._rebuild_layout()
        elif page != previous_page:
            self.canvas.show_page(page)
            self._update_widgets(previous_page)

    def show_cue(self, cue: ShakeCard | Celebrate) -> None:
        if self.isVisible() and isinstance(cue, ShakeCard):
            self.canvas.shake_card(cue.card)
        elif self.isVisible() and isinstance(cue, Celebrate):
            self.canvas.play_celebration(cue.ours, cue.seconds)

    def get_control_id(self, point: QPoint) -> str:
        card = self.hand.find_pressable_card(point.toPointF())
        control = self.hand.controls[card] if card else self.page.on_tap
        return control.id if control else ""

    def _emit_click(self, id: str) -> None:
        self.pressed.emit(id, Gesture.CLICK)

    def _rebuild_layout(self) -> None:
        geometry = TableGeometry(
            self.width(),
            self.height(),
            self.devicePixelRatioF(),
            self.page.view_model.is_spectator,
            theme.get_text_scale(),
        )
        theme.set_scale(self, geometry.widget_scale)
        self.canvas.configure_canvas(geometry, self._appearance.deck, self._appearance.felt)
        self._update_widgets(None)

    def _update_widgets(self, previous_page: TablePage | None) -> None:
        page = self.page
        geometry = self.canvas.table_geometry
        self.hand.sync_with_canvas()
        regions = self.canvas.list_accessible_regions()
        for label, (text, area) in zip(self._accessible_labels.set_count(len(regions)), regions, strict=True):
            label.setAccessibleName(text)
            label.setGeometry(area)
        if previous_page and (previous_page.prompt, previous_page.buttons, previous_page.panel) == (
            page.prompt,
            page.buttons,
            page.panel,
        ):
            return
        if page.prompt:
            self.prompt.show_prompt(page.prompt, geometry, self._appearance.deck.four_colour)
        else:
            self.prompt.hide()
        self.side_buttons.show_controls(page.buttons)
        self.side_buttons.adjustSize()
        buttons_rect = self.side_buttons.rect()
        buttons_rect.moveRight(geometry.to_pixels(geometry.kitty_corner[0] + PLATE_WIDTH / 2 - 24))
        buttons_rect.moveBottom(geometry.to_pixels(geometry.height - 12))
        self.side_buttons.setGeometry(buttons_rect)
        self._update_panel()
        for button in self.findChildren(ControlButton):
            button.installEventFilter(self)
            button.set_style_flag("focus_hidden", not self.hand.is_focus_visible)
        self._focus_new_prompt()

    def _update_panel(self) -> None:
        dialog = self.page.panel
        if self._panel and self._panel.dialog and (dialog is None or dialog.id != self._panel.dialog.id):
            self._panel.overlay.hide()
            self._panel.overlay.deleteLater()
            self._panel = None
        if dialog:
            if self._panel is None:
                overlay = Overlay(self, dialog.title, title_role="display")
                self._panel = DialogView(overlay, self._emit_click, centred=True)
            self._panel.show_dialog(dialog, self._appearance.deck)
            self._panel.overlay.show()

    def _list_button_rows(self) -> list[list[ControlButton]]:
        """Return the rows of buttons that the arrow keys navigate."""
        if self._panel:
            return [row.buttons for row in self._panel.overlay.findChildren(ControlRow)]
        return [self.prompt.controls.buttons, self.hand.buttons, self.side_buttons.buttons]

    def _focus_new_prompt(self) -> None:
        """Give the focus to each new prompt or panel once."""
        page = self.page
        first_button = None
        active_buttons = [button for button in self.side_buttons.buttons if button.control.active]
        if self._panel and page.panel:
            prompt_id = page.panel.id
            first_button = self._panel.default_button
        elif page.prompt:
            enabled_buttons = [button for button in self.hand.buttons if button.control.enabled]
            prompt_id = page.prompt.id
            first_button = next(iter(enabled_buttons + self.prompt.controls.buttons + active_buttons), None)
        else:
            prompt_id = "waiting" if active_buttons else ""
            first_button = next(iter(active_buttons), None)
        if prompt_id != self._focused_prompt_id and first_button and can_take_focus(self):
            first_button.setFocus()
            self.hand.update_pointer_state()
        self._focused_prompt_id = prompt_id

    def _set_focus_visible(self, is_visible: bool) -> None:
        if is_visible != self.hand.is_focus_visible:
            self.hand.is_focus_visible = is_visible
            for button in self.findChildren(ControlButton):
                button.set_style_flag("focus_hidden", not is_visible)
        self.hand.update_pointer_state()

    def event(self, event: QEvent) -> bool:
        if event.type() in _RESIZE_EVENTS and self.isVisible():
            self._rebuild_layout()
        return super().event(event)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Filter the events of every button on the table."""
        if isinstance(event, QFocusEvent) and event.gotFocus():
            self._set_focus_visible(self.hand.is_focus_visible or event.reason() in _TAB_FOCUS_REASONS)
        elif isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress:
            # A key must not activate a control while the focus indicator is hidden.
            is_suppressed = (
                event.key() in ACTIVATION_KEYS and not self.hand.is_focus_visible and self._is_awaiting_answer
            )
            if is_suppressed:
                self._set_focus_visible(True)
            return is_suppressed
        return False

    def focusNextPrevChild(self, forward: bool) -> bool:
        """Keep the focus on the table when Qt calls this because the focused control was hidden."""
        focused = self.focusWidget()
        if focused and not focused.isVisible() and self.isVisible():
            self.setFocus()
            return True
        return super().focusNextPrevChild(forward)

    def leaveEvent(self, event: QEvent) -> None:
        self.hand.set_hovered_card(None)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """Handle presses and double clicks. A repeat press counts only if it confirms a raised card."""
        card = self.hand.find_pressable_card(event.position())
        if event.button() != Qt.MouseButton.LeftButton or self._panel:
            self.hand.cancel_press()
            return
        self._set_focus_visible(False)
        cards = list(self.hand.controls)
        if self.page.on_tap and card is None:
            self._emit_click(self.page.on_tap.id)
        # While cards arrive or are sorted, the one that was aimed at may not be the one that is hit.
        if cards == list(self.hand.controls):
            self.hand.handle_press(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.hand.handle_move(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.hand.handle_release(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = get_shortcut_key(event)
        rows = self._list_button_rows()
        if key == Key.Key_Escape and self.page.on_tap:
            self._emit_click(self.page.on_tap.id)
        elif move_focus(event, rows, self.focusWidget()):
            self._set_focus_visible(True)
        elif event.isAutoRepeat() or event.modifiers() & ~_IGNORED_MODIFIERS or self._panel:
            event.ignore()
        elif 0 <= key - Key.Key_1 < len(self.hand.buttons):
            self.hand.buttons[key - Key.Key_1].setFocus()
            self._set_focus_visible(True)
        elif button := _find_shortcut_button(rows, key):
            button.click()
            self._set_focus_visible(True)
        else:
            event.ignore()


def _find_shortcut_button(rows: list[list[ControlButton]], key: int) -> ControlButton | None:
    visible_buttons = (button for row in rows for button in row if button.isVisible() and button.control.key)
    return next((button for button in visible_buttons if ord(button.control.key) == key), None)
