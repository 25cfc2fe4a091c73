"""Detects clipped, truncated and overlapping content in any window."""

import os
import re
from itertools import combinations
from typing import NamedTuple

from PySide6.QtCore import QPoint, QRect, QRectF, Qt
from PySide6.QtGui import QFont, QFontMetricsF, QPixmap
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractScrollArea,
    QApplication,
    QLabel,
    QLineEdit,
    QScrollArea,
    QWidget,
)

from euchre_qt.ui.widgets import ElidedLabel, Overlay, Panel, painting
from euchre_qt.ui.widgets.painting import Chart, TextStyle

# Window sizes, each with a text scale in percent.
LAYOUTS = [((800, 450), 100), ((800, 600), 100), ((1366, 768), 100), ((1920, 1080), 200), ((960, 540), 200)]
# Names of the maximum length. Eliding may hide only these and the words that join them.
LONG_NAMES = (
    "Wilhelmina Montgomery-Wu",
    "GrandmaMargaretWoodhouse",
    "Maximilian Woolworth III",
    "Mohammed Abdulrahman Omo",
)
TWELVE_NAMES = (*LONG_NAMES, *(f"{initial}{name[1:]}" for initial in "BH" for name in LONG_NAMES))

_CONNECTIVES = {"and", ",", "against", "'s", "table"}
_MIN_VISIBLE_CHARACTERS = 3
_SAMPLE_TEXT = "The quick brown fox jumps over the lazy dog"
_WIDE_EMS = 23.5  # the sample's width: a twentieth more than in DejaVu Sans, itself among the widest


def widen_font(font):
    """Return `font` stretched to the same width on every platform."""
    probe = QFont(font)
    wide = QFont(font)
    probe.setPixelSize(100)
    wide.setStretch(round(_WIDE_EMS * 100 * 100 / QFontMetricsF(probe).horizontalAdvance(_SAMPLE_TEXT)))
    return wide


def apply_layout(window, size, text_scale):
    window.resize(*size)
    if text_scale != window.preferences.settings.text_scale:
        window.preferences.update_settings(text_scale=text_scale)
        window.showNormal()  # a text scale that does not fit maximizes the window
        window.resize(*size)


def save_screenshot(window, name):
    if directory := os.environ.get("EUCHRE_QT_SCREENSHOTS"):
        text_scale = window.preferences.settings.text_scale
        window.grab().save(f"{directory}/{name}, {window.width()}x{window.height()}, {text_scale}.png")


class PaintedText(NamedTuple):
    painter: object  # identifies the paint device
    text: str
    text_rect: QRectF
    bounds: QRectF


class ClippingDetector:
    """Records all text painted after its construction, because the table caches text in pixmaps."""

    def __init__(self, monkeypatch):
        self._widget_records = []
        self._pixmap_records = []
        self._full_text = ""
        original_draw_line = TextStyle.draw_line
        original_draw_text = painting._draw_text

        def record_draw_line(style, painter, area, text, *args, **kwargs):
            self._full_text = text
            original_draw_line(style, painter, area, text, *args, **kwargs)
            self._full_text = ""

        def record_draw_text(painter, area, text, font, colour, option):
            original_draw_text(painter, area, text, font, colour, option)
            self._record_text(painter, area, text, option)

        monkeypatch.setattr(TextStyle, "draw_line", record_draw_line)
        monkeypatch.setattr(painting, "_draw_text", record_draw_text)

    def _record_text(self, painter, area, text, option):
        device = painter.device()
        needed = painter.boundingRect(area, text, option)
        leading = painter.fontMetrics().height() / 6  # above and below the letters
        text_rect = painter.worldTransform().mapRect(needed.adjusted(1, leading, -1, -leading))
        if isinstance(device, QPixmap):
            records = self._pixmap_records
            bounds = QRectF(QPoint(), device.deviceIndependentSize())
        else:
            records = self._widget_records
            bounds = QRectF(0, 0, device.width(), device.height())
            if isinstance(device, QWidget) and isinstance(device.parent(), QAbstractScrollArea):
                bounds.adjust(0, -1e6, 0, 1e6)
        if self._full_text not in ("", text) and not _is_elision_allowed(self._full_text, text):
            records.append(f"{self._full_text!r} is cut to {text!r}")
        if not self._full_text and needed.height() - 2 * leading > area.height():
            records.append(f"{text!r} is too tall for its area")
        if text.strip():
            records.append(PaintedText(painter, text, text_rect, bounds))

    @property
    def painted_texts(self):
        """The texts painted on widgets during the last call of `find_faults`."""
        return {record.text for record in self._widget_records if isinstance(record, PaintedText)}

    def find_faults(self, root):
        """Return a description of each fault under the widget `root`."""
        for _ in range(8):  # a layout request propagates one level per pass
            QApplication.processEvents()
        self._widget_records.clear()
        root.grab()
        widgets = _list_visible_widgets(root)
        for area in widgets:
            if isinstance(area, QScrollArea):
                area.widget().grab()
        faults = [
            fault for widget in widgets if (fault := _find_truncation(widget) or _find_overflow(widget, root))
        ]
        faults += _find_overlaps(widgets, root)
        faults += _find_painted_faults(self._widget_records + self._pixmap_records)
        self._pixmap_records.clear()
        return sorted(set(faults))


