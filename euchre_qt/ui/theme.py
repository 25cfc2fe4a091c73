"""The theme of every screen: near-black green panels on felt, cream text and brass accents."""

import re
import sys
from collections.abc import Callable
from functools import cache

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QColor, QFont, QFontDatabase, QPalette
from PySide6.QtWidgets import QApplication, QWidget

from euchre_qt.graphics.colours import HINT, THEM, US

PANEL = "#12211b"
WELL = "#0b1612"  # background of text boxes and bars
RAISED = "#264236"  # background of buttons and rows
HOVER = "#325545"
LINE = "#35544a"
CREAM = "#f4ecd8"
MUTED = "#b2c0ad"
DISABLED = "#6d8177"
BRASS = "#e0b354"
PALE_BRASS = "#f3d287"
ON_BRASS = "#221906"
GOOD = "#86d19a"
BAD = "#f59a8a"
FOCUS = "#4aa8ff"

BASE_FONT_PIXELS = 15
# Each platform lists only its own fonts, because searching for a missing font slows the launch.
# All have lining figures, which Georgia lacks: its 0 reads as an o.
SERIF_FAMILIES = {"win32": ["Cambria"], "darwin": ["Charter"]}.get(sys.platform, ["Noto Serif", "serif"])
_SANS_FAMILIES = [{"win32": "Segoe UI", "darwin": "Avenir Next"}.get(sys.platform, "Noto Sans")]
# The size of the system font before the user enlarges it. On Linux it is GNOME's, the largest default.
_DEFAULT_SYSTEM_POINTS = {"win32": 9, "darwin": 13}.get(sys.platform, 11)
_SERIF = ", ".join(f'"{family}"' for family in SERIF_FAMILIES)

