"""The seat plates, and the badges beneath them."""

from functools import lru_cache

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPen, QPixmap

from euchre_qt.graphics.avatars import render_avatar
from euchre_qt.graphics.canvas import make_ellipse, make_rect
from euchre_qt.graphics.colours import THEM, US
from euchre_qt.presenter.view_models.display import NamePlate, TurnClock
from euchre_qt.ui import theme
from euchre_qt.ui.table.drawing import RenderStyle
from euchre_qt.ui.widgets.painting import CENTRE, TextStyle

WIDTH = 204
HEIGHT = 58
_NAME_STYLE = TextStyle(19, bold=True)
_STATUS_STYLE = TextStyle(13)
_BADGE_STYLE = TextStyle(14, bold=True)
_BADGE_COLOURS = {
    "dealer": (theme.CREAM, theme.ON_BRASS),
    "called": (theme.BRASS, theme.ON_BRASS),
    "alone": ("#c9402f", "#ffffff"),
}


@lru_cache(maxsize=8)  # each seat, with and without the turn
def render_plate(style: RenderStyle, plate: NamePlate) -> QPixmap:
    area = (0, 0, WIDTH, HEIGHT)
    radius = HEIGHT / 2
    side_colour = US if plate.ours else THEM
    with style.begin_drawing(WIDTH, HEIGHT) as canvas:
        if plate.to_act:
            canvas.draw_halo(area, radius, "#22ffe9a8")
            canvas.draw_shape(make_rect(*area, radius), theme.CREAM, "#ffffff", 1.5)
        else:
            canvas.draw_panel(area, radius)
        opacity = 0.45 if plate.absent or plate.sits_out else 1
        canvas.painter.setOpacity(opacity)
        canvas.draw_pixmap(
            (5, 5, 48, 48),
            render_avatar(plate.name, plate.portrait, round(48 * style.unit), style.pixel_ratio),
        )
        canvas.stroke_path(make_ellipse(radius, radius, 24.5), side_colour, 2.4)
        canvas.painter.setOpacity(1)
        text_width = WIDTH - 62 - (42 if plate.tricks else 12)
        primary_colour = theme.ON_BRASS if plate.to_act else theme.CREAM
        secondary_colour = "#5d5238" if plate.to_act else theme.MUTED
        warning_colour = "#a02c1c" if plate.to_act else theme.BAD
        name_area = (62, 6, text_width, 28) if plate.status else (62, 0, text_width, HEIGHT)
        canvas.draw_label(
            name_area,
            plate.name,
            _NAME_STYLE.fit_to_width(plate.name, text_width, 14),
            secondary_colour if plate.sits_out else primary_colour,
        )
        canvas.draw_label(
            (62, 32, text_width, 19),
            plate.status,
            _STATUS_STYLE.fit_to_width(plate.status, text_width, 10),
            warning_colour if plate.absent else secondary_colour,
        )
        if plate.tricks:
            canvas.fill_path(make_ellipse(WIDTH - 24, radius, 15), side_colour)
            canvas.draw_label(
                (WIDTH - 39, radius - 15, 30, 30), str(plate.tricks), _NAME_STYLE, theme.ON_BRASS, CENTRE
            )
    return canvas.pixmap


def render_badges(style: RenderStyle, badges: tuple[str, ...]) -> QPixmap:
    widths = [_BADGE_STYLE.measure_width(badge) + 18 for badge in badges]
    with style.begin_drawing(sum(widths) + 4 * (len(badges) - 1), 22) as canvas:
        x = 0.0
        for badge, width in zip(badges, widths, strict=True):
            background, colour = _BADGE_COLOURS.get(badge, ("#3d564c", theme.CREAM))
            canvas.draw_shape(make_rect(x, 0, width, 22, 11), background, "#90000000", 1)
            canvas.draw_label((x, -1, width, 22), badge, _BADGE_STYLE, colour, CENTRE)
            x += width + 4
    return canvas.pixmap


def render_countdown(style: RenderStyle, clock: TurnClock) -> QPixmap:
    """Render the remaining seconds of `clock`, and their share of the turn, to cover the avatar."""
    remaining_seconds = clock.seconds
    total_seconds = clock.total_seconds
    colour = "#ff7a66" if clock.urgent else theme.GOOD
    with style.begin_drawing(52, 52) as canvas:
        canvas.fill_path(make_ellipse(26, 26, 26.5), theme.WELL)
        canvas.stroke_path(make_ellipse(26, 26, 22), theme.LINE, 4.5)
        canvas.painter.setPen(QPen(QColor(colour), 4.5, c=Qt.PenCapStyle.RoundCap))
        canvas.painter.drawArc(
            QRectF(4, 4, 44, 44), 90 * 16, round(360 * 16 * remaining_seconds / total_seconds)
        )
        canvas.draw_label(
            (0, 0, 52, 51),
            str(remaining_seconds),
            TextStyle(21 if remaining_seconds < 100 else 17, bold=True),
            colour,
            CENTRE,
        )
    return canvas.pixmap
