"""The corner panels: the score, and the state of this hand."""

from PySide6.QtGui import QPixmap

from engine.board import HAND_SIZE
from engine.cards import Suit
from euchre_qt.graphics.canvas import PAPER, make_ellipse, make_rect
from euchre_qt.graphics.cards import render_card, render_score_card
from euchre_qt.graphics.colours import THEM, US
from euchre_qt.graphics.suits import draw_pip, get_suit_colour
from euchre_qt.presenter.view_models.display import Contract, Reminder, Scoreboard
from euchre_qt.ui import theme
from euchre_qt.ui.table.drawing import CAPS_STYLE, RenderStyle, SpriteCanvas
from euchre_qt.ui.widgets.painting import CENTRE, LEFT, RIGHT, TextStyle

WIDTH = 236
HEIGHT = 128
_SIDE_COLOURS = (US, THEM)
_CARD_SCALE = 0.135
# The upper card's (x, y, angle) in card units, indexed by the number of lower pips left visible.
_SIX_COVER_POSES = ((24, 24, 0), (51, 23, 40), (0, 120, 0), (51, 134, 40), (0, 230, 0), (51, 245, 40))
_FOUR_COVER_POSES = ((24, 24, 0), (51, 23, 40), (0, 150, 0), (51, 245, 40), (140, 275, 0))


def render_scoreboard(style: RenderStyle, scoreboard: Scoreboard) -> QPixmap:
    half_width = WIDTH / 2
    with style.begin_drawing(WIDTH, HEIGHT) as canvas:
        canvas.draw_panel((0, 0, WIDTH, HEIGHT))
        canvas.fill_path(make_rect(half_width - 0.5, 14, 1, 80), theme.LINE)
        for index, (label, colour, points) in enumerate(
            zip(scoreboard.labels, _SIDE_COLOURS, scoreboard.points, strict=True)
        ):
            x = index * half_width
            width = half_width
            if scoreboard.supports_score_cards:
                with canvas.transform_to(x + 29, 54, _CARD_SCALE):
                    _draw_score_cards(style, canvas, points, (Suit.HEARTS, Suit.SPADES)[index])
                x = x + 62
                width = half_width - 66
            canvas.draw_label((x, 16, width, 18), label.upper(), CAPS_STYLE, colour, CENTRE)
            canvas.draw_label(
                (x, 32, width, 54),
                str(points),
                TextStyle(38 if points < 10 else 32, bold=True, serif=True),
                theme.CREAM,
                CENTRE,
            )
        canvas.draw_label((0, HEIGHT - 27, WIDTH, 22), scoreboard.goal, TextStyle(14), theme.MUTED, CENTRE)
    return canvas.pixmap


def _draw_score_cards(style: RenderStyle, canvas: SpriteCanvas, points: int, suit: Suit) -> None:
    width = round(250 * _CARD_SCALE * style.unit * 1.5)  # oversampled, as rotation blurs it
    back = render_card(None, width, style.pixel_ratio, style.deck)
    four, six = (render_score_card(pips, suit, width, style.pixel_ratio, style.deck) for pips in (4, 6))
    if points < 6:
        lower = six if points else back
        upper = back
        (x, y, angle) = _SIX_COVER_POSES[points]
    else:
        lower = four if points > 6 else back
        upper = six
        (x, y, angle) = _FOUR_COVER_POSES[min(4, points - 6)]
    canvas.painter.translate(0, -y / 2)
    canvas.draw_pixmap((-125, -175, 250, 350), lower)
    with canvas.transform_to(x, y, rotation=angle):
        canvas.fill_path(make_rect(-137, -187, 266, 366, 26), "#50000000")
        canvas.draw_pixmap((-125, -175, 250, 350), upper)


def render_contract(style: RenderStyle, contract: Contract) -> QPixmap:
    with style.begin_drawing(WIDTH, HEIGHT) as canvas:
        canvas.draw_panel((0, 0, WIDTH, HEIGHT))
        canvas.draw_suit_disc(contract.trump, 40, 39, 26)
        canvas.draw_label((78, 8, 150, 16), "TRUMP", CAPS_STYLE, theme.MUTED)
        canvas.draw_label(
            (77, 21, 150, 32),
            contract.title,
            TextStyle(24, bold=True, serif=True).fit_to_width(contract.title, 150, 16),
        )
        canvas.draw_label(
            (78, 51, 152, 20),
            contract.caller,
            TextStyle(14).fit_to_width(contract.caller, 152, 12),
            theme.MUTED,
        )
        for row_index, (label, colour, trick_count) in enumerate(
            zip(contract.labels, _SIDE_COLOURS, contract.tricks, strict=True)
        ):
            y = 89 + 22 * row_index
            canvas.draw_label((16, y - 10, 62, 20), label.upper(), CAPS_STYLE, colour)
            for trick in range(HAND_SIZE):
                mark = make_ellipse(90 + 21 * trick, y, 6.5)
                canvas.draw_shape(
                    mark,
                    colour if trick < trick_count else theme.WELL,
                    colour if trick < trick_count else theme.LINE,
                )
            canvas.draw_label(
                (184, y - 10, 36, 19), str(trick_count), TextStyle(15, bold=True), colour, RIGHT
            )
    return canvas.pixmap


def render_upcard(style: RenderStyle, reminder: Reminder) -> QPixmap:
    """Render only the upcard's rank and suit, for quick reading."""
    card = reminder.card
    height = 34
    assert card
    rank = card.rank.replace("T", "10")
    colour = get_suit_colour(card.suit, style.deck.four_colour)
    with style.begin_drawing(WIDTH, height) as canvas:
        canvas.draw_panel((0, 0, WIDTH, height), 12)
        text_width = WIDTH - 84
        text_style = TextStyle(15)
        canvas.draw_label(
            (14, 0, text_width, height),
            reminder.heading,
            text_style.fit_to_width(reminder.heading, text_width, 11),
            theme.MUTED,
        )
        canvas.fill_path(make_rect(WIDTH - 64, 4, 58, height - 8, 7), PAPER)
        if card.suit is Suit.NONE:
            canvas.draw_label(
                (WIDTH - 64, 0, 58, height), "Joker", TextStyle(14, bold=True), theme.ON_BRASS, CENTRE
            )
        else:
            canvas.draw_label(
                (WIDTH - 66, 0, 32, height), rank, TextStyle(19, bold=True), colour.name(), RIGHT
            )
            draw_pip(canvas, card.suit, WIDTH - 22, height / 2, 18, colour)
    return canvas.pixmap


def render_last_hand(style: RenderStyle, reminder: Reminder) -> QPixmap:
    text_style = TextStyle(14 if len(reminder.text) < 110 else 12)
    width = WIDTH - 26
    height = text_style.measure_wrapped(reminder.text, width)[1]
    with style.begin_drawing(WIDTH, height + 44) as canvas:
        canvas.draw_panel((0, 0, WIDTH, height + 44))
        canvas.draw_label((16, 12, width, 16), reminder.heading.upper(), CAPS_STYLE, theme.MUTED)
        canvas.draw_paragraph((16, 30, width, height), reminder.text, text_style, theme.CREAM, LEFT)
    return canvas.pixmap