# Borders exist without focus too, so that a focus change never alters the layout.
_STYLE_SHEET = f"""
QLabel[role="display"] {{ font-family: {_SERIF}; font-size: 34px; font-weight: 700; color: {BRASS}; }}
QLabel[role="title"] {{ font-family: {_SERIF}; font-size: 26px; font-weight: 700; }}
QLabel[role="heading"] {{ font-family: {_SERIF}; font-size: 19px; font-weight: 700; color: {BRASS}; }}
QLabel[role="strong"] {{ font-weight: 700; }}
QLabel[role="accent"] {{ font-weight: 700; color: {BRASS}; }}
QLabel[role="muted"] {{ color: {MUTED}; font-size: 13px; }}
QLabel[role="figure"] {{ font-size: 30px; font-weight: 700; color: {PALE_BRASS}; }}
QLabel[role="us"] {{ font-weight: 700; color: {US}; }}
QLabel[role="them"] {{ font-weight: 700; color: {THEM}; }}
QLabel[role="error"] {{ color: {BAD}; }}

QPushButton {{
    background: {RAISED}; color: {CREAM}; border: 2px solid {RAISED}; border-radius: 9px;
    padding: 7px 15px; font-weight: 600; outline: none;
}}
QPushButton:hover {{ background: {HOVER}; border-color: {HOVER}; }}
QPushButton:pressed {{ background: {WELL}; }}
QPushButton[kind="primary"] {{
    background: qlineargradient(x1:0, y1:0, x2:0, y2:1, stop:0 #efc96f, stop:1 #d3a03e);
    color: {ON_BRASS}; border-color: #c8983a; font-weight: 700;
}}
QPushButton[kind="primary"]:hover {{ background: {PALE_BRASS}; }}
QPushButton[kind="primary"]:pressed {{ background: #c8983a; }}
QPushButton[kind="paper"] {{ background: {CREAM}; color: {ON_BRASS}; border-color: {CREAM}; }}
QPushButton[kind="paper"]:hover {{ background: #fff6dc; }}
QPushButton[kind="quiet"], QPushButton[kind="link"] {{
    background: transparent; border-color: transparent; padding: 5px 9px;
}}
QPushButton[kind="quiet"]:hover {{ background: rgba(255, 255, 255, 26); }}
QPushButton[kind="link"] {{ color: {BRASS}; padding: 3px 4px; }}
QPushButton[kind="link"]:hover {{ color: {PALE_BRASS}; text-decoration: underline; }}
QPushButton[kind="chip"] {{ padding: 4px 8px; font-size: 14px; border-radius: 8px; }}
[on_felt="true"] > QPushButton[kind="chip"] {{ background: {PANEL}; border-color: {LINE}; }}
QPushButton[kind="hotspot"] {{ background: transparent; border-color: transparent; padding: 0; }}
QPushButton[kind="hotspot"]:hover {{ background: rgba(255, 255, 255, 26); border-color: {CREAM}; }}
QPushButton[kind="swatch"] {{ padding: 3px; }}
QPushButton[kind="row"] {{ background: #182b23; border-color: #182b23; }}
QPushButton[kind="row"]:hover {{ background: {RAISED}; border-color: {RAISED}; }}
QPushButton[large="true"] {{ font-size: 19px; padding: 11px 18px; border-radius: 12px; }}
QPushButton[kind]:checked {{ background: {BRASS}; border-color: {BRASS}; color: {ON_BRASS}; }}
QPushButton[kind="switch"], QPushButton[kind="switch"]:checked {{
    background: transparent; border-color: transparent; color: {CREAM}; border-radius: 15px; padding: 2px;
    qproperty-iconSize: 46px 24px;
}}
QPushButton[kind]:disabled, QPushButton[kind][rejected="true"] {{
    background: transparent; border-color: {RAISED}; color: {DISABLED};
}}
QPushButton[kind="quiet"]:disabled {{ border-color: transparent; }}
QPushButton[kind][hinted="true"] {{ border-color: {HINT}; }}
QPushButton[kind][focus_hidden="false"]:focus {{ border-color: {FOCUS}; }}
QPushButton[kind][focus_hidden="false"][hinted="true"]:focus {{ border-color: {FOCUS} {HINT}; }}

QLineEdit {{
    background: {WELL}; border: 2px solid {LINE}; border-radius: 9px; padding: 7px 9px;
    selection-background-color: {BRASS}; selection-color: {ON_BRASS};
}}
QTextEdit {{ background: transparent; border: 2px solid transparent; border-radius: 9px; }}
QLineEdit:focus, QTextEdit:focus {{ border-color: {BRASS}; }}

QFrame[panel="card"] {{ background: {PANEL}; border: 1px solid {LINE}; border-radius: 14px; }}
QFrame[panel="chosen"] {{ background: {PANEL}; border: 1px solid {BRASS}; border-radius: 14px; }}
QFrame[panel="sheet"] {{ background: {PANEL}; border: 1px solid #8c7439; border-radius: 16px; }}
QFrame[panel="row"] {{ background: #182b23; border-radius: 10px; }}
QFrame[panel="bar"] {{ background: {WELL}; }}
QFrame[panel="side"] {{ background: {PANEL}; border-left: 1px solid {LINE}; }}
QFrame[panel="banner"] {{ background: #4a3813; border-bottom: 1px solid #8c7439; }}

QScrollArea, HistoryList {{ background: transparent; border: none; }}
QScrollBar {{ background: transparent; }}
QScrollBar:vertical {{ width: 12px; }}
QScrollBar:horizontal {{ height: 12px; }}
QScrollBar::handle {{
    background: rgba(244, 236, 216, 80); border-radius: 3px; margin: 3px; min-height: 36px; min-width: 6px;
}}
QScrollBar::handle:hover, QScrollBar::handle:pressed {{ background: {BRASS}; }}
QScrollBar::add-line, QScrollBar::sub-line {{ height: 0; width: 0; }}
QScrollBar::add-page, QScrollBar::sub-page {{ background: transparent; }}

QProgressBar {{ background: {WELL}; border: none; border-radius: 3px; max-height: 6px; }}
QProgressBar::chunk {{ background: {BRASS}; border-radius: 3px; }}
QToolTip {{ background: {WELL}; color: {CREAM}; border: 1px solid {LINE}; padding: 5px; }}
QMenu {{ background: {PANEL}; border: 1px solid {LINE}; padding: 5px; }}
QMenu::item {{ padding: 6px 18px; border-radius: 6px; }}
QMenu::item:selected {{ background: {HOVER}; }}
"""

_PALETTE = {
    QPalette.ColorRole.Window: PANEL,
    QPalette.ColorRole.Base: WELL,
    QPalette.ColorRole.AlternateBase: RAISED,
    QPalette.ColorRole.Button: RAISED,
    QPalette.ColorRole.Highlight: BRASS,
    QPalette.ColorRole.HighlightedText: ON_BRASS,
    QPalette.ColorRole.PlaceholderText: "#8a9c90",
    QPalette.ColorRole.Link: BRASS,
}


