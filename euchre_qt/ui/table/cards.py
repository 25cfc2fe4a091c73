"""The card sprites. Each animates from its current pose to its placement in the latest view model."""

import math
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from PySide6.QtCore import QPoint, QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QPixmap, QPolygonF, QTransform

from engine.cards import Card, Suit
from euchre_qt.graphics.canvas import create_pixmap, make_rect, open_canvas
from euchre_qt.graphics.cards import CARD_ASPECT, CORNER_RADIUS, SHADOW_MARGIN, render_card, render_shadow
from euchre_qt.graphics.colours import HINT
from euchre_qt.presenter.view_models.display import CardViewModel, PileKind, TableViewModel
from euchre_qt.ui import theme
from euchre_qt.ui.table.animation import Animator, Pose, Sprite
from euchre_qt.ui.table.drawing import RenderStyle, SpriteCanvas
from euchre_qt.ui.table.geometry import CARD_WIDTH, SMALL_CARD_SCALE, Placement, TableGeometry
from euchre_qt.ui.widgets.painting import TextStyle

_HOVER_LIFT = 12
_RAISED_LIFT = 24
_WINNING_COLOUR = "#ffc93c"
_CARD_HEIGHT = CARD_WIDTH * CARD_ASPECT
_MOVING_Z = 150
_FLIP_FRACTION = 0.6  # of an animation's duration


PileId = tuple[PileKind, int]  # with its position


@dataclass(frozen=True)
class PointerState:
    """The cards in the player's hand that have the mouse hover and the keyboard focus."""

    hovered: Card | None = None
    focused: Card | None = None


@dataclass(frozen=True)
class CardAppearance:
    face: Card | None = None
    size: float = 1
    dimmed: bool = False
    outline_colour: str | None = None
    counts_as: Suit | None = None
    tag: str = ""


def get_render_scale(placement: Placement) -> float:
    """Return the scale to render at. Small cards are rendered small, as heavy downscaling aliases."""
    return 1 if placement.pose.scale > 0.65 else SMALL_CARD_SCALE


def get_card_width(style: RenderStyle, size: float) -> int:
    return round(CARD_WIDTH * size * style.unit)


def _get_card_image(style: RenderStyle, appearance: CardAppearance) -> QPixmap:
    """Return the card's pixmap. Backs are cached; a face is unique and its sprite holds the pixmap."""
    return _render_card(style, appearance) if appearance.face else _render_back(style, appearance)


@lru_cache(maxsize=4)
def _render_back(style: RenderStyle, appearance: CardAppearance) -> QPixmap:
    return _render_card(style, appearance)


def _render_card(style: RenderStyle, appearance: CardAppearance) -> QPixmap:
    """Render the card together with its shadow, so that a moving card is a single item."""
    width = get_card_width(style, appearance.size)
    face = render_card(appearance.face, width, style.pixel_ratio, style.deck)
    # Padding of whole device pixels keeps the face sharp.
    padding = round(face.width() * SHADOW_MARGIN)
    pixmap = create_pixmap(face.width() + 2 * padding, face.height() + 2 * padding, 1)
    units_per_pixel = CARD_WIDTH / face.width()
    total_width = pixmap.width() * units_per_pixel
    total_height = pixmap.height() * units_per_pixel
    shadow_offset = 2.5
    area = (
        -CARD_WIDTH / 2,
        -face.height() * units_per_pixel / 2,
        CARD_WIDTH,
        face.height() * units_per_pixel,
    )
    radius = CARD_WIDTH * CORNER_RADIUS
    with open_canvas(pixmap, total_width, total_height) as base_canvas:
        canvas = SpriteCanvas(base_canvas.painter, pixmap, style)
        canvas.draw_pixmap(
            (-total_width / 2, shadow_offset - total_height / 2, total_width, total_height - shadow_offset),
            render_shadow(width, style.pixel_ratio),
        )
        if appearance.outline_colour:
            canvas.draw_halo(area, radius, "#30" + appearance.outline_colour[1:])
            canvas.stroke_path(make_rect(*area, radius), appearance.outline_colour, 9)
        canvas.draw_pixmap(area, face)
        if appearance.counts_as:
            _draw_tag(canvas, appearance.counts_as, appearance.tag)
        if appearance.dimmed:
            canvas.fill_path(make_rect(*area, radius), "#70102018")
    pixmap.setDevicePixelRatio(style.pixel_ratio)
    return pixmap


