import subprocess
import sys

import numpy as np
import pytest
from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QImage, QImageReader

from engine.cards import SUITS, Card, Suit, build_deck
from euchre_qt.graphics.avatars import get_monogram, render_avatar
from euchre_qt.graphics.cards import CARD_ASPECT, SHADOW_MARGIN, render_card, render_score_card, render_shadow
from euchre_qt.graphics.felt import get_felt_colour, render_felt
from euchre_qt.graphics.icon import create_app_icon
from euchre_qt.graphics.portraits import PORTRAITS
from euchre_qt.graphics.style import CardBack, DeckStyle, Felt
from euchre_qt.graphics.suits import get_suit_colour, make_pip, render_suit
from euchre_qt.presenter.view_models.portraits import PORTRAIT_DESCRIPTIONS
from net.protocol.room import BOT_NAMES
from tools import make_icons

pytestmark = pytest.mark.usefixtures("qapp")

DECK = build_deck(32, joker=True)
DEFAULT_STYLE = DeckStyle()
STYLES = [DeckStyle(four, large) for four in (False, True) for large in (False, True)]


def to_pixel_array(pixmap):
    image = pixmap.toImage().convertToFormat(QImage.Format.Format_RGBA8888)
    return np.array(image.constBits(), int).reshape(image.height(), image.width(), 4)


def count_distinct(arrays):
    return len({array.tobytes() for array in arrays})


def count_pips(pixmap):
    """Count the dark runs down the three pip columns of a black card that is 250 px wide."""
    dark = to_pixel_array(pixmap)[10:-10, [87, 125, 163], 0] < 128
    return int((dark[1:] & ~dark[:-1]).sum())


@pytest.mark.parametrize("style", STYLES)
def test_small_cards_have_distinct_corners(style):
    assert count_distinct(to_pixel_array(render_card(card, 70, 1, style))[:44, :18] for card in DECK) == len(
        DECK
    )


def test_number_cards_have_matching_pip_count():
    assert [count_pips(render_card(Card(rank + "s"), 250, 1, DEFAULT_STYLE)) for rank in "789T"] == [
        7,
        8,
        9,
        10,
    ]
    assert [
        count_pips(render_score_card(pip_count, Suit.SPADES, 250, 1, DEFAULT_STYLE)) for pip_count in (4, 6)
    ] == [4, 6]
    with pytest.raises(ValueError, match="must be 4 or 6, got 5"):
        render_score_card(5, Suit.SPADES, 250, 1, DEFAULT_STYLE)


@pytest.mark.parametrize("ratio", [1, 1.25, 1.5, 2])
def test_court_cards_are_double_headed_and_distinct(ratio):
    courts = [
        to_pixel_array(render_card(card, 141, ratio, DEFAULT_STYLE)) for card in DECK if card.rank in "JQK"
    ]
    assert count_distinct(court[20:80, 50:110] for court in courts) == 12
    for court in courts:
        assert np.abs(court - court[::-1, ::-1]).mean() < 5


@pytest.mark.parametrize("card", [None, Card("Kh"), Card("9c")])
def test_pixel_ratio_changes_only_resolution(card):
    high_dpi = render_card(card, 100, 2, DEFAULT_STYLE)
    assert high_dpi.devicePixelRatio() == 2
    assert high_dpi.deviceIndependentSize().toSize() == QSize(100, round(100 * CARD_ASPECT))
    assert (
        np.abs(to_pixel_array(high_dpi) - to_pixel_array(render_card(card, 200, 1, DEFAULT_STYLE))).mean()
        < 0.5
    )


def test_cards_are_opaque_with_round_corners():
    for card in (None, *DECK):
        alpha = to_pixel_array(render_card(card, 100, 1, DEFAULT_STYLE))[..., 3]
        assert alpha[0, 0] == 0
        assert alpha[4:-4, 4:-4].min() == 255


def test_deck_style_options_change_rendering():
    assert count_distinct(to_pixel_array(render_card(Card("Qd"), 70, 1, style)) for style in STYLES) == 4
    assert count_distinct(
        to_pixel_array(render_card(None, 70, 1, DeckStyle(back=back))) for back in CardBack
    ) == len(CardBack)
    assert [
        len({get_suit_colour(suit, four_colour).name() for suit in SUITS}) for four_colour in (False, True)
    ] == [2, 4]


def test_card_cache_evicts_least_recently_used_size():
    first = render_card(Card("9c"), 33, 1, DEFAULT_STYLE)
    assert render_card(Card("9c"), 33, 1, DeckStyle(back=CardBack.BLUE)) is first
    for width in range(34, 134):
        render_card(Card("9c"), width, 1, DEFAULT_STYLE)
    assert render_card(Card("9c"), 33, 1, DEFAULT_STYLE) is not first