def _is_elision_allowed(full_text, displayed_text):
    if full_text == displayed_text:
        return True
    for name in TWELVE_NAMES:
        full_text = full_text.replace(name, " " * len(name))
    hidden = [word[0] for word in re.finditer(r"\S+", full_text) if word.end() >= len(displayed_text)]
    return len(displayed_text) > _MIN_VISIBLE_CHARACTERS and set(hidden) <= _CONNECTIVES


def _describe_widget(widget):
    text = widget.text() if isinstance(widget, QLabel | QAbstractButton) else ""
    return f"{type(widget).__name__} {(text or widget.accessibleName())[:60]!r}"


def _list_visible_widgets(root):
    """Return the visible widgets, except those under an overlay and the accessibility proxies."""
    widgets = [
        candidate
        for candidate in root.findChildren(QWidget)
        if candidate.isVisible() and candidate.updatesEnabled()
    ]
    for overlay in reversed([candidate for candidate in widgets if isinstance(candidate, Overlay)]):
        if overlay in widgets:
            covered = overlay.parentWidget()
            widgets = [
                candidate
                for candidate in widgets
                if overlay.isAncestorOf(candidate) or not covered.isAncestorOf(candidate)
            ]
    return widgets


def _is_content(widget):
    if isinstance(widget, QLabel):
        return bool(widget.text()) or not widget.pixmap().isNull()
    return isinstance(widget, QAbstractButton | QLineEdit | Chart | Panel)


def _find_truncation(widget):
    metrics = widget.fontMetrics()
    rect = widget.contentsRect()
    if isinstance(widget, ElidedLabel):
        if not _is_elision_allowed(widget.text(), widget.elided_text):
            return f"{_describe_widget(widget)} is cut to {widget.elided_text!r}"
        width = 0
        height = metrics.height()
    elif isinstance(widget, QLabel) and widget.text():
        flags = Qt.TextFlag.TextWordWrap if widget.wordWrap() else 0
        needed = metrics.boundingRect(rect, flags, widget.text())
        width = needed.width()
        height = needed.height()
    elif isinstance(widget, QAbstractButton) and widget.text():
        icon = 0 if widget.icon().isNull() else widget.iconSize().width()
        text = metrics.size(Qt.TextFlag.TextShowMnemonic, widget.text())
        width = text.width() + icon + 8
        height = text.height()
        rect = widget.rect()
    elif isinstance(widget, QLineEdit):
        width = metrics.horizontalAdvance(widget.placeholderText()) + 26
        height = metrics.height()
        rect = widget.rect()
    else:
        return None
    if width > rect.width() + 1 or height > rect.height() + 1:
        return f"{_describe_widget(widget)} needs {width}×{height} and has {rect.width()}×{rect.height()}"
    return None


def _get_rect_in(widget, ancestor):
    return QRect(widget.mapTo(ancestor, QPoint()), widget.size())


def _iter_ancestors(widget, root):
    while widget is not root:
        widget = widget.parentWidget()
        yield widget


def _find_overflow(widget, root):
    """Return a fault if `widget` exceeds an ancestor. Scrollable content need only fit horizontally."""
    scrolls = False
    for ancestor in _iter_ancestors(widget, root) if _is_content(widget) else ():
        scrolls |= isinstance(ancestor.parentWidget(), QScrollArea)
        rect = _get_rect_in(widget, ancestor)
        available = ancestor.rect()
        if not (available.adjusted(0, -100_000, 0, 100_000) if scrolls else available).contains(rect):
            return f"{_describe_widget(widget)} overflows {_describe_widget(ancestor)}"
    return None


def _get_visible_rect(widget, root):
    rect = _get_rect_in(widget, root)
    for ancestor in _iter_ancestors(widget, root):
        rect &= _get_rect_in(ancestor, root)
    return rect.adjusted(1, 1, -1, -1)


def _find_overlaps(widgets, root):
    visible = [
        (candidate, _get_visible_rect(candidate, root)) for candidate in widgets if _is_content(candidate)
    ]
    for (first, first_rect), (second, second_rect) in combinations(
        [pair for pair in visible if pair[1].isValid()], 2
    ):
        if first_rect.intersects(second_rect) and not (
            first.isAncestorOf(second) or second.isAncestorOf(first)
        ):
            yield f"{_describe_widget(first)} and {_describe_widget(second)} overlap"


def _find_painted_faults(records):
    texts_by_painter = {}
    for record in records:
        if isinstance(record, str):
            yield record
            continue
        texts_by_painter.setdefault(id(record.painter), []).append(record)
        if not record.bounds.contains(record.text_rect):
            yield f"{record.text!r} overflows its paint device"
    for texts in texts_by_painter.values():
        for first, second in combinations(texts, 2):
            if first.text != second.text and first.text_rect.intersects(
                second.text_rect
            ):  # equal texts are a shadow
                yield f"{first.text!r} and {second.text!r} overlap"
