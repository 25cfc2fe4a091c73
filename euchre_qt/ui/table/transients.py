"""Renders transient sprites: the end-of-hand banner, speech bubbles, the notice and the last trick."""

from dataclasses import replace

from PySide6.QtGui import QPixmap

from euchre_qt.graphics.canvas import PAPER, make_ellipse, make_linear_gradient, make_rect, to_path
from euchre_qt.graphics.cards import CARD_ASPECT, render_card
from euchre_qt.graphics.colours import THEM, US
from euchre_qt.presenter.view_models.display import Banner, Bubble, LastTrick
from euchre_qt.ui import theme
from euchre_qt.ui.table.drawing import CAPS_STYLE, RenderStyle
from euchre_qt.ui.table.geometry import BOTTOM, LEFT, RIGHT, TOP
from euchre_qt.ui.widgets.painting import CENTRE, Align, TextStyle

_BODY_STYLE = TextStyle(18)
# of its text: between the corner panels, and above the top plate
_NOTICE_WIDTH = 444
_NOTICE_HEIGHT = 56


def render_banner(style: RenderStyle, banner: Banner) -> QPixmap:
    width = 460
    colour = US if banner.ours else THEM
    title_style = TextStyle(52 if banner.emphasized else 28, bold=True, serif=True).fit_to_width(
        banner.title, width - 50, 20
    )
    top = title_style.size * 1.35 + 14
    line_height = _BODY_STYLE.measure_wrapped(banner.line, width - 56)[1]
    height = top + line_height + 38
    with style.begin_drawing(width, height) as canvas:
        canvas.draw_panel((0, 0, width, height), 18, colour, 2.5 if banner.emphasized else 1.2)
        if banner.emphasized:
            canvas.stroke_path(make_rect(6, 6, width - 12, height - 12, 13), "#50" + colour[1:], 1)
        canvas.draw_label((0, 12, width, top - 12), banner.title, title_style, colour, CENTRE)
        divider = make_linear_gradient(90, 0, width - 90, 0, "#00" + colour[1:], colour, "#00" + colour[1:])
        canvas.fill_path(make_rect(90, top + 4.4, width - 180, 1.2), divider)
        with canvas.transform_to(width / 2, top + 5):
            canvas.fill_path("M0,-5 L6,0 0,5 -6,0 Z", colour)
        canvas.draw_paragraph((28, top + 16, width - 56, line_height), banner.line, _BODY_STYLE)
    return canvas.pixmap


def render_bubble(style: RenderStyle, bubble: Bubble) -> QPixmap:
    text_style = (
        TextStyle(19, bold=True) if bubble.is_call else TextStyle(16 if len(bubble.text) < 60 else 13)
    )
    text_width, text_height = text_style.measure_wrapped(bubble.text, 190)
    width = max(52, text_width + 26)
    height = text_height + 18
    x, y, angle = {
        BOTTOM: (28, height, 0),
        LEFT: (28, 0, 180),
        TOP: (width - 24, 0, 180),
        RIGHT: (width - 28, 0, 180),
    }[bubble.position]
    background = theme.PALE_BRASS if bubble.is_call else PAPER
    with style.begin_drawing(width, height) as canvas:
        canvas.draw_halo((0, 0, width, height), 14, "#14000000", y_offset=2)
        canvas.fill_path(make_rect(0, 0, width, height, 14), background)
        with canvas.transform_to(x, y, rotation=angle):
            canvas.fill_path(to_path("M-9,-3 L0,9 9,-3 Z"), background)
        canvas.draw_paragraph(
            ((width - text_width) / 2, 8, text_width, text_height), bubble.text, text_style, theme.ON_BRASS
        )
    return canvas.pixmap


def render_notice(style: RenderStyle, text: str) -> QPixmap:
    text_styles = [TextStyle(size) for size in range(18, 10, -1)]
    text_style = next(
        (
            text_style
            for text_style in text_styles
            if text_style.measure_wrapped(text, _NOTICE_WIDTH)[1] <= _NOTICE_HEIGHT
        ),
        text_styles[-1],
    )
    width, height = text_style.measure_wrapped(text, _NOTICE_WIDTH)
    with style.begin_drawing(width + 40, height + 20) as canvas:
        canvas.draw_halo((0, 0, width + 40, height + 20), 14, "#1c000000", y_offset=2)
        canvas.draw_shape(make_rect(0, 0, width + 40, height + 20, 14), theme.CREAM, theme.BRASS, 2)
        canvas.draw_paragraph((20, 9, width, height), text, text_style, theme.ON_BRASS)
    return canvas.pixmap


def render_turn_indicator(style: RenderStyle, text: str) -> QPixmap:
    """Render `text` large enough to read from across a room."""
    max_width = 236
    text_style = TextStyle(34, bold=True, serif=True).fit_to_width(max(text.split(), key=len), max_width, 16)
    width, height = text_style.measure_wrapped(text, max_width)
    with style.begin_drawing(width, height) as canvas:
        canvas.draw_paragraph((0, 0, width, height), text, text_style, theme.CREAM, Align.AlignLeft)
    return canvas.pixmap


def render_last_trick(style: RenderStyle, trick: LastTrick) -> QPixmap:
    """Render `trick` as a 2 by 2 grid, which fits the corner beside the hand."""
    width = 212
    height = 240
    card_width = 56
    large_index_deck = replace(style.deck, large_index=True)
    with style.begin_drawing(width, height) as canvas:
        canvas.draw_panel((0, 0, width, height), border_colour=theme.BRASS)
        canvas.draw_label((0, 6, width, 18), trick.title.upper(), CAPS_STYLE, theme.MUTED, CENTRE)
        for index, play in enumerate(trick.plays):
            x = 6 + 100 * (index % 2)
            y = 30 + 104 * (index // 2)
            area = (x + 22, y, card_width, card_width * CARD_ASPECT)
            if play.won:
                canvas.draw_halo(area, 5, "#70f3d287")
            canvas.draw_pixmap(
                area,
                render_card(play.card, round(card_width * style.unit), style.pixel_ratio, large_index_deck),
            )
            colour = theme.BRASS if play.won else theme.CREAM
            canvas.draw_label(
                (x + 2, y + 82, 96, 20), play.name, TextStyle(14, bold=play.won), colour, CENTRE
            )
    return canvas.pixmap


def render_spark(style: RenderStyle, colour: str) -> QPixmap:
    with style.begin_drawing(26, 26) as canvas, canvas.transform_to(13, 13):
        canvas.fill_path(make_ellipse(0, 0, 9), "#30" + colour[1:])
        canvas.fill_path("M0,-17 Q2,-2 17,0 Q2,2 0,17 |", colour)
    return canvas.pixmap
