"""The guide for Learn: its notes, and the moves that it rejects. The table is an ordinary one."""

from collections.abc import Mapping

from engine.actions import Action
from engine.board import SEATS, Board, Phase, SeatCard, get_partner_seat
from engine.bots import Level
from engine.cards import Card, Suit
from engine.coach.lessons import (
    DECK_INTRODUCTION,
    EXAMPLE_TRICK,
    LEARNER_SEAT,
    LESSONS,
    TRICK_INTRODUCTION,
    LessonStep,
)
from engine.record import Deal, Player, Record
from engine.rules import STANDARD
from engine.view import View
from euchre_qt.presenter.table.guide import Guide, build_continue_button
from euchre_qt.presenter.table.turn import Turn
from euchre_qt.presenter.view_models.controls import LEAVE_LINK, Control, Destination, SwitchSession
from euchre_qt.presenter.view_models.display import Dialog, LessonNote, PileKind
from euchre_qt.presenter.view_models.frames import Frame, PileKey
from euchre_qt.presenter.view_models.table_builder import Viewpoint
from euchre_qt.session.config import PracticeConfig, SoloConfig
from net.protocol.replies import Update
from net.protocol.room import BOT_NAMES

_BEGINNER_BOT_LEVELS = (Level.EASY, Level.STEADY, Level.EASY)
_TEXTS = (
    DECK_INTRODUCTION,
    TRICK_INTRODUCTION,
    *(text for lesson in LESSONS for text in (lesson.closing, *(step.text for step in lesson.steps))),
)
_LONGEST_TEXT = max(_TEXTS, key=len)


def _build_deck_frame() -> Frame:
    """Return a frame with one suit in front of each player."""
    suits = (Suit.SPADES, Suit.HEARTS, Suit.CLUBS, Suit.DIAMONDS)
    return Frame(
        {
            PileKey(PileKind.HAND, seat): tuple(card for card in STANDARD.cards if card.suit is suit)
            for seat, suit in enumerate(suits)
        }
    )


def _build_trick_frame() -> Frame:
    trick = tuple(map(SeatCard, SEATS, EXAMPLE_TRICK))
    trick_winner = get_partner_seat(LEARNER_SEAT)
    board = Board(
        STANDARD, 3, Card("Qs"), Phase.PLAY, None, trump=Suit.SPADES, maker=trick_winner, trick=trick
    )
    piles = {PileKey(PileKind.TRICK, seat): (card,) for seat, card in trick}
    return Frame(piles, board, trick_winner=trick_winner, upcard_known=False)


_DECK_FRAME = _build_deck_frame()
_TRICK_FRAME = _build_trick_frame()


def create_lesson_config() -> PracticeConfig:
    you, left, partner, right = map(Player, ("You", *BOT_NAMES[1:]))
    deals = tuple(
        Deal(lesson.dealer, lesson.deck, tuple(step.action for step in lesson.steps)) for lesson in LESSONS
    )
    return PracticeConfig(
        Record(STANDARD, (you, left, partner, right)), LEARNER_SEAT, _BEGINNER_BOT_LEVELS, lessons=deals
    )


def _get_reached_steps(board: Board, lesson_index: int) -> tuple[LessonStep, ...]:
    """Return the steps up to and including the current one. Lessons use the standard rules."""
    done_count = board.passes + len(board.plays)
    if board.maker is not None:
        done_count += 2 if board.upcard_taken and board.phase is not Phase.DEALER_DISCARD else 1
    return LESSONS[lesson_index].steps[: done_count + 1]


class LessonGuide(Guide):
    has_tools = False
    allows_coach = False
    confirms_leaving = False
    shows_rejections = True

    def get_pre_deal_frames(self, previous: Frame, hands_scored: int) -> tuple[Frame, ...]:
        return (previous,) if hands_scored else (_DECK_FRAME, _TRICK_FRAME)

    def get_objections(self, view: View) -> Mapping[Action, str]:
        return _get_reached_steps(view.board, view.hands_scored)[-1].rejections

    def build_note(
        self, frame: Frame, viewpoint: Viewpoint, is_waiting: bool, turn: Turn | None
    ) -> LessonNote | None:
        board = frame.board
        _, left, partner, right = (viewpoint.players[seat].name for seat in viewpoint.seats)

        def create_note(title: str, text: str, button_label: str = "") -> LessonNote:
            formatted_text = text.format(left=left, partner=partner, right=right)
            button = build_continue_button(button_label) if button_label and is_waiting else None
            return LessonNote(title, formatted_text, not (button_label or turn), button, _LONGEST_TEXT)

        if frame == _TRICK_FRAME:
            return create_note("Tricks and trump", TRICK_INTRODUCTION, "Deal")
        if board is None:
            return (
                create_note("The deck", DECK_INTRODUCTION, "Next")
                if frame == _DECK_FRAME
                else create_note("Learn to play", "")
            )
        index = frame.hands_scored - 1 if board.result else frame.hands_scored
        title = f"Lesson {index + 1} of {len(LESSONS)}: {LESSONS[index].title}"
        if board.result:
            return create_note(title, LESSONS[index].closing, "Next lesson")
        if turn and turn.rejection_reason:
            return create_note("Not that one", f"{turn.rejection_reason} Try again.")
        steps = _get_reached_steps(board, index)
        texts = [step.text for step in (steps if turn else steps[:-1]) if step.text]
        return create_note(title, texts[-1] if texts else "")

    def build_ending_dialog(self, update: Update) -> Dialog | None:
        if update.view is None or update.view.hands_scored < len(LESSONS):
            return None
        start_game = SwitchSession(SoloConfig(levels=_BEGINNER_BOT_LEVELS))
        return Dialog(
            "lessons-over",
            "You are ready",
            text="Drills are short puzzles, and the coach explains each answer. Or play a whole game against "
            "gentle bots. It is saved as you go, and Hint is there whenever you are unsure.",
            buttons=(
                Control("drills", "Try the drills", (Destination.DRILLS,), "primary", active=True),
                Control("game", "Play a game", (start_game,)),
            ),
            links=(LEAVE_LINK,),
        )
