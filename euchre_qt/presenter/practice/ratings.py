"""Formats ratings, and adds a game's rating to the game-over panel."""

from collections.abc import Callable
from dataclasses import replace

from engine.practice.grades import get_grade
from engine.practice.rating import GameRating, Rating
from euchre_qt.presenter.room.scores import find_credited_seat
from euchre_qt.presenter.text.formatting import format_count
from euchre_qt.presenter.view_models.controls import Control, Destination, Output, RatingRequest
from euchre_qt.presenter.view_models.display import Dialog
from net.protocol.replies import Update
from net.protocol.room import Stage

_LARGE_ERROR = 0.02
_NEGLIGIBLE_LOSS = 0.01  # points per hand
_RATING_LINK = Control("then-rating", "Your rating", (Destination.RATING,), "link")


def format_loss_and_error(rating: Rating) -> tuple[str, str]:
    """Return the points lost per hand, and their standard error."""
    digits = 2 if rating.standard_error >= _LARGE_ERROR else 3
    return f"{rating.loss_per_hand:.{digits}f}", f"{rating.standard_error:.{digits}f}"


def format_rating(rating: Rating) -> str:
    return " ± ".join(format_loss_and_error(rating))


def describe_loss_rate(rating: Rating) -> str:
    if rating.loss_per_hand < _NEGLIGIBLE_LOSS:
        return "next to nothing"
    hand_count = round(1 / rating.loss_per_hand)
    if hand_count > 1:
        return f"about a point every {hand_count} hands"
    return f"about {format_count(max(1, round(rating.loss_per_hand)), 'point')} a hand"


def describe_weakest_skill(rating: Rating) -> str:
    return (
        f"You lose most in {rating.weakest_skill.label}."
        if rating.weakest_skill
        else "The coach finds nothing to mend."
    )


def _format_tenths(points: float) -> str:
    return f"{points:+z.1f}".replace("-", "−")


def describe_game_rating(game_rating: GameRating) -> tuple[str, ...]:
    play_points = round(game_rating.play_advantage, 1)
    card_points = game_rating.margin - play_points  # so that the two displayed values sum to the margin
    luck_text = (
        f"The cards were worth {_format_tenths(card_points)} points to your side, "
        f"and the play {_format_tenths(play_points)}."
    )
    if not game_rating.own.hands:
        return luck_text, "This game is not rated, as none of the choices were simply your own."
    grade = get_grade(game_rating.own.loss_per_hand).name
    loss_text = describe_loss_rate(game_rating.own)
    weakness_text = (
        f" {describe_weakest_skill(game_rating.own)}"
        if game_rating.own.loss_per_hand >= _NEGLIGIBLE_LOSS
        else ""
    )
    return luck_text, f"Your grade is {grade}: you gave away {loss_text}.{weakness_text}"


class GameOverRating:
    """Requests a rating for each game as it ends."""

    def __init__(self, emit: Callable[[Output], None], has_page: bool) -> None:
        self._emit = emit
        self._links = (_RATING_LINK,) if has_page else ()
        self._request: RatingRequest | None = None
        self._game_rating: GameRating | None = None

    def handle_update(self, update: Update) -> None:
        request = None
        seat = find_credited_seat(update) if update.table.stage is Stage.OVER else None
        if update.record and seat is not None:
            request = RatingRequest(update.record, seat)
        if request != self._request:
            self._request = request
            self._game_rating = None
            if request:
                self._emit(request)

    def receive_rating(self, request: RatingRequest, game_rating: GameRating) -> None:
        if request == self._request:
            self._game_rating = game_rating

    def add_to_panel(self, panel: Dialog) -> Dialog:
        if self._game_rating is None:
            return panel
        return replace(
            panel, bullets=describe_game_rating(self._game_rating), links=(*self._links, *panel.links)
        )