def _draw_tag(canvas: SpriteCanvas, trump: Suit, tag: str) -> None:
    """Draw `tag` at the left edge, which stays visible in a fan."""
    left = -CARD_WIDTH / 2
    text_style = TextStyle(12, bold=True)
    width = text_style.measure_width(tag)
    canvas.draw_shape(make_rect(left + 14, 0, width + 24, 20, 10), theme.BRASS, theme.ON_BRASS, 1)
    canvas.draw_label((left + 32, -0.5, width + 2, 20), tag, text_style, theme.ON_BRASS)
    canvas.draw_suit_disc(trump, left + 16, 10, 13.5, theme.ON_BRASS)


class CardSprite(Sprite):
    def __init__(self, animator: Animator) -> None:
        super().__init__(animator)
        self.pile: PileId = (PileKind.KITTY, 0)
        self.appearance = CardAppearance()
        self.placement = Placement(self.pose, 0)
        self._rendered_state: tuple[RenderStyle, CardAppearance] | None = None
        self._target_state: tuple[RenderStyle, CardAppearance] | None = None
        self._is_flipping = False
        self._is_changing_pile = False

    def set_target(
        self,
        style: RenderStyle,
        pile: PileId,
        appearance: CardAppearance,
        placement: Placement,
        duration: float,
    ) -> None:
        if self.is_at_rest and (pile, placement, placement.pose, (style, appearance)) == (
            self.pile,
            self.placement,
            self.pose,
            self._rendered_state,
        ):
            return
        changed_pile = pile != self.pile
        self.pile = pile
        self.appearance = appearance
        self.placement = placement
        face_changed = self._target_state is not None and self._target_state[1].face != appearance.face
        self._target_state = (style, appearance)
        if placement.pose != self.target or face_changed or not duration:
            self._is_flipping = (
                self._rendered_state is not None and self._rendered_state[1].face != appearance.face
            )
            self._is_changing_pile |= changed_pile
            self.animate_to(placement.pose, duration)
        else:
            self.advance_animation(time.perf_counter())

    def get_outline(self, pose: Pose, unit: float) -> QPolygonF:
        size = pose.scale * unit
        transform = QTransform.fromTranslate(pose.x, pose.y).rotate(pose.angle).scale(size, size)
        return transform.map(QPolygonF(QRectF(-CARD_WIDTH / 2, -_CARD_HEIGHT / 2, CARD_WIDTH, _CARD_HEIGHT)))

    def _update_item(self, progress: float) -> None:
        flip_progress = min(1.0, progress / _FLIP_FRACTION) if self._is_flipping else 1.0
        self._is_changing_pile &= progress < 1
        if flip_progress >= 0.5 and self._target_state and self._rendered_state != self._target_state:
            self._rendered_state = self._target_state
            self.set_pixmap(_get_card_image(*self._rendered_state))
        scale = self.pose.scale / (self._rendered_state[1].size if self._rendered_state else 1)
        self._apply_transform(scale * abs(math.cos(math.pi * flip_progress)), scale)
        is_raised = self._is_changing_pile and progress < 0.55 and self.pile[0] is not PileKind.STOCK
        self.item.setZValue(self.placement.z + _MOVING_Z if is_raised else self.placement.z)
        # A card that is occluded at both ends of its animation is not painted in between.
        self.item.setVisible(not self.placement.is_occluded or (progress < 1 and self.item.isVisible()))


class _Slot(NamedTuple):
    pile: PileId
    card: CardViewModel
    placement: Placement


# A card keeps its identity where it has one, and otherwise stays in its pile if it can.
_MATCH_KEYS: tuple[Callable[[PileId, Card | None], object], ...] = (
    lambda pile, face: face,
    lambda pile, face: pile if face is None else None,
    lambda pile, face: pile,
    lambda pile, face: True,
)


