"""The daily deals, and their par: Hard's result from the player's seat."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from hashlib import sha256

from engine.board import SEATS
from engine.bots import Level
from engine.bots.levels import choose_action
from engine.game import Game, apply_action, deal_next_hand
from engine.record import Deal, MoveMark, compute_final_board, get_net_points
from engine.rules import Rules
from engine.view import create_view

DEALS_PER_DAY = 8
DAILY_RULES = Rules(target=None)  # each hand is played for its own points
DAILY_SEAT = 0
DAILY_BOT_LEVEL = Level.STEADY


def generate_daily_deals(day: date) -> tuple[Deal, ...]:
    """Return the deals for `day`. Decks are sorted by card hash, since `random.shuffle` may change.

    The player is in first seat for the first deal, and the deal then rotates twice around the table.
    """

    def generate_deal(index: int) -> Deal:
        prefix = f"euchre-qt daily {day.isoformat()} {index} "
        deck = sorted(DAILY_RULES.cards, key=lambda card: sha256((prefix + card).encode()).digest())
        return Deal((DAILY_SEAT + index - 1) % len(SEATS), tuple(deck))

    return tuple(map(generate_deal, range(DEALS_PER_DAY)))


def play_deal_with_bots(levels: Sequence[Level], deal: Deal) -> Deal:
    """Return `deal` with the actions of bots at `levels`, which is indexed by seat."""
    game = deal_next_hand(Game(DAILY_RULES, deal.dealer), deal.deck)[0]
    actions = []
    while (seat := game.to_act) is not None:
        view = create_view(game, seat)
        actions.append(
            choose_action(levels[seat], view) if len(view.legal_actions) > 1 else view.legal_actions[0]
        )
        game, _ = apply_action(game, seat, actions[-1])
    return replace(deal, actions=tuple(actions))


def compute_par_line(deal: Deal) -> Deal:
    return play_deal_with_bots(
        [Level.HARD if seat == DAILY_SEAT else DAILY_BOT_LEVEL for seat in SEATS], deal
    )


def get_player_points(deal: Deal) -> int:
    return get_net_points(compute_final_board(DAILY_RULES, deal), DAILY_SEAT)


@dataclass(frozen=True)
class DailyAttempt:
    day: date
    deals: tuple[Deal, ...] = ()  # as the player has played them; the last may be unfinished
    par_lines: tuple[Deal, ...] = ()  # those computed so far

    @property
    def points(self) -> list[int]:
        """The player's net points for each finished deal."""
        return [
            get_player_points(deal) for deal in self.deals if compute_final_board(DAILY_RULES, deal).is_over
        ]

    @property
    def par(self) -> list[int]:
        return list(map(get_player_points, self.par_lines))

    @property
    def points_over_par(self) -> list[int]:
        """The player's points minus par, for each deal that has both."""
        return [points - par for points, par in zip(self.points, self.par, strict=False)]

    @property
    def is_complete(self) -> bool:
        return len(self.points_over_par) == DEALS_PER_DAY

    @property
    def has_bot_moves(self) -> bool:
        """Whether a bot made any of the player's choices."""
        return any(mark is MoveMark.BY_BOT for deal in self.deals for _, mark in deal.marks)
