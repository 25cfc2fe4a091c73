"""Custom painting: text, simple shapes, and the base class of painted widgets."""

from dataclasses import dataclass, replace

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPaintEvent, QTextLayout, QTextOption
from PySide6.QtWidgets import QWidget

from euchre_qt.ui import theme

Align = Qt.AlignmentFlag
LEFT = Align.AlignLeft
CENTRE = Align.AlignHCenter
RIGHT = Align.AlignRight


@dataclass(frozen=True)
class TextStyle:
    """Measures and draws plain text."""

    size: int  # pixels
    bold: bool = False
    serif: bool = False
    spacing: float = 0  # between letters

    @property
    def font(self) -> QFont:
        font = QFont()
        if self.serif:
            font.setFamilies(theme.SERIF_FAMILIES)
        font.setPixelSize(self.size)
        font.setBold(self.bold)
        font.setLetterSpacing(QFont.SpacingType.AbsoluteSpacing, self.spacing)
        # Hinted widths are valid only on an unscaled painter.
        font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
        return font

    def measure_width(self, text: str) -> float:
        return QFontMetricsF(self.font).horizontalAdvance(text)

    def measure_wrapped(self, text: str, width: float) -> tuple[float, float]:
        """Return the width and height that `draw_wrapped_text` needs for `text` within `width`."""
        layout = QTextLayout(text, self.font)
        layout.setTextOption(_create_text_option(CENTRE, QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere))
        layout.beginLayout()
        max_line_width = 0.0
        height = 0.0
        while (line := layout.createLine()).isValid():
            line.setLineWidth(width)
            max_line_width = max(max_line_width, line.naturalTextWidth())
            height = height + line.height()
        layout.endLayout()
        return min(width, max_line_width + 2), height

    def fit_to_width(self, text: str, width: float, min_size: int) -> "TextStyle":
        fitted_size = int(self.size * width / max(width, self.measure_width(text)))
        return replace(self, size=max(min_size, fitted_size))

    def draw_line(
        self, painter: QPainter, area: QRectF, text: str, colour: str = theme.CREAM, align: Align = LEFT
    ) -> None:
        """Draw `text` on one line, elided if it does not fit `area`."""
        font = self.font
        elided_text = QFontMetricsF(font).elidedText(text, Qt.TextElideMode.ElideRight, area.width() + 1)
        _draw_text(
            painter, area, elided_text, font, colour, _create_text_option(align, QTextOption.WrapMode.NoWrap)
        )

    def draw_wrapped_text(
        self, painter: QPainter, area: QRectF, text: str, colour: str = theme.CREAM, align: Align = CENTRE
    ) -> None:
        option = _create_text_option(align, QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        _draw_text(painter, area, text, self.font, colour, option)


def _create_text_option(align: Align, wrap: QTextOption.WrapMode) -> QTextOption:
    option = QTextOption(align | Align.AlignVCenter)
    option.setWrapMode(wrap)
    option.setTextDirection(Qt.LayoutDirection.LeftToRight)
    return option


def _draw_text(
    painter: QPainter, area: QRectF, text: str, font: QFont, colour: str, option: QTextOption
) -> None:
    painter.setFont(font)
    painter.setPen(QColor(colour))
    painter.drawText(area, text, option)


def get_pixel_ratio(painter: QPainter) -> float:
    """Return the device pixels per unit of `painter`, at which a pixmap is drawn without resampling."""
    return painter.deviceTransform().m11()


def with_opacity(colour: str, opacity: float) -> QColor:
    result = QColor(colour)
    result.setAlphaF(opacity)
    return result


def fill_rounded_rect(painter: QPainter, area: QRectF, colour: str | QColor, radius: float) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(colour))
    painter.drawRoundedRect(area, radius, radius)


class Chart(QWidget):
    """A fixed-height painted widget. `accessible_text` describes it for screen readers.

    It is drawn at the application's text scale: `height` and the `content_` lengths are at scale 1.
    """

    def __init__(self, accessible_text: str, height: int) -> None:
        super().__init__()
        self.setAccessibleName(accessible_text)
        self.content_height = height
        theme.follow_text_scale(self, self._update_height)

    @property
    def content_width(self) -> int:
        return int(self.width() / theme.get_text_scale())

    @property
    def content_rect(self) -> QRectF:
        return QRectF(0, 0, self.content_width, self.content_height)

    def set_content_height(self, height: int) -> None:
        self.content_height = height
        self._update_height()

    def _update_height(self) -> None:
        self.setFixedHeight(theme.scale_length(self.content_height))

    def draw_content(self, painter: QPainter) -> None:
        raise NotImplementedError

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.scale(theme.get_text_scale(), theme.get_text_scale())
            self.draw_content(painter)
