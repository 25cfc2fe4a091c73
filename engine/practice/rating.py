"""The rating: the mean loss in points per hand, over a player's own unforced choices."""

import math
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from enum import StrEnum
from typing import TYPE_CHECKING, NamedTuple

from engine.attribution import list_hand_indices
from engine.board import Phase, get_side
from engine.bots import lazy
from engine.record import Deal, MoveMark, PlayedHand, Record, get_net_points, iter_played_hands

if TYPE_CHECKING:
    from engine.bots.hard.batch_evaluation import EvaluatedMove

# The network underestimates large losses, so its gaps are scaled to match the arena's.
LOSS_SCALE = 1.5
# In points.
MIN_DRILL_LOSS = 0.18  # a move that loses this much is a candidate for a drill
_PRIOR_MISTAKE_LOSS = 0.35  # the standard error assumes one such loss, so a small sample is never exact


class Skill(StrEnum):
    CALLING = "calling"
    GOING_ALONE = "going_alone"
    DISCARDING = "discarding"
    LEADING = "leading"
    FOLLOWING = "following"

    @property
    def label(self) -> str:
        return self.replace("_", " ")


class Rating(NamedTuple):
    """Sums that can be added across games."""

    hands: float = 0  # weighted by the fraction of the player's choices that were rated
    squared_loss_sum: float = 0  # the sum of each hand's squared loss
    losses: tuple[float, ...] = (0,) * len(Skill)  # by skill

    @property
    def rounded_hand_count(self) -> int:
        return math.ceil(round(self.hands, 6))

    @property
    def loss_per_hand(self) -> float:
        """The mean loss in points. `hands` must be positive."""
        return sum(self.losses) / self.hands

    @property
    def standard_error(self) -> float:
        """The standard error of `loss_per_hand`."""
        squared_deviation_sum = max(self.squared_loss_sum - self.hands * self.loss_per_hand**2, 0)
        return math.sqrt(squared_deviation_sum + _PRIOR_MISTAKE_LOSS**2) / self.hands

    @property
    def loss_by_skill(self) -> dict[Skill, float]:
        return {skill: loss / self.hands for skill, loss in zip(Skill, self.losses, strict=True)}

    @property
    def weakest_skill(self) -> Skill | None:
        """The skill with the largest loss, or None if there is no loss."""
        return max(zip(self.losses, Skill, strict=True))[1] if any(self.losses) else None


def combine_ratings(ratings: Iterable[Rating]) -> Rating:
    hands, squared_loss_sums, losses = zip(Rating(), *ratings, strict=True)
    return Rating(sum(hands), sum(squared_loss_sums), tuple(map(sum, zip(*losses, strict=True))))


class DrillCandidate(NamedTuple):
    """One of the player's own moves to which the network assigns a large loss."""

    deal_index: int
    action_index: int
    skill: Skill


class GameRating(NamedTuple):
    own: Rating = Rating()
    with_bots: Rating = Rating()  # also the moves that a bot made for the player
    margin: int = 0  # this side's points minus the other side's
    play_advantage: float = 0  # the other side's losses minus this side's; the rest of `margin` is luck
    drill_candidates: tuple[DrillCandidate, ...] = ()


class SeatInGame(NamedTuple):
    record: Record
    seat: int
    has_marks: bool = True  # False for a game stored before records marked assisted moves
    person_id: str | None = None  # whose hands are rated; None for the last person to play in `seat`


def _split_loss_by_skill(move: "EvaluatedMove") -> dict[Skill, float]:
    if move.phase is Phase.PLAY:
        return {Skill.LEADING if move.is_lead else Skill.FOLLOWING: move.loss}
    if move.phase in (Phase.DEALER_DISCARD, Phase.GIVE, Phase.LONER_DISCARD):
        return {Skill.DISCARDING: move.loss}
    return {Skill.CALLING: move.loss - move.alone_loss, Skill.GOING_ALONE: move.alone_loss}


