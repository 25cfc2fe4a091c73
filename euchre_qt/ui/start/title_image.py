"""The start screen's title image: the best hand in hearts, fanned above the game's name."""

from collections.abc import Callable

from PySide6.QtCore import QRectF, QSize, QVariantAnimation
from PySide6.QtGui import QColor, QFont, QLinearGradient, QPainter, QPainterPath, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from engine.cards import Card, parse_cards
from euchre_qt.ui import theme

CardPainter = Callable[[QPainter, Card, int, float], None]  # with the width and the pixel ratio

_BEST_HAND = parse_cards("Qh Kh Ah Jd Jh")
_DEAL_DURATION_MS = 450
_FAN_STEP_DEGREES = 10.5
_SIZE_STEP = 6  # so that a window resize does not re-render the cards at every pixel


class TitleImage(QWidget):
    """The cards are dealt after the first paint, because rendering them would delay the launch."""

    def __init__(self) -> None:
        super().__init__()
        self._draw_card: CardPainter = lambda painter, card, width, pixel_ratio: None
        self._deal_animation = QVariantAnimation(self)
        self._deal_animation.setStartValue(0.0)
        self._deal_animation.setEndValue(float(len(_BEST_HAND)))
        self._deal_animation.valueChanged.connect(lambda dealt: self.update())
        self.setAccessibleName("Euchre")
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def deal_cards(self, draw_card: CardPainter, skip_animation: bool) -> None:
        self._draw_card = draw_card
        if not self._deal_animation.currentValue():
            self._deal_animation.setDuration(1 if skip_animation else _DEAL_DURATION_MS)
            self._deal_animation.start()
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(340, 200)

    def paintEvent(self, event: QPaintEvent) -> None:
        card_width = max(1, int(min(self.width() / 3.1, self.height() / 2.55) / _SIZE_STEP)) * _SIZE_STEP
        with QPainter(self) as painter:
            painter.setRenderHints(
                QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform
            )
            painter.translate(self.width() / 2, self.height() / 2 - 1.2 * card_width)
            _draw_title(painter, QRectF(0, 1.84 * card_width, 1, 0.52 * card_width))
            if dealt := self._deal_animation.currentValue():
                self._draw_fan(painter, card_width, dealt)

    def _draw_fan(self, painter: QPainter, width: int, dealt_count: float) -> None:
        for index, card in enumerate(_BEST_HAND):
            if (progress := min(1.0, dealt_count - index)) > 0:
                painter.save()
                painter.setOpacity(min(1.0, 2 * progress))
                painter.translate(0, 2.8 * width)
                painter.rotate((index - 3 + progress) * _FAN_STEP_DEGREES)
                painter.translate(0, -2.1 * width)
                self._draw_card(painter, card, width, self.devicePixelRatioF())
                painter.restore()


def _draw_title(painter: QPainter, text_rect: QRectF) -> None:
    font = QFont(theme.SERIF_FAMILIES, weight=QFont.Weight.Bold)
    font.setPixelSize(round(text_rect.height() * 1.3))
    text_path = QPainterPath()
    text_path.addText(0, text_rect.bottom(), font, "Euchre")
    text_path.translate(-text_path.boundingRect().center().x(), 0)
    painter.fillPath(text_path.translated(0, text_rect.height() / 22), QColor(0, 0, 0, 110))
    gradient = QLinearGradient(text_rect.topLeft(), text_rect.bottomLeft())
    gradient.setColorAt(0, QColor("#fbe9b4"))
    gradient.setColorAt(1, QColor(theme.BRASS))
    painter.fillPath(text_path, gradient)
