"""Layout helpers and keyboard focus order."""

from collections.abc import Iterator
from itertools import pairwise
from typing import TypeVar

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QBoxLayout, QHBoxLayout, QLayout, QScrollArea, QWidget

from euchre_qt.ui import theme

LayoutItem = QWidget | QLayout | None  # None adds a stretch
Child = TypeVar("Child", bound=QObject)

_IS_FORWARD_KEY: dict[int, bool] = {
    Qt.Key.Key_Left: False,
    Qt.Key.Key_Up: False,
    Qt.Key.Key_Right: True,
    Qt.Key.Key_Down: True,
}


def add_items(layout: QBoxLayout, *items: LayoutItem) -> None:
    for item in items:
        if item is None:
            layout.addStretch(1)
        elif isinstance(item, QLayout):
            layout.addLayout(item)
        else:
            layout.addWidget(item)


def _create_box_layout(
    direction: QBoxLayout.Direction, items: tuple[LayoutItem, ...], spacing: int
) -> QBoxLayout:
    layout = QBoxLayout(direction)
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setSpacing(spacing)
    add_items(layout, *items)
    return layout


def create_row(*items: LayoutItem, spacing: int = 8) -> QBoxLayout:
    return _create_box_layout(QBoxLayout.Direction.LeftToRight, items, spacing)


def create_column(*items: LayoutItem, spacing: int = 8) -> QBoxLayout:
    return _create_box_layout(QBoxLayout.Direction.TopToBottom, items, spacing)


def clear_layout(layout: QLayout) -> None:
    while item := layout.takeAt(0):
        if widget := item.widget():
            widget.hide()
            widget.deleteLater()
        elif child_layout := item.layout():
            clear_layout(child_layout)
            child_layout.deleteLater()


class ScrollArea(QScrollArea):
    """Shows a layout, and scrolls vertically if it does not fit."""

    def __init__(self, layout: QLayout) -> None:
        super().__init__()
        self.content = QWidget()
        self.content.setLayout(layout)
        self.setViewport(QWidget())  # transparent, unlike the default viewport
        self.setWidget(self.content)
        self.setWidgetResizable(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.content.setAutoFillBackground(False)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.verticalScrollBar().maximum() and event.key() not in (Qt.Key.Key_Left, Qt.Key.Key_Right):
            super().keyPressEvent(event)
        else:
            event.ignore()


def create_centred_layout(inner: QLayout, max_width: int, margin: int = 16) -> QHBoxLayout:
    """Return a layout that centres `inner` and limits it to `max_width` at scale 1."""
    container = QWidget()
    container.setLayout(inner)
    theme.follow_text_scale(container, lambda: container.setMaximumWidth(theme.scale_length(max_width)))
    outer = QHBoxLayout()
    outer.setContentsMargins(margin, 0, margin, 0)
    outer.setSpacing(0)
    outer.addStretch()
    outer.addWidget(container, 1)
    outer.addStretch()
    return outer


def find_direct_children(parent: QObject, child_type: type[Child]) -> list[Child]:
    """Avoids `children`, which makes PySide build every class when it meets a private Qt object."""
    return list(parent.findChildren(child_type, options=Qt.FindChildOption.FindDirectChildrenOnly))


def _iter_focusable_widgets(widget: QWidget) -> Iterator[QWidget]:
    container = widget.content if isinstance(widget, ScrollArea) else widget
    widgets = find_direct_children(container, QWidget)

    # Not by itemAt: PySide keeps an item's wrapper after Qt frees it, and crashes if its address is reused.
    def iter_layout(layout: QLayout) -> Iterator[QWidget]:
        children: list[QWidget | QLayout] = [*widgets, *find_direct_children(layout, QLayout)]
        children_by_index = {layout.indexOf(child): child for child in children}
        for index in sorted(children_by_index.keys() - {-1}):
            child = children_by_index[index]
            yield from iter_layout(child) if isinstance(child, QLayout) else _iter_focusable_widgets(child)

    if widget.focusPolicy() != Qt.FocusPolicy.NoFocus and not widget.focusProxy():
        yield widget
    if root_layout := container.layout():
        yield from iter_layout(root_layout)


def update_tab_order(screen: QWidget) -> None:
    """Set the tab order of `screen` to its layout order, regardless of creation order."""
    for first, second in pairwise(_iter_focusable_widgets(screen)):
        QWidget.setTabOrder(first, second)


def handle_arrow_key(screen: QWidget, event: QKeyEvent, scroll_area: ScrollArea | None = None) -> None:
    """Move the focus with the arrow keys. Up and Down scroll `scroll_area` instead, if it can scroll."""
    event.ignore()
    if scroll_area:
        scroll_area.keyPressEvent(event)
    if not event.isAccepted() and event.key() in _IS_FORWARD_KEY:
        screen.focusNextPrevChild(_IS_FORWARD_KEY[event.key()])
    event.accept()