def apply_theme(app: QApplication) -> None:
    if app.styleSheet():
        set_text_scale(1)
        return
    palette = QPalette(QColor(RAISED), QColor(PANEL))
    for role, colour in _PALETTE.items():
        palette.setColor(role, QColor(colour))
    for role in (QPalette.ColorRole.WindowText, QPalette.ColorRole.Text, QPalette.ColorRole.ButtonText):
        palette.setColor(role, QColor(CREAM))
        palette.setColor(QPalette.ColorGroup.Disabled, role, QColor(DISABLED))
    app.setPalette(palette)
    font = QFont(_SANS_FAMILIES)
    font.setPixelSize(BASE_FONT_PIXELS)
    app.setFont(font)
    app.setStyleSheet(_STYLE_SHEET)
    # By default macOS tabs only to text boxes and lists.
    app.styleHints().setTabFocusBehavior(Qt.TabFocusBehavior.TabFocusAllControls)


def _scale_style_sheet(scale: float) -> str:
    style_sheet = f"* {{ font-size: {BASE_FONT_PIXELS}px; }}{_STYLE_SHEET}"
    return re.sub(r"(\d+)px", lambda length: f"{max(1, round(int(length[1]) * scale))}px", style_sheet)


def get_system_text_scale() -> float:
    """Return the factor by which the user has enlarged the system font, or 1."""
    font = QFontDatabase.systemFont(QFontDatabase.SystemFont.GeneralFont)
    return max(font.pointSizeF() / _DEFAULT_SYSTEM_POINTS, 1)


def set_text_scale(scale: float) -> None:
    """Scale every widget that has no scale of its own. `scale` is rounded down to a whole font size."""
    app = QApplication.instance()
    assert isinstance(app, QApplication)
    font = app.font()
    pixel_size = int(BASE_FONT_PIXELS * scale)
    if pixel_size != font.pixelSize():
        font.setPixelSize(pixel_size)
        app.setFont(font)
        app.setStyleSheet(_scale_style_sheet(get_text_scale()))
        _get_notifier().changed.emit()


class _TextScaleNotifier(QObject):
    changed = Signal()


_get_notifier = cache(_TextScaleNotifier)


class _TextScaleListener(QObject):
    """Qt disconnects it when `owner` is deleted."""

    def __init__(self, owner: QWidget, callback: Callable[[], object]) -> None:
        super().__init__(owner)
        self._callback = callback
        _get_notifier().changed.connect(self._run_callback)

    def _run_callback(self) -> None:
        self._callback()


def follow_text_scale(owner: QWidget, callback: Callable[[], object]) -> None:
    """Call `callback` now, and after each change of the text scale for as long as `owner` exists."""
    _TextScaleListener(owner, callback)
    callback()


def get_text_scale() -> float:
    return QApplication.font().pixelSize() / BASE_FONT_PIXELS


def scale_length(length: float) -> int:
    """Return `length`, which is in pixels at scale 1, at the application's text scale."""
    return round(length * get_text_scale())


def set_scale(widget: QWidget, scale: float) -> None:
    """Scale the text, borders and padding of `widget` and its descendants. Layout spacing is unchanged."""
    style_sheet = _scale_style_sheet(scale)
    if style_sheet != widget.styleSheet():
        widget.setStyleSheet(style_sheet)


def enlarge_widget(widget: QWidget, scale: float) -> None:
    """Set the scale of `widget` to `scale`, or to the application's text scale if that is larger."""
    set_scale(widget, max(scale, get_text_scale()))


def get_scale(widget: QWidget) -> float:
    widget.ensurePolished()
    return widget.font().pixelSize() / BASE_FONT_PIXELS


def set_style_property(widget: QWidget, name: str, value: str | bool) -> None:
    """Set the property `name`, which the style sheet selects on, and repolish `widget`."""
    if (widget.property(name) or False) != value:
        widget.setProperty(name, value)
        if widget.testAttribute(Qt.WidgetAttribute.WA_WState_Polished):  # otherwise polished when first shown
            widget.style().polish(widget)
            widget.update()