def classify_skill(move: "EvaluatedMove") -> Skill:
    """Return the skill with the largest share of the loss of `move`, or the skill tested if it has none."""
    if move.is_alone_decision and not move.loss:
        return Skill.GOING_ALONE
    losses = _split_loss_by_skill(move)
    return max(losses, key=losses.__getitem__)


def _get_marks(deal: Deal, action_index: int) -> set[MoveMark]:
    """Return the marks at `action_index`. An undo may reveal cards, so it marks the rest of its hand."""
    return {
        mark
        for index, mark in deal.marks
        if index == action_index or (mark is MoveMark.UNDONE and index < action_index)
    }


def _compute_rating(rated_moves: Collection["EvaluatedMove"], choice_count: int, hand_count: int) -> Rating:
    """Scale `hand_count` by the fraction of choices that are rated, so that exclusions add no bias."""
    if not rated_moves:
        return Rating()
    by_skill = dict.fromkeys(Skill, 0.0)
    by_hand = defaultdict[int, float](float)
    for move in rated_moves:
        by_hand[move.hand_index] += move.loss
        for skill, loss in _split_loss_by_skill(move).items():
            by_skill[skill] += loss
    squared_loss_sum = sum(loss**2 for loss in by_hand.values())
    return Rating(hand_count * len(rated_moves) / choice_count, squared_loss_sum, tuple(by_skill.values()))


def _compute_game_rating(
    game: SeatInGame, hands: Sequence[PlayedHand], moves: Sequence["EvaluatedMove"]
) -> GameRating:
    record = game.record
    seat = game.seat
    side = get_side(game.seat)
    own_indices = list_hand_indices(record, seat, game.person_id)
    seated_hand_indices = {
        index
        for index, hand in enumerate(hands)
        if hand.final_board.result and hand.hands_scored in own_indices
    }
    marked_moves = [(move, _get_marks(hands[move.hand_index].deal, move.action_index)) for move in moves]
    # A claim or an automatically played card is not a choice.
    marked_moves = [(move, marks) for move, marks in marked_moves if MoveMark.AUTOMATIC not in marks]
    choices = [
        (move, marks)
        for move, marks in marked_moves
        if move.seat == seat and move.hand_index in seated_hand_indices
    ]
    if not game.has_marks and (record.hinted or record.undone):
        choices = []  # any of them may have been assisted
    own_moves = [move for move, marks in choices if not marks]
    with_bots = [move for move, marks in choices if marks <= {MoveMark.BY_BOT}]
    return GameRating(
        _compute_rating(own_moves, len(choices), len(seated_hand_indices)),
        _compute_rating(with_bots, len(choices), len(seated_hand_indices)),
        sum(get_net_points(hand.final_board, seat) for hand in hands),
        sum(-move.loss if get_side(move.seat) == side else move.loss for move, _ in marked_moves),
        tuple(
            DrillCandidate(move.hand_index, move.action_index, classify_skill(move))
            for move in own_moves
            if move.loss >= MIN_DRILL_LOSS
        ),
    )


def rate_games(games: Sequence[SeatInGame]) -> list[GameRating]:
    """Rate `games` in one batch, which is faster than rating each separately."""
    hands = [list(iter_played_hands(game.record)) for game in games]
    hand_indices = [
        (game_index, hand_index)
        for game_index, game_hands in enumerate(hands)
        for hand_index in range(len(game_hands))
    ]
    moves: list[list[EvaluatedMove]] = [[] for _ in games]
    for move in lazy.batch_evaluation.evaluate_moves([hand for game_hands in hands for hand in game_hands]):
        game_index, hand_index = hand_indices[move.hand_index]
        moves[game_index].append(
            move._replace(
                hand_index=hand_index, loss=LOSS_SCALE * move.loss, alone_loss=LOSS_SCALE * move.alone_loss
            )
        )
    return list(map(_compute_game_rating, games, hands, moves))


def rate_game(record: Record, seat: int, person_id: str | None = None) -> GameRating:
    return rate_games([SeatInGame(record, seat, person_id=person_id)])[0]