class CardSprites:
    def __init__(self, animator: Animator) -> None:
        self._animator = animator
        self.sprites: list[CardSprite] = []
        self._hand: dict[Card, CardSprite] = {}
        self._hit_areas: dict[Card, QPolygonF] = {}

    def update_cards(
        self,
        view_model: TableViewModel,
        pointer_state: PointerState,
        geometry: TableGeometry,
        style: RenderStyle,
        duration: float,
    ) -> None:
        slots = [
            _Slot((pile.kind, pile.position), card, placement)
            for pile in view_model.piles
            for card, placement in zip(pile.cards, geometry.get_placements(view_model, pile), strict=True)
        ]
        self._set_sprite_count(len(slots), geometry)
        self.sprites = self._match_sprites(slots)
        self._hand = {}
        self._hit_areas = {}
        for sprite, (pile, card, placement) in zip(self.sprites, slots, strict=True):
            lift, outline_colour = _get_emphasis(card, pointer_state)
            lifted = placement.pose._replace(y=placement.pose.y - geometry.to_pixels(lift))
            if card.face and card.button:
                self._hand[card.face] = sprite
                # The hit area covers both poses, or lifting a card could end its own hover.
                resting, raised = (sprite.get_outline(pose, style.unit) for pose in (placement.pose, lifted))
                self._hit_areas[card.face] = resting.united(raised)
            appearance = CardAppearance(
                card.face, get_render_scale(placement), card.dimmed, outline_colour, card.counts_as, card.tag
            )
            sprite.set_target(style, pile, appearance, placement._replace(pose=lifted), duration)

    def find_card_at(self, point: QPointF) -> Card | None:
        """Return the topmost card of the player's hand at `point`, or None."""
        return next(
            (
                card
                for card, hit_area in reversed(self._hit_areas.items())
                if _contains_point(hit_area, point)
            ),
            None,
        )

    def get_exposed_rects(self) -> dict[Card, QRect]:
        """Return the part of each card in the player's hand that its neighbour does not cover."""
        rects = [hit_area.boundingRect().toRect() for hit_area in self._hit_areas.values()]
        for rect, neighbour in pairwise(rects):
            rect.setRight(neighbour.left())
        return dict(zip(self._hit_areas, rects, strict=True))

    def drag_card(self, card: Card, offset: QPoint) -> None:
        sprite = self._hand[card]
        rest_pose = sprite.placement.pose
        sprite.animate_to(Pose(rest_pose.x + offset.x(), rest_pose.y + offset.y()))
        sprite.item.setZValue(2 * _MOVING_Z)

    def shake_card(self, card: Card, pixels: float, duration: float) -> None:
        """Displace `card` upwards by `pixels`, and animate it back over `duration` seconds."""
        sprite = self._hand[card]
        sprite.pose = sprite.pose._replace(y=sprite.pose.y - pixels, angle=sprite.pose.angle - 3)
        sprite.animate_to(sprite.placement.pose, duration)

    def _set_sprite_count(self, count: int, geometry: TableGeometry) -> None:
        while len(self.sprites) > count:
            self._animator.scene.removeItem(self.sprites.pop().item)
        while len(self.sprites) < count:
            self.sprites.append(CardSprite(self._animator))
            self.sprites[-1].pose = geometry.create_pose(*geometry.centre, SMALL_CARD_SCALE)

    def _match_sprites(self, slots: list[_Slot]) -> list[CardSprite]:
        unmatched = list(self.sprites)
        matches = {}
        for key in _MATCH_KEYS:
            sprites_by_key: dict[object, list[CardSprite]] = {}
            for sprite in unmatched:
                sprites_by_key.setdefault(key(sprite.pile, sprite.appearance.face), []).append(sprite)
            sprites_by_key.pop(None, None)
            for index, slot in enumerate(slots):
                if index not in matches and (
                    candidates := sprites_by_key.get(key(slot.pile, slot.card.face))
                ):
                    matches[index] = candidates.pop(0)
                    unmatched.remove(matches[index])
        return [matches[index] for index in range(len(slots))]


def _contains_point(outline: QPolygonF, point: QPointF) -> bool:
    return outline.containsPoint(point, Qt.FillRule.OddEvenFill)


def _get_emphasis(card: CardViewModel, pointer_state: PointerState) -> tuple[float, str | None]:
    """Return the lift and the outline colour of `card`."""
    button = card.button
    if button is None:
        return 0, _WINNING_COLOUR if card.winning else None
    is_focused = card.face == pointer_state.focused
    outline_colour = theme.FOCUS if is_focused else HINT if button.hinted else None
    if button.active:
        return _RAISED_LIFT, outline_colour
    if button.hinted or (button.enabled and card.face == pointer_state.hovered):
        return _HOVER_LIFT, outline_colour
    return _HOVER_LIFT / 2 if is_focused else 0, outline_colour
