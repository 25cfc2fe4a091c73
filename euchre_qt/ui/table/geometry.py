"""The table's layout. Lengths are in units that scale with the window, which is at least 1000 by 680."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from euchre_qt.presenter.view_models.display import Pile, PileKind, TableViewModel
from euchre_qt.ui.table.animation import Pose

CARD_WIDTH = 134
SMALL_CARD_SCALE = 0.56  # of other players' cards, relative to the player's own
TRICK_CARD_SCALE = 0.8
TRICK_ANGLES = (2, -5, -2, 5)  # of each position's card in a trick
MARGIN = 14
BOTTOM, LEFT, TOP, RIGHT = POSITIONS = range(4)

_MIN_TEXT_UNIT = 0.8  # pixels per unit, below which the table's text is zoomed
_MAX_TEXT_ZOOM = 1.35
_WIDGET_SCALE = 1.16  # of the table's widgets, at one pixel per unit
_CORNER_HEIGHT = 167  # of the trump panel and the upcard below it
_DIRECTIONS = ((0, 1), (-1, 0), (0, -1), (1, 0))

Point = tuple[float, float]


class Placement(NamedTuple):
    pose: Pose
    z: float
    is_occluded: bool = False  # fully covered by another card, so not painted


@dataclass(frozen=True)
class TableGeometry:
    pixel_width: int
    pixel_height: int
    pixel_ratio: float = 1
    is_spectator: bool = False  # with no hand to show, the trick and the corner panels are larger
    text_scale: float = 1

    @cached_property
    def unit(self) -> float:
        """Pixels per unit, quantized so that a window resize does not re-render the cards at every pixel."""
        return max(0.3, int(50 * min(self.pixel_width / 1000, self.pixel_height / 680)) / 50)

    @property
    def width(self) -> float:
        return self.pixel_width / self.unit

    @property
    def height(self) -> float:
        return self.pixel_height / self.unit

    @cached_property
    def centre(self) -> Point:
        return self.width / 2, (self.height - (16 if self.is_spectator else 32)) / 2

    @property
    def trick_zoom(self) -> float:
        return 1.1 if self.is_spectator else 1

    @property
    def _max_corner_zoom(self) -> float:
        """The largest zoom that leaves space for a notice between the two corner panels."""
        return max((self.width - 528) / 472, 1)

    @cached_property
    def text_zoom(self) -> float:
        """The zoom of the prompt and the buttons relative to the cards, for large text or a low window."""
        preferred_zoom = self.text_scale * max(_MIN_TEXT_UNIT / self.unit, 1)
        return min(preferred_zoom, self._max_corner_zoom, _MAX_TEXT_ZOOM)

    @property
    def widget_scale(self) -> float:
        return self.unit * self.text_zoom * _WIDGET_SCALE

    @property
    def plate_zoom(self) -> float:
        """Half of the text zoom, as the top plate lies between the notice and the trick."""
        return (1 + self.text_zoom) / 2

    @property
    def corner_zoom(self) -> float:
        return min(self._max_corner_zoom, 1.45) if self.is_spectator else self.text_zoom

    @property
    def prompt_anchor(self) -> Point:
        return self.width / 2, self.height - 224

    def to_pixels(self, length: float) -> int:
        return round(length * self.unit)

    def create_pose(self, x: float, y: float, scale: float = 1, angle: float = 0) -> Pose:
        return Pose(self.to_pixels(x), self.to_pixels(y), scale, angle)

    def get_plate_centre(self, position: int) -> Point:
        x, y = self.centre
        side_offset = min(x - MARGIN - 104 * self.plate_zoom, 470 * self.text_zoom)
        bottom_x = x if self.is_spectator else x - side_offset
        side_y = y + 50 if self.is_spectator else y - 26 + _CORNER_HEIGHT * (self.text_zoom - 1)
        return ((bottom_x, self.height - 62), (x - side_offset, side_y), (x, 122), (x + side_offset, side_y))[
            position
        ]

    @property
    def kitty_corner(self) -> Point:
        """The point opposite the player's plate, where the kitty and the side buttons are positioned."""
        return self.get_plate_centre(RIGHT)[0], self.height - 62

    def get_trick_position(self, position: int) -> Point:
        x, y = self.centre
        dx, dy = _DIRECTIONS[position]
        return x + 118 * dx * self.trick_zoom, y + 68 * dy * self.trick_zoom

    def get_placements(self, view_model: TableViewModel, pile: Pile) -> list[Placement]:
        count = len(pile.cards)
        position = pile.position
        x, y = self.centre
        dx, dy = _DIRECTIONS[position]
        match pile.kind:
            case PileKind.HAND:
                return self._lay_out_hand(
                    position, count, pile.laid_down, any(card.face for card in pile.cards)
                )
            case PileKind.TRICK:
                trick_positions = [
                    other_pile.position
                    for other_pile in view_model.piles
                    if other_pile.kind is PileKind.TRICK
                ]
                scale = TRICK_CARD_SCALE * self.trick_zoom
                z = 70 + trick_positions.index(position)
                if any(card.winning for card in pile.cards):
                    scale = scale * 1.1
                    z = 75
                return [
                    Placement(
                        self.create_pose(*self.get_trick_position(position), scale, TRICK_ANGLES[position]), z
                    )
                ] * count
            case PileKind.WON:
                return self._lay_out_won_tricks(position, count, view_model.trick_size)
            case PileKind.STOCK:
                return self._lay_out_stack(x + 150 * dx, y + 60 * dy, TRICK_CARD_SCALE * 0.9, count, 80)
        if view_model.calling:
            y = y if self.is_spectator else y - 62
            scale = 1.0 if self.is_spectator else TRICK_CARD_SCALE
        else:
            x = self.kitty_corner[0] + 20
            y = self.kitty_corner[1] - 76
            scale = 0.42
        if pile.kind is PileKind.KITTY:
            return self._lay_out_stack(x, y, scale, count, 10)
        return [Placement(self.create_pose(x + 6 * scale - 1, y - 4 * scale, scale, 3), 49)] * count

    def _lay_out_stack(self, x: float, y: float, scale: float, count: int, z: float) -> list[Placement]:
        """Return `count` placements in three visible layers, which is enough to suggest a pile."""
        layers = [min(2, index * 3 // max(3, count)) for index in range(count)]
        return [
            Placement(
                self.create_pose(x - 2.5 * scale * layer, y - 2.5 * scale * (layer - 1), scale),
                z + index / 2,
                is_occluded=layers[index + 1 : index + 2] == [layer],
            )
            for index, layer in enumerate(layers)
        ]

    def _lay_out_hand(self, position: int, count: int, laid_down: bool, face_up: bool) -> list[Placement]:
        x, y = self.get_plate_centre(position)
        is_own = position == BOTTOM and not self.is_spectator
        if is_own and laid_down:
            x = self.width / 2
            y = self.height - 72
            scale = 0.62
            stride = 48.0
            angle_step = 0.0
            z = 50
        elif is_own:
            x = self.width / 2
            y = self.height - 114
            scale = 1
            stride = min(96, 385 / max(1, count - 1))
            angle_step = 3
            z = 50
        elif face_up:  # claimed, or in a replay, so it must be legible
            y = y - 64
            scale = SMALL_CARD_SCALE
            stride = min(44, 152 / max(1, count - 1))
            angle_step = 1
            z = 0
        elif laid_down:
            y = y - 62
            scale = 0.36
            stride = 20
            angle_step = 0
            z = 0
        else:
            y = y - 60
            scale = SMALL_CARD_SCALE
            stride = min(27, 112 / max(1, count - 1))
            angle_step = 5
            z = 0
        offsets = [index - (count - 1) / 2 for index in range(count)]
        return [
            Placement(
                self.create_pose(
                    x + stride * offset, y + stride * angle_step * offset**2 / 115, scale, angle_step * offset
                ),
                z + index,
            )
            for index, offset in enumerate(offsets)
        ]

    def _lay_out_won_tricks(self, position: int, count: int, trick_size: int) -> list[Placement]:
        x, y = self.get_plate_centre(position)
        bottom_offset = (-210, -4) if self.is_spectator else (-70, -66)
        dx, dy = (bottom_offset, (-70, 86), (138, -4), (-70, 86))[position]
        return [
            Placement(
                self.create_pose(
                    x + dx + 20 * (index // trick_size), y + dy, 0.28, (-5, 4)[index // trick_size % 2]
                ),
                30 + index / 2,
                is_occluded=index % trick_size < trick_size - 1,
            )
            for index in range(count)
        ]
