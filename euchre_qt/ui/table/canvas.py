"""The table's graphics scene. It handles no input, and no timing except each animation's duration."""

import math
from dataclasses import replace

from PySide6.QtCore import QPoint, QRect, QRectF, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QFrame, QGraphicsScene, QGraphicsView, QWidget

from engine.cards import Card, Suit
from euchre_qt.graphics.cards import render_card
from euchre_qt.graphics.colours import THEM, US
from euchre_qt.graphics.felt import paint_felt
from euchre_qt.graphics.style import DeckStyle, Felt
from euchre_qt.presenter.table.state import QUICK_MOVE_SECONDS
from euchre_qt.presenter.view_models.display import TablePage, TableViewModel
from euchre_qt.ui.table import centre_ring, plates, scoreboard, transients
from euchre_qt.ui.table.animation import Animator
from euchre_qt.ui.table.cards import CardSprites, PointerState, get_card_width
from euchre_qt.ui.table.drawing import RenderStyle
from euchre_qt.ui.table.geometry import BOTTOM, LEFT, MARGIN, POSITIONS, RIGHT, TOP, Point, TableGeometry
from euchre_qt.ui.table.text_sprite import TextSprite

_SPARK_COUNT = 18
_TRANSIENT_Z = 400
# For each position: the offset from the plate's centre to its bubble, and the bubble's anchor.
_BUBBLE_PLACEMENTS = {
    BOTTOM: ((-100, -42), (0, 1)),
    LEFT: ((-100, 58), (0, 0)),
    TOP: ((-58, 40), (1, 0)),
    RIGHT: ((100, 58), (1, 0)),
}


