"""The positions of a replay, their view models with every known card face up, and their descriptions."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from engine import events as ev
from engine.board import SeatCard
from engine.coach.formatting import format_move
from engine.coach.review import Decision, Verdict
from engine.egn.known import get_known_hands, get_known_upcard
from engine.game import Game
from engine.hand import Hand
from engine.record import Deal, Record, RecordStep, iter_record_steps
from engine.view import create_view
from euchre_qt.presenter.analysis.explanations import build_explanation, format_judgement
from euchre_qt.presenter.text.formatting import UNNAMED, Narrator, format_perspective_prefix
from euchre_qt.presenter.view_models.display import Explanation, PileKind, TableViewModel
from euchre_qt.presenter.view_models.frames import UPCARD, PileKey, build_frame
from euchre_qt.presenter.view_models.portraits import get_bot_portrait
from euchre_qt.presenter.view_models.table_builder import SeatedPlayer, Viewpoint, build_table_view_model
from euchre_qt.storage.settings import SortOrder

_NOT_JUDGED = "Not judged: the file omits a card that this player saw."


class ReplayPosition(NamedTuple):
    deal_index: int
    actions_done: int
    game: Game
    events: tuple[ev.Event, ...]  # those of the last action
    trick_winner: int | None = None  # set while a finished trick is still on the table

    @property
    def record_index(self) -> tuple[int, int]:
        return self.deal_index, self.actions_done

    @property
    def hand(self) -> Hand:
        assert self.game.hand
        return self.game.hand


def _iter_positions(step: RecordStep) -> Iterator[ReplayPosition]:
    position = ReplayPosition(step.deal_index, step.action_count, step.after, step.events)
    match step.events:
        case (ev.Played(seat, card), ev.TrickWon(trick_winner), *later_events) if step.before.hand:
            board = step.before.hand.board
            full_trick_board = replace(board, trick=(*board.trick, SeatCard(seat, card)), to_act=None)
            full_trick_game = replace(step.before, hand=replace(position.hand, board=full_trick_board))
            yield position._replace(game=full_trick_game, events=step.events[:2], trick_winner=trick_winner)
            yield position._replace(events=tuple(later_events) or step.events[1:])
        case _:
            yield position


def list_replay_positions(record: Record) -> list[ReplayPosition]:
    return [position for step in iter_record_steps(record) for position in _iter_positions(step)]


def build_replay_view_model(
    position: ReplayPosition, record: Record, seat: int, order: SortOrder = SortOrder.TRUMP_RIGHT
) -> TableViewModel:
    deal = record.deals[position.deal_index]
    board = position.hand.board
    frame = build_frame(create_view(position.game, seat))
    for card_seat, faces in enumerate(get_known_hands(deal, position.hand)):
        if frame.get_hand(card_seat):
            frame = frame.with_hand(card_seat, tuple(faces))
    unknown_piles = [
        PileKey(PileKind.TRICK, card_seat) for card_seat, card in board.trick if card in deal.untraced
    ]
    upcard_known = get_known_upcard(deal) is not None
    if not upcard_known and UPCARD in frame.piles:
        unknown_piles.append(UPCARD)
    frame = frame.with_piles(dict.fromkeys(unknown_piles, (None,)))
    players = [
        SeatedPlayer(player.name, get_bot_portrait(player.name), f"{player.bot.capitalize()} bot")
        if player.bot
        else SeatedPlayer(player.name)
        for player in record.players
    ]
    viewpoint = Viewpoint(players, seat, order, third_person=True)
    return build_table_view_model(
        replace(frame, trick_winner=position.trick_winner, upcard_known=upcard_known), viewpoint
    )


def describe_position(position: ReplayPosition, deal: Deal, narrator: Narrator) -> str:
    def describe_event(event: ev.Event) -> str:
        match event:
            case ev.Played(seat, card) if card in deal.untraced:
                return narrator.format_sentence(
                    seat, "You play an unknown card.", "{} plays an unknown card."
                )
            case ev.Dealt(dealer) if get_known_upcard(deal) is None:
                return f"{narrator.format_sentence(dealer, 'You deal.', '{} deals.')} The upcard is unknown."
        return narrator.describe_event(event, position.hand.board)

    return " ".join(map(describe_event, position.events))


@dataclass(frozen=True)
class DecisionNote:
    """The commentary on the next decision. Fields that do not apply are empty."""

    heading: str
    move: str = ""
    judgement: str = ""
    is_mistake: bool = False
    perspective_text: str = ""  # whose view the explanation takes, or why there is none
    explanation: Explanation | None = None


def build_decision_note(decision: Decision, verdict: Verdict | None, own_seat: int | None) -> DecisionNote:
    view = decision.view
    name = decision.names[decision.view.seat]
    heading = "Your choice" if name == UNNAMED else f"{name}’s choice"
    if verdict is None:
        return DecisionNote(heading, perspective_text="" if decision.is_known else _NOT_JUDGED)
    return DecisionNote(
        heading,
        f"{format_move(decision.played_action, view.board)}.",
        format_judgement(verdict),
        bool(verdict.loss),
        "" if view.seat == own_seat else format_perspective_prefix(name),
        build_explanation(verdict.advice, view.board, decision.played_action),
    )
