"""The program's icon: the two bowers, fanned on felt."""

from PySide6.QtGui import QIcon, QPixmap

from engine.cards import Suit
from euchre_qt.graphics.canvas import (
    GOLD,
    PAPER,
    adjust_lightness,
    create_pixmap,
    make_linear_gradient,
    make_rect,
    open_canvas,
)
from euchre_qt.graphics.felt import get_felt_colour
from euchre_qt.graphics.indices import draw_rank
from euchre_qt.graphics.style import Felt
from euchre_qt.graphics.suits import draw_pip, get_suit_colour


def render_icon(size: int) -> QPixmap:
    pixmap = create_pixmap(size, size, 1)
    green = get_felt_colour(Felt.GREEN)
    with open_canvas(pixmap, 100, 100) as canvas:
        canvas.fill_path(
            make_rect(-47, -47, 94, 94, 21),
            make_linear_gradient(0, -47, 0, 47, adjust_lightness(green, 140), adjust_lightness(green, 62)),
        )
        canvas.stroke_path(make_rect(-43.5, -43.5, 87, 87, 17.5), GOLD, 1.4)
        for suit, x, rotation in ((Suit.DIAMONDS, -11, -15), (Suit.HEARTS, 10, 10)):
            colour = get_suit_colour(suit, False)
            with canvas.transform_to(x, 1, rotation=rotation):
                for spread in (1, 2, 3):
                    canvas.fill_path(
                        make_rect(-22 - spread, -30, 44 + 2 * spread, 61 + spread, 5 + spread), "#1c000000"
                    )
                canvas.fill_path(
                    make_rect(-22, -31, 44, 62, 5), make_linear_gradient(0, -31, 0, 31, PAPER, "#f1e8d0")
                )
                with canvas.transform_to(-13, -19, 0.34):
                    draw_rank(canvas, "J", colour)
                draw_pip(canvas, suit, 1 if x > 0 else -7, 8, 31 if x > 0 else 26, colour)
    return pixmap


def create_app_icon() -> QIcon:
    icon = QIcon()
    for size in (16, 32, 48, 128):
        icon.addPixmap(render_icon(size))
    return icon