class TableCanvas(QGraphicsView):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        scene = QGraphicsScene(self)
        scene.setItemIndexMethod(QGraphicsScene.ItemIndexMethod.NoIndex)
        self.setScene(scene)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignTop)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)

        self.animator = Animator(scene)
        self.cards = CardSprites(self.animator)
        self.page = TablePage(TableViewModel((), ()))
        self.table_geometry = TableGeometry(1000, 680)
        self._style = RenderStyle(1, 1, DeckStyle())
        self._pointer_state = PointerState()
        self._felt = Felt.GREEN
        self.plates = [TextSprite(self.animator, 20) for _ in POSITIONS]
        self._badges = [TextSprite(self.animator, 22) for _ in POSITIONS]
        self.bubbles = [TextSprite(self.animator, _TRANSIENT_Z) for _ in POSITIONS]
        self._sparks = [TextSprite(self.animator, _TRANSIENT_Z - 2) for _ in range(_SPARK_COUNT)]
        self._ring = TextSprite(self.animator, -0.5)
        self._next_card_marker = TextSprite(self.animator, -0.4)
        self.countdown = TextSprite(self.animator, 21)
        self.scoreboard = TextSprite(self.animator, 20)
        self.contract = TextSprite(self.animator, 20)
        self.upcard = TextSprite(self.animator, 20)
        self.last_hand = TextSprite(self.animator, 20)
        self.turn_indicator = TextSprite(self.animator, 20)
        self.banner = TextSprite(self.animator, _TRANSIENT_Z - 1)
        self.last_trick = TextSprite(self.animator, _TRANSIENT_Z + 1)
        self.notice = TextSprite(self.animator, _TRANSIENT_Z + 2)

    def configure_canvas(self, geometry: TableGeometry, deck: DeckStyle, felt: Felt) -> None:
        """Apply a new `geometry`, `deck` and `felt`. Every animation finishes immediately."""
        self.table_geometry = geometry
        self._style = RenderStyle(geometry.unit, geometry.pixel_ratio, deck)
        self.resize(geometry.pixel_width, geometry.pixel_height)
        self.setSceneRect(self.rect())
        self._felt = felt
        self.viewport().update()
        self._update_sprites(0)

    def drawBackground(self, painter: QPainter, rect: QRectF | QRect) -> None:
        """Continue the window's felt under the table, so that no seam shows beside a panel."""
        window = self.window()
        paint_felt(painter, self._felt, window.rect().translated(self.mapFrom(window, QPoint())).toRectF())

    def show_page(self, page: TablePage) -> None:
        self.page = page
        self._update_sprites(page.move_duration)

    def _update_sprites(self, duration: float) -> None:
        # Warm the cache: the first render of a court card would stall an animation.
        for face in self.page.preload_cards:
            render_card(face, get_card_width(self._style, 1), self._style.pixel_ratio, self._style.deck)
        self.cards.update_cards(
            self.page.view_model, self._pointer_state, self.table_geometry, self._style, duration
        )
        self._update_seats(self.page.view_model, duration)
        self._update_corners(self.page.view_model, duration)
        self._update_centre(self.page.view_model, duration)
        self._update_transients(self.page, min(duration, QUICK_MOVE_SECONDS))

    def _update_seats(self, view_model: TableViewModel, duration: float) -> None:
        style = self._get_zoomed_style(self.table_geometry.plate_zoom)
        for position, plate in enumerate(view_model.plates):
            x, y = self._get_zoomed_plate_centre(position)
            # Badges are separate sprites, so a new one must not invalidate the plate's pixmap.
            plate_content = replace(plate, badges=(), accessible_text="")
            self.plates[position].show_content(style, plates.render_plate, plate_content, (x, y))
            self._badges[position].show_content(
                style,
                plates.render_badges,
                plate.badges or None,
                (x, y + 37),
                duration=duration,
                initial_scale=1.8,
            )

    def _get_zoomed_plate_centre(self, position: int) -> Point:
        """Return the centre of the plate at `position`, in the units of the plates' style."""
        x, y = self.table_geometry.get_plate_centre(position)
        return x / self.table_geometry.plate_zoom, y / self.table_geometry.plate_zoom

    @property
    def _is_last_trick_in_corner(self) -> bool:
        """Whether the last trick replaces the scoreboard, because a lowered plate occupies its area."""
        return self.table_geometry.text_zoom > 1 and not self.table_geometry.is_spectator

    def _update_corners(self, view_model: TableViewModel, duration: float) -> None:
        style = self._get_zoomed_style(self.table_geometry.corner_zoom)
        zoom = self.table_geometry.corner_zoom
        left = MARGIN / zoom
        right = (self.table_geometry.width - MARGIN) / zoom
        top = MARGIN / zoom
        upcard_top = top + scoreboard.HEIGHT + 5 if view_model.contract else top
        score = None if self.page.last_trick and self._is_last_trick_in_corner else view_model.scoreboard
        self.scoreboard.show_content(style, scoreboard.render_scoreboard, score, (left, top), (0, 0))
        self.contract.show_content(
            style, scoreboard.render_contract, view_model.contract, (right, top), (1, 0), duration
        )
        self.last_hand.show_content(
            style, scoreboard.render_last_hand, view_model.last_hand, (right, top), (1, 0), duration
        )
        self.upcard.show_content(
            style, scoreboard.render_upcard, view_model.upcard, (right, upcard_top), (1, 0), duration
        )
        corner = (MARGIN, self.table_geometry.height - MARGIN)
        turn_text = view_model.turn_text if view_model.is_spectator else ""  # a player's plate is there
        self.turn_indicator.show_content(
            self._style, transients.render_turn_indicator, turn_text or None, corner, (0, 1)
        )

    def _get_zoomed_style(self, zoom: float) -> RenderStyle:
        return replace(self._style, unit=self._style.unit * zoom)

    def _update_centre(self, view_model: TableViewModel, duration: float) -> None:
        style = self._style
        geometry = self.table_geometry
        banner = view_model.banner
        trump = view_model.contract.trump if view_model.contract else Suit.NONE
        zoom = geometry.trick_zoom
        zoomed_style = self._get_zoomed_style(zoom)
        (x, y) = geometry.centre
        self._ring.show_content(zoomed_style, centre_ring.render_ring, trump, (x / zoom, y / zoom))
        x, y = geometry.get_trick_position(view_model.next_card or 0)
        self._next_card_marker.show_content(
            zoomed_style, centre_ring.render_next_card_marker, view_model.next_card, (x / zoom, y / zoom)
        )
        initial_scale = 0.3 if banner and banner.emphasized else 0.9
        self.banner.show_content(
            style,
            transients.render_banner,
            banner,
            geometry.centre,
            duration=duration,
            initial_scale=initial_scale,
        )

    def _update_transients(self, page: TablePage, duration: float) -> None:
        style = self._style
        geometry = self.table_geometry
        plate_style = self._get_zoomed_style(geometry.plate_zoom)
        bubbles = {bubble.position: bubble for bubble in page.bubbles}
        for position, ((dx, dy), anchor) in _BUBBLE_PLACEMENTS.items():
            x, y = self._get_zoomed_plate_centre(position)
            self.bubbles[position].show_content(
                plate_style,
                transients.render_bubble,
                bubbles.get(position),
                (x + dx, y + dy),
                anchor,
                duration,
            )
        top = (geometry.width / 2, MARGIN - 4)
        self.notice.show_content(
            style, transients.render_notice, page.notice or None, top, (0.5, 0), duration
        )
        x, y = self._get_zoomed_plate_centre(page.clock.position if page.clock else 0)
        self.countdown.show_content(
            plate_style, plates.render_countdown, page.clock, (x - (plates.WIDTH - plates.HEIGHT) / 2, y)
        )
        anchor = (1, 1)
        if self._is_last_trick_in_corner:
            style = plate_style
            corner: Point = (MARGIN, MARGIN)
            anchor = (0, 0)
        elif geometry.is_spectator:
            corner = (geometry.centre[0] + 330, geometry.height - 8)
        else:
            corner = (geometry.kitty_corner[0] + plates.WIDTH / 2, geometry.height - 88)
        self.last_trick.show_content(
            style, transients.render_last_trick, page.last_trick, corner, anchor, duration
        )

    def list_accessible_regions(self) -> list[tuple[str, QRect]]:
        """Return the accessible text and the rectangle of each visible text sprite."""
        view_model = self.page.view_model
        parts = (
            view_model.scoreboard,
            view_model.contract,
            view_model.upcard or view_model.last_hand,
            *view_model.plates,
        )
        sprites = (
            self.scoreboard,
            self.contract,
            self.upcard if view_model.upcard else self.last_hand,
            *self.plates,
        )
        return [
            (part.accessible_text, sprite.rect) for part, sprite in zip(parts, sprites, strict=False) if part
        ]

    def set_pointer_state(self, pointer_state: PointerState) -> None:
        if pointer_state != self._pointer_state:
            self._pointer_state = pointer_state
            self.reset_card_positions()

    def reset_card_positions(self) -> None:
        self.cards.update_cards(
            self.page.view_model,
            self._pointer_state,
            self.table_geometry,
            self._style,
            self.page.move_duration,
        )

    def shake_card(self, card: Card) -> None:
        self.cards.shake_card(card, self.table_geometry.to_pixels(16), 0.3 if self.page.move_duration else 0)

    def play_celebration(self, is_our_side: bool, duration: float) -> None:
        """Animate sparks outwards from behind the banner for `duration` seconds."""
        x, y = self.table_geometry.centre
        for index, spark in enumerate(self._sparks):
            angle = math.tau * index / _SPARK_COUNT
            radius = (1, 0.78, 0.9)[index % 3]
            dx = math.cos(angle)
            dy = math.sin(angle)
            spark.show_content(
                self._style, transients.render_spark, US if is_our_side else THEM, (x + 150 * dx, y + 40 * dy)
            )
            spark.pose = spark.pose._replace(scale=1.6 * radius, opacity=8)
            end_pose = self.table_geometry.create_pose(x + 430 * dx * radius, y + 250 * dy * radius, 0.7, 160)
            spark.animate_to(end_pose._replace(opacity=0), duration)
