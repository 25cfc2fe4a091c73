"""Generates resources/page/art with the window's renderers: `python -m tools.make_page_art`.

The files are generated ahead of time so that a headless host needs no Qt, and a phone waits for no rendering.
tests/tools/test_page_art.py fails when they are out of date.
"""

import json
import shutil
from collections.abc import Iterator
from pathlib import Path

from PySide6.QtGui import QGuiApplication, QImage, QPainterPath

from engine.cards import JOKER, RANKS, SUITS, Card, Suit
from euchre_qt.graphics import colours
from euchre_qt.graphics.avatars import render_avatar
from euchre_qt.graphics.cards import render_card
from euchre_qt.graphics.felt import get_felt_colour, render_noise_tile
from euchre_qt.graphics.icon import render_icon
from euchre_qt.graphics.portraits import PORTRAITS
from euchre_qt.graphics.style import CardBack, DeckStyle, Felt
from euchre_qt.graphics.suits import get_suit_colour, make_pip
from euchre_qt.ui import theme
from euchre_qt.ui.widgets.icons import ICONS

OUTPUT_DIRECTORY = Path(__file__).parents[1] / "resources" / "page" / "art"
_CARD_WIDTH = 280  # a card in the hand, on a phone with three pixels to the point
_QUALITY = 55


def render_images() -> Iterator[tuple[str, QImage]]:
    for card in (*(Card(rank + suit) for rank in RANKS for suit in SUITS), JOKER):
        for large_index in (False, True):
            # The two decks' hearts and spades are alike, so the page asks for one file for both.
            for four_colour in (False, True) if card.suit in (Suit.CLUBS, Suit.DIAMONDS) else (False,):
                name = card + ("-four" if four_colour else "") + ("-large" if large_index else "")
                yield (
                    f"cards/{name}.webp",
                    render_card(card, _CARD_WIDTH, 1, DeckStyle(four_colour, large_index)).toImage(),
                )
    for back in CardBack:
        yield f"cards/{back}.webp", render_card(None, _CARD_WIDTH, 1, DeckStyle(back=back)).toImage()
    for name in PORTRAITS:
        yield f"portraits/{name}.webp", render_avatar(name, name, 160, 1).toImage()
    yield "nap.webp", render_noise_tile().toImage().copy(0, 0, 96, 96)
    yield "icon.png", render_icon(96).toImage()


def _to_svg_path(path: QPainterPath) -> str:
    commands = dict(zip(QPainterPath.ElementType, ("M", "L", "C", " "), strict=True))
    points = map(path.elementAt, range(path.elementCount()))
    return "".join(f"{commands[point.type]}{point.x:.1f},{point.y:.1f}" for point in points)


def build_shapes_module() -> str:
    tables = {
        "SUIT_PATHS": {suit: _to_svg_path(make_pip(suit, 0, 0, 100)) for suit in Suit},
        "ICON_PATHS": ICONS,
    }
    exports = (
        f"/** @type {{Record<string, string>}} */\nexport const {name} = {json.dumps(paths, indent=2)};\n"
        for name, paths in tables.items()
    )
    return "// Written by tools/make_page_art.py.\n" + "".join(exports)


def build_style_sheet() -> str:
    palette = vars(theme) | vars(colours)
    colour_constants = {
        name: value for name, value in palette.items() if name.isupper() and str(value).startswith("#")
    }
    rules = {
        ":root": " ".join(
            f"--{name.lower().replace('_', '-')}: {value};" for name, value in colour_constants.items()
        )
    }
    for felt in Felt:
        rules[f'[data-felt="{felt}"]'] = f"--felt: {get_felt_colour(felt).name()};"
    for suit in Suit:
        rules[f'[data-suit="{suit}"]'] = f"color: {get_suit_colour(suit, False).name()};"
        rules[f'.four-colour [data-suit="{suit}"]'] = f"color: {get_suit_colour(suit, True).name()};"
    lines = (f"{selector} {{ {rule} }}\n" for selector, rule in rules.items())
    return "/* Written by tools/make_page_art.py. */\n" + "".join(lines)


def main() -> None:
    _application = QGuiApplication(["make_page_art", "-platform", "offscreen"])
    shutil.rmtree(OUTPUT_DIRECTORY, ignore_errors=True)
    for name, image in render_images():
        (OUTPUT_DIRECTORY / name).parent.mkdir(parents=True, exist_ok=True)
        assert image.save(str(OUTPUT_DIRECTORY / name), quality=_QUALITY if name.endswith(".webp") else 0)
    (OUTPUT_DIRECTORY / "art.css").write_text(build_style_sheet(), encoding="utf-8", newline="\n")
    (OUTPUT_DIRECTORY / "shapes.js").write_text(build_shapes_module(), encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
