"""Builds the `TablePage` from a `TablePresenter`."""

from dataclasses import replace

from engine.board import Board, find_winning_play
from euchre_qt.presenter.room.profile import build_seat_request_buttons
from euchre_qt.presenter.room.scores import build_scoresheet_view_model, format_audience
from euchre_qt.presenter.table.state import QUICK_MOVE_SECONDS, TablePresenter
from euchre_qt.presenter.table.take_back import TAKE_BACK_BUTTON, build_take_back_prompt
from euchre_qt.presenter.table.turn import Turn, attach_disabled_button
from euchre_qt.presenter.view_models.controls import Control, TableCommand
from euchre_qt.presenter.view_models.display import (
    CardViewModel,
    Controls,
    Dialog,
    LastTrick,
    NamedCard,
    Pile,
    PileKind,
    Prompt,
    TablePage,
    TableViewModel,
)
from euchre_qt.presenter.view_models.frames import KITTY
from euchre_qt.presenter.view_models.table_builder import Viewpoint, build_table_view_model
from net.protocol.requests import AskTakeBack, Claim, Hurry, SkipHand
from net.protocol.room import Stage

_NEXT_TRICK_BUTTON = Control("go-on", "Go on", (TableCommand.CONTINUE,), "primary", "G", active=True)


def build_table_page(table: TablePresenter, panel: Dialog | None) -> TablePage:
    step = table.playback.current_step
    viewpoint = table.viewpoint
    turn = table.open_turn
    board = step.frame.board
    view_model = build_table_view_model(step.frame, viewpoint, table.last_hand)
    if table.update.own_view:
        view_model = with_card_buttons(view_model, turn)
    clock = None
    to_act = table.authoritative_frame.board.to_act if table.authoritative_frame.board else None
    if (
        table.countdown
        and (table.is_settled or table.blocked_turn)
        and table.is_connected
        and to_act is not None
    ):
        clock = table.countdown.to_view_model(viewpoint.get_position(to_act))
    move_duration = QUICK_MOVE_SECONDS if table.is_settled else step.move_duration
    return TablePage(
        replace(view_model, banner=None) if panel else view_model,
        move_duration=move_duration if table.settings.is_animated else 0,
        settled=table.is_settled,
        preload_cards=tuple(
            sorted(face for faces in table.authoritative_frame.piles.values() for face in faces if face)
        ),
        prompt=_build_prompt(table, turn, viewpoint) if turn else _build_idle_prompt(table),
        buttons=() if panel else _build_side_buttons(table),
        on_tap=_get_tap_control(table),
        notice=table.transients.notice,
        bubbles=table.transients.build_bubbles(viewpoint),
        clock=clock,
        last_trick=_build_last_trick(board, viewpoint) if board and table.shows_last_trick else None,
        hint=table.coach.build_hint(table.due_turn is not None, turn is not None),
        lesson=table.guide.build_note(step.frame, viewpoint, _is_paused_before_deal(table), turn),
        panel=panel,
        audience="" if table.update.table.stage is Stage.OVER else format_audience(table.update),
        scoresheet=build_scoresheet_view_model(table.update)
        if table.update.is_screen and not panel
        else None,
    )


def _is_paused_at_trick(table: TablePresenter) -> bool:
    """Return whether playback is paused at a finished trick. A guide's example has no kitty."""
    frame = table.playback.current_step.frame
    return table.playback.is_paused and frame.trick_winner is not None and KITTY in frame.piles


def _is_paused_before_deal(table: TablePresenter) -> bool:
    return table.playback.is_paused and not _is_paused_at_trick(table)


def with_card_buttons(view_model: TableViewModel, turn: Turn | None) -> TableViewModel:
    trump = view_model.contract.trump if view_model.contract else None

    def attach_button(card_model: CardViewModel) -> CardViewModel:
        if card_model.face is None:
            return card_model
        return (
            turn.attach_card_button(card_model, card_model.face)
            if turn
            else attach_disabled_button(card_model, card_model.face, trump)
        )

    def with_buttons(pile: Pile) -> Pile:
        is_own = (pile.kind, pile.position) == (PileKind.HAND, 0)
        return replace(pile, cards=tuple(map(attach_button, pile.cards))) if is_own else pile

    return replace(view_model, piles=tuple(map(with_buttons, view_model.piles)))


def _build_prompt(table: TablePresenter, turn: Turn, viewpoint: Viewpoint) -> Prompt:
    prompt = turn.build_prompt(viewpoint.narrator, shows_rejection=not table.guide.shows_rejections)
    if table.should_autoplay(turn):
        return replace(prompt, title="Playing your only card…")
    if table.update.is_allowed(Claim):
        claim = Control(f"{turn.number}/claim", "Claim the rest", (Claim(turn.number),), "primary", "C")
        return replace(prompt, buttons=(claim,))
    return prompt


def _build_idle_prompt(table: TablePresenter) -> Prompt | None:
    """Return the prompt for when no turn is open."""
    if turn := table.blocked_turn:
        return Prompt(f"{turn.number}/blocked", "Your turn: press Go on", one_line=True)
    return build_take_back_prompt(table.update)


def _build_side_buttons(table: TablePresenter) -> Controls:
    update = table.update
    board = table.playback.current_step.frame.board
    buttons = list(build_seat_request_buttons(update))
    if _is_paused_at_trick(table):
        buttons.append(_NEXT_TRICK_BUTTON)
    elif table.is_connected and update.is_allowed(SkipHand):
        buttons.append(Control("skip", "Skip hand", (SkipHand(),), "small", "S"))
    elif table.is_connected and update.is_allowed(Hurry):
        buttons.append(Control("hurry", "Speed up", (Hurry(),), "small", "S"))
    if table.is_connected and update.is_allowed(AskTakeBack):
        buttons.append(TAKE_BACK_BUTTON)
    if board and board.tricks:
        buttons.append(Control("last-trick", "Last trick", (TableCommand.TOGGLE_LAST_TRICK,), "small", "L"))
    return tuple(buttons)


def _get_tap_control(table: TablePresenter) -> Control | None:
    board = table.playback.current_step.frame.board
    turn = table.open_turn
    if (table.shows_last_trick and board and board.tricks) or (turn and turn.raised_card):
        return Control("put-down", "Put down", (TableCommand.DISMISS,))
    if _is_paused_at_trick(table):
        return _NEXT_TRICK_BUTTON
    if table.due_turn and table.playback.is_busy and not table.playback.needs_input:
        return Control("skip-frames", "Skip to your turn", (TableCommand.SKIP_FRAMES,))
    return None


def _build_last_trick(board: Board, viewpoint: Viewpoint) -> LastTrick | None:
    if not board.tricks:
        return None
    trick = board.tricks[-1]
    plays = tuple(
        NamedCard(viewpoint.players[play.seat].name, play.card, play == find_winning_play(trick, board.trump))
        for play in trick
    )
    descriptions = [
        f"{named_card.name}, {named_card.card.label}, won"
        if named_card.won
        else f"{named_card.name}, {named_card.card.label}"
        for named_card in plays
    ]
    return LastTrick("Last trick", plays, f"Last trick: {'; '.join(descriptions)}.")
