"""Overlays and modal sheets inside the window."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QPainter, QPaintEvent, QShowEvent
from PySide6.QtWidgets import QWidget
from shiboken6 import isValid

from euchre_qt.ui import theme
from euchre_qt.ui.widgets.buttons import Button, ButtonKind
from euchre_qt.ui.widgets.labels import Label, LabelRole, Panel
from euchre_qt.ui.widgets.layouts import (
    ScrollArea,
    create_column,
    create_row,
    find_direct_children,
    handle_arrow_key,
    update_tab_order,
)

_MARGIN = 16  # the minimum around the panel
_MIN_SCALE = 0.75


class Overlay(QWidget):
    """Dims `covered` and shows a centred panel over it. Add content to `body` and `buttons`.

    The panel is `width` wide at scale 1, and as tall as its content. If that does not fit, `body` scrolls.
    """

    def __init__(
        self, covered: QWidget, title: str, width: int = 460, title_role: LabelRole = "heading"
    ) -> None:
        super().__init__(covered)
        self.setAccessibleName(title)
        self.title = Label(title, title_role, wrap=True)
        self.body = create_column(spacing=10)
        self.buttons = create_row(None)
        self._scroll_area = ScrollArea(self.body)
        self._scroll_area.setMinimumHeight(1)
        self.panel = Panel("", self.title, self._scroll_area, self.buttons, variant="sheet", margin=22)
        self.panel.body.setSpacing(14)
        self.panel.body.setStretchFactor(self._scroll_area, 1)
        self.panel.setParent(self)
        self._covered = covered
        self._width = width
        self._height: int | None = None
        for watched in (covered, self.panel, self._scroll_area.content):
            watched.installEventFilter(self)
        self.hide()
        theme.follow_text_scale(self, lambda: self._update_geometry() if self.isVisible() else None)

    def set_size(self, width: int, height: int | None = None) -> None:
        """Set the size at scale 1. With `height`, the panel scales with the window to show all of it."""
        self._width = width
        self._height = height
        self._update_geometry()

    def _update_geometry(self) -> None:
        self.setGeometry(self._covered.rect())
        if self._height:
            preferred_scale = max(theme.get_scale(self), min(self.width() / 1200, self.height() / 760))
            max_scale = (self.height() - 2 * _MARGIN) / self._height
            min_scale = min(_MIN_SCALE * theme.get_text_scale(), 1)
            theme.set_scale(self.panel, max(min_scale, min(preferred_scale, max_scale)))
        margins = self.panel.body.contentsMargins()
        spacing = self.panel.body.spacing()
        width = min(round(self._width * theme.get_scale(self.panel)), self.width() - 2 * _MARGIN)
        inner_width = width - margins.left() - margins.right() - 2 * self.panel.frameWidth()
        body_height = (
            self.body.heightForWidth(inner_width)
            if self.body.hasHeightForWidth()
            else self.body.sizeHint().height()
        )
        header_footer_height = self.title.heightForWidth(inner_width) + self.buttons.sizeHint().height()
        spacing_height = margins.top() + margins.bottom() + 2 * spacing + 2 * self.panel.frameWidth() + 4
        height = min(body_height + header_footer_height + spacing_height, self.height() - 2 * _MARGIN)
        # A scroll bar left from a smaller size would wrap the text, and so remain necessary.
        policy = Qt.ScrollBarPolicy
        fits = height == body_height + header_footer_height + spacing_height
        self._scroll_area.setVerticalScrollBarPolicy(
            policy.ScrollBarAlwaysOff if fits else policy.ScrollBarAsNeeded
        )
        self.panel.setGeometry((self.width() - width) // 2, (self.height() - height) * 9 // 20, width, height)

    def showEvent(self, event: QShowEvent) -> None:
        self.raise_()
        self._update_geometry()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        trigger_type = QEvent.Type.Resize if watched is self._covered else QEvent.Type.LayoutRequest
        if event.type() == trigger_type and self.isVisible():
            self._update_geometry()
        return False

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(4, 10, 8, 170))


class Sheet(Overlay):
    """A non-blocking dialog over the whole window. Fill `body`, add buttons, and call `open_sheet`.

    It closes when `parent` is hidden.
    """

    closed = Signal()  # for any cause
    cancelled = Signal()  # by Escape, or by a button without a callback

    def __init__(self, parent: QWidget, title: str, width: int = 460) -> None:
        self._owner = parent
        super().__init__(parent.window(), title, width)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        self._previous_focus = parent.window().focusWidget()

    def add_button(
        self, text: str, on_click: Callable[[], object] | None = None, kind: ButtonKind = "plain"
    ) -> Button:
        """Add a button that closes the sheet and then calls `on_click`."""

        def handle_click() -> None:
            self.close_sheet()
            (on_click or self.cancelled.emit)()

        button = Button(text, handle_click, kind)
        self.buttons.addWidget(button)
        return button

    def open_sheet(self, focus: QWidget | None = None) -> None:
        self._owner.installEventFilter(self)
        self.show()
        update_tab_order(self.panel)
        (focus or self).setFocus()

    def close_sheet(self) -> None:
        if self.isHidden():
            return
        sheets = list_open_sheets(self.window())
        for next_sheet in sheets[sheets.index(self) + 1 :][:1]:
            next_sheet._previous_focus = self._previous_focus
        self.hide()
        if sheets[-1] is self:
            previous_focus = self._previous_focus
            (
                previous_focus
                if previous_focus and isValid(previous_focus) and previous_focus.isVisible()
                else self.window()
            ).setFocus()
        self.closed.emit()
        self.deleteLater()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Hide and watched is self._owner and not event.spontaneous():
            self.close_sheet()
        return super().eventFilter(watched, event)

    def focusNextPrevChild(self, forward: bool) -> bool:
        """Keep the Tab focus inside the sheet."""
        step = QWidget.nextInFocusChain if forward else QWidget.previousInFocusChain
        start = self.window().focusWidget() or self
        widget = step(start)
        while widget and widget is not start:
            tabbable = widget.focusPolicy().value & Qt.FocusPolicy.TabFocus.value
            if tabbable and self.isAncestorOf(widget) and widget.isVisible() and widget.isEnabled():
                widget.setFocus(Qt.FocusReason.TabFocusReason)
                self._scroll_area.ensureWidgetVisible(widget)
                break
            widget = step(widget)
        return True

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.close_sheet()
            self.cancelled.emit()
        else:
            handle_arrow_key(self, event, self._scroll_area)
            event.accept()


def list_open_sheets(window: QWidget) -> list[Sheet]:
    """Return the open sheets of `window`, topmost last."""
    return [sheet for sheet in find_direct_children(window, Sheet) if not sheet.isHidden()]


def show_message(parent: QWidget, title: str, text: str) -> Sheet:
    sheet = Sheet(parent, title)
    sheet.body.addWidget(Label(text, wrap=True))
    sheet.open_sheet(sheet.add_button("OK", kind="primary"))
    return sheet


def show_confirmation(
    parent: QWidget,
    title: str,
    text: str,
    confirm_label: str,
    on_confirm: Callable[[], object],
    cancel_label: str = "Cancel",
) -> Sheet:
    """Ask for confirmation. The cancel button has the focus, so an accidental Enter is harmless."""
    sheet = Sheet(parent, title)
    sheet.body.addWidget(Label(text, wrap=True))
    cancel_button = sheet.add_button(cancel_label)
    sheet.add_button(confirm_label, on_confirm, "primary")
    sheet.open_sheet(cancel_button)
    return sheet
