"""Converts an update's events into animation steps, computed backwards from the authoritative frame."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from engine import events as ev
from engine.board import HAND_SIZE, SEATS, Outcome, Phase, get_side
from engine.hand import PACKET_SIZES
from euchre_qt.presenter.view_models.cues import Sound
from euchre_qt.presenter.view_models.display import PileKind
from euchre_qt.presenter.view_models.frames import KITTY, UPCARD, Frame, PileKey
from net.protocol.timing import sum_animation_seconds

_TIME_FRACTION = 0.95  # of the time that the server allows, so that a late frame does not count as lag
_SOUNDS: dict[type[ev.Event], Sound] = {
    ev.TurnedDown: Sound.DEAL,
    ev.NamedBlind: Sound.CALL,
    ev.Called: Sound.CALL,
    ev.PickedUp: Sound.DEAL,
    ev.Discarded: Sound.DEAL,
    ev.Gave: Sound.DEAL,
    ev.Played: Sound.PLAY,
    ev.ThrownIn: Sound.SWEEP,
}


@dataclass(frozen=True)
class AnimationStep:
    frame: Frame
    duration: float = 0  # seconds until the next step
    move_duration: float = 0  # seconds for the cards to reach their positions
    sound: Sound | None = None
    event: ev.Event | None = None  # set on the first step of each event
    needs_input: bool = False  # playback pauses until the player continues

    def scale_durations(self, scale: float) -> "AnimationStep":
        return replace(self, duration=self.duration * scale, move_duration=self.move_duration * scale)


def build_animation_steps(
    previous: Frame, events: Sequence[ev.Event], final_frame: Frame, seat: int | None
) -> list[AnimationStep]:
    """Return steps at normal pace, ending at `final_frame`. `seat` is None for a spectator."""
    steps: list[AnimationStep] = []
    frame = final_frame
    for event in reversed(events):
        first, *rest = (
            step.scale_durations(sum_animation_seconds([event]) * _TIME_FRACTION)
            for step in _iter_event_steps(event, previous, frame, seat)
        )
        steps = [replace(first, event=event), *rest, *steps]
        frame = _rewind_event(event, previous, frame)
    return steps


def _rewind_event(event: ev.Event, previous: Frame, frame: Frame) -> Frame:
    """Return `frame` as it was before `event`. Only events that follow another in an update need this."""
    assert frame.board is not None
    board = replace(frame.board, to_act=None)
    match event:
        case ev.HandScored(result):
            gained = result.points_by_side
            score = (frame.score[0] - gained[0], frame.score[1] - gained[1])
            board = replace(board, phase=Phase.PLAY)
            return replace(frame, board=board, score=score, hands_scored=frame.hands_scored - 1)
        case ev.TrickWon(trick_winner) if board.tricks:
            *earlier, trick = board.tricks
            for seat, card in trick:
                frame = frame.with_card_moved(
                    card, PileKey(PileKind.WON, trick_winner), PileKey(PileKind.TRICK, seat), face_up=True
                )
            return frame.with_board(replace(board, tricks=tuple(earlier), trick=trick))
        case ev.PickedUp(seat):
            return frame.with_card_moved(
                board.upcard, PileKey(PileKind.HAND, seat), UPCARD, face_up=True
            ).with_board(replace(board, phase=Phase.ROUND_ONE))
        case ev.TurnedDown():
            board = replace(board, phase=Phase.ROUND_ONE)
            return frame.with_card_moved(board.upcard, KITTY, UPCARD, face_up=True).with_board(board)
        case ev.ThrownIn():
            return previous.with_board(replace(board, phase=Phase.ROUND_TWO))
    return frame


def _iter_event_steps(
    event: ev.Event, previous: Frame, frame: Frame, viewer: int | None
) -> Iterator[AnimationStep]:
    """Yield the steps of `event`. Durations are fractions of the event's total time."""
    match event:
        case ev.Dealt(dealer):
            yield from _iter_deal_steps(dealer, frame)
        case ev.Swapped(seat):
            yield from _iter_swap_steps(seat, previous, frame)
        case ev.TrickWon(seat):
            yield AnimationStep(replace(_rewind_event(event, previous, frame), trick_winner=seat), 0.64, 0.16)
            yield AnimationStep(frame, 0.36, 0.36, Sound.SWEEP)
        case ev.HandScored(result):
            euchred = result.side != get_side(result.maker)
            made_sound = Sound.SCORE if result.outcome is Outcome.MADE else Sound.MARCH
            yield AnimationStep(frame, 1, 0.16, Sound.EUCHRE if euchred else made_sound)
        case ev.GameWon(side):
            lost = viewer is not None and side != get_side(viewer)
            yield AnimationStep(frame, 0.3, 0.3, Sound.LOSE if lost else Sound.WIN)
        case ev.Called() | ev.NamedBlind() | ev.ThrownIn():
            yield AnimationStep(frame, 1, 0.5, _SOUNDS[type(event)])
        case ev.DefenceChosen(_, alone):
            yield AnimationStep(frame, 1, 0.9, Sound.CALL if alone else None)
        case _:
            yield AnimationStep(frame, 1, 1, _SOUNDS.get(type(event)))


def _iter_deal_steps(dealer: int, frame: Frame) -> Iterator[AnimationStep]:
    assert frame.board is not None
    stock = PileKey(PileKind.STOCK, dealer)
    stock_count = len(frame.board.rules.cards)
    dealing_frame = replace(
        frame, piles={stock: (None,) * stock_count}, board=replace(frame.board, to_act=None)
    )
    yield AnimationStep(dealing_frame, 0.2, 0.18, Sound.SHUFFLE)
    for packet_index, size in enumerate(PACKET_SIZES):
        seat = (dealer + 1 + packet_index) % len(SEATS)
        stock_count = stock_count - size
        hand = dealing_frame.get_hand(seat) + (None,) * size
        dealing_frame = dealing_frame.with_piles(
            {stock: (None,) * stock_count, PileKey(PileKind.HAND, seat): hand}
        )
        yield AnimationStep(dealing_frame, 0.065, 0.16, Sound.DEAL)
    yield AnimationStep(dealing_frame.with_piles({stock: (), KITTY: (None,) * stock_count}), 0.09, 0.12)
    yield AnimationStep(frame, 0.19, 0.19, Sound.PLAY)


def _iter_swap_steps(seat: int, previous: Frame, frame: Frame) -> Iterator[AnimationStep]:
    """Yield two steps: three cards move to the kitty, and then three move back."""
    retained_cards = [card for card in previous.get_hand(seat) if card and card in frame.get_hand(seat)][
        : HAND_SIZE - 3
    ]
    intermediate_piles = {
        PileKey(PileKind.HAND, seat): tuple(retained_cards) or (None,) * (HAND_SIZE - 3),
        KITTY: frame.piles[KITTY] + (None,) * 3,
    }
    yield AnimationStep(frame.with_piles(intermediate_piles), 0.52, 0.42, Sound.SWEEP)
    yield AnimationStep(frame, 0.48, 0.45, Sound.DEAL)