@pytest.mark.parametrize("ratio", [1, 2])
def test_downscaled_card_matches_direct_rendering(ratio):
    direct = render_card(Card("Qs"), 171, ratio, DEFAULT_STYLE)
    render_card(Card("Qs"), 200, ratio, DEFAULT_STYLE)
    downscaled = render_card(Card("Qs"), 171, ratio, DEFAULT_STYLE)
    assert (downscaled.size(), downscaled.devicePixelRatio()) == (direct.size(), ratio)
    assert np.abs(to_pixel_array(downscaled).astype(int) - to_pixel_array(direct)).mean() < 8


def test_zero_size_renders_valid_pixmap():
    assert not render_card(Card("Kh"), 0, 1, DEFAULT_STYLE).isNull()
    assert not render_felt(Felt.GREEN, QSize(0, 0), 1).isNull()


def test_shadow_fades_out_within_margin():
    alpha = to_pixel_array(render_shadow(200, 1))[..., 3]
    assert alpha.shape == (
        round(200 * (CARD_ASPECT + 2 * SHADOW_MARGIN)),
        round(200 * (1 + 2 * SHADOW_MARGIN)),
    )
    alpha_row = alpha[164, :124]
    assert alpha_row[0] <= 1 < 100 < alpha_row[-1]
    assert 0 <= np.diff(alpha_row).min() <= np.diff(alpha_row).max() < 12


def test_suit_symbols_fill_unit_square():
    for suit in Suit:
        bounds = make_pip(suit, 0.5, 0.5, 1).boundingRect()
        assert QRectF(-0.001, -0.001, 1.002, 1.002).contains(bounds)
        assert bounds.height() > 0.9
    assert count_distinct(to_pixel_array(render_suit(suit, 16, 1, False)) for suit in Suit) == len(Suit)


@pytest.mark.parametrize("felt", Felt)
def test_felt_has_grain_and_darker_corners(felt):
    pixmap = render_felt(felt, QSize(400, 300), 1.5)
    felt_pixels = to_pixel_array(pixmap)
    assert (felt_pixels.shape[:2], pixmap.devicePixelRatio()) == ((450, 600), 1.5)
    middle = felt_pixels[215:235, 290:310, :3]
    assert middle[..., 1].std() > 1
    assert felt_pixels[:20, :20, :3].mean() < middle.mean() * 0.8
    assert np.abs(middle.mean(axis=(0, 1)) - get_felt_colour(felt).getRgb()[:3]).max() < 30


@pytest.mark.parametrize(
    ("name", "letter"),
    [
        ("ann", "A"),
        ("  (bob)", "B"),
        ("e\u0301lan", "É"),
        ("王小明", "王"),
        ("किरण", "कि"),
        ("🇨🇦 Sam", "🇨🇦"),
        ("👩‍👩‍👧 us", "👩‍👩‍👧"),
        ("", "?"),
        ("...", "?"),
    ],
)
def test_monogram_is_one_grapheme_cluster(name, letter):
    assert get_monogram(name) == letter


def test_avatars_are_round_and_distinct():
    assert set(PORTRAITS) == {*BOT_NAMES, *PORTRAIT_DESCRIPTIONS}
    avatars = [to_pixel_array(render_avatar("Otto", portrait, 40, 2)) for portrait in ("", *PORTRAITS)]
    assert count_distinct(avatars) == len(PORTRAITS) + 1
    for avatar in avatars:
        assert avatar[40, 40, 3] == 255
        assert not avatar[[8, 8, -8, -8], [8, -8, 8, -8], 3].any()


def test_icon_files_contain_every_size(tmp_path):
    make_icons.main(tmp_path)
    for suffix, sizes in (
        ("png", [512]),
        ("ico", make_icons.ICO_SIZES),
        ("icns", make_icons.ICNS_SIZES.values()),
    ):
        for directory in (tmp_path, make_icons.OUTPUT_DIRECTORY):
            reader = QImageReader(str(directory / f"euchre-qt.{suffix}"))
            widths = []
            for index in range(reader.imageCount()):
                reader.jumpToImage(index)
                widths.append(reader.read().width())
            assert sorted(widths) == list(sizes)
    assert QSize(32, 32) in create_app_icon().availableSizes()


def test_imports_load_no_heavy_dependencies():
    script = """
import sys, euchre_qt.graphics.style, euchre_qt.ui.sound
euchre_qt.ui.sound.SoundPlayer()
assert "PySide6" not in sys.modules
from euchre_qt.graphics import avatars, cards, felt, icon
assert not {"numpy", "miniaudio"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", script], check=True)
